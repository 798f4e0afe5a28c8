"""The worksheet of a game for points."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, TypeVar

from cgt.base.words import count, sentence
from cgt.kinds.scoring.game import ScoringGame, score_of
from cgt.kinds.scoring.totals import amount, so_far
from cgt.model.game import Game
from cgt.model.solution import Solution
from cgt.reasons.players import named
from cgt.solving import solve
from cgt.worksheets.charts import Chart
from cgt.worksheets.plan import DEEP, GUESSABLE, Plan, Puzzle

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


class TotalPlan(Plan[G]):
    """For a game in which nobody wins, the puzzles ask for the best move or for the total."""

    task = "Find the best move"
    advice = "In each puzzle it is your turn. One best move is enough."
    question = "Which move is best?"

    def setting(self) -> str:
        start: Any = self.start
        high, low = (named(start.players[p]) for p in (start.total.raiser, 1 - start.total.raiser))
        aims = sentence(f"{high} wants the total high, and {low} wants it low.")
        return f"{aims} {super().setting()}".strip()

    def caption(self, position: Any) -> str:
        aim = "high" if position.mover == position.total.raiser else "low"
        return (
            f"You are {named(position.to_move)}, and want the total {aim}. "
            f"So far it is {amount(position, so_far(position))}."
        )

    def chart(self) -> Chart | None:
        return None  # A chart has wins and losses to colour in.

    def has_move_to_find(self, solution: Solution) -> bool:
        return True

    def difficulty(self, position: G, right: list[G], wrong: list[G]) -> int | None:
        return GUESSABLE if len(right) > len(wrong) else DEEP

    def who_wins(self, position: G) -> Puzzle:
        found = self.to_explain(position)
        question = f"{self.caption(position)} What will it be, with best play?"
        answer = amount(position, found.total or 0)
        return Puzzle(position, question, answer, (), str(found.explain()), None)
