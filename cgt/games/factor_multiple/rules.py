"""Factor-Multiple, known in print as Juniper Green."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from math import isqrt
from typing import Self

from cgt.base.details import groups
from cgt.base.errors import IllegalMove, InputError, UnreadableMove
from cgt.base.words import listing, quote, whole_number
from cgt.model.calls import Call
from cgt.model.impartial import ImpartialGame

MAX_TOKEN = 1_000_000


@lru_cache(maxsize=4096)
def related(token: int, highest: int) -> tuple[int, ...]:
    """The factors and multiples of a token, other than itself, in order."""
    small = [d for d in range(1, isqrt(token) + 1) if token % d == 0]
    factors = sorted({*small, *(token // d for d in small)} - {token})
    return (*factors, *range(2 * token, highest + 1, token))


@dataclass(frozen=True, slots=True, init=False, repr=False)
class FactorMultiple(ImpartialGame):
    """Take an even token first; after that, a factor or a multiple of the last one taken.

    >>> FactorMultiple(40).play(10).moves()
    [1, 2, 5, 20, 30, 40]
    """

    highest: int
    taken: frozenset[int]
    last: int | None

    table_axes = ("highest token",)
    table_start = 1
    table_ask = "result"

    def __init__(self, highest: int = 40, taken: Iterable[int] = ()) -> None:
        """`taken` lists the tokens that are gone. The last of them is the one to follow."""
        highest = whole_number(highest, "The highest token", 1, MAX_TOKEN)
        tokens = [whole_number(token, "A token", 1, highest) for token in taken]
        if len(set(tokens)) < len(tokens):
            raise InputError("A token can be taken only once, but `taken` repeats one.")
        object.__setattr__(self, "highest", highest)
        object.__setattr__(self, "taken", frozenset(tokens))
        object.__setattr__(self, "last", tokens[-1] if tokens else None)

    @property
    def turn(self) -> int:
        return len(self.taken) % 2

    def playable(self) -> list[int]:
        """The tokens that may be taken now."""
        if self.last is None:
            return list(range(2, self.highest + 1, 2))
        return [token for token in related(self.last, self.highest) if token not in self.taken]

    def options(self) -> Iterator[tuple[int, Self]]:
        for token in self.playable():
            yield token, type(self)(self.highest, (*self.taken, token))

    def step(self, text: str) -> tuple[int, Self]:
        if not re.fullmatch(r"[0-9]+", text):
            raise UnreadableMove(f"{quote(text)} is not a move. Write the token's number: 22.")
        token = whole_number(text, "A token")
        if token in self.playable():
            return token, type(self)(self.highest, (*self.taken, token))
        if not 1 <= token <= self.highest:
            rule = f"There is no token {token}: they run from 1 to {self.highest}."
        elif token in self.taken:
            rule = f"{token} has been taken already, and each token is used once."
        elif self.last is None:
            rule = f"{token} is odd, and the first token must be even."
        else:
            rule = (
                f"{token} cannot follow {self.last}: it is neither a factor nor a multiple of "
                f"{self.last}."
            )
        raise IllegalMove(f"{rule}\nYou can play {listing(self.playable())}.")

    def key(self) -> Hashable:
        """Tokens that can no longer be reached make no difference."""
        if self.last is None:
            return self.highest
        reached: set[int] = set()
        frontier = [self.last]
        while frontier:
            fresh = set(related(frontier.pop(), self.highest)) - self.taken - reached
            reached |= fresh
            frontier += fresh
        return self.last, frozenset(reached)

    def _call_(self) -> Call:
        if self.last is None:
            return Call(self.highest)
        return Call(self.highest, taken=[*sorted(self.taken - {self.last}), self.last])

    def __str__(self) -> str:
        title = f"Factor-Multiple 1 to {self.highest}"
        if self.last is None:
            return title
        earlier = groups(earlier=sorted(self.taken - {self.last}))
        return f"{title}, after {self.last}" + (f" ({earlier})" if earlier else "")
