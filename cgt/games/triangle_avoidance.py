"""Triangle avoidance, Hajnal's triangle-free game: the players build one graph with no triangle."""

from collections.abc import Iterator

from cgt import board_game, each
from cgt.ext import At, describe


@board_game(impartial=True, on="edges", symmetry="all", start=6, letters="x.")
def TriangleAvoidance(at: At) -> Iterator[At]:
    """Join two dots with a line. You may not complete a triangle between three dots, whoever drew
    its other sides. If you cannot move, you lose.

    >>> TriangleAvoidance(4).play("0-1", "1-2").moves()
    ['0-3', '1-3', '2-3']
    """
    for edge in each(at.empty):
        u, v = each(at.ends(edge))
        if not at.ends(at.edges(u) & at.mine) & at.ends(at.edges(v) & at.mine):
            yield at.placed(edge)


describe(
    TriangleAvoidance,
    summary="Join two dots, but make no triangle.",
    notation="the two dots, as in 2-5.",
    example="6",
    samples=("4", "5", "g6:D~w"),
)
