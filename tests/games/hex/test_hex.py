"""The rules of Hex, its theorems, and what `solve` makes of them."""

import itertools
import subprocess
import sys

import pytest
from hex_positions import scattered, winning_cells

import cgt
from cgt import Hex
from cgt.base.errors import IllegalMove, InputError, TooLarge, UnreadableMove
from cgt.games.hex.solver import effort, theorems

# Up to 5x5 by exhaustive search. From 6x6 on, the solved openings of the University of Alberta's
# Hex group, in Benzene (cgao3/benzene-vanilla-cmake).
OPENINGS = {
    2: "a2 b1",
    3: "a2 a3 b2 c1 c2",
    4: "a4 b3 c2 d1",
    5: "a4 a5 b2 b3 b4 c2 c3 c4 d2 d3 d4 e1 e2",
    6: "a3 a4 a5 a6 b2 b3 b4 b5 c2 c3 c4 c5 d2 d3 d4 d5 e2 e3 e4 e5 f1 f2 f3 f4",
    7: "a4 a6 a7 b3 b4 b5 b6 c2 c3 c4 c5 c6 d3 d4 d5 e2 e3 e4 e5 e6 f2 f3 f4 f5 g1 g2 g4",
}


def answer(position, **choices):
    solution = cgt.solve(position, **choices)
    return solution.result, sorted(solution.best_moves), solution.certainty


def test_a_cell_touches_six_others():
    board = Hex(5).board
    assert board.named(board.near[board.names.index("c3")]) == ["b3", "b4", "c2", "c4", "d2", "d3"]


def test_every_full_board_has_exactly_one_winner():
    board = Hex(3, 4).board
    for black in range(board.cells + 1):
        assert board.joins(0, black) != board.joins(1, board.cells ^ black)


@pytest.mark.parametrize(
    ("moves", "error", "message"),
    [
        ("b2 b2", IllegalMove, "Move 2: b2 already holds a black stone"),
        ("b2 d1", IllegalMove, "Move 2: 'd1' is off the board, which runs from a1 to c3"),
        ("b2 a0", InputError, "Move 2: 'a0' is"),
        ("b2 2b2", UnreadableMove, "Move 2: '2b2' is not a cell"),
        ("a1 b1 a2 b2 a3 b3", IllegalMove, "Move 6: .* already over"),
        ("b2 swap", IllegalMove, "Move 2: This game has no swap rule"),
    ],
)
def test_a_bad_move_is_named_with_its_number_and_rule(moves, error, message):
    with pytest.raises(error, match=message):
        Hex(3).play(*moves.split())


def test_bad_positions_are_refused():
    with pytest.raises(TooLarge, match="at most 26"):
        Hex(27)
    with pytest.raises(InputError, match="a1 cannot hold both"):
        Hex(3, black="a1", white="a1")
    with pytest.raises(InputError, match="Only the second move"):
        Hex(3, swap=True).play("a1", "b2", "swap")


@pytest.mark.parametrize("size", [2, 3])
def test_the_plain_search_finds_the_known_openings(size):
    assert answer(Hex(size), method="search") == ("win", OPENINGS[size].split(), "proved")


@pytest.mark.parametrize("size", [2, 3, 4, 5, 6, pytest.param(7, marks=pytest.mark.slow)])
def test_the_winning_openings(size):
    assert answer(Hex(size)) == ("win", OPENINGS[size].split(), "proved")


@pytest.mark.parametrize("opening", ["d4", "d2", "a2", "b3"])
def test_some_openings_of_7x7(opening):
    result = cgt.solve(Hex(7).play(opening), ask="result").result
    assert result == ("loss" if opening in OPENINGS[7] else "win")


