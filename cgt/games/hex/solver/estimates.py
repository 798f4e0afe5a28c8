"""Suggesting moves by playing random games, compiled where that is possible."""

from __future__ import annotations

import random
from collections import Counter
from dataclasses import dataclass
from time import monotonic
from typing import TYPE_CHECKING

from cgt.base.bits import bits
from cgt.base.limits import checkpoint, spare_memory
from cgt.games.hex.rules import BLACK, WHITE, Hex

if TYPE_CHECKING:
    from cgt.engine.jit import Array

TREE = "cgt.games.hex.solver.player.tree"
MOST_GAMES = 1 << 23  # the tree counts in single precision, which is exact to twice this
_MOST_NODES = 1 << 22
# Fewer games than these are noise, and worse than the order that they would replace.
_FEWEST_GAMES_A_MOVE = 2
_FEWEST_FILLINGS = 1000


@dataclass
class Estimate:
    """Moves, best first. A player reorders them in place, so that a limit keeps its work."""

    moves: list[int]
    games: int = 0
    share: float = 0.5  # how often the mover won, after the best move if that is known


def by_tree(guess: Estimate, position: Hex, games: int, control: Array) -> None:
    """Improve the guess with the compiled tree search. Ties keep their order."""
    import numpy as np

    from cgt.games.hex.solver.player.tree import NODE, PRIOR_GAMES, search

    width, moves = position.columns + 2, guess.moves
    board = np.full((position.rows + 2, width), WHITE, np.int8)
    board[[0, -1]] = BLACK
    inside = np.arange(board.size).reshape(board.shape)[1:-1, 1:-1].ravel()
    for colour, cells in enumerate((position.black, position.white, position.empty)):
        board.flat[inside[list(bits(cells))]] = colour
    nodes = np.zeros(min(_MOST_NODES, spare_memory() // 2 // NODE.itemsize) + len(moves) + 1, NODE)
    games = search(nodes, board.ravel(), inside[moves], width, position.turn, games, control)
    if games >= _FEWEST_GAMES_A_MOVE * len(moves):
        first = nodes[1 : len(moves) + 1]
        order = np.argsort(-first["games"], kind="stable")
        best = first[order[0]]
        guess.moves, guess.games = [moves[place] for place in order], games
        guess.share = float((best["wins"] - PRIOR_GAMES / 2) / (best["games"] - PRIOR_GAMES))


def by_filling(guess: Estimate, position: Hex, seconds: float) -> None:
    """Improve the guess in plain Python: colour the board at random, and see which cells count."""
    own = (position.black, position.white)[position.turn]
    chance, end = random.Random(0), monotonic() + seconds
    to_the_winner: Counter[int] = Counter()
    games = wins = 0
    while monotonic() < end:
        checkpoint()
        stones = chance.getrandbits(position.board.size) & position.empty
        won = position.board.joins(position.turn, own | stones)
        to_the_winner.update(bits(stones if won else position.empty ^ stones))
        games, wins = games + 1, wins + won
    if games >= _FEWEST_FILLINGS:
        guess.moves.sort(key=lambda cell: -to_the_winner[cell])
        guess.games, guess.share = games, wins / games
