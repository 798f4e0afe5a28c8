"""Sums of impartial games, by the Sprague-Grundy theorem. Each part uses its own best method."""

from __future__ import annotations

from collections.abc import Iterable

from cgt.base.bits import nim_sum
from cgt.base.errors import Declined
from cgt.base.limits import checkpoint
from cgt.model.entry import solver_of
from cgt.model.game import Move
from cgt.model.impartial import ImpartialGame
from cgt.model.sums import PartMove, Sum
from cgt.model.task import ImpartialTask
from cgt.model.working import PartValues
from cgt.solving.methods import has_shortcut, work_on


def solve(position: Sum, task: ImpartialTask) -> None:
    if task.misere:
        raise Declined("Values do not add in misère play.")
    only_result = task.ask == {"result"} and task.explicit
    if only_result and not any(has_shortcut(part, task) for part in position.parts):
        raise Declined("The search of sums need not value every part.")
    task.using("the Sprague-Grundy theorem")
    values = [grundy_of(part, task) for part in position.parts]
    task.working.add(PartValues(values))
    total = nim_sum(values)
    task.set_grundy(total)
    if task.needs("moves"):
        # A move that raises a part's value can win too, so every part is asked.
        task.set_moves(
            PartMove(index + 1, move)
            for index, part in enumerate(position.parts if total else ())
            for move in moves_to(part, values[index] ^ total, task)
        )


def grundy_of(part: ImpartialGame, task: ImpartialTask) -> int:
    checkpoint()
    grundy = work_on(part, task.related(ImpartialTask, "value")).grundy
    assert grundy is not None
    return grundy


def moves_to(part: ImpartialGame, grundy: int, task: ImpartialTask) -> Iterable[Move]:
    """The moves that leave a part with this Grundy value."""
    if direct := solver_of(part).moves_to:
        return direct(part, grundy)
    return (move for move, option in part.options() if grundy_of(option, task) == grundy)
