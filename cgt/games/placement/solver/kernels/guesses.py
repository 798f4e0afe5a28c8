"""Guesses at who is ahead, in 256ths of a move. They order the search and never decide it."""

import numpy as np

from cgt.engine.intrinsics import lowest_bit, members, popcount
from cgt.engine.jit import Words, entry, inner
from cgt.engine.store import ONE, left_stop, right_stop
from cgt.games.placement.solver.kernels.dominoes import grid_estimate, on_grid
from cgt.games.placement.solver.kernels.moves import ruled_out
from cgt.games.placement.solver.kernels.styles import Style

UNIT = ONE >> 8


@inner
def middle(store: Words, g: int) -> int:
    """Return the point halfway between the stops of a value."""
    return (left_stop(store, g) + right_stop(store, g)) // (2 * UNIT)


@inner
def _holding(board: Words, style: Style, side: int, threats: int, mine: int) -> int:
    """Score a move by its threats: the more else they hit, the likelier they are to be played."""
    count, most = popcount(threats), 0
    for threat in members(threats):
        most = max(most, popcount(ruled_out(board, 1 - side, threat)[1] & mine))
    return int(np.uint32(style.rival * count) // np.uint32(count + most))


@inner
def _picked(board: Words, style: Style, side: int, mine: int, theirs: int) -> int:
    """Score the moves that a player gets by always choosing one that rules out fewest others."""
    total = 0
    while mine:
        best, least = 0, 1000
        rest = mine
        while rest:
            own, other = ruled_out(board, side, lowest_bit(rest))
            cost = 2 * popcount(own & mine) + int((other & theirs) != 0)
            rest &= rest - 1
            if cost < 5:  # Alone, or safe with one rival: nothing is cheaper.
                mine, rest, least = mine & ~own, rest & ~own, 0
                total += style.threatened_pick if cost & 1 else style.safe_pick
            elif cost < least:
                best, least = own, cost
        if least:
            mine &= ~best
            total += style.threatened_pick if least & 1 else style.safe_pick
    return total


@inner
def _prospects(board: Words, style: Style, side: int, mine: int, theirs: int) -> int:
    total = _picked(board, style, side, mine, theirs) if style.safe_pick else 0
    for move in members(mine):
        own, other = ruled_out(board, side, move)
        threats = other & theirs
        total += style.worth[8 * min(popcount(own & mine) - 1, 7) + min(popcount(threats), 7)]
        if style.rival:
            total += _holding(board, style, side, threats, mine) if threats else style.rival
    return total


@entry
def estimate(board: Words, style: Style, side: int, mine: int, theirs: int) -> int:
    """Guess how far `side` is ahead, whoever is to move."""
    if on_grid(board):
        return grid_estimate(board, side, mine, theirs)
    ours = _prospects(board, style, side, mine, theirs)
    return ours - _prospects(board, style, 1 - side, theirs, mine)
