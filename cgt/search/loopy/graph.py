"""The graph of a game: its positions numbered from 0, and its moves as arrays of numbers."""

from __future__ import annotations

import math
from array import array
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import partial
from itertools import product
from typing import Any, NamedTuple

from cgt.base.errors import Declined, InputError
from cgt.base.limits import checkpoint
from cgt.base.memory import collector_paused
from cgt.base.words import quote
from cgt.model.claims import position_key
from cgt.model.functions import unhashable
from cgt.model.game import Game, Move
from cgt.model.graph_games import adjacency, has_players, is_digraph
from cgt.model.kinds import kind_of
from cgt.model.partizan import LEFT, RIGHT
from cgt.model.sums import options_for

Options = Callable[[Any], Iterable[tuple[Move, Any]]]


class TooManyPositions(Declined):
    """A graph has more positions than it was allowed."""


class Arcs(NamedTuple):
    """The moves from position n lead to `targets[first[n] : first[n + 1]]`."""

    first: array[int]
    targets: array[int]

    @property
    def size(self) -> int:
        """The number of positions."""
        return len(self.first) - 1

    def of(self, position: int) -> array[int]:
        return self.targets[self.first[position] : self.first[position + 1]]

    def sources(self) -> list[list[int]]:
        """For each position, the positions that have a move to it."""
        found: list[list[int]] = [[] for _ in range(self.size)]
        for position in range(self.size):
            checkpoint()
            for target in self.of(position):
                found[target].append(position)
        return found


class Graph:
    """Everything that `starts` lead to, by each of the kinds of move in `options`.

    `arcs` has an entry for each kind: one if the players alternate, or Left's and Right's.
    """

    def __init__(
        self,
        starts: Iterable[Any],
        key: Callable[[Any], Hashable],
        *options: Options,
        most: float = math.inf,
    ) -> None:
        self.key, self.options, self._most = key, options, most
        self.positions: list[Any] = []
        self.arcs = [Arcs(array("q", [0]), array("q")) for _ in options]
        self._numbers: dict[Hashable, int] = {}
        with collector_paused():
            for start in starts:
                self._add(start)
            for position in self.positions:  # which grows meanwhile
                checkpoint()
                for (first, targets), moves in zip(self.arcs, options, strict=True):
                    targets.extend(self._add(option) for _, option in moves(position))
                    first.append(len(targets))

    def _add(self, position: Any) -> int:
        name = self.key(position)
        try:
            number = self._numbers.setdefault(name, len(self.positions))
        except TypeError:
            raise unhashable(position) from None
        if number == len(self.positions):
            checkpoint()  # One position may have endless moves.
            if number >= self._most:
                raise TooManyPositions
            self.positions.append(position)
        return number

    def __contains__(self, position: Any) -> bool:
        return self.key(position) in self._numbers

    def number(self, position: Any) -> int:
        """The index of a position in `positions`."""
        try:
            return self._numbers[self.key(position)]
        except (KeyError, TypeError, AttributeError):
            raise InputError(
                f"{quote(repr(position), 80)} is not a position of this game's graph."
            ) from None


def alternating_graph(game: Any) -> Graph:
    """The positions that alternating play reaches from a position, or all those of a digraph.

    A position of a digraph is a node, and a move is the node that it reaches. If some arcs are
    only for one player, a position is a pair: the node, and "left" or "right" for who is to move.
    """
    if isinstance(game, Game):
        return graph_from([game])
    if not is_digraph(game):
        raise InputError(
            f"A game with cycles is a position or a networkx DiGraph, not a {type(game).__name__}."
        )
    if not has_players(game):
        return Graph(game, _itself, lambda node: ((to, to) for to in game.adj[node]))
    arcs = {side: adjacency(game, side) for side in ("left", "right")}

    def moves(position: tuple[Hashable, str]) -> Iterator[tuple[Hashable, Any]]:
        node, side = position
        other = "right" if side == "left" else "left"
        return ((to, (to, other)) for to in arcs[side][node])

    return Graph(product(game, arcs), _itself, moves)


def graph_from(starts: Iterable[Game], most: float = math.inf) -> Graph:
    """The positions that alternating play reaches from these."""
    return Graph(starts, key_with_turn, _options, most=most)


def _itself(position: Hashable) -> Hashable:
    return position


def _options(position: Game) -> Iterable[tuple[Move, Game]]:
    return position.options()


def key_with_turn(position: Game) -> Hashable:
    if kind_of(position).has_sides:
        return position_key(position), position.mover
    return position_key(position)


def partizan_graph(position: Game, most: float = math.inf) -> Graph:
    """The positions that moves in any order reach, as they may in a sum."""

    sides = (partial(options_for, side=side) for side in (LEFT, RIGHT))
    return Graph([position], position_key, *sides, most=most)
