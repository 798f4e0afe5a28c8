"""Making progress in a won partizan sum, without its whole graph.

A move that takes a part out of its strong component can never be undone, and there are only so
many such *exits*. So it is enough to search the positions before the next exit, if the result
after each exit is known. The winner then heads for the nearest exit that keeps the win.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable

from cgt.base.limits import checkpoint
from cgt.model.claims import position_key
from cgt.model.game import Game, Move
from cgt.model.partizan import PartizanGame
from cgt.model.sums import summands
from cgt.model.task import LOSS
from cgt.search.loopy.graph import Graph, TooManyPositions, key_with_turn, partizan_graph
from cgt.search.loopy.retrograde import Analysis

_BESIDE_AN_EXIT = 2_000  # positions that are searched for further moves, when an exit wins at once


def progress_moves(
    position: PartizanGame, result_of: Callable[[PartizanGame], int], most: float
) -> list[Move]:
    """The moves of a won position that make progress. Past `most`, raises `TooManyPositions`."""
    components = [_strong_component(part, most) for part in summands(position)]

    def is_inside(other: PartizanGame) -> bool:
        parts = list(summands(other))
        return len(parts) == len(components) and all(
            position_key(part) in keys for part, keys in zip(parts, components, strict=True)
        )

    def options(other: PartizanGame) -> Iterable[tuple[Move, PartizanGame]]:
        return other.options() if is_inside(other) else ()

    def key(other: PartizanGame) -> Hashable:  # a sum's own key ignores the order of its parts
        return key_with_turn(other), is_inside(other)

    exits = ((move, option) for move, option in position.options() if not is_inside(option))
    at_once = [move for move, option in exits if result_of(option) == LOSS]
    stays = (option for _, option in position.options() if is_inside(option))
    if not any(result_of(option) == LOSS for option in stays):
        return at_once
    try:
        graph = Graph(
            [position], key, options, most=min(most, _BESIDE_AN_EXIT) if at_once else most
        )
    except TooManyPositions:
        if at_once:
            return at_once
        raise
    return Analysis(graph, result_of, alternating=True).best_moves(position)


def _strong_component(part: Game, most: float) -> set[Hashable]:
    """The keys of the positions that a part can reach and come back from."""
    if not part.loopy:
        return {position_key(part)}
    graph = partizan_graph(part, most)
    left, right = (arcs.sources() for arcs in graph.arcs)
    found, seen = [0], {0}
    for number in found:  # which grows meanwhile
        checkpoint()
        new = {*left[number], *right[number]} - seen
        seen |= new
        found += new
    return {position_key(graph.positions[number]) for number in found}
