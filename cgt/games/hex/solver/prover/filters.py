"""Filters on short lists of carriers, which is where H-search spends its time.

With AVX-512 they take eight carriers at a step, so a list's array must have a multiple of eight
places. Elsewhere the plain loops are quicker.
"""

from __future__ import annotations

from cgt.engine.intrinsics import popcount
from cgt.engine.jit import Array, inline
from cgt.engine.simd import HAS_AVX512, load_span, store_selected, zero_lanes

_LANES = 8


@inline
def _first_lanes(count: int) -> int:
    return (1 << min(count, _LANES)) - 1


@inline
def append_disjoint(out: Array, at: int, items: Array, count: int, avoid: int, extra: int) -> int:
    """Copy the items that miss `avoid`, with `extra` added, from `out[at]` on. Returns the end."""
    if HAS_AVX512:
        for start in range(0, count, _LANES):
            carriers = load_span(items, start, _LANES)
            selected = zero_lanes(carriers & avoid) & _first_lanes(count - start)
            store_selected(out, at, carriers | extra, selected)
            at += popcount(selected)
    else:
        for index in range(count):
            out[at] = items[index] | extra
            at += (items[index] & avoid) == 0
    return at


@inline
def drop_supersets(items: Array, count: int, cells: int) -> int:
    """Keep only the items that do not hold all these cells. Returns how many are left."""
    at = 0
    if HAS_AVX512:
        for start in range(0, count, _LANES):
            carriers = load_span(items, start, _LANES)
            selected = ~zero_lanes((carriers & cells) ^ cells) & _first_lanes(count - start)
            store_selected(items, at, carriers, selected)
            at += popcount(selected)
    else:
        for index in range(count):
            items[at] = item = items[index]
            at += (cells & ~item) != 0
    return at
