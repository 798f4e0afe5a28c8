"""Loopy impartial games in normal play. A sum is solved from Smith's values of its parts."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from cgt.base.limits import checkpoint
from cgt.model.claims import parts_of, position_key
from cgt.model.game import Move
from cgt.model.impartial import ImpartialGame
from cgt.model.sums import PartMove, Sum
from cgt.model.task import ImpartialTask, Result
from cgt.search.loopy import SmithValues
from cgt.search.loopy.known import analysis_of
from cgt.solving import sums
from cgt.solving.loopy import whole
from cgt.values import Value, value
from cgt.values.loopy import InfiniteNimber

Smith = Value | InfiniteNimber

_RESULTS: dict[str, Result] = {"N": "win", "P": "loss", "D": "draw"}
_UNASKED_MOVES = 500_000  # in a larger graph the value is found only if it is asked for


class SmithParts(NamedTuple):
    """Smith's value of each part of a sum."""

    values: list[Smith]


def solve(position: ImpartialGame, task: ImpartialTask) -> None:
    if not task.plain and (type(position) is Sum or len(_live(position)) > 1):
        _by_parts(position, task)
        if task.needs("length") and task.result != "draw":
            whole.solve(position, task)
        return
    found = whole.solve(position, task)
    cheap = found is not None and len(found.graph.arcs[0].targets) <= _UNASKED_MOVES
    if task.needs("value") or (cheap and not task.explicit):
        _record(_smith(position, task)[position], task)


def _by_parts(position: ImpartialGame, task: ImpartialTask) -> None:
    parts = position.parts if type(position) is Sum else (position,)
    task.using("Smith's generalised Sprague-Grundy theory")
    values = [_value(part, task) for part in parts]
    _record(_total(values), task)
    if type(position) is Sum:
        task.working.add(SmithParts(values))
    if not task.needs("moves"):
        return
    moves: Iterable[PartMove] = ()
    if task.result != "loss":
        moves = (_winning if task.result == "win" else _drawing)(parts, values, task)
    task.set_moves(move if type(position) is Sum else move.move for move in moves)


def _record(worth: Smith, task: ImpartialTask) -> None:
    task.result = _RESULTS[worth.outcome]
    if isinstance(worth, Value):
        task.grundy = worth.grundy
    else:
        task.value = worth


def _live(position: ImpartialGame) -> list[ImpartialGame]:
    return [component for component in parts_of(position) if not component.is_over]


def _smith(component: ImpartialGame, task: ImpartialTask) -> SmithValues:
    return analysis_of([component], task.cache).smith


def _value(part: ImpartialGame, task: ImpartialTask) -> Smith:
    checkpoint()
    if not part.loopy:
        return Value.nimber(sums.grundy_of(part, task))
    return _total(_smith(component, task)[component] for component in _live(part))


def _total(values: Iterable[Smith]) -> Smith:
    total: Smith = value(0)
    for worth in values:
        total = total + worth
    return total


def _others(values: list[Smith]) -> Iterator[Smith]:
    """For each part, what all the others are worth."""
    return (_total(values[:index] + values[index + 1 :]) for index in range(len(values)))


def _drawing(
    parts: tuple[ImpartialGame, ...], values: list[Smith], task: ImpartialTask
) -> Iterator[PartMove]:
    for number, (part, rest) in enumerate(zip(parts, _others(values), strict=True), 1):
        for move, option in part.options():
            if (rest + _value(option, task)).outcome == "D":
                yield PartMove(number, move)


def _winning(
    parts: tuple[ImpartialGame, ...], values: list[Smith], task: ImpartialTask
) -> Iterator[PartMove]:
    """The moves to a total of 0 that make progress.

    Any move that can never be undone does. So does a move to the least sum of ranks: that is less
    than it was after the winner's last move, since whatever the loser raised can be reversed.
    Ranks say nothing of a part without cycles, or of a move that splits a part.
    """
    all_ranked = True
    changes: list[tuple[int, int]] = []
    undoable: list[tuple[PartMove, tuple[int, int] | None]] = []
    for number, (part, rest) in enumerate(zip(parts, _others(values), strict=True), 1):
        if not isinstance(rest, Value) or rest.grundy is None:
            continue
        for move, change, is_final in _moves_to(part, rest, task):
            if change is None:
                all_ranked = False
            else:
                changes.append(change)
            if is_final:
                yield PartMove(number, move)
            else:
                undoable.append((PartMove(number, move), change))
    least = min(changes) if all_ranked else None
    yield from (move for move, change in undoable if change == least)
    task.working.add(whole.Slower([move for move, change in undoable if change != least]))


def _moves_to(
    part: ImpartialGame, worth: Value, task: ImpartialTask
) -> Iterator[tuple[Move, tuple[int, int] | None, bool]]:
    """The moves to a nimber, each with any change in rank, and whether it can never be undone."""
    if not part.loopy:
        yield from ((move, None, True) for move in sums.moves_to(part, worth.grundy or 0, task))
        return
    before = _live(part)
    grundy, stage = _rank(before, task)
    for move, option in part.options():
        if _value(option, task) != worth:
            continue
        if not option.loopy or len(after := _live(option)) > len(before):
            yield move, None, True
        else:
            new_grundy, new_stage = _rank(after, task)
            yield move, (new_grundy - grundy, new_stage - stage), _is_final(before, after, task)


def _is_final(before: list[ImpartialGame], after: list[ImpartialGame], task: ImpartialTask) -> bool:
    """Whether the component in which a move was made is sure never to come back."""
    old, new = (Counter(map(position_key, components)) for components in (before, after))
    left = [component for component in before if position_key(component) in old - new]
    reached = [component for component in after if position_key(component) in new - old]
    if not left or not reached:
        return bool(left)
    found = analysis_of(left[:1], task.cache)
    return reached[0] in found and not found.can_return(left[0], reached[0])


def _rank(components: list[ImpartialGame], task: ImpartialTask) -> tuple[int, int]:
    """The sums of the Grundy values and of the stages, over those components that have them."""
    ranks = [rank for each in components if (rank := _smith(each, task).rank(each)) is not None]
    return sum(rank.grundy for rank in ranks), sum(rank.stage for rank in ranks)
