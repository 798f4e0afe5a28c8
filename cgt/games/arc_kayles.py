"""Arc Kayles: the players build one matching of a graph. On a grid it is Cram."""

from collections.abc import Iterator

from cgt import board_game, each
from cgt.ext import At, describe


@board_game(impartial=True, symmetry="all", parts="beside", start="petersen")
def ArcKayles(at: At) -> Iterator[At]:
    """Choose an edge, and remove the two vertices at its ends. If you cannot move, you lose.

    >>> ArcKayles("path:3").moves()
    ['0-1', '1-2']
    """
    for vertex in each(at.empty):
        for other in each(at.beside(vertex) & at.empty):
            if vertex < other:
                yield at.blocked(vertex | other)


describe(
    ArcKayles,
    summary="Remove the two ends of an edge of a graph.",
    notation="the two ends, as in 0-1 or a1-a2.",
    example="path:7",
    samples=("path:7", "grid:2x3", "cycle:6"),
)
