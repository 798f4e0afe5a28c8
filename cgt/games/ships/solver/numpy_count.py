"""The count of `lanes` and `last_three` with numpy alone. The method is explained there."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate, pairwise, zip_longest
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cgt.base.limits import checkpoint
from cgt.games.ships.hidden.packing import one_fewer
from cgt.games.ships.solver.contacts import Puzzle

Array = NDArray[Any]
_LANES = 512  # at a time, so that the arrays stay in the processor's cache


def count(puzzle: Puzzle, budget: int, uses: Array) -> int:
    """The layouts, with like ships told apart; -1 if that takes over `budget` steps.

    Adds to `uses` the layouts that make each choice.
    """
    groups = [range(*ends) for ends in pairwise(accumulate(puzzle.sizes, initial=0))]
    walk = _Walk(puzzle, groups, budget)
    if walk.steps > budget:
        return -1
    features = [_Features(puzzle, choices) for choices in groups]
    everything, total = _Features(puzzle, range(len(uses))), 0
    for left, lanes in walk.lanes.items():
        ships = [group for group, copies in enumerate(left) for _ in range(copies)]
        for start in range(0, len(lanes), _LANES):
            checkpoint()
            weights, *placed = np.array(lanes[start : start + _LANES], np.int64).T
            layouts = weights
            if ships:
                taken = everything.held(placed, len(weights))
                ways = _finish([features[group] for group in ships], taken)
                for group, found in zip(ships, ways, strict=True):
                    uses[groups[group].start : groups[group].stop] += found @ weights
                layouts = ways[0].sum(axis=0, dtype=np.int64) * weights
            for choices in placed:
                np.add.at(uses, choices, layouts)
            total += int(layouts.sum())
    return total


class _Walk:
    """Lists the lanes, and counts its steps as the kernel does, so that both give up alike."""

    def __init__(self, puzzle: Puzzle, groups: list[range], budget: int) -> None:
        self.lanes: dict[tuple[int, ...], list[tuple[int, ...]]] = defaultdict(list)
        """By the copies left of each group: each lane's weight, followed by its choices."""
        self.steps = 0
        self._puzzle, self._groups, self._budget = puzzle, groups, budget
        self._group_of = [group for group, choices in enumerate(groups) for _ in choices]
        self._visit((), 0, tuple(puzzle.copies), 1, 0)

    def _visit(
        self, chosen: tuple[int, ...], blocked: int, left: tuple[int, ...], weight: int, run: int
    ) -> None:
        """`run` is how many like ships have just been placed in rising order, off the hits."""
        puzzle, ships = self._puzzle, sum(left)
        choices: Sequence[int]
        hit = next((cell for cell in puzzle.on_hit if not (blocked >> cell) & 1), None)
        if hit is not None:
            choices, run = puzzle.on_hit[hit] if ships else (), 0
        elif ships > 3:
            group = next(group for group, copies in enumerate(left) if copies)
            choices = self._groups[group]
            if run and self._group_of[chosen[-1]] == group:
                choices, run = range(chosen[-1] + 1, choices.stop), run + 1
            else:
                run = 1
        else:
            self.steps += 1 + ships * len(puzzle.chart.features) // 32
            self.lanes[left].append((weight, *chosen))
            return
        checkpoint()
        self.steps += 1 + len(choices)
        for choice in choices:
            if self.steps > self._budget:
                return
            group, (cells, blocks) = self._group_of[choice], puzzle.placements[choice]
            if left[group] and not cells & blocked:
                after = (*chosen, choice), blocked | blocks, one_fewer(left, group)
                self._visit(*after, weight * (run or left[group]), run)


class _Features:
    """The features of some placements. Arrays have one column a lane, and wrap round."""

    def __init__(self, puzzle: Puzzle, choices: range) -> None:
        chart = puzzle.chart
        self._kinds = chart.kinds
        self._type = np.uint16 if 2 * puzzle.size < (1 << 8) else np.uint32
        features, plus, minus = chart.features.tolist(), [], []
        holders: list[list[int]] = [[] for _ in range(chart.kinds + 1)]
        for place, choice in enumerate(choices):
            start, middle, end = chart.starts[chart.rows[puzzle.placements[choice].cells]].tolist()
            plus.append(features[start:middle])
            minus.append(features[middle:end])
            for feature in features[start:end]:
                holders[feature].append(place)
        self._plus, self._minus = _padded(plus, chart.kinds), _padded(minus, chart.kinds)
        self._holders = _padded(holders, len(choices))

    def gather(self, field: Array) -> Array:
        """For each placement, the signed sum of `field` over its features."""
        return _added(field, self._plus) - _added(field, self._minus)

    def spread(self, values: Array) -> Array:
        """For each feature, the sum of `values` over the placements that have it."""
        zeros = np.zeros((1, values.shape[1]), self._type)
        return _added(np.concatenate((values, zeros)), self._holders)

    def held(self, placed: list[Array], lanes: int) -> Array:
        """For each feature, how many of the placements of each lane have it."""
        field = np.zeros((self._kinds + 1, lanes), self._type)
        for choices in placed:
            for table in (self._plus, self._minus):
                field[table[:, choices], np.arange(lanes)] += 1
        field[-1] = 0
        return field


def _padded(lists: list[list[int]], blank: int) -> Array:
    """One column for each list. `blank` is the index of a row of zeros."""
    rows = list(zip_longest(*lists, fillvalue=blank))
    return np.array(rows, np.intp).reshape(len(rows), len(lists))


def _added(rows: Array, table: Array) -> Array:
    total = np.zeros((table.shape[1], rows.shape[1]), rows.dtype)
    for indexes in table:
        total += rows.take(indexes, axis=0)
    return total


def _finish(ships: list[_Features], taken: Array) -> list[Array]:
    """For each of up to three ships: by place and lane, the ways to place the others."""
    free = {ship: (ship.gather(taken) == 0).astype(taken.dtype) for ship in ships}
    number = {ship: free[ship].sum(axis=0, dtype=taken.dtype) for ship in free}
    cover = {ship: ship.spread(free[ship]) for ship in free}
    clashes = {(a, b): a.gather(cover[b]) for a in free for b in free}
    ways = {}
    for c in free:
        others = ships.copy()
        others.remove(c)
        found = np.ones_like(free[c])
        for other in others:
            found *= number[other] - clashes[c, other]
        if len(others) == 2:
            a, b = others
            of_a, of_b = free[a] * clashes[a, b], free[b] * clashes[b, a]
            mixed = a.spread(of_a) + b.spread(of_b) - cover[a] * cover[b]
            found += c.gather(mixed) - of_a.sum(axis=0, dtype=taken.dtype)
        ways[c] = free[c] * found
    return [ways[ship] for ship in ships]
