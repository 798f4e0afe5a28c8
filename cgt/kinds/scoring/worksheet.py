"""The worksheet of a game for points."""

from __future__ import annotations

from dataclasses import replace
from typing import TypeVar

from cgt.base.words import count
from cgt.kinds.scoring.game import ScoringGame, score_of
from cgt.model.game import Game
from cgt.model.solution import Solution
from cgt.solving import solve
from cgt.worksheets.plan import DEEP, GUESSABLE, Plan

G = TypeVar("G", bound=ScoringGame)


class ScoringPlan(Plan[G]):
    def caption(self, position: G) -> str:
        mine, theirs = (
            score_of(position)[player] for player in (position.mover, 1 - position.mover)
        )
        return f"You have {count(mine, 'point')} and your opponent has {theirs}."

    def difficulty(self, position: G, right: list[G], wrong: list[G]) -> int | None:
        """There is no puzzle where a move wins without being one of the best."""
        if any(self._wins_for(position.mover, after) for after in wrong):
            return None
        return GUESSABLE if len(right) > len(wrong) else DEEP

    def to_explain(self, position: G) -> Solution:
        """With the margin, for the reason to add up."""
        margin = solve(position, ask="value", method=self.method, cache=self._cache).margin
        return replace(super().to_explain(position), margin=margin)

    def _wins_for(self, player: int, position: Game) -> bool:
        return self.solve(position).result == ("win" if position.mover == player else "loss")
