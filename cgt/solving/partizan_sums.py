"""Sums with a partizan part: each part is valued by its own best method, and the values add."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from cgt.base.errors import Declined, TooLarge
from cgt.base.limits import checkpoint
from cgt.model.claims import position_key
from cgt.model.entry import solver_of
from cgt.model.game import Game, Move
from cgt.model.impartial import ImpartialGame
from cgt.model.partizan import PartizanGame, outcome_of, wins_first
from cgt.model.sums import Negative, PartizanSum, PartMove, ValueGame
from cgt.model.task import ImpartialTask, PartizanTask, Task
from cgt.model.working import PartValues
from cgt.search.partizan import record_outcome
from cgt.search.winner import without_opposites
from cgt.solving.methods import has_shortcut, plain_search, work_on
from cgt.values import Value, value
from cgt.values.infinitesimals import first_remote_star

_FEW_MOVES = 500
_QUICK_NIMBER = 64


class _Total(NamedTuple):
    """A sum with its nimbers kept apart: comparing with *1000 is instant, adding it may not be."""

    partizan: Value
    nim: int

    def plus(self, *values: Value) -> _Total:
        partizan, nim = self
        for worth in values:
            if worth.grundy is None:
                partizan += worth
            else:
                nim ^= worth.grundy
        return _Total(partizan, nim)

    @property
    def outcome(self) -> str:
        star = Value.nimber(self.nim)
        return outcome_of(not self.partizan <= star, not self.partizan >= star)


def solve(position: PartizanSum, task: PartizanTask) -> None:
    if task.misere:
        raise Declined("Values do not add in misère play.")
    if task.explicit and not task.needs("value") and _by_search(position, task):
        return
    task.using("adding values")
    values = [part_value(part, task) for part in position.parts]
    task.working.add(PartValues(values))
    total = _Total(value(0), 0).plus(*values)
    record_outcome(position, total.outcome, task)
    if task.needs("moves"):
        task.set_moves(_winning_moves(position, values, task) if task.result == "win" else ())
    if task.needs("value"):
        task.value = total.partizan + Value.nimber(total.nim)
    elif not task.explicit and (total.nim <= _QUICK_NIMBER or total.partizan.is_number):
        with contextlib.suppress(TooLarge):
            task.value = total.partizan + Value.nimber(total.nim)


def _by_search(position: PartizanSum, task: PartizanTask) -> bool:
    """Find the winner without valuing the parts that only the plain search could value.

    Opposite parts cancel, and those with a method of their own are valued. Returns False if
    that is all of them.
    """
    keyed = without_opposites([(position_key(part), part) for part in position.parts], task)
    parts = [part for _, part in keyed]
    searched = [part for part in parts if not _has_method(part, task)]
    if not searched and (task.needs("moves") or len(parts) == len(position.parts)):
        return False
    total = _Total(value(0), 0).plus(*(part_value(p, task) for p in parts if _has_method(p, task)))
    if not searched:
        task.using("adding values")
        record_outcome(position, total.outcome, task)
        return True
    if total.nim > _QUICK_NIMBER:
        return False
    task.using("search")
    rest = ValueGame(total.partizan + Value.nimber(total.nim))
    simpler = PartizanSum((*searched, rest), position.turn)
    found = task.related(PartizanTask, "result")
    plain_search(simpler, found)
    task.result, task.outcome = found.result, found.outcome
    if task.needs("moves"):
        options = position.options() if task.result == "win" else ()
        task.set_moves(move for move, option in options if not _mover_wins(option, task))
    return True


def _mover_wins(position: PartizanGame, task: Task) -> bool:
    return work_on(position, task.related(PartizanTask, "result")).result == "win"


def _has_method(part: Game, task: Task) -> bool:
    game = part.game if isinstance(part, Negative) else part
    return isinstance(game, ValueGame) or has_shortcut(game, task)


def solve_negative(position: Negative, task: PartizanTask) -> None:
    """-G is G with the players exchanged, so the methods of G serve."""
    found = PartizanTask(task.ask, task.explicit, task.misere, task.plain, task.cache)
    try:
        work_on(position.game.with_turn(1 - position.turn), found)
    finally:
        task.methods += found.methods
        task.result, task.best_moves = found.result, found.best_moves
        task.more_moves, task.unlisted = found.more_moves, found.unlisted
        task.outcome = {"L": "R", "R": "L"}.get(found.outcome or "", found.outcome)
        task.value = None if found.value is None else -found.value


def part_value(part: Game, task: Task) -> Value:
    """The value of one part. The methods that it took are named in `task`."""
    if isinstance(part, ValueGame):
        return part.value
    kind = ImpartialTask if isinstance(part, ImpartialGame) else PartizanTask
    found: Any = work_on(part, task.related(kind, "value"))
    for method in found.methods:
        task.using(method)
    worth: Value = Value.nimber(found.grundy) if kind is ImpartialTask else found.value
    return worth


def _winning_moves(position: PartizanSum, values: Sequence[Value], task: Task) -> Iterator[Move]:
    side = position.turn
    for index, part in enumerate(position.parts):
        rest = _Total(value(0), 0).plus(*values[:index], *values[index + 1 :])
        if isinstance(part, PartizanGame):
            moves = _tried_in_turn(part.with_turn(side), rest, side, task)
        else:
            moves = _impartial_moves(part, rest, side, task)
        yield from (PartMove(index + 1, move) for move in moves)


def _wins(after: _Total, side: int) -> bool:
    return not wins_first(after.outcome, 1 - side)


def _tried_in_turn(part: Game, rest: _Total, side: int, task: Task) -> Iterator[Move]:
    for move, option in part.options():
        checkpoint()
        if _wins(rest.plus(part_value(option, task)), side):
            yield move


def _impartial_moves(part: ImpartialGame, rest: _Total, side: int, task: Task) -> Iterator[Move]:
    """All remote stars have the same effect. If they win, so does nearly every move, and trying
    soon finds enough. If not, only a few Grundy values win, and a formula can aim at those.
    """
    moves_to = solver_of(part).moves_to
    remote = first_remote_star(rest.partizan)
    few = next(islice(part.options(), _FEW_MOVES, None), None) is None
    if moves_to is None or few or _wins(_Total(rest.partizan, remote), side):
        yield from _tried_in_turn(part, rest, side, task)
        return
    for nim in range(remote):
        checkpoint()
        if _wins(_Total(rest.partizan, nim), side):
            yield from moves_to(part, nim ^ rest.nim)
