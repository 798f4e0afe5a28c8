"""How much work a position is. That only chooses between two exact methods."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import lru_cache
from random import Random

from cgt.base.limits import checkpoint
from cgt.rulesets.geometry import Grid, Position
from cgt.rulesets.isomorphism import forms_pay, graph_key, may_merge
from cgt.rulesets.rule import BoardRule
from cgt.rulesets.symmetry import cropped

_LINES, _LONGEST_LINE = 3, 200
_OVERESTIMATE = 300  # A tree holds each position many times.
_FEW_CELLS, _FEW_CELLS_IF_FORMS_PAY = 10, 21


@lru_cache(maxsize=1024)
def size_of(rule: BoardRule, position: Position, most: int, whole: bool = False) -> int:
    """How many moves lie below a position, if that is at most `most`; or else some larger number.

    Parts are counted one by one, unless the position must be searched `whole`.
    """

    if may_merge(rule, position.geometry) and _is_little(rule, position):
        return _size_up_to_isomorphism(rule, position, most, whole)

    def parts(position: Position) -> list[Position]:
        found = [position] if whole else rule.split(position)
        shifts = rule.symmetry is not None and isinstance(position.geometry, Grid)
        return list(map(cropped, found)) if shifts and len(found) > 1 else found

    waiting = list(dict.fromkeys(parts(position)))
    if any(_looks_larger(rule, part, most * _OVERESTIMATE) for part in waiting):
        return most + 1
    seen, met, moves = set(waiting), set(), 0
    while waiting and moves <= most:
        checkpoint()
        options = _options(rule, waiting.pop())
        moves += len(options)
        for option in options:
            if option not in met:
                met.add(option)
                fresh = [part for part in parts(option) if part not in seen]
                seen.update(fresh)
                waiting += fresh
    return moves


def _is_little(rule: BoardRule, position: Position) -> bool:
    """Whether isomorphism may bring a position within reach, however large its game tree."""
    most = _FEW_CELLS_IF_FORMS_PAY if forms_pay(rule, position.geometry) else _FEW_CELLS
    return position.cells.bit_count() <= most


@dataclass(frozen=True)
class _Part:
    """A position that equals those isomorphic to it, on any board."""

    key: Hashable
    position: Position = field(compare=False)


def _size_up_to_isomorphism(rule: BoardRule, position: Position, most: int, whole: bool) -> int:
    seen, moves = set(_parts(rule, position, whole)), 0
    waiting = list(seen)
    while waiting and moves <= most:
        checkpoint()
        count, reached = _expanded(rule, waiting.pop(), whole)
        moves += count
        waiting += reached - seen
        seen |= reached
    return moves


@lru_cache(maxsize=1 << 14)
def _parts(rule: BoardRule, position: Position, whole: bool) -> frozenset[_Part]:
    found = [position] if whole else rule.split(position)
    return frozenset(_Part(graph_key(rule, part), part) for part in found)


@lru_cache(maxsize=1 << 14)
def _expanded(rule: BoardRule, part: _Part, whole: bool) -> tuple[int, set[_Part]]:
    """How many moves a part has, and the parts that they leave. The boards of a sweep share it."""
    options = _options(rule, part.position)
    return len(options), set().union(*(_parts(rule, option, whole) for option in options))


def _options(rule: BoardRule, position: Position) -> list[Position]:
    sides = (0,) if rule.is_impartial else (0, 1)
    return [option for side in sides for option in rule.options(position, side)]


def _looks_larger(rule: BoardRule, start: Position, most: int) -> bool:
    """Knuth's estimate of the game tree, along a few random lines through the largest parts.

    It spares a plainly large position the time of being counted.
    """
    chance, total = Random(0), 0
    for _ in range(_LINES):
        position, width = start, 1
        for _ in range(_LONGEST_LINE):
            checkpoint()
            options = _options(rule, position)
            width *= len(options)
            total += width
            if total > most * _LINES:
                return True
            parts = rule.split(chance.choice(options)) if options else []
            if not parts:
                break
            position = max(parts, key=lambda part: part.cells.bit_count())
    return False
