"""Proof-number search, in which the numbers of an untried move are the network's guesses.

Each step walks from the root to the most promising untried move, evaluates the position there,
and corrects the numbers on the way back. A node's children form a list. A subtree that is no
longer needed goes on a free list whole, and is taken apart as its nodes are used again.
"""

from __future__ import annotations

import math

import numba

from cgt.engine.intrinsics import members, stopped
from cgt.engine.jit import WORD, Array, inner, kernel
from cgt.games.hex.solver.prover.connections import intersect_carriers
from cgt.games.hex.solver.prover.layout import (
    JOURNAL_SIZE,
    LOST,
    OPEN,
    WON,
    Node,
    Record,
    Workspace,
)
from cgt.games.hex.solver.prover.nodes import (
    evaluate_leaf,
    recheck_connections,
    record_loss,
    solved_by_table,
)
from cgt.games.hex.solver.prover.proofs import store_proof
from cgt.games.hex.solver.prover.tables import push
from cgt.games.hex.solver.prover.templates import cut_templates

ROOT = 1
_Nodes = Node[::1]
_MIN_STEPS_TO_RECHECK = 8  # A longer refutation is likely to have left new templates.
_MIN_STEPS_TO_JOURNAL = 4  # for a subtree that is given up unsolved
# A likely loser's moves are best refuted one at a time, since each carrier rules out others. So
# another move must look this many times better to replace the one being searched.
_SWITCH_FACTOR = 3.0


@inner(Workspace, _Nodes, WORD)
def _release(work: Record, nodes: Array, index: int) -> None:
    nodes[index].sibling, work.free = work.free, index


@inner(Workspace, _Nodes)
def _allocate(work: Record, nodes: Array) -> int:
    """A blank node. The caller has checked that there is room."""
    index: int = work.free
    if index:
        work.free, child = nodes[index].sibling, nodes[index].child
        while child:
            following = nodes[child].sibling
            _release(work, nodes, child)
            child = following
    else:
        work.used = index = work.used + 1
    nodes[index] = nodes[0]
    return index


@inner(Workspace, Node)
def _add_to_journal(work: Record, node: Record) -> None:
    work.journal[work.journalled % JOURNAL_SIZE] = node
    work.journalled += 1


@inner(Workspace, _Nodes, Node, Node)
def _record_win(work: Record, nodes: Array, node: Record, child: Record) -> None:
    """Record that the mover wins by moving to this child."""
    node.result = WON
    node.carrier = child.carrier | child.captured[node.turn] | (1 << child.move)
    node.best, node.size = child.move, child.size + 1
    store_proof(work, node)
    cut_templates(work, node)
    _add_to_journal(work, node)
    index = node.child
    while index:
        if nodes[index].result == OPEN and nodes[index].steps >= _MIN_STEPS_TO_JOURNAL:
            _add_to_journal(work, nodes[index])
        index = nodes[index].sibling


@inner(Workspace, _Nodes, Node)
def _merge_children(work: Record, nodes: Array, node: Record) -> None:
    """Take in what stored proofs and solved children say, and drop the children now useless."""
    if solved_by_table(work, node):
        return
    index, refuted = node.child, False
    while index:
        child = nodes[index]
        if child.result == LOST:
            _record_win(work, nodes, node, child)
            return
        if child.result == WON:  # this carrier refutes every move outside it, not just one
            node.candidates &= ~(1 << child.move)
            node.move_disproof[child.move] = -child.size
            node.size += child.size
            refuted |= child.steps >= _MIN_STEPS_TO_RECHECK
            work.threats.count = min(work.threats.count, len(work.threats.items) - 1)
            push(work.threats, child.carrier | child.captured[child.turn])
        index = child.sibling
    if refuted:
        recheck_connections(work, node)
        if node.result != OPEN:
            _add_to_journal(work, node)
            return
    node.mustplay, node.carrier = intersect_carriers(work.threats, node.mustplay, node.carrier, 0)
    node.candidates &= node.mustplay
    index, node.child = node.child, 0
    while index:
        child = nodes[index]
        following = child.sibling
        if (node.candidates >> child.move) & 1:
            child.sibling, node.child = node.child, index
        else:
            _release(work, nodes, index)
        index = following
    if not node.candidates:
        record_loss(work, node)
        _add_to_journal(work, node)


@inner(Workspace, _Nodes, Node)
def _update_node(work: Record, nodes: Array, node: Record) -> tuple[int, int]:
    """Bring a node up to date. Returns the move to look at next, and its node if it has one.

    To lose, the mover must lose after every candidate. To win, one will do.
    """
    if node.result == OPEN:
        _merge_children(work, nodes, node)
    if node.result != OPEN:
        return 0, 0
    tried, index = 0, node.child
    while index:
        tried |= 1 << nodes[index].move
        work.words[nodes[index].move] = index
        index = nodes[index].sibling
    best, least, priority, total = -1, math.inf, math.inf, 0.0
    for move in members(node.candidates):
        proof_number, disproof_number = node.move_proof[move], node.move_disproof[move]
        if (tried >> move) & 1:
            child = nodes[work.words[move]]
            proof_number, disproof_number = child.disproof_number, child.proof_number
        total += disproof_number
        least = min(least, proof_number)
        if move == node.best and node.disproof_number < node.proof_number:
            proof_number /= _SWITCH_FACTOR
        if best < 0 or proof_number < priority:
            best, priority = move, proof_number
    node.proof_number, node.disproof_number, node.best = least, total, best
    return best, work.words[best] if (tried >> best) & 1 else 0


@kernel((Workspace[::1], _Nodes, WORD, numba.int64[::1]), allocates=False)
def search(workspace: Array, nodes: Array, steps: int, control: Array) -> None:
    """Work on the root until it is solved, the steps or the nodes run out, or a stop comes.

    A new root has its stones and turn set, and `used` at 0. The search can be called again.
    """
    work = workspace[0]
    if work.used == 0:
        work.used, work.free = ROOT, 0
        evaluate_leaf(work, nodes[ROOT], 1 - nodes[ROOT].turn)
    for _ in range(steps):
        full = work.free == 0 and work.used + 1 == len(nodes)
        if nodes[ROOT].result != OPEN or full or stopped(control):
            return
        depth, index, move = 0, ROOT, 0
        while index:
            work.path[depth] = index
            nodes[index].steps += 1
            depth += 1
            move, index = _update_node(work, nodes, nodes[index])
        node = nodes[work.path[depth - 1]]
        if node.result == OPEN:
            work.path[depth] = index = _allocate(work, nodes)
            depth += 1
            child = nodes[index]
            child.sibling, node.child = node.child, index
            child.move, child.turn, child.depth = move, 1 - node.turn, node.depth + 1
            for player in range(2):
                child.stones[player] = child.gained[player] = node.stones[player]
                child.seen[player] = node.seen[player]
            child.stones[node.turn] |= 1 << move
            child.proof_number, child.disproof_number = (
                node.move_disproof[move],
                node.move_proof[move],
            )
            evaluate_leaf(
                work, child, node.turn if node.proof_number < node.disproof_number else child.turn
            )
            work.expanded += 1
        for level in range(depth - 1, -1, -1):
            _update_node(work, nodes, nodes[work.path[level]])
