"""Toppling Dominoes. A green domino is an "empty" cell: one that belongs to neither player."""

from collections.abc import Iterator

from cgt import board_game, each
from cgt.ext import At, describe


@board_game(
    symmetry="flips",
    parts="beside",
    start="xoxgoox",
    fill=None,
    letters="xog",
    strip=True,
    look="dominoes",
)
def TopplingDominoes(at: At) -> Iterator[At]:
    """Left's dominoes are blue and Right's are red. Topple one of your own, or a green one, to
    the left or to the right. It and all the dominoes on that side are removed. Left moves first.
    If you cannot move, you lose.

    >>> TopplingDominoes("oxo").moves()
    ['b1-a1', 'b1-c1']
    """
    for domino in each(at.mine | at.empty):
        for way in (-1, 1):
            yield at.blocked(domino).blocked(at.ray(domino, 0, way, at.cells))


describe(
    TopplingDominoes,
    summary="Topple a domino, and all on that side fall.",
    notation="the domino that you push and the last that falls, as in c1-a1; or just the domino, "
    "if it falls alone. a1 is at the left.",
    example="xogo",
    samples=("xogo", "xooxoox", "gxg"),
)
