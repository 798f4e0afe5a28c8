"""The board of Domineering and Cram: a grid of cells that fills up with dominoes."""

from __future__ import annotations

import copy
import functools
import re
from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple, Self

from cgt.base.bits import bits
from cgt.base.details import details
from cgt.base.errors import IllegalMove, InputError, TooLarge, UnreadableMove
from cgt.base.words import count, quote, whole_number
from cgt.boards.cells import cell_name, read_cell
from cgt.games.placement.rules.conflicts import Conflicts, Legal, Placement, Rule
from cgt.model.calls import Call

MAX_CELLS = 4096
DOWN, ACROSS = 0, 1

Cell = tuple[int, int]


class Domino(NamedTuple):
    """Two neighbouring cells, each a row and a column counted from 0 at the top left."""

    first: Cell
    second: Cell

    @property
    def direction(self) -> int:
        """0 if the domino stands upright, 1 if it lies across."""
        return ACROSS if self.first[0] == self.second[0] else DOWN

    def __repr__(self) -> str:
        return f"{cell_name(*self.first)}-{cell_name(*self.second)}"


@dataclass(frozen=True, slots=True, init=False, repr=False)
class DominoGame(Placement):
    """A grid with some cells filled. Row 1 is at the top, and column a at the left."""

    rows: int
    columns: int
    filled: int
    """Bit `row * columns + column` is set if that cell is blocked or covered."""
    dominoes: tuple[Domino, ...] = field(compare=False)
    """Those played since the position was set up, in order. Other filled cells were blocked."""

    _rule: ClassVar[Rule]
    table_axes: ClassVar[tuple[str, ...]] = ("rows", "columns")
    table_start: ClassVar[int] = 1

    def __init__(self, rows: int | str = 4, columns: int | str | None = None) -> None:
        filled = 0
        if columns is None and isinstance(rows, str):
            if size := re.fullmatch(r"\s*([0-9]+)\s*(?:[xX×]\s*([0-9]+)\s*)?", rows):
                rows, columns = size[1], size[2]
            else:
                rows, columns, filled = _read_picture(rows)
        rows = whole_number(rows, "The number of rows", least=1)
        columns = whole_number(rows if columns is None else columns, "The number of columns", 1)
        _check_size(rows * columns)
        self._set(rows=rows, columns=columns, filled=filled, dominoes=())

    def _set(self, **fields: object) -> Self:
        for name, content in fields.items():
            object.__setattr__(self, name, content)
        return self

    def is_filled(self, row: int, column: int) -> bool:
        """Whether a cell, counted from 0, is blocked or covered."""
        return bool((self.filled >> (row * self.columns + column)) & 1)

    @property
    def picture(self) -> str:
        """The rows with `|` between them: `#` for a filled cell and `.` for an empty one."""
        return "|".join(
            "".join("#" if self.is_filled(row, column) else "." for column in range(self.columns))
            for row in range(self.rows)
        )

    @property
    def conflicts(self) -> Conflicts:
        return _conflicts(self._rule, self.rows, self.columns)

    @property
    def legal(self) -> Legal:
        every = (1 << (self.rows * self.columns)) - 1
        first_column = every // ((1 << self.columns) - 1)
        empty = every & ~self.filled
        return empty & (empty >> self.columns), empty & ((empty & ~first_column) >> 1)

    def move_at(self, side: int, move: int) -> Domino:
        row, column = divmod(move, self.columns)
        return Domino((row, column), (row + 1, column) if side == DOWN else (row, column + 1))

    def _fitting(self, direction: int) -> list[Domino]:
        return [self.move_at(direction, move) for move in bits(self.legal[direction])]

    def _with(self, domino: Domino, **fields: object) -> Self:
        covered = sum(1 << (row * self.columns + column) for row, column in domino)
        dominoes = (*self.dominoes, domino)
        return copy.copy(self)._set(filled=self.filled | covered, dominoes=dominoes, **fields)

    def _read_domino(self, text: str) -> Domino:
        """The domino that the text names, if it fits on the board."""
        found = re.fullmatch(r"([a-zA-Z]+ *[0-9]+) *[-–,]? *([a-zA-Z]+ *[0-9]+)", text)
        cells = [cell for name in (found.groups() if found else ()) if (cell := read_cell(name))]
        if len(cells) != 2:
            raise UnreadableMove(
                f"{quote(text)} is not a move. Write the two cells of a domino: a1-a2."
            )
        domino = Domino(*sorted(cells))
        for row, column in domino:
            if not (0 <= row < self.rows and column < self.columns):
                last = cell_name(self.rows - 1, self.columns - 1)
                raise IllegalMove(
                    f"{cell_name(row, column)} is off the board, which runs from a1 to {last}."
                )
        if sum(abs(a - b) for a, b in zip(*domino, strict=True)) != 1:
            raise IllegalMove(f"{domino} is not a domino: its two cells must share a side.")
        for cell in domino:
            if self.is_filled(*cell):
                raise IllegalMove(f"{domino} does not fit: {cell_name(*cell)} is already filled.")
        return domino

    def _call_(self) -> Call:
        return Call(self.picture) if self.filled else Call(self.rows, self.columns)

    def __str__(self) -> str:
        title = f"{type(self).__name__} {self.rows}x{self.columns}"
        if not self.filled:
            return title
        cells = [cell_name(*divmod(cell, self.columns)) for cell in bits(self.filled)]
        return f"{title} with {count(len(cells), 'cell')} filled ({details(', '.join(cells))})"


def _check_size(cells: int) -> None:
    if cells > MAX_CELLS:
        raise TooLarge(f"A board of dominoes can have at most {MAX_CELLS:,} cells.")


def _read_picture(text: str) -> tuple[int, int, int]:
    _check_size(text.count(".") + text.count("#"))
    lines = [row for line in re.split(r"[|/\r\n]", text) if (row := "".join(line.split()))]
    cells = "".join(lines)
    if not cells or set(cells) - set(".#"):
        raise InputError(
            f"{quote(text)} is not a board. Give the rows and columns, as in 4 5, or a picture "
            'with . for an empty cell, # for a filled one and | between rows, as in "..#|...".'
        )
    for number, line in enumerate(lines, 1):
        if len(line) != len(lines[0]):
            raise InputError(
                f"Row {number} of the picture has {count(len(line), 'cell')}, but row 1 has "
                f"{len(lines[0])}. Pad the short rows with #."
            )
    return len(lines), len(lines[0]), sum(1 << i for i, cell in enumerate(cells) if cell == "#")


@functools.lru_cache(maxsize=16)
def _conflicts(rule: Rule, rows: int, columns: int) -> Conflicts:
    neighbours = [0] * (rows * columns)
    covering = [[0, 0] for _ in neighbours]  # for each cell, the dominoes of each direction on it
    dominoes = [(DOWN, cell, cell + columns) for cell in range((rows - 1) * columns)]
    dominoes += [(ACROSS, cell, cell + 1) for cell in range(rows * columns) if (cell + 1) % columns]
    for direction, first, second in dominoes:
        for cell, other in ((first, second), (second, first)):
            neighbours[cell] |= 1 << other
            covering[cell][direction] |= 1 << first
    ruled_out = [[(0, 0)] * len(neighbours) for _ in (DOWN, ACROSS)]
    for direction, first, second in dominoes:
        a, b = covering[first], covering[second]
        ruled_out[direction][first] = a[DOWN] | b[DOWN], a[ACROSS] | b[ACROSS]
    by_direction = tuple(ruled_out[DOWN]), tuple(ruled_out[ACROSS])
    return Conflicts(tuple(neighbours), (rows, columns), by_direction, rule)
