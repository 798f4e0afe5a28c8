"""A loopy game by retrograde analysis of its whole graph."""

from __future__ import annotations

import contextlib
import math
from typing import NamedTuple

from cgt.base.errors import Declined
from cgt.model.entry import solver_of
from cgt.model.game import Game, Move
from cgt.model.partizan import LEFT, RIGHT, PartizanGame
from cgt.model.task import PartizanTask, Task
from cgt.model.working import Resistance
from cgt.search.loopy import Analysis
from cgt.search.loopy.known import analysis_of
from cgt.search.loopy.verdicts import Verdicts
from cgt.values.loopy.core import OUTCOMES

METHOD = "retrograde analysis"

_LONGEST_LINE = 10


class BestPlay(NamedTuple):
    """The first moves of one game in which neither player makes a mistake."""

    moves: list[Move]
    repeats_from: int | None
    """If the last move brings a position back: after how many moves it first stood."""
    ends: bool
    may_be_endless: bool
    """Whether the game is a draw that can go on for ever."""


class Slower(NamedTuple):
    """Moves that keep the win, and are not listed because they may lead round in a circle."""

    moves: list[Move]


def solve(position: Game, task: Task, most: float = math.inf) -> Analysis | None:
    """Fill in the result, the moves and the length. Past `most`, raises `TooManyPositions`.

    Returns the analysis, unless the game's own solver has answered.
    """
    own = solver_of(position).solve_with_cycles
    if own and not task.plain and most == math.inf:
        with contextlib.suppress(Declined):
            own(position, task)
            return None
    found = analysis_of([position], task.cache, task.misere, most)
    fill_in(position, task, found, METHOD)
    return found


def fill_in(position: Game, task: Task, found: Verdicts, method: str) -> None:
    """Record what an analysis says of a position."""
    task.using(method)
    task.result, task.length = found.result(position), found.remoteness(position)
    if isinstance(position, PartizanGame) and isinstance(task, PartizanTask):
        left, right = (found.result(position.with_turn(side)) for side in (LEFT, RIGHT))
        task.outcome = OUTCOMES[left, right]
    if not task.needs("moves"):
        return
    task.set_moves(found.best_moves(position))
    task.working.add(_best_play(position, found))
    if task.result == "loss":
        task.working.add(Resistance(found.optimal_moves(position)))
    elif task.result == "win":
        task.working.add(Slower(found.slower_moves(position)))


def _best_play(position: Game, found: Verdicts) -> BestPlay:
    """In a draw, it goes back to an earlier position as soon as it can."""
    moves: list[Move] = []
    start, stood = position, {position: 0}
    while len(moves) < _LONGEST_LINE and (options := found.optimal_options(position)):
        move, position = max(options, key=lambda option: option[1] in stood)
        moves.append(move)
        again = stood.setdefault(position, len(moves))
        if again < len(moves):
            return BestPlay(moves, again, False, True)
    endless = found.result(start) == "draw" and found.can_repeat(start)
    return BestPlay(moves, None, position.is_over, endless)
