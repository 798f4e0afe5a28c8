"""Retrograde analysis of a graph held in arrays.

The moves from position n lead to `targets[first[n] : first[n + 1]]`. A result is 1 for a win,
-1 for a loss, and 0 for a draw or for a position that is not yet settled.
"""

from __future__ import annotations

from array import array

import numpy as np

from cgt.engine.jit import Words, entry, stopped


def label(
    first: array[int],
    targets: array[int],
    results: array[int],
    remoteness: array[int],
    control: Words,
) -> None:
    """Fill in `results`, which holds those of the ends of the game, and `remoteness`."""
    starts, ends, *labels = (np.asarray(each) for each in (first, targets, results, remoteness))
    first_source, sources = np.zeros(len(first), np.int64), np.empty(len(targets), np.int64)
    reverse(starts, ends, first_source, sources, control)
    queue = np.empty(len(results), np.int64)
    work_back(first_source, sources, np.diff(starts), queue, labels[0], labels[1], control)


@entry
def reverse(
    first: Words, targets: Words, first_source: Words, sources: Words, control: Words
) -> None:
    """List the predecessors of each position, by a counting sort of the moves on their targets."""
    for target in targets:
        if stopped(control):
            return
        first_source[target] += 1
    for position in range(1, len(first)):
        first_source[position] += first_source[position - 1]
    # Each entry is now the end of its run, and moves back to the start as the run is filled.
    for position in range(len(first) - 1):
        if stopped(control):
            return
        for move in range(first[position], first[position + 1]):
            first_source[targets[move]] -= 1
            sources[first_source[targets[move]]] = position


@entry
def work_back(
    first_source: Words,
    sources: Words,
    not_won: Words,
    queue: Words,
    results: Words,
    remoteness: Words,
    control: Words,
) -> None:
    """Label positions outwards from the ends of the game, in breadth-first order.

    `not_won` counts the options of each position that are not known to be won.
    """
    head = tail = 0
    for position in range(len(results)):
        if results[position]:
            queue[tail] = position
            tail += 1
    while head < tail and not stopped(control):
        position = queue[head]
        head += 1
        for move in range(first_source[position], first_source[position + 1]):
            source = sources[move]
            not_won[source] -= 1
            if not results[source] and (results[position] < 0 or not not_won[source]):
                results[source] = -results[position]
                remoteness[source] = remoteness[position] + 1
                queue[tail] = source
                tail += 1
