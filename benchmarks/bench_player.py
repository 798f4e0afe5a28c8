"""The computer where nothing is proved: Connect Four on 6x7, against a random player.

The search for a proof is left out, so that every move is a guess. Each has a fifth of the usual
time. CGT_WHOLE_PLAYER=1 plays with the whole player and its usual time, which takes about an hour.
"""

import os
from random import Random

from harness import UNLESS_LONG, Figure

import cgt
from cgt.playing.computer import choose
from cgt.playing.lookahead import promising
from cgt.playing.states import State

GAMES = 100
SECONDS = 0.2


def computers_move(position, rng):
    if os.environ.get("CGT_WHOLE_PLAYER"):
        return choose(State(position, position.mover), "perfect", False, rng).move
    moves, options = zip(*position.options(), strict=True)
    return moves[promising(position, options, False, SECONDS, rng)]


def wins(seed):
    """The computer starts in every other game."""
    rng, position, computer = Random(seed), cgt.ConnectFour(6, 7), seed % 2
    chance = Random(-seed - 1)
    while not position.is_over:
        is_ours = position.mover == computer
        position = position.play(
            computers_move(position, rng) if is_ours else chance.choice(position.moves())
        )
    return position.winner() == computer


def against_chance():
    won = sum(map(wins, range(GAMES)))
    return f"won {won} of {GAMES}", won == GAMES


def rows():
    return [Figure("Connect Four 6x7 against a random player", against_chance, skip=UNLESS_LONG)]
