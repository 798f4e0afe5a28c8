"""A position's key by its shape: the joints, and the lengths of the chains between them.

Where a chain runs on the board does not matter, so most positions have the shape of one that
has been met before. The joints are ranked in a way that depends on the shape alone, but for
ties. Every kind of chain (two ranks and a length) has a prime in one of three words, and the
key is the three products. Numbers factor in only one way, so equal keys prove equal shapes; a
tie that is broken two ways only costs a second search.
"""

from __future__ import annotations

import numpy as np

from cgt.engine import transpositions
from cgt.engine.hashing import mix
from cgt.engine.intrinsics import lowest_bit, popcount
from cgt.engine.jit import Array, inline, inner
from cgt.games.dots_and_boxes.solver.kernels.entries import (
    merged,
    work_of,
)
from cgt.games.dots_and_boxes.solver.kernels.records import Record

Shape = tuple[int, int, int]

_RANKS = 16  # the ground, then the joints
_LENGTHS = 32
_ROUNDS = 2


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
def _rank_joints(net: Record, worker: Record, left: int, joints: int, chains: Array) -> None:
    """Put each joint's rank in `label`, by a few rounds of colour refinement."""
    label, listed, total = worker.label, worker.joints, popcount(joints)
    label[0] = 0
    for place in range(total):
        coin = listed[place] = lowest_bit(joints) & 63
        label[coin] = worker.next_label[coin] = popcount(net.held[coin] & left)
        joints &= joints - 1
    for _ in range(_ROUNDS):
        for index in range(len(chains)):
            one, other = chains[index].one & 63, chains[index].other & 63
            length = chains[index].boxes << 8
            worker.next_label[one] += mix(label[other] + length + 1)
            worker.next_label[other] += mix(label[one] + length + 1)
        for place in range(total):
            label[listed[place] & 63] = worker.next_label[listed[place] & 63]
    for place in range(total):
        listed[place] |= label[listed[place] & 63] << 6
    for place in range(total):
        rank = 1
        for rival in range(total):
            rank += listed[rival] < listed[place]
        label[listed[place] & 63] = rank


@inline
def shape_of(net: Record, worker: Record, left: int, joints: int, chains: Array) -> Shape:
    """The key of a position, or zeros if it does not fit."""
    if popcount(joints) >= _RANKS:
        return 0, 0, 0
    _rank_joints(net, worker, left, joints, chains)
    key, size, lengths = worker.key, worker.size, 0
    for word in range(3):
        key[word], size[word] = 1, 1.0
    for index in range(len(chains)):
        chain = chains[index]
        one, other = worker.label[chain.one & 63] & 15, worker.label[chain.other & 63] & 15
        factor = _FACTORS[(chain.boxes + _LENGTHS * (chain.handout == 4)) & 63, one, other]
        key[factor & 3] *= factor >> 2
        size[factor & 3] *= factor >> 2
        lengths |= chain.boxes
    fits = lengths < _LENGTHS and max(size[0], size[1], size[2]) < 1.8e19  # under 2**64
    return (key[0], key[1], key[2]) if fits else (0, 0, 0)


@inline
def probe_shape(shapes: Array, shape: Shape, shared: bool) -> int:
    """The entry for a shape in the transposition table, or 0."""
    return transpositions.probe(shapes, shape, shared) if shape[0] else 0


@inner
def store_shape(shapes: Array, shape: Shape, entry: int, shared: bool) -> int:
    """Add an entry to what is known of a shape, and return the two merged."""
    if shape[0]:
        entry = merged(entry, probe_shape(shapes, shape, shared))
        transpositions.store(shapes, shape, entry, work_of(entry), shared)
    return entry
