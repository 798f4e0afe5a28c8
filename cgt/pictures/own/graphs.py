"""Graphs: in a circle, at given points, or growing from the ground."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Hashable
from typing import Any

from cgt.base.words import count
from cgt.model.diagrams import Graph
from cgt.pictures import svg
from cgt.pictures.lettering import brief, width_of
from cgt.pictures.own.layout import DiagramLayout, Spot, colour
from cgt.pictures.sketch import Sketch
from cgt.pictures.style import GOLD, INK, RULE, SOFT, WHITE, WOOD
from cgt.pictures.svg import Point

_MOST_EDGES = 400
_STEP_ACROSS, _STEP_UP = 74, 58
_DASHES = {"red": "13 4", "green": "1 8"}  # so that colours differ on a photocopy too


def graph(diagram: Graph) -> DiagramLayout | None:
    if max(len(diagram.edges), len(diagram.vertices)) > _MOST_EDGES:
        return None
    grounded = diagram.ground is not None and not diagram.points
    points = _grown(diagram) if grounded else _scaled(diagram) or _in_a_circle(diagram)
    sketch, spots = Sketch(0, 0), dict[Any, Spot]()
    extent, seen = [*points.values()] or [(0.0, 0.0)], Counter[frozenset[Hashable]]()
    faint_first = sorted(enumerate(diagram.edges), key=lambda item: item[1][2] is not None)
    lines = {}
    for index, (a, b, name) in enumerate(diagram.edges):
        start, end = points[a], points[b]
        if grounded:
            start, end = (_foot(diagram, v, w, points) for v, w in ((a, b), (b, a)))
        pair = frozenset((start, end))
        blocked = any(_lies_between(point, start, end) for point in points.values())
        path, middle = _curve(start, end, seen[pair] + blocked)
        seen[pair] += 1
        extent += [start, end, middle]
        lines[index] = _edge(sketch, path, name)
        area, preview = (
            svg.stroke(path, "transparent", 18),
            svg.stroke(path, GOLD, 11),
        )
        spots["edge", index] = Spot(*middle, area, 11, preview)
        for place in ((a, b), (b, a)):
            spots.setdefault(place, spots["edge", index])
    sketch.add(*(lines[index] for index, _ in faint_first))
    standing = {end for *ends, name in diagram.edges if name is not None for end in ends}
    for vertex, (x, y) in points.items():
        if not grounded:
            sketch.add(svg.circle(x, y, 15, fill=WHITE, stroke=INK, stroke_width=2))
            sketch.add(svg.bold(x, y, brief(vertex, 4), 14 if len(str(vertex)) < 3 else 10))
            spots[vertex] = Spot(x + 14, y - 14, svg.circle(x, y, 17), 9)
        elif vertex != diagram.ground and vertex in standing:
            sketch.add(svg.circle(x, y, 5.5, fill=WHITE, stroke=INK, stroke_width=2))
            name = brief(vertex, 8)
            sketch.add(svg.text(x + 10, y + 6, name, 12, text_anchor="start", fill=SOFT))
            extent.append((x + width_of(name, 12) - 14, y))
            spots[vertex] = Spot(x, y, svg.circle(x, y, 10))
    xs, ys = zip(*extent, strict=True)
    sketch.left, sketch.top = min(xs) - 30, min(ys) - 24
    sketch.width, sketch.height = max(xs) + 30 - sketch.left, max(ys) + 24 - sketch.top
    if grounded:
        earth = svg.rect(sketch.left, 0, sketch.width, 14, fill=WOOD)
        sketch.add(earth, svg.stroke(f"M{sketch.left:.0f} 0h{sketch.width:.0f}", SOFT, 3))
    colours = Counter(name for *_, name in diagram.edges if name is not None)
    edges = ", ".join(count(number, f"{name} edge") for name, number in colours.items())
    sketch.description = f"A graph with {edges or 'no edges'}."
    return DiagramLayout(sketch, spots)


def _edge(sketch: Sketch, path: str, name: str | None) -> str:
    if name is None:
        return svg.stroke(path, RULE, 1.5, stroke_dasharray="2 5")
    dashes = _DASHES.get(str(name).lower())
    cap = "butt" if str(name).lower() == "red" else None

    def drawn(steps: str) -> str:
        line = svg.stroke(steps, colour(name), 6, stroke_dasharray=dashes, stroke_linecap=cap)
        return svg.stroke(steps, colour(name), 2.5) + line if dashes else line

    if name != "black":
        sketch.key[str(name)] = drawn("M-9 0h18")
    return drawn(path)


def _curve(start: Point, end: Point, earlier: int) -> tuple[str, Point]:
    """An edge and a point on it. It bends to pass the `earlier` edges with the same ends."""
    (x, y), (u, v) = sorted((start, end))
    if start == end:
        reach = 44 + 18 * earlier
        path = f"M{x:.1f} {y:.1f}c{-reach} {-reach} {reach} {-reach} 0 0"
        return path, (x, y - 0.75 * reach)
    bend = 40 * ((earlier + 1) // 2) * (-1) ** earlier / math.dist(start, end)
    cx, cy = (x + u) / 2 - (v - y) * bend, (y + v) / 2 + (u - x) * bend
    t = 0.5 if math.dist(start, end) < 200 else 0.37  # long edges often cross at their middles
    on = (
        (1 - t) ** 2 * x + 2 * t * (1 - t) * cx + t**2 * u,
        (1 - t) ** 2 * y + 2 * t * (1 - t) * cy + t**2 * v,
    )
    return f"M{x:.1f} {y:.1f}Q{cx:.1f} {cy:.1f} {u:.1f} {v:.1f}", on


def _lies_between(point: Point, start: Point, end: Point) -> bool:
    detour = math.dist(start, point) + math.dist(point, end) - math.dist(start, end)
    return point not in (start, end) and detour < 0.01


def _in_a_circle(diagram: Graph) -> dict[Hashable, Point]:
    number = len(diagram.vertices)
    radius = max(130, 7 * number)
    angles = (2 * math.pi * i / number for i in range(number))
    points = ((radius * math.sin(angle), -radius * math.cos(angle)) for angle in angles)
    return dict(zip(diagram.vertices, points, strict=True))


def _scaled(diagram: Graph) -> dict[Hashable, Point]:
    """The given points at a size that suits a page, with y upwards."""
    spans = [max(axis) - min(axis) for axis in zip(*diagram.points.values(), strict=True)]
    side = min(110 * math.sqrt(len(diagram.points)), 640)
    scale = side / (max(spans, default=0) or 1)
    return {name: (float(x * scale), float(-y * scale)) for name, (x, y) in diagram.points.items()}


def _grown(diagram: Graph) -> dict[Hashable, Point]:
    """A spanning tree from the ground: leaves side by side, each vertex below its children."""
    beside = defaultdict(list)
    for a, b, _ in diagram.edges:
        beside[a].append(b)
        beside[b].append(a)
    height, order = {diagram.ground: 0}, [diagram.ground]
    children: dict[Hashable, list[Hashable]] = defaultdict(list)
    for index in range(len({*diagram.vertices, diagram.ground})):
        if index == len(order):  # what is not joined to the ground hangs in the air
            loose = next(vertex for vertex in diagram.vertices if vertex not in height)
            height[loose] = 1
            order.append(loose)
            children[diagram.ground].append(loose)
        vertex = order[index]
        for other in beside[vertex]:
            if other not in height:
                height[other] = height[vertex] + 1
                order.append(other)
                children[vertex].append(other)
    leaves: dict[Hashable, int] = {}
    for vertex in reversed(order):
        leaves[vertex] = sum(leaves[child] for child in children[vertex]) or 1
    start, points = {diagram.ground: 0}, dict[Hashable, Point]()
    for vertex in order:
        at = start[vertex]
        points[vertex] = (at + leaves[vertex] / 2) * _STEP_ACROSS, -height[vertex] * _STEP_UP
        for child in children[vertex]:
            start[child], at = at, at + leaves[child]
    points[diagram.ground] = (
        -_STEP_ACROSS / 2 if diagram.ground in beside[diagram.ground] else 30,
        0,
    )
    return points


def _foot(diagram: Graph, end: Hashable, other: Hashable, points: dict[Hashable, Point]) -> Point:
    """An edge meets the ground straight below its other end."""
    return (points[other][0], 0) if end == diagram.ground else points[end]
