"""The search tree. A node's children lie side by side in one array, and node 0 is the root."""

from __future__ import annotations

import numba
import numpy as np

from cgt.engine.intrinsics import stopped
from cgt.engine.jit import WORD, WORDS, Array, inner, kernel
from cgt.games.hex.solver.player.playouts import BYTES, EMPTY, play_out, winner

# The wins are those of the player who makes `move`. The RAVE counts (all moves as first) also
# take in the games in which they made it later on.
NODE = np.dtype(
    [(name, "f4") for name in ("games", "wins", "rave_games", "rave_wins", "bias")]
    + [("first", "i4"), ("count", "i2"), ("move", "i2")]
)
_NODES = numba.from_dtype(NODE)[::1]
PRIOR_GAMES = 8.0  # each move starts with this many imagined games, half of them won
_EXPAND_AT_GAMES = PRIOR_GAMES + 8
_RAVE_EQUIVALENCE = 400.0  # the games after which a move's own count as much as its RAVE games
# Biases, which fade as a move is tried.
_SAVE_BRIDGE_BIAS = 0.1
_CUT_BRIDGE_BIAS = 0.07
_RANK_BIAS = 0.05


@inner(BYTES, WORDS, WORD, WORD)
def _prior(board: Array, ring: Array, cell: int, player: int) -> float:
    """How much the look of a move speaks for it."""
    guess = 0.0
    for at in range(6):
        one, middle = board[cell + ring[at]], board[cell + ring[at + 1]]
        other = board[cell + ring[at + 2]]
        if one == other and middle == 1 - one:  # it mends a bridge, or cuts one
            guess = max(guess, _SAVE_BRIDGE_BIAS if one == player else _CUT_BRIDGE_BIAS)
    return guess


@inner(_NODES, WORD, WORD, BYTES, WORDS, WORDS, WORD)
def _expand(
    nodes: Array, index: int, used: int, board: Array, ring: Array, cells: Array, player: int
) -> int:
    nodes[index].first = used
    for cell in cells:
        if board[cell] == EMPTY:
            child = nodes[used]
            child.move, child.count = cell, 0
            child.games = child.rave_games = PRIOR_GAMES
            child.wins = child.rave_wins = PRIOR_GAMES / 2
            child.bias = _prior(board, ring, cell, player)
            used += 1
    nodes[index].count = used - nodes[index].first
    return used


@inner(_NODES, WORD)
def _best_child(nodes: Array, index: int) -> int:
    best, most = 0, -1.0
    for place in range(nodes[index].first, nodes[index].first + nodes[index].count):
        child = nodes[place]
        # A mean of the two win rates, in which a move's own games weigh more as they grow.
        trust = 1 + child.rave_games * (1 / _RAVE_EQUIVALENCE)
        value = (child.rave_wins + trust * child.wins) / (child.rave_games + trust * child.games)
        value += child.bias
        if value > most:
            best, most = place, value
    return best


@inner(_NODES, WORD, BYTES, WORD, numba.boolean)
def _update_rave(nodes: Array, index: int, board: Array, player: int, won: bool) -> None:
    for place in range(nodes[index].first, nodes[index].first + nodes[index].count):
        child = nodes[place]
        played = board[child.move] == player
        child.rave_games += played
        child.rave_wins += played & won


@kernel((_NODES, BYTES, WORDS, WORD, WORD, WORD, WORDS), error_model="numpy")
def search(
    nodes: Array, start: Array, moves: Array, width: int, mover: int, games: int, control: Array
) -> int:
    """Play up to this many games, each beginning with one of `moves`, which are best first.

    Returns how many were played.
    """
    ring, cells = np.empty(8, np.int64), np.empty(len(start), np.int64)
    for at, step in enumerate((1, width, width - 1, -1, -width, 1 - width, 1, width)):
        ring[at] = step
    count = 0
    for cell in range(len(start)):
        cells[count] = cell
        count += start[cell] == EMPTY
    cells, board, path = cells[:count], np.empty(len(start), np.int8), np.empty(count + 1, np.int64)
    seed = np.empty(1, np.uint64)
    seed[0] = count
    root = path[0] = 0
    used = _expand(nodes, root, root + 1, start, ring, moves, mover)
    for rank in range(len(moves)):
        nodes[1 + rank].bias += _RANK_BIAS * (1 - rank / len(moves)) ** 4
    for game in range(games):
        if stopped(control):
            return game
        for cell in range(len(start)):
            board[cell] = start[cell]
        depth, index, player = 0, root, mover
        while nodes[index].count:
            depth += 1
            path[depth] = index = _best_child(nodes, index)
            board[nodes[index].move], player = player, 1 - player
        if nodes[index].games >= _EXPAND_AT_GAMES and used + count <= len(nodes):
            used = _expand(nodes, index, used, board, ring, cells, player)
        play_out(board, ring, cells, nodes[index].move, player, seed)
        victor = winner(board, ring, width)
        for level in range(depth, -1, -1):
            node = nodes[path[level]]
            node.games += 1
            node.wins += victor != player
            node.bias *= 1 - 0.5 / node.games  # so it falls as the root of the games
            _update_rave(nodes, path[level], board, player, victor == player)
            player = 1 - player
    return games
