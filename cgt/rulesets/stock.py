"""What a position can hold beyond two sets of pieces, and the `at` of a rule that uses more.

It is all in one integer, `extra`, so that a small game fits two more machine words. From bit 0:

    | Left's hand | Right's hand | kind 1 | kind 2 | ... | count of cell 0 | count of cell 1 | ...

A hand has `HAND_BITS` bits, a kind is a set of cells, and a count has as many bits as its
greatest value needs. Whatever the rule does not declare takes no bits.
"""

from __future__ import annotations

import operator
from typing import Any, NamedTuple, cast

from cgt.base.bits import bits
from cgt.base.errors import RulesError
from cgt.base.words import quote
from cgt.rulesets.at import Action, At, Verb, endless, undeclared
from cgt.rulesets.geometry import Geometry, Position

HAND_BITS = 8
MOST_IN_HAND = (1 << HAND_BITS) - 1


class Stock(NamedTuple):
    """What a rule has declared. `board_game` explains the fields."""

    kinds: tuple[str, ...] = ()
    counts: int = 0
    hand: int | None = None

    def kind_place(self, kind: int, size: int) -> int:
        """The first bit of a kind, from 1, on a board of so many cells."""
        return (0 if self.hand is None else 2 * HAND_BITS) + (kind - 1) * size

    def count_place(self, cell: int, size: int) -> int:
        """The first bit of the count on a cell, by its number."""
        return self.kind_place(len(self.kinds) + 1, size) + cell * self.counts.bit_length()

    def bits(self, size: int) -> int:
        """How many bits `extra` needs."""
        return self.count_place(size, size)

    def hands_in(self, extra: int) -> tuple[int, int]:
        """How many pieces Left and Right have in hand."""
        return extra & MOST_IN_HAND, (extra >> HAND_BITS) & MOST_IN_HAND

    def kinds_in(self, extra: int, size: int) -> list[int]:
        """The cells of each kind, from kind 1."""
        places = (self.kind_place(kind + 1, size) for kind in range(len(self.kinds)))
        return [(extra >> place) & ((1 << size) - 1) for place in places]

    def counts_in(self, extra: int, size: int) -> list[int]:
        """The count on each cell."""
        width = self.counts.bit_length()
        packed = extra >> self.count_place(0, size)
        return [(packed >> (cell * width)) & ((1 << width) - 1) for cell in range(size)]

    def packed(self, size: int, hands: tuple[int, int], kinds: list[int], counts: list[int]) -> int:
        """The `extra` that holds these."""
        extra = 0 if self.hand is None else hands[0] | (hands[1] << HAND_BITS)
        extra |= sum(cells << self.kind_place(kind, size) for kind, cells in enumerate(kinds, 1))
        return extra | sum(n << self.count_place(cell, size) for cell, n in enumerate(counts))


NO_STOCK = Stock()


class StockedPosition(NamedTuple):
    """A `Position` of a rule that has a stock."""

    geometry: Geometry
    left: int
    right: int
    empty: int
    extra: int

    @property
    def cells(self) -> int:
        """Every cell that is there."""
        return self.left | self.right | self.empty


def stocked(position: Position, extra: int) -> Position:
    """The position with this `extra`."""
    return cast(Position, StockedPosition(*position[:4], extra))


def extra_of(position: Position) -> int:
    """The `extra` of any position."""
    return cast(int, getattr(position, "extra", 0))


