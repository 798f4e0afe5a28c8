"""One line of best play to the end of the game, turn by turn."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from cgt.base.bits import bits
from cgt.games.dots_and_boxes.rules import DotsAndBoxes
from cgt.games.dots_and_boxes.solver.engines import exact_engine
from cgt.games.dots_and_boxes.solver.moves import Judge, Root
from cgt.kinds.scoring.game import lead


class Turn(NamedTuple):
    """What one player does before the other moves."""

    player: int
    boxes: int
    """Those taken, as bits."""
    line: str
    """The last one drawn."""
    given: int
    """How many boxes that line puts on offer."""
    loop: bool
    declined: bool
    """Whether those boxes could have been taken instead."""
    forced: bool
    """Whether no safe line was left."""


def safe_lines(root: Root) -> list[int]:
    """The lines that neither take a box nor give one away."""
    outcomes = ((line, root.outcome(line)) for line in bits(root.free))
    return [line for line, outcome in outcomes if not outcome.closed and not outcome.offer.boxes]


class BestPlay:
    """Best moves in any position that follows from the start, from one search."""

    def __init__(self, start: DotsAndBoxes, margin: int) -> None:
        self.start, self.margin = start, margin
        root = Root(start)
        self._judge = Judge(root, exact_engine(root.net))

    def move(self, position: DotsAndBoxes) -> str:
        """The plainest line that keeps the margin: one that takes a box, or gives the fewest."""
        root = Root(position)
        margin = self.margin if position.turn == self.start.turn else -self.margin
        least = margin - lead(position, position.turn)
        outcomes = {line: root.outcome(line) for line in bits(root.free)}
        plainest = sorted(outcomes, key=lambda n: (not outcomes[n].closed, outcomes[n].offer.boxes))
        best = next(line for line in plainest if self._judge.reaches(outcomes[line], least))
        return position.board.names[best]

    def turns(self, opening: str) -> Iterator[Turn]:
        """The turns of the game that begins with this best move."""
        position, boxes = self.start, 0
        while not position.is_over:
            line = opening if position is self.start else self.move(position)
            player, root, after = position.turn, Root(position), position.play(line)
            boxes |= after.taken[player] ^ position.taken[player]
            if after.turn != player or after.is_over:
                offer = Root(after).offer
                declined, forced = bool(root.offer.boxes and offer.boxes), not safe_lines(root)
                yield Turn(player, boxes, line, offer.boxes, offer.handout == 4, declined, forced)
                boxes = 0
            position = after
