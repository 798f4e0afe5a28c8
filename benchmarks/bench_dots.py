"""Dots and Boxes. No peer solves it, so the baseline is a sweep over every set of lines of 3x3."""

from __future__ import annotations

import random
from functools import partial
from time import perf_counter

import numpy as np
from harness import UNLESS_LONG, Figure, Row

import cgt
from cgt.base.bits import bits
from cgt.engine import runtime
from cgt.games.dots_and_boxes.lattice import EDGE, lattice
from cgt.games.dots_and_boxes.solver.engines import KERNEL

SWEEP = "sweep of all 2**24 line sets of 3x3"
GAMES, SECONDS_A_MOVE = 100, 1.0


def sweep():
    import numba

    from cgt.engine.intrinsics import lowest_bit

    @numba.njit("int64(int64[:, ::1])")
    def margin(boxes):
        gain = np.zeros(1 << len(boxes), np.int8)
        for free in range(1, len(gain)):
            best, todo = -99, free
            while todo:
                line = lowest_bit(todo)
                todo &= todo - 1
                rest = free ^ 1 << line
                drawn, one, other = len(gain) - 1 - rest, boxes[line, 0], boxes[line, 1]
                closed = (drawn & one == one) + (drawn & other == other)
                best = max(best, closed + gain[rest] if closed else -gain[rest])
            gain[free] = best
        return gain[-1]

    board = lattice(3, 3)
    never = -1  # beyond the edge is a box whose sides are never all drawn
    sides = [[never if box == EDGE else board.sides[box] for box in pair] for pair in board.between]
    return partial(margin, np.array(sides))


def solver(rows: int, columns: int, ask: str = "value"):
    runtime.load(KERNEL)
    cgt.solve(cgt.DotsAndBoxes(2, 2))
    return lambda: cgt.solve(cgt.DotsAndBoxes(rows, columns), ask=ask).margin


def greedy(position: cgt.DotsAndBoxes, rng: random.Random) -> str:
    """Take a box if there is one, or else avoid drawing a third side."""
    board = position.board
    free = board.lines & ~position.drawn
    lacking = {
        line: min((board.sides[b] & free).bit_count() for b in board.between[line] if b != EDGE)
        for line in bits(free)
    }
    taking = [line for line, sides in lacking.items() if sides == 1]
    safe = [line for line, sides in lacking.items() if sides > 2]
    return board.names[rng.choice(taking or safe or list(lacking))]


def match(games: int = GAMES) -> tuple[str, bool]:
    """The player goes first in every other game."""
    runtime.load(KERNEL)
    wins, boxes, slowest = 0, 0, 0.0
    for game in range(games):
        position, rng, me = cgt.DotsAndBoxes(5, 5), random.Random(game), game % 2
        while not position.is_over:
            if position.turn == me:
                start = perf_counter()
                move = cgt.solve(position, time_limit=SECONDS_A_MOVE / 4).best_moves[0]
                slowest = max(slowest, perf_counter() - start)
            else:
                move = greedy(position, rng)
            position = position.play(move)
        wins += position.score()[me] > position.score()[1 - me]
        boxes += position.score()[me]
    found = f"won {wins} of {games}, {boxes / games:.1f} boxes of 25; slowest move {slowest:.2f} s"
    return found, wins >= 0.95 * games and slowest <= SECONDS_A_MOVE


def sweep_is_right(ours: int, theirs: int) -> bool:
    """The sweep is only a yardstick for the larger boards, whose margins are published."""
    return theirs == -3


def rows() -> list[Row | Figure]:
    yardstick = {"theirs": sweep, "against": SWEEP, "same": sweep_is_right}
    four = partial(solver, 4, 4)
    return [
        Row(
            "Dots and Boxes 3x3, margin and every best move",
            partial(solver, 3, 3, "value,moves"),
            sweep,
            SWEEP,
            target=10,
            expect=-3,
            repeat=3,
        ),
        Row(
            "Dots and Boxes 3x5, margin",
            partial(solver, 3, 5),
            target=1 / 300,
            expect=-1,
            **yardstick,
        ),
        Row("Dots and Boxes 4x4, margin", four, target=1 / 60, expect=0, **yardstick),
        Row("Dots and Boxes 4x4, two cores", four, four, "one core", 1.5, expect=0, threads=2),
        Figure("Dots and Boxes 5x5 against a greedy player", match, UNLESS_LONG),
    ]
