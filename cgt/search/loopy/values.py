"""The values of positions with cycles."""

from __future__ import annotations

import math
from collections.abc import Hashable
from itertools import count
from typing import Any, NamedTuple

from cgt.base.limits import checkpoint
from cgt.model.claims import position_key
from cgt.model.game import Game
from cgt.search.loopy.graph import Arcs, Graph, partizan_graph
from cgt.values import Value
from cgt.values.loopy import InfiniteNimber, LoopyValue
from cgt.values.loopy.core import values_in_graph


class Rank(NamedTuple):
    """Of a position that equals a Nim heap. Ranks are what lets the winner of a sum make progress.

    Each option has a smaller Grundy value, or can be reversed to the same value at a lower stage.
    """

    grundy: int
    stage: int


class SmithValues:
    """Smith's value of every position in the graph of an impartial game."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self._ranks = ranks(graph.arcs[0])

    def rank(self, position: Any) -> Rank | None:
        """None if the value is infinite."""
        return self._ranks[self.graph.number(position)]

    def __getitem__(self, position: Any) -> Value | InfiniteNimber:
        number = self.graph.number(position)
        if (rank := self._ranks[number]) is not None:
            return Value.nimber(rank.grundy)
        exits = (self._ranks[option] for option in self.graph.arcs[0].of(number))
        return InfiniteNimber(rank.grundy for rank in exits if rank is not None)


def ranks(arcs: Arcs) -> list[Rank | None]:
    """The rank of each position that equals a Nim heap, and None for the others.

    Values are given out in increasing order. A position gets n if it has options of every smaller
    value, and each of its other options can be reversed: it has an option of value n.
    """
    sources = arcs.sources()
    found: list[Rank | None] = [None] * arcs.size
    unvalued = [len(arcs.of(position)) for position in range(arcs.size)]
    candidates = set(range(arcs.size))  # those that have options of every value so far
    for n in count():
        if not candidates:
            break
        unreversed = {position: unvalued[position] for position in candidates}
        reversible: set[int] = set()
        valued = [(position, 0) for position, left in unreversed.items() if not left]
        for position, stage in valued:  # which grows meanwhile
            found[position] = Rank(n, stage)
            for source in sources[position]:
                checkpoint()
                unvalued[source] -= 1
                if found[source] is not None or source in reversible:
                    continue
                reversible.add(source)
                for earlier in filter(candidates.__contains__, sources[source]):
                    unreversed[earlier] -= 1
                    if not unreversed[earlier]:
                        valued.append((earlier, stage + 1))
        candidates &= reversible
    return found


def partizan_value(
    position: Game, known: dict[Hashable, Value | LoopyValue] | None = None, most: float = math.inf
) -> Value | LoopyValue:
    """The value of a partizan or impartial position, from its whole graph of at most `most`.

    `SidlingFailed` is raised if its sides are not found to be stoppers. The values that are
    found on the way go into `known`, by key.
    """
    graph = partizan_graph(position, most)
    left, right = ([arcs.of(n) for n in range(arcs.size)] for arcs in graph.arcs)
    found = values_in_graph(left, right)
    if known is not None:
        known.update((position_key(graph.positions[n]), worth) for n, worth in found.items())
    return found[0]
