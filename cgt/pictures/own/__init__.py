"""Pictures of games that give a `Diagram`, and of games of whole numbers, which get heaps."""

from __future__ import annotations

from itertools import islice
from typing import Any

from cgt.base.errors import RulesError
from cgt.base.words import quote
from cgt.model import diagrams
from cgt.model.diagrams import Diagram
from cgt.model.functions import FunctionPosition
from cgt.model.game import Game, Move
from cgt.model.heap_numbers import is_heaps, numbers_of
from cgt.model.hooks import Pictures
from cgt.model.kinds import kind_of
from cgt.model.sums import Sum
from cgt.pictures import svg, terminal
from cgt.pictures.counters import MOST_COUNTED
from cgt.pictures.own import graphs, pieces
from cgt.pictures.own.layout import DiagramLayout, Spot
from cgt.pictures.sketch import Sketch, paragraph, stacked
from cgt.pictures.style import INK, WHITE
from cgt.pictures.view import MOST_BUTTONS, MOST_TARGETS, View, too_large
from cgt.playing.heap_moves import heap_change, index_of_heap, single_heaps

_TAPPABLE: dict[str, Any] = {"fill": WHITE, "stroke": INK, "stroke_width": 1.8}
_LAYOUTS: dict[type, Any] = {
    diagrams.Heaps: pieces.heaps,
    diagrams.Counters: pieces.row_of_counters,
    diagrams.NumberLine: pieces.number_line,
    diagrams.Grid: pieces.grid,
    diagrams.Graph: graphs.graph,
}


def own_pictures(position: Game) -> Pictures[Any]:
    """The ways to show a position that has no picture in the catalogue."""
    return Pictures(_sketch, _text) if _has_hook(position) or is_heaps(position) else Pictures()


def _has_hook(position: Game) -> bool:
    if isinstance(position, FunctionPosition):
        return position.rule.picture is not None
    return hasattr(type(position), "_picture_")


def _diagram(position: Any) -> Diagram:
    if not _has_hook(position):
        return _as_heaps(position)
    if isinstance(position, FunctionPosition):
        diagram = position.rule.picture_of(position.state)
    else:
        diagram = position._picture_()
    if type(diagram) not in _LAYOUTS:
        raise RulesError(
            f"The picture of {quote(position, 80)} is {quote(repr(diagram))}. It must be a "
            "diagram, such as cgt.Diagram.heaps([3, 4])."
        )
    return diagram  # type: ignore[no-any-return]


def _as_heaps(position: Game) -> Diagram:
    """A move that only lowers one heap is a click on the lowest counter that it takes."""
    names, sizes = zip(*numbers_of(position), strict=True)
    clicks: dict[tuple[int, int], Move] = {}
    if max(sizes) <= MOST_COUNTED:
        for move, option in islice(position.options(), MOST_TARGETS):
            after = [size for _, size in numbers_of(option)]
            if len(after) == len(sizes):
                changed = [heap for heap, size in enumerate(sizes) if after[heap] != size]
                if len(changed) == 1:
                    clicks.setdefault((changed[0], after[changed[0]]), move)
    caption = ""
    if score := kind_of(position).score(position):
        caption = "Score: {} to {}".format(*score)
    return Diagram.heaps(sizes, names=names, clicks=clicks, caption=caption)


def heaps_sketch(position: Game, view: View) -> Sketch:
    """A heap of a rule whose moves may split it, or a sum of such heaps, as one row of heaps."""
    parts = single_heaps(position) or []
    places = {index: place for place, (index, _) in enumerate(parts)}
    sizes = [size for _, size in parts] or [0]
    clicks: dict[tuple[int, int], Move] = {}
    most = MOST_TARGETS if max(sizes) <= MOST_COUNTED else 0
    for move, after in islice(position.options(), most):
        change = heap_change(position, move, after)
        if change and len(change.after) <= 1:
            heap = places[index_of_heap(position, move)]
            clicks.setdefault((heap, sum(change.after)), move)
    return _drawn(position, Diagram.heaps(sizes, clicks=clicks), view)


def _sketch(position: Game, view: View) -> Sketch:
    splits = (isinstance(after, Sum) for _, after in islice(position.options(), MOST_BUTTONS))
    if view.in_play and single_heaps(position) and any(splits):
        return heaps_sketch(position, view)
    return _drawn(position, _diagram(position), view)


def _mark_target(sketch: Sketch, diagram: Diagram, place: Any, spot: Spot) -> None:
    """Show that a place can be tapped. A counter also says how many go with it."""
    if isinstance(diagram, diagrams.Heaps):
        taken = diagram.sizes[place[0]] - place[1]
        sketch.add(svg.circle(spot.x, spot.y, spot.star + 2.5, **_TAPPABLE))
        sketch.add(svg.bold(spot.x, spot.y, f"−{taken}", 13 if taken < 10 else 11))
        sketch.key["tap to take so many"] = svg.circle(0, 0, 8, **_TAPPABLE)
    elif isinstance(diagram, diagrams.Counters | diagrams.NumberLine):
        sketch.add(svg.circle(spot.x, spot.y, 5, **_TAPPABLE))
        sketch.key["a place to tap"] = svg.circle(0, 0, 5, **_TAPPABLE)


def _drawn(position: Game, diagram: Diagram, view: View) -> Sketch:
    layout: DiagramLayout | None
    if view.in_play and isinstance(diagram, diagrams.Heaps):
        layout = pieces.heaps(diagram, for_a_phone=True)
    else:
        layout = _LAYOUTS[type(diagram)](diagram)
    if layout is None:
        return too_large(position)
    sketch = layout.sketch
    for place, move in diagram.clicks.items():
        if spot := layout.spots.get(place):
            if spot.taken and not view.clickable and view.best[:1] == (str(move),):
                sketch.add(spot.taken)
                sketch.key["also taken"] = svg.dots([(0, 0)], INK, 3.5)
            label = ""
            if view.can_click(move):
                _mark_target(sketch, diagram, place, spot)
                if isinstance(diagram, diagrams.Heaps) and not _has_hook(position):
                    label = f"{diagram.sizes[place[0]]} → {place[1]}"
            view.star(sketch, move, spot.x, spot.y, spot.star)
            view.pin(sketch, move, spot.x, spot.y)
            view.offer(sketch, move, spot.area, spot.preview, label)
    if not diagram.caption or view.thumbnail:
        return sketch
    sketch.description += f" {diagram.caption}"
    return stacked([sketch, paragraph(str(diagram.caption), max(sketch.width, 300))], 8)


def _text(position: Game, view: View) -> list[str]:
    diagram = _diagram(position)
    lines = []
    if isinstance(diagram, diagrams.Heaps) and _has_hook(position):
        lines = terminal.counter_rows(diagram.sizes)
    elif isinstance(diagram, diagrams.Grid) and any(diagram.rows):
        columns = max(map(len, diagram.rows))
        cells = [[str(cell).strip() or "o" for cell in row] for row in pieces.filled(diagram)]
        lines = terminal.lettered(cells) if columns <= terminal.LONGEST_SIDE else []
    return [*lines, str(diagram.caption)] if lines and diagram.caption else lines
