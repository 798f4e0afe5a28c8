"""Templates: connections from a cell to a side, cut out of proofs for H-search to use again.

If every path of a proof from one side meets a chain, the cells on the way there connect that chain
to the side, whatever happens on the rest of the board. So a fight on one side is solved once, not
again for each line of play on the other. A template's label holds its cell, its side, and whether
it is only a semi. It says what a stone on the cell would be connected to, and so also serves
while the cell is empty.
"""

from __future__ import annotations

from cgt.engine.intrinsics import lowest_bit, members, popcount
from cgt.engine.jit import WORD, inner
from cgt.games.hex.solver.prover.graphs import build
from cgt.games.hex.solver.prover.layout import CELLS, TEMPLATES, Graph, Node, Record, Workspace
from cgt.games.hex.solver.prover.tables import credit, match, push, store, turned

SECOND_SIDE, SEMI = CELLS, 2 * CELLS  # the bits of a label, above the cell
_LEAST_CELLS = 4  # H-search finds any smaller carrier itself


@inner(Graph, WORD, WORD)
def _chain(graph: Record, stones: int, cell: int) -> tuple[int, int]:
    """The chain of a stone, not continued along a side, and all the cells that it touches."""
    chain, reach, fresh = 0, 0, 1 << cell
    while fresh:
        chain |= fresh
        for stone in members(fresh):
            reach |= graph.joined[stone]
        fresh = reach & stones & ~chain
    return chain, reach


@inner(Graph, WORD, WORD)
def _way_to(graph: Record, side: int, ends: int) -> int:
    """The cells on paths from a side up to `ends`; none if a path gets across without them."""
    cells = fresh = graph.around[side]
    while fresh:
        reach = 0
        for cell in members(fresh & ~ends):
            reach |= graph.adjacent[cell]
        fresh = reach & ~cells
        cells |= fresh
    return 0 if cells & ~ends & graph.around[1 - side] else cells


@inner(Workspace, Graph, WORD, WORD, WORD, WORD)
def _needed(work: Record, graph: Record, stones: int, carrier: int, label: int, move: int) -> int:
    """Drop each stone, `move` first, that the paths from the side to the cell can do without."""
    cell, side = label % CELLS, label // SECOND_SIDE
    ends = _chain(graph, stones, cell)[1] & carrier
    build(graph, stones, carrier)
    start = graph.around[side]
    for other in members(carrier & ~ends):
        work.words[other] = graph.adjacent[other]
    for some in (1 << move, stones ^ (1 << move)):
        for stone in members(some & ~(1 << cell)):
            fewer = stones ^ (1 << stone)
            build(graph, fewer, carrier)
            differences = (graph.around[side] ^ start) | (ends & ~_chain(graph, fewer, cell)[1])
            for other in members(carrier & ~ends):
                differences |= graph.adjacent[other] ^ work.words[other]
            if not differences:
                stones = fewer
    return stones


@inner(Workspace, Node, WORD)
def find_templates(work: Record, node: Record, player: int) -> None:
    """Leave in `work.found` the places of the player's templates that fit the node.

    The last list made at each depth is kept. Given that of an earlier position of the same game,
    only the templates that are newer or need a later stone have to be looked up.
    """
    table, found, stones = work.tables[TEMPLATES + player], work.found, node.stones[player]
    lacking = work.cells & ~stones
    blocked, seen, found.count = lacking & node.stones[1 - player], 0, 0
    for depth in range(node.depth, -1, -1):
        earlier = work.fitting[2 * depth + player]
        if 0 < earlier.seen <= table.count and not (earlier.stones & lacking) | (
            earlier.blocked & ~blocked
        ):
            seen = earlier.seen
            for index in range(earlier.count):
                place = earlier.places[index]
                if not (table.stones[place] & lacking) | (table.carrier[place] & blocked):
                    push(found, place)
            gained = stones & ~(earlier.stones | node.stones[1 - player])  # no dead cells
            if gained:
                match(table, 0, seen, lacking, blocked, gained, found)
            break
    match(table, seen, table.count, lacking, blocked, 0, found)
    latest = work.fitting[2 * node.depth + player]
    latest.stones, latest.blocked, latest.seen, latest.count = (
        stones,
        blocked,
        table.count,
        found.count,
    )
    for index in range(found.count):
        latest.places[index] = found.items[index]


@inner(Workspace, Node, WORD, WORD, WORD)
def _add(work: Record, node: Record, stones: int, carrier: int, label: int) -> None:
    """Store a template, unless one as good is there."""
    table, found = work.tables[TEMPLATES + node.turn], work.found
    find_templates(work, node, node.turn)
    for index in range(found.count):
        place = found.items[index]
        beyond = (table.stones[place] & ~stones) | (table.carrier[place] & ~(stones | carrier))
        if not beyond and (table.label[place] | (label & SEMI)) == label:
            table.credit[place] = max(table.credit[place], 1)
            return
    store(table, stones, carrier, label, credit(node.steps))
    if work.symmetric:
        cell = label % CELLS
        label = (label ^ SECOND_SIDE) - cell + work.turned[cell]
        store(table, turned(work, stones), turned(work, carrier), label, credit(node.steps))


@inner(Workspace, Node)
def cut_templates(work: Record, node: Record) -> None:
    """Store the templates in the proof that the mover wins by `node.best`."""
    graph, move = work.graphs[node.turn], node.best + 0
    own, cells = node.stones[node.turn] | (1 << move), node.carrier & ~(1 << move)
    left = own
    while left:
        chain, reach = _chain(graph, own, lowest_bit(left))
        left &= ~chain
        for side in range(2):
            if chain & graph.sides[side] or not reach & cells or build(graph, own, cells):
                continue
            carrier = _way_to(graph, side, reach)
            if popcount(carrier) < _LEAST_CELLS or not carrier & reach:
                continue
            cell = move
            for stone in members(chain & ~(1 << move)):
                if graph.joined[stone] & carrier:
                    cell = stone
            label = cell + side * SECOND_SIDE
            stones = _needed(work, graph, own, carrier, label, move)
            if stones & chain & (1 << move) and cell != move:
                label += move - cell
                stones = _needed(work, graph, own, carrier, label, move)
            if label % CELLS != move and (stones >> move) & 1:
                label += SEMI
            _add(work, node, stones & ~(1 << move), carrier | (stones & (1 << move)), label)
