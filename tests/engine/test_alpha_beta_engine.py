"""The compiled search for goals and scores, against the plain search of the same rules."""

import random
import time

import pytest

import cgt
from cgt.kinds.scoring.game import lead
from cgt.model.task import RESULTS, Task
from cgt.rulesets import contest_solver
from cgt.rulesets.contest_solver import CompiledSearch

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


@pytest.fixture(autouse=True)
def no_first_try_in_python(monkeypatch):
    monkeypatch.setattr(contest_solver, "_python_answers", lambda position, task: False)


def place(at):
    for cell in cgt.each(at.empty):
        yield at.placed(cell)


def spans(at):
    left = at.cells & ~at.step(at.cells, 0, 1)
    right = at.cells & ~at.step(at.cells, 0, -1)
    return at.side == 0 and at.group(at.mine & left, at.mine) & right != 0


maker_breaker = cgt.board_game(goal=spans, stuck="right", symmetry="flips")(place)


@cgt.board_game(impartial=True, scoring="min", symmetry="all")
def dominate(at):
    for vertex in cgt.each(at.cells):
        new = (vertex | at.beside(vertex)) & at.empty
        if new:
            yield at.placed(new).scored(1)


@cgt.board_game(goal=cgt.in_a_row(3), stuck="win", kinds=["kq"], hand=3)
def crowns(at):
    """Place a piece from your hand; or crown one and move again; or let a king capture and go."""
    if at.hand:
        for cell in cgt.each(at.empty):
            yield at.placed(cell).spent()
    for piece in cgt.each(at.mine & at.kind(0) & at.beside(at.theirs)):
        yield at.promoted(piece).again() if at.their_hand < 2 else at.promoted(piece, kind=1)
    for king in cgt.each(at.mine & at.kind(1)):
        for target in cgt.each(at.beside(king) & at.theirs):
            yield at.moved(king, target).blocked(king)


def along_play(start, skip=0, seed=0):
    chance, position = random.Random(seed), start
    while not position.is_over:
        skip -= 1
        if skip < 0:
            yield position
        position = chance.choice(list(position.options()))[1]


def agrees(positions, misere=False):
    plain, compared = cgt.Cache(), 0
    for position in positions:
        expected = cgt.solve(position, method="search", misere=misere, cache=plain)
        search = CompiledSearch(position, Task(misere=misere))
        value = search.value(position)
        if expected.margin is None:
            assert RESULTS[value] == expected.result, position
        else:
            assert value + lead(position, position.mover) == expected.margin, position
        if expected.margin is not None or expected.result != "loss":
            assert list(search.moves_reaching(position, value)) == expected.best_moves, position
        compared += search.workspace.steps > 0
    return compared > 1


@pytest.mark.parametrize("misere", [False, True])
@pytest.mark.parametrize(
    ("start", "skip"),
    [
        (cgt.ConnectFour(4, 4), 5),
        (cgt.ConnectFour("#..#....|#....###|#ox..###|#xo..###"), 3),
        (maker_breaker(3, 3), 0),
        (crowns(2, 3), 1),
    ],
    ids=["drop", "holes", "maker-breaker", "stock"],
)
def test_goals_agree_with_the_plain_search(start, skip, misere):
    for seed in range(2):
        assert agrees(along_play(start, skip, seed), misere)


@pytest.mark.parametrize(
    "start", [cgt.Kalah(3, 2), dominate(3, 3), dominate("cycle:11")], ids=["kalah", "grid", "graph"]
)
def test_scores_agree_with_the_plain_search(start):
    assert agrees(along_play(start))


def test_a_board_of_more_than_64_cells():
    rows = ["#" * 9] * 5 + ["##.....##"] * 2 + ["##xoo.x##"]
    assert agrees(along_play(cgt.ConnectFour("|".join(rows)), 2))


@pytest.mark.parametrize(("size", "result"), [((4, 5), "draw"), ((4, 6), "loss"), ((5, 5), "draw")])
def test_connect_four_has_the_results_of_pascal_pons_s_solver(size, result):
    assert cgt.solve(cgt.ConnectFour(*size), ask="result").result == result


