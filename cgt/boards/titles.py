"""What a board is called in a statement about it. Its `title` is a label, and has no say."""

from __future__ import annotations

from cgt.base.details import digest
from cgt.base.errors import InputError
from cgt.boards.core import Board
from cgt.boards.data_form import board_from_data


def board_title(given: Board) -> str:
    """The name of a built-in board. Any other is known by its size and a digest.

    >>> import cgt
    >>> board_title(cgt.board("grid:2x3"))
    'the 2x3 grid'
    >>> board_title(cgt.board({"a": ["b"]}))  # doctest: +ELLIPSIS
    'a map of 2 regions and 1 border (#...)'
    """
    if (named := _built_in(given)) is not None:
        return named.title
    return f"a map of {given.summary} ({digest(ascii((given.names, given.borders)))})"


def _built_in(given: Board) -> Board | None:
    """The board that `spec` names, if it is this one and its title says which it is."""
    if given.spec is None:
        return None
    try:
        named = board_from_data(given.spec)
    except (InputError, ValueError):
        return None
    kind, _, code = given.spec.partition(":")
    code_left_out = kind in ("g6", "s6") and not named.title.endswith(code)
    return named if named == given and not code_left_out else None
