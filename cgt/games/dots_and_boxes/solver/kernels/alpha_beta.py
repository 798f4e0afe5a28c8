"""The compiled form of `Search`, with tables that several threads can share.

Threads all start at the root. A thread marks the large positions that it is inside, and once a
position's first moves have failed, it leaves a marked move until last (Weill's ABDADA).
"""

from __future__ import annotations

import numba

from cgt.engine.atomics import prefetch, read, write
from cgt.engine.intrinsics import lowest_bit, popcount, stopped
from cgt.engine.jit import WORDS, Array, inline, inner, kernel
from cgt.games.dots_and_boxes.solver.kernels.chains import list_chains, list_moves
from cgt.games.dots_and_boxes.solver.kernels.entries import entry_of, least, most
from cgt.games.dots_and_boxes.solver.kernels.masks import bucket_of, hash_of, probe, store, without
from cgt.games.dots_and_boxes.solver.kernels.records import CHAIN, MOVE, NET, WORKER, Images, Record
from cgt.games.dots_and_boxes.solver.kernels.shapes import place_of, probe_and_store, shape_of

MARKS = 1 << 12
_FEWEST_TO_MARK = 22  # strings
_TRIES_ALONE = 2
_MARKS_FROM = 31  # a product is well mixed only in its upper bits

# Moves are tried in the order of their strings, a little later for each box given away. A fixed
# order makes lines of play meet again, which saves more than any guess at the best move does.
_PLACES_A_BOX, _PLACES_A_HANDOUT = 6, 500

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
def _shares(entry: int, rest: int, handout: int) -> tuple[int, int]:
    """The least and the most that a move can get, given an entry about where it leads."""
    low, high = rest - most(entry, rest), rest - least(entry)
    if handout:
        high = min(high, handout + most(entry, rest), (rest + handout) >> 1)
        low = min(low, handout + least(entry))
    return low, high


@inner
def _weigh_moves(
    net: Record, moves: Array, masks: Array, images: Images, boxes: int, goal: int
) -> tuple[int, int]:
    """Settle the moves that the table can, and queue the others in `order`.

    Returns the best bound so far and the length of the queue.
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
            lowest_bit(move.strings) + _PLACES_A_BOX * move.boxes + _PLACES_A_HANDOUT * move.handout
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
    me: Record,
    chains: Array,
    rows: Array,
    masks: Array,
    shapes: Array,
    marks: Array,
    control: Array,
    parent: int,
    images: Images,
    boxes: int,
    goal: int,
) -> int:
    """See `Search.bound`. The answer means nothing if `me.halted` is set.

    `parent` is the row of `chains` that belongs to the position before, or 0 at the root.
    The second word of `control` says that another thread has finished.
    """
    if goal <= 0 or goal > boxes:
        return 0 if goal <= 0 else boxes
    left, hashed = images[0], hash_of(net, images)
    entry = probe(net, masks, hashed)
    if least(entry) >= goal or most(entry, boxes) < goal:
        return least(entry) if least(entry) >= goal else most(entry, boxes)
    depth = popcount(left) & 63
    moves = rows[depth]
    count, joints = list_chains(net, left, chains[parent][: me.chains[parent]], chains[depth])
    me.chains[depth] = count
    shape = shape_of(net, me, left, joints, chains[depth][:count])
    prefetch(shapes, place_of(shapes, shape))
    count = list_moves(net, left, chains[depth][:count], moves)
    entry = probe_and_store(shapes, shape, 0)
    if least(entry) >= goal or most(entry, boxes) < goal:
        store(net, masks, hashed, entry)
        return least(entry) if least(entry) >= goal else most(entry, boxes)
    if me.budget <= 0 or stopped(control) or read(control, 1):
        me.halted = 1
        return 0
    budget = me.budget
    me.budget -= 1

    best, queued = _weigh_moves(net, moves[:count], masks, images, boxes, goal)
    marking = me.shared and depth >= _FEWEST_TO_MARK
    turn, put_off = 0, 0
    while best < goal and (turn < queued or put_off):
        slot = turn if turn < queued else lowest_bit(put_off)
        put_off &= ~(1 << slot)
        move = moves[moves[slot].order & 63]
        mark = (move.hash >> _MARKS_FROM) & (MARKS - 1)
        turn += 1
        if marking:
            if _TRIES_ALONE < turn <= queued and read(marks, mark) == move.hash:
                put_off |= 1 << slot
                continue
            write(marks, mark, move.hash)
        after, rest = without(net, images, move.strings), boxes - move.boxes
        needed = rest - goal + 1
        share = rest - bound(
            net, me, chains, rows, masks, shapes, marks, control, depth, after, rest, needed
        )
        if move.handout and share >= goal and not me.halted:
            needed = goal - move.handout
            kept = bound(
                net, me, chains, rows, masks, shapes, marks, control, depth, after, rest, needed
            )
            share = min(share, move.handout + kept)
        if marking:
            write(marks, mark, 0)
        if me.halted:
            return 0
        best = max(best, share)
    entry = entry_of(best, goal, boxes, budget - me.budget)
    store(net, masks, hashed, probe_and_store(shapes, shape, entry))
    return best
