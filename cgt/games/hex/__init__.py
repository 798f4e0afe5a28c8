"""Hex."""

from cgt import ext
from cgt.games.hex.rules import Hex

ext.describe(
    Hex,
    summary="Join your two sides of the board with a chain of stones.",
    rules="The board is a rhombus of hexagons. On your turn, put a stone of your colour on any "
    "empty cell. Black wins by joining the top of the board to the bottom with "
    "a chain of black stones. White wins by joining left to right. A corner belongs to both of "
    "its sides. Black moves first.",
    notation="a column letter and a row number, as in c3. The cell a1 is a sharp corner.",
    arguments=[[ext.Number("rows", "a side of a Hex board", metavar="N")], [ext.ROWS, ext.COLUMNS]],
    example="5",
    samples=("2", "3", "2 4", "3 2"),
    options=(ext.Switch("swap", "the second player may take over the first stone, mirrored"),),
    solver="cgt.games.hex.solver:SOLVER",
    inferences="cgt.games.hex.inferences:Carriers",
    reasons="cgt.games.hex.reasons:REASONS",
    pictures="cgt.games.hex.picture:PICTURES",
    worksheet="cgt.games.hex.worksheet:HexPlan",
    records="cgt.games.hex.records:RECORDS",
)
