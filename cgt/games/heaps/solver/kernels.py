"""The mex rule on heaps, by the sparse-space method, which `sparse` explains.

Heaps go in blocks of eight. A split whose parts both hold at least eight counters needs no value
from its own block, so one part is paired with eight neighbouring others at a time. Unsigned
indices spare Numba's test for negative ones.
"""

from __future__ import annotations

import numpy as np

from cgt.engine.intrinsics import popcount, stopped
from cgt.engine.jit import Array, inner, kernel
from cgt.engine.simd import load_span, reverse_lanes, zero_lanes
from cgt.games.heaps.solver import repeats

BLOCK = 8
_LANES = 64  # splits that are compared at once

longest_repeat = kernel(allocates=False)(repeats.longest_repeat)
fill_outcomes = kernel(allocates=False)(repeats.fill_outcomes)


@inner
def _is_common(value: int, heap: int, mask: int) -> bool:
    return bool(popcount(((value << 1) | (heap & 1)) & mask) & 1)


@inner
def _mark_block(values: Array, total: int, parts: Array, seen: Array, stamp: int) -> None:
    """Stamp in row j what each split of `total + j` with one of these parts is worth."""
    for part in parts:
        if part >= total:
            return
        own, at = values[part], total - part
        # All the loads come first: a processor may hold a load back behind such a store.
        a, b = own ^ values[np.uint64(at)], own ^ values[np.uint64(at + 1)]
        c, d = own ^ values[np.uint64(at + 2)], own ^ values[np.uint64(at + 3)]
        e, f = own ^ values[np.uint64(at + 4)], own ^ values[np.uint64(at + 5)]
        g, h = own ^ values[np.uint64(at + 6)], own ^ values[np.uint64(at + 7)]
        seen[0, a] = seen[1, b] = seen[2, c] = seen[3, d] = stamp
        seen[4, e] = seen[5, f] = seen[6, g] = seen[7, h] = stamp


@inner
def _has_split(
    values: Array, heap: int, split: Array, unequal: int, least: int, wanted: int
) -> bool:
    """Whether some split into parts of at least `least` is worth `wanted`."""
    for take in split:
        total, small = heap - take, least
        half = (total - unequal) >> 1
        while small + _LANES - 1 <= half:
            smaller = load_span(values, small, _LANES)
            larger = reverse_lanes(load_span(values, total - small - _LANES + 1, _LANES))
            if zero_lanes(smaller ^ larger ^ wanted):
                return True
            small += _LANES
        while small <= half:
            if (values[small] ^ values[total - small]) == wanted:
                return True
            small += 1
    return False


@kernel(allocates=False)
def fill(
    values: Array,
    progress: Array,
    clear: Array,
    shrink: Array,
    split: Array,
    unequal: int,
    mask: int,
    sample: int,
    seen: Array,
    parts: Array,
    control: Array,
) -> None:
    """Fill `values` from heap `progress[0]` on. `clear[heap]` says if it can be taken whole.

    `seen` has a row for each heap of a block, in which the values of its options are stamped.
    The rows' length is a power of two above every value. `parts` is room for the heaps that are
    always tried as a part: those up to `sample`, and the rare ones. If either has no room, this
    returns early; `progress[1]` then holds any value that did not fit.
    """
    offset, count, listed = split[0] if len(split) else 0, 0, BLOCK
    for first in range(progress[0], len(values), BLOCK):
        while listed < first and (mask or listed <= sample):
            if listed <= sample or not _is_common(values[listed], listed + offset, mask):
                if count == len(parts):
                    return
                parts[count] = listed
                count += 1
            listed += 1
        if stopped(control):
            return
        for take in split:
            _mark_block(values, first - take, parts[:count], seen, first)

        for heap in range(first, min(first + BLOCK, len(values))):
            row = seen[heap - first]
            if unequal and not (heap + offset) & 1:  # a half may have been paired with itself
                row[0] = 0
            if heap < len(clear) and clear[heap]:
                row[0] = first
            for take in shrink:
                if take >= heap:
                    break
                row[values[np.uint64(heap - take)]] = first
            for take in split:
                total = heap - take
                for small in range(1, min(BLOCK, (total - unequal + 2) >> 1)):
                    row[values[np.uint64(small)] ^ values[np.uint64(total - small)]] = first
            value = 0
            while value < len(row):
                if row[np.uint64(value)] != first and (
                    _is_common(value, heap + offset, mask)
                    or not _has_split(values, heap, split, unequal, sample * (value > 0) + 1, value)
                ):
                    break
                value += 1
            if value == len(row):
                progress[1] = value
                return
            values[heap], progress[0] = value, heap + 1
