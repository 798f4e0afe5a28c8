"""Nim."""

from cgt import ext
from cgt.games.nim.rules import Nim

ext.describe(
    Nim,
    summary="Take counters from one heap.",
    rules="There are several heaps of counters. On your turn, take as many as you like from one "
    "heap, but at least one. Whoever takes the last counter wins.",
    notation="a heap's size before and after, as in 5->2.",
    arguments=[ext.Number("heaps", "a heap", metavar="HEAP", optional=True, many=True)],
    example="3 4 5",
    samples=("3 4 5", "1 2 3", "6 6 1"),
    solver="cgt.games.nim.solver:SOLVER",
    reasons="cgt.games.nim.reasons:REASONS",
    pictures="cgt.games.nim.picture:PICTURES",
    worksheet="cgt.games.nim.worksheet:NimPlan",
    table_sizes=(1, 2),
)
