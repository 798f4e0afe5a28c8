"""Smith's generalised Sprague-Grundy values, for impartial games with cycles.

A position either equals a Nim heap, and its value is that nimber, or has an infinite value.
Reference: Siegel, *Combinatorial Game Theory*, chapter IV.
"""

from __future__ import annotations

import numbers
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from cgt.base.errors import InputError
from cgt.values.core import Value


@dataclass(frozen=True, slots=True, init=False, repr=False)
class InfiniteNimber:
    """The value of an impartial position that equals no Nim heap.

    `exits` holds the Grundy values of those options that do. It is all that matters in a sum of
    impartial games; a sum with a partizan game needs the partizan value instead.

    >>> g = InfiniteNimber([0, 1])
    >>> g.outcome, g + Value.nimber(2), (g + Value.nimber(2)).outcome, g + g
    ('N', inf(2,3), 'D', inf())
    """

    exits: frozenset[int]

    def __init__(self, exits: Iterable[int] = ()) -> None:
        listed = list(exits)
        if not all(isinstance(n, numbers.Integral) and n >= 0 for n in listed):
            raise InputError("The exits of an infinite nimber are whole numbers, 0 or more.")
        object.__setattr__(self, "exits", frozenset(map(int, listed)))

    @property
    def outcome(self) -> str:
        """Who wins: "N" if the next player can move to 0, and otherwise "D", a draw."""
        return "N" if 0 in self.exits else "D"

    def __add__(self, other: Any) -> InfiniteNimber:
        if isinstance(other, InfiniteNimber):
            return InfiniteNimber()
        if other == 0:
            return self
        if not isinstance(other, Value) or other.grundy is None:
            raise InputError(
                "An infinite nimber can be added only to the value of an impartial game, "
                "such as *2 or inf(0,1)."
            )
        return InfiniteNimber(n ^ other.grundy for n in self.exits)

    __radd__ = __sub__ = __rsub__ = __add__

    def __neg__(self) -> InfiniteNimber:
        return self

    def __repr__(self) -> str:
        heaps = (str(Value.nimber(n)).lstrip("*") or "1" for n in sorted(self.exits))
        return f"inf({','.join(heaps)})"  # `str` of an int refuses more than 4,300 digits.

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)
