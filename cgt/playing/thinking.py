"""Solving within a few seconds, as a player or a reviewer must."""

from __future__ import annotations

from cgt.engine.runtime import compiling_untimed
from cgt.model.game import Move
from cgt.model.kinds import kind_of
from cgt.model.solution import Solution
from cgt.model.working import Argued
from cgt.playing.states import State
from cgt.solving import solve

SECONDS = 3.0


def think(state: State, misere: bool, seconds: float = SECONDS) -> Solution:
    """Solve a state. Time that goes into compiling a solver does not count."""
    position = state.position
    mover = None if kind_of(position).is_hidden else position.players[state.turn]
    with compiling_untimed():
        return solve(position, to_move=mover, misere=misere, time_limit=seconds)


def is_proved(solution: Solution) -> bool:
    return solution.certainty == "proved" and solution.result != "unknown"


def proved_moves(solution: Solution) -> list[Move] | None:
    """Moves that are proved best, though maybe not all of them. None if no proof names one."""
    if not is_proved(solution):
        return None
    if solution.best_moves is not None:
        return solution.best_moves
    if solution.result == "loss" and not kind_of(solution.position).for_points:
        return []
    argued = solution.working.get(Argued)
    return argued.winning if argued and argued.winning else None
