"""One moment of a match."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple

from cgt.model.game import Game, Move
from cgt.playing.heap_moves import heap_change
from cgt.reasons.players import words_of
from cgt.research.strategies import keeps_turn
from cgt.solving import solve


@dataclass(frozen=True)
class State:
    position: Game
    turn: int
    move: Move = None  # the one that led here

    def after(self, move: Move) -> State:
        return self.reaching(*self.position.read(move))

    def reaching(self, move: Move, position: Game) -> State:
        """The state after a move that is known to be legal."""
        stays = keeps_turn(self.position, position)
        return State(position, self.turn if stays else 1 - self.turn, move)

    def winner(self, misere: bool) -> int | None:
        """Who has won; None in a draw, or before the end."""
        if not self.position.is_over:
            return None
        result = solve(self.position, ask="result", misere=misere, method="search").result
        return (
            None if result in ("draw", "total") else self.turn if result == "win" else 1 - self.turn
        )

    def told(self, before: Game) -> str:
        """The move that led here, as it reads after the player's name."""
        own_words = words_of(before).move_played
        if own_words and (said := own_words(before, self.move, self.position)):
            return said
        change = heap_change(before, self.move, self.position)
        return change.told() if change else f"played {self.move}."


class Afloat(NamedTuple):
    """What a player knows of the pieces that they are hunting."""

    pieces: list[tuple[int, bool]]
    """Each one's length, and whether it is known to be sunk."""
    unnamed: int
    """How many more are sunk, of lengths that the replies leave open."""


class Placing(NamedTuple):
    """The stage before the first shot."""

    players: tuple[int, ...]
    """Those who have yet to finish laying out their fleets, in order."""
    covered: bool = False
    """Whether the screen is changing hands, so that nobody's fleet may be on it."""


class HiddenState(State, ABC):
    """A moment of a hidden game. `position` is what the player to move knows."""

    @abstractmethod
    def seen_by(self, player: int) -> tuple[Game, Move]:
        """What a player knows, and their last shot."""

    @abstractmethod
    def fleet(self, player: int) -> Any:
        """A player's own hidden pieces."""

    @abstractmethod
    def afloat(self, player: int) -> Afloat:
        """What is left for a player to sink, as far as the replies tell."""

    @abstractmethod
    def arranged(self, player: int, gesture: Mapping[str, Any], held: str) -> tuple[Any, str]:
        """The player's fleet after a gesture on its board, and the cell that is then `held`."""

    @abstractmethod
    def shot(self, level: str, rng: Random) -> Move:
        """The computer's choice, made without a look at the hidden pieces."""

    def calls(self) -> list[tuple[str, list[tuple[str, str]]]]:
        """Where cells are called by sentences: each row's start, and its cells with their ends."""
        return []

    @abstractmethod
    def saved(self) -> dict[str, Any]:
        """The "moves" and "fleets" of a saved match."""
