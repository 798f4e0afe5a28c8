"""NoGo: Go in which nothing may be captured."""

from collections.abc import Iterator

from cgt import board_game, each
from cgt.ext import At, describe


def breathes(at: At, stones: int) -> bool:
    """Whether each group of these stones has an empty cell beside it."""
    return at.group(stones & at.beside(at.empty), stones) == stones


def walled_off(at: At) -> Iterator[At]:
    """The parts: stones of opposite colours do not act on one another."""
    if not (breathes(at, at.mine) and breathes(at, at.theirs)):
        return  # No move can give a group air again.
    waiting = at.cells
    while waiting:
        part, before = waiting & -waiting, 0
        while part != before:
            before = part
            part |= at.beside(part & ~at.theirs) & ~at.theirs
            part |= at.beside(part & ~at.mine) & ~at.mine
        waiting &= ~part
        yield at.blocked(~part)


@board_game(symmetry="all", parts=walled_off, start="x..|...|..o")
def NoGo(at: At) -> Iterator[At]:
    """Place a stone of your colour on an empty cell. Stones of one colour that touch, across or
    down, are a group. Every group, of either colour, must still have an empty cell beside it.
    Left moves first. If you cannot move, you lose.

    >>> NoGo("o...").moves()
    ['c1', 'd1']
    """
    for cell in each(at.empty):
        after = at.placed(cell)
        if breathes(after, after.mine) and breathes(after, after.theirs):
            yield after


describe(
    NoGo,
    name="nogo",
    title="NoGo",
    summary="Place stones, and leave every group room to breathe.",
    notation="the cell, as in b2. a1 is at the top left.",
    example="2 3",
    samples=("2 3", "1 6", "x.o|..."),
)
