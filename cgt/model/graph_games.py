"""A networkx digraph as a game: the players move one token along its arcs."""

from __future__ import annotations

import sys
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from cgt.base.details import digest
from cgt.base.errors import InputError
from cgt.base.limits import checkpoint
from cgt.base.words import count, printable, quote
from cgt.model.impartial import ImpartialGame
from cgt.model.partizan import LEFT, RIGHT, PartizanGame

Adjacency = dict[Hashable, tuple[Hashable, ...]]


def graph_game(digraph: Any, start: Hashable = None) -> ImpartialGame | PartizanGame:
    """The position with a token on the node `start` of a networkx `DiGraph`.

    A move follows an arc, and is written as the node that it reaches. Whoever cannot move loses,
    and endless play is a draw. An arc whose attribute `player` is "left" or "right" is only for
    that player, which makes the game partizan. `start` is by default `digraph.graph["start"]`.
    The arcs are copied, so later changes to the digraph do not alter the game.

    >>> import cgt, networkx
    >>> digraph = networkx.DiGraph(["ab", "ba", "az", "cc", "ca"])
    >>> [cgt.solve(cgt.graph_game(digraph, node)).result for node in "abc"]
    ['win', 'loss', 'draw']
    """
    if not is_digraph(digraph):
        raise InputError(
            f"A game on a graph needs a networkx DiGraph, not a {type(digraph).__name__}. "
            "For moves both ways along the edges of a Graph, use its to_directed()."
        )
    node = digraph.graph.get("start") if start is None else start
    if node not in digraph:
        given = "" if node is None else f"{quote(repr(node))} is not a node of the digraph. "
        raise InputError(
            f"{given}Name the node to start from, as in cgt.graph_game(digraph, node). "
            "cgt.retrograde(digraph) solves every node at once."
        )
    arena = Arena(digraph)
    return PartizanToken(arena, node) if arena.is_partizan else Token(arena, node)


def is_digraph(game: object) -> bool:
    """Whether this is a directed networkx graph. Asking does not load networkx."""
    networkx = sys.modules.get("networkx")
    return networkx is not None and isinstance(game, networkx.DiGraph)


class Arena:
    """A digraph's arcs, for Left and for Right."""

    def __init__(self, digraph: Any) -> None:
        import networkx

        self.is_partizan = has_players(digraph)
        self.has_cycle = not networkx.is_directed_acyclic_graph(digraph)
        self.name = printable(str(digraph.name or f"digraph of {count(len(digraph), 'node')}"))
        left = adjacency(digraph, "left")
        self.arcs = left, adjacency(digraph, "right") if self.is_partizan else left

    @cached_property
    def digest(self) -> str:
        """A code for the arcs: the name of a digraph is only a label."""
        return digest(ascii(self.arcs))

    def __eq__(self, other: object) -> bool:
        return other is self or (isinstance(other, Arena) and other.arcs == self.arcs)

    def __hash__(self) -> int:
        return len(self.arcs[LEFT])


def has_players(digraph: Any) -> bool:
    """Whether some arc of a digraph is only for one player."""
    return any(player is not None for *_, player in digraph.edges(data="player"))


def adjacency(digraph: Any, side: str) -> Adjacency:
    """For each node, those to which "left" or "right" may move."""
    targets: dict[Hashable, dict[Hashable, None]] = {node: {} for node in digraph}
    for node, to, player in digraph.edges(data="player"):
        checkpoint()
        if player is None or _owner(player) == side:
            targets[node][to] = None
    return {node: tuple(reached) for node, reached in targets.items()}


def _owner(player: object) -> str:
    if str(player).lower() not in ("left", "right"):
        raise InputError(
            f'The player of an arc is "left" or "right", not {quote(repr(player))}. '
            "Leave it out if both may use the arc."
        )
    return str(player).lower()


@dataclass(frozen=True, slots=True, repr=False)
class OnGraph:
    """The fields of a position of `graph_game`."""

    arena: Arena
    node: Hashable

    @property
    def loopy(self) -> bool:
        return self.arena.has_cycle

    def __repr__(self) -> str:
        return printable(f"graph_game(<{self.arena.name}>, {self.node!r})")

    def __str__(self) -> str:
        return printable(f"Node {self.node} ({self.arena.name}, {self.arena.digest})")


@dataclass(frozen=True, slots=True, repr=False)
class Token(OnGraph, ImpartialGame):
    """A token that both players move along the same arcs."""

    def options(self) -> Iterator[tuple[Hashable, Token]]:
        return ((to, Token(self.arena, to)) for to in self.arena.arcs[LEFT][self.node])


@dataclass(frozen=True, slots=True, repr=False)
class PartizanToken(OnGraph, PartizanGame):
    """A token on a digraph in which some arcs are only for one player."""

    turn: int = LEFT

    def options_for(self, side: int) -> Iterator[tuple[Hashable, PartizanToken]]:
        for to in self.arena.arcs[side][self.node]:
            yield to, PartizanToken(self.arena, to, 1 - side)

    def key(self) -> Hashable:
        return self.arena, self.node

    def __repr__(self) -> str:
        start = OnGraph.__repr__(self)
        return f"{start}.with_turn('right')" if self.turn == RIGHT else start
