"""A position as a graph: its parts, its redundant moves, and its symmetries.

A board is each region's neighbours; one colour of its chequering, or 0 if it has none; a count of
symmetries that undo themselves; and for each of those, the image of each region.
"""

from cgt.engine.hashing import mix
from cgt.engine.intrinsics import lowest_bit, members, popcount
from cgt.engine.jit import Words, inner
from cgt.games.placement.solver.proving.col.claims import (
    BOUND,
    MINE,
    NONE,
    SYMMETRY,
    THEIRS,
    TOP,
    Goal,
    push,
    write,
)

COLOUR, INVOLUTIONS, IMAGES = 64, 65, 66
NO_MIRROR = 65


@inner
def live_neighbours(board: Words, mine: int, theirs: int, region: int) -> int:
    """Return the neighbours that one player may use as well as the region itself."""
    return int(
        board[region] & ((mine & -((mine >> region) & 1)) | (theirs & -((theirs >> region) & 1)))
    )


@inner
def first_part(board: Words, mine: int, theirs: int) -> int:
    """Return the regions that are connected to the lowest one."""
    part = new = (mine | theirs) & -(mine | theirs)
    while new:
        reach = 0
        for region in members(new):
            reach |= live_neighbours(board, mine, theirs, region)
        part, new = part | reach, reach & ~part
    return part


@inner
def _without_redundant(stack: Words, board: Words, moves: int, others: int) -> int:
    """`kernels.moves.without_redundant`. Push `-1 - (64 * a + b)` if `b` stands in for `a`."""
    safe = waiting = moves & ~others
    while waiting:
        move = lowest_bit(waiting)
        waiting ^= 1 << move
        for rival in members(board[move] & safe):
            if (board[move] & moves & ~board[rival]) == (1 << rival):
                push(stack, -1 - (64 * rival + move))
                moves, safe = moves ^ (1 << rival), safe ^ (1 << rival)
                waiting = (waiting | board[rival]) & safe
    return moves


@inner
def push_parts(stack: Words, board: Words, mine: int, theirs: int, piece: int) -> int:
    """Push the opponent's redundant moves, then both words of each part, the largest part last.

    Borders that leave `piece` are ignored. Return where the parts start.
    """
    start = stack[TOP]
    mine = _without_redundant(stack, board, mine, theirs)
    stack[TOP] = start
    inside = _without_redundant(stack, board, theirs & piece, mine)
    theirs = inside | _without_redundant(stack, board, theirs & ~piece, mine)
    first: int = stack[TOP]
    largest, left = 0, mine | theirs
    while left:
        side = left & (piece if left & piece else ~piece)
        part = first_part(board, mine & side, theirs & side)
        left ^= part
        if popcount(part) > popcount(largest):
            part, largest = largest, part
        if part:
            push(stack, mine & part)
            push(stack, theirs & part)
    if largest:
        push(stack, mine & largest)
        push(stack, theirs & largest)
    return first


@inner
def graph_hash(stack: Words, board: Words, mine: int, theirs: int, ranks: int) -> int:
    """Return the Weisfeiler-Leman hash of a position, and leave one for each region at `ranks`."""
    regions, sums, total = mine | theirs, ranks + 64, 0
    for region in members(regions):
        near = live_neighbours(board, mine, theirs, region)
        use = ((mine >> region) & 1) + 2 * ((theirs >> region) & 1)
        degrees = 8 * popcount(near & mine) + 1024 * popcount(near & theirs)
        stack[ranks + region] = mix(mix(use + degrees))
    for _ in range(2):
        total = 0
        for region in members(regions):
            around = 3 * stack[ranks + region]
            for other in members(live_neighbours(board, mine, theirs, region)):
                around += stack[ranks + other]
            stack[sums + region] = around = mix(around)
            total += around
        ranks, sums = sums, ranks
    return total


@inner
def by_isomorphism(
    stack: Words, board: Words, log: Words, claim: int, mine: int, theirs: int
) -> int:
    """Restate a claim about this connected position. Return NONE if no isomorphism is found."""
    a, b, start = log[claim + MINE], log[claim + THEIRS], stack[TOP]
    if a == mine and b == theirs:
        return claim
    images, old_ranks, new_ranks = start + 256, start + 320, start + 448
    graph_hash(stack, board, a, b, old_ranks)
    graph_hash(stack, board, mine, theirs, new_ranks)
    done = taken = 0
    waiting = (a | b) & -(a | b)
    while waiting:
        region = lowest_bit(waiting)
        near, wanted, image = live_neighbours(board, a, b, region), 0, -1
        for other in members(near & done):
            wanted |= 1 << stack[images + other]
        alike = (mine if (a >> region) & 1 else ~mine) & (theirs if (b >> region) & 1 else ~theirs)
        for other in members(alike & ~taken):
            same = stack[new_ranks + other] == stack[old_ranks + region]
            if same and (live_neighbours(board, mine, theirs, other) & taken) == wanted:
                image = other
                break
        if image < 0:
            return NONE
        stack[images + region] = image
        done, taken = done | (1 << region), taken | (1 << image)
        waiting = (waiting | near) & ~done
    push(stack, claim)
    for moves in (a, b):
        for region in members(moves):
            push(stack, stack[images + region])
    return write(stack, log, SYMMETRY, Goal(mine, theirs, log[claim + BOUND]), start)


@inner
def best_mirror(board: Words, mine: int, theirs: int) -> tuple[int, int]:
    """Find a symmetry that takes the opponent's moves into ours, and fixes the fewest of them.

    Return how many it fixes, or NO_MIRROR, and where its images are. With none fixed we win by
    copying. Even with some, the position is at least 0 or a star, and usually at least 0.
    """
    least, best = NO_MIRROR, 0
    if popcount(mine) >= popcount(theirs):
        for images in range(IMAGES, IMAGES + 64 * board[INVOLUTIONS], 64):
            fixed = 0
            for region in members(theirs):
                if not (mine >> board[images + region]) & 1:
                    fixed = NO_MIRROR
                    break
                fixed += board[images + region] == region
            if fixed < least:
                least, best = fixed, images
    return least, best
