"""Sums: the parts side by side, each under its number."""

from __future__ import annotations

from cgt.model.game import Game
from cgt.model.hooks import Pictures
from cgt.model.sums import PartizanSum, Sum, facing
from cgt.model.working import PartValues
from cgt.pictures import svg
from cgt.pictures.lettering import brief
from cgt.pictures.own import heaps_sketch
from cgt.pictures.sketch import Sketch, beside, flowed, paragraph, stacked
from cgt.pictures.style import SOFT
from cgt.pictures.text import board_lines
from cgt.pictures.view import View, too_large
from cgt.playing.heap_moves import single_heaps

_MOST_PARTS = 24


def picture(position: Sum | PartizanSum, view: View) -> Sketch:
    if view.in_play and single_heaps(position) is not None:
        return heaps_sketch(position, view)
    if len(position.parts) > _MOST_PARTS:
        return too_large(position)
    view.delegated = not view.in_play
    plus = Sketch(20, 20, elements=[svg.stroke("M0 10h20M10 0v20", SOFT, 3)])
    parts: list[Sketch] = []
    for number, part in enumerate(position.parts, 1):
        sketch = _part(number, facing(part, position.mover), view)
        parts.append(beside([plus, sketch], 20) if parts else sketch)
    return flowed(parts, 900, 20)


def _part(number: int, part: Game, view: View) -> Sketch:
    prefix, last = f"{number}:", view.last or ""
    own = View(
        part,
        view.solution,
        best=tuple(move.removeprefix(prefix) for move in view.best if move.startswith(prefix)),
        clickable=view.clickable,
        last=last.removeprefix(prefix) if last.startswith(prefix) else None,
        chosen=view.chosen.removeprefix(prefix) if view.chosen.startswith(prefix) else "",
        working=False,  # a safe square of one part is not safe in the sum
        prefix=prefix,
        thumbnail=view.thumbnail,
        in_play=view.in_play,
    )
    sketch = own.board() if view.in_play else own.sketch()
    view.adopt_targets(own)
    sketch.description = f"Part {number}: {brief(part)}. {sketch.description}".strip()
    if view.thumbnail:
        return sketch
    return stacked([sketch, paragraph(f"Part {number}{_worth(number, view)}", 260)], 6)


def _worth(number: int, view: View) -> str:
    if view.solution is None or not view.shows_working(usually=True):
        return ""
    if (parts := view.solution.working.get(PartValues)) is None:
        return ""
    words = "Grundy value" if isinstance(view.position, Sum) else "value"
    return f": {words} {brief(parts.values[number - 1], 30)}"


def text(position: Sum | PartizanSum, view: View) -> list[str]:
    lines = []
    for number, part in enumerate(position.parts, 1):
        shown = facing(part, position.mover)
        lines += [f"Part {number}: {part}", *(f"  {line}" for line in board_lines(View(shown)))]
    return lines


PICTURES = Pictures(picture, text)
