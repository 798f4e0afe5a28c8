"""The memory of a compiled alpha-beta search, and the Python that drives it. This loads Numba."""

from __future__ import annotations

from collections.abc import Callable
from random import Random
from typing import NamedTuple, NoReturn

import numpy as np

from cgt.base.errors import Declined
from cgt.base.limits import checkpoint, reserve
from cgt.engine import runtime
from cgt.engine.alphabeta import records as r
from cgt.engine.alphabeta.search import searcher
from cgt.engine.jit import WORD, Array, Words, kernel
from cgt.engine.solver import State
from cgt.engine.structs import call
from cgt.engine.transpositions import TranspositionTable

_FIRST_NODES, _FIRST_FRAMES = 1 << 12, 1 << 7
_MOST_FRAMES = 1 << 13  # A longer line is probably a cycle, which only the plain search can name.
_MOST_NODES = 1 << 22
_PAUSES_A_DOUBLING = 4
_LEAST_WORK = 4  # with a goal: this halves the table, and costs no time
_DATA_BITS = 57  # of an entry of the table
_WORDS = ["w0", "w1", "w2", "w3"]


class Turn(NamedTuple):
    """A position, and the side to move."""

    state: State
    side: int


class Hooks(NamedTuple):
    """A compiled game. See `records`."""

    expand: int
    context: int
    key_bits: int
    most: int
    """No value is further from 0."""
    learns: bool
    """Whether the search should learn which moves are good, since the game cannot tell."""
    owners: object
    """Whatever must stay alive for the two addresses to hold."""


class Expansion(NamedTuple):
    """What a game's `expand` gives: each option with its points and whether it keeps the turn."""

    settled: int
    options: list[tuple[Turn, int, bool]]


class Workspace:
    """The table and the stacks for one game. What is proved stays, even after a limit.

    `replay` runs the game's rules in Python where the compiled ones failed, to raise their error.
    """

    def __init__(self, hooks: Hooks, replay: Callable[[Turn], object]) -> None:
        self.hooks, self._replay = hooks, replay
        bound_bits = (2 * hooks.most).bit_length()
        spare_bits = _DATA_BITS - 2 * bound_bits
        key_words = 1 if hooks.key_bits <= 64 + spare_bits else 2 if hooks.key_bits <= 128 else 5
        self._table = TranspositionTable(key_words, headroom=1.1)
        self._run = searcher(key_words)
        self._search = r.Search(
            expand=hooks.expand,
            context=hooks.context,
            most=hooks.most,
            bound_bits=bound_bits,
            least_work=_LEAST_WORK if hooks.most == 1 else 0,
            learns=hooks.learns,
            stack=np.zeros(_FIRST_NODES, r.NODE),
            order=np.zeros(_FIRST_NODES, np.int64),
            frames=np.zeros(_FIRST_FRAMES, r.FRAME),
            history=np.zeros(r.LABELS + r.LABELS // r.LABEL_GROUP, np.int64),
        )
        self._chance, self._sample = Random(0), list[Turn]()
        self._sampled_from = 0

    def __len__(self) -> int:
        return len(self._table)

    @property
    def steps(self) -> int:
        """How many positions have been expanded."""
        return self._search.steps

    def take_sample(self) -> list[Turn]:
        """Some of the positions that were filed by their keys since the last call."""
        taken, self._sample, self._sampled_from = self._sample, [], self.steps
        return taken

    def expansion(self, turn: Turn) -> Expansion:
        """The options of a position, as the search sees them."""
        search = self._search
        self._set_root(turn)
        while (top := _expand(search.expand, search.context, search.stack)) == r.NO_ROOM:
            self._enlarge_stacks()
        if top < 0:
            self._fail(turn)
        stack = search.stack
        options = [(_turn(node), int(node["points"]), bool(node["again"])) for node in stack[1:top]]
        return Expansion(int(stack["settled"][0]), options)

    def bound(self, turn: Turn, wanted: int) -> int:
        """A lower bound of the value that is at least `wanted`, or an upper bound that is less."""
        if abs(wanted) >= r.INFINITY // 2:
            raise Declined("The scores are too large for the compiled search.")
        return runtime.run(self._bound, turn, wanted)

    def _bound(self, turn: Turn, wanted: int, control: Words) -> int:
        search, table = self._search, self._table
        self._set_root(turn)
        search.depth, root = 0, search.frames[0]
        root["node"], root["first"], root["wanted"] = 0, 1, wanted
        while True:
            checkpoint()
            until_sample = (self.steps - self._sampled_from) // _PAUSES_A_DOUBLING + 1
            search.last_step = self.steps + min(table.make_room(), until_sample)
            search.table, search.added = table.words, 0
            status = self._run(search, control)
            table.added += search.added
            if status == r.FINISHED:
                return search.found
            if status == r.PAUSED:
                for depth in {search.depth, self._chance.randint(0, search.depth)}:
                    self._sample.append(self._turn_at(depth))
            elif status == r.STACK_FULL:
                self._enlarge_stacks()
            elif status == r.RULE_FAILED:
                self._fail(self._turn_at(search.depth))
            else:
                raise Declined("The scores are too large for the compiled search.")

    def _set_root(self, turn: Turn) -> None:
        self._search.stack[[*_WORDS, "side"]][0] = *turn.state, turn.side

    def _turn_at(self, depth: int) -> Turn:
        return _turn(self._search.stack[self._search.frames["node"][depth]])

    def _fail(self, turn: Turn) -> NoReturn:
        self._replay(turn)
        raise Declined("The rule needs numbers that compiled code cannot hold.")

    def _enlarge_stacks(self) -> None:
        search = self._search
        is_deep = search.depth + 1 == len(search.frames)
        if len(search.frames) >= _MOST_FRAMES if is_deep else len(search.stack) >= _MOST_NODES:
            search.depth = 0
            raise Declined("Play goes on too long for the compiled search.")
        if is_deep:
            search.frames = _doubled(search.frames)
        else:
            search.stack, search.order = _doubled(search.stack), _doubled(search.order)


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
