"""Lay a `Puzzle` out for the compiled count, and run that. Needs Numba."""

from __future__ import annotations

from itertools import accumulate, chain
from math import comb, prod

import numpy as np

from cgt.base.limits import reserve
from cgt.engine.arrays import aligned_zeros
from cgt.engine.jit import Array
from cgt.engine.runtime import run
from cgt.engine.simd import LANES
from cgt.games.ships.solver.contacts import Puzzle
from cgt.games.ships.solver.first_ships import walk


def _lanes(kind: type, *shape: int) -> Array:
    """Rows of lanes that start on a cache line, so that no vector straddles two."""
    return aligned_zeros(prod(shape) * LANES, kind).reshape(*shape, LANES)


def count(puzzle: Puzzle, budget: int, uses: Array) -> int:
    """The compiled form of `numpy_count.count`."""
    arrays, sizes, copies, on_hit = puzzle.chart, puzzle.sizes, puzzle.copies, puzzle.on_hit
    places = len(puzzle.placements)
    given = (
        arrays.cells,
        arrays.blocks,
        np.array([arrays.rows[placement.cells] for placement in puzzle.placements], np.int64),
        np.array([0, *accumulate(sizes), places], np.int64),
        np.repeat(np.arange(len(sizes), dtype=np.int64), sizes),
        np.array(copies, np.int64),
        np.array(list(on_hit), np.int64),
        np.array([*accumulate(map(len, on_hit.values()), initial=places)], np.int64),
        np.array([*range(places), *chain(*on_hit.values())], np.int64),
    )
    fleet, triples = sum(copies), comb(len(puzzle.copies) + 3, 3)
    reserve(4 * LANES * (5 * arrays.kinds + 3 * max(sizes) + triples * (fleet + 2)))
    stack = (
        np.zeros((fleet + 1, arrays.cells.shape[1]), np.int64),
        *(np.zeros(n, np.int64) for n in (fleet + 1, fleet + 1, fleet, fleet + 1, fleet + 1, 3)),
    )
    batches = (
        np.zeros((triples, 3), np.int64),
        np.zeros(triples, np.int64),
        np.empty((triples, LANES, fleet), np.int32),
        np.empty((triples, LANES), np.int64),
    )
    # Narrow lanes are faster. Each size of board keeps to one width, and so one compile.
    kind = np.uint16 if 2 * puzzle.size < (1 << 8) else np.uint32
    fields, free = _lanes(kind, 5, arrays.kinds), _lanes(kind, 3, max(sizes))
    work = (fields[0], fields[1], fields[2:], free, _lanes(kind, 3), _lanes(np.uint32, 1))
    arguments = (arrays.starts, arrays.features), given, stack, batches, work, uses

    def trial_then_count(control: Array) -> int:
        return -1 if walk(*arguments, budget, control) < 0 else walk(*arguments, 0, control)

    return run(trial_then_count)
