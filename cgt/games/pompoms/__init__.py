"""Pompoms."""

from cgt import ext
from cgt.games.pompoms.rules import Pompoms

ext.describe(
    Pompoms,
    summary="Throw one stack away and split the other.",
    rules="There are two stacks of pompoms. On your turn, throw one stack away and split the "
    "other into two stacks of at least one pompom each. If you face 1 and 1, you cannot move, "
    "and you lose.",
    notation="the two new stacks, as in 3+7.",
    arguments=[
        ext.Number("a", "the first stack", metavar="STACK"),
        ext.Number("b", "the second stack", metavar="STACK"),
    ],
    example="9 10",
    samples=("9 10", "7 7", "12 16"),
    solver="cgt.games.pompoms.solver:SOLVER",
    reasons="cgt.games.pompoms.reasons:REASONS",
    pictures="cgt.games.pompoms.picture:PICTURES",
    worksheet="cgt.games.pompoms.worksheet:PompomsPlan",
)
