"""What cells are played on: a grid or a graph. A set of cells is the bits of an integer."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import islice
from typing import NamedTuple, TypeAlias

from cgt.base.bits import bits
from cgt.base.errors import RulesError
from cgt.boards.automorphisms import automorphisms
from cgt.boards.core import Board

_MOST_AUTOMORPHISMS = 128
_MOST_SYMMETRIC_CELLS = 256
_MOST_STEPS = 40_000


class Box(NamedTuple):
    """A rectangle of cells in a grid."""

    top: int
    left: int
    rows: int
    columns: int


@dataclass(frozen=True)
class Grid:
    """Rows and columns; a strip has one row. Cell `row * columns + column` is that bit.

    >>> bin(Grid(2, 3).step(0b000_110, 1, 1))
    '0b100000'
    """

    rows: int
    columns: int

    @property
    def size(self) -> int:
        """How many cells there are."""
        return self.rows * self.columns

    @cached_property
    def all(self) -> int:
        """The set of every cell."""
        return (1 << self.size) - 1

    @cached_property
    def _first_column(self) -> int:
        return sum(1 << (row * self.columns) for row in range(self.rows))

    def staying(self, right: int) -> int:
        """The cells that are still within the columns after moving so far to the right."""
        row = (1 << max(self.columns - abs(right), 0)) - 1
        return (self._first_column * row) << max(-right, 0)

    @cached_property
    def _sideways(self) -> tuple[int, int]:
        return self.staying(-1), self.staying(1)

    def step(self, cells: int, down: int, right: int) -> int:
        """The cells shifted. Those that leave the grid vanish."""
        if abs(down) >= self.rows or abs(right) >= self.columns:
            return 0
        cells &= self.staying(right)
        places = down * self.columns + right
        return (cells << places) & self.all if places >= 0 else cells >> -places

    def beside(self, cells: int) -> int:
        """The neighbours of the cells, across and down."""
        go_left, go_right = self._sideways
        across = ((cells & go_left) >> 1) | ((cells & go_right) << 1)
        return (across | (cells << self.columns) | (cells >> self.columns)) & self.all

    def around(self, cells: int) -> int:
        """The cells and all that touch them, even at a corner."""
        go_left, go_right = self._sideways
        cells |= ((cells & go_left) >> 1) | ((cells & go_right) << 1)
        return (cells | (cells << self.columns) | (cells >> self.columns)) & self.all

    def box(self, cells: int) -> Box:
        """The least rectangle that holds the cells. That of no cells is the first cell."""
        places = [divmod(cell, self.columns) for cell in bits(cells or 1)]
        top, left = places[0][0], min(column for _, column in places)
        right = max(column for _, column in places)
        return Box(top, left, places[-1][0] - top + 1, right - left + 1)


@dataclass(frozen=True)
class Graph:
    """A map or a graph. Bit j of `masks[i]` is set if cells i and j share a border."""

    masks: tuple[int, ...]

    @property
    def size(self) -> int:
        """How many cells there are."""
        return len(self.masks)

    @cached_property
    def all(self) -> int:
        """The set of every cell."""
        return (1 << self.size) - 1

    def step(self, cells: int, down: int, right: int) -> int:
        """Refuse: a graph has no directions."""
        raise RulesError("at.step and at.ray need a grid. On a map or a graph, use at.beside.")

    def beside(self, cells: int) -> int:
        """The cells that share a border with one of these."""
        found = 0
        for cell in bits(cells):
            found |= self.masks[cell]
        return found

    def around(self, cells: int) -> int:
        """The cells and their neighbours: a graph has no corners."""
        return cells | self.beside(cells)

    @property
    def automorphisms(self) -> tuple[tuple[int, ...], ...]:
        """Some of the renumberings that keep every border, the identity first."""
        return _automorphisms(self)


Geometry: TypeAlias = Grid | Graph


def geometry_of(board: Board) -> Geometry:
    """The geometry of a board, with its regions' numbers. A full grid keeps its directions."""
    return Grid(*board.grid) if board.grid else Graph(board.masks)


class Position(NamedTuple):
    """Three disjoint sets of cells. A cell in none of them is no cell: a hole, or blocked."""

    geometry: Geometry
    left: int
    right: int
    empty: int

    @property
    def cells(self) -> int:
        """Every cell that is there."""
        return self.left | self.right | self.empty

    def only(self, cells: int) -> Position:
        """The position with all other cells blocked."""
        return Position(self.geometry, self.left & cells, self.right & cells, self.empty & cells)


@lru_cache(maxsize=64)
def _automorphisms(graph: Graph) -> tuple[tuple[int, ...], ...]:
    identity = tuple(range(graph.size))
    if not 1 < graph.size <= _MOST_SYMMETRIC_CELLS:
        return (identity,)
    found = automorphisms(graph.masks, graph.all, steps=_MOST_STEPS)
    images = (tuple(image[cell] for cell in identity) for image in found)
    others = (image for image in images if image != identity)
    return (identity, *islice(others, _MOST_AUTOMORPHISMS - 1))
