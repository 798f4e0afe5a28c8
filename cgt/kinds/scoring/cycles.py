"""Games for points in which a position can come back. Endless play counts as a margin of 0."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Hashable, Iterator
from functools import cache

from cgt.base.errors import RulesError
from cgt.base.words import quote
from cgt.kinds.scoring.game import ScoringGame, lead
from cgt.model.claims import position_key
from cgt.model.game import Move
from cgt.model.task import LOSS, WIN
from cgt.search.loopy.graph import Graph
from cgt.search.loopy.retrograde import Analysis


def margin_and_moves(position: ScoringGame) -> tuple[int, list[Move]]:
    """The margin of the player to move, and the moves that keep it; if it is a win, by progress.

    Whether the player can finish at least so far ahead is a game of win, loss or draw. The margin
    is the greatest target that they reach, or for one of 0 or less, that they do not fall short of.
    """
    player, graph = position.mover, _graph(position)
    (arcs,) = graph.arcs
    ends = (end for number, end in enumerate(graph.positions) if not arcs.of(number))
    targets = sorted({0, *(lead(end, player) for end in ends)})

    @cache
    def aiming_at(target: int) -> Analysis:
        return Analysis(
            graph,
            lambda end: WIN if (lead(end, player) >= target) == (end.mover == player) else LOSS,
        )

    def holds(start: ScoringGame, target: int) -> bool:
        result = aiming_at(target).result(start)
        return target <= 0 if result == "draw" else (result == "win") == (start.mover == player)

    margin = targets[bisect_left(targets, True, key=lambda t: not holds(position, t)) - 1]
    if margin > 0:
        return margin, aiming_at(margin).best_moves(position)
    return margin, [move for move, option in position.options() if holds(option, margin)]


def _graph(start: ScoringGame) -> Graph:
    """Each position with each lead that it can have. A cycle that gains points is refused."""
    met: set[Hashable] = set()
    most_at_once = 0

    def key(position: ScoringGame) -> Hashable:
        return position_key(position), position.mover, lead(position, 0)

    def options(position: ScoringGame) -> Iterator[tuple[Move, ScoringGame]]:
        nonlocal most_at_once
        met.add((position_key(position), position.mover))
        ahead = lead(position, 0)
        if abs(ahead - lead(start, 0)) > most_at_once * len(met):  # so its line repeats a position
            raise RulesError(
                f"In {quote(repr(start), 80)} a position can come back with a different lead, so "
                "the margin has no bound. In a loopy game for points, no cycle may change the lead."
            )
        for move, option in position.options():
            most_at_once = max(most_at_once, abs(lead(option, 0) - ahead))
            yield move, option

    return Graph([start], key, options)
