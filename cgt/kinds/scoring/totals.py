"""Games whose payoff is one number, which one player raises and the other lowers.

They are solved as games for points, in which all the points are the raiser's. Only the words
differ: nobody wins or loses, and the answer is the number.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from cgt.base.words import count, sentence
from cgt.kinds.scoring.game import ScoringGame, lead
from cgt.kinds.scoring.kind import ScoringKind
from cgt.model.game import Move
from cgt.model.task import Result

if TYPE_CHECKING:
    from cgt.model.solution import Solution
    from cgt.worksheets.plan import Plan


class TotalKind(ScoringKind):
    plural = "Games for one total"
    has_total = True
    always_asked = frozenset({"value"})

    def reported(self, result: Result) -> Result:
        return result if result == "unknown" else "total"

    def total(self, position: Any, margin: int | None) -> int | None:
        if margin is None:
            return None
        return margin if position.mover == position.total.raiser else -margin

    def score_words(self, position: Any, names: tuple[str, str]) -> str:
        return f"Total: {amount(position, so_far(position))}."

    def prospect(self, position: Any, margin: int) -> str:
        return f"the total is {amount(position, self.total(position, margin) or 0)}"

    def headline(self, solution: Solution) -> str:
        from cgt.model.titles import heading_of

        position = solution.position
        title = heading_of(position, solution.misere, solution.to_move)
        if solution.total is None:
            return f"{title}: the total is unknown."
        how = "in all" if position.is_over else "with best play"
        return f"{title}: {amount(position, solution.total)} {how}."

    def mistake(
        self, before: Solution, move: Move, after: Solution, names: tuple[str, str], reply: Move
    ) -> tuple[str, list[Move]]:
        if before.total is None or after.total is None:
            return "", [move]
        total = amount(before.position, after.total)
        return sentence(f"after {move}, best play gives {total}, not {before.total:,}."), [move]

    def plan(self, start: ScoringGame) -> Plan[Any]:
        from cgt.kinds.scoring.worksheet import TotalPlan

        return TotalPlan(start)


def so_far(position: Any) -> int:
    """The total up to this position."""
    return lead(position, position.total.raiser)


def amount(position: Any, total: int) -> str:
    """A total with its unit: "3 moves"."""
    return count(total, position.total.unit)


KIND = TotalKind()
