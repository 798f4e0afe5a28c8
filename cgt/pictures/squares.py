"""Boards of square cells."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

from cgt.boards.cells import column_name
from cgt.pictures import svg
from cgt.pictures.lettering import width_of
from cgt.pictures.sketch import Sketch
from cgt.pictures.style import GREEN, INK, RULE, SOFT
from cgt.pictures.svg import Point

LONGEST_SIDE = 100
SEAM_ROOM = 12


def cell_size(cells: int, largest: int, room: int = 640) -> int:
    """An even size at which a row of this many cells fills no more than `room`, if it can."""
    return max(min(largest, room // cells) // 2 * 2, 10)


def letters(columns: int) -> list[str]:
    return [column_name(column) for column in range(columns)]


def numbers(rows: int) -> list[str]:
    return [str(row + 1) for row in range(rows)]


def ruler(names: Sequence[str], start: Point, step: Point) -> str:
    """Coordinates along a line, thinned out if they would touch."""
    size = 14 if max(step) >= 26 else 11
    need = size + 1 if step[1] else max(width_of(name, size) for name in names) + 3
    every = math.ceil(need / (step[1] or step[0]))
    written = (
        svg.text(start[0] + i * step[0], start[1] + i * step[1], names[i], size)
        for i in range(0, len(names), every)
    )
    return svg.group(written, fill=SOFT)


def seams(width: float, height: float, top_to_bottom: bool) -> str:
    """Arrows along the joined sides of a grid: one head at left and right, two at the others."""
    gap, x, y = SEAM_ROOM / 2, width / 2, height / 2
    lines, heads = [], []
    for side in (-gap, width + gap):
        lines.append(svg.through((side, 0), (side, height)))
        heads.append(svg.through((side - 4, y + 4), (side, y - 4), (side + 4, y + 4)))
    for side in (-gap, height + gap) if top_to_bottom else ():
        lines.append(svg.through((0, side), (width, side)))
        heads += [svg.through((a - 8, side - 4), (a, side), (a - 8, side + 4)) for a in (x, x + 8)]
    return svg.stroke(lines, GREEN, 1.5, stroke_dasharray="5 4") + svg.stroke(heads, GREEN, 2.2)


def add_seams(sketch: Sketch, drawn: str) -> None:
    """Add what `seams` drew, and explain it in the key."""
    if drawn:
        sketch.add(drawn)
        sketch.key["joined sides"] = svg.stroke("M-4 4L0-4 4 4", GREEN, 2.2)


@dataclass(frozen=True)
class Squares:
    """The geometry of a grid whose top left corner is the origin."""

    rows: int
    columns: int
    size: int

    @property
    def width(self) -> int:
        return self.columns * self.size

    @property
    def height(self) -> int:
        return self.rows * self.size

    def centre(self, row: float, column: float) -> Point:
        return (column + 0.5) * self.size, (row + 0.5) * self.size

    def cell(self, row: int, column: int) -> str:
        return svg.rect(column * self.size, row * self.size, self.size, self.size)

    def outline(self, row: int, column: int) -> str:
        """A cell as path data."""
        return svg.box(column * self.size, row * self.size, self.size, self.size)

    def inner_lines(self) -> list[str]:
        down = [f"M{c * self.size} 0v{self.height}" for c in range(1, self.columns)]
        return down + [f"M0 {r * self.size}h{self.width}" for r in range(1, self.rows)]

    def lines(self, colour: str = RULE) -> str:
        """The lines between the cells, and the frame."""
        frame = svg.stroke(svg.box(0, 0, self.width, self.height), INK, 2)
        return svg.stroke(self.inner_lines(), colour, 1) + frame

    def sketch(
        self,
        labelled: bool = True,
        across: Sequence[str] = (),
        down: Sequence[str] = (),
        below: bool = False,
        room: int = 0,
    ) -> Sketch:
        """An empty sketch of the right size, with coordinates: by default a, b, c and 1, 2, 3.

        `room` is left free all round the grid.
        """
        if not labelled:
            return Sketch(self.width + 2 * room, self.height + 2 * room, left=-room, top=-room)
        down, half = down or numbers(self.rows), self.size / 2
        margin = max(map(width_of, down)) + 12
        sketch = Sketch(self.width + margin + 8 + 2 * room, self.height + 22 + 2 * room)
        sketch.left, sketch.top = -margin - room, (0 if below else -22) - room
        y = self.height + 14 + room if below else -13 - room
        sketch.add(ruler(across or letters(self.columns), (half, y), (self.size, 0)))
        sketch.add(ruler(down, (-margin / 2 - 2 - room, half), (0, self.size)))
        return sketch
