"""Hackenbush."""

from cgt import ext
from cgt.games.hackenbush.drawings import stalk
from cgt.games.hackenbush.rules import Hackenbush


class _Stalk(ext.Text):
    """A stalk's colours, from the ground up."""

    def from_data(self, data: object) -> str:
        return stalk(data)  # any other text would be taken for the name of a file


ext.describe(
    Hackenbush,
    summary="Cut edges of your colour; what is loose falls.",
    rules="A drawing of blue, red and green edges stands on the ground. Blue cuts a blue edge and "
    "Red a red one; either may cut a green one. Whatever is no longer joined to the ground falls "
    "away. Blue moves first, and whoever cannot cut loses.",
    notation="in stalks, the letter of the stalk and the height of the edge, as in a2; in a file, "
    "the two ends, as in ground-trunk.",
    arguments=[[_Stalk("stalks", metavar="STALK", many=True)], [ext.File("file")]],
    example="BRB GG",
    samples=("BRB GG", "BR BR R", "GBR RG"),
    solver="cgt.games.hackenbush.solver:SOLVER",
    reasons="cgt.games.hackenbush.reasons:REASONS",
)
