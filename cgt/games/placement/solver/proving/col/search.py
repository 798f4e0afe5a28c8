"""Meeting a goal: by a known claim, by the most promising options, or by answering every move.

This is a limited discrepancy search (Harvey and Ginsberg). Each doubtful or late option uses
some of an *allowance* of discrepancy, and when that is spent the goal fails, true or not. So a
false goal fails soon, and it is cheap to try the options with the shortest proofs first. A
claim, once made, always holds.
"""

from typing import Any

import numpy as np

from cgt.engine.intrinsics import members, popcount, stopped
from cgt.engine.jit import Words, entry, inner, kernel
from cgt.engine.memo import find
from cgt.games.placement.solver.proving.col.claims import (
    ALLOWANCE,
    ANSWERS,
    BOUND,
    EXHAUSTIVE,
    FAILED,
    FIRST_KILLER,
    HALTED,
    KILLERS_END,
    MINE,
    MIRROR,
    NONE,
    ONE,
    PIECE_ALLOWANCE,
    PROVED,
    STAR,
    THEIRS,
    TOP,
    Goal,
    ProverState,
    at_least,
    enter,
    has_failed,
    minus,
    proved,
    push,
    step_of,
    store_claim,
    store_value,
    write,
    write_sum,
)
from cgt.games.placement.solver.proving.col.estimates import UNIT, estimate, even_odds_estimate
from cgt.games.placement.solver.proving.col.graphs import (
    NO_MIRROR,
    best_mirror,
    by_isomorphism,
    graph_hash,
    push_parts,
)
from cgt.games.placement.solver.proving.col.options import (
    CLAIM,
    MARGIN,
    OPTION,
    PIECE,
    SCORE,
    lone_region,
    note_killers,
    offer,
    offer_cuts,
    offer_killers,
    offer_moves,
)

_BEST = -(1 << 62)  # as a goal's bound: the greatest that can be proved
_NODES = 1  # the word of `control` that counts the goals searched
_NO_CUT: Any = np.int64(0)  # A cached kernel must not pass itself a literal.
_SCRATCH_WORDS = 1 << 13  # words of the stack that one goal may use

_SMALL_PART_REGIONS = 5  # A part of at most this size is always taken at its exact value.
_MIN_REGIONS_TO_CUT = 6
_MAX_EXHAUSTIVE_REGIONS = 9  # On so few regions, every move is tried.
_MAX_CUTS = 2  # options that are tried before answering every move
_ENDLESS = 1 << 30

# Margins and scores are in the unit of `estimate`, and are tuned for short proofs.
_SAFE_MARGIN = 30  # An option with a smaller margin costs the difference in discrepancy,
_COST_A_FAILED_OPTION = 30  # and this much for each option that failed before it.
_AMPLE_MARGIN = 100  # Any margin above this counts for half.
_MIN_CUT_MARGIN = -60
_MIN_MOVE_MARGIN = -100  # It falls further as the allowance grows.
_ESTIMATE_SLACK = 100  # how far below those an option's first, rough margin may be
_MIRROR_MARGIN = 100  # the margin of a position with a mirror,
_PENALTY_A_FIXED_MOVE = 12  # less this for each move that the mirror fixes

# How much each region adds to the length of a proof.
_LENGTH_OURS = 5
_LENGTH_THEIRS = 22
_LENGTH_CONTESTED = 5
_LENGTH_UNVALUED = 10

_ALREADY_PROVED = 1 << 20
_ANY_MARGIN = -(1 << 18)
_REFUTED = -(1 << 20)

# Numba caches no kernels that call each other, so those that call `prove` are copied into it.
_recursive = kernel(inline="always")


@inner
def _key(state: ProverState, mine: int, theirs: int) -> tuple[int, int]:
    """Return the key of a position's graph. Two that share one may still be different games."""
    if state.stack[EXHAUSTIVE]:
        return mine, theirs
    return graph_hash(state.stack, state.board, mine, theirs, state.stack[TOP]), -1


@inner
def _goal_at(stack: Words, at: int) -> Goal:
    return Goal(stack[at + MINE], stack[at + THEIRS], stack[at + BOUND])


@inner
def _score(margin: int, mine: int, theirs: int) -> int:
    """Weigh the chance that a goal is true against the length of its proof."""
    lead = margin + min(margin - _SAFE_MARGIN, 0) - max(margin - _AMPLE_MARGIN, 0) // 2
    size = _LENGTH_OURS * popcount(mine) + _LENGTH_THEIRS * popcount(theirs)
    return lead - size - _LENGTH_CONTESTED * popcount(mine & theirs)


