"""A grid, a strip, a map or a graph with its pieces, and where each cell lies on the page."""

from __future__ import annotations

from typing import NamedTuple

from cgt.base.bits import bits
from cgt.boards import Board
from cgt.pictures import svg
from cgt.pictures.lettering import width_of
from cgt.pictures.regions import Region, layout_of
from cgt.pictures.sketch import Sketch
from cgt.pictures.squares import LONGEST_SIDE, SEAM_ROOM, Squares, add_seams, cell_size, seams
from cgt.pictures.style import CREAM, GOLD, INK, MIST, RULE, SOFT, TINTS, WHITE, WOOD, cross
from cgt.pictures.svg import Point
from cgt.pictures.view import View
from cgt.rulesets.geometry import Edges, Grid, Lattice
from cgt.rulesets.pictures import edges
from cgt.rulesets.pictures.grounds import GROUNDS, count_sign, counts_of, tally
from cgt.rulesets.pictures.pieces import LEFT, NOBODY, RIGHT, piece
from cgt.rulesets.positions import BoardPosition

_DARK_SQUARE = "#f8edd2"


class Drawn(NamedTuple):
    """A board on the page, to which marks can be added."""

    sketch: Sketch
    centres: list[Point]
    corners: list[Point]
    """Where a sign can stand in each cell without hiding its piece or its name."""
    areas: list[str]
    size: float
    """The width of a cell, roughly."""
    clearance: float
    """How far from a cell's centre a line ends."""
    is_strip: bool = False


def drawn(position: BoardPosition, view: View, chosen: tuple[int, ...]) -> Drawn | None:
    """The board with its `chosen` cells lit; None if it is too large to draw."""
    grid = position.cells.geometry
    if isinstance(grid, Grid):
        fits = max(grid.rows, grid.columns) <= LONGEST_SIDE
        found = _grid(position, grid, view, chosen) if fits else None
    else:
        assert position.board is not None
        if isinstance(grid, Edges):
            return _edges(position, position.board, view, chosen)
        if isinstance(grid, Lattice):
            found = _lattice(position, grid, view, chosen)
        else:
            found = _regions(position, position.board, view, chosen)
    if found is not None:
        names = {
            LEFT: position.sides[0],
            RIGHT: position.sides[1],
            NOBODY: "either player's" if position.setup.has_owners else "stone",
        }
        for owner in sorted(set(_owners(position).values())):
            found.sketch.key[names[owner]] = piece(position.setup.look, owner, 0, 0, 22)
        _add_stock(found, position, view)
    return found


def _add_stock(found: Drawn, position: BoardPosition, view: View) -> None:
    """The counts, the hands and the score."""
    sketch, setup, size = found.sketch, position.setup, found.size
    is_pits = setup.look == "pits" and position.board is None
    for cell, number in counts_of(position).items():
        x, y = found.centres[cell]
        aside = 0 if is_pits else size * 0.28
        sketch.add(count_sign(number, x - aside, y + aside, size, is_pits))
    if not view.thumbnail and not is_pits and (words := tally(position)):
        middle, bottom = sketch.left + sketch.width / 2, sketch.top + sketch.height
        sketch.add(svg.text(middle, bottom + 16, words, 13))
        sketch.width = max(sketch.width, width_of(words, 13))
        sketch.left, sketch.height = middle - sketch.width / 2, sketch.height + 26


def _owners(position: BoardPosition) -> dict[int, int]:
    cells, setup = position.cells, position.setup
    neutral = not setup.has_owners or (position.rule.impartial and not cells.right)
    sets = [(NOBODY if neutral else LEFT, cells.left), (RIGHT, cells.right)]
    if setup.letters[-1] != ".":
        sets.append((NOBODY, cells.empty))
    return {cell: owner for owner, there in sets for cell in bits(there)}


def _letters(position: BoardPosition) -> list[str]:
    """The letter of each cell that holds a further kind of piece."""
    further = "".join(position.setup.kinds)
    return [mark if mark in further else "" for mark in position.setup.marks(position.cells)]


