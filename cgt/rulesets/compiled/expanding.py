"""The one function by which alpha-beta reaches a rule on a board. See `alphabeta.records`.

The rule and its goal are compiled into it, so the search pays for one call by address a position.

It also says which options look best. Each cell has a fixed *prior*: how often a piece there
completes the goal. With a ready-made goal, a move that leaves more such cells open comes first, and
a move that lets the opponent complete the goal is left out.
"""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Hashable
from typing import Any, NamedTuple

import numba
import numpy as np

from cgt.base.bits import bits
from cgt.engine.alphabeta.records import INFINITY, LABEL_GROUP, NO_ROOM, NODES, Node
from cgt.engine.alphabeta.workspace import Hooks
from cgt.engine.compiling import Translation
from cgt.engine.hashing import scramble
from cgt.engine.jit import WORD, Array, inline
from cgt.engine.structs import RAISED, address_of
from cgt.model.task import DRAW, LOSS, WIN
from cgt.rulesets.at import each
from cgt.rulesets.compiled import winning_sets
from cgt.rulesets.compiled.board_tables import MOST_SHARING_CELLS, tables_of
from cgt.rulesets.compiled.cells import (
    from_words,
    high_word,
    low_word,
    lowest,
    no_cells,
    shifted_left,
)
from cgt.rulesets.compiled.contest_tables import ContestTables, add_keys, set_graph_key, set_key
from cgt.rulesets.compiled.full_at import EXTRA_BITS, Declared, FullAtType, full_at
from cgt.rulesets.compiled.hooks import _DESCRIBES, _describer
from cgt.rulesets.compiled.twins import AtType, new_at
from cgt.rulesets.compiled.users_at import UsersAtType, as_type
from cgt.rulesets.compiled.winning_sets import matches
from cgt.rulesets.geometry import Geometry, Grid
from cgt.rulesets.goals import is_ready_made, placements
from cgt.rulesets.rule import BoardRule
from cgt.rulesets.stock import HAND_BITS, NO_STOCK

LEAN = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "error_model": "numpy"}
_EXPANDS = (ContestTables._numba_type_, NODES, WORD, WORD)
STUCK = {"loss": (LOSS, LOSS), "draw": (DRAW, DRAW), "win": (WIN, WIN)}
STUCK |= {"left": (WIN, LOSS), "right": (LOSS, WIN)}

# What each thing adds to the promise of a move. The search's history adds up to 1 << 15.
_BEST_PRIOR = 1 << 10
_THREAT = 1 << 10
_POINT, _MOST_POINTS = 1 << 13, 1 << 10
_AGAIN = 1 << 15
_RANDOM_SETS = 1000


class _Compiled(NamedTuple):
    expand: Any
    find_priors: Any


_compiled: dict[Hashable, _Compiled] = {}


def hooks_of(rule: BoardRule, geometry: Geometry, misere: bool) -> Hooks:
    """Compile a rule and its goal for a board."""
    width, listed = 64 if geometry.size <= 64 else 128, not isinstance(geometry, Grid)
    tables = ContestTables(
        board=tables_of(rule, geometry, None),
        impartial=rule.impartial,
        misere=misere,
        stuck=np.array((0, 0) if rule.scoring else STUCK[rule.stuck]) * (-1 if misere else 1),
        gains=np.array([rule.gain(1, side) for side in (0, 1)]),
        barred=-1,
    )
    describe = address_of(_describer(width, listed), *_DESCRIBES) if listed else 0
    add_keys(tables, rule, geometry, describe)
    set_size = add_winning_sets(tables, rule, geometry, width)
    at_type = FullAtType(UsersAtType(AtType(width, listed), False), declared_by(rule))
    compiled = _compile(rule, at_type, set_size)
    if compiled.find_priors:
        with contextlib.suppress(Exception):  # The goal was not written for such positions.
            compiled.find_priors(tables)
    priors = tables.priors * _BEST_PRIOR // max(tables.priors.max(), 1)
    tables.priors = -priors if misere else priors
    return Hooks(
        expand=address_of(compiled.expand, *_EXPANDS),
        describe=address_of(set_graph_key, *_EXPANDS[:-1]) if tables.describe else 0,
        context=tables.address,
        key_bits=tables.key_bits,
        most=INFINITY if rule.scoring else WIN,
        learns=misere or not priors.any(),
        shares=bool(tables.board.by_form) and geometry.size <= MOST_SHARING_CELLS,
        owners=tables,
    )


