"""Pompoms."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, Self

from cgt.base.errors import IllegalMove, UnreadableMove
from cgt.base.words import listing, quote, whole_number
from cgt.model.impartial import ImpartialGame


class Split(NamedTuple):
    """The two stacks that a move leaves."""

    small: int
    large: int

    def __repr__(self) -> str:
        return f"{self.small}+{self.large}"


@dataclass(frozen=True, slots=True, repr=False)
class Pompoms(ImpartialGame):
    """Throw one stack away and split the other in two.

    >>> Pompoms(9, 10).play("3+7")
    Pompoms(3, 7)
    """

    a: int = 9
    b: int = 10

    table_axes = ("first stack", "second stack")
    table_start = 1

    def __post_init__(self) -> None:
        object.__setattr__(self, "a", whole_number(self.a, "A stack of pompoms", least=1))
        object.__setattr__(self, "b", whole_number(self.b, "A stack of pompoms", least=1))

    def options(self) -> Iterator[tuple[Split, Self]]:
        for stack in sorted({self.a, self.b}):
            for small in range(1, stack // 2 + 1):
                yield Split(small, stack - small), type(self)(small, stack - small)

    def step(self, text: str) -> tuple[Split, Self]:
        found = re.fullmatch(r"([0-9]+)\s*\+\s*([0-9]+)", text)
        if found is None:
            raise UnreadableMove(f"{quote(text)} is not a move. Write the two new stacks: 3+7.")
        split = Split(*sorted(whole_number(part, "A stack") for part in found.groups()))
        if split.small == 0:
            raise IllegalMove(f"{split} leaves an empty stack. Each needs at least one pompom.")
        if sum(split) not in (self.a, self.b):
            stacks = listing(sorted({self.a, self.b} - {1}))
            raise IllegalMove(
                f"{split} makes {sum(split)}, but there is no stack of {sum(split)}.\n"
                f"The two new stacks must add up to {stacks}."
            )
        return split, type(self)(*split)

    def __str__(self) -> str:
        return f"{type(self).__name__} {self.a} and {self.b}"
