"""The title of a position of a board game. No two positions of one game share it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cgt.base.bits import bits
from cgt.base.details import LONGEST, digest, groups
from cgt.base.errors import InputError
from cgt.base.words import count
from cgt.boards.titles import board_title
from cgt.model.kinds import kind_of
from cgt.rulesets.geometry import Grid

if TYPE_CHECKING:
    from cgt.boards import Board
    from cgt.rulesets.positions import BoardPosition

_LONGEST_START = 30  # characters of a picture; a longer usual start goes by its size


def setting_of(position: BoardPosition) -> str:
    """What follows the game's name: the board, and whatever is not as the game sets it up."""
    grid = position.cells.geometry
    if not isinstance(grid, Grid):
        assert position.board is not None
        return _on_map(position, position.board)
    size, picture = f"{grid.rows}x{grid.columns}", position.picture
    if position.setup.is_as_filled(position.cells):
        return size
    if len(picture) > _LONGEST_START and _is_only_start(position):
        return size
    return pieces_of(position)


def pieces_of(position: BoardPosition) -> str:
    """Where the pieces stand."""
    grid, picture = position.cells.geometry, position.picture
    if not isinstance(grid, Grid):
        return setting_of(position)
    size = f"{grid.rows}x{grid.columns}"
    if len(picture) <= LONGEST:
        return f'"{picture}"'
    pieces = count((position.cells.left | position.cells.right).bit_count(), "piece")
    return f"with {pieces} on a board of {size} ({digest(picture)})"


def numbers_of(position: BoardPosition) -> str:
    """The counts, the hands and the score, where they are not those of a bare board."""
    numbers = position.setup.numbers(position.cells)
    notes = [
        f"{name} {text if len(text) <= LONGEST else digest(text)}" for name, text in numbers.items()
    ]
    if any(score := kind_of(position).score(position) or ()):
        total = kind_of(position).has_total
        notes.append(f"total {sum(score)} so far" if total else "score {} to {}".format(*score))
    return ", ".join(notes)


def _is_only_start(position: BoardPosition) -> bool:
    """Whether this is the usual start of a game that a size alone does not set up."""
    setup = position.setup
    if setup.fill is not None or setup.start is None:
        return False
    try:
        return setup.position(setup.start)[0] == position.cells
    except InputError:
        return False


def _on_map(position: BoardPosition, board: Board) -> str:
    cells, setup, place = position.cells, position.setup, f"on {board_title(board)}"
    if setup.fill is not None and setup.position(board)[0] == cells:
        return place

    def named(regions: int) -> list[str]:
        return [position.names[region] for region in bits(regions)]

    gone = named(cells.geometry.all & ~cells.cells)
    owner = "left" if setup.has_owners else "pieces"
    contents = groups(**{owner: named(cells.left)}, right=named(cells.right), gone=gone)
    cell = "edge" if setup.on_edges else "region"
    note = f", with {count(len(gone), cell)} gone" if gone else ""
    return f"{place}{note} ({contents or 'empty'})"
