"""Runs the compiled search: its tables, their growth and its threads."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import numpy as np

from cgt.base.bits import bits
from cgt.base.limits import checkpoint, reserve, spare_memory
from cgt.engine import runtime
from cgt.engine.jit import Array
from cgt.games.dots_and_boxes.solver.kernels.alpha_beta import MARKS, bound
from cgt.games.dots_and_boxes.solver.kernels.masks import KEPT_BITS, copy_masks
from cgt.games.dots_and_boxes.solver.kernels.records import CHAIN, MOVE, NET, WORKER, Record
from cgt.games.dots_and_boxes.solver.kernels.shapes import copy_shapes
from cgt.games.dots_and_boxes.solver.net import Net

_FIRST_WORDS = 1 << 16
_LARGE = 1 << 27  # words, so 2 GB for both tables: these grow only when overrun many times
_QUICK = 10_000  # positions that are searched before any thread is started
_GOLDEN = 0x9E3779B97F4A7C15


class Search:
    """The compiled counterpart of `search.Search`, for nets that fit in a word."""

    def __init__(self, net: Net, horizon: int | None = None) -> None:
        self.net = net
        self.expanded = 0
        """How many positions have had their moves listed."""
        self._record = _packed(net, horizon)
        self._masks = _table(max(_FIRST_WORDS, 4 << max(len(net.strings) - KEPT_BITS, 0)))
        self._shapes = _table(_FIRST_WORDS)
        self._marks = np.zeros(MARKS, np.int64)
        self._workers = [_worker()]

    def bound(self, left: int, goal: int) -> int:
        images = self._record["images"][list(bits(left))]
        question = tuple(map(int, images.sum(axis=0))), self.net.boxes(left), goal
        checkpoint()
        found = self._search(0, _QUICK, question, np.zeros(2, np.int64))
        while found is None:
            found = runtime.run(self._together, self._make_room(), question)
        return found

    def _together(self, budget: int, question: tuple[object, ...], control: Array) -> int | None:
        threads = runtime.threads()
        self._workers += [_worker() for _ in range(len(self._workers), threads)]
        share = budget // threads + 1
        return runtime.race(lambda n: self._search(n, share, question, control), range(threads))

    def _search(
        self, n: int, budget: int, question: tuple[object, ...], control: Array
    ) -> int | None:
        me, chains, moves = self._workers[n]
        me["budget"], me["halted"], me["shared"] = budget, 0, len(self._workers) > 1
        tables = chains, moves, self._masks, self._shapes, self._marks
        try:
            found = bound(self._record, me, *tables, control, 0, *question)  # type: ignore[arg-type]
        finally:
            control[1] = 1
        self.expanded += budget - int(me["budget"])
        return None if me["halted"] else found

    def _make_room(self) -> int:
        """Grow the tables if they are nearly full. Returns how many more positions they hold."""
        words = len(self._shapes)
        room = (words // 3 if words < _LARGE else 2 * words) - self.expanded
        if room > _QUICK:
            return room
        words *= 4 if 4 * words < _LARGE else 2
        if 2 * 8 * words > spare_memory():
            return 1 << 62  # from here on, new entries replace the cheapest old ones
        self._shapes = _grown(self._shapes, words, copy_shapes)
        if len(self._masks) < words:
            self._masks = _grown(self._masks, words, partial(copy_masks, self._record))
        return self._make_room()


def _grown(old: Array, words: int, copy: Callable[..., None]) -> Array:
    """A larger table with the same entries. Different old buckets never share a new one."""
    new, pieces = _table(words), range(0, len(old), _FIRST_WORDS)

    def work(control: Array) -> None:
        runtime.share_out(lambda at: copy(old, new, control, at, at + _FIRST_WORDS), pieces)

    runtime.run(work)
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
    me = np.zeros(3, WORKER)[1]  # padded, so that threads share no cache line
    return me, np.zeros((64, 64), CHAIN), np.zeros((64, 64), MOVE)


def _table(words: int) -> Array:
    """Zeroed words that start on a cache line."""
    reserve(8 * words)
    table: Array = runtime.on_cache_line(np.zeros(words + 8, np.int64), words)
    return table
