"""What shared code asks of an impartial game."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from cgt.base.bits import mex
from cgt.kinds import Kind
from cgt.model.game import Game
from cgt.model.impartial import ImpartialGame
from cgt.model.task import ImpartialTask

if TYPE_CHECKING:
    from cgt.model.solution import Solution
    from cgt.reasons.arguments import Argument


class ImpartialKind(Kind):
    name, plural, task = "impartial", "Impartial games", ImpartialTask
    has_sides = False
    last_move_wins = True

    def questions(self, position: Game, misere: bool) -> set[str]:
        has_value = not (misere and position.loopy)
        return {"result", "moves", "length", *(["value"] if has_value else [])}

    def search(self, position: ImpartialGame, task: ImpartialTask) -> None:
        from cgt.search import impartial

        impartial.solve(position, task)

    def search_with_cycles(self, position: ImpartialGame, task: ImpartialTask) -> None:
        from cgt.solving.loopy import impartial, whole

        (whole.solve if task.misere else impartial.solve)(position, task)

    def value_from_options(
        self, position: ImpartialGame, value_of: Callable[[Game], Any], misere: bool
    ) -> Any:
        values = {value_of(option) for _, option in position.options()}
        if not misere:
            return mex(values)
        from cgt.values.misere import forms

        return forms.from_options(values)

    def reason(self, solution: Solution) -> Argument | str | None:
        from cgt.reasons import general
        from cgt.reasons.patterns import pattern

        return general.reason(solution, first_try=pattern)

    def to_data(self, position: Game, stored: Callable[[Game], Any]) -> dict[str, Any] | None:
        from cgt.model.either_side import partizan_original
        from cgt.model.sums import Sum

        if isinstance(position, Sum):
            return {"sum": [stored(part) for part in position.parts]}
        original = partizan_original(position)
        return None if original is None else {"impartial": stored(original)}


KIND = ImpartialKind()
