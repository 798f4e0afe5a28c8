"""Loopy partizan games in normal play: by their whole graph, or by adding the parts' values."""

from __future__ import annotations

import contextlib
import functools
import math
from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import islice

from cgt.base.errors import LimitReached, TooLarge
from cgt.base.limits import checkpoint, limits, time_left
from cgt.model.claims import parts_of, position_key
from cgt.model.game import Game, Move
from cgt.model.partizan import PartizanGame, wins_first
from cgt.model.sums import ValueGame, summands
from cgt.model.task import DRAW, LOSS, MOST_MOVES, RESULT_NUMBERS, PartizanTask, Result, Task
from cgt.model.working import NoValue
from cgt.search.loopy import partizan_value
from cgt.search.loopy.graph import TooManyPositions
from cgt.search.loopy.progress import progress_moves
from cgt.solving.loopy import whole
from cgt.solving.partizan_sums import part_value
from cgt.values import Value, value
from cgt.values.loopy import LoopyValue, SidlingFailed

Worth = Value | LoopyValue

_SMALL_SUM = 2_000  # positions; a larger sum is first valued from its parts
_UNASKED_SUM = 30_000  # positions that are searched for progress, unless moves were asked for
_UNASKED_VALUE = 600  # positions in a part
_UNASKED_SECONDS = 8.0


def solve(position: PartizanGame, task: PartizanTask) -> None:
    in_parts = not task.plain and len(_parts(position)) > 1
    if task.needs("result") or task.needs("moves"):
        with contextlib.suppress(TooManyPositions):
            whole.solve(position, task, _SMALL_SUM if in_parts else math.inf)
    if task.needs("value") or not task.decided:
        try:
            _record(position, value_of(position, task), task, in_parts)
        except SidlingFailed:
            task.working.add(NoValue())
        except TooLarge:
            if task.needs("value"):
                raise
    elif not task.explicit:
        _try_for_value(position, task)
    if not task.decided:
        whole.solve(position, task)
    if task.needs("moves"):
        _find_moves(position, task)


def _record(position: PartizanGame, worth: Worth, task: PartizanTask, in_parts: bool) -> None:
    task.using("adding values" if in_parts else "sidling")
    task.value, task.outcome, task.result = worth, worth.outcome, _result(worth, position.turn)


def _try_for_value(position: PartizanGame, task: PartizanTask) -> None:
    """A value can cost far more than the result, so an unasked one is rationed."""
    seconds = min(_UNASKED_SECONDS, (time_left() or math.inf) / 4)
    gives_up = LimitReached, SidlingFailed, TooLarge, TooManyPositions
    with contextlib.suppress(*gives_up), limits(seconds):
        task.value = value_of(position, task.related(PartizanTask), _UNASKED_VALUE)


def _find_moves(position: PartizanGame, task: PartizanTask) -> None:
    result_of = _results_by_values(task)

    def keeping(wanted: int) -> Iterator[Move]:
        return (move for move, option in position.options() if result_of(option) == wanted)

    try:
        if task.result != "win":
            task.set_moves(keeping(DRAW) if task.result == "draw" else ())
            return
        task.suggested_moves = list(islice(keeping(LOSS), MOST_MOVES))
        most = math.inf if task.explicit else _UNASKED_SUM
        moves = progress_moves(position, result_of, most)
        task.set_moves(moves)
        task.working.add(whole.Slower([move for move in task.suggested_moves if move not in moves]))
    except TooManyPositions:
        task.unlisted = True
    except SidlingFailed:
        whole.solve(position, task)


def _results_by_values(task: Task) -> Callable[[PartizanGame], int]:
    """What gives the result of any position. Many positions have parts of the same values."""

    @functools.cache
    def of_values(values: tuple[Worth, ...], starter: int) -> int:
        return RESULT_NUMBERS[_result(_total(values), starter)]

    return lambda position: of_values(tuple(_values(position, task)), position.turn)


def _result(worth: Worth, starter: int) -> Result:
    if isinstance(worth, LoopyValue):
        return worth.result(starter)
    return "win" if wins_first(worth.outcome, starter) else "loss"


def _parts(position: Game) -> list[Game]:
    return [
        component
        for part in summands(position)
        for component in (parts_of(part) if part.loopy else (part,))
    ]


def value_of(position: Game, task: Task, most: float = math.inf) -> Worth:
    """The sum of the parts' values. `SidlingFailed` is raised if one of them is not found."""
    return _total(_values(position, task, most))


def _total(values: Iterable[Worth]) -> Worth:
    total: Worth = value(0)
    for worth in values:
        total += worth
    return total


def _values(position: Game, task: Task, most: float = math.inf) -> Iterator[Worth]:
    known: dict[Hashable, Worth] = task.cache.table(("loopy values", task.plain), dict)
    for part in [position] if task.plain else _parts(position):
        checkpoint()
        if isinstance(part, ValueGame):
            yield part.value
            continue
        if (key := position_key(part)) not in known:
            known[key] = partizan_value(part, known, most) if part.loopy else part_value(part, task)
        yield known[key]
