"""Guesses at a position's value, in 256ths of a move. They steer the search and prove nothing.

The weights are a logistic regression of whether a goal was met, over goals from 5x9, 7x7 and the
48 states. An error in them costs time and lines.
"""

import numpy as np

from cgt.engine.intrinsics import members, popcount
from cgt.engine.jit import Words, inner
from cgt.games.placement.solver.proving.col.claims import ONE, STAR, step_of
from cgt.games.placement.solver.proving.col.graphs import COLOUR

UNIT = ONE >> 8

# A move's degree is how many of its neighbours its owner may use, and counts as 4 at most.
# By degree: a move that is the owner's alone, then a contested one by the opponent's degree there.
_BY_DEGREE = np.array(
    [
        [256, 0, 15, 28, 30, 40],
        [180, -15, 0, 7, 7, 17],
        [143, -28, -7, 0, 1, 10],
        [114, -30, -7, -1, 0, 4],
        [123, -40, -17, -10, -4, 0],
    ]
)
# By degree from 1, whether it is contested, and the sum of 6 / degree over those neighbours.
_BY_NEIGHBOURS = np.array(
    [
        [0, 16, -2, -7, 0, 0, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0],
        [0, 14, 3, -2, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0],
        [0, 0, 0, 23, 3, -8, 0, -4, -6, 0, 0, 0, 6, 0, 0, 0],
        [0, 0, 0, 15, 2, -15, -16, -2, -2, -6, 0, 0, 0, 0, 0, 0],
        [0, 0, 0, 0, 24, 16, -2, -9, -6, -6, -7, -5, -1, 0, -3, 9],
        [0, 0, 0, 0, 14, -5, -21, -21, -20, -11, -13, -10, -1, 23, 19, 12],
        [0, 0, 0, 0, 0, 0, 13, 5, 7, -2, 3, 6, -1, -5, 7, 0],
        [0, 0, 0, 0, 0, 0, -6, -17, -15, -20, -15, -8, -6, 2, 4, 11],
    ]
).reshape(4, 2, 16)
# Off a chequered board: for each triangle, by degree up to 5 and whether the move is contested.
_TRIANGLE = np.array([[0, 0], [0, 0], [-11, -13], [-8, -10], [-11, -10], [5, -9]])
_CROWDED = np.array([-35, 12])  # for a degree above 4
# On one: for each move more of one colour, and again if the opponent has more of the other.
_EXCESS_WEIGHT = 24
_OPPOSED_EXCESS_WEIGHT = 17
# Values are mostly simple numbers. By whether a bound is whole, a half or finer, and has a star.
_ROUNDING = np.array([[-5, -98], [3, -65], [10, -43]])


@inner
def _excess(board: Words, moves: int) -> int:
    return 2 * popcount(moves & board[COLOUR]) - popcount(moves)


@inner
def _mobility_score(board: Words, mine: int, theirs: int) -> int:
    ones = twos = threes = total = 0
    for region in members(mine):
        degree = popcount(board[region] & mine)
        ones |= int(degree <= 1) << region
        twos |= int(degree <= 2) << region
        threes |= int(degree <= 3) << region
    for region in members(mine):
        near, contested = board[region] & mine, (theirs >> region) & 1
        degree = popcount(near)
        threats = contested * (1 + min(popcount(board[region] & theirs), 4))
        total += _BY_DEGREE[min(degree, 4), threats]
        if degree:
            shares = 3 * degree + popcount(near & threes)
            shares += 2 * popcount(near & twos) + 6 * popcount(near & ones)
            total += _BY_NEIGHBOURS[min(degree, 4) - 1, contested, min(shares >> 1, 15)]
        if board[COLOUR] == 0:
            ends = 0
            for other in members(near):
                ends += popcount(board[other] & near)
            total += _TRIANGLE[min(degree, 5), contested] * min(ends >> 1, 5)
            total += _CROWDED[contested] * (degree > 4)
    if board[COLOUR]:
        excess = _excess(board, mine)
        total += abs(excess) * (
            _EXCESS_WEIGHT + _OPPOSED_EXCESS_WEIGHT * (excess * _excess(board, theirs) < 0)
        )
    return total


@inner
def estimate(board: Words, mine: int, theirs: int) -> int:
    """Guess the value of a position."""
    return _mobility_score(board, mine, theirs) - _mobility_score(board, theirs, mine)


@inner
def even_odds_estimate(bound: int) -> int:
    """Return the estimate at which a position is as likely as not to reach a bound."""
    step = step_of(bound)
    return int(bound // UNIT - _ROUNDING[(step < ONE) + (step < ONE // 2), bound & STAR])
