"""A position's answer beside the one that the answers of its options imply. They must agree."""

from __future__ import annotations

from typing import Any, NamedTuple

from cgt.model.claims import has_parts
from cgt.model.game import Game, watched
from cgt.model.kinds import kind_of
from cgt.model.partizan import LEFT, RIGHT, PartizanGame
from cgt.model.sums import options_for
from cgt.model.task import DRAW, RESULT_NUMBERS, RESULTS, WIN, Task
from cgt.search.results import at_the_end, sign_of
from cgt.solving.methods import work_on


class Answer(NamedTuple):
    """What is compared: a value or a result, and perhaps the length of best play."""

    worth: Any
    length: int | None = None


class Answers:
    """Answers to the question of a task, for other positions of the game."""

    def __init__(self, start: Game, task: Task) -> None:
        self.task = task
        self._known: dict[Game, Answer] = {}
        adds_values = has_parts(start) and not task.misere
        self._by_value = (task.valued or adds_values) and not start.loopy
        self._by_value |= kind_of(start).for_points
        self._with_length = task.length is not None

    def ask_less(self) -> bool:
        """Compare results from now on, unless a value was the answer. Says if that is a change."""
        if not self._by_value or self.task.valued:
            return False
        self._by_value, self._known = False, {}
        return True

    def compare(self, position: Game) -> tuple[Answer, Answer, list[Game]]:
        """The position's answer, the one that its options imply, and those options."""
        found = self._answer(position)
        sides = (LEFT, RIGHT) if self._by_value and isinstance(position, PartizanGame) else ()
        options = [option for _, option in watched(position.options(), position)]
        worth: Any
        worth, length = self._result_from(position, options) if self._needs_results else (0, None)
        if self._by_value:
            worth = kind_of(position).value_from_options(position, self._value, self.task.misere)
        others = [option for side in sides for _, option in options_for(position, side)]
        return found, Answer(worth, length), others or options

    @property
    def _needs_results(self) -> bool:
        return self._with_length or not self._by_value

    def _solved(self, position: Game, *ask: str) -> Any:
        return work_on(position, self.task.related(kind_of(position).task, *ask))

    def _answer(self, position: Game) -> Answer:
        if position not in self._known:
            length = self._solved(position, "length").length if self._with_length else None
            if self._by_value:
                found = self._solved(position, "value").attributes()
                worths = (found.get(name) for name in ("grundy", "value", "margin"))
                worth = next(each for each in worths if each is not None)
            else:
                worth = self._solved(position, "result").result
            self._known[position] = Answer(worth, length)
        return self._known[position]

    def _value(self, position: Game) -> Any:
        return self._answer(position).worth

    def _result_from(self, position: Game, options: list[Game]) -> tuple[str, int | None]:
        """The winner hurries, and anyone else holds out. A loopy draw has no length."""
        ranks = []
        for option in options:
            answer = self._answer(option)
            theirs = self._solved(option, "result").result if self._by_value else answer.worth
            result, length = (
                sign_of(position, option) * RESULT_NUMBERS[theirs],
                (answer.length or 0) + 1,
            )
            ranks.append((result, -length if result == WIN else length))
        result, length = max(ranks, default=(at_the_end(position, self.task.misere), 0))
        has_length = self._with_length and not (position.loopy and result == DRAW)
        return RESULTS[result], abs(length) if has_length else None

    def in_words(self, answer: Answer) -> str:
        """An answer as it reads after "has"."""
        said = f"the {'value' if self._by_value else 'result'} {answer.worth}"
        return said if answer.length is None else f"{said} and the length {answer.length}"
