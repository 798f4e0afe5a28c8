"""Meeting a goal: by a known claim, by the most promising options, or by answering every move.

This is a limited discrepancy search. Each doubtful or late option costs some *patience*, and when
that is spent the goal fails, true or not. So a false goal fails soon, and it is cheap to try the
options with the shortest proofs first. A claim, once made, always holds.
"""

from typing import Any

import numpy as np

from cgt.engine.intrinsics import members, popcount, stopped
from cgt.engine.jit import Words, entry, inner, kernel
from cgt.games.placement.solver.proving.col.claims import (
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
    PATIENCE,
    PIECE_PATIENCE,
    PROVED,
    STAR,
    THEIRS,
    TOP,
    Goal,
    Work,
    at_least,
    enter,
    file_claim,
    find,
    has_failed,
    keep_value,
    minus,
    proved,
    push,
    step_of,
    write,
    write_sum,
)
from cgt.games.placement.solver.proving.col.estimates import UNIT, estimate, needed
from cgt.games.placement.solver.proving.col.graphs import (
    NO_MIRROR,
    best_mirror,
    carried_over,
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
_SCRATCH = 1 << 13  # words of the stack that one goal may use

_SMALL = 5  # regions: such a part is always taken at its value
_FEWEST_TO_CUT = 6
_THOROUGH = 9  # regions: on so few, every move is tried
_MOST_CUTS = 2  # options tried before answering every move
_ENDLESS = 1 << 30

# Margins and scores, in the unit of `estimate`, tuned for short proofs.
_SURE = 30  # An option costs patience by as much as its margin is less, ...
_LATE = 30  # ...and this for each that failed before it.
_AMPLE = 100  # More margin than this counts for half.
_WORTH_CUTTING, _HOPELESS, _GLANCE = -60, -100, 100
_MIRRORED, _FIXED = 100, 12  # the margin of a position with a mirror, less this for each fixed move
_OURS, _THEIRS, _CONTESTED, _UNVALUED = 5, 22, 5, 10  # what each region leaves to be proved
_AT_HAND, _ANY, _REFUTED = 1 << 20, -(1 << 18), -(1 << 20)

# Numba caches no kernels that call each other, so those that call `prove` are copied into it.
_recursive = kernel(inline="always")


@inner
def _key(work: Work, mine: int, theirs: int) -> tuple[int, int]:
    """Return the key of a position's graph. Two that share one may still be different games."""
    if work.stack[EXHAUSTIVE]:
        return mine, theirs
    return graph_hash(work.stack, work.board, mine, theirs, work.stack[TOP]), -1


@inner
def _goal_at(stack: Words, at: int) -> Goal:
    return Goal(stack[at + MINE], stack[at + THEIRS], stack[at + BOUND])


@inner
def _score(margin: int, mine: int, theirs: int) -> int:
    """Weigh the chance that a goal is true against the length of its proof."""
    lead = margin + min(margin - _SURE, 0) - max(margin - _AMPLE, 0) // 2
    size = _OURS * popcount(mine) + _THEIRS * popcount(theirs)
    return lead - size - _CONTESTED * popcount(mine & theirs)


@inner
def _mirror_for(work: Work, option: int) -> tuple[int, int]:
    """`best_mirror`, for the rest of an option where that would be enough."""
    mine, theirs, bound = _goal_at(work.stack, option)
    if work.stack[option + CLAIM] and at_least(0, bound) and popcount(theirs) >= 4:
        return best_mirror(work.board, mine, theirs)
    return NO_MIRROR, 0


@_recursive
def _appraise(work: Work, option: int, patience: int) -> tuple[int, int]:
    """Return an option's margin and score, once its small parts are valued."""
    stack, board, start = work.stack, work.board, work.stack[TOP]
    fixed = _mirror_for(work, option)[0]
    if fixed == 0:
        return _AT_HAND, 3 * _AT_HAND
    mine, theirs, bound = _goal_at(stack, option)
    first = push_parts(stack, board, mine, theirs, stack[option + PIECE])
    end, margin, unvalued, size = stack[TOP], 0, 0, 0
    for at in range(first, end, 2):
        mine, theirs = stack[at], stack[at + 1]
        size = popcount(mine | theirs)
        if size <= _SMALL or at + 2 < end:
            claim = work.values[find(work.values, mine, theirs) + PROVED]
            if claim == NONE and size <= _SMALL:
                claim = prove(work, Goal(mine, theirs, _BEST), _NO_CUT, patience)
            if claim:
                bound = minus(bound, work.log[claim + BOUND])
            else:
                margin += estimate(board, mine, theirs)
                unvalued += _UNVALUED * (size - _SMALL)
    stack[TOP] = start
    if size <= _SMALL:
        return (_AT_HAND, 2 * _AT_HAND) if at_least(0, bound) else (_REFUTED, _REFUTED)
    if unvalued == 0:
        a, b = _key(work, mine, theirs)
        at = find(work.results, a, b)
        if proved(work.results, work.log, at, bound):
            return _AT_HAND, _AT_HAND + 64 - size
        if has_failed(work.results, at, bound, patience):
            return _REFUTED, _REFUTED
    margin += estimate(board, mine, theirs) - needed(bound)
    if fixed != NO_MIRROR:
        margin = max(margin, _MIRRORED - _FIXED * fixed)
    return margin, _score(margin, mine, theirs) - unvalued


@_recursive
def _push_options(work: Work, goal: Goal, margin: int, least_move: int, patience: int) -> None:
    """Push the killers, moves and cuts with their scores, up to the first that is at hand."""
    stack, (mine, theirs, bound) = work.stack, goal
    for kind in range(3):
        option, least = stack[TOP], least_move if kind == 1 else _WORTH_CUTTING
        if kind == 0 and margin > least - _GLANCE // 2:
            offer_killers(work, goal, least - _GLANCE)
        elif kind == 1 and bound & STAR:
            offer_moves(work, goal, least - _GLANCE)
        elif kind == 2 and margin > least and popcount(mine | theirs) >= _FEWEST_TO_CUT:
            offer_cuts(work, goal, least - _GLANCE)
        while option < stack[TOP]:
            lead, score = _appraise(work, option, patience)
            stack[option + MARGIN] = lead
            stack[option + SCORE] = score if lead >= least else _REFUTED
            option += OPTION
            if lead == _AT_HAND and not stack[EXHAUSTIVE]:
                stack[TOP] = option
                return
    number, step, option = bound & ~STAR, step_of(bound), stack[TOP]
    if bound & STAR and (number < 0 or step < ONE):  # We can move in the number.
        offer(work, Goal(mine, theirs, number + step), 0, NONE, -_ENDLESS)
        stack[option + MARGIN] = lead = margin + needed(bound) - needed(number + step)
        stack[option + SCORE] = _score(lead, mine, theirs) if lead >= least_move else _REFUTED


@_recursive
def _by_option(work: Work, goal: Goal, option: int, patience: int) -> int:
    """Meet the rest of an option, and add the claim that it has already."""
    stack, log, start = work.stack, work.log, work.stack[TOP]
    rest, (fixed, images) = _goal_at(stack, option), _mirror_for(work, option)
    if fixed == 0:
        for move in members(rest.theirs):
            push(stack, work.board[images + move])
        claim = write(stack, log, MIRROR, Goal(rest.mine, rest.theirs, 0), start)
    else:
        claim = prove(work, rest, stack[option + PIECE], patience)
    if claim == NONE or (rest.mine == goal.mine and not stack[option + CLAIM]):
        return claim
    if stack[option + CLAIM]:
        push(stack, stack[option + CLAIM])
    push(stack, claim)
    return write_sum(stack, log, goal.mine, goal.theirs, start)


@_recursive
def _by_options(work: Work, goal: Goal, margin: int, least: int, patience: int) -> int:
    """Try options, the best first: any number if we are to move, and else only a few.

    A move needs a margin of `least`. If that is `_ANY`, no option costs patience.
    """
    stack, start = work.stack, work.stack[TOP]
    _push_options(work, goal, margin, least, patience)
    claim, tried, end = NONE, 0, stack[TOP]
    while not claim and not stack[HALTED] and (goal.bound & STAR or tried < _MOST_CUTS):
        best, most = 0, _REFUTED
        for option in range(start, end, OPTION):
            if stack[option + SCORE] > most:
                best, most = option, stack[option + SCORE]
        if best == 0:
            break
        stack[best + SCORE] = _REFUTED
        cost = max(_SURE - stack[best + MARGIN], 0) + _LATE * tried if least > _ANY else 0
        if cost <= patience:
            before = work.control[_NODES]
            claim = _by_option(work, goal, best, patience - cost)
            tried += work.control[_NODES] > before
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
def _push_move(work: Work, goal: Goal, move: int) -> None:
    """Push a move of the opponent's, as the last 7 bits of the margin that it leaves us."""
    mine, theirs, bound = _after(work.board, goal, move)
    push(work.stack, ((estimate(work.board, mine, theirs) - bound // UNIT) << 7) | move)


@inner
def _better_move(board: Words, goal: Goal, move: int, among: int) -> int:
    """Return one of the opponent's moves that dominates this one, or -1."""
    if move < 64 and not (goal.mine >> move) & 1:
        for other in members(among):
            if (board[other] & goal.theirs & ~board[move] & ~(1 << move)) == 0:
                return other
    return -1


@_recursive
def _by_answers(work: Work, goal: Goal, patience: int) -> int:
    """Answer every move of the opponent's, the strongest first."""
    stack, board, theirs = work.stack, work.board, goal.theirs
    start, killers = stack[TOP], stack[KILLERS_END]
    for move in members(theirs):
        _push_move(work, goal, move)
    if goal.bound > 0 or step_of(goal.bound) < ONE:
        _push_move(work, goal, 64)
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
        stack[answers + move] = claim = prove(work, _after(board, goal, move), _NO_CUT, patience)
        if claim == NONE:
            break
        note_killers(stack, work.log, claim)
    stack[KILLERS_END], stack[TOP] = killers, start
    if claim == NONE:
        return NONE
    for move in members(theirs):
        push(stack, stack[answers + move])
    if count > popcount(theirs):
        push(stack, stack[answers + 64])
    return write(stack, work.log, ANSWERS, goal, start)


@_recursive
def _connected(work: Work, goal: Goal, patience: int) -> int:
    """Meet a goal about a position that does not fall apart, and remember how that went."""
    stack, log, table, (mine, theirs, bound) = work.stack, work.log, work.results, goal
    claim = proved(table, log, find(table, mine, theirs), bound)
    if claim:
        return claim
    a, b = _key(work, mine, theirs)
    at = find(table, a, b)
    alike = proved(table, log, at, bound)
    if alike:
        claim = carried_over(stack, work.board, log, alike, mine, theirs)
    elif has_failed(table, at, bound, patience):
        return NONE
    thorough = popcount(mine | theirs) <= _THOROUGH or stack[EXHAUSTIVE] != 0
    if claim == NONE:
        work.control[_NODES] += 1
        margin = estimate(work.board, mine, theirs) - needed(bound)
        least = _ANY if thorough else max(_SURE - patience, _HOPELESS - patience // 4)
        if margin >= least:
            claim = _by_options(work, goal, margin, least, patience)
            if claim == NONE and not bound & STAR:
                claim = _by_answers(work, goal, patience)
    if stack[HALTED]:
        return NONE
    if claim == NONE:
        at = enter(stack, table, a, b) + (bound & STAR)
        table[at + FAILED] = bound
        table[at + PATIENCE] = _ENDLESS if thorough else patience + _LATE + 1
        return NONE
    if alike and claim != alike:
        a, b = mine, theirs
    file_claim(stack, table, log, a, b, claim)
    return claim


@_recursive
def _best(work: Work, mine: int, theirs: int) -> int:
    """Return the best claim to be had about a piece, by asking about ever closer numbers."""
    stack, log = work.stack, work.log
    best: int = work.values[find(work.values, mine, theirs) + PROVED]
    if best:
        return best
    patience, killers = stack[PIECE_PATIENCE], stack[FIRST_KILLER]
    stack[FIRST_KILLER] = stack[KILLERS_END]
    thorough = popcount(mine | theirs) <= _THOROUGH or stack[EXHAUSTIVE]
    finest = 4 if thorough else ONE >> min(patience // 128, 32)
    number, step, last = ((estimate(work.board, mine, theirs) + 128) >> 8) * ONE, ONE, 0
    while step >= finest and not stack[HALTED]:
        way = -1
        for star in range(2):
            claim = prove(work, Goal(mine, theirs, number + star), _NO_CUT, patience)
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
    keep_value(work, mine, theirs, best)
    return best


@_recursive
def _by_parts(work: Work, goal: Goal, start: int, first: int, patience: int) -> int:
    """Value each part on the stack, but ask of a large last one only what is still needed."""
    stack, bound, end = work.stack, goal.bound, work.stack[TOP]
    for at in range(first, end, 2):
        mine, theirs = stack[at], stack[at + 1]
        wanted = bound if at + 2 == end and popcount(mine | theirs) > _SMALL else _BEST
        claim = prove(work, Goal(mine, theirs, wanted), _NO_CUT, patience)
        if claim == NONE:
            stack[TOP] = start
            return NONE
        stack[(first + at) // 2], bound = claim, minus(bound, work.log[claim + BOUND])
    if not at_least(0, bound):
        stack[TOP] = start
        return NONE
    stack[TOP] = (first + end) // 2
    return write_sum(stack, work.log, goal.mine, goal.theirs, start)


@entry
def prove(work: Work, goal: Goal, piece: int, patience: int) -> int:
    """Return a claim about just this position that meets the goal, or NONE.

    We may use only one end of each border that leaves `piece`, and those borders are ignored.
    """
    stack, start, (mine, theirs, bound) = work.stack, work.stack[TOP], goal
    if stack[HALTED] or stopped(work.control) or start + _SCRATCH > len(stack):
        stack[HALTED] = 1
        return NONE
    if popcount(mine | theirs) == 1:
        claim = lone_region(work, mine, theirs)
        return claim if at_least(work.log[claim + BOUND], bound) else NONE
    if bound == _BEST:
        return _best(work, mine, theirs)
    first = push_parts(stack, work.board, mine, theirs, piece)
    if stack[TOP] != start + 2 or stack[start] != mine or stack[start + 1] != theirs:
        return _by_parts(work, goal, start, first, patience)
    stack[TOP] = start
    return _connected(work, goal, patience)
