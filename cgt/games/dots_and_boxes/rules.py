"""Dots and Boxes."""

from __future__ import annotations

import copy
import os
import re
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import Any, Self

from cgt.base.bits import bits
from cgt.base.details import digest, groups
from cgt.base.errors import IllegalMove, InputError, UnreadableMove
from cgt.base.files import FilePath, read_text
from cgt.base.words import count, quote, whole_number
from cgt.boards.cells import cell_name, read_cell
from cgt.games.dots_and_boxes.diagrams import (
    LONGEST_SIDE,
    Picture,
    initial_of,
    read_picture,
    write_picture,
)
from cgt.games.dots_and_boxes.lattice import EDGE, Chain, Lattice, lattice
from cgt.kinds.scoring.game import ScoringGame
from cgt.model.calls import Call
from cgt.model.game import player_index

_TWO_DOTS = re.compile(r"([a-z]+ *[0-9]+) *(?:[-–—−,]|to)? *([a-z]+ *[0-9]+)", re.I | re.A)
_SIZE = re.compile(r"\s*([+-]?[0-9.]+)\s*(?:[x×]\s*([0-9]+)\s*)?", re.IGNORECASE)


@dataclass(frozen=True, slots=True, init=False, repr=False)
class DotsAndBoxes(ScoringGame):
    """Join two dots. Whoever closes a box takes it and moves again, and most boxes wins.

    Give the size in boxes, or a typed picture, or the name of a file that holds one. In a
    picture A is the first player and B the second, and `turn` says who is to move.

    >>> position = DotsAndBoxes(1, 2).play("a1-b1", "a1-a2", "a2-b2", "b1-b2")
    >>> print(position.picture())
    +---+   +
    | B |
    +---+   +
    B to move
    >>> position == DotsAndBoxes("+-+ +/|B|/+-+ +")
    True
    """

    table_axes = ("rows", "columns")
    table_start = 1

    rows: int
    columns: int
    drawn: int
    """The lines drawn, as bits, numbered as in `board`."""
    taken: tuple[int, int]
    """Each player's boxes: bit `row * columns + column` is set for each, counting from 0."""
    turn: int
    initials: str
    """The letter that each player writes in a box."""

    def __init__(
        self,
        rows: int | FilePath = 3,
        columns: int | str | None = None,
        *,
        turn: int | str | None = None,
    ) -> None:
        picture = _picture(rows, columns)
        turn = picture.turn if turn is None else turn
        if isinstance(turn, str) and len(turn.strip()) == 1 and turn.strip().isalnum():
            turn = initial_of(turn.strip())
        initials = _initials(picture, turn)
        self._set(rows=picture.board.rows, columns=picture.board.columns, drawn=picture.drawn)
        self._set(taken=tuple(picture.boxes.get(x, 0) for x in initials), initials=initials)
        if turn is None:
            self._set(turn=self._inferred_turn())
        else:
            self._set(turn=player_index(self.players, turn, (initials[0], initials[1])))

    @property
    def players(self) -> tuple[str, str]:  # type: ignore[override]
        """The players' names: their initials, unless those are A and B."""
        initials = self.initials
        return ScoringGame.players if initials == "AB" else (initials[0], initials[1])

    @property
    def board(self) -> Lattice:
        """The geometry of the board: its `names`, `ends` and `between` are listed by line."""
        return lattice(self.rows, self.columns)

    @property
    def is_over(self) -> bool:
        return self.drawn == self.board.lines

    def owner(self, row: int, column: int) -> int | None:
        """The index of the player who took a box, counting from 0, or None."""
        box = row * self.columns + column
        return next((player for player in (0, 1) if (self.taken[player] >> box) & 1), None)

    def chains(self) -> list[Chain]:
        """The chains and loops, shortest first.

        >>> DotsAndBoxes("+-+-+//+-+-+").chains()[0].lines
        ('a1-a2', 'b1-b2', 'c1-c2')
        """
        return self.board.chains(self.drawn)

    def score(self) -> tuple[int, int]:
        return self.taken[0].bit_count(), self.taken[1].bit_count()

    def options(self) -> Iterator[tuple[str, Self]]:
        board = self.board
        for line in bits(board.lines & ~self.drawn):
            yield board.names[line], self._with_line(line)

    def step(self, text: str) -> tuple[str, Self]:
        line = _line(self.board, text)
        name = self.board.names[line]
        if (self.drawn >> line) & 1:
            raise IllegalMove(f"{name} is already drawn. Join two dots that are not joined yet.")
        return name, self._with_line(line)

    def key(self) -> Hashable:
        return self.rows, self.columns, self.board.least_image(self.drawn)

    def picture(self) -> str:
        """The position as a typed picture, which `DotsAndBoxes` reads back."""
        return "\n".join([*self._rows(3), self._caption()])

    def _caption(self) -> str:
        """Whose turn it is. The other player is named too if nothing else would show them."""
        mover, rival = self.initials[self.turn], self.initials[1 - self.turn]
        hidden = self.initials != "AB" and not self.taken[1 - self.turn]
        return f"{mover} to move" + (f" against {rival}" if hidden else "")

    def _with_line(self, line: int) -> Self:
        after, drawn = copy.copy(self), self.drawn | (1 << line)
        boxes = self.board.closed_by(line, drawn)
        first, second = self.taken
        taken = (first, second | boxes) if self.turn else (first | boxes, second)
        after._set(drawn=drawn, taken=taken, turn=self.turn if boxes else 1 - self.turn)
        return after

    def _set(self, **fields: Any) -> None:
        for name, value in fields.items():
            object.__setattr__(self, name, value)

    def _inferred_turn(self) -> int:
        """Each line that took no box passed the turn. A picture hides how many took two."""
        boxes = (pair for pair in self.board.between if EDGE not in pair)
        twins = any((own >> a) & (own >> b) & 1 for a, b in boxes for own in self.taken)
        if (twins or self.initials not in ("AB", "12")) and not self.is_over:
            raise InputError(
                "The picture does not show whose turn it is. Add a line such as "
                f"'{self.initials[0]} to move', or give the initial with --turn (turn= in Python)."
            )
        return (self.drawn.bit_count() - sum(self.score())) % 2

    def _rows(self, width: int) -> list[str]:
        owners = {
            divmod(box, self.columns): initial
            for initial, boxes in zip(self.initials, self.taken, strict=True)
            for box in bits(boxes)
        }
        return write_picture(self.board, self.drawn, owners, width)

    def _call_(self) -> Call:
        if not self.drawn and not self.turn and self.initials == "AB":
            return Call(self.rows, self.columns)
        return Call("/".join([*self._rows(1), self._caption()]))

    def __str__(self) -> str:
        rows, columns = self.rows, self.columns
        title = f"Dots and Boxes, {rows}x{columns} boxes ({rows + 1}x{columns + 1} dots)"
        if not self.drawn:
            return title
        lines = groups(drawn=(self.board.names[line] for line in bits(self.drawn)))
        if any(self.taken):  # who has which box is more than the lines say
            score = "{} to {}".format(*self.score())
            lines = f"{score}, {digest(f'{self.drawn:x} {self.taken[0]:x} {self.taken[1]:x}')}"
        return f"{title} with {count(self.drawn.bit_count(), 'line')} ({lines})"


