"""A match between two fleets, as the shared code for play sees it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Any

from cgt.base.errors import InputError
from cgt.base.words import sentence
from cgt.games.ships.play import placing
from cgt.games.ships.play.fleet import Fleet, rules_of
from cgt.games.ships.play.match import SeaMatch
from cgt.games.ships.play.shooters import choose_shot
from cgt.games.ships.play.wrecks import afloat
from cgt.games.ships.rules.position import ShipGame
from cgt.games.ships.rules.submarines import facts_of
from cgt.model.game import Game, Move
from cgt.playing.states import Afloat, HiddenState

_SHOOTERS = {"easy": "random", "medium": "hunt-and-target", "perfect": "best-odds"}


@dataclass(frozen=True)
class SeaState(HiddenState):
    sea: SeaMatch = field(kw_only=True)

    @classmethod
    def of(cls, sea: SeaMatch) -> SeaState:
        return cls(sea.views[sea.turn], sea.turn, sea.log[-1][1] if sea.log else None, sea=sea)

    def after(self, move: Move) -> SeaState:
        return self.of(self.sea.shoot(str(getattr(move, "cell", move)).strip()))

    def winner(self, misere: bool) -> int | None:
        return self.sea.winner

    def told(self, before: Game) -> str:
        cell, _, reply = str(self.move).partition(" ")
        facts = facts_of(self.sea.views[0])
        if facts is None:
            return f"called {cell}: {reply}."
        reply = {"miss": "no", "hit": "yes"}.get(reply, reply)
        return f'called {cell}, "{facts.fact(cell)}" {sentence(reply)}.'

    def seen_by(self, player: int) -> tuple[ShipGame, Move]:
        view = self.sea.views[player]
        return view, view.shots[-1] if view.shots else None

    def fleet(self, player: int) -> Fleet:
        return self.sea.fleets[player]

    def afloat(self, player: int) -> Afloat:
        return afloat(self.sea.views[player])

    def arranged(self, player: int, gesture: Mapping[str, Any], held: str) -> tuple[Fleet, str]:
        return placing.arranged(self.fleet(player), gesture, held)

    def shot(self, level: str, rng: Random) -> Move:
        return choose_shot(self.sea.views[self.turn], _SHOOTERS[level], rng)

    def calls(self) -> list[tuple[str, list[tuple[str, str]]]]:
        if (facts := facts_of(self.sea.views[0])) is None:
            return []
        names = iter(self.sea.views[0].cell_names)
        rows = zip(facts.starts, facts.endings, strict=True)
        return [(start, [(next(names), ending) for ending in row]) for start, row in rows]

    def saved(self) -> dict[str, Any]:
        return {"moves": self.sea.calls, "fleets": [fleet.ships for fleet in self.sea.fleets]}


def begin(start: ShipGame, fleets: Iterable[Any], rng: Random) -> SeaState:
    if start != rules_of(start):
        raise InputError("A match with hidden ships starts before any shot. Leave the shots out.")
    given = [fleets] if isinstance(fleets, str) else list(fleets)
    if len(given) != 2:
        raise InputError("Give two fleets, one for each player. None draws one at random.")
    ships: Iterable[Any] = (Fleet.random(start, rng) if fleet is None else fleet for fleet in given)
    return SeaState.of(SeaMatch(Fleet(start, getattr(one, "ships", one)) for one in ships))
