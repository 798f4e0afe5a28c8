"""A position as each player's graph, in plain Python and for boards of any size.

In a player's graph the opponent's stones are gone, and each of the player's own chains has become
edges between the empty cells around it. The player's two sides are two more vertices, numbered
after the cells.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from cgt.base.bits import bits
from cgt.games.hex.rhombus import Rhombus

Graph = dict[int, int]
"""Each vertex, with the set of itself and its neighbours."""


@lru_cache(maxsize=1 << 14)
def listed(cells: int) -> tuple[int, ...]:
    """The members of a set. A search lists the same few sets again and again."""
    return tuple(bits(cells))


def graph_of(board: Rhombus, player: int, own: int, empty: int) -> Graph | None:
    """The graph of the player who has the stones `own`; None if they have already won."""
    near = board.near
    graph = {cell: (near[cell] & empty) | (1 << cell) for cell in listed(empty)}
    cliques = []
    for vertex, side in enumerate(board.sides[player], board.size):
        chain = board.chain(side, own)
        if vertex == board.size and chain & board.sides[player][1]:
            return None
        own ^= chain
        graph[vertex] = 0
        cliques.append(((side | board.spread(chain)) & empty) | (1 << vertex))
    cliques += [board.spread(chain) & empty for chain in board.chains(own)]
    for clique in cliques:
        for vertex in listed(clique):
            graph[vertex] |= clique
    return graph


class Filled(NamedTuple):
    """A position whose dead and captured cells hold stones. It has the same winner as before."""

    stones: list[int]
    captured: list[int]
    winner: int | None
    graphs: list[Graph]  # only if there is no winner


def filled(board: Rhombus, black: int, white: int) -> Filled:
    """Fill cells until none is dead or captured.

    A cell is dead if its neighbours in a graph all touch one another: no path needs it. A player
    has captured two cells if a stone of theirs on either would leave the other dead.
    """
    stones, captured = [black, white], [0, 0]
    while True:
        empty = board.cells & ~(stones[0] | stones[1])
        graphs = []
        for player in (0, 1):
            graph = graph_of(board, player, stones[player], empty)
            if graph is None:
                return Filled(stones, captured, player, [])
            graphs.append(graph)
        dead, killers = _killers(graphs, empty)
        stones[0] |= dead
        taken = dead
        for player, kills in enumerate(killers):
            for cell, others in kills.items():
                for other in listed(others & empty & ~taken):
                    if (kills[other] >> cell) & 1 and not (taken >> cell) & 1:
                        pair = (1 << cell) | (1 << other)
                        taken |= pair
                        stones[player] |= pair
                        captured[player] |= pair
        if not taken:
            return Filled(stones, captured, None, graphs)


def _killers(graphs: Sequence[Graph], empty: int) -> tuple[int, list[dict[int, int]]]:
    """The dead cells; and for each player and cell, where a stone of theirs would kill it."""
    dead, killers = 0, [dict.fromkeys(listed(empty), 0) for _ in graphs]
    for player, graph in enumerate(graphs):
        for cell in killers[player]:
            around = graph[cell]
            covers = around  # the vertices that touch all that the cell does
            cuts = empty  # the cells without which its other neighbours all touch
            for other in listed(around):
                if apart := around & ~graph[other]:
                    covers ^= 1 << other
                    cuts &= (1 << other) | (0 if apart & (apart - 1) else apart)
            if covers == around:
                dead |= 1 << cell
            else:
                killers[player][cell] |= covers ^ (1 << cell)
                killers[1 - player][cell] |= cuts
    return dead, killers


def detours(board: Rhombus, graph: Graph) -> dict[int, int]:
    """For each empty cell, how far it is to the two sides together.

    This is van Rijswijck's two-distance: the opponent blocks the best way on from each cell, so
    the cell is one further from a side than its second nearest neighbour is.
    """
    far = len(graph)
    total = {cell: 2 * far for cell in graph if cell < board.size}
    for side in (board.size, board.size + 1):
        seen = level = graph[side] & board.cells
        once = twice = distance = 0
        while level:
            distance += 1
            for cell in listed(level):
                total[cell] += distance - far
                twice |= once & graph[cell]
                once |= graph[cell]
            level = twice & board.cells & ~seen
            seen |= level
    return total


def route_lengths(board: Rhombus, graph: Graph) -> dict[int, int]:
    """For each empty cell, the stones that the shortest chain through it still needs."""
    far = len(graph)
    total = {cell: 2 * far - 1 for cell in graph if cell < board.size}
    for side in (board.size, board.size + 1):
        seen = level = graph[side] & board.cells
        distance = 0
        while level:
            distance += 1
            reached = 0
            for cell in listed(level):
                total[cell] += distance - far
                reached |= graph[cell]
            level = reached & board.cells & ~seen
            seen |= level
    return total


def ranking(board: Rhombus, graphs: Sequence[Graph]) -> list[int]:
    """The empty cells: first those on the best routes in these graphs, then the central ones."""
    routes = [detours(board, graph) for graph in graphs]
    return sorted(routes[0], key=lambda c: (sum(r[c] for r in routes), board.off_centre[c]))


def window(board: Rhombus, graph: Graph, size: int) -> int:
    """The `size` empty cells that this graph's player is most likely to need."""
    return sum(1 << cell for cell in ranking(board, [graph])[:size])
