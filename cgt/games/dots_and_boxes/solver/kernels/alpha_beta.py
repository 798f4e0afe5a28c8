"""The compiled form of `AlphaBeta`. Threads share its tree by ABDADA: see `abdada`."""

from __future__ import annotations

import numba

from cgt.engine.abdada import clear_busy, is_busy, is_finished, is_shared, mark_busy
from cgt.engine.atomics import prefetch
from cgt.engine.intrinsics import lowest_bit, popcount, stopped
from cgt.engine.jit import WORDS, Array, inline, inner, kernel
from cgt.engine.transpositions import prefetch_entry
from cgt.games.dots_and_boxes.solver.kernels.chains import list_chains, list_moves
from cgt.games.dots_and_boxes.solver.kernels.entries import entry_of, lower_bound, upper_bound
from cgt.games.dots_and_boxes.solver.kernels.masks import bucket_of, hash_of, probe, store, without
from cgt.games.dots_and_boxes.solver.kernels.records import CHAIN, MOVE, NET, WORKER, Images, Record
from cgt.games.dots_and_boxes.solver.kernels.shapes import probe_shape, shape_of, store_shape

_MIN_STRINGS_TO_MARK = 22
_MOVES_NEVER_DEFERRED = 2  # The first moves of a position are searched by all threads together.

# Moves are tried in the order of their strings, a little later for each box given away. A fixed
# order makes lines of play meet again, which saves more than any guess at the best move does.
_DELAY_A_BOX = 6
_DELAY_A_HANDOUT = 500

_SIGNATURE = numba.int64(
    numba.from_dtype(NET),
    numba.from_dtype(WORKER),
    numba.from_dtype(CHAIN)[:, ::1],
    numba.from_dtype(MOVE)[:, ::1],
    *[WORDS] * 4,
    numba.int64,
    numba.types.UniTuple(numba.int64, 8),
    *[numba.int64] * 2,
)


@inline
def _shares(entry: int, remaining: int, handout: int) -> tuple[int, int]:
    """The least and the most that a move can get, given an entry about where it leads."""
    low, high = remaining - upper_bound(entry, remaining), remaining - lower_bound(entry)
    if handout:
        high = min(high, handout + upper_bound(entry, remaining), (remaining + handout) >> 1)
        low = min(low, handout + lower_bound(entry))
    return low, high


@inner
def _order_moves(
    net: Record, moves: Array, masks: Array, images: Images, boxes: int, goal: int
) -> tuple[int, int]:
    """Decide the moves that the table can (enhanced transposition cutoffs), and queue the others.

    Returns the best bound so far and the length of the queue, which is kept in `order`.
    """
    for index in range(len(moves)):
        moves[index].hash = hash_of(net, without(net, images, moves[index].strings))
        prefetch(masks, bucket_of(net, masks, moves[index].hash))
    best, queued = 0, 0
    for index in range(len(moves)):
        move = moves[index]
        low, high = _shares(probe(net, masks, move.hash), boxes - move.boxes, move.handout)
        if low >= goal:
            return low, 0
        if high < goal:
            best = max(best, high)
            continue
        cost = (
            lowest_bit(move.strings) + _DELAY_A_BOX * move.boxes + _DELAY_A_HANDOUT * move.handout
        )
        priority = (cost << 6) | index
        for slot in range(queued):
            earlier = moves[slot].order
            moves[slot].order, priority = min(earlier, priority), max(earlier, priority)
        moves[queued].order = priority
        queued += 1
    return best, queued


@kernel(_SIGNATURE, allocates=False, error_model="numpy")
def bound(
    net: Record,
    worker: Record,
    chains: Array,
    rows: Array,
    masks: Array,
    shapes: Array,
    tree: Array,
    control: Array,
    parent: int,
    images: Images,
    boxes: int,
    goal: int,
) -> int:
    """See `AlphaBeta.bound`. The answer means nothing if `worker.halted` is set.

    `parent` is the row of `chains` that belongs to the position before, or 0 at the root.
    """
    if goal <= 0 or goal > boxes:
        return 0 if goal <= 0 else boxes
    left, hashed = images[0], hash_of(net, images)
    entry = probe(net, masks, hashed)
    if lower_bound(entry) >= goal or upper_bound(entry, boxes) < goal:
        return lower_bound(entry) if lower_bound(entry) >= goal else upper_bound(entry, boxes)
    depth = popcount(left) & 63
    moves = rows[depth]
    count, joints = list_chains(net, left, chains[parent][: worker.chains[parent]], chains[depth])
    worker.chains[depth] = count
    shape = shape_of(net, worker, left, joints, chains[depth][:count])
    prefetch_entry(shapes, shape)
    count = list_moves(net, left, chains[depth][:count], moves)
    entry = probe_shape(shapes, shape, is_shared(tree))
    if lower_bound(entry) >= goal or upper_bound(entry, boxes) < goal:
        store(net, masks, hashed, entry)
        return lower_bound(entry) if lower_bound(entry) >= goal else upper_bound(entry, boxes)
    if worker.budget <= 0 or stopped(control) or is_finished(tree):
        worker.halted = 1
        return 0
    budget = worker.budget
    worker.budget -= 1

    best, queued = _order_moves(net, moves[:count], masks, images, boxes, goal)
    marking = is_shared(tree) and depth >= _MIN_STRINGS_TO_MARK
    turn, deferred = 0, 0
    while best < goal and (turn < queued or deferred):
        slot = turn if turn < queued else lowest_bit(deferred)
        deferred &= ~(1 << slot)
        move = moves[moves[slot].order & 63]
        turn += 1
        if marking:
            if _MOVES_NEVER_DEFERRED < turn <= queued and is_busy(tree, move.hash):
                deferred |= 1 << slot
                continue
            mark_busy(tree, move.hash)
        after, remaining = without(net, images, move.strings), boxes - move.boxes
        needed = remaining - goal + 1
        share = remaining - bound(
            net, worker, chains, rows, masks, shapes, tree, control, depth, after, remaining, needed
        )
        if move.handout and share >= goal and not worker.halted:
            needed = goal - move.handout
            kept = bound(
                net,
                worker,
                chains,
                rows,
                masks,
                shapes,
                tree,
                control,
                depth,
                after,
                remaining,
                needed,
            )
            share = min(share, move.handout + kept)
        if marking:
            clear_busy(tree, move.hash)
        if worker.halted:
            return 0
        best = max(best, share)
    entry = entry_of(best, goal, boxes, budget - worker.budget)
    store(net, masks, hashed, store_shape(shapes, shape, entry, is_shared(tree)))
    return best
