"""A graph whose edges are the cells: dots, and lines that are drawn in and clicked."""

from __future__ import annotations

import math
from functools import lru_cache
from typing import NamedTuple

from cgt.base.bits import bits
from cgt.boards import Board
from cgt.pictures import svg
from cgt.pictures.lettering import brief, width_of
from cgt.pictures.regions import MOST_VERTICES, arranged
from cgt.pictures.sketch import Sketch
from cgt.pictures.style import COLOURS, GOLD, INK, RULE, WHITE, badge
from cgt.pictures.svg import Point
from cgt.rulesets.pictures.pieces import NOBODY
from cgt.rulesets.positions import BoardPosition

_MOST_EDGES = 500
_SHARES = (0.5, 0.42, 0.58, 0.34, 0.66, 0.27, 0.73, 0.2, 0.8)  # of the way along an edge


class Layout(NamedTuple):
    """Where the dots and lines lie on the page."""

    dots: list[Point]
    radius: float
    lines: list[tuple[Point, Point]]
    spots: list[Point]
    """A place on each edge for a sign, away from the other edges."""
    areas: list[str]
    size: float


def layout_of(board: Board) -> Layout | None:
    """The layout, or None if the board is too large to draw."""
    if len(board) > MOST_VERTICES or len(board.borders) > _MOST_EDGES:
        return None
    return _layout(board, board.points)


@lru_cache(maxsize=8)
def _layout(board: Board, given: tuple[Point, ...] | None) -> Layout:
    points = list(given or ())
    if len(set(points)) < len(board):
        points = arranged(board)
    xs, ys = zip(*points or [(0.0, 0.0)], strict=True)
    nearest = min((math.dist(p, q) for i, p in enumerate(points) for q in points[:i]), default=1)
    span = max(max(xs) - min(xs), max(ys) - min(ys)) or 1
    least_span = min(60 * math.sqrt(len(board.borders)) + 60, 560)
    scale = min(max(84 / nearest, least_span / span), 760 / span)
    dots = [((x - min(xs)) * scale, (max(ys) - y) * scale) for x, y in points]
    radius = max(min(nearest * scale / 4, 15), 3)
    lines = [(dots[first], dots[second]) for first, second in board.borders]
    half = min(radius * 0.6, 9 if len(lines) <= 28 else 5)
    areas = [_band(*line, radius, half) for line in lines]
    spots = [_clearest(line, lines) for line in lines]
    return Layout(dots, radius, lines, spots, areas, 44 if len(lines) <= 28 else 32)


def _along(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _band(start: Point, end: Point, radius: float, half: float) -> str:
    """The strip along an edge, between its two dots."""
    length = math.dist(start, end)
    (x0, y0), (x1, y1) = _along(start, end, radius / length), _along(end, start, radius / length)
    dx, dy = (end[1] - start[1]) * half / length, (start[0] - end[0]) * half / length
    corners = (x0 + dx, y0 + dy), (x1 + dx, y1 + dy), (x1 - dx, y1 - dy), (x0 - dx, y0 - dy)
    return svg.path(svg.polygon(*corners))


def _clearest(line: tuple[Point, Point], lines: list[tuple[Point, Point]]) -> Point:
    def room(spot: Point) -> float:
        return min([16, *(_distance(spot, *other) for other in lines if other is not line)])

    spots = [_along(*line, share) for share in _SHARES]
    return max(spots, key=room) if len(lines) <= 120 else spots[0]


def _distance(point: Point, start: Point, end: Point) -> float:
    share = ((complex(*point) - complex(*start)) / (complex(*end) - complex(*start))).real
    return math.dist(point, _along(start, end, min(max(share, 0), 1)))


def sketch_of(
    position: BoardPosition,
    layout: Layout,
    owners: dict[int, int],
    chosen: tuple[int, ...],
    is_thumbnail: bool,
) -> Sketch:
    """Empty edges are faint, taken ones bold, and those out of play are left out."""
    assert position.board is not None
    names = [brief(name, 16) for name in position.board.names]
    inside = all(width_of(name, 13) < 2 * layout.radius - 2 for name in names)
    margin = layout.radius + 2 if inside else max(map(width_of, names)) / 2 + layout.radius
    width, height = (max((dot[axis] for dot in layout.dots), default=0) for axis in (0, 1))
    above = layout.radius + (2 if inside else 18)
    sketch = Sketch(width + 2 * margin, height + above + layout.radius + 2, "", -margin, -above)
    paths = [svg.through(*line) for line in layout.lines]
    sketch.add(svg.stroke((paths[edge] for edge in chosen), GOLD, 12))
    sketch.add(svg.stroke((paths[edge] for edge in bits(position.cells.empty)), RULE, 1.3))
    for owner in sorted(set(owners.values())):
        taken = [edge for edge in owners if owners[edge] == owner]
        colour = INK if owner == NOBODY else COLOURS[owner]
        sketch.add(svg.stroke((paths[edge] for edge in taken), colour, 4.5))
        sample = svg.stroke("M-9 0H9", colour, 4.5)
        if owner == NOBODY:
            sketch.key["taken"] = sample
            continue
        sketch.add(*(badge(owner, *layout.spots[edge], 6, fill=colour) for edge in taken))
        sketch.key[position.sides[owner]] = sample + badge(owner, 0, 0, 6, fill=colour)
    radius = layout.radius if inside and not is_thumbnail else min(layout.radius, 7)
    for (x, y), name in zip(layout.dots, names, strict=True):
        sketch.add(svg.circle(x, y, radius, fill=WHITE, stroke=INK, stroke_width=1.6))
        if not is_thumbnail:
            sketch.add(svg.text(x, y if inside else y - radius - 9, name, 13))
    return sketch
