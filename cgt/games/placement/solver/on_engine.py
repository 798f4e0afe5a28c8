"""Large boards of impartial dominoes, on the general engine.

It takes parts of up to 128 cells. Boards that fit a word go to the faster kernel of `cram`.
"""

from __future__ import annotations

from collections.abc import Iterator

from cgt.base.bits import bits
from cgt.games.placement.rules.conflicts import Conflicts, Legal
from cgt.games.placement.rules.dominoes import ACROSS, DOWN
from cgt.model.cache import Cache
from cgt.rulesets.at import At, each
from cgt.rulesets.geometry import Grid, Position
from cgt.rulesets.rule import BoardRule
from cgt.rulesets.solver import BoardSolver, Term
from cgt.values import Value

_OPTIONAL_NODES = 10_000  # the node budget for a value that was not asked for


def _dominoes(at: At) -> Iterator[At]:
    for cell in each(at.empty):
        for other in each((at.step(cell, 0, 1) | at.step(cell, 1, 0)) & at.empty):
            yield at.blocked(cell | other)


_RULE = BoardRule(_dominoes, impartial=True, symmetry="all", parts="beside")


class OnEngine:
    """Making one raises `Declined` if the engine cannot take the position."""

    def __init__(self, conflicts: Conflicts, legal: Legal, cache: Cache) -> None:
        assert conflicts.grid is not None
        self._conflicts, self._legal, self._empty = conflicts, legal, conflicts.places(legal)
        self._columns = conflicts.grid[1]
        position = Position(Grid(*conflicts.grid), 0, 0, self._empty)
        self._solver = BoardSolver([Term(_RULE, position)], cache=cache)

    def value(self) -> Value:
        return Value.nimber(self._solver.grundy())

    def cheap_value(self) -> Value:
        return Value.nimber(self._solver.grundy(_OPTIONAL_NODES))

    def wins(self, side: int) -> bool:
        return self._solver.wins(side)

    also_wins = wins

    def winning_moves(self, side: int, budget: int | None = None) -> Iterator[tuple[int, int]]:
        for _, after in self._solver.winning_moves(side, budget=budget):
            first, second = bits(self._empty & ~after.position.empty)
            yield (DOWN if second - first == self._columns else ACROSS), first

    def promising(self, side: int) -> list[tuple[int, int]]:
        return self._conflicts.greediest(self._legal, side)
