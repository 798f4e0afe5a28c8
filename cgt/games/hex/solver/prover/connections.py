"""Virtual connections by H-search.

A *full* connection holds even if the opponent moves first; a *semi* connection needs one move.
Its *carrier* is the set of empty cells that it uses. Two rules make new ones:

    AND   Two fulls that meet, with disjoint carriers, are a full if they meet at a chain and a
          semi if they meet at an empty cell.
    OR    Semis between the same ends are a full if no one cell is in all their carriers.

Only connections from a *root*, a side or a chain, are grown, one link at a time. That finds most
of what a search between all pairs of cells would, in a small part of the time. Those from a side
also start from the templates that fit.
"""

from __future__ import annotations

from cgt.engine.intrinsics import lowest_bit, members, popcount
from cgt.engine.jit import WORD, inner
from cgt.games.hex.solver.prover.filters import append_disjoint, drop_supersets
from cgt.games.hex.solver.prover.layout import (
    CELLS,
    MOST_CARRIERS,
    MOST_THREATS,
    TEMPLATES,
    Carriers,
    Node,
    Record,
    Threats,
    Vertex,
    Workspace,
)
from cgt.games.hex.solver.prover.tables import push
from cgt.games.hex.solver.prover.templates import SECOND_SIDE, SEMI, find_templates

_SEMI_CARRIERS = 6
_USELESS = 1 << 30


@inner(Threats, WORD)
def smallest(carriers: Record, best: int) -> int:
    for index in range(carriers.count):
        if popcount(carriers.items[index]) < popcount(best):
            best = carriers.items[index]
    return best


@inner(Carriers, WORD, WORD)
def _add_carrier(carriers: Record, new: int, most: int) -> bool:
    """Keep the `most` smallest carriers, none inside another. Returns whether `new` is one."""
    for index in range(carriers.count):
        if not carriers.items[index] & ~new:
            return False
    count, largest, size = 0, -1, popcount(new)
    for index in range(carriers.count):
        old = carriers.items[index]
        if new & ~old:
            if popcount(old) > size:
                largest, size = count, popcount(old)
            carriers.items[count] = old
            count += 1
    if count < most:
        carriers.items[count] = new
        carriers.count = count + 1
    elif largest >= 0:
        carriers.items[largest] = new
    return count < most or largest >= 0


@inner(Threats, WORD, WORD, WORD)
def intersect_carriers(semis: Record, common: int, union: int, avoid: int) -> tuple[int, int]:
    """Shrink `common` by the semis that miss `avoid`, adding few cells to `union`. Returns both."""
    while common:
        least = _USELESS
        for index in range(semis.count):  # written without branches
            semi = semis.items[index]
            cost = 2 * popcount(semi & ~union) + popcount(semi & common)
            useless = ((common & ~semi) == 0) | ((semi & avoid) != 0)
            least = min(least, useless * _USELESS + cost * MOST_THREATS + index)
        if least == _USELESS:
            break
        common &= semis.items[least % MOST_THREATS]
        union |= semis.items[least % MOST_THREATS]
    return common, union


@inner(Carriers, Threats, WORD)
def _or_rule(full: Record, semis: Record, most: int) -> bool:
    """Make a full, and then one that avoids each cell that all the fulls so far need."""
    changed = full.count == 0 and _add_carrier(full, intersect_carriers(semis, -1, 0, 0)[1], most)
    needed = -1
    for index in range(full.count):
        needed &= full.items[index]
    while needed:
        avoid = 1 << lowest_bit(needed)
        needed ^= avoid
        common = -1
        for index in range(semis.count):
            semi = semis.items[index]
            common &= -1 if semi & avoid else semi
        if not common:
            carrier = intersect_carriers(semis, -1, 0, avoid)[1]
            changed |= _add_carrier(full, carrier, most)
            needed &= carrier
    return changed


