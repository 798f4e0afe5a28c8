"""Which prover and which player to use, and how the time is shared between them."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Sequence
from typing import Any

from cgt.base.errors import LimitReached
from cgt.base.limits import limits, time_left
from cgt.engine.runtime import load, run, run_here, threads
from cgt.games.hex.rules import Hex
from cgt.games.hex.solver.estimates import MOST_GAMES, TREE, Estimate, by_filling, by_tree
from cgt.games.hex.solver.findings import Findings, investigate
from cgt.games.hex.solver.graphs import filled
from cgt.games.hex.solver.proof import WORD_CELLS, Prover
from cgt.games.hex.solver.small import SmallProver

KERNELS = "cgt.games.hex.solver.large"  # it holds both compiled provers

SMALL = 25  # empty cells; up to here plain Python is quicker than loading the kernels
_SMALL_ALLOWANCE = 10_000  # positions, on a larger board
ALWAYS_PROVED_CELLS = 49  # live cells; with no time limit, a proof of this size is always finished
_MIN_CELLS_FOR_THREADS = 30  # live cells
_MOST_THREADS = 16

# For anything larger, when no limit is given.
_PROVING_SECONDS = 4.0
_PLAYING_SECONDS = 1.5
_MOST_PLAYING_SECONDS = 10.0
_MIN_SECONDS_FOR_WINDOWS = 0.1  # seconds


def prove(found: Findings) -> None:
    """Add to the findings, leaving time to estimate if they stay incomplete."""
    position = found.position
    empty = position.empty.bit_count()
    stones = position.board.size - empty
    left = time_left()
    is_short_of_time = left is not None and left < _MIN_SECONDS_FOR_WINDOWS
    if empty > WORD_CELLS and (
        is_short_of_time or 3 * stones < min(position.rows, position.columns)
    ):
        return  # too little time to set windows up, or too few stones to win inside one
    live = _live_cells(position)
    reserve = _reserve_for_playing(live)
    if empty <= SMALL < position.board.size:
        prover = SmallProver(position, _SMALL_ALLOWANCE)
        run_here(investigate, found, [prover], seconds=_time_left_minus(reserve))
    if found.complete:
        return
    kernels = _loaded(KERNELS, position, _time_left_minus(reserve))
    provers = _provers(kernels, found, live)
    must_finish = live <= (SMALL if kernels is None else ALWAYS_PROVED_CELLS)
    runner = run_here if kernels is None else run
    seconds = _PROVING_SECONDS if left is None and not must_finish else _time_left_minus(reserve)
    runner(investigate, found, provers, seconds=seconds)
    if left is not None and found.winning and not found.complete:  # no estimate is needed now
        runner(investigate, found, provers, seconds=_time_less_stopping(time_left() or 0.0))


def estimate(found: Findings) -> Estimate:
    """Rank the moves that are not known to lose, in whatever time is left."""
    guess = Estimate(found.ranked(found.unsettled))
    with until_time_is_up():
        left = time_left()
        tree = _loaded(TREE, found.position, left and 0.7 * left)
        left = time_left()
        seconds = (
            _PLAYING_SECONDS
            if left is None
            else min(_time_less_stopping(left), _MOST_PLAYING_SECONDS)
        )
        if tree is None:
            by_filling(guess, found.position, seconds)
        elif seconds > 0:
            run(by_tree, guess, found.position, MOST_GAMES, seconds=seconds)
    return guess


@contextlib.contextmanager
def until_time_is_up() -> Iterator[None]:
    """End a block quietly at a time limit, for work that keeps what it has found so far."""
    try:
        yield
    except LimitReached as error:
        if error.limit != "time":
            raise


def _provers(kernels: Any, found: Findings, live: int) -> Sequence[Prover]:
    position = found.position
    if kernels is None:
        return [SmallProver(position)]
    if position.empty.bit_count() > WORD_CELLS:
        return [kernels.LargeProver(position)]
    size = threads() if found.wanted == "all moves" and live > _MIN_CELLS_FOR_THREADS else 1
    return list(kernels.CompiledProver.team(position, min(size, _MOST_THREADS)))


def _live_cells(position: Hex) -> int:
    stones, _, winner, _ = filled(position.board, position.black, position.white)
    return 0 if winner is not None else position.board.size - (stones[0] | stones[1]).bit_count()


def _reserve_for_playing(live: int) -> float:
    left = time_left() or 0.0
    return min(0.5 * left, 2.0) if live <= WORD_CELLS else min(0.8 * left, _MOST_PLAYING_SECONDS)


def _time_left_minus(reserve: float) -> float | None:
    """The time left, less a reserve of seconds; None if there is no limit."""
    left = time_left()
    return None if left is None else max(left - reserve, 1e-6)


def _time_less_stopping(left: float) -> float:
    """The time left, less what it takes to stop a kernel and answer on a busy machine."""
    return left - min(0.2 * left, 0.25) - 0.001


def _loaded(module: str, position: Hex, seconds: float | None) -> Any:
    """Load a module of kernels. Return None for a small board, or if they are not ready in time.

    In that case they go on compiling in the background.
    """
    if position.board.size > SMALL:
        with until_time_is_up(), limits(seconds or None):
            return load(module)
    return None


def build_kernels() -> None:
    load(KERNELS)
    load(TREE)
