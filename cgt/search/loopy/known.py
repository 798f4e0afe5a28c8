"""The graphs that have been analysed, kept in a `Cache` for the positions that lie in them."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import Any

from cgt.model.cache import Cache
from cgt.model.game import Game
from cgt.model.partizan import LEFT, RIGHT, PartizanGame
from cgt.search.loopy.graph import graph_from
from cgt.search.loopy.retrograde import Analysis, to_the_end

_MOST_GRAPHS = 64  # Each is asked in turn whether it has a position.


class _Analyses:
    def __init__(self) -> None:
        self.latest_first: list[Analysis] = []

    def __len__(self) -> int:
        return sum(map(len, self.latest_first))


def analysis_of(
    positions: Iterable[Game], cache: Cache, misere: bool = False, most: float = math.inf
) -> Analysis:
    """One analysis with all these positions, and in a partizan game with either player to move.

    Past `most` positions, `TooManyPositions` is raised.
    """
    starts = [start for position in positions for start in either_turn(position)]
    kept = cache.table(("loopy", misere), _Analyses)
    for analysis in kept.latest_first:
        if all(start in analysis for start in starts):
            return analysis
    found = to_the_end(graph_from(starts, most), misere)
    others = (old for old in kept.latest_first if old.graph.positions[0] not in found)
    kept.latest_first = [found, *others][:_MOST_GRAPHS]
    return found


def either_turn(position: Game) -> Sequence[Any]:
    """A position; and in a partizan game, the same with the other player to move."""
    if isinstance(position, PartizanGame):
        return position.with_turn(LEFT), position.with_turn(RIGHT)
    return (position,)
