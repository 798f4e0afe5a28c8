"""A formula from outside cgt gives the answers of the search, or is caught."""

import pickle
from dataclasses import dataclass
from fractions import Fraction

import cloudpickle
import pytest

import cgt
from cgt import ext

HUGE = 10**30


def take_away(**hooks):
    @cgt.impartial
    def take(n, *, most=3):
        return {k: n - k for k in range(1, min(n, most) + 1)}

    ext.describe(take, **hooks)
    return take


def with_grundy(function):
    return take_away(formula=ext.Formula("a theorem", grundy=function))


def agrees(position, **asked):
    fast, plain = (cgt.solve(position, method=how, **asked) for how in ("auto", "search"))
    keys = ("result", "best_moves", "outcome")
    assert [getattr(fast, key) for key in keys] == [getattr(plain, key) for key in keys]
    assert (fast.method, fast.assumes, plain.assumes) == ("a theorem", ["formula"], None)
    return fast


def test_a_grundy_formula_serves_settings_sums_and_tables():
    take = with_grundy(lambda n, most: n % (most + 1))
    for n in range(12):
        agrees(take(n, most=4))
    total = cgt.solve(take(HUGE + 2) + cgt.Nim(1))
    assert (total.grundy, total.assumes) == (3, ["formula"])
    assert cgt.table(take, 9).values.tolist() == [0, 1, 2, 3, 0, 1, 2, 3, 0]
    assert cgt.solve(take(5), misere=True).result == "loss"
    assert "the game's own formula" in str(cgt.solve(take(5)))


@pytest.mark.parametrize(
    "wrong",
    [
        lambda n, most: (n + 1) % 4,  # consistent everywhere but at the end of the game
        lambda n, most: n % 4 if n < 10**6 else n % 3,  # right in every small case
        lambda n, most: 1,
        lambda n, most: -1,
        lambda n, most: "win",
    ],
)
def test_a_wrong_formula_is_refused_every_time(wrong):
    take = with_grundy(wrong)
    for position in (take(HUGE), take(HUGE) + cgt.Nim(1), take(HUGE)):
        with pytest.raises(cgt.RulesError, match="a theorem"):
            cgt.solve(position)
    assert cgt.solve(take(8), method="search").result == "loss"


def test_a_formula_may_decline():
    take = with_grundy(lambda n, most: None if n % 2 else n % 4)
    assert [cgt.solve(take(n)).best_moves for n in (8, 9, 10)] == [[], [1], [2]]
    assert cgt.solve(take(9)).method != "a theorem"


def test_a_result_stands_where_the_moves_are_too_many_to_look_at():
    @dataclass(frozen=True)
    class Heap(cgt.ImpartialGame):
        n: int

        def options(self):
            return ((k, Heap(self.n - k)) for k in range(1, self.n + 1))

    ext.describe(Heap, formula=ext.Formula("a theorem", grundy=lambda heap: heap.n))
    solution = cgt.solve(Heap(HUGE))
    assert (solution.result, solution.best_moves, solution.certainty) == ("win", None, "proved")


def test_values_and_results_of_partizan_games():
    def stalk(blue, red):
        """A blue edge, with red edges on top."""
        return [(0, 0)] * blue, [(blue, fewer) for fewer in range(red)]

    by_value, by_result = cgt.partizan(stalk), cgt.partizan(stalk)
    value = ext.Formula("a theorem", value=lambda b, r: Fraction(1, 2**r) if b else -r)
    result = ext.Formula(
        "a theorem", result=lambda b, r, mover: WINS[not mover if b else mover * r]
    )
    ext.describe(by_value, formula=value)
    ext.describe(by_result, formula=result)
    for blue, red, side in [(1, 3, "left"), (1, 3, "right"), (0, 0, "left"), (0, 1, "right")]:
        agrees(by_value(blue, red), to_move=side, ask="result,moves,value")
        assert agrees(by_result(blue, red), to_move=side).outcome == "PLR"[blue or 2 * red]
    ext.describe(by_value, formula=ext.Formula("a theorem", value=lambda b, r: b))
    with pytest.raises(cgt.RulesError, match="contradicts"):
        cgt.solve(by_value(1, 3))


WINS = ("loss", "win")


def test_a_formula_for_misere_play():
    result = ext.Formula("a theorem", result=lambda n, most: WINS[n % 4 != 1], misere=True)
    take = take_away(formula=result)
    for n in range(7):
        agrees(take(n), misere=True)
    assert cgt.solve(take(5)).assumes is None


def test_a_board_game_keeps_its_search_where_its_formula_declines():
    @cgt.board_game(impartial=True)
    def fill(at):
        for cell in cgt.each(at.empty):
            yield at.placed(cell)

    def parity(position):
        return position.picture.count(".") % 2 if position.board is None else None

    ext.describe(fill, formula=ext.Formula("a theorem", grundy=parity))
    assert agrees(fill(1, 5)).grundy == 1
    assert cgt.solve(fill(9, 9), ask="result").result == "win"
    assert cgt.solve(fill("cycle:4")).method == "search"


def test_a_solver_is_checked_and_may_decline():
    def solve(position, task):
        if position.state > 50:
            raise ext.Declined("too large")
        task.using("a theorem")
        task.set_grundy(position.state % 4)
        task.set_moves([1] if position.state % 4 else [])

    take = take_away(solver=ext.Solver(solve))
    assert cgt.solve(take(5)).best_moves == [1]
    assert cgt.solve(take(102)).best_moves == [2]
    with pytest.raises(cgt.RulesError, match="best moves"):
        cgt.solve(take(6))


def test_the_formula_goes_with_the_game_to_another_process():
    take = with_grundy(lambda n, most: n % (most + 1))
    assert pickle.loads(cloudpickle.dumps(take(5))) == take(5)
    cases = cgt.sweep(take, [HUGE, HUGE + 1], jobs=2)
    assert sorted(case["grundy"] for case in cases) == [0, 1]


def test_what_describe_refuses():
    formula = ext.Formula("a theorem", grundy=lambda position: 0)
    with pytest.raises(cgt.RulesError, match="one of cgt's own"):
        ext.describe(cgt.Nim, formula=formula)
    with pytest.raises(cgt.RulesError, match="decorated function"):
        ext.describe(len)
    with pytest.raises(cgt.RulesError, match="one function"):
        ext.Formula("a theorem")
    with pytest.raises(cgt.RulesError, match="cannot be checked"):
        cgt.solve(take_away(solver=ext.Solver(table=print))(3))
