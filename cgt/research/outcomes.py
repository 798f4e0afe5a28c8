"""Outcome classes: who wins a position, with each player moving first."""

from __future__ import annotations

from typing import Any

from cgt.base.errors import InputError, LimitReached, TooLarge
from cgt.model.cache import Cache
from cgt.model.game import Game
from cgt.model.impartial import ImpartialGame
from cgt.model.kinds import kind_of
from cgt.model.solution import Solution
from cgt.solving import solve
from cgt.values.loopy.core import OUTCOMES

CLASSES = ("P", "R", "L", "N", "D", "N+", "N-", "P+", "P-")
"""The code of each of the first four is 2 if Left wins moving first, plus 1 if Right does."""

LEGEND = (
    "L: Left wins, whoever starts. R: Right does. N: the first player wins. P: the second does."
)


def check_has_outcome(position: Game) -> None:
    """Refuse a game that only one player can start, or that nobody wins."""
    either_starts = isinstance(position, ImpartialGame) or hasattr(position, "with_turn")
    if not either_starts or kind_of(position).has_total or kind_of(position).is_hidden:
        raise InputError(
            f"{position} has no outcome class, which needs a winner and a choice of who starts. "
            "Ask for 'result' instead."
        )


def outcome_class(
    position: Any, misere: bool, method: str, cache: Cache
) -> tuple[str, list[Solution]]:
    """A position's outcome class, and the solutions that give it. The first is its own."""

    def solved(start: Game) -> Solution:
        solution = solve(start, ask="result", misere=misere, method=method, cache=cache)
        if solution.result == "unknown":
            if solution.stopped:
                raise LimitReached(solution.stopped)
            raise TooLarge(f"The outcome class of {start} is out of reach.")
        return solution

    own = solved(position)
    if isinstance(position, ImpartialGame):
        return OUTCOMES[own.result, own.result], [own]
    if own.outcome is not None:
        return own.outcome, [own]
    other = solved(position.with_turn(1 - position.mover))
    left, right = (other, own) if position.mover else (own, other)
    return OUTCOMES[left.result, right.result], [own, other]
