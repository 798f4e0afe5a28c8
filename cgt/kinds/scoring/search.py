"""The plain search for scoring games.

It remembers a position's *gain*: how many more points the mover will win from here on than
the opponent. That does not depend on the score so far, so keys can leave the score out.
"""

from __future__ import annotations

from cgt.kinds.scoring.game import ScoringGame, lead
from cgt.kinds.scoring.task import ScoringTask
from cgt.search.alpha_beta import AlphaBeta, BoundSearch


def solve(position: ScoringGame, task: ScoringTask) -> None:
    """Answer from the rules alone."""
    task.using("search")
    search = AlphaBeta(task.cache.table("scoring", dict), lambda end: 0, lead)
    fill_in_margin(position, task, search)


def fill_in_margin(position: ScoringGame, task: ScoringTask, search: BoundSearch) -> None:
    """Find the result; or, if more is asked, the margin and every move that reaches it."""
    ahead = lead(position, position.mover)
    if task.ask == {"result"}:
        if search.bound(position, 1 - ahead) > -ahead:
            task.result = "win"
        else:
            task.result = "draw" if search.bound(position, -ahead) >= -ahead else "loss"
        return
    gain = search.value(position) if task.margin is None else task.margin - ahead
    task.set_margin(ahead + gain)
    if task.needs("moves"):
        task.set_moves(search.moves_reaching(position, gain))
