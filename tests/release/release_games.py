"""A user's own games, and the matches and sweeps that are stored.

The stored sweeps know these games by their code, so do not edit it.
"""

from dataclasses import dataclass
from pathlib import Path

import cgt
from cgt import Nim, Queen

STORED = Path(__file__).with_name("stored")
STEPS = (1, 3, 4)
CORNER = Queen("C2")


@cgt.impartial
def take(n):
    return [n - k for k in STEPS if k <= n]


@cgt.partizan
def uneven(n):
    return [n - 1] if n else [], [n - 2] if n > 1 else []


@cgt.scoring
def coins(n):
    return [(k, n - k) for k in (1, 2) if k <= n]


@dataclass(frozen=True)
class Halve(cgt.ImpartialGame):
    n: int

    def options(self):
        if self.n:
            yield "less", Halve(self.n - 1)
            yield "half", Halve(self.n // 2)


@dataclass(frozen=True)
class Race(cgt.GoalGame):
    n: int
    turn: int = 0

    def options(self):
        for k in (1, 2):
            if k <= self.n:
                yield k, Race(self.n - k, 1 - self.turn)

    def winner(self):
        return None if self.n else 1 - self.turn


def beside_a_queen(n):
    return Nim(n) + CORNER


def small(a, b):
    return a + b < 3


# What follows `cgt.sweep(`, or `cgt sweep`.
SWEEPS = {
    "own-impartial": ((take, range(4)), {}),
    "own-partizan": ((uneven, range(3)), {}),
    "own-scoring": ((coins, range(3)), {}),
    "own-class": ((Halve, range(3)), {"misere": True}),
    "own-goal": ((Race, range(1, 4)), {}),
    "own-builder": ((beside_a_queen, range(3)), {}),
    "own-filter": ((cgt.Rook, range(3), range(3)), {"where": small}),
    "name": (("pompoms", "1..3", 2), {"ask": "result,value"}),
    "graph6": ((cgt.Snort,), {"graph6": ["A_", "Bw"], "to_move": "blue"}),
    **{
        f"class-{game.__name__}": ((game, *arguments), {"method": "search"})
        for game, *arguments in [
            (cgt.Pompoms, [1, 2], 2),
            (cgt.Slice, [1, 2], 2),
            (cgt.Queen, [1, 2], 2),
            (cgt.FactorMultiple, [4, 5]),
            (cgt.Fifteens, [(5, 1, 2), (5, 1, 4)], [(9, 8, 3)]),
            (cgt.TicTacToe, ["XO.XO....", "XOXXO.O.."]),
            (cgt.Nim, [1, 2]),
            (cgt.Subtraction, [(1, 2)], [3, 4]),
            (cgt.Octal, "0.77", [3, 4]),
            (cgt.GrundysGame, [3, 4]),
            (cgt.Col, "path:1..2"),
            (cgt.Domineering, [1, 2], 2),
            (cgt.Cram, [1, 2], 2),
            (cgt.Hex, [1, 2]),
            (cgt.Pipelayer, [2]),
            (cgt.DotsAndBoxes, 1, [1, 2]),
        ]
    },
}
SWEEP_COMMANDS = {
    "command": "rook 0..2 0..1 --where 'a >= b' --misere",
    "command-option": "hex 1..2 --swap --method search",
    "command-file": "col map.csv --ask value",
}


def matches():
    """The start of each stored match, and its options."""
    sea = {"size": 4, "fleet": [2]}
    starts = {name: cgt.catalogue(name).game() for name in CATALOGUE}
    starts |= {
        "nim": Nim(3, 4),
        "subtraction": cgt.Subtraction([1, 3], 9),
        "octal": cgt.Octal("0.77", 9),
        "grundys-game": cgt.GrundysGame(9),
        "hex-swap": cgt.Hex(3, 4, swap=True),
        "hex-begun": cgt.Hex(3).play("b2"),
        "dots-begun": next(iter(cgt.DotsAndBoxes(2).options()))[1],
        "col-begun": cgt.Col("grid:3x3").play("b2"),
        "edge-list": cgt.Col(STORED / "map.csv"),
        "geojson": cgt.Snort(STORED / "map.geojson"),
        "sum": Nim(3, 4) + Queen("E8"),
        "partizan-sum": (cgt.Domineering(3) + cgt.value("1/2") + Nim(2)).with_turn("right"),
        "own": take(9),
    }
    return {name: (start, {}) for name, start in starts.items()} | {
        "misere": (Nim(3, 4), {"misere": True}),
        "fleets": (cgt.Battleship(**sea), {"fleets": ["A1-A2", "C3-D3"]}),
    }


CATALOGUE = [
    "pompoms",
    "slice",
    "rook",
    "queen",
    "factor-multiple",
    "fifteens",
    "col",
    "snort",
    "hex",
    "pipelayer",
    "dots-and-boxes",
    "battleship",
    "submarines",
    "tic-tac-toe",
    "domineering",
    "cram",
]

# What the releases after the first store besides.
STARTS = {
    "clobber": "Clobber(2, 3)",
    "clobber-graph": "Clobber('path:4', left=['0', '2'], right=['1', '3'], turn='Right')",
    "impartial": "impartial_version(Clobber('xo|ox'))",
    "negative": "-Konane()",
    "nogo": "NoGo()",
    "amazons": "Amazons().play('a1-b1/b2')",
    "fission": "Fission()",
    "toads": "ToadsAndFrogs('tt..ff')",
    "backsliding": "ToadsAndFrogs('t.f', backsliding=True)",
    "toppling": "TopplingDominoes()",
    "node-kayles": "NodeKayles('path:5').play('0')",
    "arc-kayles": "ArcKayles()",
    "chomp": "Chomp(3, 4).play('c2')",
    "got-it": "GotIt(23, 4).play(3)",
    "fibonacci-nim": "FibonacciNim(20).play(2)",
    "euclid": "Euclid(25, 7)",
    "sim": "Sim().play('1-2')",
    "hackenbush": "Hackenbush('BRB', 'GG').play('a3')",
    "hackenbush-edges": "Hackenbush(edges=[('ground', 'a', 'B'), ('a', 'b', 'R')])",
    "slice": "Slice(pieces=[(2, 3), (1, 4)])",
    "battleship": "Battleship(size=4, fleet=[2, 2], touching='no')",
    "submarines": "Submarines()",
}
LATER_SWEEP_COMMANDS = {
    "clobber": "clobber 1..2 2",
    "impartial": "clobber 1 2..3 --impartial",
    "backsliding": "toads-and-frogs t.f --backsliding",
    "graph": "nogo path:2..3 --left 0",
    "chomp": "chomp 1..2 2",
    "ships": "battleship --size 3 --fleet 2",
}
