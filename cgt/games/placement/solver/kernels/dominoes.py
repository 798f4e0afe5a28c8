"""Dominoes on a grid that fits a word, where a shift does the work of a loop over the moves.

A player's dominoes lie `along` one step, 1 or the width, and the opponent's along the other.
"""

from cgt.engine.intrinsics import popcount, shift_down
from cgt.engine.jit import Words, inline, inner
from cgt.engine.store import ONE
from cgt.games.placement.solver.kernels.board import DOMINOES, WIDTH

# In 256ths of a move, by logistic regression on who wins.
_REAL_MOVE_WEIGHT = 81
_SAFE_MOVE_WEIGHT = 103


@inline
def on_grid(board: Words) -> bool:
    """Say whether the functions here apply."""
    return bool(board[DOMINOES] and 0 < board[WIDTH] < 64)


@inline
def _steps(board: Words, side: int) -> tuple[int, int]:
    return (1, board[WIDTH]) if side else (board[WIDTH], 1)


@inline
def _cells(moves: int, along: int) -> int:
    return moves | (moves << along)


@inline
def _covering(cells: int, along: int) -> int:
    """Return the moves, legal or not, that would cover one of these cells."""
    return cells | shift_down(cells, along)


@inline
def _rivals(moves: int, along: int) -> int:
    return _covering(_cells(moves, along), along)


@inline
def _most_playable(moves: int, along: int) -> int:
    """Return as many of a player's moves as can be played together."""
    kept = 0
    while moves:
        first = moves & ~(moves << along)
        kept |= first
        moves &= ~_cells(first, along)
    return kept


@inline
def _safe(mine: int, theirs: int, along: int, across: int) -> int:
    return _most_playable(mine & ~_covering(_cells(theirs, across), along), along)


@inner
def grid_part(board: Words, down: int, across: int) -> tuple[int, int]:
    """Do what `moves.first_part` does, by a flood fill with shifts."""
    width, cells, before = board[WIDTH], down & -down if down else across & -across, 0
    while cells != before:
        before = cells
        cells |= _cells(_covering(cells, width) & down, width)
        cells |= _cells(_covering(cells, 1) & across, 1)
    return down & cells, across & cells


@inner
def grid_estimate(board: Words, side: int, mine: int, theirs: int) -> int:
    """`estimates.estimate`, by the real and safe moves of Breuker, Uiterwijk and van den Herik."""
    along, across = _steps(board, side)
    real = popcount(_most_playable(mine, along)) - popcount(_most_playable(theirs, across))
    safe = popcount(_safe(mine, theirs, along, across))
    return _REAL_MOVE_WEIGHT * real + _SAFE_MOVE_WEIGHT * (
        safe - popcount(_safe(theirs, mine, across, along))
    )


@inline
def _best_to_keep(mine: int, theirs: int, along: int, across: int) -> int:
    """Return a move that shelters another if there is one, or else one with few threats."""
    ahead, behind = _covering(theirs, along), _covering(theirs << across, along)
    open_cells = _cells(theirs, across)
    shelters_back = mine & shift_down(mine & behind & ~ahead, across)
    shelters_ahead = mine & ((mine & ahead & ~behind) << across)
    one_cell = mine & ~(open_cells & shift_down(open_cells, along))
    one_side = mine & ~(ahead & behind)
    best = (shelters_back & shelters_ahead) or (shelters_back | shelters_ahead)
    best = best or (one_cell & one_side) or one_side or one_cell or mine
    best = best & ~((mine << along) & shift_down(mine, along)) or best  # at the end of a run
    return best & -best


@inner
def grid_stops(board: Words, side: int, mine: int, theirs: int) -> tuple[int, int]:
    """`bounds.guaranteed_stops`, with a closer count of the opponent's moves.

    The threats to one cell count towards a group's `loss` only if the opponent's other moves
    come to one fewer without them. Otherwise they stay among those, and to play one uses one up.
    A group of one move with no such loss is `{0 | 1}`, or a half.
    """
    along, across = _steps(board, side)
    others, their_moves = theirs, popcount(_most_playable(theirs, across))
    halves = switches = swings = odd = 0  # Bit `i` of `odd`: an odd number of swings exceed `i`.
    while mine:
        kept = _safe(mine, theirs, along, across)
        if kept:
            halves += 2 * popcount(kept)
            mine &= ~_rivals(kept, along)
            continue
        pick = _best_to_keep(mine, theirs, along, across)
        threats = _covering(_cells(pick, along), across) & theirs
        mine, theirs = mine & ~_rivals(pick, along), theirs ^ threats
        exposed = _covering(_cells(threats, across), along) & mine
        kept = _safe(exposed, theirs, along, across)
        mine &= ~(exposed | _rivals(kept, along))
        loss = 0
        for cell in (pick, pick << along):
            fewer = others & ~_covering(cell, across)
            if popcount(_most_playable(fewer, across)) < their_moves:
                others, their_moves, loss = fewer, their_moves - 1, loss + 1
        swing = popcount(kept) + loss - 1
        if swing < 0:
            halves += 1
        else:
            halves += 2 * (1 - loss)
            switches, swings, odd = switches + 1, swings + swing, odd ^ ((1 << swing) - 1)
    mean, first = halves - 2 * their_moves + swings, popcount(odd)
    last_switch = 1 if switches & 1 else -1
    return (mean + first) * (ONE // 2) + last_switch, (mean - first) * (ONE // 2) - last_switch
