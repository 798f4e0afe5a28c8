"""The memory of a compiled alpha-beta search, and the Python that drives it. This loads Numba."""

from __future__ import annotations

from collections.abc import Callable
from random import Random
from typing import NamedTuple, NoReturn

import numpy as np

from cgt.base.errors import Declined
from cgt.base.limits import checkpoint, reserve
from cgt.engine import runtime
from cgt.engine.abdada import SharedTree
from cgt.engine.alphabeta import records as r
from cgt.engine.alphabeta.search import searcher
from cgt.engine.jit import WORD, Array, Words, kernel
from cgt.engine.solver import State
from cgt.engine.structs import call
from cgt.engine.transpositions import TranspositionTable

_FIRST_NODES, _FIRST_FRAMES = 1 << 10, 1 << 7
_MOST_FRAMES = 1 << 13  # A longer line is probably a cycle, which only the plain search can name.
_MOST_NODES = 1 << 22
_FIRST_BUCKETS = 1 << 6
_MOST_LOAD = 0.75  # To lose a few of the cheapest entries costs less than to grow sooner.
_STEPS_ALONE = 100_000  # before other threads join a search
_PAUSES_A_DOUBLING, _MOST_SAMPLES = 4, 500
_LEAST_WORK = 4  # with a goal: this halves the table, and costs no time
_DATA_BITS = 57  # of an entry of the table
_TOO_MANY_POINTS = "The scores are too large for the compiled search."
_WORDS = ["w0", "w1", "w2", "w3"]


class Turn(NamedTuple):
    """A position, and the side to move."""

    state: State
    side: int


class Hooks(NamedTuple):
    """A compiled game. See `records`."""

    expand: int
    describe: int
    context: int
    key_bits: int
    most: int
    """No value is further from 0."""
    learns: bool
    """Whether the search should learn which moves are good, since the game cannot tell."""
    shares: bool
    """Whether its keys mean the same on every board, so that one table can serve them all."""
    owners: object
    """Whatever must stay alive for the two addresses to hold."""


class Expansion(NamedTuple):
    """What a game's `expand` gives: each option with its points and whether it keeps the turn."""

    settled: int
    options: list[tuple[Turn, int, bool]]


def table_for(hooks: Hooks) -> TranspositionTable:
    """An empty table for a game."""
    return TranspositionTable(_key_words(hooks), _FIRST_BUCKETS, headroom=1.1)


def _bound_bits(hooks: Hooks) -> int:
    return (2 * hooks.most).bit_length()


def _key_words(hooks: Hooks) -> int:
    tag_bits = _DATA_BITS - 2 * _bound_bits(hooks)
    return 1 if hooks.key_bits <= 64 + tag_bits else 2 if hooks.key_bits <= 128 else 5


