"""The Grundy values of single heaps under one rule, computed until a period is proved."""

from __future__ import annotations

from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from cgt.base.errors import LimitReached
from cgt.base.limits import checkpoint, reserve
from cgt.engine import runtime
from cgt.games.heaps.rules import HeapRule
from cgt.games.heaps.solver.repeats import START, Pattern, Scan, longest_repeat
from cgt.games.heaps.solver.sparse import Census

MAX_HEAPS = 2_000_000_000  # kernels keep a heap in 32 bits
FIRST_HEAPS = 200  # a period is first sought among this many

_KERNELS = "cgt.games.heaps.solver.kernels"
_CHUNK = 1 << 16
# Rough costs in nanoseconds, to tell whether Python finishes sooner than the kernels load.
_NANOSECONDS_A_HEAP = 8000
_NANOSECONDS_A_TAKE = 5
_NANOSECONDS_TO_LOAD = 2 * 10**8


class Sequence:
    """`values` holds the heaps from 0. Once `pattern` is proved, it gives all the others.

    A limit may stop any method; what was computed until then is kept, and is right.

    >>> import cgt
    >>> kayles = Sequence(cgt.Octal("0.77").rule)
    >>> kayles.cover(10**30)
    >>> kayles.pattern, kayles.value(10**30)
    (Pattern(preperiod=71, period=12), 1)
    """

    def __init__(self, rule: HeapRule) -> None:
        self.rule = rule
        self.pattern = Pattern(0, 1)
        """The longest repeat among the first `examined` values."""
        self.examined = 1
        self.proved = False
        self._room: NDArray[Any] = np.zeros(1, np.uint16)
        self._progress = np.array([1, 0], np.int64)  # the next heap; a value that needs room
        self._clear = np.zeros(rule.reach + 1, np.bool_)
        self._clear[list(rule.clear)] = True
        self._shrink, self._split = np.array(rule.shrink, np.int64), np.array(rule.split, np.int64)
        self._census = Census(rule)
        self._goal = 0  # how many heaps were last asked for

    def __len__(self) -> int:
        return int(self._progress[0])

    @property
    def values(self) -> NDArray[Any]:
        known = len(self)
        return self._room[:known]

    def covers(self, heap: int) -> bool:
        return self.proved or heap < len(self)

    def cover(self, heap: int) -> None:
        """Compute values until this heap's is known, or a period is proved."""
        self._goal = min(heap + 1, MAX_HEAPS)
        while not self.covers(heap):
            if len(self) >= MAX_HEAPS:
                raise LimitReached("memory")
            self._fill(min(self._next_size(), heap + 1, MAX_HEAPS))
            if not self.covers(heap):
                self.examine()

    def value(self, heap: int) -> int:
        """The value of a heap that is covered."""
        return int(self.span(heap, 1)[0])

    def span(self, first: int, count: int) -> NDArray[Any]:
        """The values of `count` heaps from `first` on, all of them covered."""
        values = self.values
        if first + count <= len(values):
            return values[first : first + count]
        assert self.proved
        preperiod, period = self.pattern
        before = values[min(first, preperiod) : preperiod]
        start = preperiod + max(first - preperiod, 0) % period
        rest = values[start : preperiod + period]
        missing = count - len(before) - len(rest)
        if missing <= 0:
            return np.concatenate((before, rest[:missing] if missing else rest))
        cycle = values[preperiod : preperiod + min(period, missing)]
        return np.concatenate((before, rest, np.tile(cycle, -(-missing // period))))[:count]

    def examine(self) -> None:
        """Find the longest repeat, and whether it proves a period."""
        values = self.values
        if self.proved or self.examined == len(values):
            return
        kernels = self._kernels(len(values))
        reserve(2 * len(values))
        scan, matches = START, np.empty(len(values) // 2 + 1, np.int32)

        def onwards(_: object) -> Scan:
            kernel = kernels.longest_repeat
            return cast(Scan, kernel(values, matches, scan, scan[0] + 256 * _CHUNK))

        while scan[0] + scan[4] < len(values):
            checkpoint()
            if kernels is not None:
                scan = runtime.run(onwards)
            else:
                scan = longest_repeat(values.data, matches.data, scan, scan[0] + _CHUNK)
        period, matched = scan[3:]
        self.pattern, self.examined = Pattern(len(values) - matched - period, period), len(values)
        is_long_enough = self.pattern.heaps_to_prove(self.rule) <= len(values)
        self.proved = is_long_enough and not self.rule.cut_short

    def _next_size(self) -> int:
        known = len(self)
        if not self.rule.split or known < FIRST_HEAPS:
            return max(2 * known, FIRST_HEAPS)
        # A true period shows halfway to its proof, so these steps never pass the proof by much.
        proof = self.pattern.heaps_to_prove(self.rule)
        return min(max(proof, known + known // 32 + 1), known + known // 2 + 1)

    def _kernels(self, size: int) -> Any:
        """The kernels, if they are worth having for this many heaps; else None."""
        if self._python_cost(size) > _NANOSECONDS_TO_LOAD:
            return runtime.load(_KERNELS)
        if size > FIRST_HEAPS and self._python_cost(self._goal) > _NANOSECONDS_TO_LOAD:
            return runtime.load_if_built(_KERNELS)
        return None

    def _python_cost(self, size: int) -> int:
        shrinks, splits = min(len(self._shrink), size), min(len(self._split), size)
        splitting = splits * (_NANOSECONDS_A_HEAP + size) // 2
        return size * (_NANOSECONDS_A_HEAP + _NANOSECONDS_A_TAKE * shrinks + splitting)

    def _fill(self, size: int) -> None:
        if size > len(self._room):
            self._move(size, self._room.dtype)
        kernels = self._kernels(size)
        if kernels is None:
            self._fill_in_python(size)
        while len(self) < size:
            self._fill_compiled(kernels, size)

    def _fill_compiled(self, kernels: Any, size: int) -> None:
        """Choose a mask, and go on until the kernel is done or needs more room."""
        top = max(int(self.values.max()), int(self._progress[1]))
        self._fit(top)
        bound = 1 << top.bit_length()
        mask, rares = self._census.best_mask(self.values, bound)
        # Trying some splits outright saves a search for each of the values that they show.
        sample = min(max(top // 2, 2 * rares // 3), 4 * top) if mask else 8 * top
        reserve(4 * (kernels.BLOCK * bound + 2 * rares + sample))
        seen = np.zeros((kernels.BLOCK, bound), np.int32)
        parts = np.empty(2 * rares + sample + 1000, np.uint32)
        rule = self._clear, self._shrink, self._split, int(self.rule.unequal)
        values = self._room[:size]
        runtime.run(kernels.fill, values, self._progress, *rule, mask, sample, seen, parts)

    def _fill_in_python(self, size: int) -> None:
        shrink, clear = self._shrink, set(self.rule.clear)
        for heap in range(len(self), size):
            checkpoint()
            values = self._room
            options = [values[heap - shrink[: shrink.searchsorted(heap)]]]
            for take in self.rule.split:
                total = heap - take
                half = max(total - self.rule.unequal, 0) // 2
                if half:
                    options.append(values[1 : half + 1] ^ values[total - half : total][::-1])
            counts = np.bincount(np.concatenate(options), minlength=1)
            counts[0] += heap in clear
            value = len(counts) if counts.all() else int(counts.argmin())
            self._fit(value)
            self._room[heap], self._progress[0] = value, heap + 1

    def _fit(self, value: int) -> None:
        if value >> (8 * self._room.itemsize):
            self._move(len(self._room), np.min_scalar_type(value))

    def _move(self, size: int, kind: np.dtype[Any]) -> None:
        reserve(size * kind.itemsize)
        room = np.empty(size, kind)
        room[: len(self)] = self.values
        self._room = room


def build_kernels(rule: HeapRule) -> None:
    """Compile the kernels for both widths of value, by running them on a few heaps."""
    kernels = runtime.load(_KERNELS)
    if kernels is None:
        return
    for kind in (np.uint16, np.uint32):
        sequence = Sequence(rule)
        sequence._move(FIRST_HEAPS, np.dtype(kind))
        sequence._fill_compiled(kernels, FIRST_HEAPS)
        matches = np.empty(FIRST_HEAPS, np.int32)
        kernels.longest_repeat(sequence.values, matches, START, FIRST_HEAPS)
