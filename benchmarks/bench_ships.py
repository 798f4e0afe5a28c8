"""Battleship and Submarines: the odds beside a plain frontier program, and shots to win."""

from collections import defaultdict
from functools import partial
from random import Random

from harness import UNLESS_LONG, Figure, Row

import cgt
from cgt.games.ships.play.shooters import choose_shot

BASELINE = "plain Python, the count alone"
TARGET_MEAN = 44.0  # Broadside (github.com/AdminGodZ/Broadside) gives about 44.04


def plain_count(side, fleet):
    """Sweep the cells in reading order. A state is the covered cells ahead and the ships left."""
    lengths = sorted(set(fleet))
    states = {(0, tuple(map(fleet.count, lengths))): 1}
    for cell in range(side * side):
        row, column = divmod(cell, side)
        ships = [
            (kind, sum(1 << stride * i for i in range(length)))
            for kind, length in enumerate(lengths)
            for stride, start in ((1, column), (side, row))[: 1 + (length > 1)]
            if start + length <= side
        ]
        after = defaultdict(int)
        for (covered, left), ways in states.items():
            after[covered >> 1, left] += ways
            if not covered & 1:
                for kind, ship in ships:
                    if left[kind] and not covered & ship:
                        fewer = (*left[:kind], left[kind] - 1, *left[kind + 1 :])
                        after[(covered | ship) >> 1, fewer] += ways
        states = after
    return states[0, (0,) * len(lengths)]


def baseline(side, *fleet):
    return partial(plain_count, side, fleet)


def odds(game, **options):
    cgt.solve(cgt.Battleship())  # loads the kernel; `solve` keeps no results between calls

    def work():
        solution = cgt.solve(game, **options)
        assert sum(solution.cover.values()) == sum(game.sea.fleet) * solution.layouts
        return solution.layouts

    return work


def after(shots):
    """A game of likeliest-cell play after this many shots."""
    view = cgt.Battleship()
    fleet = cgt.Fleet.random(view, 2)
    for _ in range(shots):
        view = fleet.shoot(view, cgt.solve(view, ask="moves").best_moves[0])
    return view


def odds_after(shots):
    return odds(after(shots))


def slowest_in_play(games=20):
    """The slowest `solve` with shots in, over whole games, beside the empty board's."""
    from timeit import repeat

    def seconds(view):
        return min(repeat(partial(cgt.solve, view), number=1, repeat=3))

    start, rng, times = cgt.Battleship(), Random(0), []
    empty = seconds(start)
    for _ in range(games):
        fleet, view = cgt.Fleet.random(start, rng), start
        while not (view := fleet.shoot(view, choose_shot(view, "best-odds", rng))).is_over:
            times.append(seconds(view))
    times.sort()
    median = times[len(times) // 2]
    found = (
        f"median {1000 * median:.1f} ms and slowest {1000 * times[-1]:.0f} ms of {len(times)} "
        f"positions; empty board {1000 * empty:.0f} ms"
    )
    return found, median < empty


def mean_shots(games):
    shots = cgt.simulate(cgt.Battleship(), games, shooters="best-odds", seed=0)
    low, high = shots.interval("best-odds")
    found = f"{shots.mean('best-odds'):.2f}, 95% interval {low:.2f} to {high:.2f}"
    return f"{found}; target under {TARGET_MEAN}", high < TARGET_MEAN


def strategy(size, *fleet):
    game = cgt.Battleship(size=size, fleet=fleet)
    return lambda: cgt.solve(game, ask="moves,value").expected_shots


def rows():
    return [
        Row(
            "Battleship, the count and all 100 odds",
            partial(odds, cgt.Battleship()),
            partial(baseline, 10, 5, 4, 3, 3, 2),
            against=BASELINE,
            target=1000,
            expect=15_046_987_768,
        ),
        Row(
            "Battleship, no touching",
            partial(odds, cgt.Battleship(touching="no")),
            expect=1_925_751_392,
            repeat=3,
        ),
        Row(
            "Submarines, the count and all 36 odds",
            partial(odds, cgt.Submarines()),
            partial(baseline, 6, 3, 3, 2, 2, 2, 1, 1),
            against=BASELINE,
            expect=2_406_238_656,
            repeat=3,
        ),
        *(Row(f"Battleship after {n} shots", partial(odds_after, n), repeat=3) for n in (5, 20)),
        Figure("Battleship, the odds all through 20 games", slowest_in_play),
        Row("Battleship 6x6 with one ship of 3, the best strategy", partial(strategy, 6, 3)),
        Figure("Battleship, mean shots over 8,000 fleets", partial(mean_shots, 8000), UNLESS_LONG),
    ]
