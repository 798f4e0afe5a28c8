"""The whole numbers that make up a position, where they can be drawn as heaps of counters.

Numbers may also be codes: the marks on the cells of a board, or sets as bits. Heaps would be a
wrong picture of those, so a few moves are looked at first.
"""

from __future__ import annotations

import dataclasses
import functools
from collections.abc import Iterator
from itertools import islice
from typing import Any
from weakref import WeakSet

from cgt.base.errors import LimitReached
from cgt.model.functions import FunctionPosition
from cgt.model.game import Game
from cgt.model.kinds import kind_of

MOST_HEAPS = 40
_FEWEST_CELLS = 4
_FEWEST_BITS = 7  # in fewer, a count may look like a set by chance
_OPTIONS_LOOKED_AT = 30
_MOVES_LOOKED_AHEAD = 12

_games_of_codes: WeakSet[Any] = WeakSet()
"""Near the end of a game too few moves are left to tell, so the verdict on its start is kept."""


def numbers_of(position: Any) -> list[tuple[str, int]]:
    """The whole numbers that make up a position, with their names; none if it has anything else."""
    if isinstance(position, FunctionPosition):
        rule, state = position.rule, position.state
        fields = [("", state)]
        if rule.spread and type(state) is tuple and len(state) == len(rule.parameters) > 1:
            fields = list(zip(rule.parameters, state, strict=True))
    elif dataclasses.is_dataclass(position):
        names = [field.name for field in dataclasses.fields(position) if field.name != "turn"]
        fields = [(name, getattr(position, name, None)) for name in names]
    else:
        return []
    if len(fields) == 1 and type(fields[0][1]) is tuple:
        fields = [("", number) for number in fields[0][1]]
    whole = all(type(number) is int and number >= 0 for _, number in fields)
    return fields if whole and len(fields) <= MOST_HEAPS else []


def is_heaps(position: Game) -> bool:
    """Whether heaps are a true picture. They cannot show a goal, or what is hidden."""
    kind = kind_of(position)
    if not (kind.last_move_wins or kind.for_points) or not numbers_of(position):
        return False
    game = position.rule if isinstance(position, FunctionPosition) else type(position)
    if game not in _games_of_codes and _has_codes(position):
        _games_of_codes.add(game)
    return game not in _games_of_codes


@functools.lru_cache(maxsize=256)
def _has_codes(position: Game) -> bool:
    try:
        return _marks_cells(position) or _has_bit_sets(position)
    except LimitReached:
        raise
    except Exception:  # A fault further on in the rules is reported when play gets there.
        return False


def _sizes(position: Game) -> list[int]:
    return [size for _, size in numbers_of(position)]


def _options(position: Game) -> list[Game]:
    return [option for _, option in islice(position.options(), _OPTIONS_LOOKED_AT)]


def _marks_cells(position: Game) -> bool:
    """Whether there are several numbers, and a move turns a 0 into a mark out of nothing."""
    before = _sizes(position)
    if len(before) < _FEWEST_CELLS:
        return False
    return any(
        sum(after) > sum(before)
        and any(new and not old for old, new in zip(before, after, strict=True))
        for after in map(_sizes, _options(position))
        if len(after) == len(before)
    )


def _has_bit_sets(position: Game) -> bool:
    """Whether one of the numbers only ever has bits set, cleared or moved, and in many places."""
    touched = dict.fromkeys(range(len(_sizes(position))), 0)
    for before, after in _changes(position):
        for field in list(touched):
            if _is_change_of_set(before[field], after[field]):
                touched[field] |= before[field] ^ after[field]
            else:
                del touched[field]
        if not touched:
            break
    return any(bits.bit_count() >= _FEWEST_BITS for bits in touched.values())


def _changes(position: Game) -> Iterator[tuple[list[int], list[int]]]:
    """The numbers before and after each move, along one short line of play."""
    before = _sizes(position)
    for _ in range(_MOVES_LOOKED_AHEAD):
        alike = [option for option in _options(position) if len(_sizes(option)) == len(before)]
        if not alike:
            return
        for option in alike:
            yield before, _sizes(option)
        position = alike[len(alike) // 2]
        before = _sizes(position)


def _is_change_of_set(before: int, after: int) -> bool:
    added, removed = after & ~before, before & ~after
    return not added or not removed or added.bit_count() == removed.bit_count() == 1
