"""The plain search for scoring games.

It remembers a position's *gain*: how many more points the mover will win from here on than
the opponent. That does not depend on the score so far, so keys can leave the score out.
"""

from __future__ import annotations

from collections.abc import Generator, Hashable

from cgt.kinds.scoring.game import ScoringGame, lead
from cgt.kinds.scoring.task import ScoringTask
from cgt.model.claims import position_key
from cgt.search.core import evaluate


def solve(position: ScoringGame, task: ScoringTask) -> None:
    """Find the margin, and every move that reaches it."""
    task.using("search")
    known: dict[Hashable, int] = task.cache.table("scoring", dict)

    def margin(option: ScoringGame) -> int:
        return _margin(option, evaluate(option, _visit, known, position_key), position.mover)

    task.set_margin(margin(position))
    task.set_moves(move for move, option in position.options() if margin(option) == task.margin)


def _visit(position: ScoringGame) -> Generator[ScoringGame, int, int]:
    mover, best = position.mover, None
    for _, option in position.options():
        margin = _margin(option, (yield option), mover)
        if best is None or margin > best:
            best = margin
    return 0 if best is None else best - lead(position, mover)


def _margin(position: ScoringGame, gain: int, player: int) -> int:
    """The final margin of `player`, given the gain of whoever is to move."""
    return lead(position, player) + (gain if position.mover == player else -gain)
