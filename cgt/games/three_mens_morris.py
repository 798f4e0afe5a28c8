"""Three Men's Morris."""

from collections.abc import Iterator

from cgt import board_game, each, in_a_row
from cgt.ext import At, describe

MEN = 3


def diagonal(at: At, cells: int) -> int:
    """The cells one diagonal step from these."""
    above, below = at.step(cells, -1, -1) | at.step(cells, -1, 1), at.step(cells, 1, -1)
    return above | below | at.step(cells, 1, 1)


@board_game(
    goal=in_a_row(3),
    stuck="loss",
    loopy=True,
    symmetry="all",
    start="...|...|...",
    fill=None,
    players=("Blue", "Red"),
    look="points",
)
def ThreeMensMorris(at: At) -> Iterator[At]:
    """Take turns to place your three pieces on empty points. After that, slide one of them a step
    along a line to an empty point. The two long diagonals are lines too. Three in a row wins. Blue
    moves first. Endless play is a draw.

    >>> ThreeMensMorris("xo.|.xo|ox.").moves()
    ['a1-a2', 'b2-c1', 'b2-a2', 'b2-c3', 'b3-c3']
    """
    if at.mine.bit_count() < MEN:
        for point in each(at.empty):
            yield at.placed(point)
        return
    across = at.step(at.cells, 0, 1) & at.step(at.cells, 0, -1)
    centre = across & at.step(at.cells, 1, 0) & at.step(at.cells, -1, 0)
    for piece in each(at.mine):
        joined = at.beside(piece) | diagonal(at, piece & centre) | (diagonal(at, piece) & centre)
        for target in each(joined & at.empty):
            yield at.moved(piece, target)


describe(
    ThreeMensMorris,
    title="Three Men's Morris",
    summary="Place three pieces, then slide them into a row.",
    notation="the point, as in b2; later, where a piece starts and ends, as in a1-b1. a1 is at "
    "the top left.",
    example='"xo.|.xo|ox."',
    samples=("xo.|.xo|ox.",),
)
