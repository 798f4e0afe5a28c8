"""Why a position of Euclid is won or lost: the golden ratio."""

from typing import cast

from cgt import Solution
from cgt.ext import Reasons
from cgt.games.euclid.rules import Euclid

_CLOSE = "the larger is less than 1.618... times the smaller: the golden ratio"


def reason(solution: Solution) -> str | None:
    position = cast(Euclid, solution.position)
    if position.is_over:
        return None
    if not solution.best_moves:
        return (
            f"The numbers are close, in that {_CLOSE}.\nYour only move leaves them far apart, and "
            "your opponent can always make them close again,\nuntil they are equal."
        )
    after = position.play(solution.best_moves[0])
    if after.is_over:
        return None
    return (
        f"Take {solution.best_moves[0]}, to leave {after.a} and {after.b}.\nNow {_CLOSE}.\nYour "
        "opponent's only move spoils that, and you can always restore it, until they are equal."
    )


REASONS = Reasons[Euclid](reason)
