"""The compiled form of `queen_table.python_values`. Value v is bit v % 64 of word v // 64."""

from __future__ import annotations

import numpy as np

from cgt.engine.intrinsics import lowest_bit, stopped
from cgt.engine.jit import Array, inner, kernel
from cgt.games.chessboard.solver.queen_table import STEP, STRIPE


@kernel(allocates=False, inline="always")
def _take_mex(column: Array, row: Array, diagonal: Array, word: int) -> int:
    """Add to all three sets the least value that none has. It is not before `word`."""
    while True:
        every = -1
        for step in range(STEP):
            at = np.uint64(word + step)  # unsigned, or the loop is not vectorised
            every &= column[at] | row[at] | diagonal[at]
        if every != -1:
            break
        word += STEP
    while (column[word] | row[word] | diagonal[word]) == -1:
        word += 1
    gap = lowest_bit(~(column[word] | row[word] | diagonal[word]))
    column[word] |= 1 << gap
    row[word] |= 1 << gap
    diagonal[word] |= 1 << gap
    return 64 * word + gap


@inner
def _fill_stripe(
    values: Array, left: int, columns: Array, rows: Array, diagonals: Array, full: Array
) -> None:
    width, height = values.shape
    right, ring = min(left + STRIPE, width), len(diagonals)
    for y in range(min(height, right)):
        row, first = rows[y], max(left, y)
        if y >= left:  # up to the main diagonal, row y mirrors column y
            for word in range(len(row)):
                row[word] = columns[y - left, word]
        while row[full[y]] == -1:
            full[y] += 1
        slot = (first - y) % ring
        for x in range(first, right):
            values[x, y] = _take_mex(columns[x - left], row, diagonals[slot], full[y])
            if x < height:
                values[y, x] = values[x, y]
            slot = slot + 1 if slot + 1 < ring else 0
    # Empty the sets that are finished with, touching only the words that they used.
    for x in range(left, right):
        for y in range(min(height, x + 1)):
            columns[x - left, values[x, y] >> 6] = 0
        done = x - height + 1
        if done >= 0 and done + ring < width:
            for y in range(height):
                diagonals[done % ring, values[done + y, y] >> 6] = 0


@kernel("void(int32[:, ::1], int64, int64[::1])")
def fill(values: Array, words: int, control: Array) -> None:
    """Fill `values[x, y]`, which is no taller than wide. Squares with y > x are mirrored.

    Few diagonals cross one stripe of columns, so they share a ring of sets. `full[y]` counts the
    leading words of row y that have no gap, where no search need look.
    """
    width, height = values.shape
    columns = np.zeros((STRIPE, words), np.int64)
    rows = np.zeros((height, words), np.int64)
    diagonals = np.zeros((height + STRIPE, words), np.int64)
    full = np.zeros(height, np.int64)
    for left in range(0, width, STRIPE):
        if stopped(control):
            return
        _fill_stripe(values, left, columns, rows, diagonals, full)
