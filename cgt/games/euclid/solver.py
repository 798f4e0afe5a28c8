"""Euclid by formula: the Grundy value is the whole part of |a/b - b/a| (Nivasch, 2006).

So the player to move loses exactly when the ratio of the numbers is below the golden ratio.
"""

from collections.abc import Iterator

from cgt.ext import ImpartialTask, Solver
from cgt.games.euclid.rules import Euclid


def grundy(a: int, b: int) -> int:
    return abs(a * a - b * b) // (a * b)


def moves_to(position: Euclid, wanted: int) -> Iterator[int]:
    """A number from k to k + 1 times the other has the value k - 1 or k, unless k is 0."""
    small, large = sorted((position.a, position.b))
    for times in sorted({0, wanted, wanted + 1}, reverse=True):
        left = large % small + times * small
        if 0 < left < large and grundy(left, small) == wanted:
            yield large - left


def solve(position: Euclid, task: ImpartialTask) -> None:
    if not task.misere:
        task.using("Nivasch's formula")
        task.set_grundy(grundy(position.a, position.b))
        task.set_moves(moves_to(position, 0))


SOLVER = Solver(solve, moves_to)
