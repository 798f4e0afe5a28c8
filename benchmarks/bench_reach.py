"""A large position of each game, as a whole command on one thread."""

from __future__ import annotations

import json
import subprocess
import sys
from functools import partial

from harness import Row

HUGE = 10**1000 - 1  # the largest number that a position may hold

POSITIONS = [  # the game, what is asked, its arguments
    ("pompoms", "moves,value", f"{HUGE - 1} {HUGE}"),
    ("slice", "moves,value", f"{HUGE - 1} {HUGE}"),
    ("rook", "moves,value", f"{HUGE - 1} {HUGE}"),
    ("nim", "moves,value", f"{HUGE - 2} {HUGE - 1} {HUGE}"),
    ("queen", "moves", f"{HUGE - 1} {HUGE}"),
    ("queen", "value", "20000 20000"),
    ("factor-multiple", "moves", "1000000"),
    ("factor-multiple", "value", "500"),
    ("col", "result", "grid:5x9"),
    ("snort", "value", "grid:5x5"),
    ("pipelayer", "moves", "50"),
    ("battleship", "moves", "--size 26"),
    ("grundys-game", "value", "10000000"),
]


def command(game: str, arguments: str, ask: str):
    def work() -> None:
        line = f"solve {game} {arguments} --ask {ask} --json".split()
        ran = subprocess.run([sys.executable, "-m", "cgt", *line], capture_output=True, check=True)
        answer = json.loads(ran.stdout)
        listed = "moves" not in ask or answer["best_moves"] is not None
        assert answer["certainty"] == "proved" and listed

    return work


def rows() -> list[Row]:
    return [
        Row(
            f"Reach: {game} {'at 1,000 digits' if len(arguments) > 1000 else arguments}, {ask}",
            partial(command, game, arguments, ask),
        )
        for game, ask, arguments in POSITIONS
    ]
