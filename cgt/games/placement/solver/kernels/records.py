"""The records that the win-or-loss search passes about."""

from typing import NamedTuple

from cgt.engine.jit import Words
from cgt.games.placement.solver.kernels.tuning import Tuning

WON, UNKNOWN, LOST = 1, 0, -1


class Node(NamedTuple):
    """A position plus a value, as the player to move sees them."""

    side: int
    mine: int  # the mover's moves
    theirs: int
    valued_sum: int  # the parts that have been valued, with the mover as Left


class ThreadState(NamedTuple):
    """What one thread searches with."""

    board: Words
    tuning: Tuning
    table: Words  # the transposition table, which all threads share
    tree: Words  # shared too: see `abdada`
    store: Words
    parts: Words
    graphs: Words
    control: Words
