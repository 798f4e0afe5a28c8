"""List the ways to cover the hits and place all but three ships; `last_three` counts the rest.

Ships of one length are told apart here, so the counts come out too large by a factorial for
each length. A weight stands for the orders that are not walked through.
"""

from __future__ import annotations

from typing import Any

from cgt.engine.intrinsics import stopped
from cgt.engine.jit import Array, inner, kernel
from cgt.engine.simd import LANES
from cgt.games.ships.solver.last_three import finish


@inner
def _clash(cells: Array, blocked: Array) -> bool:
    shared = cells[0] & blocked[0]
    for word in range(1, len(cells)):
        shared |= cells[word] & blocked[word]
    return bool(shared)


@inner
def _batch_of(left: Array, ships: Array) -> int:
    """Write the groups still to place into `ships`, and give that triple its own number."""
    found = 0
    for group in range(len(left)):
        for _ in range(left[group]):
            ships[found] = group
            found += 1
    for missing in range(found, 3):
        ships[missing] = len(left)
    a, b, c = ships[0], ships[1], ships[2]
    return int(a + b * (b + 1) // 2 + c * (c + 1) * (c + 2) // 6)


@kernel(allocates=False)
def walk(
    shapes: Any,
    puzzle: Any,
    stack: Any,
    batches: Any,
    work: Any,
    uses: Array,
    budget: int,
    control: Array,
) -> int:
    """The weighted number of layouts; -1 if stopped. With a `budget`, only a trial.

    A trial finishes no lane, and returns 0 if the work would be within the budget, else -1.
    `choices` holds every placement, and after them those on each hit in turn: from
    `hit_bounds[h]` to `hit_bounds[h + 1]`.
    """
    cells, blocks, rows, bounds, group_of, left, hits, hit_bounds, choices = puzzle
    blocked, cursor, end, chosen, weight, run, ships = stack
    triples, sizes, placed, weights = batches
    fleet, depth, total, spent = len(chosen), 0, 0, 0
    weight[0], entering = 1, True
    while depth >= 0:
        if stopped(control) or 0 < budget < spent:
            return -1
        if entering:
            hit = 0
            while hit < len(hits) and (blocked[depth, hits[hit] >> 6] >> (hits[hit] & 63)) & 1:
                hit += 1
            cursor[depth] = end[depth] = run[depth] = 0  # a run of 0 marks a hit being covered
            if hit < len(hits):
                if depth < fleet:
                    cursor[depth], end[depth] = hit_bounds[hit], hit_bounds[hit + 1]
            elif fleet - depth > 3:
                group = 0
                while left[group] == 0:
                    group += 1
                cursor[depth], end[depth], run[depth] = bounds[group], bounds[group + 1], 1
                if depth > 0 and run[depth - 1] > 0 and group_of[chosen[depth - 1]] == group:
                    cursor[depth], run[depth] = chosen[depth - 1] + 1, run[depth - 1] + 1
            elif budget > 0:
                spent += (fleet - depth) * len(shapes[1]) // 32
            else:
                batch = _batch_of(left, ships)
                lane = sizes[batch]
                for ship in range(fleet):
                    placed[batch, lane, ship] = chosen[ship] if ship < depth else -1
                for ship in range(3):
                    triples[batch, ship] = ships[ship]
                weights[batch, lane] = weight[depth]
                sizes[batch] = (lane + 1) % LANES
                if lane + 1 == LANES:
                    total += finish(
                        shapes, rows, bounds, ships, placed[batch], weights[batch], work, uses
                    )
            spent += 1 + end[depth] - cursor[depth]
        entering = False
        while cursor[depth] < end[depth] and not entering:
            choice = choices[cursor[depth]]
            cursor[depth] += 1
            group = group_of[choice]
            if left[group] > 0 and not _clash(cells[rows[choice]], blocked[depth]):
                for word in range(blocked.shape[1]):
                    blocked[depth + 1, word] = blocked[depth, word] | blocks[rows[choice], word]
                weight[depth + 1] = weight[depth] * (run[depth] if run[depth] else left[group])
                chosen[depth] = choice
                left[group] -= 1
                entering = True
        depth += 1 if entering else -1
        if not entering and depth >= 0:
            left[group_of[chosen[depth]]] += 1
    for batch in range(len(sizes)):
        if sizes[batch] > 0:
            last = weights[batch][: sizes[batch]]
            total += finish(shapes, rows, bounds, triples[batch], placed[batch], last, work, uses)
    return total
