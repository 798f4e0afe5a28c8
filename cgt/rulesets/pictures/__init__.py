"""Pictures of board games, for a page and for a terminal."""

from __future__ import annotations

from cgt.base.bits import bits
from cgt.base.words import count, listing
from cgt.model.hooks import Pictures
from cgt.pictures import terminal
from cgt.pictures.lettering import brief
from cgt.pictures.sketch import Sketch
from cgt.pictures.view import View, too_large
from cgt.rulesets.geometry import Edges, Grid, Lattice
from cgt.rulesets.pictures import boards, clicks, moves
from cgt.rulesets.pictures.grounds import counts_of, tally
from cgt.rulesets.positions import BoardPosition


def picture(position: BoardPosition, view: View) -> Sketch:
    """The board, with the best moves marked and the next clicks offered."""
    named = position.named_moves(position.mover) if view.clickable or view.best else []
    chosen = clicks.chosen_cells(view, named)
    drawn = boards.drawn(clicks.under_way(position, chosen, named), view, chosen)
    if drawn is None:
        return too_large(position)
    for name, centre, area in zip(position.names, drawn.centres, drawn.areas, strict=True):
        view.locate(drawn.sketch, name, *centre, drawn.size * 0.4, area)
    if position.grid_of_columns and view.marks:
        for each in position.named_moves(position.mover):
            for cell in each.path.cells[:1]:
                view.locate(drawn.sketch, each.text, *drawn.centres[cell], drawn.size * 0.4)
    moves.mark_last(drawn, position, view)
    moves.mark_best(
        drawn,
        view,
        [each for each in named if not chosen or each.path.cells[: len(chosen)] == chosen],
    )
    if view.clickable:
        clicks.offer(drawn, position, view, chosen, named)
    drawn.sketch.description = _description(position)
    return drawn.sketch


def _contents(position: BoardPosition) -> dict[str, list[str]]:
    cells = position.cells
    sets = {
        position.sides[0] if position.setup.has_owners else "Pieces": cells.left,
        position.sides[1]: cells.right,
        "Out of play": cells.geometry.all & ~cells.cells,
    }
    if position.setup.on_edges and not position.setup.has_owners:
        sets = {"Taken": cells.left, "Out of play": sets["Out of play"]}
    return {what: [position.names[i] for i in bits(there)] for what, there in sets.items() if there}


def _description(position: BoardPosition) -> str:
    grid = position.cells.geometry
    if isinstance(grid, Grid):
        words = [f"A board of {count(grid.rows, 'row')} and {count(grid.columns, 'column')}."]
    elif isinstance(grid, Lattice):
        words = [f"The board is {position.board}."]
    else:
        words = [f"A board of {count(grid.size, 'edge' if isinstance(grid, Edges) else 'region')}."]
    for what, names in _contents(position).items():
        words.append(f"{what}: {listing(map(brief, names), 'and', 40)}.")
    return " ".join([*words, *_numbers(position)])


def _numbers(position: BoardPosition) -> list[str]:
    counts = [f"{brief(position.names[cell])} {n}" for cell, n in counts_of(position).items()]
    said = [f"Counts: {listing(counts, 'and', 40)}." if counts else "", tally(position)]
    return [sentence for sentence in said if sentence]


def text(position: BoardPosition, view: View) -> list[str]:
    """A grid in its letters, or in its counts if it has no pieces; a graph as lists of names."""
    cells, counts = position.cells, counts_of(position)
    if not counts or position.board is not None or cells.left | cells.right:
        return [*_pieces(position), *_numbers(position)]
    rows = position.setup.rows(cells)
    numbers = [
        [str(counts.get(r * len(row) + c, mark)) for c, mark in enumerate(row)]
        for r, row in enumerate(rows)
    ]
    return [*terminal.lettered(numbers), *filter(None, [tally(position)])]


def _pieces(position: BoardPosition) -> list[str]:
    cells, letters = position.cells, position.setup.letters
    if position.board is None or isinstance(cells.geometry, Lattice):
        if isinstance(cells.geometry, Lattice):
            lines = terminal.tiled(cells.geometry.tiling, position.setup.marks(cells))
        else:
            lines = terminal.lettered([list(row) for row in position.setup.rows(cells)])
        owned = lines and position.setup.has_owners and cells.left | cells.right
        legend = f"{letters[0]} {position.sides[0]}, {letters[1]} {position.sides[1]}"
        return [*lines, legend] if owned else lines
    lines = [
        x for what, names in _contents(position).items() for x in terminal.listed(what, names, ", ")
    ]
    names = position.names
    if position.setup.on_edges or cells.cells.bit_count() > terminal.LONGEST_SIDE:
        return lines + terminal.listed("Empty", (names[i] for i in bits(cells.empty)), ", ")
    lines.append("In play, with their neighbours:")
    for cell in bits(cells.cells):
        near = (names[i] for i in bits(cells.geometry.beside(1 << cell) & cells.cells))
        lines += [f"  {line}" for line in terminal.listed(names[cell], near, ", ")]
    return lines


PICTURES = Pictures(picture, text, label=lambda position: position.picture)
