"""Heaps, rows of counters, number lines and grids. Each gives None if it is too large to draw."""

from __future__ import annotations

from cgt.base.words import count, listing
from cgt.model.diagrams import Counters, Grid, Heaps, NumberLine
from cgt.pictures import svg
from cgt.pictures.counters import AMBER, MOST_COUNTED, MOST_HEAPS, counters, pile, pitch_for, tower
from cgt.pictures.lettering import brief, width_of
from cgt.pictures.own.layout import DiagramLayout, Spot, colour
from cgt.pictures.sketch import Sketch
from cgt.pictures.squares import LONGEST_SIDE, Squares, cell_size
from cgt.pictures.style import INK, MIST, RULE, SOFT, WHITE

_TALLEST = 12
_ROW_WIDTH = 720
_ON_A_PHONE = 6, 340  # the same two
_MOST_IN_LINE = 400
_PER_LINE = 25
_GAPS = (None, ".")


def heaps(diagram: Heaps, for_a_phone: bool = False) -> DiagramLayout | None:
    """On a phone, towers are low enough to leave room for buttons, and rows are short."""
    sizes = diagram.sizes
    if len(sizes) > MOST_HEAPS:
        return None
    highest, row_width = _ON_A_PHONE if for_a_phone else (_TALLEST, _ROW_WIDTH)
    drawn = [_heap(size, max(sizes), highest) for size in sizes]
    names = [brief(name, 16) for name in diagram.names] + [""] * len(sizes)
    tallest = max((heap.sketch.height for heap in drawn), default=0)
    pitch = tallest + (20 if any(names) else 0)
    sketch, spots = Sketch(40, pitch), {}
    x = y = 0.0
    for index, (heap, own_spots) in enumerate(drawn):
        room = max(heap.width, width_of(names[index]))
        if x and x + room > row_width:
            x, y = 0, y + pitch + 16
        left, top = x + (room - heap.width) / 2, y + tallest - heap.height
        sketch.place(heap, left, top)
        if names[index]:
            sketch.add(svg.text(x + room / 2, y + tallest + 10, names[index], fill=SOFT))
        dx, dy = left - heap.left, top - heap.top
        for below, spot in own_spots.items():
            shapes = (spot.area, spot.preview, spot.taken)
            area, preview, taken = (svg.moved(shape, dx, dy) for shape in shapes)
            spots[index, below] = Spot(spot.x + dx, spot.y + dy, area, spot.star, preview, taken)
        sketch.width, sketch.height = max(sketch.width, x + room), y + pitch
        x += room + 22
    sketch.description = f"Heaps of counters: {listing(map(brief, sizes), 'and', MOST_HEAPS)}."
    return DiagramLayout(sketch, spots)


