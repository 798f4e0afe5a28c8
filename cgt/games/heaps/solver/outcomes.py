"""The outcome classes of single heaps in a partizan subtraction game, and their period.

Who wins a heap depends only on the outcomes of the `reach` heaps before it, so the window argument
proves a period, in misère play too (Fraenkel and Kotzig, 1987).
"""

from __future__ import annotations

from typing import Any

import numpy as np

from cgt.base.errors import Declined
from cgt.base.limits import checkpoint, limits, reserve, time_left
from cgt.engine import runtime
from cgt.games.heaps.partizan import PartizanSubtraction
from cgt.games.heaps.rules import HeapRule
from cgt.games.heaps.solver import PERIOD_SECONDS, theorem
from cgt.games.heaps.solver.repeats import LEFT_WINS, RIGHT_WINS, fill_outcomes
from cgt.games.heaps.solver.sequence import MAX_HEAPS, Sequence
from cgt.model.hooks import Solver
from cgt.model.task import PartizanTask
from cgt.research.outcomes import CLASSES

_SMALL_HEAP = 200  # up to here the plain search answers, and finds the value too
_TAKES_A_STEP = 1 << 16
_NANOSECONDS_A_HEAP = 1500


class OutcomeSequence(Sequence):
    """A `Sequence` whose values are the codes of outcome classes."""

    def __init__(self, left: tuple[int, ...], right: tuple[int, ...], misere: bool) -> None:
        super().__init__(HeapRule(shrink=tuple(sorted({*left, *right}))))
        self._takes, self._misere = (left, right), misere
        self._room[0] = LEFT_WINS | RIGHT_WINS if misere else 0

    def _python_cost(self, size: int) -> int:
        return size * _NANOSECONDS_A_HEAP * (1 + len(self.rule.shrink) // 8)

    def _fill(self, size: int) -> None:
        if size > len(self._room):
            self._move(size, self._room.dtype)
        kernels, step = self._kernels(size), _TAKES_A_STEP // len(self.rule.shrink) + 1
        left, right = self._takes if kernels is None else map(np.array, self._takes)

        def compiled(first: int, end: int, control: object) -> None:
            kernels.fill_outcomes(self._room, first, end, left, right, self._misere)

        while (first := len(self)) < size:
            checkpoint()
            end = min(first + (step if kernels is None else 256 * step), size)
            if kernels is None:
                fill_outcomes(self._room.data, first, end, left, right, self._misere)
            else:
                runtime.run(compiled, first, end)
            self._progress[0] = end


def solve(position: PartizanSubtraction, task: PartizanTask) -> None:
    if len(position.heaps) != 1:
        raise Declined("The outcomes of several heaps do not give that of their sum.")
    (heap,) = position.heaps
    if heap <= _SMALL_HEAP and not task.explicit:
        raise Declined("The plain search finds the value too.")
    rule = position.left, position.right, task.misere
    sequence = task.cache.table(("outcomes", rule), lambda: OutcomeSequence(*rule))
    with limits(PERIOD_SECONDS if heap >= MAX_HEAPS and time_left() is None else None):
        sequence.cover(heap)
    task.using(theorem(sequence.rule) if heap >= len(sequence) else "working up from heap 0")
    own, other = (RIGHT_WINS, LEFT_WINS) if position.turn else (LEFT_WINS, RIGHT_WINS)
    task.outcome = CLASSES[sequence.value(heap)]
    task.result = "win" if sequence.value(heap) & own else "loss"
    if task.needs("moves"):
        moves = (move for move, _ in position.options_for(position.turn))
        task.set_moves(move for move in moves if not sequence.value(sum(move.left)) & other)


def outcome_table(first: PartizanSubtraction, sizes: tuple[int, ...], misere: bool) -> Any:
    sequence = OutcomeSequence(first.left, first.right, misere)
    reserve(12 * sizes[0])
    sequence.cover(sizes[0] - 1)
    return sequence.span(0, sizes[0])


def warm_up() -> None:
    """Compile the kernel for outcome classes."""
    with runtime.kernels_wanted():
        sequence = OutcomeSequence((1, 2), (1, 3), False)
        sequence._goal = MAX_HEAPS
        sequence._fill(1000)


SOLVER = Solver(solve, warm_up=warm_up, outcome_table=outcome_table)
