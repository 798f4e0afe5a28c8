"""Toads and Frogs, by Richard Guy."""

from collections.abc import Iterator

from cgt import board_game, each
from cgt.ext import At, Switch, add_variant, describe


@board_game(
    symmetry="mirror-swaps",
    parts="beside",
    start="ttt..fff",
    fill=None,
    letters="tf.",
    strip=True,
    look="frogs",
)
def ToadsAndFrogs(at: At) -> Iterator[At]:
    """Left's toads move to the right, and Right's frogs to the left. Move one of yours a step
    into an empty cell, or over one enemy into the empty cell beyond. Nothing is removed. Left
    moves first. If you cannot move, you lose.

    >>> ToadsAndFrogs("tf.").play("a1-c1")
    ToadsAndFrogs('.ft', turn='Right')
    """
    way = -1 if at.side else 1
    for piece in each(at.mine):
        ahead = at.step(piece, 0, way)
        beyond = at.step(ahead & at.theirs, 0, way)
        for target in each((ahead | beyond) & at.empty):
            yield at.moved(piece, target)


@board_game(
    symmetry="mirror-swaps",
    parts="beside",
    start="ttt..fff",
    fill=None,
    letters="tf.",
    strip=True,
    look="frogs",
    loopy=True,
)
def Backsliding(at: At) -> Iterator[At]:
    """Left's toads move to the right, and Right's frogs to the left. Move one of yours a step
    forward or back into an empty cell, or forward over one enemy into the empty cell beyond. Left
    moves first. If you cannot move, you lose. Endless play is a draw.

    >>> ToadsAndFrogs(".tf", backsliding=True).play("b1-a1")
    ToadsAndFrogs('t.f', backsliding=True, turn='Right')
    """
    way = -1 if at.side else 1
    for piece in each(at.mine):
        ahead = at.step(piece, 0, way)
        beyond = at.step(ahead & at.theirs, 0, way)
        for target in each((ahead | beyond) & at.empty):
            yield at.moved(piece, target)
    for piece in each(at.mine):
        for target in each(at.step(piece, 0, -way) & at.empty):
            yield at.moved(piece, target)


describe(
    ToadsAndFrogs,
    title="Toads and Frogs",
    summary="Toads go right and frogs go left, stepping or jumping.",
    notation="where the piece starts and ends, as in c1-d1. a1 is at the left.",
    example="tt..ff",
    samples=("tt..ff", "t.tf.f", "t.t..f"),
)
add_variant(
    ToadsAndFrogs,
    Switch("backsliding", "a piece may also step back, and endless play is a draw"),
    Backsliding,
    "Backsliding Toads and Frogs",
)
