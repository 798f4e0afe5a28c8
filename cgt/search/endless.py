"""Noticing a line of play that never seems to end.

No test can decide that, and real games run to millions of moves. So a line is given up only
when two signs agree. Its position has grown far past every number that the start and the rule
mention; and where the trend can be continued, positions far further on still have moves.
"""

from __future__ import annotations

import copy
import dataclasses
from collections.abc import Callable, Mapping
from fractions import Fraction
from numbers import Real
from time import monotonic
from types import CodeType, ModuleType
from typing import Any, NamedTuple

from cgt.base.errors import LimitReached, RulesError
from cgt.base.words import count, printable
from cgt.model.bytecode import codes_in
from cgt.model.entry import is_built_in
from cgt.model.game import Game

_FAR, _LONG = 50_000, 1500  # the least by which a number, or a length, must have overshot
_HUGE = 1 << 64  # A larger number is judged by its length.
_MOST_OBJECTS = 100_000
_STRIDE = 2520  # moves; a multiple of every short period
_PROBE_SECONDS = 0.2


class Extent(NamedTuple):
    """The range of the numbers in something, and its longest collection or huge number."""

    least: float
    most: float
    length: int


def check_line(at: Callable[[int], object], moves: int) -> None:
    """Raise `RulesError` if the line of positions `at(0)`, `at(1)` and on seems endless."""
    start, last = at(0), at(-1)
    if not isinstance(last, Game) or is_built_in(last):
        return
    now = _extent(last, rules=False)
    if now == _extent(at(moves // 2), rules=False) or not _beyond(now, _extent(start, rules=True)):
        return
    if not _goes_on(at(-1 - min(_STRIDE, moves // 2)), last):
        return
    steps = [repr(position)[:60] for position in (*map(at, range(4)), last)]
    raise RulesError(
        f"This game never seems to end. One line of play has passed {count(moves - 1, 'move')}: "
        f"{printable(' -> '.join([*steps[:-1], '...', steps[-1]]))}.\n"
        "Check that the rule lists no move once the game should stop, as with `if take <= n`. "
        "If the game does end, make its bound an argument of the position."
    )


def _beyond(now: Extent, known: Extent) -> bool:
    size = max(known.most, known.length)
    # A rule may count up to a product of its numbers, such as the cells of a board.
    return (
        now.least < 4 * known.least - _FAR
        or now.most > max(4 * size, min(size, 700) ** 2) + _FAR
        or now.length > max(4 * size, min(size, 70) ** 2) + _LONG
    )


def _extent(thing: object, rules: bool) -> Extent:
    """With `rules`, this takes in the constants of the code and whatever the code names."""
    least = most = 0.0
    length, stack = 0, _constants(thing) if rules else [thing]
    seen: dict[int, object] = {}
    while stack and len(seen) < _MOST_OBJECTS:
        thing = stack.pop()
        if isinstance(thing, Fraction) and thing.denominator > 1:
            stack += [thing.numerator, thing.denominator]
        elif isinstance(thing, int) and abs(thing) >= _HUGE and not rules:
            length = max(length, thing.bit_length())
        elif isinstance(thing, Real):
            number: Any = thing
            if rules or abs(number) < _HUGE:
                least, most = min(least, number), max(most, number)
        elif id(thing) not in seen:
            seen[id(thing)] = thing
            if isinstance(thing, str | bytes | tuple | frozenset):
                length = max(length, len(thing))
            stack += _contents(thing)
    return Extent(least, most, length)


def _contents(thing: Any) -> list[object]:
    if isinstance(thing, Mapping):
        return list(thing.values())
    if isinstance(thing, tuple | list | set | frozenset):
        return list(thing)
    if isinstance(thing, range):
        return [thing.start, thing.stop]
    if callable(thing) or isinstance(thing, ModuleType):
        return []
    if dataclasses.is_dataclass(thing):
        return [getattr(thing, field.name, None) for field in dataclasses.fields(thing)]
    return list(getattr(thing, "__dict__", {}).values())


def _constants(start: object) -> list[object]:
    """All that the rules name, and the numbers that are written in their code."""
    from cgt.model.walk import Walk

    met = Walk(start).met
    codes = [code for thing in met if isinstance(thing, CodeType) for code in codes_in(thing)]
    return met + [it for code in codes for it in code.co_consts if not isinstance(it, str)]


def _goes_on(earlier: object, last: Game) -> bool:
    """Whether positions ever further along the same trend still have moves."""
    for power in range(40):
        began = monotonic()
        try:
            if _continued(earlier, last, 1 << power).is_over:
                return False
        except LimitReached:
            raise
        except Exception:  # The rule does not expect to come here.
            return False
        if monotonic() - began > _PROBE_SECONDS:
            break
    return True


def _continued(before: Any, now: Any, times: int) -> Any:
    if type(before) is not type(now) or isinstance(now, bool):
        return now
    if isinstance(now, int | float):
        return now + (now - before) * times
    if type(now) is tuple and len(before) == len(now):
        return tuple(_continued(a, b, times) for a, b in zip(before, now, strict=True))
    if isinstance(now, Game) and dataclasses.is_dataclass(now):
        further = copy.copy(now)
        for name in {field.name for field in dataclasses.fields(now)} - {"turn"}:
            moved = _continued(getattr(before, name), getattr(now, name), times)
            object.__setattr__(further, name, moved)
        return further
    return now