@inner(Workspace, WORD, WORD, WORD, WORD)
def _update(work: Record, target: int, cells: int, chains: int, most: int) -> bool:
    """Connect a vertex to the root through these cells and chains. Returns whether it gained."""
    vertex, semis = work.vertices[target], work.semis
    itself, changed, count = 1 << target, False, 0
    if target >= CELLS:
        itself, count = (
            0,
            append_disjoint(semis.items, 0, vertex.known.items, vertex.known.count, 0, 0),
        )
    for middle in members(cells):
        full, carrier = work.vertices[middle].full, vertex.carrier[middle]
        count = append_disjoint(
            semis.items, count, full.items, full.count, carrier | itself, carrier | (1 << middle)
        )
    for chain in members(chains):
        through, carrier = work.vertices[CELLS + chain], vertex.carrier[CELLS + chain]
        semi, taken = through.semi, carrier | itself
        count = append_disjoint(semis.items, count, semi.items, semi.count, taken, carrier)
        for index in range(through.full.count):
            if not through.full.items[index] & taken:
                changed |= _add_carrier(vertex.full, through.full.items[index] | carrier, most)
    for index in range(vertex.full.count):  # a semi is no use if it holds a whole full
        count = drop_supersets(semis.items, count, vertex.full.items[index])
    semis.count, common = count, -1
    for index in range(count):
        common &= semis.items[index]
    if not common:
        changed |= _or_rule(vertex.full, semis, most)
    if target >= CELLS:
        for index in range(count):
            changed |= _add_carrier(vertex.semi, semis.items[index], _SEMI_CARRIERS)
    return changed


@inner(Workspace, WORD, WORD, WORD)
def _seed(work: Record, player: int, empty: int, side: int) -> tuple[int, int]:
    """Start from the templates in `work.found`. Returns the cells and chains they reach."""
    graph, table, cells, chains = work.graphs[player], work.tables[TEMPLATES + player], 0, 0
    for index in range(work.found.count):
        place = work.found.items[index]
        label = table.label[place] + 0
        if (label & SECOND_SIDE) != side * SECOND_SIDE:
            continue
        target = label % CELLS
        carrier = table.carrier[place] & empty & ~(1 << target)
        if not (empty >> target) & 1:
            chain = 0
            while chain < graph.count and not (graph.stones[chain] >> target) & 1:
                chain += 1
            if chain in (side, graph.count):
                continue
            target = CELLS + chain
        vertex = work.vertices[target]
        if label & SEMI:
            _add_carrier(vertex.known, carrier, MOST_CARRIERS)
        elif _add_carrier(vertex.full, carrier, MOST_CARRIERS):
            table.credit[place] = max(table.credit[place], 1)
        if target < CELLS:
            cells |= 1 << target
        else:
            chains |= 1 << (target - CELLS)
    return cells, chains


@inner(Workspace, WORD, WORD, WORD, WORD)
def _grow(work: Record, player: int, empty: int, root: int, most: int) -> None:
    """Find the connections from one chain or side to every other vertex."""
    graph = work.graphs[player]
    touching = graph.around[root]
    for chain in range(graph.count):
        vertex = work.vertices[CELLS + chain]
        vertex.full.count = vertex.semi.count = vertex.known.count = 0
    for cell in members(empty):
        full = work.vertices[cell].full
        full.count, full.items[0] = (touching >> cell) & 1, 0
    joined_cells, joined_chains = _seed(work, player, empty, root) if root < 2 else (0, 0)
    joined_cells |= touching
    cells, chains = 0, joined_chains  # to be updated
    for cell in members(joined_cells):
        cells |= work.vertices[cell].linked_cells
        chains |= work.vertices[cell].linked_chains
    for chain in members(joined_chains):
        cells |= work.vertices[CELLS + chain].linked_cells
        chains |= work.vertices[CELLS + chain].linked_chains
    wave = 0  # the cells of this sweep; sweeping in waves updates each cell fewer times
    while True:
        cells &= ~touching
        chains &= ~(1 << root)
        wave &= cells
        if chains and not wave:
            target = CELLS + lowest_bit(chains)
            chains ^= 1 << (target - CELLS)
        elif cells:
            wave = wave if wave else cells
            target = lowest_bit(wave)
            cells ^= 1 << target
        else:
            return
        vertex = work.vertices[target]
        by_cells, by_chains = (
            vertex.linked_cells & joined_cells,
            vertex.linked_chains & joined_chains,
        )
        if target < CELLS and not by_chains and popcount(by_cells) < 2:
            continue
        if _update(work, target, by_cells, by_chains, most):
            cells |= vertex.linked_cells
            chains |= vertex.linked_chains
            if target < CELLS:
                joined_cells |= 1 << target
            else:
                joined_chains |= 1 << (target - CELLS)


