"""Write "these ships all clash with one another" as a signed count of shared features.

Two ships clash when their boxes overlap. A ship's box is its own cells if ships may touch, and
otherwise the grid points on its outline. Boxes that overlap in pairs have a box in common
(Helly), and in any box

    points - neighbouring pairs + 2x2 blocks = 1        (Euler)

So give each ship the points (+), pairs (-) and blocks (+) of its box as features. For any
number of ships, the signs of the features that all share add up to 1 if every two of them
clash, and to 0 if not.

Where ships may meet at corners, a point must not count when it is the top left of one box and
the bottom right of another, or likewise along the other diagonal. For each diagonal,

    not both ends occur = no first end + no second end - neither end

and the product of the two diagonals makes nine features of each point.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cgt.games.ships.hidden.packing import Placement
from cgt.games.ships.rules.sea import Sea

_DIAGONAL = ((0b01, 1), (0b10, 1), (0b11, -1))  # the ends that are barred, and the sign


class Chart(NamedTuple):
    """Every placement of a fleet as one row of arrays.

    The three `starts` of a row cut its + and then its - features out of `features`, which are
    numbered below `kinds`. Its `cells` and `blocks` are sets of cells cut into 64-bit words.
    """

    rows: dict[int, int]
    cells: NDArray[np.int64]
    blocks: NDArray[np.int64]
    starts: NDArray[np.uint32]
    features: NDArray[np.uint32]
    kinds: int


class Puzzle(NamedTuple):
    """A packing, ready to be counted. A *choice* is an index into `placements`."""

    chart: Chart
    size: int  # cells
    placements: list[Placement]  # group by group
    sizes: list[int]  # how many of them each group has
    copies: list[int]
    on_hit: dict[int, list[int]]  # the choices that cover each hit; the hit with fewest is first


def _features(sea: Sea, cells: int) -> Iterator[tuple[tuple[int, ...], int]]:
    """A name and a sign for each feature of the ship on these cells."""
    top, left = divmod((cells & -cells).bit_length() - 1, sea.columns)
    bottom, right = divmod(cells.bit_length() - 1, sea.columns)
    if sea.touching != "yes":
        bottom, right = bottom + 1, right + 1
    for down, across in product((0, 1), repeat=2):
        for point in product(range(top, bottom + 1 - down), range(left, right + 1 - across)):
            if down or across or sea.touching != "corners":
                yield (*point, down, across), (-1) ** (down + across)
                continue
            falling = (point == (top, left)) | ((point == (bottom, right)) << 1)
            rising = (point == (bottom, left)) | ((point == (top, right)) << 1)
            for (first, sign), (second, other) in product(_DIAGONAL, repeat=2):
                if not falling & first and not rising & second:
                    yield (*point, 0, 0, first, second), sign * other


@lru_cache(maxsize=8)
def chart(sea: Sea) -> Chart:
    """The arrays for one board, fleet and touching rule."""
    placements = [p for group in sea.groups() for p in group.placements]
    numbers: dict[tuple[int, ...], int] = {}
    starts: list[int] = []
    features: list[int] = []
    for placement in placements:
        own = list(_features(sea, placement.cells))
        starts.append(len(features))
        for wanted in (1, -1):
            features += [numbers.setdefault(f, len(numbers)) for f, sign in own if sign == wanted]
            starts.append(len(features))
    words = -(-sea.rows * sea.columns // 64)

    def cut(sets: list[int]) -> NDArray[np.int64]:
        data = b"".join(cells.to_bytes(8 * words, "little") for cells in sets)
        return np.frombuffer(data, "<i8").reshape(-1, words).astype(np.int64)

    return Chart(
        {placement.cells: row for row, placement in enumerate(placements)},
        cut([placement.cells for placement in placements]),
        cut([placement.blocks for placement in placements]),
        np.array(starts, np.uint32).reshape(-1, 3),
        np.array(features, np.uint32),
        len(numbers),
    )
