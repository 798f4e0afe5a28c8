"""The ways to meet a goal by a sum, and how promising each is.

An *option* is a claim that has been made already, or NONE, and a goal for the rest of the position.
It may also name a piece to be cut off from that rest. Our move is such a claim, about one region.
So is a *killer*: a part that served against an earlier move of the opponent's, and may again.
"""

from cgt.engine.intrinsics import members, popcount
from cgt.engine.jit import Words, inner
from cgt.games.placement.solver.proving.col.claims import (
    BOUND,
    COUNT,
    FIRST_KILLER,
    FRAMES,
    INFERENCE,
    KILLERS_END,
    LENGTH,
    MINE,
    NONE,
    NUMBERS,
    ONE,
    PROVED,
    STAR,
    SUM,
    THEIRS,
    TOP,
    Goal,
    Work,
    find,
    keep_value,
    minus,
    push,
    write,
)
from cgt.games.placement.solver.proving.col.estimates import UNIT, estimate
from cgt.games.placement.solver.proving.col.graphs import COLOUR, linked

PIECE, CLAIM, MARGIN, SCORE, OPTION = range(3, 8)  # the words of an option, after its goal

_KILLER_REGIONS, _MOST_KILLERS = 4, 40
_MOST_EXTRA = 2  # moves of the opponent's that a killer answers and the position does not have
_LEAST, _MOST = 3, 10  # regions in a piece
_ONE_PLAYER, _BOTH = 10, 16  # the cost of cutting a border, by whom it hinders
_REGION = 5  # what each region of a piece saves, on the same scale
_SEEDS = 18  # Pieces grow from regions that cost at most this more to cut out than any other.


@inner
def offer(work: Work, rest: Goal, piece: int, claim: int, least: int) -> None:
    """Push an option, unless at a glance its margin is below `least`."""
    mine, theirs, bound = rest
    margin = estimate(work.board, mine & ~piece, theirs & ~piece) - bound // UNIT
    if piece:
        margin += estimate(work.board, mine & piece, theirs & piece)
    if margin >= least:
        for word in (mine, theirs, bound, piece, claim, margin, margin):
            push(work.stack, word)


@inner
def lone_region(work: Work, mine: int, theirs: int) -> int:
    """Return the claim that gives the value of a position on one region."""
    stack, log = work.stack, work.log
    claim: int = work.values[find(work.values, mine, theirs) + PROVED]
    if claim == NONE:
        value = STAR if mine == theirs else ONE if mine else -ONE
        claim = write(stack, log, COUNT, Goal(mine, theirs, value), stack[TOP])
        keep_value(work, mine, theirs, claim)
    return claim


@inner
def offer_moves(work: Work, goal: Goal, least: int) -> None:
    """Offer each of our moves. It is a part worth a star, or 1 if it is ours alone."""
    mine, theirs, bound = goal
    for move in members(mine):
        bit = 1 << move
        rest = Goal(
            (mine & ~work.board[move]) ^ bit,
            theirs & ~bit,
            minus(bound, STAR if theirs & bit else ONE),
        )
        offer(work, rest, 0, lone_region(work, bit, theirs & bit), least)


@inner
def note_killers(stack: Words, log: Words, claim: int) -> None:
    """Add the parts of an answer to the killers."""
    start = stack[TOP]
    push(stack, claim)
    while stack[TOP] > start and stack[KILLERS_END] < FRAMES:
        stack[TOP] -= 1
        claim = stack[stack[TOP]]
        if claim < 0 or popcount(log[claim + MINE] | log[claim + THEIRS]) < _KILLER_REGIONS:
            continue
        if log[claim + INFERENCE] == SUM:
            for at in range(log[claim + LENGTH] - 1, -1, -1):
                push(stack, log[claim + NUMBERS + at])
            continue
        at = stack[FIRST_KILLER]
        stack[stack[KILLERS_END]] = claim
        while stack[at] != claim:
            at += 1
        stack[KILLERS_END] += at == stack[KILLERS_END]
    stack[TOP] = start


