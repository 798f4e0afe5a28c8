"""Typed pictures of Dots and Boxes.

    +---+---+
    | A |
    +---+   +
    B to move

Boxes may be of any width and height. Other text above and below the picture is skipped, and so
are row numbers on its left. In a picture on one line, `/` ends each row.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from itertools import pairwise
from typing import NamedTuple

from cgt.base.errors import FileError, TooLarge
from cgt.base.files import FilePath
from cgt.base.words import count, listing, quote
from cgt.boards.cells import cell_name
from cgt.games.dots_and_boxes.lattice import Lattice, Place, lattice

LONGEST_SIDE = 25
LONGEST_PICTURE = 100_000

_LOOKALIKES = {"+": "•●·┼", "-": "–—−─_", "|": "│¦", " ": "\xa0\u2007\u202f\ufeff"}
_PLAIN = str.maketrans({other: sign for sign, others in _LOOKALIKES.items() for other in others})
_ROW_OF_DOTS = re.compile(r" *(?:[0-9]+ *)?[- ]*\+")
_TURN = re.compile(r"\b(\w)(?:'s turn| to (?:move|play))\b|\bto move: *(\w)\b", re.IGNORECASE)
_RIVAL = re.compile(r"\bto (?:move|play) against (\w)\b", re.IGNORECASE)

Row = tuple[int, str]  # a line's number and its text


class Picture(NamedTuple):
    """What a picture shows."""

    board: Lattice
    drawn: int
    boxes: dict[str, int]  # by their owner's initial
    turn: str | None  # the initial in a line such as "B to move"
    rival: str | None = None  # the other initial in "K to move against M"


def read_picture(text: str, path: FilePath = "The picture") -> Picture:
    """Read a picture. `path` names it in errors.

    >>> read_picture("+-+ +/|A|/+-+ +/B to move")[1:4]
    (45, {'A': 1}, 'B')
    """
    if len(text) > LONGEST_PICTURE:
        raise TooLarge(f"A picture can be at most {LONGEST_PICTURE:,} characters long.")
    text = text.translate(_PLAIN).replace("\r\n", "\n").replace("\r", "\n")
    lines = text.split("\n") if "\n" in text.strip() else re.split(r"/|\\n", text.strip())
    rows = [(number, line.expandtabs().rstrip()) for number, line in enumerate(lines, 1)]
    dotted = [index for index, (_, line) in enumerate(rows) if _ROW_OF_DOTS.match(line)]
    if len(dotted) < 2:
        raise FileError(
            path, "it needs two or more rows of dots. Type + for a dot, and - or | for a line."
        )
    top = rows[dotted[0]]
    if top[1].count("+") < 2:
        raise FileError(path, "a row needs two or more dots.", top[0])
    size = len(dotted) - 1, top[1].count("+") - 1
    if max(size) > LONGEST_SIDE:
        raise TooLarge(f"A picture can be at most {LONGEST_SIDE} boxes wide or high.")
    reader = _Reader(lattice(*size), path)
    dots = [reader.row_of_dots(row, rows[index]) for row, index in enumerate(dotted)]
    for row, (above, below) in enumerate(pairwise(dotted)):
        for line in rows[above + 1 : below]:
            reader.row_of_boxes(row, line, dots[row], dots[row + 1])
    reader.check_owners([rows[index][0] + 1 for index in dotted])
    captions = rows[: dotted[0]] + rows[dotted[-1] + 1 :]
    turn, rival = reader.captions(captions), _RIVAL.search("\n".join(t for _, t in captions))
    boxes: dict[str, int] = {}
    for box, initial in reader.owners.items():
        boxes[initial] = boxes.get(initial, 0) | (1 << box)
    if len(boxes) > 2:
        initials = listing(sorted(boxes), "and")
        raise FileError(path, f"the boxes belong to {initials}, but there are only two players.")
    return Picture(reader.board, reader.drawn, boxes, turn, initial_of(rival[1]) if rival else None)


def write_picture(board: Lattice, drawn: int, owners: dict[Place, str], width: int) -> list[str]:
    """The rows of a picture whose boxes are `width` characters wide inside."""

    def sign(start: Place, end: Place, mark: str) -> str:
        return mark if (drawn >> board.index[start, end]) & 1 else " "

    rows = []
    for row in range(board.rows + 1):
        across = (sign((row, c), (row, c + 1), "-") * width for c in range(board.columns))
        rows.append(f"+{'+'.join(across)}+")
        if row < board.rows:
            parts = (
                sign((row, c), (row + 1, c), "|") + owners.get((row, c), "").center(width)
                for c in range(board.columns + 1)
            )
            rows.append("".join(parts).rstrip())
    return rows


class _Reader:
    """Gathers lines and owners, a row of text at a time."""

    def __init__(self, board: Lattice, path: FilePath) -> None:
        self.board, self.path = board, path
        self.drawn = 0
        self.owners: dict[int, str] = {}

    def row_of_dots(self, row: int, line: Row) -> list[int]:
        """Read the lines across, and return where the dots stand."""
        number, text = line
        dots = [at for at, sign in enumerate(text) if sign == "+"]
        if stray := re.search(r"[^-+ ]", text[dots[0] :]):
            cause = f"{quote(stray[0])} cannot stand in a row of dots. Use only +, - and spaces."
            raise FileError(self.path, cause, number)
        if len(dots) != self.board.columns + 1:
            cause = f"this row has {count(len(dots), 'dot')}, but the first has "
            raise FileError(self.path, f"{cause}{self.board.columns + 1}.", number)
        if "-" in text[: dots[0]] + text[dots[-1] :]:
            raise FileError(self.path, "a line must have a dot at each end.", number)
        for column, (left, right) in enumerate(pairwise(dots)):
            if "-" in text[left:right]:
                self.drawn |= 1 << self.board.index[(row, column), (row, column + 1)]
        return dots

    def row_of_boxes(self, row: int, line: Row, dots: list[int], below: list[int]) -> None:
        """Read the lines down and the initials, between two rows of dots."""
        number, text = line
        if text and dots != below:
            cause = "the dots above and below this row do not line up. Space them alike."
            raise FileError(self.path, cause, number)
        for found in re.finditer(r"[^ ]", text):
            at, sign = found.start(), found[0]
            column = bisect_right(dots, at) - 1
            if sign == "|" and at in dots:
                self.drawn |= 1 << self.board.index[(row, column), (row + 1, column)]
            elif sign.isalnum() and 0 <= column < self.board.columns and at not in dots:
                initial, box = initial_of(sign), row * self.board.columns + column
                if self.owners.setdefault(box, initial) != initial:
                    cause = f"{self._box(box)} holds more than one initial."
                    raise FileError(self.path, cause, number)
            else:
                raise FileError(self.path, _misplaced(sign, at), number)

    def check_owners(self, numbers: list[int]) -> None:
        for box, sides in enumerate(self.board.sides):
            closed, number = not sides & ~self.drawn, numbers[box // self.board.columns]
            if closed and box not in self.owners:
                cause = f"{self._box(box)} is closed but has no owner. Type an initial in it."
                raise FileError(self.path, cause, number)
            if not closed and box in self.owners:
                missing = self.board.names[(sides & ~self.drawn).bit_length() - 1]
                cause = f"{self._box(box)} has an owner, but its side {missing} is not drawn."
                raise FileError(self.path, cause, number)

    def captions(self, rows: list[Row]) -> str | None:
        """Whose turn the text around the picture says it is."""
        turn = None
        for number, text in rows:
            if text.lstrip().startswith("|") or re.search(r"\+[- ]+\+", text):
                cause = "this is not part of the picture, whose first and last rows are of dots."
                raise FileError(self.path, cause, number)
            if found := _TURN.search(text.replace("’", "'")):
                initial = initial_of(found[1] or found[2])
                if turn not in (None, initial):
                    raise FileError(self.path, f"{turn} and {initial} cannot both move.", number)
                turn = initial
            elif re.search(r"\b(to move|to play|turn)\b", text, re.IGNORECASE):
                cause = "name the player to move by an initial, as in 'A to move'."
                raise FileError(self.path, cause, number)
        return turn

    def _box(self, box: int) -> str:
        row, column = divmod(box, self.board.columns)
        return f"the box between {cell_name(row, column)} and {cell_name(row + 1, column + 1)}"


def initial_of(letter: str) -> str:
    """A letter as a capital, if that is still one letter."""
    return letter.upper() if len(letter.upper()) == 1 and letter.upper().isalnum() else letter


def _misplaced(sign: str, at: int) -> str:
    where = f"{quote(sign)} at character {at + 1}"
    if sign in "/\\":
        return f"{where} is a diagonal. Lines go only across and down."
    if sign == "|":
        return f"{where} is not under a dot. A line joins a dot to the one below it."
    if sign.isalnum():
        return f"{where} is not inside a box. An initial stands between two columns of dots."
    return f"{where} cannot stand between rows of dots. Use only |, initials and spaces."
