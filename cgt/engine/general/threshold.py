"""How large a part is worth valuing exactly, which the engine learns as it searches.

A value serves every sum that holds its part, but costs the part's whole tree. The best size differs
from game to game, so it is raised while valuing is a small share of the work, and lowered if not.
"""

from __future__ import annotations

_FIRST_SIZE = 5
_FIRST_STEPS = 256
_TINY_SHARE = 1 / 128
_LOW_SHARE = 1 / 32
_HIGH_SHARE = 1 / 4


class Threshold:
    """The size, and the work since it last changed. It is reviewed each time the work doubles."""

    def __init__(self) -> None:
        self.size = _FIRST_SIZE
        self._period = _FIRST_STEPS
        self._steps = self._valued = 0

    @property
    def steps_left(self) -> int:
        """How many more steps until the next review."""
        return self._period - self._steps

    def count(self, steps: int, valued: int) -> None:
        """Take in a round of search, in which so many of the steps valued a part."""
        self._steps += steps
        self._valued += valued
        if self._steps < self._period:
            return
        share = self._valued / self._steps
        if share < _LOW_SHARE:
            self.size += 2 if share < _TINY_SHARE else 1
        elif share > _HIGH_SHARE:
            self.size = max(self.size - 1, 1)
        self._period *= 2
        self._steps = self._valued = 0
