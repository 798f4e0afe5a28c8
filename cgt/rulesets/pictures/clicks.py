"""Playing by clicks: one for each cell in a move's name, such as piece, then target, then arrow.

`View.chosen` holds the numbers of the cells clicked so far, with commas between them.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from cgt.pictures import svg
from cgt.pictures.lettering import brief
from cgt.pictures.style import GREEN, ring
from cgt.pictures.view import View
from cgt.rulesets.notation import NamedMove
from cgt.rulesets.pictures.boards import Drawn
from cgt.rulesets.positions import BoardPosition

Cells = tuple[int, ...]


def _ways(named: Sequence[NamedMove]) -> Iterator[tuple[Cells, NamedMove]]:
    for each in named:
        yield each.path.cells, each
        if not each.path.ordered:
            yield each.path.cells[::-1], each


def _written(cells: Cells) -> str:
    return ",".join(map(str, cells))


def chosen_cells(view: View, named: Sequence[NamedMove]) -> Cells:
    """The cells clicked so far; none, unless they begin a move."""
    length = view.chosen.count(",") + 1
    starts = (cells[:length] for cells, _ in _ways(named if view.chosen else ()))
    return next((start for start in starts if _written(start) == view.chosen), ())


def under_way(position: BoardPosition, chosen: Cells, named: Sequence[NamedMove]) -> BoardPosition:
    """The position as it looks once a piece has been taken to its target."""
    if len(chosen) < 2 or not any(m.path.travels and m.path.cells[:2] == chosen[:2] for m in named):
        return position
    start, end = (1 << cell for cell in chosen[:2])
    owner = 1 if position.cells.right & start else 0
    return position.with_cells(position.rule.at(position.cells, owner).moved(start, end).position)


def offer(
    drawn: Drawn, position: BoardPosition, view: View, chosen: Cells, named: Sequence[NamedMove]
) -> None:
    """Make each cell that can come next a target. Another piece, or the same one, starts afresh."""
    ways = list(_ways(named))
    if len({cells for cells, _ in ways if cells}) < len(ways):
        # The cells do not tell all moves apart, so the view gives each a button.
        return
    onward: dict[Cells, list[tuple[Cells, NamedMove]]] = defaultdict(list)
    for cells, each in ways:
        if cells[: len(chosen)] == chosen:
            onward[cells[: len(chosen) + 1]].append((cells, each))
    taken = {start[-1] for start in onward}
    for start, found in onward.items():
        cell = start[-1]
        if chosen or len(found[0][0]) > 1:
            radius = drawn.size * 0.44
            width = 2.5 if chosen else 1.2
            drawn.sketch.add(ring(*drawn.centres[cell], radius, GREEN, width))
            drawn.sketch.key["click next" if chosen else "click first"] = ring(
                0, 0, 8, GREEN, width
            )
        if len(found) == 1 and found[0][0] == start:
            text, grid = found[0][1].text, position.grid_of_columns
            area = [drawn.areas[cell]]
            if grid and text.isalpha():  # A click anywhere in the column will do.
                area = drawn.areas[cell % grid.columns :: grid.columns]
            view.offer(drawn.sketch, text, "".join(area), _lit(drawn, cell))
        else:
            view.offer_step(
                drawn.sketch, _written(start), drawn.areas[cell], brief(position.names[cell])
            )
    if not chosen:
        return
    view.delegated = True
    if chosen[-1] not in taken:
        view.offer_step(drawn.sketch, "", drawn.areas[chosen[-1]], "Choose again")
    for cell in sorted({cells[0] for cells, _ in ways} - taken - {chosen[-1]}):
        view.offer_step(drawn.sketch, str(cell), drawn.areas[cell], brief(position.names[cell]))


def _lit(drawn: Drawn, cell: int) -> str:
    return svg.group([drawn.areas[cell]], fill_opacity=0.7)