def declared_by(rule: BoardRule) -> Declared:
    stock = rule.stock or NO_STOCK
    return Declared(
        has_points=int(bool(rule.scoring)),
        may_repeat=int(bool(rule.stock or rule.scoring or rule.may_move_again)),
        hand_bits=0 if stock.hand is None else HAND_BITS,
        kinds=len(stock.kinds),
        most_count=stock.counts,
        count_bits=stock.counts.bit_length(),
    )


def add_winning_sets(tables: ContestTables, rule: BoardRule, board: Geometry, width: int) -> int:
    """Return how many cells each winning set has, or 0 if the goal must be run as a function."""
    tables.priors = np.zeros(2 * board.size, np.int64)
    goal: Any = rule.goal
    if not is_ready_made(goal):
        return 0
    sets = placements(goal.patterns, board)
    sizes = {cells.bit_count() for cells in sets} or {1}
    if len(sizes) > 1 or max(sizes) > winning_sets.MOST_CELLS:
        return 0
    tables.winning = winning_sets.blocks_of(sets, width)
    tables.barred = -1 if goal.side is None else 1 - goal.side
    for cell in (cell for cells in sets for cell in bits(cells)):
        tables.priors[cell :: board.size] += 1
    return max(sizes)


def _compile(rule: BoardRule, at_type: FullAtType, set_size: int) -> _Compiled:
    functions = [rule.function, rule.goal] if rule.goal and not set_size else [rule.function]
    moves, *goal = (Translation(function, {id(each): each}) for function in functions)
    key = moves.key, *(each.key for each in goal), at_type, set_size
    if key not in _compiled:
        for translation in (moves, *goal):
            with translation.compiling():
                translation.dispatcher.compile((at_type,))
        with moves.compiling():
            reaches = goal[0].dispatcher if goal else never
            expand = _expander(moves.dispatcher, reaches, at_type, set_size)
            find_priors = _prior_finder(reaches, at_type) if goal else None
            _compiled[key] = _Compiled(numba.njit(_EXPANDS, **LEAN)(expand), find_priors)
    return _compiled[key]


@inline
def never(at: Any) -> bool:
    return False


def at_maker(at_type: FullAtType) -> Callable[..., Any]:
    users, twin, width = at_type.inner, at_type.inner.twin, at_type.inner.cells.bits

    def make(
        tables: ContestTables, side: int, mine: int, theirs: int, empty: int, extra: int
    ) -> Any:
        board = from_words(no_cells(width), tables.board.all_low, tables.board.all_high)
        inner = as_type(users, new_at(twin, tables.board, side, mine, theirs, empty, board))
        return full_at(at_type, inner, extra, 0, 0)

    return inline(make)


@inline
def _prior(tables: ContestTables, side: int, cells: int) -> int:
    total = 0
    while cells:
        total += tables.priors[side * tables.board.size + lowest(cells)]
        cells &= cells - 1
    return total


@inline
def _label(side: int, changed: int) -> int:
    """Moves are related if one side makes them and they change as many cells."""
    group = 2 * min(changed.bit_count(), 15) + side
    return group * LABEL_GROUP + (lowest(changed) & (LABEL_GROUP - 1))


