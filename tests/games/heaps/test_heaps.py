import itertools
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import cgt
from cgt import GrundysGame, IllegalMove, InputError, Octal, Subtraction, TooLarge, UnreadableMove
from cgt.base.limits import limits
from cgt.engine import runtime
from cgt.games.heaps.solver import sequence as sequences
from cgt.games.heaps.solver.repeats import START, longest_repeat
from cgt.games.heaps.solver.sequence import Sequence
from cgt.games.heaps.solver.sparse import Census

# OEIS A002186 and A002188
KAYLES = "012314321426412714321467412854721867412314721827412814721427412814721867"
GRUNDYS_GAME = "00010210210213213243043043041231241241241541541541"

# Code, preperiod, period. OEIS A002186 and A002187; the table in tczajka/octal-games, which
# credits Gangolli and Plambeck (1989) and Flammenkamp (2002).
PERIODS = [
    (".77", 71, 12),
    (".07", 53, 34),
    (".137", 52, 34),
    (".16", 105351, 149459),
    (".56", 326640, 144),
    (".127", 46578, 4),
    pytest.param(".376", 2268248, 4, marks=pytest.mark.slow),
    pytest.param(".354", 10061916, 1180, marks=pytest.mark.slow),
]


def random_games(number, seed):
    chance = random.Random(seed)
    for _ in range(number):
        digits = "".join(chance.choices("01234567", k=chance.randint(1, 4)))
        yield Octal(f"{chance.choice('0004')}.{digits}")
        yield Subtraction(chance.sample(range(1, 14), chance.randint(1, 4)))
    yield GrundysGame()


def in_python(game, size):
    """Every value by the mex rule, with neither kernel nor period."""
    sequence = Sequence(game.rule)
    sequence._move(size, np.dtype(np.uint16))
    sequence._fill_in_python(size)
    return sequence.values.tolist()


@pytest.fixture
def compiled(monkeypatch):
    monkeypatch.setattr(sequences, "_NANOSECONDS_TO_LOAD", -1)


def test_published_values():
    assert "".join(map(str, cgt.grundy_sequence(".77", 72))) == KAYLES
    assert "".join(map(str, cgt.grundy_sequence(GrundysGame, 50))) == GRUNDYS_GAME
    assert cgt.solve(Octal(".77", 27), method="search").grundy == 8
    assert cgt.grundy_sequence(".77", 0).tolist() == []


@pytest.mark.parametrize("code, preperiod, period", PERIODS)
def test_published_periods(code, preperiod, period):
    found = cgt.period(code, up_to=30_000_000)
    assert (found.preperiod, found.period, found.certainty) == (preperiod, period, "proved")


@pytest.mark.parametrize("game", list(random_games(8, 1)), ids=repr)
def test_values_and_moves_agree_with_the_search(game):
    cache = cgt.Cache()
    for heaps in [(0,), (1,), (2, 3), (7, 7, 12), (19,), (5, 26)]:
        for position in game.with_heaps(*heaps), game.with_heaps(*heaps) + cgt.Nim(2):
            fast, plain = cgt.solve(position), cgt.solve(position, method="search", cache=cache)
            assert "search" not in fast.method
            assert (fast.grundy, fast.best_moves) == (plain.grundy, plain.best_moves)


@pytest.mark.parametrize(
    "game", [*random_games(14, 2), *map(Octal, [".16", ".127", ".6", ".0", ".4"])], ids=repr
)
def test_the_kernel_and_the_period_agree_with_python(game, compiled):
    expected, sequence = in_python(game, 1500), Sequence(game.rule)
    for size in (2, 3, 9, 63, 64, 65, 130, 700, 1500):
        sequence._fill(size)
    assert sequence.values.tolist() == expected
    assert cgt.grundy_sequence(game, 1500).tolist() == expected


@pytest.mark.parametrize("game", [Octal(".127"), Octal("4.05"), GrundysGame()], ids=repr)
def test_any_mask_gives_the_right_values(game, compiled, monkeypatch):
    expected = in_python(game, 600)
    for mask in range(32):
        monkeypatch.setattr(Census, "best_mask", lambda *_, mask=mask: (mask, 1))
        sequence = Sequence(game.rule)
        sequence._fill(600)
        assert sequence.values.tolist() == expected


