"""Evaluating one position without a search: solve it, or list the moves worth trying."""

from __future__ import annotations

from cgt.engine.intrinsics import lowest_bit, members
from cgt.engine.jit import WORD, inner
from cgt.games.hex.solver.prover.connections import connect, intersect_carriers, smallest
from cgt.games.hex.solver.prover.graphs import analyse, build, captures, fill_in
from cgt.games.hex.solver.prover.guesses import initialise_numbers
from cgt.games.hex.solver.prover.layout import CELLS, LOST, TEMPLATES, WON, Node, Record, Workspace
from cgt.games.hex.solver.prover.proofs import probe, store_proof
from cgt.games.hex.solver.prover.tables import push


@inner(Workspace, Node)
def solved_by_table(work: Record, node: Record) -> bool:
    """Whether a stored proof wins for the mover. If not, the opponent's are in `work.threats`."""
    probe(work, node, node.turn)
    if work.threats.count:
        node.result, node.carrier = WON, smallest(work.threats, work.threats.items[0])
        node.best = CELLS
        return True
    probe(work, node, 1 - node.turn)
    return False


@inner(Workspace, Node)
def record_loss(work: Record, node: Record) -> None:
    """Record that no move is left to try, and complete the opponent's carrier.

    The moves still in `mustplay` were pruned. A dominated one needs nothing more. A vulnerable one
    is refuted by its killer, so the killer joins the carrier.
    """
    node.result = LOST
    if node.mustplay:
        node.carrier |= node.mustplay
        analyse(work, node)
        for cell in members(node.mustplay):
            killers = work.graphs[1 - node.turn].killers[cell]
            if killers and not killers & node.carrier:
                node.carrier |= 1 << lowest_bit(killers)


@inner(Workspace, Node, WORD, WORD)
def _undominated(work: Record, node: Record, moves: int, empty: int) -> int:
    """Drop each move that a move still kept, or already refuted, would kill or capture."""
    graph, better = work.graphs[node.turn], work.words
    for cell in members(empty):
        better[cell] = graph.killers[cell]
    for cell in members(empty):
        for other in members(captures(work, graph, cell, empty)):
            better[other] |= 1 << cell
    for cell in members(moves):
        if better[cell] & (moves | ~node.mustplay):
            moves ^= 1 << cell
    return moves


@inner(Workspace, Node)
def _wins_at_once(work: Record, node: Record) -> bool:
    full, carrier = connect(work, node, node.turn)
    if full or work.semis.count:
        node.result, node.carrier = WON, smallest(work.semis, carrier)
        store_proof(work, node)
    return bool(node.result == WON)


@inner(Workspace, Node, WORD)
def _loses_at_once(work: Record, node: Record, empty: int) -> bool:
    """If not, the node has its candidates."""
    other = work.graphs[1 - node.turn]
    full, carrier = connect(work, node, 1 - node.turn)
    if full:
        node.result, node.carrier = LOST, carrier
        return True
    # A move outside the carrier of any of the opponent's threats loses to that threat.
    for index in range(work.semis.count):
        push(work.threats, work.semis.items[index])
    node.mustplay, node.carrier = intersect_carriers(work.threats, node.mustplay, 0, 0)
    # A move is vulnerable if one reply kills it. Whoever wins has a winning move that is not.
    node.first_mustplay = moves = node.mustplay
    for cell in members(moves):
        if other.killers[cell]:
            moves ^= 1 << cell
    node.candidates = _undominated(work, node, moves, empty) if moves else 0
    if not node.candidates:
        record_loss(work, node)
    return not node.candidates


@inner(Workspace, Node, WORD, WORD)
def solved_by_connections(work: Record, node: Record, empty: int, favourite: int) -> bool:
    """Look first for those of the `favourite`, the player who is more likely to win."""
    if favourite == node.turn:
        return _wins_at_once(work, node) or _loses_at_once(work, node, empty)
    return _loses_at_once(work, node, empty) or _wins_at_once(work, node)


@inner(Workspace, Node)
def recheck_connections(work: Record, node: Record) -> None:
    """Look for the opponent's connections again, with the templates learnt since."""
    player = 1 - node.turn
    build(work.graphs[player], node.stones[player], work.cells & ~(node.stones[0] | node.stones[1]))
    full, carrier = connect(work, node, player)
    if full:
        node.result, node.carrier = LOST, carrier
    for index in range(work.semis.count):
        push(work.threats, work.semis.items[index])


@inner(Workspace, Node, WORD)
def evaluate_leaf(work: Record, node: Record, favourite: int) -> None:
    """Fill in a new node, which has its stones, its turn, and in `gained` its parent's stones."""
    node.best, node.size = CELLS, 1
    for table in range(TEMPLATES, TEMPLATES + 2):
        node.seen[table] = work.tables[table].count
    winner = fill_in(work, node)
    if winner >= 0:
        node.result = WON if winner == node.turn else LOST
        return
    for player in range(2):
        node.gained[player] = node.stones[player] & ~(node.gained[player] | node.stones[1 - player])
    node.mustplay = empty = work.cells & ~(node.stones[0] | node.stones[1])
    if not (solved_by_table(work, node) or solved_by_connections(work, node, empty, favourite)):
        initialise_numbers(work, node, empty)
