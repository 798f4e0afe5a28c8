"""The boxes that can be taken at once, and the one choice that they offer.

Whoever can take boxes does best either to take them all and move on, or to take all but the
last few and hand those over, so that the opponent must move on (Berlekamp, *The Dots and Boxes
Game*). Both ways end in the same *quiet* position, in which no box has three sides.
"""

from __future__ import annotations

from typing import NamedTuple

from cgt.base.bits import bits
from cgt.games.dots_and_boxes.lattice import EDGE, Lattice


class Harvest(NamedTuple):
    """A position, as the boxes on offer and the quiet position behind them."""

    boxes: int
    handout: int
    """The fewest boxes that can be handed over: 2 of a chain, 4 of a loop, or 0 if none can."""
    rest: int
    """The lines that are still to be drawn once the boxes are gone."""

    def gain(self, rest: int) -> int:
        """The mover's gain, given the gain of whoever moves first in the rest."""
        return gain(self.boxes, self.handout, rest)


def gain(boxes: int, handout: int, rest: int) -> int:
    """The better of taking every box and of handing some over.

    >>> gain(5, 2, rest=-6), gain(5, 2, rest=0), gain(2, 0, rest=-6)
    (7, 5, -4)
    """
    return max(boxes + rest, boxes - 2 * handout - rest) if handout else boxes + rest


def takeable(board: Lattice, free: int) -> list[int]:
    """The boxes that lack only one side, given the lines still `free`."""
    return [box for box, sides in enumerate(board.sides) if (sides & free).bit_count() == 1]


def harvest(board: Lattice, free: int, near: list[int]) -> Harvest:
    """Take every box that can be taken. `near` must hold all of `takeable`.

    The boxes taken form trees. If one of two or more boxes hangs from what stays, its last two
    can be handed over. A tree that stands alone needs a line with two boxes on either side.
    """
    taken: set[int] = set()
    rest, waiting, behind = free, list(near), []
    while waiting:
        box = waiting.pop()
        if box != EDGE and (last := board.sides[box] & rest).bit_count() == 1:
            rest ^= last
            other = sum(board.between[last.bit_length() - 1]) - box
            taken.add(box)
            if other != EDGE and not board.sides[other] & rest:
                taken.add(other)
            waiting.append(other)
            behind.append((box, other))
    inner = {box for box in taken if (board.sides[box] & free).bit_count() > 1}
    if any(box in inner and other not in taken for box, other in behind):
        return Harvest(len(taken), 2, rest)
    splits = any(inner.issuperset(board.between[line]) for line in bits(free ^ rest))
    return Harvest(len(taken), 4 * splits, rest)
