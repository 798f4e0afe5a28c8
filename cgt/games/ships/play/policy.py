"""A small neural network that scores the likely shots in the standard game. Needs numpy.

The likeliest cell is not the best: a miss should also leave the board quick to search. The
network weighs the two. `benchmarks/fit_shooter.py` fitted its weights by policy gradient.
"""

from __future__ import annotations

import json
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import numpy as np

from cgt.games.ships.hidden.packing import Tally
from cgt.games.ships.play.features import HIDDEN, PLANES, SINKING, WOUNDED, Array, features

WEIGHTS = Path(__file__).with_name("policy_weights.json")
SHARPNESS = 15  # the weight of the log of a cell's chance, to which the network adds
_TIE = 1e-6  # rounding must not choose between cells that are alike
_ROUNDING = 1e-12  # less than the chance of one layout


def best_cells(tally: Tally, shot: int) -> list[int]:
    """The cells that are sure to hit, or else those with the highest score."""
    odds = planes(tally, shot)
    if len(sure := np.flatnonzero(odds.sum(axis=0) > 1 - _ROUNDING)):
        return [int(cell) for cell in sure]
    _, cells, columns = features(odds)
    *hidden_layers, last = _layers()
    signals = columns
    for layer in hidden_layers:
        signals = np.maximum(layer @ signals, 0)
    scores = SHARPNESS * columns[0] + (last @ signals)[0]
    return [int(cell) for cell in cells[scores > scores.max() - _TIE]]


def planes(tally: Tally, shot: int) -> Array:
    """The odds of one game, as `features` takes them."""
    ships = _unpacked(tally.uses)
    left = ships * (1 - _unpacked([shot]))
    length, hits_due = ships.sum(axis=1), left.sum(axis=1)
    state = np.where(hits_due == length, HIDDEN, np.where(hits_due > 1, WOUNDED - 1, SINKING))
    chances = np.zeros((PLANES, len(ships)))
    chances[state + length - 2, np.arange(len(ships))] = list(tally.uses.values())
    odds: Array = (chances @ left / tally.layouts)[:, None]
    return odds


def _unpacked(sets: Iterable[int]) -> Array:
    """A row of 100 ones and zeros for each set of cells."""
    data = np.frombuffer(b"".join([cells.to_bytes(13, "little") for cells in sets]), np.uint8)
    return np.unpackbits(data.reshape(-1, 13), axis=1, count=100, bitorder="little").view(np.int8)


@cache
def _layers() -> list[Array]:
    return [np.array(layer) for layer in json.loads(WEIGHTS.read_bytes())]
