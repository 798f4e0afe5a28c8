"""Partizan games: Left and Right have moves of their own."""

from __future__ import annotations

import dataclasses
from abc import abstractmethod
from collections.abc import Hashable, Iterable
from typing import Any, ClassVar, Self, cast

from cgt.model.game import Game, Move, player_index
from cgt.model.summand import Summand

LEFT, RIGHT = 0, 1
_OUTCOMES = {(True, True): "N", (True, False): "L", (False, True): "R", (False, False): "P"}


class PartizanGame(Summand, Game):
    """A position in which each player has their own moves. Whoever cannot move loses.

    A subclass is a frozen dataclass with a field `turn`: 0 if Left is to move, 1 if Right is.
    `players` names Left, then Right. The value of a position does not depend on its turn.

    >>> import cgt
    >>> cgt.Snort("path:3").with_turn("left").to_move
    'Blue'
    """

    __slots__ = ()

    _kind_ = "cgt.kinds.partizan.kind"

    players: ClassVar[tuple[str, str]] = ("Left", "Right")
    turn: int

    @abstractmethod
    def options_for(self, side: int) -> Iterable[tuple[Move, PartizanGame]]:
        """The moves of one side, whoever's turn it is. Each leaves the other side to move."""

    def options(self) -> Iterable[tuple[Move, PartizanGame]]:
        for move, option in self.options_for(self.turn):
            yield move, option.with_turn(1 - self.turn)

    def with_turn(self, player: str | int) -> Self:
        """The same position with this player to move: a name, "left" or "right"."""
        side = player_index(self.players, player, ("Left", "Right"))
        if side == self.turn:
            return self
        return cast(Self, dataclasses.replace(cast(Any, self), turn=side))

    def key(self) -> Hashable:
        """Hook: equal for positions that are the same up to symmetry, whoever is to move."""
        return self.with_turn(LEFT)

    def _exact_key_(self) -> Hashable:
        return self.with_turn(LEFT), self.key()


def outcome_of(left_wins: bool, right_wins: bool) -> str:
    """The outcome class, from whether each player wins moving first."""
    return _OUTCOMES[left_wins, right_wins]


def wins_first(outcome: str, side: int) -> bool:
    """Whether `side`, moving first, wins a game of this outcome class."""
    return outcome in ("N", "L" if side == LEFT else "R")
