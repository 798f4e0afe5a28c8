"""Marks for the best moves and for the last one."""

from __future__ import annotations

import contextlib
import math
from collections.abc import Sequence

from cgt.base.bits import bits
from cgt.base.errors import InputError
from cgt.pictures import svg
from cgt.pictures.style import GOLD, INK, cross
from cgt.pictures.svg import Point
from cgt.pictures.view import View
from cgt.rulesets.notation import NamedMove
from cgt.rulesets.pictures.boards import Drawn
from cgt.rulesets.positions import BoardPosition
from cgt.rulesets.typed_moves import cells_in, column_in

_MOST_ARROWS = 24


def mark_last(drawn: Drawn, position: BoardPosition, view: View) -> None:
    """Pin the cell where a piece landed, or else the first that was named."""
    with contextlib.suppress(InputError):
        grid, column = position.grid_of_columns, column_in(position, view.last or "")
        if grid and column is not None:
            from_top = bits(position.cells.left | position.cells.right)
            cell = next((cell for cell in from_top if cell % grid.columns == column), column)
            view.pin(drawn.sketch, view.last, *drawn.corners[cell], drawn.size / 7)
        elif cells := cells_in(position, (view.last or "").partition("=")[0]):
            pieces = position.cells.left | position.cells.right
            cell = next((cell for cell in cells[:2] if (pieces >> cell) & 1), cells[0])
            view.pin(drawn.sketch, view.last, *drawn.corners[cell], drawn.size / 7)


def mark_best(drawn: Drawn, view: View, named: Sequence[NamedMove]) -> None:
    """Star what can be shown without a tangle. The view lists the rest under the board."""
    best = [each for each in named if each.text in view.best and "=" not in each.text]
    long = [each for each in best if len(each.path.cells) > 2]
    pairs = [each for each in best if len(each.path.cells) == 2]
    spots = [(each, _line(drawn, each)) for each in pairs[:_MOST_ARROWS] + long[:1]]
    spots += [
        (each, drawn.corners[each.path.cells[0]]) for each in best if len(each.path.cells) == 1
    ]
    for each, spot in spots:
        view.star(drawn.sketch, each.text, *spot, drawn.size / 4.6)


def _line(drawn: Drawn, named: NamedMove) -> Point:
    """Draw a move of several cells, and say where its star goes."""
    start, end, *marked = (drawn.centres[cell] for cell in named.path.cells)
    sketch, size = drawn.sketch, drawn.size
    if not named.path.ordered:
        start, end = _towards(start, end, drawn.clearance), _towards(end, start, drawn.clearance)
        sketch.add(_band(svg.through(start, end), size / 9))
        return _between(start, end)
    if drawn.is_strip:
        return _hop(drawn, start, end)
    for target in marked:
        shot = svg.through(end, _towards(target, end, size * 0.2))
        sketch.add(svg.stroke(shot, INK, 2, stroke_dasharray="1 5"))
        sketch.add(
            cross(*target, size / 6, INK, size / 9), cross(*target, size / 6, GOLD, size / 16)
        )
        sketch.key["then here"] = cross(0, 0, 5, INK, 5) + cross(0, 0, 5, GOLD, 2.5)
    tail, tip = _towards(start, end, drawn.clearance), _towards(end, start, drawn.clearance / 2)
    sketch.add(_band(svg.through(tail, _towards(tip, tail, size / 5)), size / 9))
    sketch.add(_head(tail, tip, size / 3.4))
    return _towards(tail, tip, (math.dist(tail, tip) - size / 3.4) * 0.4)


def _hop(drawn: Drawn, start: Point, end: Point) -> Point:
    """An arc over a strip, higher the longer it is, so that arcs do not hide one another."""
    sketch, size = drawn.sketch, drawn.size
    level = start[1] - size * 0.45
    rise = size * 0.45 * math.sqrt(abs(end[0] - start[0]) / size)
    pull, tip = ((start[0] + end[0]) / 2, level - 2 * rise), (end[0], level)
    stop = _towards(tip, pull, size / 6)
    points = " ".join(map(svg.number, (*pull, *stop)))
    sketch.add(_band(f"{svg.through((start[0], level))}Q{points}", size / 12))
    sketch.add(_head(pull, tip, size / 4))
    top = min(sketch.top, level - rise - size / 3.5)
    sketch.height, sketch.top = sketch.height + sketch.top - top, top
    return pull[0], level - rise


def _band(line: str, width: float) -> str:
    return svg.stroke(line, INK, width + 2.2) + svg.stroke(line, GOLD, width)


def _head(tail: Point, tip: Point, length: float) -> str:
    x, y = _towards(tip, tail, length)
    dx, dy = (tip[1] - y) * 0.6, (x - tip[0]) * 0.6
    corners = tip, (x + dx, y + dy), (x - dx, y - dy)
    return svg.path(svg.polygon(*corners), fill=GOLD, stroke=INK, stroke_width=1.1)


def _towards(start: Point, end: Point, distance: float) -> Point:
    share = distance / (math.dist(start, end) or 1)
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _between(start: Point, end: Point) -> Point:
    return _towards(start, end, math.dist(start, end) / 2)