def test_a_solve_names_and_audits_the_symmetry():
    assert cgt.solve(maker_breaker(3, 4)).assumes == ["symmetry"]
    assert cgt.solve(dominate("path:13"), ask="value").margin == -7


def test_a_time_limit_stops_the_search_and_spoils_nothing():
    cache, start = cgt.Cache(), cgt.ConnectFour(6, 7)
    cgt.solve(cgt.ConnectFour(4, 4), ask="result")
    CompiledSearch(start, Task(cache=cache))
    began = time.monotonic()
    solution = cgt.solve(start, time_limit=0.3, cache=cache)
    assert (solution.result, solution.stopped) == ("unknown", "time")
    assert time.monotonic() - began < 10
    assert cgt.solve(start.play(*"dacacg"), ask="result", cache=cache).result == "win"


def test_a_small_memory_limit_only_keeps_the_table_small():
    cgt.solve(cgt.ConnectFour(4, 4), ask="result")
    assert cgt.solve(cgt.ConnectFour(4, 6), ask="result", memory_limit=8).result == "loss"


def test_an_error_deep_in_the_search_is_python_s():
    @cgt.board_game(scoring=True, counts=3)
    def overflow(at):
        for cell in cgt.each(at.empty):
            yield at.added(at.cells, 1).blocked(cell)

    with pytest.raises(cgt.RulesError, match="would leave a count of 4"):
        cgt.solve(overflow(1, 6))


def test_a_cycle_is_reported():
    @cgt.board_game(goal=cgt.in_a_row(3))
    def shuffle(at):
        for piece in cgt.each(at.mine):
            for cell in cgt.each(at.beside(piece) & at.empty):
                yield at.moved(piece, cell)

    with pytest.raises(cgt.RulesError, match="cycle"):
        cgt.solve(shuffle("x..|...|..o"))


def test_threads_find_the_same_answers(monkeypatch):
    monkeypatch.setenv("CGT_THREADS", "3")
    monkeypatch.setattr("cgt.engine.alphabeta.workspace._STEPS_ALONE", 10)
    assert agrees(along_play(cgt.Kalah(3, 2)))
    assert cgt.solve(cgt.Domination("path:24"), ask="value").total == 12
    assert cgt.solve(cgt.ConnectFour(4, 6), ask="result").result == "loss"


def test_isomorphic_positions_on_several_graphs_share_a_table():
    cache = cgt.Cache()
    for board in ("path:12", "cycle:12", "path:14", "star:6", "path:13"):
        start = cgt.Domination(board)
        assert cgt.solve(start, cache=cache).margin == cgt.solve(start, method="search").margin
    assert sum(name[0] == "alpha-beta" for name in cache.sizes()) == 1


def test_edges_and_a_torus():
    def has_triangle(at):
        for edge in cgt.each(at.mine):
            others = at.mine & ~edge
            first = at.ends(edge) & -at.ends(edge)
            second = at.ends(edge) & ~first
            if at.ends(at.edges(first) & others) & at.ends(at.edges(second) & others):
                return True
        return False

    triangles = cgt.board_game(goal=has_triangle, on="edges", symmetry="all")(place)
    assert agrees(along_play(triangles("complete:5")))
    assert cgt.solve(triangles("complete:6"), ask="result", misere=True).result == "loss"  # Sim
    lines = cgt.board_game(goal=cgt.in_a_row(3), symmetry="all")(place)
    assert agrees(along_play(lines("torus:3x4"), 3), misere=True)


def test_a_false_symmetry_is_refuted():
    lopsided = cgt.board_game(goal=cgt.shape("xx|x.", turned=False), symmetry="all")(place)
    with pytest.raises(cgt.RulesError, match="symmetry"):
        cgt.solve(lopsided(4, 4))


def test_a_goal_that_does_not_compile_costs_only_time():
    def in_binary(at):
        return "111" in f"{at.mine:b}"

    start = cgt.board_game(goal=in_binary)(place)(1, 7)
    with pytest.warns(RuntimeWarning, match="in_binary does not compile"):
        assert cgt.solve(start).result == "draw"
    cache = cgt.Cache()
    cgt.solve(maker_breaker(3, 3), cache=cache)  # which has the same moves
    assert any(name[0] == "alpha-beta" for name in cache.sizes())
