"""The moves on the board, valued by a search of the quiet positions that they lead to."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple, Protocol

from cgt.base.bits import bits
from cgt.base.limits import checkpoint
from cgt.games.dots_and_boxes.rules import DotsAndBoxes
from cgt.games.dots_and_boxes.solver.harvest import Harvest, harvest, takeable
from cgt.games.dots_and_boxes.solver.net import Net


class Engine(Protocol):
    def bound(self, left: int, goal: int) -> int:
        """See `AlphaBeta.bound`."""


class Outcome(NamedTuple):
    """What a move does: the boxes that it closes, and what it leaves on offer."""

    closed: int
    offer: Harvest

    def gain(self, rest: int) -> int:
        """The gain of whoever made the move, given the gain in the quiet rest."""
        return self.closed + self.offer.gain(rest) if self.closed else -self.offer.gain(rest)


class Root:
    """A position to solve, with the net of its quiet part."""

    def __init__(self, position: DotsAndBoxes) -> None:
        self.board = board = position.board
        self.free = board.lines & ~position.drawn
        self._takeable = takeable(board, self.free)
        self.offer = harvest(board, self.free, self._takeable)
        self.net = Net(board, self.offer.rest)

    def outcome(self, line: int) -> Outcome:
        checkpoint()
        board, free = self.board, self.free ^ (1 << line)
        near = [*self._takeable, *board.between[line]]
        return Outcome(board.closed_by(line, ~free).bit_count(), harvest(board, free, near))

    @cached_property
    def candidates(self) -> dict[Outcome, list[int]]:
        """Lines among which there is a best one, grouped by what they do, likeliest first."""
        lines = [line for string in self.net.strings for line in bits(string.lines)]
        if self.offer.boxes:
            lines = list(bits(self.free ^ self.offer.rest))
        groups: dict[Outcome, list[int]] = {}
        for line in lines:
            groups.setdefault(self.outcome(line), []).append(line)
        return dict(sorted(groups.items(), key=lambda group: -group[0].gain(0)))


class Judge:
    """Answers about a root, by an engine's null-window searches, as in MTD(f)."""

    def __init__(self, root: Root, engine: Engine) -> None:
        self.root, self.engine = root, engine
        self._known: dict[int, tuple[int, int, int, int]] = {}

    def value(self, rest: int) -> int:
        """The gain in a quiet position, found by narrowing its bounds from a first guess of 0."""
        while True:
            _, boxes, low, high = self._shares(rest)
            if low == high:
                return 2 * low - boxes
            self._at_least(rest, 2 * min(max(low + 1, (boxes + 1) // 2), high) - boxes)

    def offers(self, offer: Harvest, least: int) -> bool:
        """Whether the player to move gains at least so much."""
        boxes, handout, rest = offer
        if self._at_least(rest, least - boxes):
            return True
        return bool(handout) and not self._at_least(rest, boxes - 2 * handout - least + 1)

    def reaches(self, outcome: Outcome, least: int) -> bool:
        """Whether a move gains at least so much."""
        closed, offer = outcome
        if closed:
            return self.offers(offer, least - closed)
        if offer.handout and offer.handout - offer.boxes < least:
            return False
        return not self.offers(offer, 1 - least)

    def lines_reaching(self, least: int) -> Iterator[int]:
        """Every line that gains at least so much, the likeliest first."""
        root = self.root
        likely = [line for lines in root.candidates.values() for line in lines]
        for line in dict.fromkeys([*likely, *bits(root.free)]):
            if self.reaches(root.outcome(line), least):
                yield line

    def _at_least(self, rest: int, gain: int) -> bool:
        left, boxes, low, high = self._shares(rest)
        goal = (boxes + gain + 1) // 2
        if low < goal <= high:
            bound = self.engine.bound(left, goal)
            low, high = (min(bound, high), high) if bound >= goal else (low, max(bound, low))
            self._known[rest] = left, boxes, low, high
        return low >= goal

    def _shares(self, rest: int) -> tuple[int, int, int, int]:
        """A quiet position's strings and boxes, and what is known of the mover's share."""
        if rest not in self._known:
            left = self.root.net.part(rest)
            boxes = self.root.net.boxes(left)
            self._known[rest] = left, boxes, 0, boxes
        return self._known[rest]
