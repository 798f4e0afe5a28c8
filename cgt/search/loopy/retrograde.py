"""Win, loss or draw by retrograde analysis, which works back from the ends of the game.

A position is won once some option is lost, and lost once every option is won. Positions are
settled in order of remoteness: the number of moves left if the winner hurries and the loser holds
out. What is never settled is a draw. The time is linear in the number of moves.
"""

from __future__ import annotations

from array import array
from collections import Counter, deque
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, NamedTuple

from cgt.base.errors import InputError
from cgt.base.limits import checkpoint, reserve
from cgt.base.memory import collector_paused
from cgt.base.words import count
from cgt.engine import runtime
from cgt.model.game import Game, Move
from cgt.model.graph_games import has_players
from cgt.model.impartial import ImpartialGame
from cgt.model.kinds import kind_of
from cgt.model.task import DRAW, LOSS, RESULTS, WIN, Result
from cgt.search.loopy.cycles import Cycles
from cgt.search.loopy.graph import Arcs, Graph, alternating_graph
from cgt.search.loopy.values import SmithValues
from cgt.search.loopy.verdicts import Verdicts
from cgt.search.results import at_the_end

if TYPE_CHECKING:
    from cgt.values import Value
    from cgt.values.loopy import InfiniteNimber

KERNEL_FROM = 500_000  # positions and moves together; below it, loading Numba takes longer


class Labels(NamedTuple):
    """For each position, the result for the player to move, and the remoteness if not a draw."""

    results: array[int]
    remoteness: array[int]


def label(arcs: Arcs, ends: array[int]) -> Labels:
    """`ends` has the result of each position that has no move, and DRAW for the others."""
    large = arcs.size + len(arcs.targets) >= KERNEL_FROM
    return (label_compiled(arcs, ends) if large else None) or label_plain(arcs, ends)


def label_plain(arcs: Arcs, ends: array[int], movers: Sequence[int] = ()) -> Labels:
    """`movers` has the player to move in each position, if a move may earn another."""
    results, remoteness = ends[:], array("q", [0]) * arcs.size
    with collector_paused():
        sources = arcs.sources()
    not_won = [arcs.first[n + 1] - arcs.first[n] for n in range(arcs.size)]
    settled = deque(n for n, result in enumerate(ends) if result != DRAW)
    while settled:
        checkpoint()
        position = settled.popleft()
        for source in sources[position]:
            not_won[source] -= 1
            again = movers and movers[source] == movers[position]
            result = results[position] if again else -results[position]
            if results[source] == DRAW and (result == WIN or not not_won[source]):
                results[source] = result
                remoteness[source] = remoteness[position] + 1
                settled.append(source)
    return Labels(results, remoteness)


def label_compiled(arcs: Arcs, ends: array[int]) -> Labels | None:
    """None if Numba cannot be used."""
    kernels = runtime.load("cgt.engine.retrograde")
    if kernels is None:
        return None
    reserve(8 * (5 * arcs.size + len(arcs.targets)))
    labels = Labels(ends[:], array("q", [0]) * arcs.size)
    runtime.run(kernels.label, *arcs, *labels)
    return labels


def warm_up() -> None:
    """Build the kernels."""
    label_compiled(Arcs(array("q", [0, 1, 1]), array("q", [1])), array("q", [DRAW, LOSS]))


