"""Making the arrays that kernels work in, within the memory limit."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from cgt.base.limits import reserve

LINE_WORDS = 8
"""How many 64-bit words a cache line holds."""

FIRST_SLOTS = 1 << 10
"""The size at which a hash table starts."""

_ALIGNMENT = 128  # bytes: processors fetch cache lines in aligned pairs


def more_slots(slots: int) -> int:
    """The next size of a hash table."""
    return slots * (4 if slots < (1 << 16) else 2)


def zeros(size: int) -> NDArray[np.int64]:
    """An array of words. Raises `LimitReached` if the memory limit does not allow it."""
    reserve(8 * size)
    return np.zeros(size, np.int64)


def aligned_zeros(size: int, dtype: DTypeLike = np.int64) -> NDArray[Any]:
    """The same, for any type of item, starting on a cache line."""
    length = size * np.dtype(dtype).itemsize
    reserve(length)
    block = np.zeros(length + _ALIGNMENT, np.uint8)
    start = -block.ctypes.data % _ALIGNMENT
    return block[start : start + length].view(dtype)
