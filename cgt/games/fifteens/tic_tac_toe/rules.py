"""Tic-tac-toe, from its own rules. Fifteens is this game in disguise."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from cgt.base.errors import IllegalMove, InputError, UnreadableMove
from cgt.base.words import quote
from cgt.boards.cells import cell_name
from cgt.kinds.goal.game import GoalGame
from cgt.model.calls import Call
from cgt.model.game import squeezed

CELLS = tuple(cell_name(row, column) for row in range(3) for column in range(3))
LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))


@dataclass(frozen=True, slots=True, repr=False)
class TicTacToe(GoalGame):
    """Three in a row wins. `marks` reads the board row by row from a1, the top left.

    >>> TicTacToe().play("b2", "a1")
    TicTacToe('O...X....')
    """

    marks: str = "........."

    players = ("X", "O")

    def __post_init__(self) -> None:
        marks = re.sub(r"[\s|/]", "", str(self.marks).upper())
        object.__setattr__(self, "marks", marks)
        if not re.fullmatch(r"[XO.]{9}", marks):
            raise InputError(f"{quote(marks)} is not a board. Give nine marks, each X, O or a dot.")
        if self.turn not in (0, 1) or self._has_line(self.turn):
            raise InputError("No game reaches this board: X starts, and three in a row ends it.")

    @property
    def turn(self) -> int:
        return self.marks.count("X") - self.marks.count("O")

    def _has_line(self, player: int) -> bool:
        marks, mark = self.marks, "XO"[player]
        return any(marks[a] == marks[b] == marks[c] == mark for a, b, c in LINES)

    def winner(self) -> int | None:
        return 1 - self.turn if self._has_line(1 - self.turn) else None

    def options(self) -> Iterator[tuple[str, Self]]:
        for i, cell in enumerate(CELLS):
            if self.marks[i] == ".":
                yield cell, type(self)(self.marks[:i] + "XO"[self.turn] + self.marks[i + 1 :])

    def step(self, text: str) -> tuple[str, Self]:
        cell = squeezed(text)
        if cell not in CELLS:
            raise UnreadableMove(f"{quote(text)} is not a cell. They run from a1 to c3.")
        if self.marks[CELLS.index(cell)] != ".":
            raise IllegalMove(f"{cell} is taken. Choose an empty cell.")
        return GoalGame.step(self, cell)

    def _call_(self) -> Call:
        return Call(self.marks)

    def __str__(self) -> str:
        rows = "|".join(self.marks[i : i + 3] for i in (0, 3, 6))
        return "Tic-tac-toe" + (f" {rows}" if "X" in self.marks else "")