def _grid(
    position: BoardPosition, grid: Grid, view: View, chosen: tuple[int, ...], room: int = 0
) -> Drawn:
    squares = Squares(grid.rows, grid.columns, cell_size(max(grid.rows, grid.columns), 56, 720))
    size, is_strip = squares.size, grid.rows == 1
    down = [" "] if is_strip else ()
    sketch = squares.sketch(not view.thumbnail, down=down, below=is_strip, room=room)
    places = [divmod(cell, grid.columns) for cell in range(grid.size)]
    holes = [places[cell] for cell in bits(grid.all & ~position.cells.cells)]
    lit = svg.path((squares.outline(*places[cell]) for cell in chosen), fill=GOLD)
    if is_strip and position.setup.look == "dominoes":  # They stand on a table, not in cells.
        sketch.add(lit, svg.rect(0, size - 2, squares.width, 5, rx=2, fill=WOOD, stroke=SOFT))
    elif position.setup.look in GROUNDS:
        GROUNDS[position.setup.look](sketch, position, squares)
        sketch.add(svg.group([lit], fill_opacity=0.6) if chosen else "")
    else:
        dark = (squares.outline(*place) for place in places if sum(place) % 2)
        sketch.add(svg.rect(0, 0, squares.width, squares.height, fill=WHITE))
        sketch.add(svg.path(dark, fill=_DARK_SQUARE), lit)
        sketch.add(svg.path((squares.outline(*place) for place in holes), fill=SOFT))
        sketch.add(squares.lines())
        if holes:
            sketch.key["out of play"] = svg.square(0, 0, 8, fill=SOFT)
    centres = [squares.centre(*place) for place in places]
    owners = _owners(position)
    letters = _letters(position)
    for cell, owner in owners.items():
        sketch.add(piece(position.setup.look, owner, *centres[cell], size, letters[cell]))
    full = {*owners, *counts_of(position)}
    corners = [
        (x + 0.28 * size, y - 0.28 * size) if cell in full else (x, y)
        for cell, (x, y) in enumerate(centres)
    ]
    return Drawn(
        sketch, centres, corners, [squares.cell(*p) for p in places], size, size / 8, is_strip
    )


def _lattice(
    position: BoardPosition, lattice: Lattice, view: View, chosen: tuple[int, ...]
) -> Drawn | None:
    grid = lattice.grid
    if max(grid.rows, grid.columns) > LONGEST_SIDE:
        return None
    if lattice.tiling.is_hexagonal:
        return _hexagons(position, view, chosen)
    found = _grid(position, grid, view, chosen, SEAM_ROOM)
    width, height = grid.columns * found.size, grid.rows * found.size
    add_seams(found.sketch, seams(width, height, lattice.tiling.wraps_down))
    return found


def _hexagons(position: BoardPosition, view: View, chosen: tuple[int, ...]) -> Drawn:
    assert position.board is not None
    assert position.board.points is not None
    layout, owners, there = layout_of(position.board), _owners(position), position.cells.cells
    assert layout is not None
    sketch = Sketch(layout.width, layout.height, "", layout.left, layout.top)
    size, areas = layout.cell_size, [_area(region) for region in layout.regions]
    centres = [(x * size, -y * size) for x, y in position.board.points]
    for cell, (region, (x, y)) in enumerate(zip(layout.regions, centres, strict=True)):
        fill = GOLD if cell in chosen else _DARK_SQUARE if (there >> cell) & 1 else SOFT
        sketch.add(svg.group([areas[cell]], fill=fill, stroke=INK, stroke_width=1.2))
        if cell in owners:
            sketch.add(piece(position.setup.look, owners[cell], x, y, size * 0.72))
        if region.lines and not view.thumbnail:
            drop, ink = 0.37 if cell in owners else 0.3, SOFT if (there >> cell) & 1 else WHITE
            sketch.add(svg.text(x, y + drop * size, region.lines[0], max(size / 6, 8), fill=ink))
    if there != position.cells.geometry.all:
        sketch.key["out of play"] = svg.square(0, 0, 8, fill=SOFT)
    full = {*owners, *counts_of(position)}
    corners = [
        (x + 0.26 * size, y - 0.24 * size) if cell in full else (x, y - 0.04 * size)
        for cell, (x, y) in enumerate(centres)
    ]
    return Drawn(sketch, centres, corners, areas, size, size / 8)


