"""Clobber, by Albert, Grossman and Nowakowski."""

from collections.abc import Iterator

from cgt import board_game, each
from cgt.ext import At, describe


@board_game(symmetry="all", parts="beside", start=".ox.|oxox|.ox.", fill="xo|ox")
def Clobber(at: At) -> Iterator[At]:
    """Move one of your stones one step, across or down, onto an enemy stone, which is removed.
    Left moves first. If you cannot move, you lose.

    >>> Clobber(2, 2).play("a1-b1")
    Clobber('.x|ox', turn='Right')
    """
    for stone in each(at.mine):
        for target in each(at.beside(stone) & at.theirs):
            yield at.moved(stone, target)


describe(
    Clobber,
    summary="Step onto an enemy stone, and remove it.",
    notation="your stone and the one that it takes, as in a1-b1. a1 is at the top left.",
    example="2 3",
    samples=("2 3", "xxo.xo", "xo#|oox"),
)
