"""Where the regions of a board go on the page: outlines for a map, and discs for a graph."""

from __future__ import annotations

import cmath
import math
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby, pairwise
from statistics import median
from typing import Any

from cgt.boards.core import Board, Shape
from cgt.boards.outlines import label_point, sides
from cgt.boards.tilings import Tiling
from cgt.pictures import svg
from cgt.pictures.layers import spread
from cgt.pictures.lettering import brief, width_of, wrapped
from cgt.pictures.squares import LONGEST_SIDE, SEAM_ROOM, Squares, cell_size, seams
from cgt.pictures.svg import Point

MOST_VERTICES = 300
MOST_BORDERS = 3000
_MOST_CALLOUTS = 40
_MAJORIZATIONS = 300
_CALLOUT_PITCH = 24
SIGN_ROOM = 16


@dataclass
class Region:
    """`outline` is path data. The name is set in `lines` around `at`.

    Where the sign has the same place as the name, the name gives way to it.
    """

    outline: str
    at: Point
    lines: list[str]
    size: float
    sign: Point
    sign_size: float = 6
    extent: float = 0
    """Larger regions are drawn first, so that none hides an enclave."""
    upright: bool = False
    """Whether the name runs upwards, with the sign on its left."""
    callout: tuple[float, float, float, float] | None = None
    """The box of a name that stands beside the map, because the region is too small for it."""
    anchor: Point = (0, 0)
    """Where the line from a callout ends."""


@dataclass
class MapLayout:
    regions: list[Region]
    left: float
    top: float
    width: float
    height: float
    links: list[str] = field(default_factory=list)
    """The edges of a graph, as path data."""
    seams: str = ""
    """The marks on the sides that are joined, on a torus or a cylinder."""
    cell_size: float = 0
    """The width of a hexagonal cell, by which the board's points are scaled."""


def layout_of(board: Board) -> MapLayout | None:
    """The layout, or None if the board is too large to draw."""
    # Equal boards may be drawn differently, so the drawing is part of the cache's key.
    return _layout(board, board.grid, board.tiling, board.points, board.shapes)


@lru_cache(maxsize=8)
def _layout(board: Board, *_drawing: object) -> MapLayout | None:
    if not len(board):
        return MapLayout([], 0, 0, 40, 40)
    if board.grid:
        return _grid(board, *board.grid) if max(board.grid) <= LONGEST_SIDE else None
    if tiling := board.tiling:
        if max(tiling.rows, tiling.columns) > LONGEST_SIDE:
            return None
        return _hexagons(board, tiling) if tiling.is_hexagonal else _joined_grid(board, tiling)
    if board.shapes and all(board.shapes):
        return _map(board, board.shapes)
    if len(board) > MOST_VERTICES or len(board.borders) > MOST_BORDERS:
        return None
    return _graph(board)


def _named(outline: str, x: float, y: float, lines: list[str], size: float) -> Region:
    """A region with its sign and name in a column, centred on (x, y)."""
    sign = x, y - 0.55 * size * len(lines) - 1
    return Region(outline, (x, y + SIGN_ROOM / 2), lines, size, sign)


def _grid(board: Board, rows: int, columns: int) -> MapLayout:
    grid = Squares(rows, columns, cell_size(max(rows, columns), 60))
    regions = []
    for cell, name in enumerate(board.names):
        place = divmod(cell, columns)
        outline, centre = grid.outline(*place), grid.centre(*place)
        if grid.size >= 40:
            regions.append(_named(outline, *centre, [name], 14))
        else:
            regions.append(Region(outline, centre, [], 0, centre, grid.size / 4.5))
    return MapLayout(regions, 0, 0, grid.width, grid.height)


def _joined_grid(board: Board, tiling: Tiling) -> MapLayout:
    layout = _grid(board, tiling.rows, tiling.columns)
    layout.seams = seams(layout.width, layout.height, tiling.wraps_down)
    layout.left = layout.top = -SEAM_ROOM
    layout.width, layout.height = layout.width + 2 * SEAM_ROOM, layout.height + 2 * SEAM_ROOM
    return layout


def _hexagons(board: Board, tiling: Tiling) -> MapLayout:
    size, regions, corners = cell_size(tiling.columns, 68, 760), [], []
    for name, (x, y), (ring,) in zip(
        board.names, board.points or (), board.shapes or (), strict=True
    ):
        corners += [(a * size, -b * size) for a, b in ring]
        outline, centre = svg.polygon(*corners[-len(ring) :]), (x * size, -y * size)
        if size >= 44:
            regions.append(_named(outline, *centre, [name], 14))
        else:
            regions.append(
                Region(outline, centre, [name] if size >= 26 else [], 10, centre, size / 5)
            )
    left, top, right, bottom = _bounds(corners)
    return MapLayout(regions, left, top, right - left, bottom - top, cell_size=size)


