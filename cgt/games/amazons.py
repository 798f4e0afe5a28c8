"""The Game of the Amazons, by Walter Zamkauskas."""

from collections.abc import Iterator

from cgt import board_game, each
from cgt.ext import At, describe

DIRECTIONS = ((0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1))


def reach(at: At, start: int) -> int:
    """The empty cells that a chess queen could go to."""
    cells = start & at.empty
    for down, right in DIRECTIONS:
        cells |= at.ray(start, down, right, at.empty)
    return cells


@board_game(symmetry="all", parts="around", start="x..|..o", fill=None, look="crowns")
def Amazons(at: At) -> Iterator[At]:
    """Move one of your amazons like a chess queen. Then shoot an arrow from there, like a queen
    too. The arrow's cell is blocked for good. Neither may pass over a piece or a block. Left
    moves first. If you cannot move, you lose.

    >>> Amazons("x..|..o").play("a1-b1/b2")
    Amazons('.x.|.#o', turn='Right')
    """
    for amazon in each(at.mine):
        for target in each(reach(at, amazon)):
            after = at.moved(amazon, target)
            for arrow in each(reach(after, target)):
                yield after.blocked(arrow)


describe(
    Amazons,
    summary="Move like a queen, then shoot an arrow that blocks a cell.",
    notation="the amazon, where it goes and where its arrow lands, as in a1-b1/b2. a1 is at the "
    "top left.",
    example='"x..|.#o"',
    samples=("x.|.o", "x..o.", "x.#|..o"),
)
