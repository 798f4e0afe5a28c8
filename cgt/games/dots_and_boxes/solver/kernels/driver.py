"""Runs the compiled search: its tables, their growth and its threads."""

from __future__ import annotations

import numpy as np

from cgt.base.bits import bits
from cgt.base.limits import checkpoint
from cgt.engine import runtime
from cgt.engine.abdada import SharedTree
from cgt.engine.arrays import LINE_WORDS, aligned_zeros
from cgt.engine.jit import Array
from cgt.engine.transpositions import TranspositionTable
from cgt.games.dots_and_boxes.solver.kernels.alpha_beta import bound
from cgt.games.dots_and_boxes.solver.kernels.masks import KEPT_BITS, copy_masks
from cgt.games.dots_and_boxes.solver.kernels.records import CHAIN, MOVE, NET, WORKER, Record
from cgt.games.dots_and_boxes.solver.net import Net

_FIRST_WORDS = 1 << 16
_LARGE_TABLE_WORDS = (
    1 << 27
)  # words, so 2 GB for both tables: these grow only when overrun many times
_NODES_BEFORE_THREADS = 10_000  # positions that are searched before any thread is started
_GOLDEN = 0x9E3779B97F4A7C15


class CompiledAlphaBeta:
    """The compiled counterpart of `search.AlphaBeta`, for nets that fit in a word."""

    def __init__(self, net: Net, horizon: int | None = None) -> None:
        self.net = net
        self.expanded = 0
        """How many positions have had their moves listed."""
        self._record = _packed(net, horizon)
        self._masks = aligned_zeros(max(_FIRST_WORDS, 4 << max(len(net.strings) - KEPT_BITS, 0)))
        self._shapes = TranspositionTable(3, _FIRST_WORDS // LINE_WORDS, headroom=2)  # for `_masks`
        self._tree = SharedTree()
        self._workers = [_worker()]

    def bound(self, left: int, goal: int) -> int:
        images = self._record["images"][list(bits(left))]
        question = tuple(map(int, images.sum(axis=0))), self.net.boxes(left), goal
        checkpoint()
        found = self._round(1, _NODES_BEFORE_THREADS, question, np.zeros(1, np.int64))
        while found is None:
            found = runtime.run(self._threaded_round, question)
        return found

    def _threaded_round(self, question: tuple[object, ...], control: Array) -> int | None:
        return self._round(runtime.threads(), self._make_room(control), question, control)

    def _round(
        self, threads: int, budget: int, question: tuple[object, ...], control: Array
    ) -> int | None:
        self._workers += [_worker() for _ in range(len(self._workers), threads)]
        share = budget // threads + 1
        return self._tree.search(
            lambda n: self._search(n, share, question, control), range(threads)
        )

    def _search(
        self, n: int, budget: int, question: tuple[object, ...], control: Array
    ) -> int | None:
        worker, chains, moves = self._workers[n]
        worker["budget"], worker["halted"] = budget, 0
        tables = chains, moves, self._masks, self._shapes.words, self._tree.words
        found = bound(self._record, worker, *tables, control, 0, *question)  # type: ignore[arg-type]
        self.expanded += budget - int(worker["budget"])
        return None if worker["halted"] else found

    def _make_room(self, control: Array) -> int:
        """Grow the tables if they are nearly full. Returns how many more positions they hold."""
        while True:
            words = len(self._shapes.words)
            room = (words // 3 if words < _LARGE_TABLE_WORDS else 2 * words) - self.expanded
            if room > _NODES_BEFORE_THREADS:
                return room
            if not self._shapes.grow(4 if 4 * words < _LARGE_TABLE_WORDS else 2):
                return 1 << 62  # from here on, new entries replace the cheapest old ones
            if len(self._masks) < len(self._shapes.words):
                self._masks = self._larger_masks(control)

    def _larger_masks(self, control: Array) -> Array:
        """A copy as large as the other table. Two old buckets never share a new one."""
        old, new = self._masks, aligned_zeros(len(self._shapes.words))

        def copy(start: int) -> None:
            copy_masks(self._record, old, new, control, start, start + _FIRST_WORDS)

        runtime.share_out(copy, range(0, len(old), _FIRST_WORDS))
        return new


def _packed(net: Net, horizon: int | None) -> Record:
    record, count = np.zeros(1, NET)[0], len(net.strings)
    record["coins"], record["horizon"] = len(net.held), -1 if horizon is None else horizon
    record["key_bits"] = key_bits = max(count, KEPT_BITS)
    record["multiplier"] = (_GOLDEN >> (64 - key_bits)) | 1
    record["held"][: len(net.held)] = net.held
    record["one"][:count], record["other"][:count] = np.array([s.ends for s in net.strings]).T
    record["weight"][:count] = [string.weight for string in net.strings]
    record["earlier_twins"][:count] = net.earlier_twins()
    symmetries = (net.symmetries() * 8)[:8]
    record["images"][:count] = np.int64(1) << np.array(symmetries, np.int64).T
    return record


def _worker() -> tuple[Record, Array, Array]:
    worker = np.zeros(3, WORKER)[1]  # padded, so that threads share no cache line
    return worker, np.zeros((64, 64), CHAIN), np.zeros((64, 64), MOVE)
