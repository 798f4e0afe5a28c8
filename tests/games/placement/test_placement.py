"""The engine of Col, Snort, Domineering and Cram, against the plain search and known answers."""

import random
import subprocess
import sys
import textwrap
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from functools import partial
from itertools import product

import networkx
import numba
import pytest
from placement_answers import CRAM, LARGE_CRAM, VALUES

import cgt
from cgt.base.bits import bits
from cgt.engine.errors import OutOfRange
from cgt.engine.store import ONE
from cgt.engine.transpositions import TranspositionTable
from cgt.games.placement import solver as placement
from cgt.games.placement.solver import compiled, loading, packed_board, searching
from cgt.games.placement.solver.kernels.dominoes import grid_stops
from cgt.games.placement.solver.kernels.evaluate import evaluate
from cgt.games.placement.solver.packed_board import PackedBoard
from cgt.games.placement.solver.parts import PartByPart
from cgt.games.placement.solver.workspace import Workspace

GAMES = [cgt.Col, cgt.Snort, cgt.Domineering, cgt.Cram]
LARGE = [
    (cgt.Col("grid:8x8"), 22),
    (cgt.Col("us-lower-48"), 26),
    (cgt.Snort("grid:7x9"), 24),
    (cgt.Snort("us-lower-48"), 28),
    (cgt.Domineering(8, 8), 30),
    (cgt.Domineering(5, 6), 24),
]


@pytest.fixture(autouse=True)
def kernels():
    placement.warm_up()


def played_down(position, places, chance):
    """The position after random moves by either player, when so few places are left in play."""
    while position.conflicts.places(position.legal).bit_count() > places:
        if not isinstance(position, cgt.Cram):
            position = position.with_turn(chance.randrange(2))
        if moves := position.moves():
            position = position.play(chance.choice(moves))
    return position


def small_positions(game, seed, number=25):
    chance = random.Random(seed)
    for _ in range(number):
        if game in (cgt.Col, cgt.Snort):
            graph = networkx.gnp_random_graph(chance.randint(1, 10), chance.random() * 0.6, chance)
            twins = networkx.complete_multipartite_graph(1, 1, 4, 7)
            twins = networkx.disjoint_union(twins, networkx.star_graph(4))
            board = chance.choice([graph, graph, twins, "grid:4x4", "path:15", "cycle:14"])
            yield played_down(game(board), 8, chance)
        else:
            yield played_down(game(chance.randint(1, 5), chance.randint(2, 5)), 12, chance)


def facts(solution):
    moves = sorted(map(str, solution.best_moves))
    return solution.result, solution.outcome, solution.value, solution.grundy, moves


def engine(position, cache=None):
    cache = cgt.Cache() if cache is None else cache
    return compiled.solver(position.conflicts, position.legal, cache)


def bulk_cache():
    """A cache with which even small positions go to the kernels."""
    cache = cgt.Cache()
    assert placement.prepare(cache)
    return cache


def exact_value(position, legal=None, space=None):
    """The value of a position, or of some of its moves, by the kernel for canonical forms."""
    board, space = PackedBoard(position.conflicts, position.legal), space or Workspace()
    moves = board.pack(legal or position.legal)

    def work(control):
        return evaluate(space.store, board.words, space.parts, space.graphs, *moves, control)

    return space.values.value(space.run(board.words, work, None))


@pytest.mark.parametrize(("position", "value", "temperature", "source"), VALUES, ids=str)
def test_known_values(position, value, temperature, source):
    found = engine(position).value()  # The engine itself: no mirror strategy stands in for it.
    assert found.temperature == Fraction(temperature)
    assert value is None or found == cgt.value(value)
    assert cgt.solve(position, ask="value").value == found


@pytest.mark.parametrize(
    ("rows", "columns", "grundy", "source"),
    [*CRAM, *(pytest.param(*row, marks=pytest.mark.slow) for row in LARGE_CRAM)],
)
def test_known_cram(rows, columns, grundy, source):
    assert engine(cgt.Cram(rows, columns)).value().grundy == grundy


