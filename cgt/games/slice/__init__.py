"""Slice."""

import re

from cgt import InputError, ext
from cgt.games.slice.rules import PIECE, Slice


def _bar(*sides: int) -> Slice:
    if len(sides) != 1:
        return Slice(*sides)
    if (found := re.fullmatch(PIECE, "".join(str(sides[0]).split()).casefold())) is None:
        raise InputError("slice takes 2 arguments, the rows and the columns, as in: slice 3 5")
    return Slice(*(ext.whole_number(side, "A piece's side", 1) for side in found.groups()))


ext.describe(
    Slice,
    summary="Break a bar along its grid lines.",
    rules="Start with one bar of squares, like a bar of chocolate. On your turn, pick any piece "
    "and break it in two along one grid line. Whoever makes the last break wins.",
    notation="the piece and its two parts, as in 3x5=3x2+3x3.",
    arguments=[[ext.ROWS, ext.COLUMNS], [ext.Text("bar", "a bar, as in 3x5", on_site=False)]],
    build=_bar,
    example="3 5",
    samples=("2 3", "3 3", "1 6"),
    solver="cgt.games.slice.solver:SOLVER",
    reasons="cgt.games.slice.reasons:REASONS",
    pictures="cgt.games.slice.picture:PICTURES",
    worksheet="cgt.games.slice.worksheet:SlicePlan",
)
