"""Stacks of counters or pompoms: one by one while they fit, then in tens, then as a number."""

from __future__ import annotations

import math

from cgt.model import heap_numbers
from cgt.pictures import svg
from cgt.pictures.lettering import brief, width_of
from cgt.pictures.sketch import Sketch
from cgt.pictures.style import SOFT
from cgt.pictures.svg import Point

TALLEST = 24
MOST_HEAPS = heap_numbers.MOST_HEAPS
MOST_COUNTED = 200
AMBER = ("#f4a340", "#9c5a0c")
TEAL = ("#55bdb3", "#1d6b64")

Colours = tuple[str, str]


def pitch_for(tallest: int) -> int:
    """The height of one counter in a tower."""
    return 36 if tallest <= 8 else 32 if tallest <= 12 else 26 if tallest <= 18 else 22


def counters(points: list[Point], radius: float, colours: Colours, fluffy: bool = False) -> str:
    fill, edge = colours
    if not fluffy or radius < 9:
        return svg.dots(points, edge, radius) + svg.dots(points, fill, radius - 1.3)
    # A ring of round dashes makes a woolly rim.
    r = radius - 3
    rims = [f"M{svg.number(x - r)} {svg.number(y)}" + _round(r) for x, y in points]
    tufts = f"0 {2 * math.pi * r / 14:.3f}"
    return svg.stroke(rims, edge, 7.5, stroke_dasharray=tufts) + svg.path(
        rims, fill=fill, stroke=fill, stroke_width=5.3, stroke_dasharray=tufts
    )


def _round(radius: float) -> str:
    r, across = svg.number(radius), svg.number(2 * radius)
    return f"a{r} {r} 0 0 0 {across} 0a{r} {r} 0 0 0-{across} 0"


def _standing(size: int, width: float, height: float) -> Sketch:
    """Room above a shelf whose middle is the origin, with the number of counters below it."""
    digits = len(str(size))
    long = brief(size) != str(size)
    wide = max(width + 14, width_of(brief(size), 19))
    sketch = Sketch(wide, height + 32 + 18 * long, left=-wide / 2, top=-height)
    sketch.add(svg.stroke(svg.through((-width / 2 - 5, 3), (width / 2 + 5, 3)), SOFT, 3))
    sketch.add(svg.bold(0, 21, brief(size), 18))
    sketch.add(svg.text(0, 41, f"{digits:,} digits", 13, fill=SOFT) * long)
    return sketch


def tower(size: int, pitch: int, colours: Colours, fluffy: bool = False) -> Sketch:
    """One counter on top of another. Counter i, from 0, is centred on (0, -(i + 0.5) * pitch)."""
    sketch = _standing(size, pitch, size * pitch)
    points = [(0.0, -(i + 0.5) * pitch) for i in range(size)]
    sketch.add(counters(points, pitch / 2 - 1.5, colours, fluffy))
    return sketch


def pile(size: int, colours: Colours, fluffy: bool = False) -> Sketch:
    """Rows of ten; or a mound, if there are too many to count."""
    if size <= MOST_COUNTED:
        across = max(min(size, 10), 1)
        sketch = _standing(size, 18 * across, 18 * -(-size // 10))
        points = [(18 * (i % 10 - (across - 1) / 2), -18 * (i // 10 + 0.5)) for i in range(size)]
        sketch.add(counters(points, 8, colours))
        return sketch
    sketch = _standing(size, 130, 112)
    mound = [(26 * (i - (4 - r) / 2), -13 - 22.0 * r) for r in range(4) for i in range(5 - r)]
    sketch.add(counters(mound, 12, colours, fluffy))
    sketch.add(svg.dots([(-9, -104), (0, -104), (9, -104)], SOFT, 2.2))
    return sketch
