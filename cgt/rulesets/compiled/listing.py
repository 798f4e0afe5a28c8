"""The one function by which the analysis of cycles reaches a rule. See `engine.cycles.table`.

Unlike `expanding`, it lists every option, since any of them may hold out longest.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import Any

import numba

from cgt.engine.compiling import Translation
from cgt.engine.cycles.table import AGAIN, LEAST_IMAGE, SIDE, TOO_MANY_OPTIONS, WON, WORDS
from cgt.engine.cycles.workspace import Hooks
from cgt.engine.jit import WORD, Words, inline, numba_type
from cgt.engine.structs import RAISED, address_of
from cgt.model.task import LOSS, WIN
from cgt.rulesets.at import each
from cgt.rulesets.compiled.board_tables import tables_of
from cgt.rulesets.compiled.cells import from_words, high_word, low_word, no_cells
from cgt.rulesets.compiled.contest_tables import ContestTables, add_keys, least_image
from cgt.rulesets.compiled.expanding import (
    LEAN,
    STUCK,
    add_winning_sets,
    at_maker,
    declared_by,
    never,
)
from cgt.rulesets.compiled.full_at import EXTRA_BITS, FullAtType, full_at
from cgt.rulesets.compiled.twins import AtType
from cgt.rulesets.compiled.users_at import UsersAtType, as_type
from cgt.rulesets.compiled.winning_sets import matches
from cgt.rulesets.geometry import Geometry, Grid
from cgt.rulesets.rule import BoardRule

_LISTS = (ContestTables._numba_type_, numba_type(Words), WORD)

_listers: dict[Hashable, Any] = {}


def hooks_of(rule: BoardRule, geometry: Geometry, misere: bool, symmetric: bool) -> Hooks:
    """Compile a rule and its goal for a board. Only a grid can be `symmetric`."""
    width, listed = 64 if geometry.size <= 64 else 128, not isinstance(geometry, Grid)
    rule = rule if symmetric else replace(rule, symmetry=None)
    board = tables_of(rule, geometry, None)
    tables = ContestTables(board=board, impartial=rule.impartial, barred=-1)
    add_keys(tables, rule, geometry, 0)
    set_size = add_winning_sets(tables, rule, geometry, width)
    at_type = FullAtType(UsersAtType(AtType(width, listed), False), declared_by(rule))
    sign = -1 if misere else 1
    return Hooks(
        lister=address_of(_compile(rule, at_type, set_size), *_LISTS),
        context=tables.address,
        stuck=[sign * result for result in STUCK[rule.stuck]],
        beaten=WIN if misere else LOSS,
        is_narrow=width == 64 and not rule.stock,
        cells=0 if rule.stock else geometry.size,
        views=1 + int(tables.views[1]),
        owners=tables,
    )


def _compile(rule: BoardRule, at_type: FullAtType, set_size: int) -> Any:
    functions = [rule.function, rule.goal] if rule.goal and not set_size else [rule.function]
    moves, *goal = (Translation(function, {id(each): each}) for function in functions)
    key = moves.key, *(each.key for each in goal), at_type, set_size
    if key not in _listers:
        for translation in (moves, *goal):
            with translation.compiling():
                translation.dispatcher.compile((at_type,))
        with moves.compiling():
            reaches = goal[0].dispatcher if goal else never
            lister = _lister(moves.dispatcher, reaches, at_type, set_size)
            _listers[key] = numba.njit(_LISTS, **LEAN)(lister)
    return _listers[key]


@inline
def _write(
    tables: ContestTables, words: Words, at: int, a: int, b: int, extra: int, side: int
) -> None:
    """Write the least image of a position."""
    a, b = least_image(tables, a, b, side)
    words[at], words[at + 1], words[at + 4] = low_word(a), low_word(b), tables.views[side]
    words[at + 2], words[at + 3] = high_word(a) | low_word(extra), high_word(b) | high_word(extra)


def _lister(moves: Any, reaches: Any, at_type: FullAtType, set_size: int) -> Callable[..., int]:
    make, twin, width = at_maker(at_type), at_type.inner.twin, at_type.inner.cells.bits
    has_sets, size, has_stock = set_size > 0, max(set_size, 1), any(at_type.declared[2:])

    def lister(tables: ContestTables, words: Words, request: int) -> int:
        like, extra, side, at = no_cells(width), no_cells(EXTRA_BITS), words[4] & SIDE, 0
        a, b = from_words(like, words[0], words[2]), from_words(like, words[1], words[3])
        if has_stock:
            extra = from_words(extra, words[2], words[3])
        if request == LEAST_IMAGE:
            if not words[4] & WON:
                _write(tables, words, 0, a, b, extra, side)
            return 0
        seen = 0 if tables.impartial else side
        mine, theirs = b & ~a if seen else a & ~b, a & ~b if seen else b & ~a
        for result in moves(make(tables, seen, mine, theirs, a & b, extra)):
            after, reached = as_type(twin, result.inner), False
            at += WORDS
            if after.cells & ~(a | b):
                return RAISED
            if at == len(words):
                return TOO_MANY_OPTIONS
            if not has_sets:
                if reaches(full_at(result, result.inner, result.extra, 0, 0)):
                    reached = True
            elif seen != tables.barred:
                reached = matches(tables.winning, after.mine, size)[0] != 0
            if reached:
                words[at] = words[at + 1] = words[at + 2] = words[at + 3] = 0
                words[at + 4] = WON
                continue
            first = (after.theirs if seen else after.mine) | after.empty
            second = (after.mine if seen else after.theirs) | after.empty
            mover = side if result.repeats else 1 - side
            _write(tables, words, at, first, second, result.extra, mover)
            words[at + 4] |= AGAIN if result.repeats else 0
        return at // WORDS

    return lister
