"""The geometry of a board of hexagons. A set of cells is an integer, one bit a cell.

The bit of a cell is row * columns + column:

    0 1 2        Each row stands half a cell to the right of the one above,
     3 4 5       so cell 4 touches 1, 2, 3, 5, 6 and 7.
      6 7 8
"""

from __future__ import annotations

import functools
from collections.abc import Iterator

from cgt.base.bits import bits
from cgt.boards.cells import cell_name
from cgt.boards.symmetries import half_turned


class Rhombus:
    """Which cells touch which. `rhombus` makes one, once for each size."""

    def __init__(self, rows: int, columns: int) -> None:
        self.rows, self.columns = rows, columns
        self.size = rows * columns
        self.cells = (1 << self.size) - 1
        top = (1 << columns) - 1
        left = self.cells // top
        self.sides = ((top, top << (self.size - columns)), (left, left << (columns - 1)))
        """Top and bottom, then left and right."""
        self.names = tuple(cell_name(*divmod(cell, columns)) for cell in range(self.size))
        self.near = tuple(self.spread(1 << cell) ^ (1 << cell) for cell in range(self.size))
        offsets = [
            (2 * r + 1 - rows, 2 * c + 1 - columns) for r in range(rows) for c in range(columns)
        ]
        self.off_centre = tuple(down**2 + down * across + across**2 for down, across in offsets)
        """The square of each cell's distance from the centre, measured in half cells."""

    def spread(self, cells: int) -> int:
        """These cells and all that touch them."""
        left, right = self.sides[1]
        with_right = cells | ((cells & ~right) << 1)
        with_left = cells | ((cells & ~left) >> 1)
        rows = (with_right >> self.columns) | (with_left << self.columns)
        return (with_left | with_right | rows) & self.cells

    def chain(self, start: int, stones: int) -> int:
        """The stones that are joined, through stones, to a stone in `start`."""
        found = start & stones
        while (grown := self.spread(found) & stones) != found:
            found = grown
        return found

    def chains(self, stones: int) -> Iterator[int]:
        """The separate chains that the stones form."""
        while stones:
            chain = self.chain(stones & -stones, stones)
            stones ^= chain
            yield chain

    def joins(self, player: int, stones: int) -> bool:
        """Whether the stones join top to bottom (player 0) or left to right (player 1)."""
        first, second = self.sides[player]
        return bool(stones & second and self.chain(first, stones) & second)

    def turned(self, cells: int) -> int:
        """The cells after a half turn of the board."""
        return half_turned(cells, self.size)

    def named(self, cells: int) -> list[str]:
        """The names of the cells, column by column."""
        order = sorted(bits(cells), key=lambda cell: cell % self.columns)
        return [self.names[cell] for cell in order]


@functools.cache
def rhombus(rows: int, columns: int) -> Rhombus:
    """The board of this size.

    >>> board = rhombus(3, 3)
    >>> board.named(board.near[0])
    ['a2', 'b1']
    """
    return Rhombus(rows, columns)
