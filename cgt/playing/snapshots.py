"""Games that have been put aside, as plain data."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal, NamedTuple

from cgt.model.game import Game
from cgt.playing.match import Match, states_of
from cgt.playing.states import HiddenState, Placing

MOST_EARLIER = 30

Cause = Literal["left", "offered", "restarted", "undone"]
"""Why a game was put aside. One that is "offered" has a button of its own, and Undo brings back
one that was "restarted"."""


class Snapshot(NamedTuple):
    """All of a match but its start and its rules, which the games of one session share."""

    moves: tuple[str, ...]
    seats: tuple[str, str]
    fleets: tuple[tuple[str, ...], ...] | None
    placing: Placing | None
    over: bool
    begun: bool
    """Whether a person has moved or placed a fleet, so that there is something to lose."""
    cause: Cause = "left"

    @classmethod
    def of(cls, match: Match, begun: bool, cause: Cause = "left") -> Snapshot:
        moves, fleets = match.moves, None
        if isinstance(last := states_of(match)[-1], HiddenState):
            saved = last.saved()
            moves, fleets = saved["moves"], tuple(map(tuple, saved["fleets"]))
        seats = match.seats or ("human", "perfect")
        placing = None if moves else match.placing
        try:
            over = match.is_over
        except Exception:  # An own rule fails on this position. Undo and Restart must still work.
            over = False
        return cls(tuple(map(str, moves)), seats, fleets, placing, over, begun, cause)

    def match(self, start: Game, misere: bool) -> Match:
        match = Match(start, self.moves, misere=misere, fleets=self.fleets)
        match.seats, match.placing = self.seats, self.placing
        return match

    def leads_to(self, other: Snapshot) -> bool:
        """Whether the other is this game, perhaps further on."""
        same_moves = other.moves[: len(self.moves)] == self.moves
        return other.begun and same_moves and self.fleets == other.fleets


class EarlierGames:
    """The games that a person can go back to, oldest first."""

    def __init__(self, games: Iterable[Snapshot] = ()) -> None:
        self.games = list(games)

    def holds(self, game: Snapshot) -> bool:
        return any(game.leads_to(other) for other in self.games)

    def add(self, game: Snapshot, last: bool = True) -> None:
        """Keep a game that has begun. If there are too many, a line that was undone goes first."""
        if not game.begun:
            return
        self.drop_beginnings_of(game)
        if len(self.games) >= MOST_EARLIER:
            undone = (other for other in self.games if other.cause == "undone")
            self.games.remove(next(undone, self.games[0]))
        self.games.insert(len(self.games) if last else -1, game)

    def drop_beginnings_of(self, game: Snapshot) -> None:
        self.games = [other for other in self.games if not other.leads_to(game)]

    def end_offers(self) -> None:
        """From now on the games can be reached only from the list of them all."""
        self.games = [
            game if game.cause == "undone" else game._replace(cause="left") for game in self.games
        ]

    @property
    def offered(self) -> int | None:
        """The index of the game that is offered, if one is."""
        return next((n for n, game in enumerate(self.games) if game.cause == "offered"), None)
