"""Cram on a grid that fits a word, by the kernel for nimbers. Importing this loads Numba."""

from __future__ import annotations

import threading
from collections.abc import Iterator

import numpy as np

from cgt.base.bits import bits
from cgt.base.errors import LimitReached
from cgt.base.limits import checkpoint
from cgt.engine import runtime
from cgt.engine.jit import Words
from cgt.engine.transpositions import TranspositionTable
from cgt.games.placement.rules.conflicts import Conflicts, Legal
from cgt.games.placement.solver.kernels.nimbers import STACK, NimSearch, has_value
from cgt.model.cache import Cache
from cgt.rulesets.geometry import Box
from cgt.values import Value

_QUICK_STEPS = 2000  # So few nodes are searched without starting a worker thread.
_OPTIONAL_STEPS = 30_000  # the node budget for a value that was not asked for
_ENDLESS = 1 << 62
_NEVER_STOP = np.zeros(1, np.int64)


class _CramTable:
    """All that is known of positions whose rows have one length."""

    def __init__(self, stride: int) -> None:
        self.steps = 0
        self._table = TranspositionTable(key_words=1, headroom=1.1)
        self._lock = threading.Lock()  # held by a kernel, perhaps for a moment after an interrupt
        self._search = NimSearch(
            stride=stride,
            stack=np.zeros(STACK, np.int64),
            row_of=np.arange(64) // stride,
        )

    def __len__(self) -> int:
        return len(self._table)

    def has_value(self, rows: int, cells: int, nim: int, end: int) -> bool:
        """Whether the value is `nim`. Raises `LimitReached` once `steps` reaches `end`."""
        checkpoint()
        found = self._attempt(rows, cells, nim, min(end, self.steps + _QUICK_STEPS), _NEVER_STOP)
        if found is None:
            found = runtime.run(self._attempt, rows, cells, nim, end)
        if found is None:
            raise LimitReached("time")
        return found

    def _attempt(self, rows: int, cells: int, nim: int, end: int, control: Words) -> bool | None:
        with self._lock:
            search = self._search
            search.rows, search.large, search.control = rows, cells.bit_count() - 3, control
            while self.steps < end and not control[0]:
                room = search.room = self._table.make_room()
                search.table, search.steps = self._table.words, end - self.steps
                found = has_value(search, cells, nim, 0)
                self._table.added += room - search.room
                if not control[0]:
                    self.steps = end - search.steps
                if search.steps > 0 and search.room > 0:
                    return found
            return None


class Nimbers:
    """Answers about a position whose cells lie in a box. See `loading.word_box`."""

    def __init__(self, conflicts: Conflicts, legal: Legal, box: Box, cache: Cache) -> None:
        self._conflicts, self._legal, self._box = conflicts, legal, box
        self._rows, self._stride = min(box.rows, box.columns), max(box.rows, box.columns) + 1
        self._known = cache.table(f"cram {self._stride}", lambda: _CramTable(self._stride))

    def value(self, budget: int | None = None) -> Value:
        end, nim = self._end(budget), 0
        while not self._has_value(self._legal, nim, end):
            nim += 1
        return Value.nimber(nim)

    def cheap_value(self) -> Value:
        return self.value(_OPTIONAL_STEPS)

    def wins(self, side: int) -> bool:
        return not self._has_value(self._legal, 0, _ENDLESS)

    also_wins = wins

    def winning_moves(self, side: int, budget: int | None = None) -> Iterator[tuple[int, int]]:
        end = self._end(budget)
        for way in (0, 1):
            for move in bits(self._legal[way]):
                if self._has_value(self._conflicts.after(self._legal, way, move), 0, end):
                    yield way, move

    def promising(self, side: int) -> list[tuple[int, int]]:
        return self._conflicts.greediest(self._legal, side)

    def _end(self, budget: int | None) -> int:
        return _ENDLESS if budget is None else self._known.steps + budget

    def _has_value(self, legal: Legal, nim: int, end: int) -> bool:
        assert self._conflicts.grid is not None
        box, cells = self._box, 0
        for place in bits(self._conflicts.places(legal)):
            row, column = divmod(place, self._conflicts.grid[1])
            row, column = row - box.top, column - box.left
            if box.rows > box.columns:  # The rows run the long way.
                row, column = column, row
            cells |= 1 << (row * self._stride + column)
        return self._known.has_value(self._rows, cells, nim, end)