def _picture(rows: int | FilePath, columns: int | str | None) -> Picture:
    """The picture that the arguments give; a size gives an empty one."""
    if columns is None and isinstance(rows, str) and (size := _SIZE.fullmatch(rows)):
        rows, columns = size[1], size[2]
    elif columns is None and isinstance(rows, str | os.PathLike):
        typed = isinstance(rows, str) and re.search(r"\n|\+[- ]*\+|^\s*\+", rows)
        if typed and not os.path.isfile(rows):
            return read_picture(str(rows))
        return read_picture(read_text(rows, 1 << 20), rows)
    sides = (rows, rows if columns is None else columns)
    board = lattice(*(whole_number(n, "A side, in boxes,", 1, LONGEST_SIDE) for n in sides))
    return Picture(board, 0, {}, None)


def _initials(picture: Picture, turn: int | str | None) -> str:
    """Both players' initials. One that the picture does not give is A or B."""
    seen = set(picture.boxes)
    for initial in (picture.turn, picture.rival, turn):
        if isinstance(initial, str) and len(initial) == 1 and initial.isalnum():
            if initial not in seen and len(seen) == 2:
                first, second = sorted(seen)
                raise InputError(f"{quote(initial)} is not a player. Choose {first} or {second}.")
            seen.add(initial)
    for usual in ("AB", "12"):
        if seen <= set(usual):
            return usual
    return "".join(sorted(seen if len(seen) == 2 else {*seen, "A"}))


def _line(board: Lattice, text: str) -> int:
    found = _TWO_DOTS.fullmatch(" ".join(text.split()))
    dots = [dot for part in found.groups() if (dot := read_cell(part))] if found else []
    if len(dots) != 2:
        raise UnreadableMove(f"{quote(text)} is not a line. Write the two dots it joins: a1-b1.")
    for row, column in dots:
        if not (0 <= row <= board.rows and column <= board.columns):
            raise IllegalMove(
                f"There is no dot {cell_name(row, column)}. "
                f"The dots run from a1 to {cell_name(board.rows, board.columns)}."
            )
    start, end = sorted(dots)
    if (start, end) in board.index:
        return board.index[start, end]
    first, second = (cell_name(*dot) for dot in dots)
    if start == end:
        fault = f"{first}-{second} joins a dot to itself"
    elif end[0] - start[0] == abs(end[1] - start[1]):
        fault = f"{first}-{second} is a diagonal"
    else:
        fault = f"{first} and {second} are not neighbours"
    raise IllegalMove(f"{fault}. A line joins a dot to the next one across or down.")
