"""The moves of a sum, and the order in which to try them.

Moves are nodes of the stack. The matching words of `order` hold `| score | offset: 24 |` for
each one that is still of interest, where the offset counts from the first move.
"""

from cgt.engine.general.history import history_score
from cgt.engine.general.records import (
    IMPARTIAL,
    IN_VALUED_SUM,
    MISERE,
    PARTIZAN,
    STACK_FULL,
    ThreadState,
)
from cgt.engine.general.sums import (
    LOST,
    UNKNOWN,
    WON,
    Query,
    fold_small_components,
    query_for,
    result_in,
    same_game,
)
from cgt.engine.general.tables import prefetch_result, probe, store_data
from cgt.engine.general.values import list_options, list_parts
from cgt.engine.jit import inline
from cgt.engine.store.layout import FAULT, NUMBER, ONE, SHAPE
from cgt.engine.store.order import left_stop, option_span, right_stop
from cgt.engine.structs import linked
from cgt.engine.table_data import NIMBERS, known_nimber, with_excluded, with_nimber

DEFERRED = 1 << 62  # taken from a move's word, to send it to the back
_OFFSET_BITS = 24
_NEUTRAL_SCORE = 1 << 36  # the score of a move of which nothing is known

# What a move's score gains, or loses, for what it leaves. Options count as a share of those here.
_THEIR_MOBILITY_PENALTY = 32_000
_OWN_MOBILITY_BONUS = 11_000
_PENALTY_A_CELL = 100  # of the largest part
_BONUS_A_POINT = 1000  # of the valued sum


@inline
def offset_of(choice: int) -> int:
    """Return the offset in a word of the order."""
    return choice & ((1 << _OFFSET_BITS) - 1)


@inline
def outcome_of_valued_sum(search: ThreadState, valued_sum: int, side: int) -> int:
    """Say whether the player to move wins when no part is left."""
    if search.play != PARTIZAN:
        return WON if valued_sum != 0 or search.play == MISERE else LOST
    won = (
        right_stop(search.store, valued_sum) < 0
        if side
        else left_stop(search.store, valued_sum) > 0
    )
    return WON if won else LOST


@linked
def list_moves(
    search: ThreadState, start: int, end: int, valued_sum: int, side: int, top: int, previous: int
) -> tuple[int, int]:
    """List the moves of a sum from `top` on. Return the ends of their nodes and of their order."""
    stack, order, store = search.stack, search.order, search.store
    free = last = top
    for at in range(start, end):
        if at == start or not same_game(stack[at], stack[at - 1], 1):
            first, free = free, list_options(search, stack[at].rule, at, side, free)
            for move in range(first, free):
                stack[move].origin = at
    first, past = option_span(store, valued_sum if search.play == PARTIZAN else 0, side)
    if free + past - first + 1 >= len(stack):
        store[FAULT] = STACK_FULL
        return top, top
    for at in range(first, past):
        stack[free].origin, stack[free].span = IN_VALUED_SUM, 1
        stack[free].w0 = (valued_sum & NUMBER) + store[at]
        free += 1
    move = top
    while move < free:
        order[last] = (
            (_NEUTRAL_SCORE + history_score(search, move, side, previous)) << _OFFSET_BITS
        ) | (move - top)
        move, last = move + stack[move].span, last + 1

    # A move in a number is needed only where the parts add up to a number too, so it scores 0.
    step = min(valued_sum & -valued_sum, ONE)
    is_number = search.play == PARTIZAN and valued_sum != 0 and (valued_sum & SHAPE) == 0
    if is_number and (step < ONE or (valued_sum < 0) == (side == 1)):
        stack[free].origin, stack[free].w0 = (
            IN_VALUED_SUM,
            valued_sum + step if side else valued_sum - step,
        )
        order[last] = free - top
        free, last = free + 1, last + 1
    return free, last


@linked
def make_move(
    search: ThreadState, start: int, end: int, valued_sum: int, move: int, free: int, depth: int
) -> tuple[int, int]:
    """Write the folded sum after a move from `free` on. Return its end and its valued sum."""
    stack, origin, after = search.stack, search.stack[move].origin, free
    if origin == IN_VALUED_SUM:
        valued_sum = stack[move].w0
    else:
        after = list_parts(search, stack[origin].rule, move, free)
    if after + end - start >= len(stack):
        search.store[FAULT] = STACK_FULL
    if search.store[FAULT]:
        return free, 0
    for at in range(start, end):
        if at != origin:
            stack[after] = stack[at]
            after += 1
    return fold_small_components(search, free, after, valued_sum, depth)


@inline
def _mobility(search: ThreadState, start: int, end: int, side: int) -> int:
    count = 0
    for at in range(start, end):
        count += list_options(search, search.stack[at].rule, at, side, end) - end
    return count


@linked
def look_ahead(
    search: ThreadState,
    start: int,
    end: int,
    valued_sum: int,
    side: int,
    top: int,
    last: int,
    free: int,
    depth: int,
) -> int:
    """Drop the moves that are known to lose, and score the others by what they leave.

    Return the new end of the order, or -1 if a move is known to win: an enhanced transposition
    cutoff.
    """
    stack, order, kept = search.stack, search.order, top
    reached = 0  # the nimbers of the options, as bits: an impartial part has none of them
    for turn in range(top, last):
        choice = order[turn]
        after, new_sum = make_move(
            search, start, end, valued_sum, top + offset_of(choice), free, depth
        )
        if search.store[FAULT]:
            return -1
        is_probed = after > free and (search.play != IMPARTIAL or after == free + 1)
        query = query_for(search, free, after, new_sum, 1 - side) if is_probed else Query(0, 0)
        if is_probed:
            prefetch_result(search, stack[free], query.tag)
        theirs = _mobility(search, free, after, 1 - side)  # while the prefetch is under way
        known = outcome_of_valued_sum(search, new_sum, 1 - side) if after == free else UNKNOWN
        data = with_nimber(0, 0) if after == free else 0  # An empty sum is worth 0.
        if is_probed:
            data = probe(search, stack[free], query.tag)
            known = result_in(search, query, data)
        if search.play == IMPARTIAL and known_nimber(data) >= 0:
            nimber = known_nimber(data) ^ new_sum ^ valued_sum
            reached |= 1 << nimber if nimber < NIMBERS else 0
        if known == LOST:
            last = -1
            break
        if known == WON:
            continue
        own = 0 if search.play == IMPARTIAL else _mobility(search, free, after, side)
        score = (_OWN_MOBILITY_BONUS * own - _THEIR_MOBILITY_PENALTY * theirs) // (last - top)
        score -= _PENALTY_A_CELL * stack[free].size
        if search.play == PARTIZAN:
            stops = (left_stop(search.store, new_sum) >> 50) + (
                right_stop(search.store, new_sum) >> 50
            )
            score += _BONUS_A_POINT * (-stops if side else stops) // 32
        order[kept] = choice + (score << _OFFSET_BITS) if choice >> _OFFSET_BITS else choice
        kept += 1
    if reached:
        tag = query_for(search, start, end, valued_sum, side).tag
        store_data(
            search, stack[start], tag, with_excluded(probe(search, stack[start], tag), reached), 0
        )
    return kept if last >= 0 else -1


@inline
def pick_best(search: ThreadState, turn: int, last: int) -> int:
    """Bring the best of the moves `order[turn:last]` to the front, and return its word."""
    order, best, choice = search.order, turn, search.order[turn]
    for at in range(turn + 1, last):
        if order[at] > choice:
            best, choice = at, order[at]
    order[best], order[turn] = order[turn], choice
    return int(choice)
