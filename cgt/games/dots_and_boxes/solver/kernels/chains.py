"""The chains of a quiet position, and which of them are worth opening. See `Net.cuts`."""

from __future__ import annotations

from cgt.engine.intrinsics import lowest_bit, popcount
from cgt.engine.jit import Array, inline, inner
from cgt.games.dots_and_boxes.solver.kernels.records import Record

_NONE = 1 << 30


@inline
def _follow(net: Record, coin: int, cut: int, boxes: int, left: int) -> tuple[int, int, int]:
    while True:
        both = net.held[coin & 63] & left
        if popcount(both) != 2 or not both & ~cut:
            return coin, cut, boxes
        string = lowest_bit(both & ~cut) & 63
        coin ^= net.one[string] ^ net.other[string]
        cut, boxes = cut | both, boxes + 1 + net.weight[string]


@inline
def list_chains(net: Record, left: int, before: Array, chains: Array) -> tuple[int, int]:
    """Fill in every chain and loop. Returns how many there are, and the set of joints.

    Most are copied from `before`, the chains of an earlier position.
    """
    ends = 1
    for coin in range(net.coins):
        ends |= (popcount(net.held[coin] & left) > 2) << coin
    count, todo = 0, left
    for index in range(len(before)):
        old = before[index]
        chains[count & 63] = old
        same = (ends >> old.one) & (ends >> old.other) & (not old.strings & ~left)
        count, todo = count + same, todo & ~(old.strings * same)
    while todo:
        start, chain = lowest_bit(todo) & 63, chains[count]
        one, cut, boxes = _follow(net, net.one[start], 1 << start, net.weight[start], left)
        if one and not net.held[one & 63] & left & ~cut:
            one, other, boxes, chain.handout = 0, 0, boxes + 1, 4
        else:
            other, cut, boxes = _follow(net, net.other[start], cut, boxes, left)
            chain.handout = 2 * (boxes > 2)
        chain.strings, chain.boxes, chain.one, chain.other = cut, boxes, one, other
        count, todo = count + 1, todo & ~cut
    return count, ends - 1


@inline
def list_moves(net: Record, left: int, chains: Array, moves: Array) -> int:
    """Fill in the moves that are worth trying, and return how many there are."""
    count, short, long, loop = 0, _NONE, _NONE, _NONE  # the shortest separate part of each class
    for index in range(len(chains)):
        chain, move = chains[index], moves[count & 63]
        move.strings, move.boxes, move.handout = chain.strings, chain.boxes, chain.handout
        if chain.one != chain.other:
            twins = net.earlier_twins[lowest_bit(chain.strings) & 63] & left
            count += (twins == 0) | (popcount(chain.strings) > 1)
        elif chain.one:
            count += 1
            stalk = net.held[chain.one & 63] & left & ~chain.strings
            if popcount(stalk) == 1:  # a ring on a stalk takes its joint and the stalk with it
                string = lowest_bit(stalk) & 63
                end = chain.one ^ net.one[string] ^ net.other[string]
                cut, boxes = chain.strings | stalk, chain.boxes + 1 + net.weight[string]
                _, move.strings, move.boxes = _follow(net, end, cut, boxes, left)
        elif chain.handout == 4:
            loop = min(loop, (chain.boxes << 6) | index)
        elif chain.handout:
            long = min(long, (chain.boxes << 6) | index)
        else:
            short = min(short, (chain.boxes << 6) | index)
    for part in (short, long, loop):
        if part != _NONE:
            chain, move = chains[part & 63], moves[count]
            move.strings, move.boxes, move.handout = chain.strings, chain.boxes, chain.handout
            count += 1
    return count if net.horizon < 0 else _within_horizon(moves, count, net.horizon)


@inner
def _within_horizon(moves: Array, count: int, horizon: int) -> int:
    """Keep the moves that a search with this horizon tries."""
    safe, standard = 0, _NONE
    for index in range(count):
        move = moves[index]
        kind = 0 if move.boxes <= 3 else 1 if move.handout == 4 else 2
        standard = min(standard, (kind << 16) | (move.boxes << 6) | index)
        safe += not move.boxes
    if safe > horizon:
        kept = 0
        for index in range(count):
            moves[kept] = moves[index]
            kept += not moves[kept].boxes
        return kept
    if horizon:
        return count
    moves[0] = moves[standard & 63]
    return 1
