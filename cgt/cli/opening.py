"""The moves that a command is given to play first."""

from __future__ import annotations

import argparse

from cgt.model.game import Game, Move
from cgt.model.records import replay


def opening_from(position: Game, args: argparse.Namespace) -> list[Move]:
    """Those of every --move and --moves, in one list."""
    moves: list[Move] = []
    for given in args.moves:
        for move, after in replay(position, given, first=len(moves) + 1):
            moves.append(move)
            position = after
    return moves