def test_the_kernel_asks_for_more_room_for_rare_heaps(compiled, monkeypatch):
    masks = iter([(1, 0)])  # half of all heaps are rare, and there is room for none
    monkeypatch.setattr(Census, "best_mask", lambda *_: next(masks, (0, 0)))
    sequence = Sequence(Octal(".4").rule)
    sequence._fill_in_python(1)
    sequence._progress[1] = 15
    sequence._fill(3000)
    assert sequence.values.tolist() == in_python(Octal(".4"), 3000)


@pytest.mark.slow
def test_values_beyond_sixteen_bits():
    values = cgt.grundy_sequence(Subtraction(range(1, 66_000)), 66_100)
    assert (values == np.arange(66_100) % 66_000).all()


def test_the_longest_repeat_is_found():
    for values in itertools.product((0, 1), repeat=10):
        matches = {
            shift: next(n for n in range(11) if n + shift > 9 or values[~n] != values[~n - shift])
            for shift in range(1, 10)
        }
        best = max(matches, key=matches.get)
        assert longest_repeat(values, [0] * 6, START, 10)[3:] == (best, matches[best])


def test_long_runs_of_equal_values():
    """Each shift within a run matches nearly as far as the one before."""
    found = cgt.period(Subtraction({100_000, 100_001, 250_000}), up_to=5_000_000)
    start, period = found.preperiod, found.period
    assert found.certainty == "proved"
    assert (found.values[start:-period] == found.values[start + period :]).all()


@pytest.mark.parametrize("game", list(random_games(15, 3)), ids=repr)
def test_a_period_proved_as_early_as_can_be_is_true_and_least(game):
    values = in_python(game, 500)
    found = next((f for n in range(0, 90, 3) if (f := cgt.period(game, up_to=n)).method), None)
    if found is None:
        assert cgt.period(game, up_to=87).certainty in (None, "seen")
        return
    start, period = found.preperiod, found.period
    assert values[start:-period] == values[start + period :]
    assert not start or values[start - 1] != values[start - 1 + period]
    assert all(values[200:-less] != values[200 + less :] for less in range(1, period))


def test_a_pattern_that_is_only_seen_says_so():
    found = cgt.period(".77", up_to=166)
    assert (found.certainty, found.checked, found.method) == ("seen", 166, None)
    assert "not proved" in str(found) and "166" in str(found)
    assert cgt.period(".77", up_to=167).certainty == "proved"
    nothing = cgt.period(GrundysGame(), up_to=3000)
    assert (nothing.period, nothing.certainty, nothing.checked) == (None, None, 3000)


@pytest.mark.parametrize("game", [Octal(".77"), Octal(".07"), Subtraction({2, 5, 7})], ids=repr)
def test_moves_by_the_period_agree_with_those_listed(game):
    values = in_python(game, 700)
    for heap, other in itertools.product((601, 650, 699), (1, 2, 4)):
        listed = [
            move
            for move in game.rule.moves(heap)
            if np.bitwise_xor.reduce([values[part] for part in move.left]) == other
        ]
        found = cgt.solve(game.with_heaps(heap) + cgt.Nim(other)).best_moves
        expected = listed[:100] if values[heap] != other else []
        assert [move.move for move in found if move.part == 1] == expected


def test_a_proved_period_answers_any_heap_and_in_sums():
    huge = 12 * 10**500 + 75
    position = Octal(".77", huge) + Subtraction({1, 2, 3}, 2**64 + 1)
    assert cgt.solve(Octal(".77", huge)).method == "the Guy-Smith theorem"
    solution = cgt.solve(position)
    assert solution.grundy == 8 ^ 1
    assert all(cgt.solve(position.play(move)).grundy == 0 for move in solution.best_moves[:5])
    assert cgt.solve(Octal(".77", huge) + cgt.value("*8")).outcome == "P"


def test_a_limit_gives_unknown_and_the_work_so_far_stays_right(compiled):
    cache = cgt.Cache()
    expected = int(cgt.grundy_sequence(GrundysGame(), 20_001)[-1])
    cut = cgt.solve(GrundysGame(10**18), time_limit=0.2, cache=cache)
    assert (cut.result, cut.stopped) == ("unknown", "time")
    assert cgt.solve(GrundysGame(20_000), cache=cache).grundy == expected
    found = cgt.period(".6", time_limit=0.2)
    assert (found.stopped, found.certainty) == ("time", None) and "time limit" in str(found)
    with pytest.raises(cgt.LimitReached, match="memory"), limits(megabytes=2):
        Sequence(GrundysGame().rule)._fill(10**8)


