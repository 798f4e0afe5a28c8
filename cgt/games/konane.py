"""Kōnane, the jumping game of Hawaii."""

from collections.abc import Iterator

from cgt import board_game, each
from cgt.ext import At, describe

DIRECTIONS = ((0, 1), (1, 0), (0, -1), (-1, 0))


@board_game(symmetry="all", parts="beside", start="x..o|o.ox|.oxo|.xox", fill=None)
def Konane(at: At) -> Iterator[At]:
    """Jump one of your stones, across or down, over an enemy stone beside it and into the empty
    cell beyond. Remove the stone that you jumped. You may jump on in the same direction. Left
    moves first. If you cannot move, you lose.

    >>> Konane("xo.o.").moves()
    ['a1-c1', 'a1-e1']
    """
    for stone in each(at.mine & at.beside(at.theirs)):
        for down, right in DIRECTIONS:
            after, here = at, stone
            while True:
                over = after.step(here, down, right) & after.theirs
                landing = after.step(over, down, right) & after.empty
                if not landing:
                    break
                after, here = after.moved(here, landing).cleared(over), landing
                yield after


describe(
    Konane,
    summary="Jump over enemy stones, and remove them.",
    notation="your stone and where it ends, as in a1-c1. a1 is at the top left.",
    example='"xo.o.|ox..."',
    samples=("xo.o.|ox...", ".xo.xo.", "xo.x|o..o|.ox."),
)
