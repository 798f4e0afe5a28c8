"""The three functions by which the engine reaches a rule on a board. See `general.records`."""

from __future__ import annotations

import functools
from collections.abc import Callable, Hashable, Sequence
from itertools import product
from typing import Any

import numba

from cgt.engine.compiling import Translation
from cgt.engine.general.records import EITHER, LEFTS, NO_ROOM, NODES, OWN, Node
from cgt.engine.general.workspace import Hooks
from cgt.engine.jit import WORD, Array, inline, kernel
from cgt.engine.solver import State, load
from cgt.engine.structs import RAISED, address_of, call
from cgt.rulesets.at import each
from cgt.rulesets.compiled import keys
from cgt.rulesets.compiled.board_tables import FORMS, MOST_SHARING_CELLS, BoardTables, tables_of
from cgt.rulesets.compiled.cells import from_words, high_word, low_word, no_cells
from cgt.rulesets.compiled.steps import sideways, union_over, up_and_down
from cgt.rulesets.compiled.twins import AtType, compile_methods, new_at
from cgt.rulesets.compiled.users_at import UsersAtType, as_type
from cgt.rulesets.geometry import Geometry, Graph
from cgt.rulesets.rule import BoardRule, RuleFunction

_LEAN = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
_DESCRIBES = (BoardTables._numba_type_, NODES, WORD)
_LISTS = (*_DESCRIBES, WORD, WORD)

_listers: dict[Hashable, Any] = {}


def hooks_of(
    rule: BoardRule,
    geometry: Geometry,
    places: Sequence[int] | None,
    renumbered: bool,
    replay: Callable[[State], object],
) -> Hooks:
    """Compile a rule for a whole board, or for only some `places` of a grid.

    `renumbered` says that the cells have other numbers than they have in Python.
    """
    tables = tables_of(rule, geometry, places)
    bits = 64 if tables.size <= 64 else 128
    listed = places is not None or isinstance(geometry, Graph)
    at_type = UsersAtType(AtType(bits, listed), renumbered)
    if callable(rule.parts):
        split = _lister(rule.parts, at_type)
    else:
        split = address_of(_splitter(bits, listed), *_LISTS) if rule.parts else 0
    return Hooks(
        options=_lister(rule.function, at_type),
        split=split,
        describe=address_of(_describer(bits, listed), *_DESCRIBES),
        context=tables.address,
        movers=LEFTS if rule.impartial else EITHER if rule.shared else OWN,
        stride=0 if listed else tables.columns % 64,
        width=tables.key_words,
        sized=True,
        splits=rule.parts is not None,
        replay=replay,
        owners=tables,
        ends=rule.is_known_to_end,
        family=rule if tables.by_form and tables.size <= MOST_SHARING_CELLS else None,
    )


def warm_up() -> None:
    """Compile and cache what rules share, on every kind of board."""
    load(FORMS)
    for bits, listed in product((64, 128), (False, True)):
        _splitter(bits, listed), _describer(bits, listed)
        compile_methods(AtType(bits, listed))


def _lister(function: RuleFunction, at_type: UsersAtType) -> int:
    """The address of a function that writes on the stack what a user's function yields."""
    translation = Translation(function, {id(each): each})
    key = translation.key, at_type
    if key not in _listers:
        results, twin, bits = translation.dispatcher, at_type.twin, at_type.cells.bits

        def lister(tables: BoardTables, stack: Array, at: int, side: int, top: int) -> int:
            node, like = stack[at], no_cells(bits)
            a, b = from_words(like, node.w0, node.w2), from_words(like, node.w1, node.w3)
            mine, theirs = b & ~a if side else a & ~b, a & ~b if side else b & ~a
            board = from_words(like, tables.all_low, tables.all_high)
            before = new_at(twin, tables, side, mine, theirs, a & b, board)
            for result in results(as_type(at_type, before)):
                after = as_type(twin, result)
                if top == len(stack):
                    return NO_ROOM
                if after.cells & ~(a | b):
                    return RAISED
                first = (after.theirs if side else after.mine) | after.empty
                second = (after.mine if side else after.theirs) | after.empty
                node = stack[top]
                node.w0, node.w1, node.span = low_word(first), low_word(second), 1
                node.w2, node.w3 = high_word(first), high_word(second)
                top += 1
            return top

        with translation.compiling():
            results.compile((at_type,))
            _listers[key] = numba.njit(_LISTS, **_LEAN)(lister)
    return address_of(_listers[key], *_LISTS)


@inline
def _sets_of(like: int, node: Node) -> tuple[int, int]:
    return from_words(like, node.w0, node.w2), from_words(like, node.w1, node.w3)


@functools.cache
def _splitter(bits: int, listed: bool) -> Callable[..., int]:
    def split(tables: BoardTables, stack: Array, at: int, side: int, top: int) -> int:
        a, b = _sets_of(no_cells(bits), stack[at])
        waiting = a ^ b if tables.ignores_empty else a | b
        while waiting:
            part = ahead = waiting & -waiting
            while ahead:
                waiting &= ~ahead
                if listed:
                    ahead = union_over(
                        tables.touching if tables.corners else tables.neighbours, ahead
                    )
                else:
                    row = ahead | sideways(tables, ahead)
                    ahead = row | up_and_down(tables, row if tables.corners else ahead)
                ahead &= waiting
                part |= ahead
            if top == len(stack):
                return NO_ROOM
            node = stack[top]
            node.w0, node.w1, node.span = low_word(a & part), low_word(b & part), 1
            node.w2, node.w3 = high_word(a & part), high_word(b & part)
            top += 1
        return top

    return kernel(_LISTS, allocates=False, **_LEAN)(split)


@functools.cache
def _describer(bits: int, listed: bool) -> Callable[..., int]:
    def describe(tables: BoardTables, stack: Array, at: int) -> int:
        a, b = _sets_of(no_cells(bits), stack[at])
        if not listed:
            keys.set_key(tables, stack[at], keys.on_grid(tables, a, b))
        elif not (tables.by_form and call(tables.by_form, tables, stack, at) == 1):
            keys.set_key(tables, stack[at], keys.on_list(tables, a, b))
        return 0

    return kernel(_DESCRIBES, allocates=False, **_LEAN)(describe)
