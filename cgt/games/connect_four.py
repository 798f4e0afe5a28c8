"""Connect Four."""

from collections.abc import Iterator

from cgt import board_game, each, in_a_row
from cgt.ext import At, describe


@board_game(
    goal=in_a_row(4),
    symmetry="mirror",
    start="4x4",
    players=("Blue", "Red"),
    look="discs",
    notation="columns",
)
def ConnectFour(at: At) -> Iterator[At]:
    """Drop a piece down a column, where it falls to the lowest empty cell. Four of your pieces in
    a row, across, down or diagonally, win. Blue moves first. A full board is a draw.

    >>> ConnectFour(4, 5).play("c", "c")
    ConnectFour('.....|.....|..o..|..x..')
    """
    for cell in each(at.empty & ~at.step(at.empty, -1, 0)):
        yield at.placed(cell)


describe(
    ConnectFour,
    title="Connect Four",
    summary="Drop pieces down columns, and make four in a row.",
    notation="the column's letter, as in c. Column a is at the left.",
    example="3 4",
    samples=("2 5", "....|.o..|.xo.|oxxx --to-move Red", "..x..|o.oxo|xoxox"),
)
