"""How the win-or-loss search goes about each kind of rule. Nothing here can change an answer.

Scores are in 256ths of a move. The weights began as a least-squares fit to the exact values of
random positions, and all were then tuned for speed on grids and maps.
"""

from typing import NamedTuple

import numpy as np

from cgt.engine.jit import Words


class Tuning(NamedTuple):
    """The thresholds and weights of the search for one kind of rule."""

    small: int
    """A part with moves on at most this many places is valued exactly."""
    small_beside_others: int
    """The same limit for a part that is smaller than the remainder of the position."""
    worth: Words
    """What a move is worth, by the own moves that it rules out (1 to 8) and threats (0 to 7)."""
    tempo: int = 0
    """What having the move is worth."""
    bound_lead: int = 300
    """The lead at which to try proving a win by counting."""
    threat: int = 2
    """How much that count shuns a move for each threat to it."""
    lookahead_margin: int = 0
    """Choices that score above minus this are looked at closely; 0 for none."""
    threat_weight: int = 0
    """The weight of `estimates._threat_score`."""
    greedy_safe: int = 0
    """The weight of a safe move in `estimates._greedy_score`."""
    greedy_threatened: int = 0
    """And that of a threatened one."""


def _worth(safe: tuple[int, int], threatened: tuple[int, int], per_threat: int = 0) -> Words:
    """Given as `(a, b)`, a move that rules out `n` of its owner's is worth `a + b / n`."""
    worth = np.zeros((8, 8), np.int64)
    for own, threats in np.ndindex(8, 8):
        a, b = threatened if threats else safe
        worth[own, threats] = a + b // (own + 1) - per_threat * max(threats - 1, 0)
    return worth.ravel()


COLD_REGIONS = Tuning(
    small=10,
    small_beside_others=16,
    worth=_worth(safe=(26, 125), threatened=(-38, 60)),
    lookahead_margin=120,
    greedy_safe=120,
    greedy_threatened=112,
)
HOT_REGIONS = Tuning(
    small=7,
    small_beside_others=16,
    worth=_worth(safe=(80, 0), threatened=(80, 0)),
    tempo=200,
    threat_weight=335,
)
DOMINOES = Tuning(
    small=6,
    small_beside_others=10,
    worth=_worth(safe=(46, 0), threatened=(26, 0), per_threat=20),
    tempo=100,
    bound_lead=250,
    threat=1,
    greedy_safe=169,
    greedy_threatened=105,
)