class Analysis(Verdicts):
    """The result of every position of a game, each for the player who is to move there."""

    def __init__(
        self,
        graph: Graph,
        ending: Callable[[Any], int],
        has_values: bool = False,
        alternating: bool = False,
    ) -> None:
        """`ending` gives the result of a position that has no move."""
        self.graph, self._has_values = graph, has_values
        (arcs,) = graph.arcs
        ends = array("q", [DRAW]) * arcs.size
        for number, position in enumerate(graph.positions):
            if arcs.first[number] == arcs.first[number + 1]:
                checkpoint()
                ends[number] = ending(position)
        self._movers = [] if alternating else _movers_if_uneven(graph)
        self._labels = label_plain(arcs, ends, self._movers) if self._movers else label(arcs, ends)

    @property
    def positions(self) -> list[Any]:
        """Every position, but for those that are the same as another up to symmetry."""
        return list(self.graph.positions)

    def __repr__(self) -> str:
        tally = Counter(self._labels.results)
        return (
            f"<Analysis of {count(len(self), 'position')}: {tally[WIN]:,} won, {tally[LOSS]:,} "
            f"lost and {tally[DRAW]:,} drawn>"
        )

    def value(self, position: Any) -> Value | InfiniteNimber:
        """Smith's value, in normal play of an impartial game."""
        if not self._has_values:
            raise InputError(
                "Smith's values are those of impartial games in normal play. For a partizan "
                "value use cgt.solve(position, ask='value')."
            )
        return self.smith[position]

    @cached_property
    def smith(self) -> SmithValues:
        return SmithValues(self.graph)

    def __len__(self) -> int:
        return len(self.graph.positions)

    def __contains__(self, position: Any) -> bool:
        return position in self.graph

    def result(self, position: Any) -> Result:
        """A "win", a "loss" or a "draw"."""
        return RESULTS[self._labels.results[self.graph.number(position)]]

    def remoteness(self, position: Any) -> int | None:
        """The moves left if the winner hurries and the loser holds out; None in a draw."""
        if self.result(position) == "draw":
            return None
        return self._labels.remoteness[self.graph.number(position)]

    def can_repeat(self, position: Any) -> bool:
        """Whether play from here can go on for ever, with neither player giving anything away."""
        return self._cycles.is_reached_from(self.graph.number(position))

    def can_return(self, position: Any, option: Any) -> bool:
        """Whether a position can come back after one of its options, by any moves at all."""
        return self._all_cycles.has_arc(self.graph.number(position), self.graph.number(option))

    @cached_property
    def _all_cycles(self) -> Cycles:
        return Cycles(self.graph.arcs[0].of)

    @cached_property
    def _cycles(self) -> Cycles:
        """Among the moves that keep the result."""
        (arcs,), results, movers = self.graph.arcs, self._labels.results, self._movers

        def keeping(here: int) -> list[int]:
            if not movers:
                wanted = -results[here]
                return [there for there in arcs.of(here) if results[there] == wanted]
            return [there for there in arcs.of(here) if _keeps(results, movers, here, there)]

        return Cycles(keeping)

    def _options(self, position: Any) -> Iterable[tuple[Move, Any]]:
        return self.graph.options[0](position)

    def _moves_again(self, position: Any, option: Any) -> bool:
        movers, number = self._movers, self.graph.number
        return bool(movers) and movers[number(position)] == movers[number(option)]

    def _comes_back(self, position: Any, option: Any) -> bool:
        return self._cycles.has_arc(self.graph.number(position), self.graph.number(option))


def _keeps(results: Sequence[int], movers: Sequence[int], here: int, there: int) -> bool:
    """Whether a move keeps the result for the player who makes it."""
    again = movers and movers[here] == movers[there]
    return results[there] == (results[here] if again else -results[here])


def _movers_if_uneven(graph: Graph) -> list[int]:
    """The player to move in each position; nothing if no move earns another."""
    movers = [position.mover for position in graph.positions]
    for number, mover in enumerate(movers):
        checkpoint()
        if any(movers[option] == mover for option in graph.arcs[0].of(number)):
            return movers
    return []


def analyse(game: Any, misere: bool = False) -> Analysis:
    """Solve every position that play can reach from a position, or all of a networkx DiGraph.

    >>> import networkx
    >>> found = analyse(networkx.DiGraph(["ab", "ba", "bc", "cd", "ea", "ed"]))
    >>> found.result("a"), found.result("e"), found.best_moves("e"), found.remoteness("e")
    ('draw', 'win', ['d'], 1)
    """
    if isinstance(game, Game) and (kind_of(game).for_points or kind_of(game).is_hidden):
        raise InputError("Retrograde analysis takes an impartial, a partizan or a goal game.")
    graph = alternating_graph(game)
    if isinstance(game, Game):
        return to_the_end(graph, misere)
    has_values = not misere and not has_players(game)
    return Analysis(graph, lambda node: WIN if misere else LOSS, has_values, alternating=True)


def to_the_end(graph: Graph, misere: bool) -> Analysis:
    """The analysis of a graph of positions, whose own rules say who has won at its ends."""
    has_values = not misere and isinstance(graph.positions[0], ImpartialGame)
    alternating = kind_of(graph.positions[0]).last_move_wins
    return Analysis(graph, partial(at_the_end, misere=misere), has_values, alternating)
