"""Running the win-or-loss search, in rounds, on several threads. Importing this loads Numba."""

from __future__ import annotations

from cgt.base.bits import bits
from cgt.base.errors import LimitReached
from cgt.engine import runtime
from cgt.engine.abdada import SharedTree
from cgt.engine.jit import Words
from cgt.engine.transpositions import TranspositionTable
from cgt.games.placement.rules.conflicts import Legal, Rule
from cgt.games.placement.solver.kernels.estimates import estimate
from cgt.games.placement.solver.kernels.records import Node, ThreadState
from cgt.games.placement.solver.kernels.search import wins
from cgt.games.placement.solver.kernels.table import KEY_WORDS
from cgt.games.placement.solver.kernels.tuning import COLD_REGIONS, DOMINOES, HOT_REGIONS, Tuning
from cgt.games.placement.solver.packed_board import PackedBoard
from cgt.games.placement.solver.workspace import Workspace

_NODES_BEFORE_THREADS = 1 << 14  # A search that ends within these has no use for more threads.
_MOST_THREADS = 8
_FIRST_BUCKETS = 1 << 12
_MAX_TABLE_BYTES = 1 << 32


class Searcher:
    """Who wins positions on one board at a time. What has been proved there is kept."""

    def __init__(self, workspace: Workspace) -> None:
        self._spaces = [workspace]  # one for each thread
        self.table = TranspositionTable(
            KEY_WORDS, _FIRST_BUCKETS, headroom=2, max_bytes=_MAX_TABLE_BYTES
        )
        self.tree = SharedTree()
        self._packed: PackedBoard | None = None
        self.nodes = 0
        """How many nodes all threads have searched."""

    def __len__(self) -> int:
        return len(self.table)

    def round(
        self, packed: PackedBoard, legal: Legal, side: int, number: int, budget: int | None
    ) -> bool | None:
        """Whether `side` wins moving first, with a number beside the board.

        None if the node budget runs out first, or the table must grow. The next round goes on.
        """
        moves = packed.pack(legal)
        node = Node(side, moves[side], moves[1 - side], -number if side else number)
        return runtime.run(self._round, packed, node, budget)

    def _round(
        self, packed: PackedBoard, node: Node, budget: int | None, control: Words
    ) -> bool | None:
        with self._spaces[0].lock:
            table = self.table
            if packed is not self._packed:
                table.clear()
                self._packed = packed
            threads = (
                1 if table.added < _NODES_BEFORE_THREADS else min(runtime.threads(), _MOST_THREADS)
            )
            room = table.make_room()
            each = min(room, room if budget is None else budget) // threads + 1
            self._spaces += [Workspace() for _ in range(threads - len(self._spaces))]
            shared = packed.words, tuning_for(packed.conflicts.rule), table.words, self.tree.words

            def search(space: Workspace) -> bool | None:
                def work(control: Words) -> bool:
                    own = space.store, space.parts, space.graphs, control
                    return wins(ThreadState(*shared, *own), node)

                try:
                    return space.attempt(packed.words, work, each, control, may_clear=True)
                except LimitReached as error:
                    if error.limit == "memory":
                        raise
                    return None

            before = self._steps()
            try:
                return self.tree.search(search, self._spaces[:threads])
            finally:
                searched = self._steps() - before
                self.nodes += searched
                table.added += max(searched, 1)

    def _steps(self) -> int:
        return sum(space.values.steps for space in self._spaces)

    @staticmethod
    def ranked(packed: PackedBoard, legal: Legal, side: int) -> list[int]:
        """The moves of `side`, those that look best first."""
        tuning = tuning_for(packed.conflicts.rule)

        def lead(move: int) -> int:
            after = packed.pack(packed.conflicts.after(legal, side, move))
            return estimate(packed.words, tuning, side, after[side], after[1 - side])

        return sorted(bits(legal[side]), key=lead, reverse=True)


def tuning_for(rule: Rule) -> Tuning:
    if rule.dominoes:
        return DOMINOES
    return COLD_REGIONS if rule.is_cold else HOT_REGIONS
