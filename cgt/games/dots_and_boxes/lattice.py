"""A rectangle of dots, with the lines that can join them and the boxes between.

Lines and boxes are numbered in reading order. A set of either is the bits of an integer.

    + 0 + 1 +
    2   3   4
    + 5 + 6 +
"""

from __future__ import annotations

import functools
from typing import NamedTuple

from cgt.base.bits import bits
from cgt.boards.cells import cell_name
from cgt.boards.symmetries import symmetries_of

Place = tuple[int, int]
"""A row and a column, counted from 0. A box has the place of its top left dot."""

EDGE = -1
"""What lies beyond a line on the edge of the board, in place of a box."""


class Chain(NamedTuple):
    """A longest run of boxes that each lack at most two sides, joined by those gaps."""

    boxes: tuple[Place, ...]
    """In order along the chain."""
    lines: tuple[str, ...]
    """The lines still to be drawn, in the same order."""
    loop: bool
    """Whether it closes on itself."""
    open_ends: int
    """At how many of its ends a box can be taken now: 0, 1 or 2."""
    settled: bool
    """Whether it touches no box that lacks three or four sides, so that it cannot grow."""


class Lattice:
    """The geometry of a board of `rows` by `columns` boxes. Get one from `lattice`."""

    def __init__(self, rows: int, columns: int) -> None:
        self.rows, self.columns = rows, columns
        self.ends: list[tuple[Place, Place]] = []
        """The two dots of each line."""
        self.between: list[tuple[int, int]] = []
        """The two boxes of each line; one may be `EDGE`."""
        for row in range(rows + 1):
            for column in range(columns):
                self.ends.append(((row, column), (row, column + 1)))
                self.between.append((self._box(row - 1, column), self._box(row, column)))
            for column in range(columns + 1 if row < rows else 0):
                self.ends.append(((row, column), (row + 1, column)))
                self.between.append((self._box(row, column - 1), self._box(row, column)))
        self.index = {ends: line for line, ends in enumerate(self.ends)}
        self.names = [f"{cell_name(*start)}-{cell_name(*end)}" for start, end in self.ends]
        self.lines = (1 << len(self.ends)) - 1
        self.sides = [0] * (rows * columns)
        """The four lines of each box."""
        for line, boxes in enumerate(self.between):
            for box in set(boxes) - {EDGE}:
                self.sides[box] |= 1 << line

    def _box(self, row: int, column: int) -> int:
        inside = 0 <= row < self.rows and 0 <= column < self.columns
        return row * self.columns + column if inside else EDGE

    @functools.cached_property
    def symmetries(self) -> list[list[int]]:
        """Where each mirroring or turn of the board takes each line. The first moves nothing."""
        dots = self.rows + 1, self.columns + 1
        pairs = (
            [[symmetry.image(dot, *dots) for dot in ends] for ends in self.ends]
            for symmetry in symmetries_of(*dots)
        )
        return [[self.index[min(ends), max(ends)] for ends in images] for images in pairs]

    def least_image(self, lines: int) -> int:
        """The least of the sets that the symmetries make of these lines."""
        present = list(bits(lines))
        return min(sum([1 << images[line] for line in present]) for images in self.symmetries)

    def closed_by(self, line: int, drawn: int) -> int:
        """The boxes beside a line that have all four sides among `drawn`."""
        boxes = self.between[line]
        return sum(1 << box for box in boxes if box != EDGE and not self.sides[box] & ~drawn)

    def chains(self, drawn: int) -> list[Chain]:
        """The chains and loops, shortest first."""
        gaps = [list(bits(sides & ~drawn)) for sides in self.sides]
        links = {box for box, lines in enumerate(gaps) if len(lines) in (1, 2)}

        def follow(box: int, line: int) -> tuple[list[int], list[int], bool]:
            boxes, lines = [], [line]
            while (box := sum(self.between[line]) - box) in links:
                links.remove(box)
                boxes.append(box)
                if len(gaps[box]) == 1:
                    break
                line = sum(gaps[box]) - line
                lines.append(line)
            return boxes, lines, box == EDGE or len(gaps[box]) < 3

        found = []
        for start in sorted(links):
            if start not in links:
                continue
            links.remove(start)
            ahead, lines, settled = follow(start, gaps[start][-1])
            boxes = [start, *ahead]
            loop = len(lines) > 1 and lines[-1] == gaps[start][0]
            if len(gaps[start]) == 2 and not loop:
                behind, more, also_settled = follow(start, gaps[start][0])
                boxes, lines = behind[::-1] + boxes, more[::-1] + lines
                settled &= also_settled
            places = tuple(divmod(box, self.columns) for box in boxes)
            names = tuple(self.names[line] for line in lines)
            found.append(Chain(places, names, loop, sum(len(gaps[b]) == 1 for b in boxes), settled))
        return sorted(found, key=lambda chain: len(chain.boxes))


@functools.lru_cache(maxsize=64)
def lattice(rows: int, columns: int) -> Lattice:
    """The shared geometry of a size of board.

    >>> lattice(1, 1).names
    ['a1-b1', 'a1-a2', 'b1-b2', 'a2-b2']
    """
    return Lattice(rows, columns)
