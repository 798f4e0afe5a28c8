"""Count the layouts of a few ships: list the places of all but three, and count those at once."""

from __future__ import annotations

from collections.abc import Callable
from math import factorial, prod
from typing import Any

import numpy as np

from cgt.base.bits import bits
from cgt.games.ships.hidden.packing import Packing, Tally
from cgt.games.ships.rules.sea import Sea
from cgt.games.ships.solver import numpy_count
from cgt.games.ships.solver.contacts import Puzzle, chart

Count = Callable[[Puzzle, int, Any], int]


def tally(sea: Sea, packing: Packing, budget: int, count: Count | None = None) -> Tally | None:
    """The tally; None if it takes over `budget` steps, or 63 bits. `count` may be the kernel."""
    groups = packing.groups
    if any(not group.placements for group in groups):
        return Tally(0, {})
    placements = [placement for group in groups for placement in group.placements]
    sizes = [len(group.placements) for group in groups]
    copies = [group.copies for group in groups]
    # Two bounds on the total. A lane yields at most size**3 and costs at least size / 11 steps.
    orders = prod(map(factorial, copies))
    most = min(prod(map(pow, sizes, copies)), orders * budget * 11 * max(sizes) ** 2)
    if most >= (1 << 63):
        return None
    on_hit: dict[int, list[int]] = {cell: [] for cell in bits(packing.required)}
    for choice, (cells, _) in enumerate(placements):
        if cells & packing.required:
            for cell in bits(cells & packing.required):
                on_hit[cell].append(choice)
    on_hit = dict(sorted(on_hit.items(), key=lambda hit: len(hit[1])))
    puzzle = Puzzle(chart(sea), packing.size, placements, sizes, copies, on_hit)
    uses = np.zeros(len(placements), np.int64)
    total = (count or numpy_count.count)(puzzle, budget, uses)
    if total < 0:
        return None
    counts = zip(placements, (uses // orders).tolist(), strict=True)
    return Tally(total // orders, {placement.cells: n for placement, n in counts if n})