@inner
def offer_killers(work: Work, goal: Goal, least: int) -> None:
    """Offer the latest killers that can be parts of a position."""
    stack, log, offered = work.stack, work.log, 0
    for at in range(stack[KILLERS_END] - 1, stack[FIRST_KILLER] - 1, -1):
        claim = stack[at]
        mine, theirs = log[claim + MINE], log[claim + THEIRS]
        if (
            mine & ~goal.mine
            or mine & goal.theirs & ~theirs
            or (mine | (theirs & goal.theirs)) == 0
        ):
            continue
        if popcount(theirs & ~goal.theirs) <= _MOST_EXTRA and offered < _MOST_KILLERS:
            offered += 1
            barred = mine | theirs
            for region in members(mine):
                barred |= work.board[region]
            bound = minus(goal.bound, log[claim + BOUND])
            offer(work, Goal(goal.mine & ~barred, goal.theirs & ~theirs, bound), 0, claim, least)


@inner
def _cost(board: Words, goal: Goal, region: int, among: int) -> int:
    """Return the cost of cutting a region's borders with some others."""
    both = goal.mine & goal.theirs
    near = linked(board, goal.mine, goal.theirs, region) & among
    shared = popcount(near & both) * ((both >> region) & 1)
    return _ONE_PLAYER * popcount(near) + (_BOTH - _ONE_PLAYER) * shared


@inner
def _grown(stack: Words, board: Words, goal: Goal, region: int, alone: int) -> int:
    """Grow a piece from a region, the cheapest neighbour first; return it at its best size.

    At `alone` is the cost of cutting each region out alone.
    """
    regions, change = goal.mine | goal.theirs, alone + 64
    size = popcount(regions)
    piece = frontier = cost = best = 0
    best_score = -(1 << 20)
    stack[change + region] = stack[alone + region]
    for count in range(1, min(_MOST, size - 1) + 1):
        piece |= 1 << region
        cost += stack[change + region]
        score = _REGION * min(count, size - count) - cost
        if count >= _LEAST and score > best_score:
            best, best_score = piece, score
        near = linked(board, goal.mine, goal.theirs, region) & ~piece
        for other in members(near):
            stack[change + other] = stack[alone + other] - 2 * _cost(board, goal, other, piece)
        frontier, least = (frontier | near) & ~piece, 1 << 20
        for other in members(frontier):
            if stack[change + other] < least:
                least, region = stack[change + other], other
    return best ^ regions if 2 * popcount(best) > size else best


@inner
def _kept(board: Words, goal: Goal, piece: int, colour: int) -> int:
    """Return our regions, less one end of each border that leaves the piece.

    That is the end in `colour`, or if that is 0, the poorer one.
    """
    mine, ends = goal.mine, 0
    for region in members(mine & piece):
        crossing = board[region] & mine & ~piece
        ends |= crossing | (int(crossing != 0) << region)
    if colour:
        return mine & ~(ends & colour)
    while True:
        worst, most = 0, 0
        for region in members(ends & mine):
            near = board[region] & mine
            crossing = near & (~piece if (piece >> region) & 1 else piece)
            poorness = (
                4 * popcount(crossing) + 2 * popcount(near) - 3 * ((goal.theirs >> region) & 1)
            )
            if crossing and poorness > most:
                worst, most = region, poorness
        if most == 0:
            return mine
        mine ^= 1 << worst


@inner
def offer_cuts(work: Work, goal: Goal, least: int) -> None:
    """Offer some pieces of a connected position.

    On a chequered board it costs little to give up one colour, so each is tried along the cut.
    """
    stack, board, regions = work.stack, work.board, goal.mine | goal.theirs
    alone = stack[TOP] + 128 * OPTION
    pieces = end = alone + 128
    cheapest = 1 << 20
    for region in members(regions):
        stack[alone + region] = _cost(board, goal, region, regions)
        cheapest = min(cheapest, stack[alone + region])
    for region in members(regions):
        if stack[alone + region] > cheapest + _SEEDS:
            continue
        stack[end] = piece = _grown(stack, board, goal, region, alone)
        at = pieces
        while stack[at] != piece:
            at += 1
        if at == end:
            end += 1
            kept = _kept(board, goal, piece, board[COLOUR])
            offer(work, Goal(kept, goal.theirs, goal.bound), piece, NONE, least)
            if board[COLOUR] and kept != goal.mine:
                kept = _kept(board, goal, piece, ~board[COLOUR])
                offer(work, Goal(kept, goal.theirs, goal.bound), piece, NONE, least)
