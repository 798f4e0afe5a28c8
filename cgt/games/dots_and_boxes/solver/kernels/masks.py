"""A transposition table by the strings left, up to symmetry. Every move can afford to probe it.

A bucket is four words, each `| low 43 bits of the hash | entry |`. The hash is the key times an
odd number, modulo 2**key_bits, so it is one to one. Its other bits are in the bucket's number
(quotienting), so the whole key is kept. An entry is one word, which threads can read and write
with no lock. docs/architecture.md says what the shared table would cost in its place.
"""

from __future__ import annotations

import numba

from cgt.engine.atomics import read, write
from cgt.engine.intrinsics import lowest_bit, stopped
from cgt.engine.jit import Array, inline, inner, kernel
from cgt.games.dots_and_boxes.solver.kernels.entries import ENTRY, ENTRY_BITS, WORK, merged
from cgt.games.dots_and_boxes.solver.kernels.records import NET, Images, Record

KEPT_BITS = 64 - ENTRY_BITS


@inline
def without(net: Record, images: Images, strings: int) -> Images:
    """The symmetric images of a position once these strings are cut."""
    a, b, c, d, e, f, g, h = images
    while strings:
        to = net.images[lowest_bit(strings) & 63]
        a, b, c, d = a ^ to[0], b ^ to[1], c ^ to[2], d ^ to[3]
        e, f, g, h = e ^ to[4], f ^ to[5], g ^ to[6], h ^ to[7]
        strings &= strings - 1
    return a, b, c, d, e, f, g, h


@inline
def hash_of(net: Record, images: Images) -> int:
    hashed: int = (min(images) * net.multiplier) & ((1 << net.key_bits) - 1)
    return hashed


@inline
def bucket_of(net: Record, masks: Array, hashed: int) -> int:
    start: int = (hashed >> (net.key_bits - lowest_bit(len(masks)))) & -4
    return start


@inline
def probe(net: Record, masks: Array, hashed: int) -> int:
    start, found = bucket_of(net, masks, hashed), 0
    for slot in range(4):
        word = read(masks, start + slot) ^ (hashed << ENTRY_BITS)
        found = max(found, 0 if word & ~ENTRY else word)
    return found


@inner
def store(net: Record, masks: Array, hashed: int, entry: int) -> None:
    start, tag = bucket_of(net, masks, hashed), hashed << ENTRY_BITS
    place, cheapest = start, WORK
    for slot in range(start, start + 4):
        word = read(masks, slot)
        if (word & ~ENTRY) == tag:
            place, entry = slot, merged(entry, word)
            break
        if (word & WORK) < cheapest:
            place, cheapest = slot, word & WORK
    write(masks, place, tag | entry)


@kernel(
    numba.void(numba.from_dtype(NET), *[numba.int64[::1]] * 3, *[numba.int64] * 2), allocates=False
)
def copy_masks(net: Record, old: Array, new: Array, control: Array, first: int, end: int) -> None:
    """Fill a larger table from the buckets `old[first:end]` of a smaller one."""
    low, shift = (1 << KEPT_BITS) - 1, net.key_bits - lowest_bit(len(old))
    for slot in range(first, end):
        if stopped(control):
            return
        if old[slot]:
            hashed = (((slot & -4) << shift) & ~low) | ((old[slot] >> ENTRY_BITS) & low)
            store(net, new, hashed, old[slot] & ENTRY)
