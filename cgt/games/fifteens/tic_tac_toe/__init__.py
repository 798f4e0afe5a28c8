"""Tic-tac-toe."""

from cgt import ext
from cgt.games.fifteens.tic_tac_toe.rules import TicTacToe

ext.describe(
    TicTacToe,
    title="Tic-tac-toe",
    summary="Three in a row.",
    rules="X and O take turns to mark an empty cell of a 3 by 3 board; X starts. Three of your "
    "marks in a row, a column or a diagonal win. If the board fills up first, it is a draw.",
    notation="the cell, as in b2; a1 is the top left.",
    arguments=[ext.Text("marks", "the marks so far")],
    example="X...O....",
    samples=("X...O....", "XO......."),
    reasons="cgt.games.fifteens.reasons:TIC_TAC_TOE",
    pictures="cgt.games.fifteens.tic_tac_toe.picture:PICTURES",
    worksheet="cgt.games.fifteens.tic_tac_toe.worksheet:TicTacToePlan",
)