def _edges(
    position: BoardPosition, board: Board, view: View, chosen: tuple[int, ...]
) -> Drawn | None:
    layout = edges.layout_of(board)
    if layout is None:
        return None
    sketch = edges.sketch_of(position, layout, _owners(position), chosen, view.thumbnail)
    found = Drawn(sketch, layout.spots, layout.spots, layout.areas, layout.size, layout.size / 8)
    _add_stock(found, position, view)
    return found


def _regions(
    position: BoardPosition, board: Board, view: View, chosen: tuple[int, ...]
) -> Drawn | None:
    layout = layout_of(board)
    if layout is None:
        return None
    sketch = Sketch(layout.width, layout.height, "", layout.left, layout.top)
    there, owners, letters = position.cells.cells, _owners(position), _letters(position)
    links = list(zip(board.borders, layout.links, strict=False))
    live = [link for (i, j), link in links if (there >> i) & (there >> j) & 1]
    sketch.add(svg.stroke(layout.links, MIST, 1.5))
    sketch.add(svg.stroke(live, SOFT, 2.5 if len(links) < 100 else 0.8))
    areas = [_area(region) for region in layout.regions]
    for cell in sorted(range(len(board)), key=lambda cell: -layout.regions[cell].extent):
        owner, gone = owners.get(cell), not (there >> cell) & 1
        fill = MIST if gone else CREAM if owner is None or owner == NOBODY else TINTS[owner]
        fill = GOLD if cell in chosen else fill
        sketch.add(
            svg.group([areas[cell]], fill=fill, stroke=RULE if gone else INK, stroke_width=1.2)
        )
    for cell, region in enumerate(layout.regions):
        gone = not (there >> cell) & 1
        if gone:
            sketch.add(cross(*region.sign, region.sign_size * 0.6, SOFT, 1.5))
            sketch.key["out of play"] = svg.circle(0, 0, 9, fill=MIST) + cross(0, 0, 3, SOFT, 1.5)
        elif cell in owners:
            look, size = position.setup.look, region.sign_size * 3.4
            sketch.add(piece(look, owners[cell], *region.sign, size, letters[cell]))
        if not view.thumbnail:
            sketch.add(_label(region, SOFT if gone else INK))
    signs = [region.sign for region in layout.regions]
    centres = [((r.at[0] + r.sign[0]) / 2, (r.at[1] + r.sign[1]) / 2) for r in layout.regions]
    corners = [
        (x + 15, y) if i in owners or not (there >> i) & 1 else (x, y)
        for i, (x, y) in enumerate(signs)
    ]
    return Drawn(sketch, centres, corners, areas, 44, 24)


def _area(region: Region) -> str:
    area = svg.path(region.outline, fill_rule="evenodd")
    return area + svg.rect(*region.callout, rx=6) if region.callout else area


def _label(region: Region, ink: str) -> str:
    (x, y), words = region.at, []
    if region.callout:
        left, top, wide, high = region.callout
        end = left if left > region.anchor[0] else left + wide, top + high / 2
        words.append(svg.stroke(svg.through(region.anchor, end), SOFT, 0.7))
    turn = f"rotate(-90 {svg.number(x)} {svg.number(y)})" if region.upright else None
    for number, line in enumerate(region.lines):
        down = (number - (len(region.lines) - 1) / 2) * region.size * 1.1
        words.append(svg.text(x, y + down, line, region.size, fill=ink, transform=turn))
    return "".join(words)
