"""What the network is told about each empty cell, once both players' connections are known."""

from __future__ import annotations

import math

from cgt.engine.intrinsics import members, popcount
from cgt.engine.jit import WORD, inner
from cgt.games.hex.solver.prover.circuit import conductance
from cgt.games.hex.solver.prover.graphs import captures
from cgt.games.hex.solver.prover.layout import Graph, Node, Record, Workspace

_EACH = 13  # features of one player's graph
_SHARED = 2 * _EACH


@inner(Workspace, Graph, WORD, WORD)
def _describe_player(work: Record, graph: Record, empty: int, viewpoint: int) -> None:
    strength = min(max(math.log(conductance(work, graph, empty)), -3.0), 3.0)
    rows, at = work.rows, viewpoint * _EACH
    for cell in members(empty):
        row, neighbours = work.row_of[cell], 0
        for other in members(graph.adjacent[cell]):
            neighbours |= 1 << work.row_of[other]
        work.neighbours[viewpoint, row] = neighbours
        first, second = (graph.reached[0] >> cell) & 1, (graph.reached[1] >> cell) & 1
        one = first * 6 / (6 + popcount(graph.least[0, cell]))
        two = second * 6 / (6 + popcount(graph.least[1, cell]))
        rows[row, at] = ((graph.around[0] >> cell) & 1) + ((graph.around[1] >> cell) & 1)
        rows[row, at + 1], rows[row, at + 2] = first | second, first & second
        rows[row, at + 3], rows[row, at + 4] = max(one, two), min(one, two)
        rows[row, at + 5] = (graph.ways[0, cell] + graph.ways[1, cell]) * 0.125
        rows[row, at + 6] = min(2 * graph.current[cell], 4.0)
        rows[row, at + 7] = min(4 * abs(graph.volts[cell] - 0.5), 2.0) - 1
        rows[row, at + 8] = popcount(neighbours) * 0.2 - 1.5
        rows[row, at + 9] = graph.killers[cell] != 0
        rows[row, at + 10] = 0.5 * popcount(captures(work, graph, cell, empty))
        rows[row, at + 11], rows[row, at + 12] = 2 * strength - 1, 0
    for side in range(2):  # how many connections to a side a stone on each cell would break
        for cell in members(graph.reached[side]):
            for other in members(graph.needed[side, cell]):
                rows[work.row_of[other], at + 12] += 0.15


@inner(Workspace, Node, WORD)
def describe(work: Record, node: Record, empty: int) -> int:
    """Write a row of features for each empty cell. Returns the rows of the candidates."""
    size, candidates = 0, 0
    for cell in members(empty):
        work.row_of[cell] = size
        candidates |= ((node.candidates >> cell) & 1) << size
        size += 1
    for viewpoint in range(2):
        _describe_player(work, work.graphs[node.turn ^ viewpoint], empty, viewpoint)
    choice = math.log(popcount(node.candidates)) - 2
    for cell in members(empty):
        rows, row = work.rows, work.row_of[cell]
        rows[row, _SHARED] = (node.mustplay >> cell) & 1
        rows[row, _SHARED + 1] = (node.candidates >> cell) & 1
        rows[row, _SHARED + 2] = popcount(work.near[cell] & empty) * 0.5 - 2
        rows[row, _SHARED + 3], rows[row, _SHARED + 4] = size * 0.1 - 3, choice
        rows[row, _SHARED + 5] = (node.carrier >> cell) & 1
    return candidates
