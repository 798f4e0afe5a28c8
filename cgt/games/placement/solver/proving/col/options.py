"""The ways to meet a goal by a sum, and how promising each is.

An *option* is a claim that has been made already, or NONE, and a goal for the rest of the position.
It may also name a piece to be cut off from that rest. Our move is such a claim, about one region.
So is a *killer*: a part that served against an earlier move of the opponent's, and may again.
"""

from cgt.engine.intrinsics import members, popcount
from cgt.engine.jit import Words, inner
from cgt.engine.memo import find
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
    ProverState,
    minus,
    push,
    store_value,
    write,
)
from cgt.games.placement.solver.proving.col.estimates import UNIT, estimate
from cgt.games.placement.solver.proving.col.graphs import COLOUR, live_neighbours

PIECE, CLAIM, MARGIN, SCORE, OPTION = range(3, 8)  # the words of an option, after its goal

_MIN_KILLER_REGIONS = 4
_MAX_KILLERS = 40
_MAX_EXTRA_MOVES = 2  # moves of the opponent's that a killer answers and the position does not have
_MIN_PIECE_REGIONS = 3
_MAX_PIECE_REGIONS = 10

# The cost of cutting a border, by whom it hinders, and the saving for each region of a piece.
_COST_FOR_ONE = 10
_COST_FOR_BOTH = 16
_SAVING_A_REGION = 5
_SEED_COST_SLACK = 18  # Pieces grow from regions that cost at most this more than the cheapest.


@inner
def offer(state: ProverState, remainder: Goal, piece: int, claim: int, least: int) -> None:
    """Push an option, unless its rough margin is below `least`."""
    mine, theirs, bound = remainder
    margin = estimate(state.board, mine & ~piece, theirs & ~piece) - bound // UNIT
    if piece:
        margin += estimate(state.board, mine & piece, theirs & piece)
    if margin >= least:
        for word in (mine, theirs, bound, piece, claim, margin, margin):
            push(state.stack, word)


@inner
def lone_region(state: ProverState, mine: int, theirs: int) -> int:
    """Return the claim that gives the value of a position on one region."""
    stack, log = state.stack, state.log
    claim: int = state.values[find(state.values, (mine, theirs)) + PROVED]
    if claim == NONE:
        value = STAR if mine == theirs else ONE if mine else -ONE
        claim = write(stack, log, COUNT, Goal(mine, theirs, value), stack[TOP])
        store_value(state, mine, theirs, claim)
    return claim


@inner
def offer_moves(state: ProverState, goal: Goal, least: int) -> None:
    """Offer each of our moves. It is a part worth a star, or 1 if it is ours alone."""
    mine, theirs, bound = goal
    for move in members(mine):
        bit = 1 << move
        remainder = Goal(
            (mine & ~state.board[move]) ^ bit,
            theirs & ~bit,
            minus(bound, STAR if theirs & bit else ONE),
        )
        offer(state, remainder, 0, lone_region(state, bit, theirs & bit), least)


@inner
def note_killers(stack: Words, log: Words, claim: int) -> None:
    """Add the parts of an answer to the killers."""
    start = stack[TOP]
    push(stack, claim)
    while stack[TOP] > start and stack[KILLERS_END] < FRAMES:
        stack[TOP] -= 1
        claim = stack[stack[TOP]]
        if claim < 0 or popcount(log[claim + MINE] | log[claim + THEIRS]) < _MIN_KILLER_REGIONS:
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
def offer_killers(state: ProverState, goal: Goal, least: int) -> None:
    """Offer the latest killers that can be parts of a position."""
    stack, log, offered = state.stack, state.log, 0
    for at in range(stack[KILLERS_END] - 1, stack[FIRST_KILLER] - 1, -1):
        claim = stack[at]
        mine, theirs = log[claim + MINE], log[claim + THEIRS]
        if (
            mine & ~goal.mine
            or mine & goal.theirs & ~theirs
            or (mine | (theirs & goal.theirs)) == 0
        ):
            continue
        if popcount(theirs & ~goal.theirs) <= _MAX_EXTRA_MOVES and offered < _MAX_KILLERS:
            offered += 1
            barred = mine | theirs
            for region in members(mine):
                barred |= state.board[region]
            bound = minus(goal.bound, log[claim + BOUND])
            offer(state, Goal(goal.mine & ~barred, goal.theirs & ~theirs, bound), 0, claim, least)


@inner
def _cost(board: Words, goal: Goal, region: int, among: int) -> int:
    """Return the cost of cutting a region's borders with some others."""
    both = goal.mine & goal.theirs
    near = live_neighbours(board, goal.mine, goal.theirs, region) & among
    shared = popcount(near & both) * ((both >> region) & 1)
    return _COST_FOR_ONE * popcount(near) + (_COST_FOR_BOTH - _COST_FOR_ONE) * shared


@inner
def _grow_piece(stack: Words, board: Words, goal: Goal, region: int, alone: int) -> int:
    """Grow a piece from a region, the cheapest neighbour first; return it at its best size.

    At `alone` is the cost of cutting each region out alone.
    """
    regions, change = goal.mine | goal.theirs, alone + 64
    size = popcount(regions)
    piece = frontier = cost = best = 0
    best_score = -(1 << 20)
    stack[change + region] = stack[alone + region]
    for count in range(1, min(_MAX_PIECE_REGIONS, size - 1) + 1):
        piece |= 1 << region
        cost += stack[change + region]
        score = _SAVING_A_REGION * min(count, size - count) - cost
        if count >= _MIN_PIECE_REGIONS and score > best_score:
            best, best_score = piece, score
        near = live_neighbours(board, goal.mine, goal.theirs, region) & ~piece
        for other in members(near):
            stack[change + other] = stack[alone + other] - 2 * _cost(board, goal, other, piece)
        frontier, least = (frontier | near) & ~piece, 1 << 20
        for other in members(frontier):
            if stack[change + other] < least:
                least, region = stack[change + other], other
    return best ^ regions if 2 * popcount(best) > size else best


@inner
def _regions_kept(board: Words, goal: Goal, piece: int, colour: int) -> int:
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
            penalty = (
                4 * popcount(crossing) + 2 * popcount(near) - 3 * ((goal.theirs >> region) & 1)
            )
            if crossing and penalty > most:
                worst, most = region, penalty
        if most == 0:
            return mine
        mine ^= 1 << worst


@inner
def offer_cuts(state: ProverState, goal: Goal, least: int) -> None:
    """Offer some pieces of a connected position.

    On a chequered board it costs little to give up one colour, so each is tried along the cut.
    """
    stack, board, regions = state.stack, state.board, goal.mine | goal.theirs
    alone = stack[TOP] + 128 * OPTION
    pieces = end = alone + 128
    cheapest = 1 << 20
    for region in members(regions):
        stack[alone + region] = _cost(board, goal, region, regions)
        cheapest = min(cheapest, stack[alone + region])
    for region in members(regions):
        if stack[alone + region] > cheapest + _SEED_COST_SLACK:
            continue
        stack[end] = piece = _grow_piece(stack, board, goal, region, alone)
        at = pieces
        while stack[at] != piece:
            at += 1
        if at == end:
            end += 1
            kept = _regions_kept(board, goal, piece, board[COLOUR])
            offer(state, Goal(kept, goal.theirs, goal.bound), piece, NONE, least)
            if board[COLOUR] and kept != goal.mine:
                kept = _regions_kept(board, goal, piece, ~board[COLOUR])
                offer(state, Goal(kept, goal.theirs, goal.bound), piece, NONE, least)