def _map(board: Board, shapes: tuple[Shape, ...]) -> MapLayout:
    left, low, right, high = _bounds([p for shape in shapes for ring in shape for p in ring])
    spans = [_bounds([p for ring in shape for p in ring]) for shape in shapes]
    usual = median(math.sqrt((x1 - x0) * (y1 - y0)) for x0, y0, x1, y1 in spans)
    wide, tall = right - left or 1, high - low or 1
    scale = min(max(120 / (usual or 1), 340 / max(wide, tall)), 860 / wide, 620 / tall)

    def placed(point: Point) -> tuple[int, int]:
        return round((point[0] - left) * scale), round((high - point[1]) * scale)

    layout, cramped = MapLayout([], 0, 0, wide * scale, tall * scale), []
    for index, (name, shape) in enumerate(zip(board.names, shapes, strict=True)):
        # Whole pixels keep neighbours flush, and drop the detail that could not be seen.
        rings = tuple(tuple(p for p, _ in groupby(map(placed, ring))) for ring in shape)
        x, y = placed(board.points[index] if board.points else label_point(shape))
        outline = "".join(_traced(ring) for ring in rings if len(ring) > 2)
        if fitted := _fitted(outline, brief(name, 40), rings, x, y):
            layout.regions.append(fitted)
        else:
            layout.regions.append(Region(outline, (x, y), [], 12, (x, y), 3, anchor=(x, y)))
            cramped.append(index)
        x0, y0, x1, y1 = spans[index]
        layout.regions[-1].extent = (x1 - x0) * (y1 - y0)
    if len(cramped) <= _MOST_CALLOUTS:
        _call_out(layout, {index: brief(board.names[index], 30) for index in cramped})
    return layout


def _bounds(points: list[Point]) -> tuple[float, float, float, float]:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def _traced(ring: tuple[tuple[int, int], ...]) -> str:
    steps = " ".join(f"{x1 - x0} {y1 - y0}" for (x0, y0), (x1, y1) in pairwise(ring))
    return f"M{ring[0][0]} {ring[0][1]}l{steps.replace(' -', '-')}z"


def _chord(shape: Shape, x: float, y: float) -> tuple[float, float]:
    """The level stretch through (x, y) that lies inside the shape."""
    cuts = sorted(
        ax + (bx - ax) * (y - ay) / (by - ay)
        for ring in shape
        for (ax, ay), (bx, by) in sides(ring)
        if (ay > y) != (by > y)
    )
    return next(((a, b) for a, b in zip(cuts[::2], cuts[1::2], strict=True) if a <= x <= b), (x, x))


def _fitted(outline: str, name: str, shape: Shape, x: float, y: float) -> Region | None:
    """The region with its name inside, near (x, y): level if that can be, or else running up."""
    turned = tuple(tuple((-b, a) for a, b in ring) for ring in shape)
    for size, upright in ((14, 0), (12, 0), (11, 0), (10, 0), (12, 1), (9, 0), (10, 1)):
        for lines in ([name], wrapped(name, width_of(name, size) * 0.7, size)):
            spot = _room(turned, -y, x, lines, size) if upright else _room(shape, x, y, lines, size)
            if spot is not None:
                region = _named(outline, *spot, lines, size)
                if upright:
                    region.at, region.sign = ((v, -u) for u, v in (region.at, region.sign))
                    region.upright = True
                return region
    return None


def _room(shape: Shape, x: float, y: float, lines: list[str], size: float) -> Point | None:
    """A centre near (x, y) for a sign above these lines, with both inside the shape."""
    need = 0.92 * max((width_of(line, size) for line in lines), default=0) + 3
    half = 0.55 * size * len(lines)
    for middle in (y + step * way for step in range(0, 25, 4) for way in (1, -1)):
        levels = (middle + SIGN_ROOM / 2 + dy for dy in (2 - half, half - 1))
        starts, ends = zip(*(_chord(shape, x, level) for level in levels), strict=True)
        start, end = max(starts), min(ends)
        if end - start < need:
            continue
        spare = min((end - start - need) / 2, 5)
        centre = min(max(x, start + need / 2 + spare), end - need / 2 - spare)
        a, b = _chord(shape, centre, middle - half - 7)
        if a + 7 <= centre <= b - 7:
            return centre, middle
    return None


def _call_out(layout: MapLayout, names: dict[int, str]) -> None:
    """Set names in a column on whichever side of the map is nearer."""
    middle, right = layout.width / 2, layout.width
    top, bottom = 0.0, layout.height
    for on_right in (False, True):
        mine = [i for i in names if (layout.regions[i].anchor[0] >= middle) == on_right]
        if not mine:
            continue
        mine.sort(key=lambda i: layout.regions[i].anchor[::-1])
        wide = max(width_of(names[i], 12) for i in mine) + 44
        x = right + 14 if on_right else -14 - wide
        heights = spread([layout.regions[i].anchor[1] for i in mine], [_CALLOUT_PITCH] * len(mine))
        for index, y in zip(mine, heights, strict=True):
            region = layout.regions[index]
            region.callout, region.lines = (x, y - 10, wide, 20), [names[index]]
            region.at, region.sign, region.sign_size = (x + wide / 2 + 10, y), (x + 15, y), 5
        layout.left, layout.width = min(layout.left, x), layout.width + wide + 14
        top, bottom = min(top, heights[0] - 12), max(bottom, heights[-1] + 12)
    layout.top, layout.height = top, bottom - top


