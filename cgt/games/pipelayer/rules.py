"""Pipelayer, known in print as Bridg-It.

Everything lies on one grid of rows and columns, counted from 0 at a1. Lines are named by their
midpoints; Blue's dots (B) and Red's (R) fall in the gaps. For N = 2:

    row -1        R       R
    row  0    B   a1  B   c1  B
    row  1        R   b2  R
    row  2    B   a3  B   c3  B
    row  3        R       R
"""

from __future__ import annotations

import functools
import re
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple, Self

from cgt.base.details import groups
from cgt.base.errors import IllegalMove, InputError, UnreadableMove
from cgt.base.words import count, listing, quote, whole_number
from cgt.boards.cells import cell_name, read_cell
from cgt.boards.symmetries import half_turned
from cgt.kinds.goal.game import GoalGame
from cgt.model.calls import Call
from cgt.model.game import player_index

BLUE, RED = 0, 1
PASS = "pass"
LARGEST = 50

Dot = tuple[int, int]
Lines = int | str | Iterable[str]


class Line(NamedTuple):
    """A place where either player can draw a line, so that the other no longer can."""

    name: str
    row: int
    column: int

    def ends(self, player: int) -> tuple[Dot, Dot]:
        """The two dots, as (row, column), that this player's line here joins."""
        row, column = self.row, self.column
        if row % 2 == player:
            return (row, column - 1), (row, column + 1)
        return (row - 1, column), (row + 1, column)


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Pipelayer(GoalGame):
    """Join neighbouring dots of your colour. Blue links left to right, and Red top to bottom.

    `blue` and `red` set up a position, from the names of lines. Unless `turn` says otherwise,
    Red is to move if Blue has more lines.

    >>> Pipelayer(3).play("a1", "c1")
    Pipelayer(3, blue='a1', red='c1')
    >>> Pipelayer(2, blue="a1 b2 c3").winner()
    0
    """

    size: int
    blue: int
    """Blue's lines: bit `i` is set if Blue has drawn `lines[i]`."""
    red: int
    turn: int

    players = ("Blue", "Red")
    table_axes = ("size",)
    table_start = 1

    def __init__(
        self, size: int = 5, *, blue: Lines = 0, red: Lines = 0, turn: int | str | None = None
    ) -> None:
        size = whole_number(size, "The size of a Pipelayer board", 1, LARGEST)
        blue, red = _bits(size, blue), _bits(size, red)
        if blue & red:
            name = _lines(size)[(blue & red).bit_length() - 1].name
            raise InputError(f"Blue and Red cannot both have a line at {name}: they would cross.")
        if turn is None:
            turn = RED if blue.bit_count() > red.bit_count() else BLUE
        object.__setattr__(self, "size", size)
        object.__setattr__(self, "blue", blue)
        object.__setattr__(self, "red", red)
        object.__setattr__(self, "turn", player_index(self.players, turn))

    @property
    def lines(self) -> tuple[Line, ...]:
        """Every place for a line, drawn or not, row by row."""
        return _lines(self.size)

    def dots(self, player: int) -> list[Dot]:
        """A player's dots as (row, column). Those at -1 and `2 * size - 1` are the goal sides."""
        return sorted({dot for line in self.lines for dot in line.ends(player)})

    def drawn(self, player: int) -> list[Line]:
        """The lines that a player has drawn."""
        return self._chosen(self.red if player == RED else self.blue)

    def free(self) -> list[Line]:
        """The places where no line has been drawn."""
        return self._chosen(~(self.blue | self.red))

    def with_turn(self, player: str | int) -> Self:
        """The same lines with this player to move. On an empty board, that is who starts."""
        return type(self)(self.size, blue=self.blue, red=self.red, turn=player)

    def winner(self) -> int | None:
        return next((player for player in (BLUE, RED) if self.chain(player)), None)

    def chain(self, player: int) -> list[Line]:
        """A shortest chain of the player's lines from side to side; empty if there is none."""
        leaving: dict[Dot, list[tuple[Line, Dot]]] = {}
        for line in self.drawn(player):
            one, other = line.ends(player)
            leaving.setdefault(one, []).append((line, other))
            leaving.setdefault(other, []).append((line, one))
        ways: dict[Dot, list[Line]] = {dot: [] for dot in leaving if -1 in dot}
        queue = list(ways)
        for dot in queue:
            if 2 * self.size - 1 in dot:
                return ways[dot]
            for line, other in leaving[dot]:
                if other not in ways:
                    ways[other] = [*ways[dot], line]
                    queue.append(other)
        return []

    def options(self) -> Iterator[tuple[str, Self]]:
        taken = self.blue | self.red
        for index, line in enumerate(self.lines):
            if not (taken >> index) & 1:
                yield line.name, self._after(1 << index)

    def step(self, text: str) -> tuple[str, Self]:
        if text.casefold() == PASS:  # a line along one's own goal side, which crosses nothing
            return PASS, self._after(0)
        index = _index(self.size, text)
        name = self.lines[index].name
        own, other = (self.blue, self.red) if self.turn == BLUE else (self.red, self.blue)
        if (own >> index) & 1:
            raise IllegalMove(f"{self.to_move} has already drawn {name}. Choose a new line.")
        if (other >> index) & 1:
            raise IllegalMove(
                f"{self.to_move}'s line at {name} would cross {self.players[1 - self.turn]}'s. "
                "No line may cross another."
            )
        return name, self._after(1 << index)

    def key(self) -> Hashable:
        turned = tuple(half_turned(bits, len(self.lines)) for bits in (self.blue, self.red))
        return self.size, self.turn, *min((self.blue, self.red), turned)

    def _chosen(self, bits: int) -> list[Line]:
        return [line for index, line in enumerate(self.lines) if (bits >> index) & 1]

    def _after(self, bit: int) -> Self:
        bits = [self.blue, self.red]
        bits[self.turn] |= bit
        return type(self)(self.size, blue=bits[BLUE], red=bits[RED], turn=1 - self.turn)

    def _call_(self) -> Call:
        call = Call(self.size)
        for player, colour in enumerate(("blue", "red")):
            if lines := self.drawn(player):
                call.options[colour] = " ".join(line.name for line in lines)
        if self.turn != (self.blue.bit_count() > self.red.bit_count()):
            call.options["turn"] = self.to_move
        return call

    def __str__(self) -> str:
        lines = (self.blue | self.red).bit_count()
        if not lines:
            return f"Pipelayer {self.size}"
        blue, red = ([line.name for line in self.drawn(player)] for player in (0, 1))
        return f"Pipelayer {self.size} with {count(lines, 'line')} ({groups(blue=blue, red=red)})"


