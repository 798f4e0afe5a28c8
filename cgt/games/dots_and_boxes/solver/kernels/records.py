"""The records that the kernels share. Their arrays have fixed sizes, so one pointer finds all."""

from __future__ import annotations

from typing import Any

import numpy as np

Record = Any
Images = Any  # eight words: a set of strings under each symmetry, the first being the set itself

_WORD = np.int64

NET = np.dtype(
    [
        ("coins", _WORD),  # counting the ground, which is coin 0
        ("horizon", _WORD),  # see `AlphaBeta`; -1 for none
        ("key_bits", _WORD),  # see `masks`
        ("multiplier", _WORD),
        ("held", _WORD, 64),  # by coin
        ("one", _WORD, 64),  # by string, as are the rest
        ("other", _WORD, 64),
        ("weight", _WORD, 64),
        ("earlier_twins", _WORD, 64),
        ("images", _WORD, (64, 8)),
    ]
)
"""A `Net`, which all threads read."""

CHAIN = np.dtype(
    [
        ("strings", _WORD),
        ("boxes", np.int16),
        ("one", np.int16),  # its ends: joints or the ground; both are the ground for a loop
        ("other", np.int16),
        ("handout", np.int16),
    ]
)
"""A chain or loop. A thread has a row of them for each number of strings left."""

MOVE = np.dtype(
    [
        ("strings", _WORD),
        ("hash", _WORD),  # of the position that it leads to
        ("order", _WORD),  # not about this move: the row's queue is kept in this column
        ("boxes", np.int32),
        ("handout", np.int32),
    ]
)
"""A `Cut`. A thread has a row of them for each number of strings left."""

WORKER = np.dtype(
    [
        ("budget", _WORD),  # how many more positions it may expand
        ("halted", _WORD),
        ("chains", _WORD, 64),  # how many are in each row
        ("label", _WORD, 64),  # scratch space for `shapes`, as are the next four
        ("next_label", _WORD, 64),
        ("joints", _WORD, 64),
        ("key", _WORD, 4),
        ("size", np.float64, 4),
    ]
)
"""What one thread keeps to itself."""