@inner
def _mirror_for(state: ProverState, option: int) -> tuple[int, int]:
    """`best_mirror`, for the rest of an option where that would be enough."""
    mine, theirs, bound = _goal_at(state.stack, option)
    if state.stack[option + CLAIM] and at_least(0, bound) and popcount(theirs) >= 4:
        return best_mirror(state.board, mine, theirs)
    return NO_MIRROR, 0


@_recursive
def _score_option(state: ProverState, option: int, allowance: int) -> tuple[int, int]:
    """Return an option's margin and score, once its small parts are valued."""
    stack, board, start = state.stack, state.board, state.stack[TOP]
    fixed = _mirror_for(state, option)[0]
    if fixed == 0:
        return _ALREADY_PROVED, 3 * _ALREADY_PROVED
    mine, theirs, bound = _goal_at(stack, option)
    first = push_parts(stack, board, mine, theirs, stack[option + PIECE])
    end, margin, unvalued, size = stack[TOP], 0, 0, 0
    for at in range(first, end, 2):
        mine, theirs = stack[at], stack[at + 1]
        size = popcount(mine | theirs)
        if size <= _SMALL_PART_REGIONS or at + 2 < end:
            claim = state.values[find(state.values, (mine, theirs)) + PROVED]
            if claim == NONE and size <= _SMALL_PART_REGIONS:
                claim = prove(state, Goal(mine, theirs, _BEST), _NO_CUT, allowance)
            if claim:
                bound = minus(bound, state.log[claim + BOUND])
            else:
                margin += estimate(board, mine, theirs)
                unvalued += _LENGTH_UNVALUED * (size - _SMALL_PART_REGIONS)
    stack[TOP] = start
    if size <= _SMALL_PART_REGIONS:
        return (
            (_ALREADY_PROVED, 2 * _ALREADY_PROVED) if at_least(0, bound) else (_REFUTED, _REFUTED)
        )
    if unvalued == 0:
        a, b = _key(state, mine, theirs)
        at = find(state.results, (a, b))
        if proved(state.results, state.log, at, bound):
            return _ALREADY_PROVED, _ALREADY_PROVED + 64 - size
        if has_failed(state.results, at, bound, allowance):
            return _REFUTED, _REFUTED
    margin += estimate(board, mine, theirs) - even_odds_estimate(bound)
    if fixed != NO_MIRROR:
        margin = max(margin, _MIRROR_MARGIN - _PENALTY_A_FIXED_MOVE * fixed)
    return margin, _score(margin, mine, theirs) - unvalued


@_recursive
def _push_options(
    state: ProverState, goal: Goal, margin: int, least_move: int, allowance: int
) -> None:
    """Push the killers, moves and cuts with their scores, up to the first that is proved."""
    stack, (mine, theirs, bound) = state.stack, goal
    for kind in range(3):
        option, least = stack[TOP], least_move if kind == 1 else _MIN_CUT_MARGIN
        if kind == 0 and margin > least - _ESTIMATE_SLACK // 2:
            offer_killers(state, goal, least - _ESTIMATE_SLACK)
        elif kind == 1 and bound & STAR:
            offer_moves(state, goal, least - _ESTIMATE_SLACK)
        elif kind == 2 and margin > least and popcount(mine | theirs) >= _MIN_REGIONS_TO_CUT:
            offer_cuts(state, goal, least - _ESTIMATE_SLACK)
        while option < stack[TOP]:
            lead, score = _score_option(state, option, allowance)
            stack[option + MARGIN] = lead
            stack[option + SCORE] = score if lead >= least else _REFUTED
            option += OPTION
            if lead == _ALREADY_PROVED and not stack[EXHAUSTIVE]:
                stack[TOP] = option
                return
    number, step, option = bound & ~STAR, step_of(bound), stack[TOP]
    if bound & STAR and (number < 0 or step < ONE):  # We can move in the number.
        offer(state, Goal(mine, theirs, number + step), 0, NONE, -_ENDLESS)
        stack[option + MARGIN] = lead = (
            margin + even_odds_estimate(bound) - even_odds_estimate(number + step)
        )
        stack[option + SCORE] = _score(lead, mine, theirs) if lead >= least_move else _REFUTED


