"""Exact odds for Battleship and Submarines: a closed form for few ships, a sweep for many."""

from __future__ import annotations

from importlib.util import find_spec

from cgt.engine.runtime import load, load_if_built
from cgt.games.ships.hidden.frontier import Sweep
from cgt.games.ships.hidden.odds import FRONTIER, answer
from cgt.games.ships.hidden.packing import Tally
from cgt.games.ships.hidden.task import HiddenTask
from cgt.games.ships.rules.battleship import Battleship
from cgt.games.ships.rules.position import ShipGame
from cgt.model.hooks import Solver

KERNEL = "cgt.games.ships.solver.compiled"
LOOKAHEAD = "cgt.games.ships.solver.lookahead"
_SMALL_CELLS = 36  # such a board is swept sooner than Numba loads
_CLOSED_FORM = "counting, with the last three ships in closed form"
# Each round allows the two methods about the same time: (kernel steps, frontier states).
_ROUNDS = ((6_000_000, 500_000), (150_000_000, 3_000_000), (4_000_000_000, 60_000_000))
_PLAIN_SHARE = 100  # what a state costs the plain sweep, in states of the other
_STATES_WITHOUT_NUMPY = 60_000  # under a second in a browser; past that, the odds are sampled


def solve(position: ShipGame, task: HiddenTask) -> None:
    answer(position, task, count)


def count(position: ShipGame, quick: bool = False) -> tuple[Tally, str] | None:
    """The tally by whichever method is cheap here, and its name; None if neither is.

    A `quick` count compiles nothing and gives up early. It takes any shortcut that is at hand,
    since players want only the tally.
    """
    packing = position.packing()
    if not find_spec("numpy"):  # as in a browser
        sweep = Sweep(packing, _STATES_WITHOUT_NUMPY)
        return (sweep.tally(), FRONTIER) if sweep.complete else None
    from cgt.games.ships.solver import closed_form, frontier

    for number, (steps, states) in enumerate(_ROUNDS[: -1 if quick else None]):
        sweep_first = not number and packing.size <= _SMALL_CELLS
        kernel = None
        if quick or not sweep_first:
            kernel = load(KERNEL) if number and not quick else load_if_built(KERNEL)
        if kernel or not sweep_first:
            found = closed_form.tally(position.sea, packing, steps, kernel and kernel.count)
            if found:
                return found, _CLOSED_FORM
        if found := frontier.tally(packing, states):
            return found, FRONTIER
        # The plain sweep starts at the hits, so it wins where they pin most ships down.
        if packing.required and (sweep := Sweep(packing, states // _PLAIN_SHARE)).complete:
            return sweep.tally(), FRONTIER
    return None


def warm_up() -> None:
    """Compile the count of ships, for both widths of lane, and the look-ahead."""
    from cgt.games.ships.solver import closed_form

    kernel, lookahead = load(KERNEL), load(LOOKAHEAD)
    if kernel and lookahead:
        for side in (3, 12):
            game = Battleship(size=side, fleet=[2])
            closed_form.tally(game.sea, game.packing(), _ROUNDS[0][0], kernel.count)
        lookahead.played_out([(0b011,), (0b110,)], 0, lambda ship: None, [0])


SOLVER = Solver(solve, warm_up=warm_up)
