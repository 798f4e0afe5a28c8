"""Ready-made goals for `board_game`: a line, or any other shape, of the mover's pieces."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from functools import lru_cache, reduce
from operator import or_
from typing import TYPE_CHECKING, TypeAlias

from cgt.base.errors import InputError, RulesError
from cgt.base.words import quote, whole_number
from cgt.model.game import player_index
from cgt.rulesets.geometry import Lattice

if TYPE_CHECKING:
    from cgt.rulesets.at import At
    from cgt.rulesets.geometry import Geometry

Goal: TypeAlias = Callable[["At"], object]
Pattern: TypeAlias = tuple[tuple[int, int], ...]
"""The cells of a shape, each as so far down and to the right of its first."""

MOST_CELLS = 64
_DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))


def in_a_row(k: int, *, player: str | int | None = None) -> Goal:
    """The goal of `k` or more pieces in a line: across, down or diagonally.

    With `player="left"` only Left can win by it, as Maker does in a Maker-Breaker game.

    >>> import cgt
    >>> @cgt.board_game(goal=cgt.in_a_row(3), start="3x3", symmetry="all")
    ... def noughts_and_crosses(at):
    ...     for cell in cgt.each(at.empty):
    ...         yield at.placed(cell)
    >>> cgt.solve(noughts_and_crosses()).result
    'draw'
    """
    k = whole_number(k, "The number in a row", least=1)
    if k > MOST_CELLS:
        raise InputError(f"The number in a row can be at most {MOST_CELLS}.")
    lines = (tuple((i * down, i * right) for i in range(k)) for down, right in _DIRECTIONS)
    return _goal(lines, player)


def shape(picture: str, *, turned: bool = True, player: str | int | None = None) -> Goal:
    """The goal of pieces that make a shape, as in `"xx|xx"`. A dot is a cell that does not matter.

    The shape may be turned or flipped, unless `turned` is False. `player` is as in `in_a_row`.

    >>> import cgt
    >>> @cgt.board_game(goal=cgt.shape("xx|x."))
    ... def corner(at):
    ...     for cell in cgt.each(at.empty):
    ...         yield at.placed(cell)
    >>> cgt.solve(corner(3, 3)).result
    'win'
    """
    images = [_cells_of(picture)]
    if turned:
        images += [[(-row, column) for row, column in cells] for cells in images]
        images += [[(row, -column) for row, column in cells] for cells in images]
        images += [[(column, row) for row, column in cells] for cells in images]
    return _goal(map(_from_first_cell, images), player)


def _cells_of(picture: str) -> list[tuple[int, int]]:
    text = picture.lower().replace(" ", "") if isinstance(picture, str) else ""
    if not re.fullmatch(r"[x.|/\r\n]*", text) or not 1 <= text.count("x") <= MOST_CELLS:
        raise InputError(
            f"{quote(picture)} is not a shape. Write x for each of its cells, of which it can have "
            f'{MOST_CELLS}, a dot for a gap and | between rows, as in "xx|x.".'
        )
    rows = re.findall(r"[x.]+", text)
    return [(r, c) for r, row in enumerate(rows) for c, mark in enumerate(row) if mark == "x"]


def _from_first_cell(cells: list[tuple[int, int]]) -> Pattern:
    top, left = min(cells)
    return tuple(sorted((row - top, column - left) for row, column in cells))


def _goal(shapes: Iterable[Pattern], player: str | int | None) -> Goal:
    patterns = tuple(dict.fromkeys(shapes))
    side = None if player is None else player_index(("Left", "Right"), player)
    barred = -1 if side is None else 1 - side

    def has_shape(at: At) -> bool:
        if at.side == barred:
            return False
        for pattern in patterns:
            firsts = at.mine
            for down, right in pattern:
                firsts &= at.step(at.mine, -down, -right)
            first, covered = firsts & -firsts, firsts ^ firsts
            for down, right in pattern:
                covered |= at.step(first, down, right)
            if covered.bit_count() == len(pattern):  # On a small torus, it may overlap itself.
                return True
        return False

    vars(has_shape).update(patterns=patterns, side=side)
    return has_shape


def is_ready_made(goal: object) -> bool:
    """Whether `in_a_row` or `shape` made this, so that its `patterns` and `side` describe it."""
    return getattr(goal, "__code__", None) is _READY_MADE


@lru_cache(maxsize=256)
def placements(patterns: tuple[Pattern, ...], geometry: Geometry) -> tuple[int, ...]:
    """Each set of cells on a board that makes one of the patterns."""
    try:
        geometry.step(0, 0, 1)
    except RulesError:
        raise RulesError(
            "cgt.in_a_row and cgt.shape need a board with directions, such as a grid. On a map or "
            "a graph, write the goal as a function of `at`, with at.beside or at.group."
        ) from None
    if isinstance(geometry, Lattice) and geometry.tiling.is_hexagonal:
        longest = max(map(len, patterns))
        if patterns != vars(in_a_row(longest))["patterns"]:
            raise RulesError("cgt.shape needs square cells. Among hexagons, use cgt.in_a_row.")
    found = []
    for pattern in patterns:
        for cell in range(geometry.size):
            cells = [geometry.step(1 << cell, down, right) for down, right in pattern]
            if all(cells) and len(set(cells)) == len(cells):
                found.append(reduce(or_, cells))
    return tuple(dict.fromkeys(found))


_READY_MADE = _goal([], None).__code__
