"""The plain search for hidden games: count the layouts, then choose a shot."""

from __future__ import annotations

from collections.abc import Callable
from math import inf
from random import Random
from typing import Any

from cgt.base.errors import InputError, LimitReached, TooLarge
from cgt.base.limits import limits, report, spare_memory, time_left
from cgt.games.ships.hidden.endgame import best_strategy
from cgt.games.ships.hidden.frontier import Sweep
from cgt.games.ships.hidden.game import HiddenGame
from cgt.games.ships.hidden.packing import Tally
from cgt.games.ships.hidden.sampling import Sampler
from cgt.games.ships.hidden.task import HiddenTask, NoOptimum, Optimum, Sampling

Counter = Callable[[Any], tuple[Tally, str] | None]
"""Gives a position's tally and the name of the method; None if it is too large to count."""

FRONTIER = "counting over the board's frontier"
_MOST_STATES, _BYTES_A_STATE = 20_000_000, 300
# The most layouts and states for which the best strategy is sought. Unasked, that may take a
# second on a small board, and on a large one no longer than counting does.
_ASKED, _SMALL_BOARD, _LARGE_BOARD = (10_000, inf), (200, 60_000), (30, 600)
_SMALL_CELLS = 25
_GLANCE = 2_000  # placements tried in looking for one layout, before counting them all
_BATCH, _WORTH, _MOST_PIECES = 500, 20_000, 2_000_000  # the last is over all samples
_SHORTEST_LIMIT, _SAMPLING_SECONDS = 1.0, 2.0


def solve(position: HiddenGame, task: HiddenTask) -> None:
    """Find the odds and the best shots from the rules alone."""
    answer(position, task, _count)


def _count(position: HiddenGame) -> tuple[Tally, str] | None:
    sweep = Sweep(position.packing(), min(_MOST_STATES, spare_memory() // _BYTES_A_STATE))
    return (sweep.tally(), FRONTIER) if sweep.complete else None


def answer(position: HiddenGame, task: HiddenTask, count: Counter) -> None:
    """Finish the task with this way of counting, or by sampling where it gives up."""
    names = position.cell_names
    counted = _in_time(position, count)
    if counted is None:
        cover = _estimate(position, task)
    else:
        tally, method = counted
        if not tally.layouts:
            raise InputError(position.contradiction(lambda other: _fits(other, count)))
        task.using(method)
        task.layouts, cover = tally.layouts, tally.cover(len(names))
    task.cover = dict(zip(names, cover, strict=True))
    task.set_moves(names[cell] for cell in likeliest(cover, position.shot_cells))
    if counted is not None and task.best_moves:
        _endgame(position, task, counted[0])


def _in_time(position: HiddenGame, count: Counter) -> tuple[Tally, str] | None:
    """The count, unless it would leave no time to sample before the limit."""
    left = time_left()
    if left is None or left < _SHORTEST_LIMIT:
        return count(position)
    try:
        with limits(left - min(left / 3, _SAMPLING_SECONDS)):
            return count(position)
    except LimitReached as error:
        if error.limit != "time":
            raise
        return None


def likeliest(cover: list[int], shot: int) -> list[int]:
    """The cells not yet shot that most layouts cover; none if no layout covers any."""
    chances = {cell: n for cell, n in enumerate(cover) if n and not (shot >> cell) & 1}
    most = max(chances.values(), default=0)
    return [cell for cell, n in chances.items() if n == most]


def _fits(position: HiddenGame, count: Counter) -> bool:
    """Whether a layout fits. What is too large to count gets the benefit of the doubt."""
    if next(position.packing().layouts(_GLANCE), None) is not None:
        return True
    counted = count(position)
    return counted is None or counted[0].layouts > 0


def sampled(position: HiddenGame, rng: Random, worth: int = _WORTH) -> Sampler:
    """Samples that tell as much as `worth` even ones, or as many as there is time for."""
    packing = position.packing()
    sampler, pieces = Sampler(packing, rng), sum(group.copies for group in packing.groups)
    while sampler.samples * pieces <= _MOST_PIECES:
        try:
            sampler.sample(min(_BATCH, worth))
        except LimitReached as error:  # on a slow machine the limit may fall within a batch
            if error.limit != "time" or not sampler.worth:
                raise
            break
        left = time_left()
        if sampler.worth >= worth or (sampler.worth and left is not None and left < 0.15):
            break
    if not sampler.worth:
        raise TooLarge(
            "This position is too large to count, and sampling found no layout that fits. "
            "Check the replies, or choose a roomier board."
        )
    return sampler


def _estimate(position: HiddenGame, task: HiddenTask) -> list[int]:
    report("The layouts cannot be counted here, so they are sampled.")
    sampler = sampled(position, Random(0))
    task.using("weighted sampling")
    task.estimated, task.layouts = True, sampler.layouts()
    errors = sampler.layouts_error(), sampler.odds_error()
    task.working.add(Sampling(sampler.samples, sampler.worth, *errors))
    return sampler.cover()


def _endgame(position: HiddenGame, task: HiddenTask, tally: Tally) -> None:
    """Replace the likeliest cells by the proved best ones, if the search is small or asked for."""
    names, shot = position.cell_names, position.shot_cells
    asked = task.explicit and "value" in task.ask
    most, patience = _ASKED if asked else _LARGE_BOARD if names[_SMALL_CELLS:] else _SMALL_BOARD
    if asked:  # This stands if a limit stops the search.
        task.working.add(NoOptimum(stopped=tally.layouts <= most))
    if tally.layouts > most or not (asked or "moves" in task.ask):
        return
    layouts = list(position.packing().using(tally).layouts())
    found = best_strategy(layouts, shot, position.news, patience)
    if asked:
        task.working.add(NoOptimum(stopped=False))
    if found is not None:
        hits = sum((piece & ~shot).bit_count() for piece in layouts[0])
        task.using("a search of every strategy")
        task.set_moves(names[cell] for cell in found.cells)
        hunt = [names[cell] for cell in found.hunt]
        task.working.add(Optimum(found.misses + hits, found.misses, hunt))
