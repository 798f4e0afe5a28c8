"""A `Table` as Python uses it: its memory, and the searches with their retries."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from cgt.base.errors import Declined, LimitReached
from cgt.base.limits import report, reserve
from cgt.engine import runtime
from cgt.engine.cycles import kernels
from cgt.engine.cycles import table as layout
from cgt.engine.cycles.table import FOUND, LABEL, SETTLED, WORDS, Table
from cgt.engine.structs import RAISED
from cgt.model.task import DRAW, LOSS, WIN

Turn: TypeAlias = tuple[int, ...]
"""The five words of a position."""

MOST_NUMBERED_CELLS = 24
_FIRST_SLOTS, _MOST_SLOTS = 1 << 12, 1 << 31
_FIRST_OPTIONS, _MOST_OPTIONS = 1 << 8, 1 << 20
_FIRST_STACK = 1 << 14
_SAMPLE = 256
_ENDS = {WIN: SETTLED + 1, LOSS: SETTLED, DRAW: layout.DRAWN}
_TERNARY = np.array([int(f"{byte:b}", 3) for byte in range(256)], np.int64)


class Hooks(NamedTuple):
    """A compiled rule on one board. See `Table` for the lister."""

    lister: int
    context: int
    stuck: Sequence[int]
    """By side, the result of having no move."""
    beaten: int
    """The result for the player to move once the other has reached the goal."""
    is_narrow: bool
    """Whether `w2` and `w3` are always 0."""
    cells: int
    """How many there are, if a position is only who has which; else 0."""
    views: int
    owners: object
    """What must stay alive."""


class _NewTable(Exception):
    """Slots are now given out in the other way, so the work must begin again."""


class Workspace:
    """The positions that some starts lead to. It begins with a list, and numbers them instead once
    that would take about as little memory."""

    def __init__(self, hooks: Hooks, replay: Callable[[Turn], object]) -> None:
        """`replay` runs the rule in Python, where the compiled rule has raised an exception."""
        self._hooks, self._replay = hooks, replay
        can_number = 0 < hooks.cells <= MOST_NUMBERED_CELLS
        self._numbers = 1 + hooks.views * 3**hooks.cells if can_number else 0
        self._stack = np.empty(_FIRST_STACK, np.int64)
        self._marked_for: int | None = None
        self.has_cycle = False
        """Whether the search met one, and handed over to retrograde analysis."""
        self._begin(numbered=False)

    def __len__(self) -> int:
        return self._table.count

    @property
    def bytes_used(self) -> int:
        table = self._table
        return int(table.labels.nbytes + table.kept.nbytes + table.index.nbytes)

    def solve(self, starts: Sequence[Turn], results_only: bool) -> None:
        """Label the starts; and unless `results_only`, all that they lead to."""
        while True:
            try:
                return self._solve(starts, results_only)
            except _NewTable:
                continue

    def _solve(self, starts: Sequence[Turn], results_only: bool) -> None:
        roots = [self._added(start) for start in starts]
        for root in () if self.has_cycle else roots:
            if self._run(self._search, root, results_only) == layout.CYCLE:
                self.has_cycle = True
                kernels.forget(self._table, True)
                break
        if self.has_cycle:
            report("Play can repeat. Listing every position")
            self._run(lambda control: kernels.explore(self._table, control))
            report("Working back from the ends of the game")
            self._run(lambda control: kernels.work_back(self._table, control))

    def _search(self, root: int, prunes: bool, control: Any) -> int:
        status = kernels.search(self._table, root, prunes, self._stack, control)
        if status < 0:
            kernels.forget(self._table, False)
        return status

    def slot(self, turn: Turn) -> int | None:
        """None if the position has not been met."""
        self._table.words[:WORDS] = turn
        slot = layout.locate(self._table, False)
        return slot if slot >= 0 and self._table.labels[slot] > FOUND else None

    def verdict(self, slot: int) -> tuple[int, int | None]:
        """The result for the player to move, and the remoteness unless it is a draw."""
        label = self._table.labels.item(slot) & LABEL
        if label < SETTLED:
            return DRAW, None
        return WIN if label & 1 else LOSS, (label - SETTLED) >> 1

    def least_image(self, turn: Turn) -> Turn:
        self._table.words[:WORDS] = turn
        layout.ask_lister(self._table, layout.LEAST_IMAGE)
        return tuple(self._table.words[:WORDS].tolist())

    def options(self, turn: Turn) -> list[Turn] | None:
        """The least images of a position's options; None if the compiled rule raises."""
        count = layout.TOO_MANY_OPTIONS
        while count == layout.TOO_MANY_OPTIONS:
            self._table.words[:WORDS] = turn
            if (count := layout.ask_lister(self._table, layout.LIST_OPTIONS)) == RAISED:
                return None
            if count < 0:
                self._make_room(count)
        rows = self._table.words.reshape(-1, WORDS)[1 : count + 1]
        return list(map(tuple, rows.tolist()))

    def leads_to(self, source: int, target: int) -> bool:
        """Whether moves that keep the result lead from one slot to another."""

        def attempt(control: Any) -> int:
            self._clear_marks(unless_for=target)
            status = kernels.leads_to(self._table, source, target, self._stack, control)
            self._marked_for = -1 if status else target
            return status

        return self.has_cycle and bool(self._run(attempt))

    def reaches_cycle(self, slot: int) -> bool:
        """Whether moves that keep the result can go on for ever."""

        def attempt(control: Any) -> int:
            self._clear_marks(unless_for=None)
            return kernels.reaches_cycle(self._table, slot, self._stack, control)

        return self.has_cycle and bool(self._run(attempt))

    def _clear_marks(self, unless_for: int | None) -> None:
        if self._marked_for not in (None, unless_for):
            np.bitwise_and(self._table.labels, LABEL, out=self._table.labels)
        self._marked_for = -1  # for no target, until the search has ended

    def sample(self) -> Iterator[Turn]:
        """Some of the positions, spread evenly over the slots."""
        table = self._table
        step = max(table.count // _SAMPLE, 1)
        for first in range(1, table.count, step):
            slot = first + int(np.argmax(table.labels[first : first + min(step, 1 << 12)] > 0))
            if table.labels[slot]:
                yield self._turn(slot)

    def _turn(self, slot: int) -> Turn:
        layout.unpack(self._table, slot)
        return tuple(self._table.words[:WORDS].tolist())

    def _added(self, turn: Turn) -> int:
        self._table.words[:WORDS] = turn
        if (slot := layout.locate(self._table, True)) < 0:
            self._make_room(slot)
            return self._added(turn)
        self._table.labels[slot] = self._table.labels[slot] or FOUND
        return slot

    def _run(self, kernel: Callable[..., int], *arguments: object) -> int:
        """Run a kernel, again and again if it asks for more room."""
        while (status := runtime.run(kernel, *arguments)) < 0 and status != layout.CYCLE:
            self._make_room(status)
        return status

    def _make_room(self, status: int) -> None:
        table = self._table
        if status == layout.TABLE_FULL:
            self._grow(4 * table.count if table.count < (1 << 20) else 2 * table.count)
        elif status == layout.STACK_FULL:
            reserve(4 * self._stack.nbytes)
            self._stack = np.empty(4 * len(self._stack), np.int64)
        elif status == layout.TOO_MANY_OPTIONS and len(table.options) < _MOST_OPTIONS:
            self._hold_options(4 * len(table.options))
        elif status == layout.NOT_NUMBERED:  # The rule has blocked a cell.
            self._numbers = 0
            self._begin(numbered=False)
            raise _NewTable
        else:
            if status == RAISED:
                self._replay(self._turn(table.current))
            raise Declined("The game is past the limits of the compiled analysis.")

    def _grow(self, slots: int) -> None:
        table = self._table
        needed = slots * (8 * table.width + 10)
        if self._numbers and needed > self._numbers:  # which is half of what numbering takes
            self._begin(numbered=True)
            raise _NewTable
        if slots > _MOST_SLOTS:
            raise LimitReached("memory")
        reserve(needed)
        labels, kept = np.zeros(slots, np.uint16), np.empty(slots * table.width, np.int64)
        labels[: len(table.labels)], kept[: len(table.kept)] = table.labels, table.kept
        table.labels, table.kept, table.index = labels, kept, np.zeros(2 * slots, np.uint32)
        runtime.run(layout.rebuild_index, table)

    def _begin(self, numbered: bool) -> None:
        hooks, width = self._hooks, 3 if self._hooks.is_narrow else WORDS
        self._table = table = Table(lister=hooks.lister, context=hooks.context, width=width)
        table.stuck = np.array([_ENDS[result] for result in hooks.stuck], np.int64)
        listed = 1 if numbered else _FIRST_SLOTS
        table.kept, table.index = (
            np.empty(listed * width, np.int64),
            np.zeros(2 * listed, np.uint32),
        )
        if numbered:
            reserve(2 * self._numbers)
            table.cells, table.views, table.ternary = hooks.cells, hooks.views, _TERNARY
        table.labels = np.zeros(self._numbers if numbered else listed, np.uint16)
        table.labels[0], table.count = _ENDS[hooks.beaten], self._numbers if numbered else 1
        self._hold_options(_FIRST_OPTIONS)

    def _hold_options(self, most: int) -> None:
        self._table.options = np.zeros(most, np.int64)
        self._table.words = np.zeros(WORDS * (most + 1), np.int64)