def test_the_western_states():
    assert cgt.solve(cgt.Col("us-west")).value == cgt.value("*")
    snort = cgt.solve(cgt.Snort("us-west"))
    assert (snort.outcome, snort.temperature) == ("N", Fraction(17, 4))


def test_snort_on_every_connected_graph_up_to_seven_vertices():
    cache = bulk_cache()
    graphs = [g for g in networkx.graph_atlas_g()[1:] if networkx.is_connected(g)]
    found = [cgt.solve(cgt.Snort(g), ask="result,value", cache=cache) for g in graphs]
    assert len(found) == 996
    assert len({s.value for s in found}) == 117
    assert sum(s.outcome == "P" for s in found) == 12


@pytest.mark.parametrize(
    ("rows", "columns", "outcome"),
    [(7, 7, "N"), (6, 8, "R"), pytest.param(8, 8, "N", marks=pytest.mark.slow)],
)
def test_known_winners_of_domineering(rows, columns, outcome):
    # Breuker, Uiterwijk and van den Herik, Solving 8x8 Domineering (2000); Bullock (2002).
    assert cgt.solve(cgt.Domineering(rows, columns), ask="result").outcome == outcome


@pytest.mark.parametrize("game", GAMES)
def test_kernels_and_python_agree_with_the_plain_search(game, monkeypatch):
    cache, plain = bulk_cache(), cgt.Cache()
    for position in small_positions(game, 1):
        expected = facts(cgt.solve(position, method="search", cache=plain))
        assert facts(cgt.solve(position, cache=cache)) == expected, repr(position)
        with monkeypatch.context() as patch:
            patch.setattr(loading, "kernels_for", lambda *_: None)
            assert facts(cgt.solve(position)) == expected, repr(position)


def check_search(position, board, searcher):
    """The search must find each stop of the position exactly where the value has it."""
    value = exact_value(position)
    for side, stop in enumerate((value.left_stop, value.right_stop)):
        for x in (stop - 1, stop - Fraction(1, 64), stop, stop + Fraction(1, 64), stop + 1):
            expected = not (value >= x if side else value <= x)
            found = None
            while found is None:
                found = searcher.round(board, position.legal, side, int(-x * ONE), None)
            assert found == expected, (position, side, x)
    if isinstance(position, cgt.Col):
        assert engine(position).value() == value


@pytest.mark.parametrize(("start", "places"), LARGE, ids=str)
@pytest.mark.parametrize("strained", [False, True])
def test_the_search_agrees_with_values(start, places, strained, monkeypatch):
    monkeypatch.setattr(compiled, "_MOST_VALUE_NODES", 0)
    if strained:  # Three threads, a table that is always full, and counting at every node.
        tuning = searching.tuning_for(start.conflicts.rule)._replace(
            small=2, small_beside_others=5, bound_lead=-1
        )
        monkeypatch.setattr(searching, "tuning_for", lambda rule: tuning)
        monkeypatch.setenv("CGT_THREADS", "3")
        monkeypatch.setattr(searching, "_NODES_BEFORE_THREADS", 0)
        monkeypatch.setattr(searching, "_FIRST_BUCKETS", 64)
        monkeypatch.setattr("cgt.engine.transpositions.spare_memory", lambda: 40_000)
    chance, searcher = random.Random(places), searching.Searcher(Workspace())
    board = PackedBoard(start.conflicts, start.legal)
    for _ in range(8):
        check_search(played_down(start, places - 4 * strained, chance), board, searcher)


