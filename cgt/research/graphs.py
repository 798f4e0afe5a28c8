"""The game graph: positions joined by moves."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cgt.base.errors import InputError, TooLarge
from cgt.base.limits import checkpoint, limits
from cgt.model.functions import hashable
from cgt.model.game import Game
from cgt.model.kinds import kind_of
from cgt.model.subclasses import require_whole_equality
from cgt.solving import checked_position

if TYPE_CHECKING:
    import networkx


def game_graph(position: Game, *, most: int = 1_000_000) -> networkx.DiGraph:
    """Every position that can be reached, with an edge for each move.

    Nodes are positions, edges have the attribute `move`, and `graph["start"]` is the first
    position. Symmetric positions are kept apart. More than `most` positions is an error.

    >>> import cgt
    >>> graph = cgt.game_graph(cgt.Pompoms(4, 5))
    >>> len(graph), graph.edges[cgt.Pompoms(4, 5), cgt.Pompoms(2, 3)]
    (7, {'move': 2+3})
    """
    import networkx

    if kind_of(checked_position(position)).is_hidden:
        raise InputError("A game with hidden ships has no game graph: a shot's reply is unknown.")
    graph = networkx.DiGraph(start=hashable(position))
    graph.add_node(position)
    queue = [position]
    with limits():
        for source in queue:
            for move, target in source.options():
                checkpoint()
                require_whole_equality(target)
                if hashable(target) not in graph:
                    queue.append(target)
                    if len(queue) > most:
                        raise TooLarge(
                            f"{position} has more than {most:,} positions. Start from a smaller "
                            "one, or raise `most`."
                        )
                if not graph.has_edge(source, target):
                    graph.add_edge(source, target, move=move)
    return graph
