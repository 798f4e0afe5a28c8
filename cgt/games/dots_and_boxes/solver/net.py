"""A quiet position as strings and coins.

A box is a coin, a line still to be drawn is a string, and the edge of the board is the ground.
A coin on three or four strings is a *joint*. The boxes of a chain are never parted, so a whole
chain is one string, whose weight is the number of its boxes. That is what lets a late position
of a large board fit in a machine word.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from cgt.base.bits import bits
from cgt.games.dots_and_boxes.lattice import EDGE, Lattice

GROUND = 0
"""The number that stands for the ground; coins are numbered from 1."""

LONG = 3
"""A chain of this many boxes is long: whoever is offered it may hand the last two back."""


class String(NamedTuple):
    ends: tuple[int, int]
    weight: int
    lines: int


class Cut(NamedTuple):
    """A move in a quiet position, with the boxes that it gives away. See `Harvest`."""

    strings: int
    boxes: int
    handout: int
    alone: bool
    """Whether the chain or loop touches no joint."""


class Net:
    """The strings of a quiet position, numbered in the order in which to try cutting them.

    A later position is a set of these strings, as bits.
    """

    def __init__(self, board: Lattice, free: int) -> None:
        self.board = board
        self.coins = {EDGE: GROUND}
        """Each coin's number, by its box. The boxes inside a string have none."""
        self.strings = list(self._trace(free))
        self.whole = (1 << len(self.strings)) - 1
        self.held = [0] * len(self.coins)
        """The strings at each coin. The ground counts as holding none."""
        for index, string in enumerate(self.strings):
            for end in set(string.ends) - {GROUND}:
                self.held[end] |= 1 << index

    def _trace(self, free: int) -> Iterator[String]:
        board, todo = self.board, free
        kept = {EDGE} | {b for b, sides in enumerate(board.sides) if (sides & free).bit_count() > 2}

        def follow(start: int) -> tuple[list[int], int, bool]:
            ends, lines = [], 1 << start
            for box in board.between[start]:
                while box not in kept and (step := board.sides[box] & free & ~lines):
                    lines |= step
                    box = sum(board.between[step.bit_length() - 1]) - box
                ends.append(box)
            return ends, lines, ends[0] != EDGE and (ends[0] == ends[1] or ends[0] not in kept)

        for line in sorted(bits(free), key=self._rank):
            if (todo >> line) & 1:
                ends, lines, ring = follow(line)
                if ring:  # keep two coins of it, so that no string has both ends on one coin
                    kept.update(board.between[line])
                    ends, lines, _ = follow(line)
                todo &= ~lines
                first, second = (self.coins.setdefault(box, len(self.coins)) for box in ends)
                yield String((first, second), lines.bit_count() - 1, lines)

    def _rank(self, line: int) -> tuple[bool, int, bool, int]:
        """Walls through the middle come first, short before long: a board in pieces is cheap."""
        board = self.board
        (top, left), (bottom, right) = board.ends[line]
        down, across = abs(top + bottom - board.rows), abs(left + right - board.columns)
        lengthwise = (top == bottom) == (board.columns >= board.rows)
        wall = down if top == bottom else across
        return EDGE in board.between[line], wall, lengthwise, down + across

    def part(self, free: int) -> int:
        """The strings that are left when only the lines `free` are."""
        return sum(1 << index for index, string in enumerate(self.strings) if string.lines & free)

    def boxes(self, left: int) -> int:
        """How many boxes hang on these strings."""
        weights = sum(self.strings[index].weight for index in bits(left))
        return weights + sum(bool(held & left) for held in self.held)

    def joint_strings(self) -> int:
        """How many strings touch a joint. The cost of a search grows with this."""
        return sum(any(self.held[end].bit_count() > 2 for end in s.ends) for s in self.strings)

    def safe_lines(self) -> int:
        """How many lines can be drawn without giving a box away."""
        return sum(not cut.boxes for cut in self.cuts(self.whole))

    def cuts(self, left: int) -> list[Cut]:
        """One move for each chain and each loop. A line that gives nothing is a chain of 0."""
        found, todo = [], left
        while todo:
            start = (todo & -todo).bit_length() - 1
            (one, other), boxes, _ = self.strings[start]
            one, strings, boxes = self._follow(one, 1 << start, boxes, left)
            if self.held[one] and not self.held[one] & left & ~strings:
                found.append(Cut(strings, boxes + 1, 4, True))
                todo &= ~strings
                continue
            other, strings, boxes = self._follow(other, strings, boxes, left)
            todo &= ~strings
            alone = one == other == GROUND
            if one == other and (stalk := self.held[one] & left & ~strings).bit_count() == 1:
                # A ring on a stalk takes its joint and the stalk with it.
                ends, weight, _ = self.strings[stalk.bit_length() - 1]
                boxes += 1 + weight
                _, strings, boxes = self._follow(sum(ends) - one, strings | stalk, boxes, left)
            found.append(Cut(strings, boxes, 2 * (boxes >= LONG), alone))
        return found

    def _follow(self, coin: int, cut: int, boxes: int, left: int) -> tuple[int, int, int]:
        """Walk along a chain to a joint, to the ground, or back to the start."""
        while (both := self.held[coin] & left).bit_count() == 2 and (step := both & ~cut):
            ends, weight, _ = self.strings[step.bit_length() - 1]
            coin, cut, boxes = sum(ends) - coin, cut | step, boxes + 1 + weight
        return coin, cut, boxes

    def _alike(self) -> dict[tuple[frozenset[int], int], list[int]]:
        """The strings, grouped by their ends and weight. A corner's outer two share a group."""
        groups = defaultdict(list)
        for index, (ends, weight, _) in enumerate(self.strings):
            groups[frozenset(ends), weight].append(index)
        return dict(groups)

    def earlier_twins(self) -> list[int]:
        """For each string, those before it that have the same ends and weight."""
        earlier = [0] * len(self.strings)
        for group in self._alike().values():
            for place, string in enumerate(group):
                earlier[string] = sum(1 << twin for twin in group[:place])
        return earlier

    def symmetries(self) -> list[list[int]]:
        """Where each symmetry of the position takes each string. The first moves nothing.

        Twins keep their order, so that cutting the first of them looks the same from every side.
        """
        board, groups, found = self.board, self._alike(), []
        coin_of = {board.sides[box]: coin for box, coin in self.coins.items() if box != EDGE}
        for images in board.symmetries:
            moved = {GROUND: GROUND}
            for sides, coin in coin_of.items():
                moved[coin] = coin_of.get(sum(1 << images[line] for line in bits(sides)), -1)
            strings: dict[int, int] = {}
            for (ends, weight), group in groups.items():
                match = groups.get((frozenset(moved[end] for end in ends), weight), [])
                if len(match) != len(group):
                    break
                strings.update(zip(group, match, strict=True))
            else:
                found.append([strings[index] for index in range(len(self.strings))])
        return found