@_recursive
def _by_option(state: ProverState, goal: Goal, option: int, allowance: int) -> int:
    """Meet the rest of an option, and add the claim that it has already."""
    stack, log, start = state.stack, state.log, state.stack[TOP]
    remainder, (fixed, images) = _goal_at(stack, option), _mirror_for(state, option)
    if fixed == 0:
        for move in members(remainder.theirs):
            push(stack, state.board[images + move])
        claim = write(stack, log, MIRROR, Goal(remainder.mine, remainder.theirs, 0), start)
    else:
        claim = prove(state, remainder, stack[option + PIECE], allowance)
    if claim == NONE or (remainder.mine == goal.mine and not stack[option + CLAIM]):
        return claim
    if stack[option + CLAIM]:
        push(stack, stack[option + CLAIM])
    push(stack, claim)
    return write_sum(stack, log, goal.mine, goal.theirs, start)


@_recursive
def _by_options(state: ProverState, goal: Goal, margin: int, least: int, allowance: int) -> int:
    """Try options, the best first: any number if we are to move, and else only a few.

    A move needs a margin of `least`. If that is `_ANY_MARGIN`, no option costs any allowance.
    """
    stack, start = state.stack, state.stack[TOP]
    _push_options(state, goal, margin, least, allowance)
    claim, tried, end = NONE, 0, stack[TOP]
    while not claim and not stack[HALTED] and (goal.bound & STAR or tried < _MAX_CUTS):
        best, most = 0, _REFUTED
        for option in range(start, end, OPTION):
            if stack[option + SCORE] > most:
                best, most = option, stack[option + SCORE]
        if best == 0:
            break
        stack[best + SCORE] = _REFUTED
        cost = (
            max(_SAFE_MARGIN - stack[best + MARGIN], 0) + _COST_A_FAILED_OPTION * tried
            if least > _ANY_MARGIN
            else 0
        )
        if cost <= allowance:
            before = state.control[_NODES]
            claim = _by_option(state, goal, best, allowance - cost)
            tried += state.control[_NODES] > before
    stack[TOP] = start
    return claim


@inner
def _after(board: Words, goal: Goal, move: int) -> Goal:
    """Return the goal that follows a move of the opponent's. Move 64 is that in the number."""
    mine, theirs, bound = goal
    if move == 64:
        return Goal(mine, theirs, bound - step_of(bound) + STAR)
    return Goal(mine & ~(1 << move), (theirs & ~board[move]) ^ (1 << move), bound + STAR)


