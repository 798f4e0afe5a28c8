"""Finding the move that someone typed, or saying what is wrong with it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from cgt.base.errors import AmbiguousMove, IllegalMove, InputError, UnreadableMove
from cgt.base.words import listing, quote
from cgt.boards import Board
from cgt.boards.cells import cell_name, column_name, read_cell
from cgt.model.game import squeezed
from cgt.rulesets.edges import edges_between
from cgt.rulesets.geometry import Grid
from cgt.rulesets.notation import NamedMove

if TYPE_CHECKING:
    from cgt.rulesets.positions import BoardPosition

_BETWEEN = r"(?:\s|[-–—−>→/,:()×])+"
_MOST_WORDS = 16
_COLUMN_X = 24


def find_move(position: BoardPosition, text: str) -> NamedMove:
    """Letter case, spaces and the signs between cells do not matter."""
    moves = position.named_moves(position.mover)
    exact = [named for named in moves if named.text == text]
    if found := exact or [named for named in moves if squeezed(named.text) == squeezed(text)]:
        return _only(found, text)
    if (column := column_in(position, text)) is not None:
        return _in_column(column, text, moves)
    cells = cells_in(position, text.partition("=")[0])
    first_word = squeezed(text.split()[0]) if text else ""
    if not cells or (len(cells) > 1 and first_word in (squeezed(m.text) for m in moves)):
        raise UnreadableMove(f"{quote(text)} is not a move. Write one like {moves[0].text}.")
    if "=" in text:  # `a1=x` may be typed where `a1` is enough
        letters, wanted = position.setup.marks, squeezed(text.partition("=")[2])
        found = [m for m in moves if letters(m.move.position)[cells[0]] == wanted]
    else:
        found = moves
    if found := [named for named in found if cells in _spellings(named)]:
        return _only(found, text)
    raise _illegal(position, text, cells, moves)


def column_in(position: BoardPosition, text: str) -> int | None:
    """The column that a letter, or a number from 1, names in a game whose moves are columns."""
    grid, word = position.grid_of_columns, squeezed(text)
    if grid is None or not re.fullmatch(r"[a-z]{1,2}|[0-9]{1,4}", word):
        return None
    names = [column_name(column) for column in range(grid.columns)]
    if word in names:
        return names.index(word)
    if word.isdigit() and 1 <= int(word) <= grid.columns:
        return int(word) - 1
    raise IllegalMove(f"There is no column {quote(text)}. They run from a to {names[-1]}.")


def _in_column(column: int, text: str, moves: Sequence[NamedMove]) -> NamedMove:
    if found := [named for named in moves if named.text == column_name(column)]:
        return found[0]
    raise IllegalMove(
        f"{quote(text)} is not a legal move: column {column_name(column)} has no room for one.\n"
        f"You can play {listing(named.text for named in moves)}."
    )


def _only(found: Sequence[NamedMove], text: str) -> NamedMove:
    if len(found) > 1:
        raise AmbiguousMove(f"{quote(text)} could mean {listing(m.text for m in found)}.")
    return found[0]


def _spellings(named: NamedMove) -> list[tuple[int, ...]]:
    cells = named.path.cells
    if named.path.travels:
        stops = (a.cells.bit_length() - 1 for a in named.move.actions if a.verb == "moved")
        return [cells, (cells[0], *stops, *cells[2:])]
    return [cells] if named.path.ordered else [cells, cells[::-1]]


def cells_in(position: BoardPosition, text: str) -> tuple[int, ...]:
    """The cells that a text names, in order; none if it is not a list of cells."""
    if position.board is not None and position.setup.on_edges:
        return _edges_in(position.board, text)
    if position.board is not None:
        return _regions_in(position.board, text)
    grid = position.cells.geometry
    assert isinstance(grid, Grid)
    text = text.lower()
    if grid.columns < _COLUMN_X:  # a capture may be written a1xb1
        text = re.sub(r"(?<=[0-9])\s*x\s*(?=[a-z])", "-", text)
    words = re.findall(r"[a-z]+\s*[0-9]+|\S", re.sub(_BETWEEN, " ", text))
    cells = []
    for place in map(read_cell, words):
        if place is None:
            return ()
        row, column = place
        if not (0 <= row < grid.rows and column < grid.columns):
            last = cell_name(grid.rows - 1, grid.columns - 1)
            raise IllegalMove(
                f"{cell_name(*place)} is off the board, which runs from a1 to {last}."
            )
        cells.append(row * grid.columns + column)
    return tuple(cells)


def _edges_in(board: Board, text: str) -> tuple[int, ...]:
    """Where every name is one character, the two ends may be run together, as in 25."""
    if len(text.strip()) == 2 and all(len(name) == 1 for name in board.names):
        text = "-".join(text.strip())
    return edges_between(board, _regions_in(board, text))


def _regions_in(board: Board, text: str) -> tuple[int, ...]:
    """A name may hold spaces and hyphens itself, so the longest is taken each time."""
    breaks = list(re.finditer(_BETWEEN, text.strip()))
    if len(breaks) >= _MOST_WORDS or not text.strip():
        return ()
    text, cells, start = text.strip(), [], 0
    ends = [(found.start(), found.end()) for found in breaks] + [(len(text), len(text))]
    while start < len(text):
        for end, following in reversed([pair for pair in ends if pair[0] > start]):
            try:
                cells.append(board.index(text[start:end]))
            except InputError as error:
                unknown = error
                continue
            start = following
            break
        else:
            raise UnreadableMove(str(unknown))
    return tuple(cells)


def _illegal(
    position: BoardPosition, text: str, cells: tuple[int, ...], moves: Sequence[NamedMove]
) -> InputError:
    for length in range(len(cells), 0, -1):
        start = cells[:length]
        near = [m.text for m in moves if any(way[:length] == start for way in _spellings(m))]
        if near and length == len(cells) and "=" not in text:
            return AmbiguousMove(f"{quote(text)} only begins a move. Write {listing(near)}.")
        if near:
            return IllegalMove(f"{quote(text)} is not a legal move.\nYou can play {listing(near)}.")
    cell, owners = 1 << cells[0], position.setup.has_owners
    contents = {
        f"holds a piece of {position.sides[0]}'s"
        if owners
        else "holds a piece": position.cells.left,
        f"holds a piece of {position.sides[1]}'s": position.cells.right,
        "is empty" if position.setup.letters[-1] == "." else "is nobody's": position.cells.empty,
    }
    if position.setup.on_edges and position.cells.cells & cell:
        state = "against the rules" if position.cells.empty & cell else "taken"
        return IllegalMove(
            f"{quote(text)} is not a legal move: that edge is {state}.\n"
            f"You can play {listing(named.text for named in moves)}."
        )
    state = next((words for words, there in contents.items() if there & cell), "is out of play")
    return IllegalMove(
        f"{quote(text)} is not a legal move: {position.names[cells[0]]} {state}, and no move of "
        f"yours begins there.\nYou can play {listing(named.text for named in moves)}."
    )
