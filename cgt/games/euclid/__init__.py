"""Euclid."""

from cgt import ext
from cgt.games.euclid.rules import Euclid

ext.describe(
    Euclid,
    summary="Take a multiple of one number from the other.",
    rules="There are two numbers. On your turn, take a multiple of the smaller from the larger, "
    "leaving it above zero. Whoever makes the two numbers equal wins.",
    notation="the number taken, as in 14.",
    arguments=[ext.Number("a", "the first number"), ext.Number("b", "the second number")],
    example="25 7",
    samples=("25 7", "21 13"),
    solver="cgt.games.euclid.solver:SOLVER",
    reasons="cgt.games.euclid.reasons:REASONS",
)
