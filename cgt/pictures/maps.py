"""A map, a grid or a graph whose regions are coloured in."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby

from cgt.boards import Board
from cgt.pictures import svg
from cgt.pictures.regions import Region, layout_of
from cgt.pictures.sketch import Sketch
from cgt.pictures.squares import SEAM_ROOM, add_seams, letters, numbers, ruler
from cgt.pictures.style import BLUE, COLOURS, INK, SOFT, TINTS, WHITE, badge, cross
from cgt.pictures.view import View

# Red is much lighter than Blue, so that they differ in grey too.
_FILLS = {
    "Blue": BLUE,
    "Red": "#f4836c",
    "only Blue may": TINTS[0],
    "only Red may": TINTS[1],
    "neither may": "#dcdfe3",
    "free": WHITE,
}


def _sign(state: str, x: float, y: float, size: float) -> str:
    player = int("Red" in state)
    if state in ("Blue", "Red"):
        return badge(player, x, y, size, fill=INK if player else WHITE)
    if state == "neither may":
        return cross(x, y, size * 0.6, SOFT, 1.5)
    if state == "free":
        return ""
    return badge(player, x, y, size * 0.8, fill="none", stroke=COLOURS[player], stroke_width=1.5)


def map_sketch(board: Board, states: Sequence[str], view: View | None = None) -> Sketch | None:
    """Each region in one of the states of `_FILLS`; None if the board is too large to draw."""
    layout = layout_of(board)
    if layout is None:
        return None
    sketch = Sketch(layout.width, layout.height, "", layout.left, layout.top)
    if board.grid and not layout.regions[0].lines:
        _coordinates(sketch, *board.grid)
    elif board.tiling and layout.seams and not layout.regions[0].lines:
        _coordinates(sketch, board.tiling.rows, board.tiling.columns, SEAM_ROOM)
    add_seams(sketch, layout.seams)
    regions = list(zip(board.names, layout.regions, states, strict=True))
    sketch.add(svg.stroke(layout.links, SOFT, 2 if len(layout.links) < 100 else 0.8))
    regions.sort(key=lambda entry: -entry[1].extent)
    shapes = [
        svg.path((region.outline for _, region, _ in alike), fill=_FILLS[state])
        for (_, state), alike in groupby(sorted(regions, key=_layer), _layer)
    ]
    sketch.add(svg.group(shapes, fill_rule="evenodd", stroke=INK, stroke_width=1.2))
    present = {state for _, _, state in regions} - {"free"}
    for state, fill in _FILLS.items():
        if state in present:
            sketch.key[state] = svg.square(0, 0, 9, rx=3, fill=fill) + _sign(state, 0, 0, 4.5)
    for _, region, state in regions:
        sketch.add(_callout(region, state))
    for name, region, state in regions:
        if view and view.marks:
            (x, y), shape = region.sign, svg.path(region.outline, fill_rule="evenodd")
            view.locate(sketch, name, x - 9, y + 14, 20, shape)
        _label(sketch, name, region, state, view)
        if view and view.can_click(name):
            area = svg.path(region.outline, fill_rule="evenodd")
            area += svg.rect(*region.callout, rx=6) if region.callout else ""
            preview = svg.group([area], fill=COLOURS[view.position.mover], fill_opacity=0.6)
            view.offer(sketch, name, svg.tag("title", svg.escaped(name)) + area, preview)
    return sketch


def _layer(entry: tuple[str, Region, str]) -> tuple[float, str]:
    """Regions of one size and state share a path."""
    return -entry[1].extent, entry[2]


def _coordinates(sketch: Sketch, rows: int, columns: int, margin: int = 0) -> None:
    size = (sketch.width - 2 * margin) / columns
    sketch.add(ruler(letters(columns), (size / 2, -12 - margin), (size, 0)))
    sketch.add(ruler(numbers(rows), (-14 - margin, size / 2), (0, size)))
    sketch.left = sketch.top = -24 - margin
    sketch.width, sketch.height = sketch.width + 24, sketch.height + 24


def _callout(region: Region, state: str) -> str:
    if region.callout is None:
        return ""
    x, y, wide, high = region.callout
    end = x if x > region.anchor[0] else x + wide, y + high / 2
    return (
        svg.stroke(svg.through(region.anchor, end), SOFT, 0.7)
        + svg.circle(*region.anchor, 2.2, stroke=WHITE)
        + svg.rect(*region.callout, rx=6, fill=_FILLS[state], stroke=SOFT)
    )


def _label(sketch: Sketch, name: str, region: Region, state: str, view: View | None) -> None:
    (x, y), size = region.sign, region.sign_size
    marked = view is not None and (name in view.best or view.is_last(name))
    tight = region.at == region.sign
    shift = size * 1.4 if marked and state != "free" and not tight else 0
    dx, dy = (0, -shift) if region.upright else (shift, 0)
    sketch.add(_sign(state, x - dx, y - dy, size))
    if view is not None:
        view.star(sketch, name, x + dx, y + dy, size * 1.6)
        view.pin(sketch, name, x + dx, y + dy, size * 1.1)
    if (view and view.thumbnail) or (tight and (marked or state != "free")):
        return
    (x, y), ink = region.at, WHITE if state == "Blue" else None
    turn = f"rotate(-90 {svg.number(x)} {svg.number(y)})" if region.upright else None
    for number, line in enumerate(region.lines):
        down = (number - (len(region.lines) - 1) / 2) * region.size * 1.1
        sketch.add(svg.text(x, y + down, line, region.size, fill=ink, transform=turn))
