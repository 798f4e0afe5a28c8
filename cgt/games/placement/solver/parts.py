"""Values part by part, in Python's unbounded integers, for a board of any size."""

from __future__ import annotations

import contextlib
import functools
import operator
from collections.abc import Generator, Hashable, Iterable, Iterator
from typing import Any

from cgt.base.bits import bits, mex
from cgt.base.limits import checkpoint
from cgt.engine.errors import OutOfRange
from cgt.games.placement.rules.conflicts import Conflicts, Legal
from cgt.games.placement.solver import loading
from cgt.model.cache import Cache
from cgt.search.core import evaluate
from cgt.search.partizan import wins_first
from cgt.values import Value, value


class PartByPart:
    """Values each part of a position, by the kernels if it fits them, and adds."""

    def __init__(self, conflicts: Conflicts, legal: Legal, cache: Cache) -> None:
        self._conflicts, self._legal, self._cache = conflicts, legal, cache
        self._parts = list(conflicts.parts(legal))
        self._known: dict[Hashable, Value] = cache.table("placement values", dict)
        self._kernels: dict[Legal, Any] = {}
        self._shapes: dict[Legal, Hashable] = {}

    @functools.cached_property
    def values(self) -> dict[Legal, Value]:
        """What each part is worth."""
        return {part: self._value_of(part, part) for part in self._parts}

    @functools.cached_property
    def _sum(self) -> Value:
        return _total(self.values.values())

    def value(self) -> Value:
        return self._sum

    cheap_value = value

    def wins(self, side: int) -> bool:
        return wins_first(self.value().outcome, side)

    also_wins = wins

    def winning_moves(self, side: int, budget: int | None = None) -> Iterator[tuple[int, int]]:
        for way in self._conflicts.ways(side):
            for part in self._parts:
                target = self._cancelling(self.values[part])
                winning = 0
                for move, twins in earlier_twins(self._conflicts, part, way).items():
                    if twins:
                        wins = bool(twins & winning)
                    else:
                        after = self._value_of(self._conflicts.after(part, way, move), part)
                        wins = after <= target if side else after >= target
                    if wins:
                        winning |= 1 << move
                        yield way, move

    def promising(self, side: int) -> list[tuple[int, int]]:
        return self._conflicts.greediest(self._legal, side)

    def _cancelling(self, part_value: Value) -> Value:
        """What a part of this value would have to be worth to make the total 0."""
        return part_value - self._sum if len(self._parts) > 1 else value(0)

    def _value_of(self, legal: Legal, part: Legal) -> Value:
        """The value of what is left of a part."""
        checkpoint()
        conflicts = self._conflicts
        if part not in self._kernels:
            tiny = conflicts.places(part).bit_count() <= loading.TINY
            self._kernels[part] = (
                None if tiny else loading.kernels_for(conflicts, part, self._cache)
            )
        if any(legal) and (kernels := self._kernels[part]):
            shape = conflicts.shape(legal)
            with contextlib.suppress(OutOfRange):
                if shape not in self._known:
                    self._known[shape] = kernels.solver(conflicts, legal, self._cache).value()
                return self._known[shape]
        pieces = conflicts.parts(legal)
        return _total(evaluate(piece, self._visit, self._known, self._shape) for piece in pieces)

    def _shape(self, part: Legal) -> Hashable:
        if part not in self._shapes:
            self._shapes[part] = self._conflicts.shape(part)
        return self._shapes[part]

    def _visit(self, part: Legal) -> Generator[Legal, Value, Value]:
        conflicts = self._conflicts
        impartial = conflicts.rule.impartial
        options: tuple[list[Value], list[Value]] = ([], [])
        for side in (0, 1):
            for move in bits(part[side] if impartial else undominated_moves(conflicts, part, side)):
                checkpoint()
                values = []
                for piece in conflicts.parts(conflicts.after(part, side, move)):
                    values.append((yield piece))
                options[side].append(_total(values))
        if impartial:
            return Value.nimber(mex({g.grundy or 0 for g in options[0] + options[1]}))
        return Value.of(*options)


def earlier_twins(conflicts: Conflicts, legal: Legal, side: int) -> dict[int, int]:
    """For each move of one side, the earlier ones on twin regions that the same players may use."""
    mine, theirs = legal[side], legal[1 - side]
    if conflicts.rule.dominoes:
        return dict.fromkeys(bits(mine), 0)
    twins = conflicts.twins(mine | theirs)
    return {m: twins[m] & mine & (theirs if (theirs >> m) & 1 else ~theirs) for m in bits(mine)}


def undominated_moves(conflicts: Conflicts, legal: Legal, side: int) -> int:
    """The moves of one side, less those that another dominates. `kernels.moves` has the proof."""
    mine, theirs = legal[side], legal[1 - side]
    ruled_out, answers = conflicts.ruled_out[side], conflicts.ruled_out[1 - side]
    kept = sum(
        1 << move for move, twins in earlier_twins(conflicts, legal, side).items() if not twins
    )
    for move in bits(kept):
        rivals = kept ^ (1 << move)
        for taken in bits(ruled_out[move][1 - side] & theirs):
            rivals &= answers[taken][side]
        left = mine & ~ruled_out[move][side]
        if any((ruled_out[rival][side] & left & ~(1 << rival)) == 0 for rival in bits(rivals)):
            kept ^= 1 << move
    return kept


def _total(values: Iterable[Value]) -> Value:
    found = list(values)
    return functools.reduce(operator.add, found) if found else value(0)
