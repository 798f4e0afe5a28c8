"""Heap games: subtraction games, octal games and Grundy's game."""

from __future__ import annotations

import copy
import re
from abc import abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from itertools import chain, cycle, islice
from typing import NamedTuple, Self

from cgt.base.details import digest, whole_listing
from cgt.base.errors import IllegalMove, InputError, TooLarge, UnreadableMove
from cgt.base.words import listing, quote, whole_number
from cgt.model.calls import Call
from cgt.model.game import squeezed
from cgt.model.impartial import ImpartialGame

MAX_TAKE = 1_000_000
MAX_CODE_DIGITS = 1000
MAX_RECURRING_HEAP = 100_000
_LEAST_DIGITS = 256  # of a recurring code, that are written out


class HeapMove(NamedTuple):
    """A heap, and the heaps that a move leaves of it: none, one or two."""

    heap: int
    left: tuple[int, ...]

    def __repr__(self) -> str:
        return f"{self.heap}->{'+'.join(map(str, self.left)) or 0}"


class HeapRule(NamedTuple):
    """How many counters a move may take, by how many heaps it leaves."""

    clear: tuple[int, ...] = ()  # leaving none
    shrink: tuple[int, ...] = ()  # leaving one
    split: tuple[int, ...] = ()  # leaving two
    unequal: bool = False  # whether those two must differ
    cut_short: bool = False  # whether the takes go on for ever, and only the smaller are listed

    @property
    def reach(self) -> int:
        """The most counters that a move takes."""
        return max((*self.clear[-1:], *self.shrink[-1:], *self.split[-1:]), default=0)

    def moves(self, heap: int) -> Iterator[HeapMove]:
        if heap in self.clear:
            yield HeapMove(heap, ())
        for take in self.shrink:
            if take < heap:
                yield HeapMove(heap, (heap - take,))
        for take in self.split:
            for small in range(1, (heap - take - self.unequal) // 2 + 1):
                yield HeapMove(heap, (small, heap - take - small))


class HeapGame(ImpartialGame):
    """Heaps of counters. A move takes from one heap, splits it, or both."""

    __slots__ = ()

    heaps: tuple[int, ...]
    """In order of size. Empty heaps are left out."""

    table_axes = ("heap",)

    @property
    @abstractmethod
    def rule(self) -> HeapRule: ...

    @property
    @abstractmethod
    def title(self) -> str:
        """The name of the game, without its heaps."""

    def _set_heaps(self, heaps: Iterable[int]) -> None:
        sizes = (whole_number(heap, "A heap") for heap in heaps)
        object.__setattr__(self, "heaps", tuple(sorted(size for size in sizes if size)))

    def with_heaps(self, *heaps: int) -> Self:
        """The same game on other heaps."""
        other = copy.copy(self)
        other._set_heaps(heaps)
        return other

    def options(self) -> Iterator[tuple[HeapMove, Self]]:
        for heap in dict.fromkeys(self.heaps):
            for move in self.rule.moves(heap):
                yield self._after(move)

    def _after(self, move: HeapMove) -> tuple[HeapMove, Self]:
        index = self.heaps.index(move.heap)
        return move, self.with_heaps(*self.heaps[:index], *move.left, *self.heaps[index + 1 :])

    def step(self, text: str) -> tuple[HeapMove, Self]:
        found = re.fullmatch(r"([0-9]+)(?:->|→|>|=|to)([0-9]+)(?:[+,]([0-9]+))?", squeezed(text))
        if found is None:
            raise UnreadableMove(
                f"{quote(text)} is not a move. Write a heap and what is left of it, "
                f"as in {self._examples(self.heaps[-1])}."
            )
        heap, *parts = (whole_number(size, "A heap") for size in found.groups("0"))
        if heap not in self.heaps:
            there = listing(dict.fromkeys(self.heaps), "and")
            raise IllegalMove(f"There is no heap of {heap}. The heaps are {there}.")
        move = HeapMove(heap, tuple(sorted(part for part in parts if part)))
        if broken := self._broken_rule(move):
            legal = self._examples(heap)
            advice = f"You can play {legal}." if legal else f"A heap of {heap} has no move."
            raise IllegalMove(f"{move} {broken}.\n{advice}")
        return self._after(move)

    def _broken_rule(self, move: HeapMove) -> str | None:
        take, allowed = move.heap - sum(move.left), self.rule[:3][len(move.left)]
        leaving = ("no heap", "one heap", "two heaps")[len(move.left)]
        if take < 0:
            return "leaves more counters than there were"
        if not allowed:
            return f"leaves {leaving}, which this game does not allow"
        if take not in allowed:
            return f"takes {take}, but a move that leaves {leaving} takes {listing(allowed)}"
        if self.rule.unequal and move.left[0] == move.left[1]:
            return "leaves two equal heaps, and they must differ"
        return None

    def _examples(self, heap: int) -> str:
        moves = [str(move) for move in islice(self.rule.moves(heap), 7)]
        return listing(moves if len(moves) < 7 else [*moves[:5], "others"])

    def components(self) -> Iterator[Self]:
        return (self.with_heaps(heap) for heap in self.heaps)

    def __str__(self) -> str:
        noun = "heaps" if len(self.heaps) > 1 else "a heap"
        return f"{self.title} on {noun} of {whole_listing(self.heaps or (0,))}"


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Subtraction(HeapGame):
    """Take from one heap a number of counters that is in the set `takes`.

    >>> Subtraction({1, 3, 4}, 21).play("21->18")
    Subtraction({1, 3, 4}, 18)
    """

    takes: tuple[int, ...]
    heaps: tuple[int, ...]

    def __init__(self, takes: Iterable[int] | str | int = (1, 2, 3), *heaps: int) -> None:
        given = re.findall(r"[^\s,;{}\[\]()]+", takes) if isinstance(takes, str) else takes
        chosen = {
            whole_number(take, "A number in the subtraction set", 1, MAX_TAKE)
            for take in (given if isinstance(given, Iterable) else [given])
        }
        if not chosen:
            raise InputError("The subtraction set needs at least one number, as in 1,3,4.")
        object.__setattr__(self, "takes", tuple(sorted(chosen)))
        self._set_heaps(heaps or (21,))

    @property
    def rule(self) -> HeapRule:
        return HeapRule(clear=self.takes, shrink=self.takes)

    @property
    def title(self) -> str:
        if len(self.takes) < 13:
            return f"Subtraction {{{', '.join(map(str, self.takes))}}}"
        shown = ", ".join(map(str, (*self.takes[:8], "...", self.takes[-1])))
        return f"Subtraction {{{shown}}} ({digest(repr(self.takes))})"

    table_at = HeapGame.with_heaps

    def _call_(self) -> Call:
        return Call(set(self.takes), *(self.heaps or (0,)))


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Octal(HeapGame):
    """Digit k of the code says what taking k counters may leave of a heap.

    It is the sum of 1 for no heap, 2 for one heap and 4 for two. "0.77" is Kayles. A 4 before
    the point lets a heap be split without taking any (Guy and Smith, 1956). Digits that recur for
    ever go in brackets, or are written twice before three dots: "0.1(37)" is "0.13737...".

    >>> Octal("0.77", 12).play("12->5+6")
    Octal('0.77', 5, 6)
    """

    code: str
    heaps: tuple[int, ...]

    def __init__(self, code: str | float = "0.77", *heaps: int) -> None:
        object.__setattr__(self, "code", _checked_code(code))
        self._set_heaps(heaps or (12,))

    @property
    def rule(self) -> HeapRule:
        if not self.recurs:
            return _octal_rule(self.code)
        largest = max(self.heaps, default=0)
        return _octal_rule(self.code, max(1 << largest.bit_length(), _LEAST_DIGITS))

    @property
    def recurs(self) -> bool:
        """Whether the code goes on for ever. Then `rule` has only enough of it for these heaps."""
        return self.code.endswith(")")

    def _set_heaps(self, heaps: Iterable[int]) -> None:
        HeapGame._set_heaps(self, heaps)
        if self.recurs and max(self.heaps, default=0) > MAX_RECURRING_HEAP:
            raise TooLarge(f"With a recurring code, a heap can be at most {MAX_RECURRING_HEAP:,}.")

    @property
    def title(self) -> str:
        if len(self.code) <= 40:
            return f"Octal {self.code}"
        return f"Octal {self.code[:37]}... ({digest(self.code)})"

    table_at = HeapGame.with_heaps

    def _call_(self) -> Call:
        return Call(self.code, *(self.heaps or (0,)))


def _checked_code(code: str | float) -> str:
    text = f"{Decimal(str(code)):f}" if isinstance(code, float) else str(code).strip()
    found = re.fullmatch(r"([04]?)[.,·]([0-7]*)(?:\(([0-7]+)\)|(?<=[0-7])(\.\.\.|…))?", text)
    if found is None or not any(found.groups()):
        raise InputError(
            f"{quote(text)} is not an octal code. Write 0 or 4, a point, and digits from 0 to 7, "
            "as in 0.77. Digits that recur go in brackets, as in 0.1(37)."
        )
    whole, digits, block = found[1] or 0, found[2], found[3] or ""
    if len(digits + block if block or found[4] else digits.rstrip("0")) > MAX_CODE_DIGITS:
        raise TooLarge(f"An octal code can have at most {MAX_CODE_DIGITS:,} digits.")
    block = _recurring_block(digits, text) if found[4] else block
    if not block.strip("0"):
        return f"{whole}.{digits.rstrip('0') or 0}"
    block = block[: (block + block).index(block, 1)]
    while digits.endswith(block[-1]):
        digits, block = digits[:-1], block[-1] + block[:-1]
    return f"{whole}.{digits}({block})"


def _recurring_block(digits: str, text: str) -> str:
    """The final digits that three dots continue: those whose repeats reach furthest back."""
    if len(digits) == 1:
        return digits
    for start in range(len(digits)):
        tail = digits[start:]
        for size in range(1, len(tail) // 2 + 1):
            if tail[size:] == tail[:-size]:
                return tail[-size:]
    raise InputError(
        f"It is not clear which digits of {quote(text)} recur. Put them in brackets, as in "
        "0.1(37), or write them twice, as in 0.13737..."
    )


@lru_cache(maxsize=256)
def _octal_rule(code: str, length: int = 0) -> HeapRule:
    """`length` says how many digits of a recurring code to take."""
    head, _, block = code.replace(".", "").rstrip(")").partition("(")
    digits = list(map(int, islice(chain(head, cycle(block)), length + 1 if block else None)))
    clear, shrink, split = (
        tuple(take for take, digit in enumerate(digits) if digit & bit) for bit in (1, 2, 4)
    )
    return HeapRule(clear, shrink, split, cut_short=bool(block))


@dataclass(frozen=True, slots=True, init=False, repr=False)
class GrundysGame(HeapGame):
    """Split one heap into two heaps of different sizes.

    >>> GrundysGame(7).moves()
    [7->1+6, 7->2+5, 7->3+4]
    """

    heaps: tuple[int, ...]

    def __init__(self, *heaps: int) -> None:
        self._set_heaps(heaps or (12,))

    @property
    def rule(self) -> HeapRule:
        return HeapRule(split=(0,), unequal=True)

    @property
    def title(self) -> str:
        return "Grundy's game"

    def _call_(self) -> Call:
        return Call(*(self.heaps or (0,)))
