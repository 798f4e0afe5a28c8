"""The domination game of Brešar, Klavžar and Rall."""

from collections.abc import Iterator

from cgt import board_game, each
from cgt.ext import At, describe


@board_game(
    impartial=True,
    scoring="min",
    unit="move",
    players=("Dominator", "Staller"),
    symmetry="all",
    start="us-west",
    letters="x.",
)
def Domination(at: At) -> Iterator[At]:
    """Choose a vertex. It dominates itself and its neighbours, and one of those must be newly
    dominated. The game ends when every vertex is. Dominator starts and wants few moves; Staller
    wants many. A dominated vertex gets a stone, and is out of play once it can dominate no more.

    >>> Domination("path:5").play("1").moves()
    ['2', '3', '4']
    """
    for vertex in each(at.empty | at.beside(at.empty)):
        after = at.placed(vertex).placed(at.beside(vertex))
        yield after.blocked(after.mine & ~after.beside(after.empty)).scored(1)


describe(
    Domination,
    summary="Dominate a graph, in few moves or in many.",
    notation="the name of the vertex, as in 3 or b2.",
    example="path:7",
    samples=("path:7", "cycle:5", "grid:2x3"),
)
