"""Pick a sheet's puzzles, in rising difficulty."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from functools import partial
from random import Random
from typing import NamedTuple

from cgt.model.game import Game
from cgt.model.kinds import kind_of
from cgt.worksheets.plan import DEEP, EASY, GUESSABLE, WARM_UP, Plan, Puzzle

_TRIES = 15  # for each puzzle
_CHOICE = 3  # positions gathered for each one that is used

Source = Callable[[Random], list[Game]]


class Difficulty(NamedTuple):
    """Which puzzles a sheet gets."""

    shares: Callable[[int], tuple[int, int]]
    """Of so many puzzles, how many are warm-ups and how many easy. The rest are deep."""
    fillers: tuple[int, ...]
    """The levels that make up the number, in order."""
    kept: Callable[[list[Game], int], list[Game]]
    """From a level's positions, small to large, those to choose so many from."""


def _smaller(pool: list[Game], wanted: int) -> list[Game]:
    return pool[: max(len(pool) // 2, wanted)]


def _larger(pool: list[Game], wanted: int) -> list[Game]:
    return _smaller(pool[::-1], wanted)[::-1]


DIFFICULTIES = {
    "easy": Difficulty(lambda n: (n // 2, n - n // 2), (EASY, WARM_UP, DEEP, GUESSABLE), _smaller),
    "medium": Difficulty(
        lambda n: (int(n > 2), n // 3), (DEEP, EASY, WARM_UP, GUESSABLE), lambda pool, _: pool
    ),
    "hard": Difficulty(lambda _: (0, 0), (DEEP, EASY, WARM_UP, GUESSABLE), _larger),
}


def choose(
    plan: Plan[Game], wanted: int, rng: Random, difficulty: str = "medium", onward: bool = False
) -> list[Puzzle]:
    """Puzzles in rising difficulty, as far as the game has them.

    With `onward` they are the plan's start and what arises from it, where that is quick to solve.
    """
    how = DIFFICULTIES[difficulty]
    found: list[tuple[int, Game]] = []
    others: list[Game] = []
    posed: list[Game] = []
    if onward and wanted and plan.is_small(plan.start):
        if (level := plan.level(plan.start)) is None:
            posed, wanted = [plan.start], wanted - 1
        else:
            found.append((level, plan.start))
    if onward:
        found += _positions(plan, partial(plan.endings, plan.start), wanted, found, how, rng)[0]
    if len(found) < wanted:
        more, others = _positions(plan, plan.candidates, wanted, found, how, rng)
        found += more
    found.sort(key=lambda pair: (pair[0], plan.size(pair[1])))
    # With hidden ships nobody is sure to win, so there is no asking who does.
    others = [p for p in others if p not in posed and not kind_of(p).is_hidden]
    spare = posed + _who_wins(plan, others, min(wanted - len(found), len(others)), how)
    return [*map(plan.who_wins, spare), *(plan.puzzle(position) for _, position in found)]


def _positions(
    plan: Plan[Game],
    source: Source,
    in_all: int,
    earlier: list[tuple[int, Game]],
    how: Difficulty,
    rng: Random,
) -> tuple[list[tuple[int, Game]], list[Game]]:
    """More positions with a move to find, each after its level; and some with none."""
    wanted = in_all - len(earlier)
    warm_ups, easy = how.shares(wanted)
    shares = {GUESSABLE: 0, WARM_UP: warm_ups, EASY: easy, DEEP: wanted - warm_ups - easy}
    pools, others = _gather(plan, source, shares, {_key(p) for _, p in earlier}, rng)
    taken = {level: min(share, len(pools[level])) for level, share in shares.items()}
    for level in how.fillers:
        taken[level] = min(len(pools[level]), taken[level] + wanted - sum(taken.values()))
    chosen: list[tuple[int, Game]] = []
    used: list[set[str]] = []
    for level in sorted(pools):
        for band in _bands(plan, pools[level], taken[level], how):
            answers = {
                p: set(map(str, plan.solve(p).best_moves or ())) for p in band[: 2 * _CHOICE]
            }
            best = min(answers, key=lambda p: (answers[p] in used, len(answers[p]) > 2))
            chosen.append((level, best))
            used.append(answers[best])
    return chosen, others


def _who_wins(plan: Plan[Game], pool: list[Game], wanted: int, how: Difficulty) -> list[Game]:
    """Neither always the same answer, nor the two in strict turns."""
    chosen: list[Game] = []
    for band in _bands(plan, pool, wanted, how):
        results = [plan.solve(position).result for position in chosen]
        chosen.append(min(band[:8], key=lambda p: results.count(plan.solve(p).result) // 2))
    return chosen


def _key(position: Game) -> Hashable:
    return type(position), position.mover, position.key()


def _gather(
    plan: Plan[Game], source: Source, shares: dict[int, int], used: set[Hashable], rng: Random
) -> tuple[dict[int, list[Game]], list[Game]]:
    """Different positions for each level, and those with no move to find.

    One is taken from each random game, so that no puzzle gives away another.
    """
    pools: dict[int, list[Game]] = {level: [] for level in shares}
    others: list[Game] = []
    levels: dict[Hashable, int | None] = {}
    for _ in range(_TRIES * sum(shares.values())):
        found: dict[int, Game] = {}
        candidates = source(rng)
        rng.shuffle(candidates)
        for position in candidates:
            key = _key(position)
            if key not in levels:
                levels[key] = plan.level(position)
                if levels[key] is None and not position.is_over:
                    others.append(position)
            if (level := levels[key]) is not None and key not in used:
                found.setdefault(level, position)
        if found:
            need = {n: (n != GUESSABLE, shares[n] / (len(pools[n]) + 0.1), n) for n in found}
            neediest = max(found, key=need.__getitem__)
            used.add(_key(found[neediest]))
            pools[neediest].append(found[neediest])
        if all(len(pools[level]) >= _CHOICE * share for level, share in shares.items()):
            break
    return pools, others


def _bands(plan: Plan[Game], pool: list[Game], number: int, how: Difficulty) -> list[list[Game]]:
    """The pool from small to large, cut into equal parts, each in the order of finding."""
    ranked = how.kept(sorted(pool, key=plan.size), number)
    cuts = [len(ranked) * i // (number or 1) for i in range(number + 1)]
    return [sorted(ranked[cuts[n] : cuts[n + 1]], key=pool.index) for n in range(number)]
