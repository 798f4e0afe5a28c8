"""The queen's Grundy values. No formula is known, so the table is filled by the mex rule.

Each row, column and diagonal keeps the values seen on it as a set of bits, and the value of a
square is the lowest bit missing from all three.
"""

from __future__ import annotations

from typing import Any

from cgt.base.limits import checkpoint, reserve
from cgt.engine import runtime

_KERNEL = "cgt.games.chessboard.solver.queen_kernel"
_MIN_SQUARES_TO_LOAD = 2**16
_MIN_SQUARES_TO_COMPILE = 500_000
STRIPE = 32  # columns that the kernel fills side by side, while a row's set is in the cache
STEP = 8  # words of a set that it tests at once


def table(sizes: tuple[int, ...]) -> Any:
    import numpy as np

    return np.asarray(values(*sizes), dtype=np.int32)


def values(width: int, height: int) -> Any:
    """The value of each square, as `[x][y]`: lists, or an array from the kernel."""
    short, long = sorted((width, height))
    words = (width + height) // 64 + 1 + STEP  # a value is at most x + y, the longest game
    reserve(4 * width * height + 16 * (short + STRIPE) * words)
    kernel = _kernel_for(width, height)
    if kernel is None:
        return python_values(width, height)
    import numpy as np

    found = np.empty((long, short), np.int32)
    runtime.run(kernel.fill, found, words)
    return found if width >= height else found.T


def _kernel_for(width: int, height: int) -> Any:
    if width * height <= _MIN_SQUARES_TO_LOAD or width + height >= 2**31:
        return None
    if width * height <= _MIN_SQUARES_TO_COMPILE:
        return runtime.load_if_built(_KERNEL)
    return runtime.load(_KERNEL)


def build_kernel() -> None:
    runtime.load(_KERNEL)


def python_values(width: int, height: int) -> list[list[int]]:
    rows, diagonals = [0] * height, [0] * (width + height)
    found = []
    for x in range(width):
        column, line = 0, []
        for y in range(height):
            if not y & 1023:
                checkpoint()
            seen = column | rows[y] | diagonals[x - y]
            bit = ~seen & (seen + 1)
            column |= bit
            rows[y] |= bit
            diagonals[x - y] |= bit
            line.append(bit.bit_length() - 1)
        diagonals[x - height + 1] = 0  # this one has left the board
        found.append(line)
    return found
