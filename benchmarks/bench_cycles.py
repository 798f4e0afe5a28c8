"""Loopy board rules and outcome classes, against short scripts and against GamesmanOne.

`CGT_GAMESMAN` is the path of GamesmanOne's `gamesman`, built without OpenMP.
"""

from __future__ import annotations

import json
import os
import subprocess
import tempfile
from functools import cache, partial

from harness import UNLESS_LONG, Row
from loopy_rules import PartizanKayles, fox_and_geese, quixo

import cgt

GAMESMAN = os.environ.get("CGT_GAMESMAN", "")
LEFT, RIGHT = (2, 3, 7), (2, 3, 7, 11)


def our_geese(rows, columns, fox, ask):
    position = fox_and_geese(rows, columns, fox)
    cgt.solve(position, ask="result")
    return lambda: cgt.solve(position, ask=ask).result


def scripted_geese(rows, columns, fox):
    def steps(square, downs):
        found = ((square[0] + down, square[1] + across) for down in downs for across in (-1, 1))
        return (each for each in found if 1 <= each[0] <= rows and 1 <= each[1] <= columns)

    @cache
    def geese_win(geese, fox):
        return any(
            to not in geese and to != fox and not fox_wins((geese - {goose}) | {to}, fox)
            for goose in geese
            for to in steps(goose, (-1,))
        )

    @cache
    def fox_wins(geese, fox):
        return any(to not in geese and not geese_win(geese, to) for to in steps(fox, (1, -1)))

    start = frozenset((rows, c) for c in range(1, columns + 1) if (rows + c) % 2 == 0)
    return lambda: "win" if geese_win(start, fox) else "loss"


def our_quixo(side):
    cgt.solve(cgt.ThreeMensMorris("|".join(["...."] * 4)))  # loads the kernels, but not this rule

    def work():
        solution = cgt.solve(quixo(side), ask="result,length")
        return solution.result, solution.length

    return work


def gamesman_quixo(side):
    variant = str(5 - side)

    def work():
        with tempfile.TemporaryDirectory() as folder:

            def run(*words):
                command = [GAMESMAN, "-q", *words]
                return subprocess.run(command, cwd=folder, check=True, capture_output=True).stdout

            run("solve", "quixo", variant)
            start = json.loads(run("getstart", "quixo", variant))["position"]
            found = json.loads(run("query", "quixo", variant, start))
            return found["positionValue"], found["remoteness"]

    return work


def our_subtraction(count):
    game = cgt.PartizanSubtraction(LEFT, RIGHT)
    cgt.table(game, 10)
    return lambda: cgt.table(game, count).values


def scripted_subtraction(count):
    def work():
        left, right = [], []
        for heap in range(count):
            left.append(any(take <= heap and not right[heap - take] for take in LEFT))
            right.append(any(take <= heap and not left[heap - take] for take in RIGHT))
        return "".join("PRLN"[2 * a + b] for a, b in zip(left, right, strict=True))

    return work


def our_kayles(pins):
    cgt.solve(PartizanKayles(pins - 10), ask="result", misere=True)
    return lambda: cgt.table(PartizanKayles, 1, start=pins, ask="outcome", misere=True)[0]


def scripted_kayles(pins):
    @cache
    def wins(rows, take):
        options = [
            tuple(sorted(filter(None, (*rows[:i], *rows[i + 1 :], first, row - take - first))))
            for i, row in enumerate(rows)
            for first in range(row - take + 1)
        ]
        return not options or any(not wins(option, 3 - take) for option in options)

    return lambda: "PRLN"[2 * wins((pins,), 1) + wins((pins,), 2)]


def rows():
    return [
        Row(
            "cycles: Fox and Geese 8x8, with its length and every winning move",
            partial(our_geese, 8, 8, (1, 5), "result,length,moves"),
            expect="win",
        ),
        Row(
            "cycles: Fox and Geese 10x8, the result",
            partial(our_geese, 10, 8, (1, 5), "result"),
            partial(scripted_geese, 10, 8, (1, 5)),
            "a script",
            target=50,
        ),
        Row(
            "cycles: Quixo 4x4, with the compiling of its rule",
            partial(our_quixo, 4),
            partial(gamesman_quixo, 4) if GAMESMAN else None,
            "GamesmanOne",
            target=0.5 if GAMESMAN else None,
            expect=("win", 21),
            skip=UNLESS_LONG,
        ),
        Row(
            "outcomes: partizan subtraction, 5,000,000 heaps",
            partial(our_subtraction, 5_000_000),
            partial(scripted_subtraction, 5_000_000),
            "a script",
            target=50,
            same=lambda ours, theirs: "".join(ours) == theirs,
        ),
        Row(
            "outcomes: misère partizan Kayles, 57 pins",
            partial(our_kayles, 57),
            partial(scripted_kayles, 57),
            "a script",
            target=50,
            expect="N",
        ),
    ]
