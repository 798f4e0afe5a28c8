"""Sim."""

import re
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from itertools import combinations

from cgt import Diagram, GoalGame, InputError
from cgt.ext import Call, describe

LINES = tuple(combinations(range(6), 2))
NAMES = tuple(f"{a + 1}-{b + 1}" for a, b in LINES)
_AT = [[LINES.index((min(a, b), max(a, b))) if a != b else -1 for b in range(6)] for a in range(6)]
_TRIANGLES = [(_AT[a][b], _AT[a][c], _AT[b][c]) for a, b, c in combinations(range(6), 3)]


@dataclass(frozen=True, slots=True, repr=False)
class Sim(GoalGame):
    """Six dots. `lines` has B, R or a full stop for each of 1-2, 1-3 and so on to 5-6.

    >>> import cgt
    >>> cgt.Sim().play("1-2", "4-5", "3-2", "5-6", "1-3").winner()
    1
    """

    lines: str = "." * 15
    players = ("Blue", "Red")

    def __post_init__(self) -> None:
        if len(self.lines) != 15 or self.lines.strip("BR.") or self.turn not in (0, 1):
            raise InputError("Sim has 15 lines, each B, R or a full stop, and Blue moves first.")

    @property
    def turn(self) -> int:
        return self.lines.count("B") - self.lines.count("R")

    def options(self) -> Iterator[tuple[str, "Sim"]]:
        for i, name in enumerate(NAMES):
            if self.lines[i] == ".":
                yield name, type(self)(self.lines[:i] + "BR"[self.turn] + self.lines[i + 1 :])

    def step(self, text: str) -> tuple[str, "Sim"]:
        dots = re.fullmatch(r"(\d)[-,\s]*(\d)", text)
        return GoalGame.step(self, "-".join(sorted(dots.groups())) if dots else text)

    def winner(self) -> int | None:
        lines = self.lines
        closed = (lines[a] for a, b, c in _TRIANGLES if lines[a] == lines[b] == lines[c] != ".")
        return {"B": 1, "R": 0, None: None}[next(closed, None)]

    def key(self) -> Hashable:
        """The lines once the dots are sorted by the colours at them."""
        colours = [[self.lines[line] if line >= 0 else "" for line in row] for row in _AT]
        order = sorted(range(6), key=lambda dot: sorted(colours[dot]))
        return "".join([colours[order[a]][order[b]] for a, b in LINES])

    def _picture_(self) -> Diagram:
        colours = ({"B": "blue", "R": "red"}.get(line) for line in self.lines)
        edges = [(a + 1, b + 1, colour) for (a, b), colour in zip(LINES, colours, strict=True)]
        return Diagram.graph(edges, clicks={("edge", i): name for i, name in enumerate(NAMES)})

    def _call_(self) -> Call:
        return Call(self.lines) if self.lines.strip(".") else Call()

    def __str__(self) -> str:
        drawn = list(zip(NAMES, self.lines, strict=True))
        blue, red = (" ".join(name for name, line in drawn if line == mark) for mark in "BR")
        return f"Sim, blue {blue}, red {red or 'none'}" if blue else "Sim"


describe(
    Sim,
    summary="Colour lines, but make no triangle of your colour.",
    rules="There are six dots. On your turn, join two of them with a line of your colour. Blue "
    "moves first. Whoever completes a triangle of their own colour, between three dots, loses.",
    notation="the two dots, as in 2-5.",
    arguments=[],
    example="",
    samples=("--moves '1-2 3-4 1-3 2-5 4-6 1-6 2-4'",),
)
