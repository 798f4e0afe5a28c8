"""The plain alpha-beta search, against minimax on random games."""

import random
from dataclasses import dataclass
from functools import cache

import pytest

import cgt


def arcs(seed, node):
    """Each move as the node that it reaches, its points and whether it earns another turn."""
    chance = random.Random(seed * 1000 + node)
    count = min(node, chance.randint(0 if node < 12 else 2, 4))
    targets = chance.sample(range(max(node - 8, 0), node), count)
    return [(target, chance.randint(-3, 5), chance.random() < 0.25) for target in targets]


@dataclass(frozen=True)
class Points(cgt.ScoringGame):
    seed: int
    node: int = 40
    points: tuple = (0, 0)
    turn: int = 0

    def options(self):
        for node, won, again in arcs(self.seed, self.node):
            points = tuple(p + won * (i == self.turn) for i, p in enumerate(self.points))
            yield node, Points(self.seed, node, points, self.turn ^ (not again))

    def score(self):
        return self.points

    def key(self):
        return self.seed, self.node


@dataclass(frozen=True)
class Race(cgt.GoalGame):
    seed: int
    node: int = 40
    turn: int = 0

    def options(self):
        for node, _, again in arcs(self.seed, self.node):
            yield node, Race(self.seed, node, self.turn ^ (not again))

    def winner(self):
        return (self.node + self.seed) % 2 if self.node in (1, 2, 7, 16) else None


@cache
def minimax(position, misere=False):
    """The final margin or result of the first player."""
    values = [minimax(option, misere) for _, option in position.options()]
    if values:
        return min(values) if position.turn else max(values)
    if isinstance(position, Points):
        return position.points[0] - position.points[1]
    return {0: 1, 1: -1, None: 0}[position.winner()] * (-1 if misere else 1)


def result(value):
    return "win" if value > 0 else "loss" if value < 0 else "draw"


@pytest.mark.parametrize("seed", range(12))
def test_margins_and_best_moves_are_those_of_minimax(seed):
    start, known = Points(seed, 24, (seed % 3, 1)), cgt.Cache()
    margin = minimax(start)
    assert cgt.solve(start, ask="result", cache=known).result == result(margin)
    solution = cgt.solve(start, cache=known)
    assert solution.margin == margin
    assert solution.best_moves == [move for move, to in start.options() if minimax(to) == margin]


@pytest.mark.parametrize("misere", [False, True])
def test_results_and_best_moves_are_those_of_minimax(misere):
    for start in map(Race, range(25)):
        value, solution = minimax(start, misere), cgt.solve(start, misere=misere)
        keeping = [move for move, option in start.options() if minimax(option, misere) == value]
        assert (solution.result, solution.best_moves) == (result(value), keeping * (value >= 0))


def test_asking_only_for_the_result_searches_less():
    start, brief, whole = Points(1, 30, (50, 0)), cgt.Cache(), cgt.Cache()
    cgt.solve(start, ask="result", cache=brief, method="search")
    cgt.solve(start, cache=whole, method="search")
    assert len(brief) < len(whole) / 2


def test_bounds_are_saved_and_loaded(tmp_path):
    start, known = Points(3, 24), cgt.Cache()
    cgt.solve(start, ask="result", cache=known)
    known.save(tmp_path / "cache.json")
    assert cgt.solve(start, cache=cgt.Cache.load(tmp_path / "cache.json")).margin == minimax(start)
