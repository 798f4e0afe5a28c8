"""Outcome classes: who wins a position, with each player moving first."""

from __future__ import annotations

from typing import Any

from cgt.base.errors import InputError, LimitReached, TooLarge
from cgt.model.cache import Cache
from cgt.model.game import Game
from cgt.model.impartial import ImpartialGame
from cgt.model.kinds import kind_of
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


def outcome_and_result(position: Any, misere: bool, method: str, cache: Cache) -> tuple[str, str]:
    """A position's outcome class, and the result for its own player to move."""

    def solved(start: Game) -> Any:
        solution = solve(start, ask="result", misere=misere, method=method, cache=cache)
        if solution.result == "unknown":
            if solution.stopped:
                raise LimitReached(solution.stopped)
            raise TooLarge(f"The outcome class of {start} is out of reach.")
        return solution

    own = solved(position)
    if isinstance(position, ImpartialGame):
        return OUTCOMES[own.result, own.result], own.result
    if own.outcome is not None:
        return own.outcome, own.result
    other = solved(position.with_turn(1 - position.mover)).result
    return OUTCOMES[(other, own.result) if position.mover else (own.result, other)], own.result
