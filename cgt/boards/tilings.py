"""Boards whose cells have rows and columns, but are no plain grid.

A torus and a cylinder are grids whose opposite sides are joined. A hexagonal or a triangular board
has hexagonal cells, which lie as in Hex: each row is half a cell further right than the one above.

      c1  d1  e1          a1  b1  c1  d1
    b2  c2  d2  e2          a2  b2  c2
  a3  b3  c3  d3  e3          a3  b3
    a4  b4  c4  d4              a4
      a5  b5  c5
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Literal

from cgt.boards.symmetries import GridSymmetry

Place = tuple[int, int]


@dataclass(frozen=True)
class Tiling:
    """The layout of such a board, within so many rows and columns. Cells are numbered row by row.

    >>> Tiling("cylinder", 2, 3).step(2, 0, 1), Tiling("triangle", 2, 2).places
    (0, ((0, 0), (0, 1), (1, 0)))
    """

    kind: Literal["torus", "cylinder", "hex", "triangle"]
    rows: int
    columns: int

    @property
    def is_hexagonal(self) -> bool:
        """Whether the cells are hexagons."""
        return self.kind in ("hex", "triangle")

    @property
    def wraps_across(self) -> bool:
        """Whether the last column is joined to the first."""
        return not self.is_hexagonal

    @property
    def wraps_down(self) -> bool:
        """Whether the last row is joined to the first."""
        return self.kind == "torus"

    @cached_property
    def places(self) -> tuple[Place, ...]:
        """The row and column of each cell."""
        last = self.rows - 1
        diagonals = {"hex": range(last // 2, last + last // 2 + 1), "triangle": range(last + 1)}
        kept = diagonals.get(self.kind, range(self.rows + self.columns))
        return tuple(p for p in product(range(self.rows), range(self.columns)) if sum(p) in kept)

    @cached_property
    def _cells(self) -> dict[Place, int]:
        return {place: cell for cell, place in enumerate(self.places)}

    def step(self, cell: int, down: int, right: int) -> int | None:
        """The cell that a step leads to. Among hexagons it must follow a line of cells."""
        if self.is_hexagonal and 0 not in (down, right, down + right):
            return None
        row, column = self.places[cell]
        return self._cell_at(row + down, column + right)

    def _cell_at(self, row: int, column: int) -> int | None:
        row = row % self.rows if self.wraps_down else row
        column = column % self.columns if self.wraps_across else column
        return self._cells.get((row, column))

    def borders(self) -> Iterator[tuple[int, int]]:
        """The pairs of neighbours. A pair may come twice."""
        steps = [(0, 1), (1, 0), (1, -1)] if self.is_hexagonal else [(0, 1), (1, 0)]
        for cell, (down, right) in product(range(len(self.places)), steps):
            if (other := self.step(cell, down, right)) is not None:
                yield cell, other

    @property
    def shifts(self) -> list[Place]:
        """The steps that take the board onto itself, with no step at all first."""
        downs = range(self.rows if self.wraps_down else 1)
        return list(product(downs, range(self.columns if self.wraps_across else 1)))

    def allows(self, motion: GridSymmetry) -> bool:
        """Whether a flip or a turn of the rows and columns keeps every border."""
        if self.is_hexagonal:
            return motion.across == motion.down and not (self.kind == "triangle" and motion.down)
        return not motion.transposed or (self.wraps_down and self.rows == self.columns)

    def permutation(self, motion: GridSymmetry, shift: Place) -> tuple[int, ...]:
        """Where each cell goes under a motion that is allowed, and then one of the `shifts`."""
        images = (motion.image(place, self.rows, self.columns) for place in self.places)
        down, right = shift
        return tuple(
            self._cells[(row + down) % self.rows, (column + right) % self.columns]
            for row, column in images
        )
