"""Pipelayer, known in print as Bridg-It."""

from cgt import ext
from cgt.games.pipelayer.rules import Pipelayer

ext.describe(
    Pipelayer,
    summary="Link your two sides with lines that may not cross (Bridg-It).",
    rules="Each player owns a grid of dots. On your turn, join two of your own dots that are "
    "neighbours, across or down. No line may cross another. Blue wins by linking "
    "the left side to the right. Red wins by linking the top to the bottom. Blue moves first.",
    notation="the midpoint of the line, as in c3. At a1, c1, a3 and so on, Blue's line runs "
    "across and Red's runs down; at b2, d2 and so on it is the other way round. A line along "
    "your own goal side never helps, and is written pass.",
    arguments=[ext.Number("size", "the size", metavar="N")],
    example="5",
    samples=("1", "2", "3"),
    solver="cgt.games.pipelayer.solver:SOLVER",
    reasons="cgt.games.pipelayer.reasons:REASONS",
    pictures="cgt.games.pipelayer.picture:PICTURES",
    worksheet="cgt.games.pipelayer.worksheet:PipelayerPlan",
)
