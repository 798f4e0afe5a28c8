"""What shared code asks of a partizan game."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from cgt.kinds import Kind
from cgt.model.game import Game
from cgt.model.partizan import LEFT, RIGHT, PartizanGame
from cgt.model.sums import Negative, PartizanSum, ValueGame
from cgt.model.task import PartizanTask

if TYPE_CHECKING:
    from cgt.model.solution import Solution


class PartizanKind(Kind):
    name, plural, task = "partizan", "Partizan games", PartizanTask
    last_move_wins = True

    def questions(self, position: Game, misere: bool) -> set[str]:
        return {"result", "moves"} if misere else {"result", "moves", "value"}

    def search(self, position: PartizanGame, task: PartizanTask) -> None:
        from cgt.search import partizan

        partizan.solve(position, task)

    def search_with_cycles(self, position: PartizanGame, task: PartizanTask) -> None:
        from cgt.solving.loopy import partizan, whole

        (whole.solve if task.misere else partizan.solve)(position, task)

    def value_from_options(
        self, position: PartizanGame, value_of: Callable[[Game], Any], misere: bool
    ) -> Any:
        from cgt.values import Value

        lefts, rights = (position.options_for(side) for side in (LEFT, RIGHT))
        return Value.of([value_of(g) for _, g in lefts], [value_of(g) for _, g in rights])

    def theory(self, solution: Solution) -> str:
        if isinstance(solution.position, PartizanSum) and not solution.position.loopy:
            from cgt.reasons.partizan_sums import values

            return values(solution)
        from cgt.reasons.partizan import whoever_starts

        return "" if solution.outcome is None else f"{whoever_starts(solution)}."

    def state_of_play(self, position: PartizanGame) -> str:
        if position.is_over:
            return f"{position.to_move} cannot move"
        return super().state_of_play(position)

    def to_data(self, position: Game, stored: Callable[[Game], Any]) -> dict[str, Any] | None:
        if isinstance(position, PartizanSum):
            return {"sum": [stored(part) for part in position.parts], "turn": position.turn}
        if isinstance(position, Negative):
            return {"negative": stored(position.game), "turn": position.turn}
        return {"value": str(position.value)} if isinstance(position, ValueGame) else None


KIND = PartizanKind()
