"""The moves of a sum, and the order in which to try them.

Moves are nodes of the stack. The matching words of `order` hold `| score | offset: 24 |` for
each one that is still of interest, where the offset counts from the first move.
"""

from cgt.engine.general.history import promise
from cgt.engine.general.records import (
    IMPARTIAL,
    IN_REST,
    MISERE,
    PARTIZAN,
    STACK_FULL,
    Search,
)
from cgt.engine.general.sums import (
    LOST,
    NIMBERS,
    UNKNOWN,
    WON,
    Question,
    question,
    same_game,
    settle,
    verdict,
)
from cgt.engine.general.tables import expect, probe, record
from cgt.engine.general.values import list_options, list_parts
from cgt.engine.jit import inline
from cgt.engine.store.layout import FAULT, NUMBER, ONE, SHAPE
from cgt.engine.store.order import left_stop, option_span, right_stop
from cgt.engine.structs import linked

PUT_OFF = 1 << 62  # taken from a move's word, to send it to the back
_OFFSET_BITS = 24
_USUAL = 1 << 36  # the score of a move of which nothing is known

# What a move's score gains, or loses, for what it leaves. Options count as a share of those here.
_THEIR_OPTIONS, _OWN_OPTIONS, _CELL_OF_LARGEST_PART, _POINT = 32_000, 11_000, 100, 1000


@inline
def offset_of(choice: int) -> int:
    """Return the offset in a word of the order."""
    return choice & ((1 << _OFFSET_BITS) - 1)


@inline
def outcome_of_rest(search: Search, rest: int, side: int) -> int:
    """Say whether the player to move wins when no part is left."""
    if search.play != PARTIZAN:
        return WON if rest != 0 or search.play == MISERE else LOST
    won = right_stop(search.store, rest) < 0 if side else left_stop(search.store, rest) > 0
    return WON if won else LOST


@linked
def list_moves(
    search: Search, start: int, end: int, rest: int, side: int, top: int, previous: int
) -> tuple[int, int]:
    """List the moves of a sum from `top` on. Return the ends of their nodes and of their order."""
    stack, order, store = search.stack, search.order, search.store
    free = last = top
    for at in range(start, end):
        if at == start or not same_game(stack[at], stack[at - 1], 1):
            first, free = free, list_options(search, stack[at].rule, at, side, free)
            for move in range(first, free):
                stack[move].origin = at
    first, past = option_span(store, rest if search.play == PARTIZAN else 0, side)
    if free + past - first + 1 >= len(stack):
        store[FAULT] = STACK_FULL
        return top, top
    for at in range(first, past):
        stack[free].origin, stack[free].span = IN_REST, 1
        stack[free].w0 = (rest & NUMBER) + store[at]
        free += 1
    move = top
    while move < free:
        order[last] = ((_USUAL + promise(search, move, side, previous)) << _OFFSET_BITS) | (
            move - top
        )
        move, last = move + stack[move].span, last + 1

    # A move in a number is needed only where the parts add up to a number too, so it scores 0.
    step = min(rest & -rest, ONE)
    is_number = search.play == PARTIZAN and rest != 0 and (rest & SHAPE) == 0
    if is_number and (step < ONE or (rest < 0) == (side == 1)):
        stack[free].origin, stack[free].w0 = IN_REST, rest + step if side else rest - step
        order[last] = free - top
        free, last = free + 1, last + 1
    return free, last


@linked
def make_move(
    search: Search, start: int, end: int, rest: int, move: int, free: int, depth: int
) -> tuple[int, int]:
    """Write the settled sum after a move from `free` on. Return its end and its rest."""
    stack, origin, after = search.stack, search.stack[move].origin, free
    if origin == IN_REST:
        rest = stack[move].w0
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
    return settle(search, free, after, rest, depth)


@inline
def _mobility(search: Search, start: int, end: int, side: int) -> int:
    count = 0
    for at in range(start, end):
        count += list_options(search, search.stack[at].rule, at, side, end) - end
    return count


@linked
def look_ahead(
    search: Search,
    start: int,
    end: int,
    rest: int,
    side: int,
    top: int,
    last: int,
    free: int,
    depth: int,
) -> int:
    """Drop the moves that are known to lose, and score the others by what they leave.

    Return the new end of the order, or -1 if a move is known to win.
    """
    stack, order, kept = search.stack, search.order, top
    reached = 0  # the nimbers of options, which an impartial part cannot have, as a result's data
    for turn in range(top, last):
        choice = order[turn]
        after, left = make_move(search, start, end, rest, top + offset_of(choice), free, depth)
        if search.store[FAULT]:
            return -1
        is_asked = after > free and (search.play != IMPARTIAL or after == free + 1)
        asked = question(search, free, after, left, 1 - side) if is_asked else Question(0, 0)
        if is_asked:
            expect(search, stack[free], asked.tag)
        theirs = _mobility(search, free, after, 1 - side)  # while the result is on its way
        known = outcome_of_rest(search, left, 1 - side) if after == free else UNKNOWN
        data = 1 if after == free else 0  # No parts are worth 0.
        if is_asked:
            data = probe(search, stack[free], asked.tag)
            known = verdict(search, asked, data)
        if search.play == IMPARTIAL and data & 255:
            nimber = ((data & 255) - 1) ^ left ^ rest
            reached |= 256 << nimber if nimber < NIMBERS else 0
        if known == LOST:
            last = -1
            break
        if known == WON:
            continue
        own = 0 if search.play == IMPARTIAL else _mobility(search, free, after, side)
        score = (_OWN_OPTIONS * own - _THEIR_OPTIONS * theirs) // (last - top)
        score -= _CELL_OF_LARGEST_PART * stack[free].size
        if search.play == PARTIZAN:
            stops = (left_stop(search.store, left) >> 50) + (right_stop(search.store, left) >> 50)
            score += _POINT * (-stops if side else stops) // 32
        order[kept] = choice + (score << _OFFSET_BITS) if choice >> _OFFSET_BITS else choice
        kept += 1
    if reached:
        tag = question(search, start, end, rest, side).tag
        record(search, stack[start], tag, reached | probe(search, stack[start], tag), 0)
    return kept if last >= 0 else -1


@inline
def pick(search: Search, turn: int, last: int) -> int:
    """Bring the best of the moves `order[turn:last]` to the front, and return its word."""
    order, best, choice = search.order, turn, search.order[turn]
    for at in range(turn + 1, last):
        if order[at] > choice:
            best, choice = at, order[at]
    order[best], order[turn] = order[turn], choice
    return int(choice)