@functools.cache
def _lines(size: int) -> tuple[Line, ...]:
    side = 2 * size - 1
    places = (divmod(cell, side) for cell in range(0, side * side, 2))
    return tuple(Line(cell_name(row, column), row, column) for row, column in places)


def _index(size: int, text: str) -> int:
    place, side = read_cell(text), 2 * size - 1
    if place is None:
        raise UnreadableMove(
            f"{quote(text)} is not a line. Write the column letter and the row number of its "
            f"midpoint, as in {cell_name(size - 1, size - 1)}."
        )
    row, column = place
    if not (0 <= row < side and column < side):
        last = cell_name(side - 1, side - 1)
        raise IllegalMove(f"{quote(text)} is off the board, which runs from a1 to {last}.")
    if (row + column) % 2:
        around = ((row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column))
        near = [cell_name(*cell) for cell in around if min(cell) >= 0 and max(cell) < side]
        raise IllegalMove(
            f"{cell_name(row, column)} is a dot. A line is named by its midpoint, where the "
            f"column and the row add up to an even number, such as {listing(near)}."
        )
    return (row * side + column) // 2


def _bits(size: int, given: Lines) -> int:
    if isinstance(given, int) and 0 <= given < (1 << len(_lines(size))):
        return given
    if not isinstance(given, Iterable):
        raise InputError(f"Name the lines, as in 'a1 b2', not {quote(given)}.")
    names = re.findall(r"[^\s,;]+", given) if isinstance(given, str) else given
    return sum({1 << _index(size, str(name)) for name in names})