class FullAt(At):
    """The `at` of a rule with points, further turns or a stock. `At` documents the methods."""

    __slots__ = ("extra", "given", "has_points", "points", "repeats", "stock")

    stock: Stock
    has_points: bool
    extra: int
    points: int
    """What the move has scored, less what it has conceded."""
    given: int
    repeats: bool

    @staticmethod
    def full(position: Position, side: int, stock: Stock, has_points: bool) -> FullAt:
        """A position from one side."""
        geometry, left, right, empty = position[:4]
        mine, theirs = (right, left) if side else (left, right)
        at = FullAt(geometry, side, mine, theirs, empty)
        at.stock, at.has_points, at.extra = stock, has_points, extra_of(position)
        at.points, at.given, at.repeats = 0, 0, False
        return at

    @property
    def position(self) -> Position:
        position = super().position
        return position if self.stock is NO_STOCK else stocked(position, self.extra)

    def scored(self, points: int) -> At:
        if not self.has_points:
            return super().scored(points)
        after = self._copy()
        after.points += _whole(points, "scored")
        return after

    def conceded(self, points: int) -> At:
        if not self.has_points:
            return super().conceded(points)
        after = self._copy()
        after.points -= _whole(points, "conceded")
        after.given += _whole(points, "conceded")
        return after

    def again(self) -> At:
        after = self._copy()
        after.repeats = True
        return after

    def kind(self, kind: int) -> int:
        self._check_kind(kind)
        kinds = self.stock.kinds_in(self.extra, self.geometry.size)
        return kinds[kind - 1] if kind else (self.mine | self.theirs) & ~sum(kinds)

    def promoted(self, cells: int, kind: int = 1) -> At:
        self._check_kind(kind)
        pieces = cells & (self.mine | self.theirs)
        after = self._after(self.mine, self.theirs, self.empty, "promoted", pieces, 0)
        if kind:
            after.extra |= pieces << self.stock.kind_place(kind, self.geometry.size)
        return after

    def count(self, cells: int) -> int:
        packed, width = self._counts(cells, "count")
        return sum((packed >> (cell * width)) & ((1 << width) - 1) for cell in bits(cells))

    @property
    def occupied(self) -> int:
        packed, width = self._counts(0, "occupied")
        field = (1 << width) - 1
        return sum(1 << cell for cell in bits(self.cells) if (packed >> (cell * width)) & field)

    def added(self, cells: int, number: int = 1) -> At:
        packed, width = self._counts(cells, "added")
        number, cells, change = _whole(number, "added"), cells & self.cells, 0
        for cell in bits(cells):
            total = ((packed >> (cell * width)) & ((1 << width) - 1)) + number
            if not 0 <= total <= self.stock.counts:
                raise RulesError(
                    f"at.added would leave a count of {total}, but this game's counts run from 0 "
                    f"to {self.stock.counts}."
                )
            change += number << (cell * width)
        after = self._after(self.mine, self.theirs, self.empty, "added", cells, 0)
        after.extra += change << self.stock.count_place(0, self.geometry.size)
        return after

    @property
    def hand(self) -> int:
        return self._hands("hand")[self.side]

    @property
    def their_hand(self) -> int:
        return self._hands("their_hand")[1 - self.side]

    def spent(self, number: int = 1) -> At:
        number = _whole(number, "spent")
        left = self._hands("spent")[self.side] - number
        if not 0 <= left <= MOST_IN_HAND:
            raise RulesError(
                f"at.spent would leave {left} in hand, but a hand holds from 0 to {MOST_IN_HAND}. "
                "Look at at.hand first."
            )
        after = self._copy()
        after.extra -= number << (self.side * HAND_BITS)
        return after

    def _hands(self, name: str) -> tuple[int, int]:
        if self.stock.hand is None:
            raise undeclared(name)
        return self.stock.hands_in(self.extra)

    def _counts(self, cells: int, name: str) -> tuple[int, int]:
        """The counts of all cells, from bit 0, and how many bits each has."""
        if not self.stock.counts:
            raise undeclared(name)
        if cells < 0:
            raise endless(f"at.{name}")
        first = self.stock.count_place(0, self.geometry.size)
        return self.extra >> first, self.stock.counts.bit_length()

    def _check_kind(self, kind: int) -> None:
        if not self.stock.kinds:
            raise undeclared("kind")
        if kind not in range(len(self.stock.kinds) + 1):
            raise RulesError(
                f"This game's kinds of piece run from 0, the usual one, to "
                f"{len(self.stock.kinds)}, so {quote(repr(kind))} is none of them."
            )

    def _copy(self) -> FullAt:
        at = FullAt(self.geometry, self.side, self.mine, self.theirs, self.empty, self.actions)
        at.stock, at.has_points, at.extra = self.stock, self.has_points, self.extra
        at.points, at.given, at.repeats = self.points, self.given, self.repeats
        return at

    def _after(
        self, mine: int, theirs: int, empty: int, verb: Verb, cells: int, start: int
    ) -> FullAt:
        after = self._copy()
        after.mine, after.theirs, after.empty = mine, theirs, empty
        after.actions = (*self.actions, Action(verb, cells, start))
        stock, size = self.stock, self.geometry.size
        if stock.kinds and verb != "added":
            for kind, old in enumerate(stock.kinds_in(self.extra, size), 1):
                new = (old & ~(start | cells)) | (cells if old & start else 0)
                after.extra ^= ((old ^ new) & self.geometry.all) << stock.kind_place(kind, size)
        if stock.counts and verb == "blocked":
            for cell in bits(cells):
                after.extra -= self.count(1 << cell) << stock.count_place(cell, size)
        return after


def _whole(number: Any, name: str) -> int:
    try:
        return operator.index(number)
    except TypeError:
        raise RulesError(f"at.{name} takes a whole number, not {quote(repr(number))}.") from None
