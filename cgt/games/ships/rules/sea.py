"""The board of a game with hidden ships, and the places where a ship can lie."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from cgt.base.bits import bits
from cgt.base.errors import IllegalMove, InputError, TooLarge, UnreadableMove
from cgt.base.words import count, listing, quote, whole_number
from cgt.boards.cells import cell_name, read_cell
from cgt.games.ships.hidden.packing import Group, Packing, Placement

MAX_SIDE = 26
MAX_SHIPS = 30
TOUCHING = ("yes", "corners", "no")


class Sea(NamedTuple):
    """The house rules. The cell in row r and column c has the number r * columns + c."""

    rows: int
    columns: int
    fleet: tuple[int, ...]
    touching: str

    def name(self, cell: int) -> str:
        return cell_name(*divmod(cell, self.columns)).upper()

    def number(self, name: str) -> int:
        """The number of a named cell."""
        place = read_cell(name)
        if place is None:
            raise UnreadableMove(f"{quote(name)} is not a cell. Write a letter and a number: B3.")
        if not (0 <= place[0] < self.rows and place[1] < self.columns):
            last = self.name(self.rows * self.columns - 1)
            raise IllegalMove(f"{quote(name)} is off the board, which runs from A1 to {last}.")
        return place[0] * self.columns + place[1]

    def ship_name(self, cells: int) -> str:
        """A ship by its ends, as in B2-B4; or by its only cell."""
        ends = sorted({next(bits(cells)), cells.bit_length() - 1})
        return "-".join(map(self.name, ends))

    def around(self, cell: int, corners: bool = False) -> list[int]:
        """The cells that share a side with this one, and if wanted a corner."""
        row, column = divmod(cell, self.columns)
        return [
            r * self.columns + c
            for r in range(max(row - 1, 0), min(row + 2, self.rows))
            for c in range(max(column - 1, 0), min(column + 2, self.columns))
            if (r, c) != (row, column) and (corners or r == row or c == column)
        ]

    def groups(self) -> tuple[Group, ...]:
        """The ships of each length, longest first, with all their places on the empty board."""
        return _groups(self)

    def packing(self) -> Packing:
        """The whole fleet on the empty board."""
        return Packing(self.rows * self.columns, self.groups(), 0)


@lru_cache(maxsize=32)
def _groups(sea: Sea) -> tuple[Group, ...]:
    cells = range(sea.rows * sea.columns)
    margins = [
        0 if sea.touching == "yes" else sum(1 << n for n in sea.around(c, sea.touching == "no"))
        for c in cells
    ]

    def placement(first: int, stride: int, length: int) -> Placement:
        own = margin = 0
        for cell in range(first, first + stride * length, stride):
            own, margin = own | (1 << cell), margin | margins[cell]
        return Placement(own, own | margin)

    groups = []
    for length, copies in Counter(sea.fleet).items():
        across = [placement(c, 1, length) for c in cells if c % sea.columns + length <= sea.columns]
        down = [
            placement(c, sea.columns, length)
            for c in cells
            if length > 1 and c // sea.columns + length <= sea.rows
        ]
        groups.append(Group(copies, (*across, *down)))
    return tuple(groups)


def read_size(size: Any) -> tuple[int, int]:
    """Rows and columns from 8, "8", "8x10" or (8, 10)."""
    if isinstance(size, str):
        sides = re.split(r"\s*[x×*,]\s*|\s+", size.strip().lower())
    else:
        sides = list(size) if isinstance(size, tuple | list) else [size]
    if len(sides) not in (1, 2):
        raise InputError(f"{quote(size)} is not a size. Write 8, or rows by columns: 8x10.")
    numbers = [whole_number(side, "A side of the board", 1, MAX_SIDE) for side in sides]
    return numbers[0], numbers[-1]


def read_lengths(fleet: Any) -> tuple[int, ...]:
    """The ships' lengths, longest first, from "4,3,3" or a list."""
    if isinstance(fleet, str):
        given = re.findall(r"[^\s,;]+", fleet)
    else:
        given = list(fleet) if isinstance(fleet, Iterable) else [fleet]
    if not given:
        raise InputError("A fleet needs at least one ship. Write the lengths: 4,3,3.")
    if len(given) > MAX_SHIPS:
        raise TooLarge(f"A fleet can have at most {MAX_SHIPS} ships, not {len(given):,}.")
    lengths = (whole_number(length, "A ship's length", 1, MAX_SIDE) for length in given)
    return tuple(sorted(lengths, reverse=True))


def read_choice(given: Any, what: str, choices: tuple[str, ...]) -> str:
    """One of `choices`; True and False stand for "yes" and "no"."""
    word = ("no", "yes")[given] if isinstance(given, bool) else str(given).strip().lower()
    if word not in choices:
        raise InputError(f"{what} must be {listing(choices)}, not {quote(given)}.")
    return word


def checked_sea(size: Any, fleet: Any, touching: Any) -> Sea:
    """The house rules from what a user wrote, unless the fleet is plainly too large."""
    sea = Sea(*read_size(size), read_lengths(fleet), read_choice(touching, "Touching", TOUCHING))
    board = f"a {sea.rows}x{sea.columns} board"
    if sea.fleet[0] > max(sea.rows, sea.columns):
        problem = f"A ship of length {sea.fleet[0]} does not fit on {board}"
    elif sum(sea.fleet) > sea.rows * sea.columns:
        problem = f"The fleet covers {count(sum(sea.fleet), 'cell')}, more than {board} has"
    else:
        return sea
    raise InputError(f"{problem}. Choose a larger size or a smaller fleet.")
