"""Hex."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from typing import Self

from cgt.base.bits import bits
from cgt.base.details import groups
from cgt.base.errors import IllegalMove, InputError, UnreadableMove
from cgt.base.words import count, quote, whole_number
from cgt.boards.cells import read_cell
from cgt.games.hex.links import LINK, Link, parted, read_link
from cgt.games.hex.rhombus import Rhombus, rhombus
from cgt.kinds.goal.game import GoalGame
from cgt.model.calls import Call
from cgt.model.game import player_index

BLACK, WHITE = 0, 1
SWAP = "swap"
LONGEST_SIDE = 26

Stones = int | str | Iterable[str]


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Hex(GoalGame):
    """Place stones in turn. Black joins top to bottom, and White left to right.

    `black` and `white` set up a position, from the names of cells. Unless `turn` says
    otherwise, White is to move if Black has more stones.

    With `swap`, the second player may answer the first stone with the move "swap". That mirrors
    the game in the diagonal through a1: the black stone on c2 becomes a white stone on b3, and
    Black moves next. On a board with unequal sides the rows and columns trade places too.
    A lone white stone is taken to come from a swap, unless `opener` says that White began.

    >>> Hex(5).play("c3", "b4")
    Hex(5, black='c3', white='b4')
    >>> Hex(5, swap=True).play("c2", "swap")
    Hex(5, swap=True, white='b3')
    >>> Hex(5, swap=True).with_turn("White").play("b3", "swap")
    Hex(5, swap=True, black='c2', opener='White')
    """

    rows: int
    columns: int
    swap: bool
    """Whether the game is played with the swap rule."""
    black: int
    """Black's stones: bit `row * columns + column` is set for each, counting from 0."""
    white: int
    turn: int
    opener: int
    """Who made or makes the first move, while that decides who may swap. Otherwise it is Black."""

    players = ("Black", "White")
    table_axes = ("rows", "columns")
    table_start = 1

    def __init__(
        self,
        rows: int = 5,
        columns: int | None = None,
        *,
        swap: bool = False,
        black: Stones = 0,
        white: Stones = 0,
        turn: int | str | None = None,
        opener: int | str = BLACK,
    ) -> None:
        sides = (rows, rows if columns is None else columns)
        board = rhombus(*(whole_number(n, "A side of a Hex board", 1, LONGEST_SIDE) for n in sides))
        black, white = _stones(board, black), _stones(board, white)
        if black & white:
            name = board.named(black & white)[0]
            raise InputError(f"{name} cannot hold both a black and a white stone.")
        if turn is None:
            turn = WHITE if black.bit_count() > white.bit_count() else BLACK
        turn = player_index(self.players, turn)
        if not swap or (black | white).bit_count() > 1:
            opener = BLACK
        elif not black | white:
            opener = turn
        object.__setattr__(self, "rows", board.rows)
        object.__setattr__(self, "columns", board.columns)
        object.__setattr__(self, "swap", bool(swap))
        object.__setattr__(self, "black", black)
        object.__setattr__(self, "white", white)
        object.__setattr__(self, "turn", turn)
        object.__setattr__(self, "opener", player_index(self.players, opener))

    @property
    def board(self) -> Rhombus:
        """The geometry of the board."""
        return rhombus(self.rows, self.columns)

    @property
    def empty(self) -> int:
        """The empty cells, as bits."""
        return self.board.cells & ~(self.black | self.white)

    @property
    def can_swap(self) -> bool:
        """Whether the player to move may swap now."""
        if not self.swap or self.turn == self.opener:
            return False
        own, other = (self.black, self.white) if self.turn == BLACK else (self.white, self.black)
        return not own and other.bit_count() == 1

    def with_turn(self, player: str | int) -> Self:
        """The same stones with this player to move. On an empty board, that is who starts."""
        return self._with(self.black, self.white, player_index(self.players, player))

    @property
    def is_symmetric(self) -> bool:
        """Whether a half turn of the board leaves the stones as they are."""
        return all(self.board.turned(stones) == stones for stones in (self.black, self.white))

    def owner(self, row: int, column: int) -> int | None:
        """Whose stone is on a cell, counting from 0: 0 for Black, 1 for White, or None."""
        cell = 1 << (row * self.columns + column)
        return BLACK if self.black & cell else WHITE if self.white & cell else None

    def winner(self) -> int | None:
        if self.board.joins(BLACK, self.black):
            return BLACK
        return WHITE if self.board.joins(WHITE, self.white) else None

    def options(self) -> Iterator[tuple[str, Self]]:
        for cell in sorted(bits(self.empty), key=lambda cell: cell % self.columns):
            yield self.board.names[cell], self._with_stone(cell)
        if self.can_swap:
            yield SWAP, self._swapped()

    def step(self, text: str) -> tuple[str, Self]:
        if text.casefold() == SWAP:
            if not self.swap:
                raise IllegalMove("This game has no swap rule. Add --swap, or swap=True in Python.")
            if not self.can_swap:
                raise IllegalMove("Only the second move of a game can be a swap.")
            return SWAP, self._swapped()
        cell = _cell(self.board, text)
        name = self.board.names[cell]
        if (owner := self.owner(*divmod(cell, self.columns))) is not None:
            colour = self.players[owner].lower()
            raise IllegalMove(f"{name} already holds a {colour} stone. Choose an empty cell.")
        return name, self._with_stone(cell)

    def respell_moves(self, text: str) -> str:
        """A list of moves, with HexWorld links and run-together cells written out."""
        return parted(LINK.sub(lambda link: self._linked_moves(read_link(link[0])), text))

    def _linked_moves(self, link: Link) -> str:
        if (link.rows, link.columns) != (self.rows, self.columns) or self.black or self.white:
            raise InputError(
                f"The link starts from an empty board of Hex {link.rows}x{link.columns}, "
                f"not from {self}. Start from that board."
            )
        if SWAP in link.moves and not self.swap:
            raise InputError("The link has a swap. Add --swap, or swap=True in Python.")
        if self.turn != BLACK:
            raise InputError("In a HexWorld link Black moves first. Leave out --to-move.")
        return " ".join(link.moves)

    def key(self) -> Hashable:
        turned = self.board.turned(self.black), self.board.turned(self.white)
        stones = min((self.black, self.white), turned)
        return self.rows, self.columns, self.swap, self.turn, self.opener, *stones

    def _with_stone(self, cell: int) -> Self:
        stones = [self.black, self.white]
        stones[self.turn] |= 1 << cell
        return self._with(stones[BLACK], stones[WHITE], 1 - self.turn)

    def _with(self, black: int, white: int, turn: int) -> Self:
        return type(self)(
            self.rows,
            self.columns,
            swap=self.swap,
            black=black,
            white=white,
            turn=turn,
            opener=self.opener,
        )

    def _swapped(self) -> Self:
        row, column = divmod((self.black | self.white).bit_length() - 1, self.columns)
        mirrored = 1 << (column * self.rows + row)
        return type(self)(
            self.columns,
            self.rows,
            swap=True,
            black=mirrored if self.turn == BLACK else 0,
            white=mirrored if self.turn == WHITE else 0,
            turn=self.opener,
            opener=self.opener,
        )

    def _call_(self) -> Call:
        call = Call(self.rows) if self.rows == self.columns else Call(self.rows, self.columns)
        if self.swap:
            call.options["swap"] = True
        for colour, stones in (("black", self.black), ("white", self.white)):
            if stones:
                call.options[colour] = " ".join(self.board.named(stones))
        if self.turn != (self.black.bit_count() > self.white.bit_count()):
            call.options["turn"] = self.to_move
        if self.opener != BLACK and (self.black or self.white):
            call.options["opener"] = self.players[self.opener]
        return call

    def __str__(self) -> str:
        stones = (self.black | self.white).bit_count()
        title = f"Hex {self.rows}x{self.columns}"
        if self.swap:
            title += " (swap rule)"
        if not stones:
            return title
        where = groups(black=self.board.named(self.black), white=self.board.named(self.white))
        return f"{title} with {count(stones, 'stone')} ({where})"


def _cell(board: Rhombus, text: str) -> int:
    place = read_cell(text)
    if place is None:
        example = board.names[board.rows // 2 * board.columns + board.columns // 2]
        raise UnreadableMove(
            f"{quote(text)} is not a cell. Write a column letter and a row number, as in {example}."
        )
    row, column = place
    if not (0 <= row < board.rows and column < board.columns):
        raise IllegalMove(
            f"{quote(text)} is off the board, which runs from a1 to {board.names[-1]}."
        )
    return row * board.columns + column


def _stones(board: Rhombus, given: Stones) -> int:
    if isinstance(given, int) and 0 <= given <= board.cells:
        return given
    if not isinstance(given, Iterable):
        raise InputError(f"Name the cells of the stones, as in 'a1 b2', not {quote(given)}.")
    names = re.findall(r"[^\s,;]+", given) if isinstance(given, str) else given
    return sum({1 << _cell(board, str(name)) for name in names})