def _heap(size: int, largest: int, highest_tower: int) -> DiagramLayout:
    """A tower, or rows of ten. The pointer lights a counter and all those after it."""
    if size > MOST_COUNTED:
        return DiagramLayout(pile(size, AMBER), {})
    if largest <= highest_tower:
        pitch = pitch_for(largest)
        sketch = tower(size, pitch, AMBER)
        points = [(0.0, -(i + 0.5) * pitch) for i in range(size)]
    else:
        pitch, across = 28, max(min(size, 10), 1)
        wide, high = pitch * across, pitch * -(-size // 10)
        points = [(pitch * (i % 10 + 0.5), -pitch * (i // 10 + 0.5)) for i in range(size)]
        sketch = Sketch(wide, high + 32, top=-high)
        sketch.add(svg.stroke(svg.through((0, 3), (wide, 3)), SOFT, 3))
        sketch.add(svg.bold(wide / 2, 21, size, 18), counters(points, pitch / 2 - 1.5, AMBER))
    half = pitch / 2
    spots = {}
    for i, (x, y) in enumerate(points):
        preview, taken = svg.dots(points[i:], WHITE, half), svg.dots(points[i + 1 :], INK, 3.5)
        spots[i] = Spot(x, y, svg.square(x, y, half), half - 4, preview, taken)
    return DiagramLayout(sketch, spots)


def row_of_counters(diagram: Counters) -> DiagramLayout | None:
    labels, pitch, across = diagram.labels, 44, 16
    if len(labels) > _MOST_IN_LINE:
        return None
    sketch = Sketch(pitch * max(min(len(labels), across), 1), 56 * -(-len(labels) // across))
    spots = {}
    for index, label in enumerate(labels):
        x, y = pitch * (index % across + 0.5), 56 * (index // across) + 32
        if label in _GAPS:
            sketch.add(svg.circle(x, y, 4, fill=RULE))
        else:
            sketch.add(counters([(x, y)], 19, AMBER), _label(x, y, label, 36))
        spots[index] = Spot(x, y - 21, svg.circle(x, y, 21), 10)
    words = ("a gap" if label in _GAPS else brief(label, 12) for label in labels)
    sketch.description = f"A row of counters: {listing(words, 'and', 40)}."
    return DiagramLayout(sketch, spots)


def number_line(diagram: NumberLine) -> DiagramLayout | None:
    first, last = diagram.first, diagram.last
    if last - first >= _MOST_IN_LINE:
        return None
    numbers = range(first, last + 1)
    pitch = max(28, *(width_of(brief(end)) + 8 for end in (first, last)))
    across = len(numbers) if len(numbers) <= _PER_LINE + 6 else 20
    sketch, spots = Sketch(pitch * across, 68 * -(-len(numbers) // across)), {}
    for index, number in enumerate(numbers):
        x, y = pitch * (index % across + 0.5), 68 * (index // across) + 36
        start = x if number == first else x - pitch / 2
        end = x if number == last else x + pitch / 2
        lines = [svg.through((start, y), (end, y)), svg.through((x, y - 5), (x, y + 5))]
        sketch.add(svg.stroke(lines, SOFT, 2), svg.text(x, y + 18, brief(number)))
        if number in diagram.at:
            sketch.add(counters([(x, y - 19)], 12, AMBER))
        area = svg.rect(x - pitch / 2, y - 34, pitch, 62)
        spots[number] = Spot(x, y - 19, area, 11, svg.circle(x, y - 19, 12))
    where = f", with a counter on {listing(diagram.at, 'and')}" if diagram.at else ""
    sketch.description = f"A number line from {first} to {last}{where}."
    return DiagramLayout(sketch, spots)


def filled(diagram: Grid) -> list[list[object]]:
    """The rows at equal length, with "#" wherever there is no square."""
    columns = max(map(len, diagram.rows), default=0)
    rows = ([*row, *[None] * (columns - len(row))] for row in diagram.rows)
    return [["#" if cell is None else cell for cell in row] for row in rows]


def grid(diagram: Grid) -> DiagramLayout | None:
    rows, columns = len(diagram.rows), max(map(len, diagram.rows), default=0)
    if max(rows, columns) > LONGEST_SIDE:
        return None
    squares = Squares(max(rows, 1), max(columns, 1), cell_size(max(rows, columns, 1), 52))
    sketch, spots, size = squares.sketch(), {}, squares.size
    for row, cells in enumerate(filled(diagram)):
        for column, cell in enumerate(cells):
            x, y = squares.centre(row, column)
            if cell == "#":
                continue
            painted = cell in diagram.colours
            fill = colour(diagram.colours[cell]) if painted else MIST
            sketch.add(svg.square(x, y, size / 2 - 1.5, rx=size / 10, fill=fill, stroke=RULE))
            labelled = cell != "." and bool(str(cell).strip())
            if labelled:
                sketch.add(_label(x, y, cell, size - 6, WHITE if painted else INK))
            shift = size * 0.27 if labelled else 0
            star = size * (0.2 if labelled else 0.3)
            spots[row, column] = Spot(x + shift, y - shift, squares.cell(row, column), star)
    sketch.description = f"A grid of {count(rows, 'row')}, with {count(len(spots), 'square')}."
    return DiagramLayout(sketch, spots)


def _label(x: float, y: float, label: object, room: float, ink: str = INK) -> str:
    words = brief(label, 6)
    size = min(room / 2, 0.85 * room / max(width_of(words, 1), 0.1))
    return svg.bold(x, y, words, size, fill=ink)
