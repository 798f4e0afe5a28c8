"""The board and the names of a game that is played on a graph's edges."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

from cgt.base.errors import IllegalMove, InputError
from cgt.base.words import quote
from cgt.boards import Board
from cgt.rulesets.geometry import Edges


@lru_cache(maxsize=64)
def edges_of(board: Board) -> Edges:
    """The geometry whose cells are a board's borders."""
    return Edges.joining(board.borders)


@lru_cache(maxsize=64)
def edge_names(board: Board) -> tuple[str, ...]:
    """The name of each edge, which is its two ends: 0-1, or Idaho-Utah."""
    return tuple(f"{board.names[first]}-{board.names[second]}" for first, second in board.borders)


def edges_between(board: Board, vertices: Sequence[int]) -> tuple[int, ...]:
    """The edge that joins each two of these vertices, in either order."""
    if len(vertices) % 2:
        example = f", as in {edge_names(board)[0]}" if board.borders else ""
        raise IllegalMove(f"An edge is named by its two ends{example}.")
    found = []
    for first, second in zip(vertices[::2], vertices[1::2], strict=True):
        if not (board.masks[first] >> second) & 1:
            raise IllegalMove(f"No edge joins {board.names[first]} to {board.names[second]}.")
        incident = edges_of(board).incident
        found.append((incident[first] & incident[second]).bit_length() - 1)
    return tuple(found)


def edges_named(board: Board, names: Iterable[Any] | str) -> int:
    """The set of some edges, each a name or a pair of ends. One text may list them with commas."""
    if isinstance(names, str | int):
        whole = names in edge_names(board)
        names = [names] if whole else list(filter(str.strip, str(names).split(",")))
    return sum({1 << _edge(board, name) for name in names})


def _edge(board: Board, name: Any) -> int:
    if isinstance(name, tuple | list) and len(name) == 2:
        return edges_between(board, [board.index(end) for end in name])[0]
    text = str(name)
    if text in edge_names(board):
        return edge_names(board).index(text)
    error = InputError(f"{quote(text)} is not an edge. Write its two ends, with a hyphen between.")
    for place in (place for place, letter in enumerate(text) if letter == "-"):
        try:
            return _edge(board, (text[:place], text[place + 1 :]))
        except InputError as unknown:
            error = unknown
    raise error
