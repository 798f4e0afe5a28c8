"""Fifteens."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import Self

from cgt.base.errors import IllegalMove, InputError, UnreadableMove
from cgt.base.words import listing, quote, whole_number
from cgt.games.fifteens.tic_tac_toe.rules import CELLS, TicTacToe
from cgt.kinds.goal.game import GoalGame
from cgt.model.calls import Call

CARDS = range(1, 10)
MAGIC_SQUARE = (2, 7, 6, 9, 5, 1, 4, 3, 8)  # row by row


def fifteen_in(hand: Iterable[int]) -> tuple[int, ...] | None:
    """Three cards of a hand that add to 15, if there are any."""
    return next((three for three in combinations(sorted(hand), 3) if sum(three) == 15), None)


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Fifteens(GoalGame):
    """Take cards from 1 to 9 in turn. Whoever holds three that add to 15 wins.

    >>> Fifteens().play(5, 2).to_tic_tac_toe()
    TicTacToe('O...X....')
    >>> Fifteens.cell_of(5), Fifteens.card_at("a1")
    ('b2', 2)
    """

    hands: tuple[frozenset[int], frozenset[int]]

    def __init__(self, first: Iterable[int] = (), second: Iterable[int] = ()) -> None:
        a, b = ([whole_number(card, "A card", 1, 9) for card in hand] for hand in (first, second))
        object.__setattr__(self, "hands", (frozenset(a), frozenset(b)))
        if len({*a, *b}) < len(a) + len(b):
            raise InputError("There is one of each card, but these hands repeat one.")
        if self.turn not in (0, 1):
            raise InputError("The first player must hold as many cards as the second, or one more.")

    @property
    def turn(self) -> int:
        return len(self.hands[0]) - len(self.hands[1])

    @property
    def table(self) -> list[int]:
        """The cards that nobody holds."""
        return [card for card in CARDS if card not in (self.hands[0] | self.hands[1])]

    def winner(self) -> int | None:
        return next((player for player in (0, 1) if fifteen_in(self.hands[player])), None)

    def options(self) -> Iterator[tuple[int, Self]]:
        for card in self.table:
            hands = list(self.hands)
            hands[self.turn] |= {card}
            yield card, type(self)(*hands)

    def step(self, text: str) -> tuple[int, Self]:
        if not re.fullmatch(r"[0-9]+", text):
            raise UnreadableMove(f"{quote(text)} is not a move. Write a card, from 1 to 9.")
        card = whole_number(text, "A card")
        if card not in self.table:
            rule = f"{card} has been taken" if card in CARDS else f"There is no card {card}"
            raise IllegalMove(f"{rule}.\nYou can take {listing(self.table)}.")
        return GoalGame.step(self, str(card))

    @staticmethod
    def cell_of(card: int) -> str:
        """The tic-tac-toe move that matches taking a card."""
        return CELLS[MAGIC_SQUARE.index(whole_number(card, "A card", 1, 9))]

    @staticmethod
    def card_at(cell: str) -> int:
        """The card that matches a tic-tac-toe move."""
        return MAGIC_SQUARE[CELLS.index(TicTacToe().read(cell)[0])]

    def to_tic_tac_toe(self) -> TicTacToe:
        """The same position, with the cards laid out as a magic square."""
        marks = dict.fromkeys(self.hands[0], "X") | dict.fromkeys(self.hands[1], "O")
        return TicTacToe("".join(marks.get(card, ".") for card in MAGIC_SQUARE))

    @classmethod
    def from_tic_tac_toe(cls, board: TicTacToe) -> Self:
        """The same position, with each mark read as a card."""
        marked = list(zip(MAGIC_SQUARE, board.marks, strict=True))
        return cls(*([card for card, mark in marked if mark == player] for player in "XO"))

    def _call_(self) -> Call:
        return Call(*map(sorted, self.hands)) if self.hands[0] else Call()

    def __str__(self) -> str:
        first, second = (" ".join(map(str, sorted(hand))) or "nothing" for hand in self.hands)
        return "Fifteens" + (f" with {first} against {second}" if self.hands[0] else "")