@pytest.mark.parametrize(
    "position", [cgt.Col("grid:3x7", red="a1"), cgt.Domineering(4, 6)], ids=str
)
def test_moves_by_search_are_the_moves_by_values(position):
    space = Workspace()
    for side in (0, 1):
        found = cgt.solve(position.with_turn(side), ask="result,moves").best_moves
        after = {
            m: position.conflicts.after(position.legal, side, m) for m in bits(position.legal[side])
        }
        values = {m: exact_value(position, legal, space) for m, legal in after.items()}
        assert found == [
            position.move_at(side, m) for m, v in values.items() if (v <= 0 if side else v >= 0)
        ]


@pytest.mark.parametrize("size", [63, 64, 65])
def test_boards_at_the_edge_of_a_word(size):
    assert cgt.solve(cgt.Snort(f"star:{size - 1}"), ask="value").value == cgt.value(f"+-{size - 1}")
    assert cgt.solve(cgt.Col(f"complete:{size}", red="0")).value == 1
    star = cgt.solve(cgt.Col(f"star:{size - 1}"), ask="value")  # Only its leaves are ever played.
    assert star.value == cgt.Value.nimber((size - 1) % 2)
    assert cgt.solve(cgt.Domineering(size, 1)).value == size // 2
    kayles = cgt.solve(cgt.Octal("0.07", size)).grundy  # Cram in one row is Dawson's Kayles.
    assert cgt.solve(cgt.Cram(1, size), ask="value").grundy == kayles


@pytest.mark.parametrize(
    "start",
    [cgt.Col("grid:9x9"), cgt.Snort("grid:5x13"), cgt.Domineering(9, 9), cgt.Cram(8, 8)],
    ids=str,
)
def test_the_end_of_a_game_on_a_large_board(start):
    position = played_down(start, 17, random.Random(3))
    assert facts(cgt.solve(position, ask="result,moves,value")) == facts(
        cgt.solve(position, ask="result,moves,value", method="search")
    )


@pytest.mark.parametrize("game", [cgt.Col, cgt.Snort])
def test_twin_regions_stand_for_each_other(game, monkeypatch):
    monkeypatch.setattr(packed_board, "_FEW_PLACES", 0)
    plain = cgt.Cache()
    for graph in networkx.graph_atlas_g()[20:209:4]:
        position = game(graph).play("1")
        expected = cgt.solve(position, method="search", cache=plain).value
        assert engine(position).value() == expected, repr(position)


def copies(graph, number):
    return networkx.disjoint_union_all([graph] * number)


@pytest.mark.parametrize(
    "position",
    [
        *(
            game(board)
            for game in (cgt.Col, cgt.Snort)
            for board in [
                *(copies(networkx.complete_graph(3), n) for n in (21, 22, 23, 101)),
                copies(networkx.cycle_graph(5), 11),
                copies(networkx.path_graph(7), 9),
                "complete:21",
            ]
        ),
        *(game("|".join(["#".join(["..."] * 9)] * 2)) for game in (cgt.Domineering, cgt.Cram)),
    ],
    ids=str,
)
def test_easy_boards_need_no_kernel_even_when_one_is_loaded(position, monkeypatch):
    if not isinstance(position, cgt.Domineering):  # A sum of its hot values is worth the kernels.
        monkeypatch.setattr(compiled, "solver", None)
    expected = cgt.solve(position, ask="result,moves,value", method="search")
    for ask in ("result", "moves", "value", "result,moves,value"):
        found = cgt.solve(position, ask=ask)
        assert found.result == expected.result
    assert facts(found) == facts(expected)


@pytest.mark.parametrize("game", [cgt.Col, cgt.Snort])
def test_twin_moves_win_or_lose_together(game):
    plain = cgt.Cache()
    for sizes in [(1, 6), (3, 4), (1, 2, 4), (1, 1, 1, 3)]:
        start = game(networkx.complete_multipartite_graph(*sizes))
        for position in (start, start.play("5"), start.play("5").with_turn("red")):
            expected = cgt.solve(position, method="search", cache=plain)
            assert facts(cgt.solve(position)) == facts(expected), repr(position)


