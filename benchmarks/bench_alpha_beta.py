"""Alpha-beta beside Pascal Pons's Connect Four solver, and beside scripts on `functools.cache`.

Set CGT_PONS to a folder that holds a program `c4solver-ROWSxCOLUMNS` for each board. Build it from
PascalPons/connect4 with `-O3 -DNDEBUG -march=native`, after setting HEIGHT and WIDTH in its
Position.hpp. It runs without a book and with `-w`, so that both sides find only the result.

The compiled rows call `cgt.solve` as a user would, once the rule is compiled. The plain rows solve
the scripts' games written as dataclasses, which is what a browser runs.
"""

from __future__ import annotations

import os
import subprocess
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from harness import UNLESS_LONG, Row

PONS = os.environ.get("CGT_PONS", "")
RESULTS = ("draw", "win", "loss")


def lines_of(rows: int, columns: int, k: int) -> list[int]:
    return [
        sum(1 << ((row + i * down) * columns + column + i * right) for i in range(k))
        for row in range(rows)
        for column in range(columns)
        for down, right in ((0, 1), (1, 0), (1, 1), (1, -1))
        if row + (k - 1) * down < rows and 0 <= column + (k - 1) * right < columns
    ]


def neighbourhoods(vertices: int) -> list[int]:
    """The closed neighbourhoods of a path."""
    return [((7 << vertex) >> 1) & ((1 << vertices) - 1) for vertex in range(vertices)]


def script_in_a_row(rows: int, columns: int, k: int):
    lines, cells = lines_of(rows, columns, k), range(rows * columns)

    def work():
        @cache
        def value(mine, theirs):
            if any(theirs & line == line for line in lines):
                return -1
            best = None
            for cell in cells:
                if not ((mine | theirs) >> cell) & 1:
                    found = -value(theirs, mine | (1 << cell))
                    best = found if best is None else max(best, found)
                    if best == 1:
                        break
            return best or 0

        return RESULTS[value(0, 0)]

    return work


def script_domination(vertices: int):
    closed = neighbourhoods(vertices)

    def work():
        @cache
        def moves(left, staller):
            if not left:
                return 0
            choose = max if staller else min
            return 1 + choose(moves(left & ~near, not staller) for near in closed if left & near)

        return moves((1 << vertices) - 1, False)

    return work


def plain_in_a_row(rows: int, columns: int, k: int):
    import cgt

    lines, cells = lines_of(rows, columns, k), range(rows * columns)

    @dataclass(frozen=True)
    class Marks(cgt.GoalGame):
        mine: int = 0
        theirs: int = 0
        turn: int = 0

        def options(self):
            for cell in cells:
                if not ((self.mine | self.theirs) >> cell) & 1:
                    yield cell, Marks(self.theirs, self.mine | (1 << cell), 1 - self.turn)

        def winner(self):
            theirs = self.theirs
            return 1 - self.turn if any(theirs & line == line for line in lines) else None

    cgt.solve(Marks(0, lines[0]))  # so that no import is timed
    return lambda: cgt.solve(Marks(), ask="result").result


def plain_domination(vertices: int):
    import cgt

    closed = neighbourhoods(vertices)

    @dataclass(frozen=True)
    class Dominating(cgt.ScoringGame):
        left: int
        made: int = 0
        turn: int = 0

        def options(self):
            for vertex, near in enumerate(closed):
                if self.left & near:
                    yield vertex, Dominating(self.left & ~near, self.made + 1, 1 - self.turn)

        def score(self):
            return 0, self.made

        def key(self):
            return self.left, self.turn

    cgt.solve(Dominating(1))
    return lambda: -cgt.solve(Dominating((1 << vertices) - 1), ask="value").margin


def compiled(game: str, *arguments, memory_limit: float | None = None):
    import cgt
    from cgt.model.task import Task
    from cgt.rulesets.contest_solver import CompiledSearch

    position = getattr(cgt, game)(*arguments)
    CompiledSearch(position, Task())
    cgt.solve(cgt.Fifteens())
    if position.rule.scoring:
        return lambda: cgt.solve(position, ask="value").total
    return lambda: cgt.solve(position, ask="result", memory_limit=memory_limit).result


def pons(program: Path):
    def work():
        ran = subprocess.run(
            [program, "-w"], input="\n", capture_output=True, text=True, check=True
        )
        score = int(ran.stdout.split()[-1])
        return RESULTS[(score > 0) - (score < 0)]

    return work


def rows():
    for height, width in [(5, 6), (4, 7), (6, 5), (5, 7)]:
        program = Path(PONS, f"c4solver-{height}x{width}")
        yield Row(
            f"Alpha-beta: Connect Four {height}x{width}",
            partial(compiled, "ConnectFour", height, width),
            partial(pons, program),
            "Pons's solver",
            target=1 / 3,
            expect="draw",
            group="Connect Four beside Pons's solver",
            skip="" if PONS and program.exists() else "set CGT_PONS",
        )
    yield Row(
        "Alpha-beta: Connect Four 6x7",
        partial(compiled, "ConnectFour", 6, 7, memory_limit=7800),
        expect="win",
        skip=UNLESS_LONG,
    )
    yield Row(
        "Alpha-beta: 4 in a row on 3x5",
        partial(compiled, "InARow", 3, 5, 4),
        partial(script_in_a_row, 3, 5, 4),
        "a script",
        target=50,
    )
    yield Row(
        "Alpha-beta: domination on a path of 29",
        partial(compiled, "Domination", "path:29"),
        partial(script_domination, 29),
        "a script",
        target=50,
    )
    for size in [(3, 4, 4), (4, 5, 3)]:
        yield Row(
            "Alpha-beta in Python: {2} in a row on {0}x{1}".format(*size),
            partial(plain_in_a_row, *size),
            partial(script_in_a_row, *size),
            "a script",
            target=1 / 1.5,
        )
    yield Row(
        "Alpha-beta in Python: domination on a path of 26",
        partial(plain_domination, 26),
        partial(script_domination, 26),
        "a script",
        target=1 / 1.5,
    )