@inner
def _push_move(state: ProverState, goal: Goal, move: int) -> None:
    """Push a move of the opponent's, as the last 7 bits of the margin that it leaves us."""
    mine, theirs, bound = _after(state.board, goal, move)
    push(state.stack, ((estimate(state.board, mine, theirs) - bound // UNIT) << 7) | move)


@inner
def _better_move(board: Words, goal: Goal, move: int, among: int) -> int:
    """Return one of the opponent's moves that dominates this one, or -1."""
    if move < 64 and not (goal.mine >> move) & 1:
        for other in members(among):
            if (board[other] & goal.theirs & ~board[move] & ~(1 << move)) == 0:
                return other
    return -1


@_recursive
def _by_answers(state: ProverState, goal: Goal, allowance: int) -> int:
    """Answer every move of the opponent's, the strongest first."""
    stack, board, theirs = state.stack, state.board, goal.theirs
    start, killers = stack[TOP], stack[KILLERS_END]
    for move in members(theirs):
        _push_move(state, goal, move)
    if goal.bound > 0 or step_of(goal.bound) < ONE:
        _push_move(state, goal, 64)
    count, answered, claim = stack[TOP] - start, 0, 1
    answers = stack[TOP]  # by move
    stack[TOP] += 65
    for _ in range(count):
        best = start
        for at in range(start, answers):
            best = at if stack[at] < stack[best] else best
        move, stack[best] = stack[best] & 127, _ENDLESS
        better = _better_move(board, goal, move, answered)
        if better >= 0:
            stack[answers + move] = -1 - better
            continue
        answered |= 1 << move if move < 64 else 0
        stack[answers + move] = claim = prove(state, _after(board, goal, move), _NO_CUT, allowance)
        if claim == NONE:
            break
        note_killers(stack, state.log, claim)
    stack[KILLERS_END], stack[TOP] = killers, start
    if claim == NONE:
        return NONE
    for move in members(theirs):
        push(stack, stack[answers + move])
    if count > popcount(theirs):
        push(stack, stack[answers + 64])
    return write(stack, state.log, ANSWERS, goal, start)


@_recursive
def _prove_connected(state: ProverState, goal: Goal, allowance: int) -> int:
    """Meet a goal about a connected position, and store the claim or the failure."""
    stack, log, table, (mine, theirs, bound) = state.stack, state.log, state.results, goal
    claim = proved(table, log, find(table, (mine, theirs)), bound)
    if claim:
        return claim
    a, b = _key(state, mine, theirs)
    at = find(table, (a, b))
    alike = proved(table, log, at, bound)
    if alike:
        claim = by_isomorphism(stack, state.board, log, alike, mine, theirs)
    elif has_failed(table, at, bound, allowance):
        return NONE
    exhaustive = popcount(mine | theirs) <= _MAX_EXHAUSTIVE_REGIONS or stack[EXHAUSTIVE] != 0
    if claim == NONE:
        state.control[_NODES] += 1
        margin = estimate(state.board, mine, theirs) - even_odds_estimate(bound)
        least = (
            _ANY_MARGIN
            if exhaustive
            else max(_SAFE_MARGIN - allowance, _MIN_MOVE_MARGIN - allowance // 4)
        )
        if margin >= least:
            claim = _by_options(state, goal, margin, least, allowance)
            if claim == NONE and not bound & STAR:
                claim = _by_answers(state, goal, allowance)
    if stack[HALTED]:
        return NONE
    if claim == NONE:
        at = enter(stack, table, a, b) + (bound & STAR)
        table[at + FAILED] = bound
        table[at + ALLOWANCE] = _ENDLESS if exhaustive else allowance + _COST_A_FAILED_OPTION + 1
        return NONE
    if alike and claim != alike:
        a, b = mine, theirs
    store_claim(stack, table, log, a, b, claim)
    return claim


@_recursive
def _best_claim(state: ProverState, mine: int, theirs: int) -> int:
    """Return the best claim to be had about a piece, by asking about ever closer numbers."""
    stack, log = state.stack, state.log
    best: int = state.values[find(state.values, (mine, theirs)) + PROVED]
    if best:
        return best
    allowance, killers = stack[PIECE_ALLOWANCE], stack[FIRST_KILLER]
    stack[FIRST_KILLER] = stack[KILLERS_END]
    exhaustive = popcount(mine | theirs) <= _MAX_EXHAUSTIVE_REGIONS or stack[EXHAUSTIVE]
    finest = 4 if exhaustive else ONE >> min(allowance // 128, 32)
    number, step, last = ((estimate(state.board, mine, theirs) + 128) >> 8) * ONE, ONE, 0
    while step >= finest and not stack[HALTED]:
        way = -1
        for star in range(2):
            claim = prove(state, Goal(mine, theirs, number + star), _NO_CUT, allowance)
            if claim:
                way += 1
                if best == NONE or log[claim + BOUND] > log[best + BOUND]:
                    best = claim
        if way == 0:
            break
        if step < ONE or way == -last:
            step //= 2
        number, last = number + way * step, way
    stack[FIRST_KILLER] = killers
    store_value(state, mine, theirs, best)
    return best


@_recursive
def _by_parts(state: ProverState, goal: Goal, start: int, first: int, allowance: int) -> int:
    """Value each part on the stack, but ask of a large last one only what is still needed."""
    stack, bound, end = state.stack, goal.bound, state.stack[TOP]
    for at in range(first, end, 2):
        mine, theirs = stack[at], stack[at + 1]
        wanted = bound if at + 2 == end and popcount(mine | theirs) > _SMALL_PART_REGIONS else _BEST
        claim = prove(state, Goal(mine, theirs, wanted), _NO_CUT, allowance)
        if claim == NONE:
            stack[TOP] = start
            return NONE
        stack[(first + at) // 2], bound = claim, minus(bound, state.log[claim + BOUND])
    if not at_least(0, bound):
        stack[TOP] = start
        return NONE
    stack[TOP] = (first + end) // 2
    return write_sum(stack, state.log, goal.mine, goal.theirs, start)


@entry
def prove(state: ProverState, goal: Goal, piece: int, allowance: int) -> int:
    """Return a claim about just this position that meets the goal, or NONE.

    We may use only one end of each border that leaves `piece`, and those borders are ignored.
    """
    stack, start, (mine, theirs, bound) = state.stack, state.stack[TOP], goal
    if stack[HALTED] or stopped(state.control) or start + _SCRATCH_WORDS > len(stack):
        stack[HALTED] = 1
        return NONE
    if popcount(mine | theirs) == 1:
        claim = lone_region(state, mine, theirs)
        return claim if at_least(state.log[claim + BOUND], bound) else NONE
    if bound == _BEST:
        return _best_claim(state, mine, theirs)
    first = push_parts(stack, state.board, mine, theirs, piece)
    if stack[TOP] != start + 2 or stack[start] != mine or stack[start + 1] != theirs:
        return _by_parts(state, goal, start, first, allowance)
    stack[TOP] = start
    return _prove_connected(state, goal, allowance)