def test_the_value_takes_over_from_a_search_of_long_parts(monkeypatch):
    monkeypatch.setenv("CGT_THREADS", "1")
    strips = cgt.Domineering("|".join(["........#.........#.......", "........#.........#......."]))
    solver = engine(strips)
    monkeypatch.setattr(compiled, "_THIN_VALUE_SHARE", 1)
    monkeypatch.setattr(searching, "_FIRST_BUCKETS", 4)
    solver._searched = 100_000
    won = solver.wins(0)
    assert solver._by_values
    assert won == (exact_value(strips).outcome in "LN")


_WITHOUT_EXTRAS = """
import sys, threading, time
sys.modules.update(numba=None, psutil=None)
del time.thread_time
threading.Thread.start = None
import cgt
for position in cgt.Col(), cgt.Snort():
    print(cgt.solve(position, time_limit=60).result)
    while not position.is_over:
        solution = cgt.solve(position)
        assert solution.certainty == "proved" and str(solution)
        position = position.play((solution.best_moves or position.moves())[0])
"""


def test_the_classroom_maps_need_no_numba_threads_or_psutil():
    ran = subprocess.run([sys.executable, "-c", _WITHOUT_EXTRAS], capture_output=True, text=True)
    assert ran.stdout.split() == ["win", "win"] and not ran.returncode, ran.stderr


def test_many_parts_that_each_fit():
    maps = networkx.disjoint_union_all([cgt.board("us-west").to_networkx()] * 7)
    solution = cgt.solve(cgt.Col(maps), ask="result,moves,value")
    assert (solution.value, len(solution.best_moves)) == (cgt.value("*"), 7)


def test_a_value_too_fine_for_a_word_is_found_in_python(monkeypatch):
    def too_fine(*_):
        raise OutOfRange

    monkeypatch.setattr(compiled.Workspace, "run", too_fine)
    assert cgt.solve(cgt.Domineering(3, 4), cache=bulk_cache()).value == Fraction(-3, 2)


def test_a_limit_leaves_the_winner_unknown_and_the_cache_right():
    cache = cgt.Cache()
    for position, ask in [(cgt.Col("grid:7x9"), None), (cgt.Domineering(8, 8), "value")]:
        stopped = cgt.solve(position, ask=ask, time_limit=0.2, cache=cache)
        assert (stopped.result, stopped.stopped) == ("unknown", "time")
        assert sorted(stopped.suggested_moves) == sorted(position.moves())
    assert (
        cgt.solve(cgt.Domineering(6, 7), ask="value", memory_limit=3, cache=cache).stopped
        == "memory"
    )
    assert cgt.solve(cgt.Domineering(4, 5), cache=cache).value == 1
    assert cgt.solve(cgt.Col("grid:5x5"), cache=cache).value == 0


def test_calls_from_several_threads():
    positions = [cgt.Col("grid:5x5"), cgt.Snort("grid:3x4"), cgt.Domineering(3, 7), cgt.Cram(4, 5)]
    cache = cgt.Cache()
    with ThreadPoolExecutor(4) as pool:
        found = pool.map(lambda p: facts(cgt.solve(p, cache=cache)), positions)
        again = pool.map(lambda p: facts(cgt.solve(p)), positions)
    assert list(found) == list(again) == [facts(cgt.solve(p)) for p in positions]


def test_misere_play_is_left_to_the_plain_search():
    position = cgt.Snort("grid:2x2")
    assert (
        cgt.solve(position, misere=True).to_dict()
        == cgt.solve(position, misere=True, method="search").to_dict()
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    "position", [cgt.Snort("grid:4x5"), cgt.Col("grid:3x7", blue="b1")], ids=str
)
def test_python_agrees_with_the_kernels_on_larger_boards(position, monkeypatch):
    expected = engine(position).value()
    monkeypatch.setattr(loading, "kernels_for", lambda *_: None)
    assert PartByPart(position.conflicts, position.legal, cgt.Cache()).value() == expected


