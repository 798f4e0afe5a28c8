"""Each player's graph of a position, and the dead, captured and dominated cells that it shows."""

from __future__ import annotations

from cgt.engine.intrinsics import lowest_bit, members, popcount
from cgt.engine.jit import WORD, inner
from cgt.games.hex.solver.prover.layout import CELLS, Graph, Node, Record, Workspace


@inner(Graph, WORD, WORD)
def build(graph: Record, own: int, empty: int) -> bool:
    """Make the graph of the player with these stones. Returns whether they have won."""
    for cell in members(empty):
        graph.adjacent[cell] = (graph.joined[cell] & empty) | (1 << cell)
    left, count = own, 0
    while count < 2 or left:
        reach = graph.sides[count] if count < 2 else 1 << lowest_bit(left)
        chain, fresh = 0, reach & own
        while fresh:
            chain |= fresh
            for cell in members(fresh):
                reach |= graph.joined[cell]
            fresh = reach & own & ~chain
        if count == 0 and chain & graph.sides[1]:
            return True
        left &= ~chain
        reach &= empty
        for cell in members(reach):
            graph.adjacent[cell] |= reach
        if count < 2 or (popcount(reach) > 1 and count < CELLS):
            graph.around[count], graph.stones[count] = reach, chain
            count += 1
    for index in range(graph.chain_count):
        reach = graph.chains[index]
        if not reach & own and popcount(reach & empty) > 1 and count < CELLS:
            graph.around[count], graph.stones[count] = reach & empty, 0
            count += 1
    graph.count = count
    return False


@inner(Graph, Graph, WORD)
def _dead_in(graph: Record, other: Record, empty: int) -> int:
    """The cells that this graph shows to be dead. Adds the killers that it shows, too.

    A cell whose neighbours all touch one another is on no shortest winning path of this player.
    There are no draws, so its colour cannot matter to the other player either.
    """
    dead = 0
    first, second = graph.around[0], graph.around[1]
    for cell in members(empty & ~(first & second)):
        bit = 1 << cell
        side = first if first & bit else second if second & bit else 0
        # The cells along a side all touch one another through it.
        others = graph.adjacent[cell] & ~side & ~bit
        covers = side if side else graph.adjacent[cell]  # cells that touch all that `cell` does
        cuts = empty  # cells without which the others all touch
        for neighbour in members(others):
            covers &= graph.adjacent[neighbour]
            apart = others & ~graph.adjacent[neighbour]
            if apart:
                cuts &= (1 << neighbour) | (apart if popcount(apart) == 1 else 0)
        if side:
            cuts = others if popcount(others) == 1 else 0
        if not others or (not side and covers == graph.adjacent[cell]):
            dead |= bit
        else:
            graph.killers[cell] |= covers & ~bit
            other.killers[cell] |= cuts
    return dead


@inner(Workspace, Node)
def analyse(work: Record, node: Record) -> tuple[int, int]:
    """Build both graphs, with their killers. Returns the winner or -1, and the dead cells."""
    empty = work.cells & ~(node.stones[0] | node.stones[1])
    for player in range(2):
        if build(work.graphs[player], node.stones[player], empty):
            return player, 0
        for cell in members(empty):
            work.graphs[player].killers[cell] = 0
    black, white = work.graphs[0], work.graphs[1]
    return -1, _dead_in(black, white, empty) | _dead_in(white, black, empty)


@inner(Workspace, Node)
def fill_in(work: Record, node: Record) -> int:
    """Fill in the dead and captured cells until none is left. Returns the winner, or -1.

    A player has captured two cells if a stone of theirs on either kills the other. They can
    always answer there, so they may as well own both now.
    """
    while True:
        winner, filled = analyse(work, node)
        if winner >= 0:
            return winner
        node.stones[0] |= filled
        node.stones[1] |= filled
        empty = work.cells & ~(node.stones[0] | node.stones[1])
        for player in range(2):
            graph = work.graphs[player]
            for cell in members(empty):
                for killer in members(graph.killers[cell]):
                    pair = (1 << cell) | (1 << killer)
                    if (graph.killers[killer] >> cell) & 1 and not pair & filled:
                        filled |= pair
                        node.stones[player] |= pair
                        node.captured[player] |= pair
        if not filled:
            return -1


@inner(Workspace, Graph, WORD, WORD)
def captures(work: Record, graph: Record, move: int, empty: int) -> int:
    """The cells next to `move` that it would capture: twins, which then touch the same cells."""
    found, earlier = 0, 0
    beyond = ~graph.adjacent[move]
    for cell in members(work.near[move] & empty):
        twins = earlier
        for side in range(2):
            along = graph.around[side]
            if not (along >> move) & 1:
                twins &= along if (along >> cell) & 1 else ~along
        for twin in members(twins):
            if not (graph.adjacent[cell] ^ graph.adjacent[twin]) & beyond:
                found |= (1 << cell) | (1 << twin)
        earlier |= 1 << cell
    return found
