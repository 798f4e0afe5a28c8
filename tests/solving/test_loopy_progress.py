"""A winning move is left out, and a draw is spoken of, only where play can really repeat."""

import random
from dataclasses import dataclass

import networkx
import pytest

import cgt


@cgt.partizan(loopy=True)
def fox_and_geese(geese, fox, rows):
    def free(row, column):
        return 1 <= row <= rows and 1 <= column <= 6 and (row, column) not in {*geese, fox}

    forward = [
        (geese - {(row, column)} | {(row - 1, to)}, fox, rows)
        for row, column in sorted(geese)
        for to in (column - 1, column + 1)
        if free(row - 1, to)
    ]
    around = [(fox[0] + down, fox[1] + across) for down in (-1, 1) for across in (-1, 1)]
    return forward, [(geese, to, rows) for to in around if free(*to)]


FOX = fox_and_geese(frozenset({(6, 2), (6, 4), (6, 6)}), (1, 3), 6)
CACHE = cgt.Cache()


def winning_moves(position):
    return [
        move
        for move, option in position.options()
        if cgt.solve(option, ask="result", cache=CACHE).result == "loss"
    ]


def test_fox_and_geese_lists_every_winning_move():
    found, slower = cgt.retrograde(FOX), 0
    for position in found.positions[:300]:
        if found.result(position) == "win":
            winning = [move for move, after in position.options() if found.result(after) == "loss"]
            assert found.best_moves(position) == winning
            slower += len(winning) - len(found.optimal_moves(position))
    assert slower > 0


@pytest.mark.parametrize("side", ["left", "right"])
def test_fox_and_geese_has_no_word_of_a_draw(side):
    solution = cgt.solve(FOX.with_turn(side), ask="moves", cache=CACHE)
    assert solution.best_moves == winning_moves(solution.position)
    assert "draw" not in str(solution)


def test_a_draw_by_the_rules_is_not_blamed_on_endless_play():
    @dataclass(frozen=True)
    class Level(cgt.GoalGame, loopy=True):
        left: int
        turn: int = 0

        def options(self):
            return [("on", Level(self.left - 1, 1 - self.turn))] if self.left else []

        def winner(self):
            return None

    solution = cgt.solve(Level(20))
    assert solution.result == "draw"
    assert "endless" not in solution.explain()


@pytest.mark.parametrize("seed", range(30))
def test_any_choice_among_the_best_moves_ends_the_game(seed):
    rng = random.Random(seed)
    graph = networkx.DiGraph((a, b) for a in range(30) for b in range(a) if rng.random() < 0.12)
    graph.add_edges_from((rng.randrange(30), rng.randrange(30)) for _ in range(6))
    found, listed, kept = cgt.retrograde(graph), networkx.DiGraph(), networkx.DiGraph()
    for node, to in graph.edges:
        if {found.result(node), found.result(to)} == {"win", "loss"}:
            kept.add_edge(node, to)
            if found.result(node) == "loss" or to in found.best_moves(node):
                listed.add_edge(node, to)
    assert networkx.is_directed_acyclic_graph(listed)
    assert all(networkx.has_path(kept, to, node) for node, to in kept.edges - listed.edges)


def test_a_sum_of_loopy_games_without_cycles_lists_every_winning_move():
    heap = cgt.impartial(loopy=True)(lambda n: range(n))
    solution = cgt.solve(heap(3) + heap(6) + heap(7))
    assert list(map(str, solution.best_moves)) == ["1:1", "2:4", "3:5"]
    assert "circle" not in solution.explain()


def test_a_large_partizan_sum_lists_the_moves_that_stay_in_a_cycle_that_play_never_closes():
    @cgt.partizan(loopy=True)
    def shuttle(side, fuel):
        """Left goes to and fro, but Right's moves run out."""
        return [(1 - side, fuel)], [(side, fuel - 1)] if fuel else []

    solution = cgt.solve(shuttle(0, 30) + shuttle(0, 31) + cgt.Nim(4), ask="moves")
    assert solution.method.endswith("adding values")
    assert solution.best_moves == solution.position.moves()
    assert "circle" not in solution.explain()


@pytest.mark.parametrize("seed", range(25))
def test_any_choice_among_the_best_moves_ends_a_sum(seed):
    rng = random.Random(seed)
    graph = networkx.DiGraph((a, b) for a in range(9) for b in range(a) if rng.random() < 0.35)
    graph.add_edges_from((rng.randrange(9), rng.randrange(9)) for _ in range(3))
    play, cache = networkx.DiGraph(), cgt.Cache()
    tokens = [cgt.graph_game(graph, node) for node in graph]
    for position in (first + second for first in tokens for second in tokens):
        solution = cgt.solve(position, ask="moves", cache=cache)
        assert solution.result != "win" or solution.best_moves
        moves = {"win": solution.best_moves, "loss": position.moves(), "draw": []}[solution.result]
        play.add_edges_from((position, position.play(move)) for move in moves)
    assert networkx.is_directed_acyclic_graph(play)