@pytest.mark.parametrize(
    "picture", ["....|....|....", "..#..|.....|#...#", ".|.|.|.|.|.|.", "......."]
)
def test_cram_on_the_general_engine(picture, monkeypatch):
    monkeypatch.setattr("cgt.games.placement.solver.loading.suits_engine", lambda *_: True)
    found, plain = (
        cgt.solve(cgt.Cram(picture), ask="moves,value", method=m) for m in ("auto", "search")
    )
    assert (found.grundy, sorted(found.best_moves)) == (plain.grundy, sorted(plain.best_moves))


@pytest.mark.parametrize("size", [(6, 7), (7, 8), (8, 7), (3, 20), (2, 30), (1, 62), (20, 3)])
@pytest.mark.parametrize("strained", [False, True])
def test_the_kernel_for_cram_agrees_with_python(size, strained, monkeypatch):
    if strained:  # A table that forgets nearly everything.
        tiny = partial(TranspositionTable, first_buckets=64, max_bytes=0)
        monkeypatch.setattr("cgt.games.placement.solver.cram.TranspositionTable", tiny)
    chance, cache, plain = random.Random(size[1]), cgt.Cache(), cgt.Cache()
    monkeypatch.setattr(loading, "kernels_for", lambda *_: None)
    for _ in range(6):
        position = played_down(cgt.Cram(*size), 19, chance)
        found = engine(position, cache)
        expected = PartByPart(position.conflicts, position.legal, plain)
        assert found.value() == expected.value(), position
        assert sorted(found.winning_moves(0)) == sorted(expected.winning_moves(0)), position


def test_cram_with_holes_and_large_values():
    chance, cache, plain, values = random.Random(0), cgt.Cache(), cgt.Cache(), set()
    for _ in range(30):
        cells = "".join(chance.sample("." * 20 + "#" * 5, 25))
        position = cgt.Cram("|".join(textwrap.wrap(cells, 5)))
        expected = cgt.solve(position, ask="value", method="search", cache=plain).grundy
        assert engine(position, cache).value().grundy == expected, position
        values.add(expected)
    assert max(values) >= 4


def test_cram_on_every_board_that_is_its_own_half_turn():
    cache, plain = cgt.Cache(), cgt.Cache()
    for rows, columns, centre in [(3, 4, ""), (4, 3, ""), (3, 5, "."), (3, 5, "#"), (2, 7, "")]:
        for half in product(".#", repeat=rows * columns // 2):
            cells = "".join((*half, centre, *reversed(half)))
            position = cgt.Cram("|".join(textwrap.wrap(cells, columns)))
            expected = cgt.solve(position, ask="value", method="search", cache=plain).grundy
            assert engine(position, cache).value().grundy == expected, position


@numba.njit
def stops_on_grid(board, side, mine, theirs):
    return grid_stops(board, side, mine, theirs)


@pytest.mark.parametrize("size", [(8, 8), (5, 6), (2, 32), (32, 2), (13, 1), (3, 21)])
def test_counting_dominoes_never_promises_too_much(size):
    chance, space = random.Random(size[0]), Workspace()
    for _ in range(150):
        position = played_down(cgt.Domineering(*size), chance.randrange(4, 22), chance)
        board = PackedBoard(position.conflicts, position.legal)
        worth, moves = exact_value(position, space=space), board.pack(position.legal)
        for side, value in enumerate((worth, -worth)):
            stops = stops_on_grid(board.words, side, moves[side], moves[1 - side])
            first, second = (Fraction(round(2 * stop / ONE), 2) for stop in stops)
            assert value.left_stop >= first and value.right_stop >= second, (position, side)
            if stops[0] > first * ONE:
                assert not value <= first, (position, side)
            if stops[1] > second * ONE:
                assert value >= second, (position, side)
