"""How threads share one game tree: ABDADA (Weill, 1996). Importing this loads Numba.

Every thread searches from the root, and they share a transposition table. A thread marks each large
node that it is inside as busy. Once a node's first moves have failed, a thread defers a move that
leads to a busy node and comes back to it last, by when its result is usually in the table. Each
search chooses its own codes for nodes, and which moves may be deferred.

The threads share one array, called `tree` in kernels::

    | finished | threads | a counter | the code of a busy node in each slot ... |

A mark is only a hint, so two threads that race for a slot cost time at worst.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TypeVar

from cgt.engine import runtime
from cgt.engine.arrays import LINE_WORDS, zeros
from cgt.engine.atomics import increase, read, write
from cgt.engine.hashing import mix
from cgt.engine.jit import Words, inline

S = TypeVar("S")
T = TypeVar("T")

_FINISHED, _THREADS = range(2)
_COUNTER, _MARKS = LINE_WORDS, 2 * LINE_WORDS  # off the line that every node reads
_MARK_SLOTS = 1 << 12


@inline
def is_shared(tree: Words) -> bool:
    """Say whether more than one thread is searching."""
    return bool(tree[_THREADS] > 1)


@inline
def is_finished(tree: Words) -> bool:
    """Say whether some thread has returned, so that the others should stop."""
    return read(tree, _FINISHED) != 0


@inline
def next_serial(tree: Words) -> int:
    """Return a number, from 0 up, that no thread has been given before."""
    return increase(tree, _COUNTER, 1)


@inline
def _slot(code: int) -> int:
    return _MARKS + ((mix(code) >> 32) & (_MARK_SLOTS - 1))


@inline
def is_busy(tree: Words, code: int) -> bool:
    """Say whether a thread is searching the node with this code."""
    return read(tree, _slot(code)) == code


@inline
def mark_busy(tree: Words, code: int) -> None:
    """Say that this thread is entering a node."""
    write(tree, _slot(code), code)


@inline
def clear_busy(tree: Words, code: int) -> None:
    """Say that this thread has left a node."""
    write(tree, _slot(code), 0)


class SharedTree:
    """The owner of the array `words`, which kernels take as `tree`."""

    def __init__(self) -> None:
        self.words = zeros(_MARKS + _MARK_SLOTS)

    def search(self, work: Callable[[S], T | None], states: Sequence[S]) -> T | None:
        """Call `work` on each state, in a thread each, and return an answer if any finds one.

        As soon as one call returns, `is_finished` tells the others to stop.
        """
        self.words[_FINISHED], self.words[_THREADS] = 0, len(states)

        def until_finished(state: S) -> T | None:
            try:
                return work(state)
            finally:
                self.words[_FINISHED] = 1

        answers = runtime.side_by_side(until_finished, states)
        return next((answer for answer in answers if answer is not None), None)
