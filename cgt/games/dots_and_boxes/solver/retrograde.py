"""Retrograde analysis of a small net: the mover's share for every set of lines, with numpy.

The lines are cut into two halves. A *block* holds the positions with so many lines of the first
half left, one set to a row, and so many of the second, one set to a column. Every move leads to
the block above or to the block on the left, so whole rows are valued at once.

A position is kept as two bytes, so that taking the least over its options finds the best move
of each kind::

    | boxes left: 4      | the opponent's share: 4 |     least after a move that takes boxes
    | 15 - boxes left: 4 | the mover's share: 4    |     least after a move that takes none

The first puts a line that closes two boxes before any that closes one. That is sound, since
those two boxes touch nothing else, and taking them keeps the turn.
"""

from __future__ import annotations

from itertools import combinations, product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cgt.base.bits import bits
from cgt.base.limits import checkpoint, reserve
from cgt.games.dots_and_boxes.solver.net import Net

Array = NDArray[Any]
_NIBBLE = 15
_NO_OPTION = 255


class _Layer(NamedTuple):
    """The sets of one size, out of half of the lines."""

    place: dict[int, int]
    options: Array
    """For each `k`, the place in the layer below of each set without its `k`th line."""
    boxes: Array
    """The boxes that each set touches, as bits."""


class Retrograde:
    """An `Engine` for a net of at most 15 boxes. Its cost doubles with each line."""

    def __init__(self, net: Net) -> None:
        self.net = net
        free = sum(string.lines for string in net.strings)
        lines = [1 << line for line in bits(free)]
        reserve(3 << len(lines))
        boxes = [sides for sides in net.board.sides if sides & free]
        halves = lines[: len(lines) // 2], lines[len(lines) // 2 :]
        self._first_half = sum(halves[0])
        self._rows, self._columns = (_layers(half, boxes) for half in halves)
        self._shares = _sweep(self._rows, self._columns, len(boxes))

    def bound(self, left: int, goal: int) -> int:
        """The mover's exact share, which serves as either bound."""
        free = sum(self.net.strings[string].lines for string in bits(left))
        row, column = free & self._first_half, free & ~self._first_half
        i, j = row.bit_count(), column.bit_count()
        return int(self._shares[i, j][self._rows[i].place[row], self._columns[j].place[column]])


def _layers(lines: list[int], boxes: list[int]) -> list[_Layer]:
    layers: list[_Layer] = []
    for size in range(len(lines) + 1):
        sets = {sum(chosen): chosen for chosen in combinations(lines, size)}
        options = [[layers[-1].place[free ^ line] for line in sets[free]] for free in sets]
        touched = [sum(1 << n for n, sides in enumerate(boxes) if sides & free) for free in sets]
        place = {free: index for index, free in enumerate(sets)}
        layers.append(_Layer(place, np.array(options, np.intp).T, np.array(touched, np.uint16)))
    return layers


def _sweep(rows: list[_Layer], columns: list[_Layer], boxes: int) -> dict[tuple[int, int], Array]:
    """The mover's share in each block."""
    counts = np.array([touched.bit_count() for touched in range(1 << boxes)], np.uint8)
    shares = {(0, 0): np.zeros((1, 1), np.uint8)}
    # The last block of each column of blocks, as its two planes of bytes.
    latest = {0: np.array([0, _NIBBLE << 4], np.uint8).reshape(2, 1, 1)}
    for (i, row), (j, column) in product(enumerate(rows), enumerate(columns)):
        if not i and not j:
            continue
        checkpoint()
        left = counts.take(row.boxes[:, None] | column.boxes)
        best = np.full((2, *left.shape), _NO_OPTION, np.uint8)
        if j:
            best = _transposed(
                _least(_transposed(best), _transposed(latest[j - 1]), column.options)
            )
        if i:
            best = _least(best, latest[j], row.options)
        taking, passing = best
        by_taking = np.where((taking >> 4) < left, taking & _NIBBLE, _NIBBLE)
        by_passing = np.where((passing >> 4) == _NIBBLE - left, passing & _NIBBLE, _NIBBLE)
        given = np.minimum(by_taking, by_passing)
        shares[i, j] = share = left - given
        latest[j] = np.stack((16 * left + given, 16 * (_NIBBLE - left) + share))
    return shares


def _least(best: Array, below: Array, options: Array) -> Array:
    for places in options:
        np.minimum(best, below.take(places, axis=1), out=best)
    return best


def _transposed(planes: Array) -> Array:
    return np.ascontiguousarray(planes.transpose(0, 2, 1))
