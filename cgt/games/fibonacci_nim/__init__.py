"""Fibonacci Nim."""

from cgt import ext
from cgt.games.fibonacci_nim.rules import FibonacciNim

ext.describe(
    FibonacciNim,
    summary="Take at most twice what was last taken.",
    rules="There is one heap of counters. The first player takes any number, but not all. After "
    "that, take at least one, and at most twice as many as your opponent just took. Whoever takes "
    "the last counter wins.",
    notation="the number taken, as in 2.",
    arguments=[ext.Number("heap", "the heap")],
    example="20",
    samples=("20", "13"),
    solver="cgt.games.fibonacci_nim.solver:SOLVER",
    reasons="cgt.games.fibonacci_nim.reasons:REASONS",
)