def _expander(moves: Any, reaches: Any, at_type: FullAtType, set_size: int) -> Callable[..., int]:
    """`set_size` is as `add_winning_sets` returns it. All four are constants to the compiler."""
    make, twin, width = at_maker(at_type), at_type.inner.twin, at_type.inner.cells.bits
    has_sets, size, listed = set_size > 0, max(set_size, 1), twin.listed
    has_stock = any(at_type.declared[2:])

    @inline
    def can_complete(tables: ContestTables, at: Any, held: int, threats: int) -> bool:
        """Say whether the mover has a move that keeps `held` and takes one of the threats."""
        for result in moves(at):
            mine = as_type(twin, result.inner).mine
            if mine & threats and not held & ~mine:
                return True
        return False

    def expand(tables: ContestTables, stack: Array, at: int, top: int) -> int:
        node: Node = stack[at]
        like, extra, first_option = no_cells(width), no_cells(EXTRA_BITS), top
        a, b = from_words(like, node.w0, node.w2), from_words(like, node.w1, node.w3)
        if has_stock:
            extra = from_words(extra, node.w2, node.w3)
        side = node.side + 0
        seen, other = (0, 0) if tables.impartial else (side, 1 - side)
        mine, theirs = b & ~a if seen else a & ~b, a & ~b if seen else b & ~a
        settled, their_threats = -INFINITY, like
        if has_sets and not (tables.misere or tables.impartial or other == tables.barred):
            their_threats = matches(tables.winning, theirs, size)[1] & a & b
        for result in moves(make(tables, seen, mine, theirs, a & b, extra)):
            after, threats = as_type(twin, result.inner), like
            if after.cells & ~(a | b):
                return RAISED
            reached = False
            if not has_sets:
                if reaches(full_at(result, result.inner, result.extra, 0, 0)):
                    reached = True
            elif seen != tables.barred:
                whole, threats = matches(tables.winning, after.mine, size)
                reached = whole != 0
            if reached and not tables.misere:
                node.settled = WIN
                return first_option
            if has_sets and their_threats & after.empty and not result.repeats:
                reply = make(tables, other, after.theirs, after.mine, after.empty, result.extra)
                reached = can_complete(tables, reply, theirs, their_threats)
            if reached:  # by the mover in misère play, or else by the opponent's reply
                settled = LOSS
                continue
            if top == len(stack):
                return NO_ROOM
            option = stack[top]
            top += 1
            first = (after.theirs if seen else after.mine) | after.empty
            second = (after.mine if seen else after.theirs) | after.empty
            option.w0, option.w1 = low_word(first), low_word(second)
            option.w2 = high_word(first) | low_word(result.extra)
            option.w3 = high_word(second) | high_word(result.extra)
            option.side, option.again = side if result.repeats else 1 - side, result.repeats
            option.points = points = result.points * tables.gains[side]
            option.label = _label(side, (first ^ a) | (second ^ b))
            option.promise = (
                _prior(tables, seen, after.mine & ~mine)
                + (threats & after.empty).bit_count() * (-_THREAT if tables.misere else _THREAT)
                + max(-_MOST_POINTS, min(points, _MOST_POINTS)) * _POINT
                + result.repeats * _AGAIN
            )
            if not (listed and tables.describe):
                set_key(tables, option, first, second, result.extra)
        is_stuck = top == first_option and settled == -INFINITY
        node.settled = tables.stuck[side] if is_stuck else settled
        return top

    return expand


def _prior_finder(reaches: Any, at_type: FullAtType) -> Callable[[ContestTables], None]:
    """A function that counts how often each cell completes the goal, in random sets of cells."""
    make, width = at_maker(at_type), at_type.inner.cells.bits

    def count(tables: ContestTables) -> None:
        none, extra, size = no_cells(width), no_cells(EXTRA_BITS), tables.board.size
        board = from_words(none, tables.board.all_low, tables.board.all_high)
        for trial in range(_RANDOM_SETS):
            side, mine = 0 if tables.impartial else trial & 1, board
            for draw in range(1 + trial % 3):  # so that some sets are sparse
                mine &= from_words(none, scramble(trial, 2 * draw), scramble(trial, 2 * draw + 1))
            if reaches(make(tables, side, mine, none, board & ~mine, extra)):
                continue
            for cell in range(size):
                more = mine | shifted_left(from_words(none, 1, 0), cell)
                if reaches(make(tables, side, more, none, board & ~more, extra)):
                    tables.priors[side * size + cell] += 1

    return numba.njit((ContestTables._numba_type_,))(count)  # type: ignore[no-any-return]