@inner(Vertex, WORD, WORD)
def _link(vertex: Record, other: int, carrier: int) -> None:
    vertex.carrier[other] = carrier
    if other < CELLS:
        vertex.linked_cells |= 1 << other
    else:
        vertex.linked_chains |= 1 << (other - CELLS)


@inner(Workspace, WORD, WORD)
def _make_links(work: Record, player: int, empty: int) -> None:
    """Link cells to their neighbours and across bridges, and chains to all that they reach."""
    graph = work.graphs[player]
    for cell in members(empty):
        vertex = work.vertices[cell]
        vertex.linked_cells = vertex.linked_chains = 0
        near, once, twice = work.near[cell] & empty, 0, 0
        for other in members(near):
            _link(vertex, other, 0)
            twice |= once & work.near[other]
            once |= work.near[other]
        for other in members(twice & empty & ~graph.adjacent[cell]):
            _link(vertex, other, near & work.near[other])
    for chain in range(2, graph.count):
        vertex = work.vertices[CELLS + chain]
        vertex.linked_cells = vertex.linked_chains = 0
        for cell in members(graph.around[chain]):
            _link(vertex, cell, 0)
            _link(work.vertices[cell], CELLS + chain, 0)
    for chain in range(2, graph.count):
        _grow(work, player, empty, chain, 1)
        distant = empty & ~graph.around[chain]
        for other in range(CELLS + graph.count):
            if other >= CELLS or (distant >> other) & 1:
                vertex = work.vertices[other]
                if vertex.full.count:
                    _link(vertex, CELLS + chain, vertex.full.items[0])
                    _link(work.vertices[CELLS + chain], other, vertex.full.items[0])


@inner(Threats, Carriers, Carriers, WORD)
def _and_rule(joined: Record, first: Record, second: Record, middle: int) -> None:
    for i in range(first.count):
        for j in range(second.count):
            if not first.items[i] & second.items[j]:
                push(joined, first.items[i] | second.items[j] | middle)


@inner(Workspace, Node, WORD)
def connect(work: Record, node: Record, player: int) -> tuple[bool, int]:
    """Join the player's two sides, leaving the carriers of the semis in `work.semis`.

    Returns whether there is a full connection, and its carrier.
    """
    graph, empty = work.graphs[player], work.cells & ~(node.stones[0] | node.stones[1])
    find_templates(work, node, player)
    _make_links(work, player, empty)
    for side in range(2):
        _grow(work, player, empty, side, MOST_CARRIERS)
        graph.reached[side] = work.semis.count = 0
        for cell in members(empty):
            full, least, needed = work.vertices[cell].full, -1, -1
            for index in range(full.count):
                needed &= full.items[index]
                least = (
                    full.items[index] if popcount(full.items[index]) < popcount(least) else least
                )
            graph.reached[side] |= (full.count > 0) << cell
            graph.ways[side, cell] = full.count
            graph.least[side, cell], graph.needed[side, cell] = least, needed
        _add_carrier(work.vertices[CELLS + side].full, 0, 1)
        if side == 0:
            for middle in range(CELLS + graph.count):
                vertex = work.vertices[middle]
                vertex.first_side, vertex.first_semi = vertex.full, vertex.known
    fulls, work.found.count = work.found, 0
    for cell in members(empty):
        _and_rule(work.semis, work.vertices[cell].first_side, work.vertices[cell].full, 1 << cell)
    for chain in range(graph.count):
        vertex = work.vertices[CELLS + chain]
        _and_rule(fulls, vertex.first_side, vertex.full, 0)
        _and_rule(work.semis, vertex.first_side, vertex.known, 0)
        _and_rule(work.semis, vertex.first_semi, vertex.full, 0)
    return fulls.count > 0, smallest(fulls, empty)
