"""Submarines as it is played: each row under the start of its sentence, each cell with its end."""

from __future__ import annotations

from collections.abc import Callable

from cgt.games.ships.rules.facts import Facts
from cgt.games.ships.rules.position import ShipGame
from cgt.pictures import svg
from cgt.pictures.lettering import brief, width_of, wrapped
from cgt.pictures.sketch import Sketch
from cgt.pictures.style import INK, SOFT, WHITE
from cgt.pictures.view import View

_WIDE, _HEADING, _NAME, _LINE, _TYPE = 108, 22, 18, 14, 13
_MOST_LINES = 4
_GAP = 2

Look = Callable[[int], tuple[str, str, str]]
"""For a cell's number: its fill, the colour of its words, and a sign around the origin."""


def fits(facts: Facts) -> bool:
    """Whether every fact is short enough to be read on the board."""
    cells = [_lines(ending) for row in facts.endings for ending in row]
    widest = max(width_of(line, _TYPE) for lines in cells for line in lines)
    longest_start = max(width_of(start) for start in facts.starts)
    fits_cells = widest <= _WIDE - 2 * _GAP and max(map(len, cells)) <= _MOST_LINES
    return fits_cells and longest_start < 5 * _WIDE


def _lines(ending: str) -> list[str]:
    return wrapped(ending, _WIDE - 16, _TYPE) or [""]


def fact_board(position: ShipGame, facts: Facts, view: View, look: Look) -> Sketch:
    columns = position.sea.columns
    sketch, y = Sketch(columns * _WIDE, 0), 0.0
    for row, (start, endings) in enumerate(zip(facts.starts, facts.endings, strict=True)):
        if start:
            heading = f"{brief(start, 100)} …"
            sketch.add(svg.bold(_GAP, y + _HEADING / 2 + 1, heading, text_anchor="start"))
            y += _HEADING
        high = _NAME + _LINE * max(2, *(len(_lines(ending)) for ending in endings)) + 4
        for column, ending in enumerate(endings):
            cell, x = row * columns + column, column * _WIDE
            name, (fill, ink, sign) = position.cell_names[cell], look(cell)
            box = x + _GAP, y + _GAP / 2, _WIDE - 2 * _GAP, high - _GAP
            sketch.add(svg.rect(*box, rx=7, fill=fill, stroke=SOFT, stroke_width=0.6))
            sketch.add(svg.bold(x + 8, y + 11, name, _TYPE, text_anchor="start", fill=ink))
            lines = enumerate(_lines(ending))
            middle, top = x + _WIDE / 2, y + _NAME + _LINE / 2
            words = (svg.text(middle, top + _LINE * n, line, _TYPE) for n, line in lines)
            sketch.add(svg.group(words, fill=WHITE if ink == WHITE else INK))
            sketch.add(svg.moved(sign, x + _WIDE - 20, y + 11) if sign else "")
            if view.last is not None and view.last.upper().split()[:1] == [name]:
                view.pin(sketch, view.last, middle, y + 10, 6)
            area = svg.rect(*box, rx=7)
            view.locate(sketch, name, middle, y + high / 2, high / 2, area)
            view.star(sketch, name, middle, y + 10, 8)
            preview = svg.group([area], fill_opacity=0.45)
            view.offer(sketch, name, area, preview, f"call {name}: {facts.fact(name)}")
        y += high
    sketch.height = y
    return sketch
