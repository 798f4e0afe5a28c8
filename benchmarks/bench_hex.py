"""Hex: every winning opening beside benzene, and games against OpenSpiel's MCTS bot.

Set BENZENE to the path of benzene's program `mohex` (cgao3/benzene-vanilla-cmake). Its own list of
winning moves skips inferior cells, so it is asked to solve each opening, up to a half turn.
Set CGT_LONG=1 to run the row for 8x8, which is long.
"""

import os
import subprocess
from functools import partial
from importlib.util import find_spec
from time import perf_counter

from harness import UNLESS_LONG, Figure, Row

import cgt
from cgt.model.working import Resistance

BENZENE = os.environ.get("BENZENE", "")

# The solved openings of the University of Alberta's Hex group, which come with benzene.
OPENINGS = {
    6: "a3 a4 a5 a6 b2 b3 b4 b5 c2 c3 c4 c5 d2 d3 d4 d5 e2 e3 e4 e5 f1 f2 f3 f4",
    7: "a4 a6 a7 b3 b4 b5 b6 c2 c3 c4 c5 c6 d3 d4 d5 e2 e3 e4 e5 e6 f2 f3 f4 f5 g1 g2 g4",
}
OPENINGS_8X8 = (
    "a5 a7 a8 b3 b4 b5 b6 b7 c3 c4 c5 c6 d3 d4 d5 d6 "
    "e3 e4 e5 e6 f3 f4 f5 f6 g2 g3 g4 g5 g6 h1 h2 h4"
)
GAMES, SECONDS_A_MOVE = 100, 0.03


def load_kernels():
    cgt.solve(cgt.Hex(6).play("c3"))
    cgt.solve(cgt.Hex(13).play("g7"))


def our_openings(size):
    load_kernels()
    return lambda: sorted(cgt.solve(cgt.Hex(size)).best_moves)


def our_openings_of_8x8():
    load_kernels()
    limits = {"time_limit": 7200, "memory_limit": 8000}
    return lambda: sorted(cgt.solve(cgt.Hex(8), **limits).best_moves or ())


def our_result(size):
    load_kernels()
    return lambda: cgt.solve(cgt.Hex(size).play("d4"), ask="result").result


def benzene(size):
    """Start benzene, untimed. Returns a function that says whether an opening wins."""
    process = subprocess.Popen(
        [BENZENE, "--quiet", "--use-logfile=0"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
    )

    def ask(command):
        print(command, file=process.stdin, flush=True)
        reply = "".join(iter(lambda: process.stdout.readline().strip(), ""))
        if not reply.startswith("="):
            raise RuntimeError(f"benzene answered {command!r} with {reply!r}")
        return reply[1:].strip()

    def winners(openings):
        found = []
        for opening in openings:
            ask(f"play b {opening}")
            found += [opening] * (ask("dfpn-solve-state w") == "black")
            ask("undo")
        process.communicate("quit\n")
        return found

    ask(f"boardsize {size} {size}")
    return winners


def their_openings(size):
    winners, names = benzene(size), cgt.Hex(size).board.names
    turned = dict(zip(names[: (len(names) + 1) // 2], reversed(names), strict=False))
    return lambda: sorted({move for won in winners(turned) for move in (won, turned[won])})


def their_result(size):
    winners = benzene(size)
    return lambda: "loss" if winners(["d4"]) else "win"


def our_move(position):
    solution = cgt.solve(position, time_limit=SECONDS_A_MOVE)
    return (
        solution.best_moves or solution.suggested_moves or solution.working.get(Resistance).moves
    )[0]


def match():
    """Each side has the same limit for every move, and plays Black in half of the games."""
    import pyspiel

    load_kernels()
    game, wins = pyspiel.load_game("hex(board_size=9)"), 0
    seconds, moves = [0.0, 0.0], [0, 0]
    for number in range(GAMES):
        evaluator = pyspiel.RandomRolloutEvaluator(1, number)
        bot = pyspiel.MCTSBot(
            game, evaluator, 2.0, 10**9, 1000, True, number, False,
            max_wall_clock_time=SECONDS_A_MOVE,
        )  # fmt: skip
        position, state, us = cgt.Hex(9), game.new_initial_state(), number % 2
        names = position.board.names
        while not position.is_over:
            ours, start = position.turn == us, perf_counter()
            move = our_move(position) if ours else names[bot.step(state)]
            seconds[ours] += perf_counter() - start
            moves[ours] += 1
            position = position.play(move)
            state.apply_action(names.index(move))
        if state.returns()[position.winner()] != 1:
            raise RuntimeError(f"OpenSpiel has another winner in {position!r}")
        wins += position.winner() == us
    theirs, ours = (1000 * spent / made for spent, made in zip(seconds, moves, strict=True))
    found = f"{wins} of {GAMES} won; {ours:.0f} ms a move against {theirs:.0f} ms"
    return found, wins >= 0.8 * GAMES and ours <= theirs


def rows():
    def beside(side, size, target=None):
        return (
            {"theirs": partial(side, size), "against": "benzene", "target": target}
            if BENZENE
            else {}
        )

    return [
        *(
            Row(
                f"Hex {size}x{size}, all {len(known.split())} winning openings",
                partial(our_openings, size),
                expect=known.split(),
                **beside(their_openings, size, target=1),
            )
            for size, known in OPENINGS.items()
        ),
        Row("Hex 7x7, d4 wins", partial(our_result, 7), expect="loss", **beside(their_result, 7)),
        Row(
            "Hex 7x7, all winning openings on two threads",
            partial(our_openings, 7),
            partial(our_openings, 7),
            against="one thread",
            target=1.5,
            threads=2,
        ),
        Row(
            "Hex 8x8, all 32 winning openings on two threads",
            our_openings_of_8x8,
            expect=OPENINGS_8X8.split(),
            threads=2,
            skip=UNLESS_LONG,
        ),
        Figure(
            "Hex 9x9 against OpenSpiel's MCTS bot at equal time",
            match,
            skip=UNLESS_LONG if find_spec("pyspiel") else "open_spiel is not installed",
        ),
    ]
