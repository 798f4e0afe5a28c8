"""The plain search for partizan games: canonical values, or just who wins."""

from __future__ import annotations

import contextlib
import math
from collections.abc import Iterator

from cgt.base.errors import LimitReached, TooLarge
from cgt.base.limits import checkpoint, limits, time_left
from cgt.model.claims import has_parts, position_key
from cgt.model.game import Move
from cgt.model.partizan import LEFT, RIGHT, PartizanGame, outcome_of, wins_first
from cgt.model.sums import Negative, ValueGame
from cgt.model.task import PartizanTask
from cgt.search.valuing import value_of
from cgt.search.winner import mover_wins
from cgt.values import Value

__all__ = ["record_outcome", "record_value", "solve", "wins_first"]

_UNASKED_POSITIONS = 200_000
_UNASKED_SECONDS = 10.0


def solve(position: PartizanGame, task: PartizanTask) -> None:
    """Fill in whatever the task still needs."""
    task.using("search")
    if not task.misere and task.value is None:  # values say nothing of misère play
        if task.needs("value") or (not task.explicit and _splits(position)):
            record_value(position, value_of(position, task), task)
        elif not task.explicit and task.result is None:
            _try_for_value(position, task)
    before = len(task.cache)
    searched = task.result is None
    if searched:
        task.result = "win" if mover_wins(position, task) else "loss"
    if task.needs("moves"):
        task.set_moves(_winning_moves(position, task) if task.result == "win" else ())
    if task.outcome is None and searched:  # after another method, this search may be far too slow
        _try_for_outcome(position, task, len(task.cache) - before)


def record_value(position: PartizanGame, worth: Value, task: PartizanTask) -> None:
    """Record a value, and the outcome and result that follow from it."""
    task.value = worth
    record_outcome(position, worth.outcome, task)


def record_outcome(position: PartizanGame, outcome: str, task: PartizanTask) -> None:
    """Record an outcome class, and the result that follows from it."""
    task.outcome = outcome
    task.result = "win" if wins_first(outcome, position.turn) else "loss"


def _splits(position: PartizanGame) -> bool:
    """Whether the game has parts. Then its value is within reach, and is given unasked."""
    game = position.game if isinstance(position, Negative) else position
    return has_parts(game) or type(game) is ValueGame


def _winning_moves(position: PartizanGame, task: PartizanTask) -> Iterator[Move]:
    valued = task.value is not None and position_key(position) in task.cache.table("values", dict)
    for move, option in position.options():
        checkpoint()
        if valued:
            wins = not wins_first(value_of(option, task).outcome, option.turn)
        else:
            wins = not mover_wins(option, task)
        if wins:
            yield move


def _try_for_value(position: PartizanGame, task: PartizanTask) -> None:
    """A value needs every position and a result far fewer, so an unasked one is rationed."""
    seconds = min(_UNASKED_SECONDS, (time_left() or math.inf) / 2)
    with contextlib.suppress(LimitReached, TooLarge), limits(seconds):
        record_value(position, value_of(position, task, _UNASKED_POSITIONS), task)


def _try_for_outcome(position: PartizanGame, task: PartizanTask, spent: int) -> None:
    """The outcome class needs the other player's result too, which may take as much again."""
    with contextlib.suppress(LimitReached):
        wins = {position.turn: task.result == "win"}
        other = 1 - position.turn
        wins[other] = mover_wins(position.with_turn(other), task, 2 * spent + _UNASKED_POSITIONS)
        task.outcome = outcome_of(wins[LEFT], wins[RIGHT])