class Workspace:
    """The threads' searches of one game. What is proved stays in the table, even after a limit.

    `replay` runs the game's rules in Python where the compiled ones failed, to raise their error.
    """

    def __init__(
        self, hooks: Hooks, table: TranspositionTable, replay: Callable[[Turn], object]
    ) -> None:
        self.hooks, self._table, self._replay = hooks, table, replay
        self._run, self._tree = searcher(_key_words(hooks)), SharedTree()
        self._searches = [self._new_search()]
        self._chance = Random(0)
        self.sample: list[Turn] = []
        """Some of the positions that were filed by their keys."""

    def _new_search(self) -> r.Search:
        hooks = self.hooks
        return r.Search(
            expand=hooks.expand,
            describe=hooks.describe,
            context=hooks.context,
            most=hooks.most,
            bound_bits=_bound_bits(hooks),
            least_work=_LEAST_WORK if hooks.most == 1 else 0,
            learns=hooks.learns,
            tree=self._tree.words,
            stack=np.zeros(_FIRST_NODES, r.NODE),
            order=np.zeros(_FIRST_NODES, np.int64),
            frames=np.zeros(_FIRST_FRAMES, r.FRAME),
            history=np.zeros(r.LABELS + r.LABELS // r.LABEL_GROUP, np.int64),
        )

    @property
    def steps(self) -> int:
        """How many positions have been expanded."""
        return sum(search.steps for search in self._searches)

    def expansion(self, turn: Turn) -> Expansion:
        """The options of a position, as the search sees them."""
        search = self._searches[0]
        _start(search, turn, 0)
        while (top := _expand(search.expand, search.context, search.stack)) == r.NO_ROOM:
            _enlarge_stacks(search)
        if top < 0:
            self._fail(turn)
        stack = search.stack
        options = [(_turn(node), int(node["points"]), bool(node["again"])) for node in stack[1:top]]
        return Expansion(int(stack["settled"][0]), options)

    def bound(self, turn: Turn, wanted: int) -> int:
        """A lower bound of the value that is at least `wanted`, or an upper bound that is less."""
        if abs(wanted) >= r.INFINITY // 2:
            raise Declined(_TOO_MANY_POINTS)
        return runtime.run(self._bound, turn, wanted)

    def _bound(self, turn: Turn, wanted: int, control: Words) -> int:
        """Search in rounds, between which the table grows and the sample is taken."""
        active, began = self._searches[:1], self.steps
        _start(active[0], turn, wanted)
        while True:
            checkpoint()
            while self.steps - began > _STEPS_ALONE and len(active) < runtime.threads():
                if len(active) == len(self._searches):
                    self._searches.append(self._new_search())
                active.append(self._searches[len(active)])
                _start(active[-1], turn, wanted)
            for search, status in zip(active, self._round(active, control), strict=True):
                if status == r.FINISHED:
                    return search.found
                if status == r.STACK_FULL:
                    _enlarge_stacks(search)
                elif status == r.RULE_FAILED:
                    self._fail(_turn_at(search, search.depth))
                elif status == r.TOO_MANY_POINTS:
                    raise Declined(_TOO_MANY_POINTS)
            if len(self.sample) < _MOST_SAMPLES:
                depths = {active[0].depth, self._chance.randint(0, active[0].depth)}
                self.sample += [_turn_at(active[0], depth) for depth in depths]

    def _round(self, searches: list[r.Search], control: Words) -> list[int]:
        """Run the searches until one returns, and give the status of each."""
        table, statuses = self._table, [r.PAUSED] * len(searches)
        if table.added >= _MOST_LOAD * table.capacity:
            table.make_room()
        steps = min(table.capacity // 4, self.steps // _PAUSES_A_DOUBLING) // len(searches) + 1
        for search in searches:
            search.table, search.added, search.last_step = table.words, 0, search.steps + steps

        def run(index: int) -> None:
            statuses[index] = self._run(searches[index], control)

        self._tree.search(run, range(len(searches)))
        table.added += sum(search.added for search in searches)
        return statuses

    def _fail(self, turn: Turn) -> NoReturn:
        self._replay(turn)
        raise Declined("The rule needs numbers that compiled code cannot hold.")


def _start(search: r.Search, turn: Turn, wanted: int) -> None:
    search.stack[[*_WORDS, "side"]][0] = *turn.state, turn.side
    search.depth, root = 0, search.frames[0]
    root["node"], root["first"], root["wanted"] = 0, 1, wanted


def _enlarge_stacks(search: r.Search) -> None:
    is_deep = search.depth + 1 == len(search.frames)
    if len(search.frames) >= _MOST_FRAMES if is_deep else len(search.stack) >= _MOST_NODES:
        raise Declined("Play goes on too long for the compiled search.")
    if is_deep:
        search.frames = _doubled(search.frames)
    else:
        search.stack, search.order = _doubled(search.stack), _doubled(search.order)


def _turn_at(search: r.Search, depth: int) -> Turn:
    return _turn(search.stack[search.frames["node"][depth]])


def _turn(node: r.Node) -> Turn:
    return Turn(node.item()[: len(_WORDS)], int(node["side"]))


def _doubled(array: Array) -> Array:
    reserve(2 * array.nbytes)
    larger = np.zeros(2 * len(array), array.dtype)
    larger[: len(array)] = array
    return larger


@kernel((WORD, WORD, r.NODES), allocates=False)
def _expand(address: int, context: int, stack: Array) -> int:
    return call(address, context, stack, 0, 1)


def warm_up() -> None:
    """Compile and cache the search for every length of key."""
    for key_words in (1, 2, 5):
        searcher(key_words)
