"""Impartial games in misère play, through their forms."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from cgt.base.limits import checkpoint
from cgt.model.cache import Cache
from cgt.model.entry import solver_of
from cgt.model.game import Move
from cgt.model.impartial import ImpartialFunction, ImpartialGame
from cgt.model.sums import PartMove, Sum
from cgt.model.task import ImpartialTask, Task
from cgt.search.misere import MisereSearch, NimHeap
from cgt.solving.methods import work_on
from cgt.values.misere import Genus, MisereValue

Games = tuple[ImpartialGame, ...]

_OPTIONS_SEEN = 100


class NimHeaps(NamedTuple):
    """A position that is played exactly as these Nim heaps, which may be of any size."""

    sizes: Sequence[int]
    move: Callable[[int, int], Move]  # from a heap's size before and after


def form_of(position: ImpartialGame, cache: Cache) -> MisereValue:
    """The misère canonical form."""
    return _search_in(cache).form(_sum(_with_bare_heaps(position)))


def genus_of(position: ImpartialGame, cache: Cache) -> Genus:
    """The genus, which is often far cheaper than the form."""
    return _search_in(cache).genus(_sum(_with_bare_heaps(position)))


def find_form(position: Any, task: ImpartialTask) -> None:
    """Fill in the form. The result comes first, since it is often far cheaper."""
    found = work_on(position, task.related(ImpartialTask, "result"))
    task.result = found.result
    for method in found.methods:
        task.using(method)
    task.value = form_of(position, task.cache)
    task.using("misère canonical forms")


def splits(position: ImpartialGame) -> bool:
    """Whether a position is known to be a sum, or to fall into one."""
    if type(position).components is not ImpartialGame.components:
        return True
    if type(position) is not ImpartialFunction:
        return False
    return any(type(option) is Sum for _, option in islice(position.options(), _OPTIONS_SEEN))


def solve(position: ImpartialGame, task: Task) -> None:
    """Fill in the result and the winning moves of a position that has parts, or may split."""
    search = _search_in(task.cache)
    search.method = "the genus"
    try:
        if task.result is None and (task.needs("result") or task.needs("moves")):
            task.result = "win" if search.wins(_sum(_with_bare_heaps(position))) else "loss"
        if task.needs("moves"):
            task.set_moves(_winning_moves(position, search) if task.result == "win" else ())
    finally:
        if task.result is not None:
            task.using(search.method)


def _search_in(cache: Cache) -> MisereSearch:
    return cache.table("misère", MisereSearch)


def _nim_heaps(part: ImpartialGame) -> NimHeaps | None:
    hook = solver_of(part).nim_heaps
    return NimHeaps(*hook(part)) if hook else None


def _with_bare_heaps(*games: ImpartialGame) -> Games:
    terms: list[ImpartialGame] = []
    for game in games:
        for part in game.parts if type(game) is Sum else [game]:
            heaps = _nim_heaps(part)
            terms += [part] if heaps is None else map(NimHeap, heaps.sizes)
    return tuple(terms)


def _sum(terms: Games) -> ImpartialGame:
    return terms[0] if len(terms) == 1 else Sum(terms)


def _winning_moves(position: ImpartialGame, search: MisereSearch) -> Iterator[Move]:
    if type(position) is not Sum:
        yield from _moves_beside(position, (), search)
        return
    for index, part in enumerate(position.parts):
        others = _with_bare_heaps(*position.parts[:index], *position.parts[index + 1 :])
        for move in _moves_beside(part, others, search):
            yield PartMove(index + 1, move)


def _moves_beside(part: ImpartialGame, others: Games, search: MisereSearch) -> Iterator[Move]:
    heaps = _nim_heaps(part)
    if heaps is None:
        for move, option in part.options():
            checkpoint()
            if not search.wins(_sum((*others, option))):
                yield move
        return
    for size in dict.fromkeys(heaps.sizes):
        rest = list(heaps.sizes)
        rest.remove(size)
        left = _losing_heap((*others, *map(NimHeap, rest)), size, search)
        if left < size:
            yield heaps.move(size, left)


def _losing_heap(rest: Games, below: int, search: MisereSearch) -> int:
    """Beside any game exactly one Nim heap loses. It is not looked for from `below` up."""
    for size in range(below):
        checkpoint()
        if not search.wins(Sum((*rest, NimHeap(size)))):
            return size
        if (known := search.losing_heap(Sum(rest))) is not None:
            return known
    return below
