"""Nim."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import NamedTuple, Self

from cgt.base.details import whole_listing
from cgt.base.errors import IllegalMove, UnreadableMove
from cgt.base.words import listing, quote, whole_number
from cgt.games.nim.equal_heaps import named_heap, placed
from cgt.model.calls import Call
from cgt.model.game import squeezed
from cgt.model.impartial import ImpartialGame


class Take(NamedTuple):
    """A heap's size before and after a move."""

    heap: int
    left: int

    def __repr__(self) -> str:
        return f"{self.heap}->{self.left}"


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Nim(ImpartialGame):
    """Take any number of counters from one heap. Whoever takes the last one wins.

    >>> Nim(3, 4).play("4->3")
    Nim(3, 3)
    """

    heaps: tuple[int, ...]

    table_axes = ("first heap", "second heap")

    def __init__(self, *heaps: int) -> None:
        sizes = tuple(whole_number(heap, "A heap") for heap in heaps or (3, 4, 5))
        object.__setattr__(self, "heaps", sizes)

    def options(self) -> Iterator[tuple[Take, Self]]:
        for heap in dict.fromkeys(self.heaps):
            for left in range(heap):
                yield self._after(Take(heap, left))

    def _after(self, move: Take, index: int | None = None) -> tuple[Take, Self]:
        move, index = placed(move, self.heaps, index)
        return move, type(self)(*self.heaps[:index], move.left, *self.heaps[index + 1 :])

    def step(self, text: str) -> tuple[Take, Self]:
        text, index = named_heap(text)
        found = re.fullmatch(r"([0-9]+)(?:->|→|>|to)([0-9]+)", squeezed(text))
        if found is None:
            raise UnreadableMove(
                f"{quote(text)} is not a move. Write a heap's size before and after: 5->2."
            )
        move = Take(*(whole_number(size, "A heap") for size in found.groups()))
        if move.heap not in self.heaps:
            there = listing(self.heaps, "and")
            raise IllegalMove(f"There is no heap of {move.heap}. The heaps are {there}.")
        if move.left >= move.heap:
            raise IllegalMove(f"{move} takes nothing away. Leave fewer than {move.heap}.")
        return self._after(move, index)

    def key(self) -> Hashable:
        return tuple(sorted(heap for heap in self.heaps if heap))

    def components(self) -> Iterator[Self]:
        return (type(self)(heap) for heap in self.heaps)

    def _call_(self) -> Call:
        return Call(*self.heaps)

    def __str__(self) -> str:
        return f"{type(self).__name__} {whole_listing(self.heaps)}"
