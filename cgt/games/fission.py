"""Fission: stones split in two, up and down for one player and across for the other."""

from collections.abc import Iterator

from cgt import board_game, each
from cgt.ext import At, describe


@board_game(
    symmetry="turn-swaps", parts="beside", start=".x.x|..x.|xx..|....", fill=None, letters="x."
)
def Fission(at: At) -> Iterator[At]:
    """The stones belong to nobody. Left replaces one stone by two, in the empty cells above and
    below it. Right replaces one by two in the empty cells to its left and right. Left moves
    first. If you cannot move, you lose.

    >>> Fission("...|.x.|...").play("b2")
    Fission('.x.|...|.x.', turn='Right')
    """
    down, right = 1 - at.side, at.side
    room = at.step(at.empty, down, right) & at.step(at.empty, -down, -right)
    for stone in each((at.mine | at.theirs) & room):
        pair = at.step(stone, down, right) | at.step(stone, -down, -right)
        yield at.cleared(stone).placed_for(0, pair)


describe(
    Fission,
    summary="Split a stone in two: one player up and down, the other across.",
    notation="the stone that splits, as in b2. a1 is at the top left.",
    example='"....|.x..|...."',
    samples=("...|.x.|...", "....|.xx.|....", ".....|..x..|#...."),
)
