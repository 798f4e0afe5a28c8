"""A transposition table by shape: the joints, and the lengths of the chains between them.

Where a chain runs on the board does not matter, so most positions have the shape of one that
has been met before. The joints are ranked in a way that depends on the shape alone, but for
ties. Every kind of chain (two ranks and a length) has a prime in one of three words, and the
key is the three products. Numbers factor in only one way, so equal keys prove equal shapes; a
tie that is broken two ways only costs a second search.

A bucket is one cache line: two keys, a word with their two entries, and a lock. A thread that
finds the lock taken goes without.
"""

from __future__ import annotations

import numpy as np

from cgt.engine.atomics import try_lock, write
from cgt.engine.hashing import mix
from cgt.engine.intrinsics import lowest_bit, popcount, stopped
from cgt.engine.jit import Array, inline, inner, kernel
from cgt.games.dots_and_boxes.solver.kernels.entries import EFFORT, ENTRY, ENTRY_BITS, merged
from cgt.games.dots_and_boxes.solver.kernels.records import Record

Shape = tuple[int, int, int]

_RANKS = 16  # the ground, then the joints
_LENGTHS = 32
_ROUNDS = 2
_ENTRIES, _LOCK = 6, 7


def _factors() -> Array:
    """`prime << 2 | word`, by length and two ranks. A loop's length counts from `_LENGTHS`."""
    sieve = np.ones(20_000, bool)
    for number in range(2, 142):
        sieve[number * number :: number] = False
    primes = np.flatnonzero(sieve)[2:]
    kinds = [(n, a, b) for n in range(_LENGTHS) for a in range(_RANKS) for b in range(a + 1)]
    kinds.sort(key=lambda kind: (kind[1] + 2) ** 2 * 2 ** kind[0])  # small primes for the common
    kinds += [(_LENGTHS + n, 0, 0) for n in range(_LENGTHS)]
    lengths, one, other = np.array(kinds).T
    places = np.arange(len(kinds))
    factors = np.zeros((2 * _LENGTHS, _RANKS, _RANKS), np.int32)
    factors[lengths, one, other] = factors[lengths, other, one] = (primes[places // 3] << 2) | (
        places % 3
    )
    return factors


_FACTORS = _factors()


@inline
def _rank_joints(net: Record, me: Record, left: int, joints: int, chains: Array) -> None:
    """Put each joint's rank in `label`. Each round tells a joint more about its surroundings."""
    label, listed, total = me.label, me.joints, popcount(joints)
    label[0] = 0
    for place in range(total):
        coin = listed[place] = lowest_bit(joints) & 63
        label[coin] = me.next_label[coin] = popcount(net.held[coin] & left)
        joints &= joints - 1
    for _ in range(_ROUNDS):
        for index in range(len(chains)):
            one, other = chains[index].one & 63, chains[index].other & 63
            length = chains[index].boxes << 8
            me.next_label[one] += mix(label[other] + length + 1)
            me.next_label[other] += mix(label[one] + length + 1)
        for place in range(total):
            label[listed[place] & 63] = me.next_label[listed[place] & 63]
    for place in range(total):
        listed[place] |= label[listed[place] & 63] << 6
    for place in range(total):
        rank = 1
        for rival in range(total):
            rank += listed[rival] < listed[place]
        label[listed[place] & 63] = rank


@inline
def shape_of(net: Record, me: Record, left: int, joints: int, chains: Array) -> Shape:
    """The key of a position, or zeros if it does not fit."""
    if popcount(joints) >= _RANKS:
        return 0, 0, 0
    _rank_joints(net, me, left, joints, chains)
    key, size, lengths = me.key, me.size, 0
    for word in range(3):
        key[word], size[word] = 1, 1.0
    for index in range(len(chains)):
        chain = chains[index]
        one, other = me.label[chain.one & 63] & 15, me.label[chain.other & 63] & 15
        factor = _FACTORS[(chain.boxes + _LENGTHS * (chain.handout == 4)) & 63, one, other]
        key[factor & 3] *= factor >> 2
        size[factor & 3] *= factor >> 2
        lengths |= chain.boxes
    fits = lengths < _LENGTHS and max(size[0], size[1], size[2]) < 1.8e19  # under 2**64
    return (key[0], key[1], key[2]) if fits else (0, 0, 0)


@inline
def place_of(shapes: Array, shape: Shape) -> int:
    return (mix(mix(mix(shape[0]) + shape[1]) + shape[2]) >> 8) & (len(shapes) - 8)


@inner
def probe_and_store(shapes: Array, shape: Shape, entry: int) -> int:
    """What is known of a shape, once `entry` is added. An entry of 0 only asks."""
    start = place_of(shapes, shape)
    if not shape[0] or not try_lock(shapes, start + _LOCK):
        return entry
    entries = shapes[start + _ENTRIES]
    place = int(((entries >> ENTRY_BITS) & EFFORT) < (entries & EFFORT))
    for slot in range(2):
        at = start + 3 * slot
        if not (shapes[at] ^ shape[0]) | (shapes[at + 1] ^ shape[1]) | (shapes[at + 2] ^ shape[2]):
            place, entry = slot, merged(entry, entries >> (ENTRY_BITS * slot))
    if entry:
        at = start + 3 * place
        shapes[at], shapes[at + 1], shapes[at + 2] = shape
        shapes[start + _ENTRIES] = (entries & ~(ENTRY << (ENTRY_BITS * place))) | (
            entry << (ENTRY_BITS * place)
        )
    write(shapes, start + _LOCK, 0)
    return entry


@kernel("void(int64[::1], int64[::1], int64[::1], int64, int64)", allocates=False)
def copy_shapes(old: Array, new: Array, control: Array, first: int, end: int) -> None:
    """Fill a larger table from the buckets `old[first:end]` of a smaller one."""
    for start in range(first, end, 8):
        if stopped(control):
            return
        for slot in range(2):
            at, entry = start + 3 * slot, (old[start + _ENTRIES] >> (ENTRY_BITS * slot)) & ENTRY
            if entry:
                probe_and_store(new, (old[at], old[at + 1], old[at + 2]), entry)
