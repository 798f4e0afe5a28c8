"""Random games on a board with a border, so that the sides are stones like any others.

B B B B B        A cell is an index into this array. `ring` holds the steps to its six
 W . . . W       neighbours, in order round the cell, and then the first two again.
  W . . . W
   B B B B B
"""

from __future__ import annotations

import numba
import numpy as np

from cgt.engine.jit import WORD, WORDS, Array, inner

EMPTY = 2  # the players are 0 and 1

BYTES, SEED = numba.int8[::1], numba.uint64[::1]


@inner(SEED, WORD)
def _random_below(seed: Array, bound: int) -> int:
    """A random number, from Knuth's 64-bit linear congruential generator."""
    seed[0] = seed[0] * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    return int((np.int64(seed[0] >> np.uint64(32)) * bound) >> 32)


@inner(BYTES, WORDS, WORD, WORD, WORD)
def _save_bridge(board: Array, ring: Array, last: int, player: int, start: int) -> int:
    """The other cell of a bridge of the player's that `last` has entered, or 0."""
    for turn in range(6):
        at = start + turn - 6 * (start + turn >= 6)
        ends = (board[last + ring[at]] == player) & (board[last + ring[at + 2]] == player)
        if ends & (board[last + ring[at + 1]] == EMPTY):
            return int(last + ring[at + 1])
    return 0


@inner(BYTES, WORDS, WORDS, WORD, WORD, SEED)
def play_out(board: Array, ring: Array, cells: Array, last: int, player: int, seed: Array) -> None:
    """Fill the board. `cells` holds at least the empty cells, and is shuffled along the way."""
    left = len(cells)
    while left:
        move = _save_bridge(board, ring, last, player, left % 6) if last else 0
        if not move:
            pick = _random_below(seed, left)
            left -= 1
            move = cells[pick]
            cells[pick], cells[left] = cells[left], move
        if board[move] == EMPTY:
            board[move], last, player = player, move, 1 - player


@inner(BYTES, WORDS, WORD)
def winner(board: Array, ring: Array, width: int) -> int:
    """Who has won a full board: follow the line between the colours from the corner at a1.

    The walk keeps Black on its left and White on its right. It ends in the top right corner if
    White has crossed the board, and in the bottom left one if Black has.
    """
    left, heading = 1, 2  # the white cell is at `left + ring[heading]`
    while True:
        turned = heading - 1 if heading else 5
        ahead = left + ring[turned]
        if board[ahead] == 0:
            left, heading = ahead, heading + 1 if heading < 5 else 0
            if ahead >= len(board) - width:
                return 0
        else:
            heading = turned
            if ahead % width == width - 1:
                return 1
