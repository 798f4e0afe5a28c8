"""Fox and Geese, as in Winning Ways."""

from collections.abc import Iterator

from cgt import board_game, each
from cgt.ext import At, describe


@board_game(
    loopy=True,
    symmetry="mirror",
    start="...f..|......|......|......|.g.g.g",
    fill=None,
    letters="gf.",
    look="geese",
)
def FoxAndGeese(at: At) -> Iterator[At]:
    """Left moves one of the geese a step diagonally toward row 1. Right moves the fox a step
    diagonally, any way. Nothing is captured, and nothing jumps. Left moves first. If you cannot
    move, you lose: so the geese win by trapping the fox, and the fox by getting past them.

    >>> FoxAndGeese("f...|....|g.g.").moves()
    ['a3-b2', 'c3-b2', 'c3-d2']
    """
    for piece in each(at.mine):
        targets = at.step(piece, -1, -1) | at.step(piece, -1, 1)
        if at.side:
            targets |= at.step(piece, 1, -1) | at.step(piece, 1, 1)
        for target in each(targets & at.empty):
            yield at.moved(piece, target)


describe(
    FoxAndGeese,
    title="Fox and Geese",
    summary="The geese go forward, and try to trap the fox.",
    notation="where the piece starts and ends, as in b5-a4. a1 is at the top left.",
    example='"f...|....|....|.g.g"',
    samples=("f...|....|g.g.", ".f..|....|....|g.g."),
)
