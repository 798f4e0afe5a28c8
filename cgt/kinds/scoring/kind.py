"""What shared code asks of a game for points."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from cgt.base.words import count
from cgt.kinds import Kind
from cgt.kinds.scoring.game import ScoringGame, lead, score_of
from cgt.kinds.scoring.task import ScoringTask
from cgt.model.game import Game, Move
from cgt.model.task import LOSS, WIN

if TYPE_CHECKING:
    from cgt.model.solution import Solution
    from cgt.worksheets.plan import Plan


class ScoringKind(Kind):
    name, plural, task = "scoring", "Games for points", ScoringTask
    has_misere = False
    for_points = True

    def ending(self, position: ScoringGame) -> int:
        return max(LOSS, min(lead(position, position.mover), WIN))

    def score(self, position: ScoringGame) -> tuple[int, int]:
        return score_of(position)

    def questions(self, position: Game, misere: bool) -> set[str]:
        return {"result", "moves", "value"}

    def search(self, position: ScoringGame, task: ScoringTask) -> None:
        from cgt.kinds.scoring import search

        search.solve(position, task)

    def search_with_cycles(self, position: ScoringGame, task: ScoringTask) -> None:
        from cgt.kinds.scoring.cycles import margin_and_moves
        from cgt.solving.loopy import whole

        task.using(whole.METHOD)
        margin, moves = margin_and_moves(position)
        task.set_margin(margin)
        task.set_moves(moves)

    def value_from_options(
        self, position: ScoringGame, value_of: Callable[[Game], Any], misere: bool
    ) -> Any:
        margins = (
            value_of(option) if self.moves_again(position, option) else -value_of(option)
            for _, option in position.options()
        )
        return max(margins, default=lead(position, position.mover))

    def score_words(self, position: ScoringGame, names: tuple[str, str]) -> str:
        first, second = score_of(position)
        return f"Score: {names[0]} {first} and {names[1]} {second}."

    def prospect(self, position: ScoringGame, margin: int) -> str:
        side = "ahead" if margin > 0 else "behind"
        return f"you finish {count(abs(margin), 'point')} {side}" if margin else "you finish level"

    def moves_line(self, solution: Solution) -> str | None:
        from cgt.kinds.scoring import reasons

        return reasons.moves_line(solution)

    def reason(self, solution: Solution) -> str | None:
        from cgt.kinds.scoring import reasons

        return reasons.reason(solution)

    def mistake(
        self, before: Solution, move: Move, after: Solution, names: tuple[str, str], reply: Move
    ) -> tuple[str, list[Move]]:
        from cgt.kinds.scoring import reasons

        return reasons.points_lost(before, move, after, names, reply)

    def best_move_name(self, solution: Solution) -> str:
        return "best move"  # Other moves may win too, by less.

    def plan(self, start: ScoringGame) -> Plan[Any]:
        from cgt.kinds.scoring.worksheet import ScoringPlan

        return ScoringPlan(start)


KIND = ScoringKind()
