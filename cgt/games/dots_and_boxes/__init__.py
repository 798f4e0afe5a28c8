"""Dots and Boxes."""

from typing import Any

from cgt import ext
from cgt.games.dots_and_boxes.rules import DotsAndBoxes


class _Picture(ext.Text):
    """A picture of the board, or its size."""

    def from_data(self, data: Any) -> Any:
        if not (type(data) is int or str(data).startswith("+")):
            raise ValueError  # any other text would be taken for the name of a file
        return data


ext.describe(
    DotsAndBoxes,
    title="Dots and Boxes",
    summary="Join the dots, and close more boxes than your opponent.",
    rules="On your turn, join two neighbouring dots, across or down. If you draw the fourth side "
    "of a box, write your initial in it and move again. One line may close two boxes. Nobody has "
    "to take a box. When every line is drawn, whoever has more boxes wins. A board's size is "
    "counted in boxes: 3 3 has four rows of four dots.",
    notation="the two dots, as in a1-b1. The dot a1 is at the top left, and b1 is to its right.",
    arguments=[[ext.ROWS, ext.COLUMNS], [_Picture("picture")], [ext.File("file")]],
    example="2 3",
    samples=("1 2", "1 3", "2 2"),
    options=(
        ext.Text(
            "turn",
            "the initial of the player to move in a picture",
            metavar="INITIAL",
            on_site=False,
        ),
    ),
    solver="cgt.games.dots_and_boxes.solver:SOLVER",
    reasons="cgt.games.dots_and_boxes.reasons:REASONS",
    pictures="cgt.games.dots_and_boxes.picture:PICTURES",
    worksheet="cgt.games.dots_and_boxes.worksheet:DotsAndBoxesPlan",
)