def test_threads(compiled):
    positions = [Octal(".16", 4000 + 100 * n) + cgt.Nim(3) for n in range(8)]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda p: cgt.solve(p).best_moves, positions))
    assert together == [cgt.solve(p).best_moves for p in positions]


def test_without_numba(monkeypatch):
    monkeypatch.setattr(runtime, "load", lambda _: None)
    monkeypatch.setattr(sequences, "_NANOSECONDS_TO_LOAD", -1)
    assert cgt.period(".156").period == 349  # Winning Ways, chapter 4


def test_a_small_heap_loads_no_numba():
    code = "import cgt, sys; cgt.solve(cgt.Octal('.07', 10**9)); sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_rules_as_people_write_them():
    assert Octal(".77", 3) == Octal(0.77, "3") == Octal(" 0·770", 3, 0) == Octal("0,77", 3)
    assert Octal(0.00007).code == "0.00007"
    assert Subtraction("{4, 1,3}") == Subtraction([1, 3, 4, 4]) == Subtraction("1 3 4", 21)
    assert Octal(".77", 9).play("9 to 5 + 2") == Octal(".77", 2, 5)


@pytest.mark.parametrize(
    "make, error, message",
    [
        (lambda: Octal("77"), InputError, "not an octal code"),
        (lambda: Octal("0.78"), InputError, "digits from 0 to 7"),
        (lambda: Octal(float("nan")), InputError, "not an octal code"),
        (lambda: Octal("." + "7" * 1001), TooLarge, "1,000 digits"),
        (lambda: Subtraction("0,1"), InputError, "at least 1"),
        (lambda: Subtraction(()), InputError, "at least one number"),
        (lambda: Subtraction(range(1, 10**12, 10**5)), TooLarge, "at most 1,000,000"),
        (lambda: GrundysGame(-1), InputError, "at least 0"),
        (lambda: GrundysGame(8).play("8->4+4"), IllegalMove, "must differ"),
        (lambda: GrundysGame(8).play("8->7"), IllegalMove, "one heap, which this game does not"),
        (lambda: GrundysGame(8).play("7->3+4"), IllegalMove, "no heap of 7"),
        (lambda: GrundysGame(8).play("8->4+5"), IllegalMove, "more counters"),
        (lambda: Subtraction({1, 3}, 8).play("8->6"), IllegalMove, "takes 2, but .* 1 or 3"),
        (lambda: Subtraction({1, 3}, 8).play("3"), UnreadableMove, "as in 8->7 or 8->5"),
        (lambda: cgt.period(cgt.Nim(3)), InputError, "not a heap game"),
        (lambda: cgt.period(Octal), InputError, "with its rule"),
        (lambda: cgt.grundy_sequence(".77", 10**12), TooLarge, "at most 2,000,000,000"),
    ],
)
def test_bad_input(make, error, message):
    with pytest.raises(error, match=message):
        make()


@pytest.mark.parametrize(
    "line, phrase",
    [
        ("solve subtraction 1,2,3 21", "leave 20. The losing heaps are the multiples of 4"),
        ("solve subtraction 1,3,4 700", "leave 0 or 2 when divided by 7"),
        ("solve subtraction 2,4,7 12", "0, 1, 6, 9 and 12 (up to 12)"),
        ("solve subtraction 3 3", "leaves your opponent no move"),
        ("solve octal .77 12", "The heaps are now in equal pairs"),
        ("solve octal .07 100000", "From 53 on, that list repeats every 34"),
        ("solve grundys-game 20", "the heap of 20 is worth 0"),
        ("solve octal .77 4 --misere", "the second player wins"),
        ("period subtraction 1,3,4", "period 7 from heap 0 on.\nProved by the window argument"),
        ("period .07", "period 34 from heap 53"),
        ("period grundys-game --up-to 500", "no period shows in the heaps up to 500"),
    ],
)
def test_commands(cli, line, phrase):
    ran = cli(line)
    assert ran.status == 0 and phrase in ran.out


def test_the_period_command_as_json_and_its_errors(cli):
    assert cli("period octal 0.77 --json").json == {
        "preperiod": 71,
        "period": 12,
        "certainty": "proved",
        "checked": 167,
        "method": "the Guy-Smith theorem",
        "stopped": None,
    }
    assert cli("table grundys-game 6 --json").json["values"] == [0, 0, 0, 1, 0, 2]
    assert cli("period grundys-game --time-limit 0.05").status == 3
    for line in ("octal", "octal .77 12", "nim", "octal .9", "octal .7 --up-to x"):
        assert cli(f"period {line}").status == 2