def _graph(board: Board) -> MapLayout:
    points = list(board.points or ())
    if len(set(points)) < len(board):
        points = arranged(board)
    names = [wrapped(brief(name, 24), 64, 12) for name in board.names]
    widest = max((width_of(line, 12) for lines in names for line in lines), default=0)
    radius = max(23, min(widest / 2 + 8, 60), 8 * max(map(len, names)) + 14)
    left, low, right, high = _bounds(points)
    nearest = min((math.dist(p, q) for i, p in enumerate(points) for q in points[:i]), default=1)
    span = max(right - left, high - low) or 1
    scale = min((2 * radius + 26) / (nearest or 1), 860 / span)
    roomy = nearest * scale >= 2 * radius + 2
    radius = radius if roomy else max(nearest * scale * 0.42, 5)
    centres = [(round((x - left) * scale), round((high - y) * scale)) for x, y in points]
    regions = []
    for (x, y), lines in zip(centres, names, strict=True):
        r, across = svg.number(radius), svg.number(2 * radius)
        disc = f"M{svg.number(x - radius)} {y}a{r} {r} 0 0 0 {across} 0a{r} {r} 0 0 0-{across} 0z"
        if roomy:
            regions.append(_named(disc, x, y, lines, 14 if widest < 24 else 12))
        else:
            fits = radius >= 8 and all(width_of(line, 11) < 2 * radius for line in lines)
            lines = lines if fits and len(lines) == 1 else []
            regions.append(Region(disc, (x, y), lines, 11, (x, y), radius / 2))
    links = [svg.through(centres[i], centres[j]) for i, j in board.borders]
    size = (right - left) * scale + 2 * radius, (high - low) * scale + 2 * radius
    return MapLayout(regions, -radius, -radius, *size, links)


def arranged(board: Board) -> list[Point]:
    """Places for the vertices of a graph that came without any. Its parts stand in rows."""
    try:
        import networkx
    except ModuleNotFoundError:  # as in a browser: a circle will do
        turns = (cmath.rect(1, 2 * math.pi * i / len(board)) for i in range(len(board)))
        return [(z.real, z.imag) for z in turns]

    graph = networkx.Graph(dict(enumerate(board.neighbours)))
    parts = sorted(map(sorted, networkx.connected_components(graph)), key=len, reverse=True)
    places: dict[int, Point] = {}
    x = y = tallest = 0.0
    for part in parts:
        distances = networkx.floyd_warshall_numpy(graph.subgraph(part), part)
        spots = _levelled(_least_stress(distances) if len(part) > 1 else [0j])
        left, low, right, high = _bounds(spots)
        if x and x + right - left > max(5, 1.3 * math.sqrt(len(board))):
            x, y, tallest = 0, y - tallest - 1, 0
        for vertex, (a, b) in zip(part, spots, strict=True):
            places[vertex] = x + a - left, y + b - high
        x, tallest = x + right - left + 1, max(tallest, high - low)
    return [places[vertex] for vertex in range(len(board))]


def _least_stress(distances: Any) -> list[complex]:
    """Points whose distances apart are near these: Kamada and Kawai's aim, by majorization."""
    import numpy as np

    size = len(distances)
    weights = np.where(distances, distances, np.inf) ** -2.0
    inverse = np.linalg.pinv(np.diag(weights.sum(axis=1)) - weights, 1e-10, hermitian=True)
    turns = np.arange(size)
    # A circle to start from, a little uneven so that no symmetry holds two vertices together.
    points = np.exp(2j * np.pi * turns / size) * (1 + 0.01 * np.sin(turns**2))
    for _ in range(_MAJORIZATIONS):
        apart = points[:, None] - points
        points = inverse @ (weights * distances * apart / np.maximum(abs(apart), 1e-9)).sum(axis=1)
    return [complex(point) for point in points]


def _levelled(spots: list[complex]) -> list[Point]:
    """The points turned so that they spread most from side to side, and about 1 apart."""
    centre = sum(spots) / len(spots)
    turn = cmath.rect(1, -cmath.phase(sum((z - centre) ** 2 for z in spots)) / 2)
    gaps = [min((abs(z - w) for w in spots if w != z), default=1) for z in spots]
    return [((w := z * turn / median(gaps)).real, w.imag) for z in spots]
