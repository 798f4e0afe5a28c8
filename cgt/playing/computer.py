"""The computer's choice of move, at three levels."""

from __future__ import annotations

import contextlib
from itertools import islice
from random import Random
from typing import Any, NamedTuple

from cgt.base.errors import LimitReached
from cgt.base.limits import checkpoint, limits
from cgt.model.cache import Scratch
from cgt.model.game import Move
from cgt.model.kinds import kind_of
from cgt.model.solution import Solution
from cgt.model.task import Task
from cgt.model.working import Quickest, Resistance
from cgt.playing.lookahead import MOST_OPTIONS, promising, quickest_wins
from cgt.playing.states import HiddenState, State
from cgt.playing.thinking import proved_moves, think
from cgt.search.results import length_of
from cgt.solving import solve

LEVELS = ("easy", "medium", "perfect")
OPPONENTS = (*LEVELS, "human")
_MEDIUM_CARE = 0.6  # how often the medium player thinks
_SECONDS = 1.0  # for each way of choosing among moves that no proof tells apart


class Choice(NamedTuple):
    move: Move
    proved: bool  # whether no other move gives a better result


def choose(state: State, level: str, misere: bool, rng: Random) -> Choice:
    """A move for the player to move. It never looks at a hidden fleet."""
    if isinstance(state, HiddenState):
        return Choice(state.shot(level, rng), False)
    options = following(state)
    rng.shuffle(options)
    if level == "easy" or (level == "medium" and rng.random() > _MEDIUM_CARE):
        return Choice(max(options, key=lambda after: _gain(state, after, misere)).move, False)
    solution = think(state, misere) if level == "perfect" else think(state, misere, _SECONDS)
    proved = proved_moves(solution)
    if proved is None:
        return Choice(suggestion(solution, state, rng), False)
    if proved:
        quickest = solution.working.get(Quickest)
        best = [state.after(move) for move in (quickest.moves if quickest else proved)]
        rng.shuffle(best)
        if solution.result == "win" and not quickest and kind_of(state.position).has_goal:
            found = quickest_wins(state.position, [after.position for after in best], misere)
            best = [best[index] for index in found]
        return Choice(max(best, key=lambda after: _gain(state, after, misere)).move, True)
    return Choice(_resistance(state, options, solution), True)


def following(state: State) -> list[State]:
    """The states one move away."""
    return [state.reaching(*option) for option in islice(state.position.options(), MOST_OPTIONS)]


def suggestion(solution: Solution, state: State, rng: Random) -> Move:
    """The most promising move where no proof names one."""
    if named := solution.best_moves or solution.suggested_moves:
        return named[0]
    options = following(state)
    positions = [after.position for after in options]
    return options[promising(state.position, positions, solution.misere, _SECONDS, rng)].move


def _gain(state: State, after: State, misere: bool) -> int:
    """What anyone can see of a move: that it ends the game, or scores."""
    if score := kind_of(after.position).score(after.position):
        return score[state.turn] - score[1 - state.turn]
    winner = after.winner(misere)
    return 0 if winner is None else 1 if winner == state.turn else -1


def _resistance(state: State, options: list[State], solution: Solution) -> Move:
    """In a lost position: the move that makes the game longest.

    Where that cannot be found in time, the move that leaves the fewest winning answers.
    """
    misere = solution.misere
    task = Task(misere=misere)
    with contextlib.suppress(LimitReached), limits(_SECONDS):
        return max(options, key=lambda after: length_of(after.position, task)).move
    if (resistance := solution.working.get(Resistance)) and resistance.moves:
        return resistance.moves[0]
    ranks: dict[int, tuple[Any, ...]] = {}
    cache = Scratch()
    with contextlib.suppress(LimitReached), limits(_SECONDS):
        for index, after in enumerate(options):
            checkpoint()
            answers = solve(after.position, ask="moves", misere=misere, cache=cache).best_moves
            if answers:
                at_once = any(after.after(move).position.is_over for move in answers)
                ranks[index] = (at_once, len(answers))
    return options[min(ranks, key=ranks.__getitem__, default=0)].move