@pytest.mark.parametrize("swap", [False, True])
@pytest.mark.parametrize("sides", [(1, 1), (1, 3), (3, 1), (2, 2), (2, 3), (3, 2), (4, 2), (3, 3)])
def test_the_first_moves_agree_with_the_plain_search(sides, swap):
    start, cache = Hex(*sides, swap=swap), cgt.Cache()
    positions = [start, Hex(*sides, swap=swap, turn="White")]
    for _, first in start.options():
        positions += [first, *(second for _, second in first.options())]
    for position in positions:
        plain = answer(position, method="search", cache=cache)
        assert answer(position) == plain, repr(position)
        assert cgt.solve(position, ask="result").result == plain[0]


@pytest.mark.parametrize("sides", [(5, 5), (4, 9), (11, 11), (26, 26), (26, 3)])
def test_late_positions_agree_with_the_plain_search(sides):
    for seed in range(3):
        position = scattered(*sides, empty=6, seed=seed)
        assert answer(position) == answer(position, method="search")


@pytest.mark.parametrize("sides", [(1, 2), (2, 3), (3, 2), (3, 4), (4, 5), (5, 4), (3, 7), (8, 4)])
def test_one_cell_from_each_pair_wins(sides):
    board = Hex(*sides).board
    pairs = theorems.pairs(board)
    assert len({cell for pair in pairs for cell in pair}) == 2 * len(pairs)
    for chosen in itertools.product(*pairs):
        assert board.joins(theorems.favoured(board), sum(1 << cell for cell in chosen))


def test_what_the_pairing_claims_is_true():
    claims = set()
    for seed, sides in itertools.product(range(40), [(3, 4), (4, 3), (2, 5)]):
        position = scattered(*sides, empty=7, seed=seed)
        moves = theorems.pairing_moves(position)
        if moves is not None:
            winning = winning_cells(position)
            assert not moves & ~winning and bool(moves) == bool(winning)
            claims.add(moves.bit_count())
    assert claims == {0, 1, 7}


def test_unequal_sides_are_solved_at_any_size():
    wide, tall = cgt.solve(Hex(25, 26)), cgt.solve(Hex(26, 25))
    assert (wide.result, len(wide.best_moves), wide.more_moves) == ("win", 100, True)
    assert (tall.result, tall.best_moves, tall.method) == ("loss", [], "a pairing strategy")


def test_an_empty_square_board_is_a_proved_win_with_no_move_named(cli):
    ran = cli("solve hex 19 --json")
    found = [ran.json[key] for key in ("result", "certainty", "best_moves", "method", "stopped")]
    assert (ran.status, found) == (0, ["win", "proved", None, "strategy stealing", None])
    assert cgt.solve(Hex(19)).suggested_moves[0] == "j10"


def test_the_swap_rule_wins_for_white_at_any_size():
    assert answer(Hex(13, swap=True)) == ("loss", [], "proved")
    offered = cgt.solve(Hex(13, swap=True).play("g7"), time_limit=0.1)
    assert (offered.result, offered.certainty, offered.best_moves) == ("win", "proved", None)
    assert "swap" in offered.suggested_moves


def test_misere_and_length_go_to_the_plain_search():
    assert cgt.solve(Hex(2), misere=True).method == "search"
    assert cgt.solve(Hex(3), ask="result,length").length == 5


def test_a_time_limit_keeps_the_result_and_lists_no_half_answer():
    solution = cgt.solve(Hex(8), time_limit=0.2)
    assert (solution.result, solution.best_moves, solution.stopped) == ("win", None, "time")
    assert solution.suggested_moves


def test_without_numba_small_boards_are_solved_and_large_ones_estimated(monkeypatch):
    monkeypatch.setattr(effort, "load", lambda module: None)
    monkeypatch.setattr(effort, "_PROVING_SECONDS", 0.05)
    monkeypatch.setattr(effort, "_PLAYING_SECONDS", 0.2)
    assert answer(Hex(4)) == ("win", OPENINGS[4].split(), "proved")
    position = Hex(9).play("a1", "i9", "a2", "i8")
    result, moves, certainty = answer(position)
    assert (result, certainty) == ("unknown", "estimated")
    assert set(moves) < set(position.moves())


def test_a_classroom_board_needs_no_numba():
    code = "import sys, cgt; str(cgt.solve(cgt.Hex().play('b2'))); sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
