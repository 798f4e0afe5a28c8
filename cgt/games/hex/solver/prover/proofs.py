"""The proofs found so far, which do the work of a transposition table and more.

A proof says: with these stones and these empty cells, and the opponent on every other cell,
the player wins by moving first. It settles every position that it fits. In a position with the
opponent to move, it says that they must play in the carrier.
"""

from __future__ import annotations

from cgt.engine.intrinsics import members
from cgt.engine.jit import WORD, inner
from cgt.games.hex.solver.prover.graphs import build
from cgt.games.hex.solver.prover.layout import PROOFS, Node, Record, Workspace
from cgt.games.hex.solver.prover.tables import credit, match, store, turned

_PROOFS_SCANNED_A_NODE = 1024  # proofs to look through for each node that one of them may save


@inner(Workspace, Node)
def store_proof(work: Record, node: Record) -> None:
    """Store the mover's win, less the stones that leave the carrier's graph the same."""
    graph, stones, carrier = work.graphs[node.turn], node.stones[node.turn], node.carrier
    if build(graph, stones, carrier):
        return
    first, second = graph.around[0], graph.around[1]
    for cell in members(carrier):
        work.words[cell] = graph.adjacent[cell]
    for stone in members(stones):
        build(graph, stones ^ (1 << stone), carrier)
        differences = (graph.around[0] ^ first) | (graph.around[1] ^ second)
        for cell in members(carrier):
            differences |= graph.adjacent[cell] ^ work.words[cell]
        if not differences:
            stones ^= 1 << stone
    table = work.tables[PROOFS + node.turn]
    store(table, stones, carrier, 0, credit(node.steps))
    if work.symmetric:
        store(table, turned(work, stones), turned(work, carrier), 0, credit(node.steps))


@inner(Workspace, Node, WORD)
def probe(work: Record, node: Record, player: int) -> None:
    """Leave in `work.threats` the player's carriers that fit the node and are new to it.

    Of the proofs that the parent saw, only one that needs a stone gained since can be of use. Any
    other would have won there, or would have ruled out the move that led here. A node that is
    likely to be quick looks only at the latest of them.
    """
    table, threats = work.tables[PROOFS + player], work.threats
    lacking = work.cells & ~node.stones[player]
    blocked, seen, threats.count = lacking & node.stones[1 - player], node.seen[player], 0
    match(table, seen, table.count, lacking, blocked, 0, threats)
    if node.gained[player]:
        oldest = seen - int(
            min(_PROOFS_SCANNED_A_NODE * min(node.proof_number, node.disproof_number), seen)
        )
        match(table, oldest, seen, lacking, blocked, node.gained[player], threats)
    node.seen[player], node.gained[player] = table.count, 0
    for index in range(threats.count):
        place = threats.items[index]
        threats.items[index] = table.carrier[place] & lacking
        table.credit[place] = max(table.credit[place], 1)
