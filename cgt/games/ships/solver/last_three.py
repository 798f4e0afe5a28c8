"""Count the ways to place the last three ships in closed form, for many starts at once.

A *lane* is one way to place all the other ships. Arrays have one column a lane, and a whole row
is worked on at once (see `engine.simd`).

Call the ships A, B and C, and write a ~ c when two placements clash. In one lane, let nA be the
number of free places for A, and dA(c) the number of those that clash with c. Then c is in

    (nA - dA(c)) (nB - dB(c))       pairs (a, b) that both spare c
    - #{a ~ b}                      less the pairs that clash with each other,
    + sum over a ~ c of dB(a)       except those already left out
    + sum over b ~ c of dA(b)
    - #{a ~ b, b ~ c, c ~ a}        which were put back twice

layouts. Each term is a signed sum over features (see `contacts`): *spread* a number from each
placement to its features, and *gather* the sums back. No pair is ever listed.

Sums may wrap round on the way. The result is right if a lane can hold nA nB.

A missing ship is a group with no placements, which counts as one way that clashes with nothing.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from cgt.engine.jit import Array, inline, inner
from cgt.engine.simd import filled, is_zero, load, store, to_uint32


@inline
def _gather(shapes: Any, row: int, field: Array) -> Any:
    """The signed sum of `field` over the features of one placement."""
    starts, features = shapes
    total = filled(field, 0)
    for at in range(starts[row, 0], starts[row, 1]):
        total = total + load(field, features[at])
    for at in range(starts[row, 1], starts[row, 2]):
        total = total - load(field, features[at])
    return total


@inline
def _spread(shapes: Any, row: int, values: Any, field: Array) -> None:
    """Add `values` to `field` at each feature of one placement."""
    starts, features = shapes
    for at in range(starts[row, 0], starts[row, 2]):
        store(field, features[at], load(field, features[at]) + values)


@inner
def _free_places(shapes: Any, rows: Array, taken: Array, free: Array, cover: Array) -> Any:
    """Mark the places that are `free`, count them, and count them at each feature."""
    for feature in range(len(cover)):
        store(cover, feature, filled(cover, 0))
    number = filled(cover, len(rows) == 0)
    for index in range(len(rows)):
        place = is_zero(_gather(shapes, rows[index], taken))
        store(free, index, place)
        number = number + place
        _spread(shapes, rows[index], place, cover)
    return number


@inner
def _clashes(shapes: Any, rows: Array, free: Array, other: Array, field: Array) -> Any:
    """Spread each free place's clashes with another ship, whose cover is `other`; sum them."""
    pairs = filled(field, 0)
    for index in range(len(rows)):
        degree = load(free, index) * _gather(shapes, rows[index], other)
        pairs = pairs + degree
        _spread(shapes, rows[index], degree, field)
    return pairs


@inner
def finish(
    shapes: Any,
    rows: Array,
    bounds: Array,
    ships: Array,
    placed: Array,
    weights: Array,
    work: Any,
    uses: Array,
) -> int:
    """Add to `uses` the layouts that complete each lane, and return how many there are.

    Group g has the placements `rows[bounds[g]:bounds[g + 1]]`, and `ships` names three groups
    in rising order. A lane has the placements `placed[lane]` and counts `weights[lane]` times.
    """
    starts, features = shapes
    taken, mixed, cover, free, numbers, result = work
    lanes, missing = len(weights), len(bounds) - 2
    places = (
        rows[bounds[ships[0]] : bounds[ships[0] + 1]],
        rows[bounds[ships[1]] : bounds[ships[1] + 1]],
        rows[bounds[ships[2]] : bounds[ships[2] + 1]],
    )
    totals = filled(result, ships[0] == missing)
    if ships[0] != missing:
        for feature in range(len(taken)):
            store(taken, feature, filled(taken, 0))
        for lane in range(lanes):
            for choice in placed[lane]:
                if choice >= 0:
                    for at in range(starts[rows[choice], 0], starts[rows[choice], 2]):
                        taken[features[at], lane] += 1
        for s in range(3):
            store(numbers, s, _free_places(shapes, places[s], taken, free[s], cover[s]))
    for c in range(3):
        if ships[c] == missing or (c > 0 and ships[c] == ships[c - 1]):
            continue
        a, b = (c + 1) % 3, (c + 2) % 3
        copies = 1 + (ships[a] == ships[c]) + (ships[b] == ships[c])
        cover_a, cover_b, free_c = cover[a], cover[b], free[c]
        for feature in range(len(mixed)):
            both = load(cover_a, feature) * load(cover_b, feature)
            store(mixed, feature, filled(mixed, 0) - both)
        pairs = _clashes(shapes, places[a], free[a], cover_b, mixed)
        _clashes(shapes, places[b], free[b], cover_a, mixed)
        for index, row in enumerate(places[c]):
            spare_a = load(numbers, a) - _gather(shapes, row, cover_a)
            spare_b = load(numbers, b) - _gather(shapes, row, cover_b)
            ways = load(free_c, index) * (spare_a * spare_b - pairs + _gather(shapes, row, mixed))
            if c == 0:
                totals = totals + to_uint32(ways)  # under 2**32 even on 26x26
            store(result, 0, to_uint32(ways))
            layouts = np.int64(0)
            for lane in range(lanes):
                layouts += np.int64(result[0, lane]) * weights[lane]
            uses[bounds[ships[c]] + index] += copies * layouts
    store(result, 0, totals)
    total = np.int64(0)
    for lane in range(lanes):
        layouts = np.int64(result[0, lane]) * weights[lane]
        total += layouts
        for choice in placed[lane]:
            if choice >= 0:
                uses[choice] += layouts
    return int(total)
