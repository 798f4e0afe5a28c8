"""The search for the winner, the algebra of positions, and compiled functions."""

import pickle
import warnings
from dataclasses import dataclass

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from test_partizan import cutcake, dominoes, toads_and_frogs, tree
from value_strategies import trees, value_of

import cgt
from cgt.search import winner


@cgt.impartial
def kayles(n):
    return [kayles(a) + kayles(n - k - a) for k in (1, 2) for a in range(n - k + 1)]


@pytest.fixture(params=["small parts valued", "no part valued"])
def searching(request, monkeypatch):
    monkeypatch.setattr(winner, "_FIRST_TURN", 1e6)
    if request.param == "no part valued":
        monkeypatch.setattr(winner, "_FEW_MOVES", -1)


def test_sums_agree_with_their_values(searching):
    @settings(max_examples=15)
    @given(trees, trees, trees, st.sampled_from(["0", "1", "-1/4", "^", "*2", "{2|-1}"]))
    def check(g, h, k, rest):
        total = tree(g) - tree(h) + tree(k) + kayles(3) + cgt.value(rest)
        worth = value_of(g) - value_of(h) + value_of(k) + cgt.value(f"*3 + {rest}")
        for method in ("auto", "search"):
            found = cgt.solve(total, ask="result,moves", method=method)
            assert found.outcome == worth.outcome
            assert found.best_moves == cgt.solve(total, method=method).best_moves

    check()


def test_a_move_in_a_number_wins_where_the_rest_is_a_number_too(searching):
    zero = cgt.partizan(lambda n: ([cgt.value(-5)], [cgt.value(5)]))(0)
    assert cgt.solve(zero + 1, ask="result").outcome == "L"


@pytest.mark.parametrize(("rows", "columns", "outcome"), [(3, 5, "R"), (4, 4, "N")])
def test_domineering_with_parts(rows, columns, outcome, searching):
    # Breuker, Uiterwijk and van den Herik, "Solving 8x8 Domineering" (2000).
    assert cgt.solve(dominoes(rows, columns), ask="result").outcome == outcome


def test_the_winner_needs_far_fewer_positions_than_the_value(searching, monkeypatch):
    monkeypatch.setattr("cgt.solving.auditor._LEAST_MOVES", 0)  # The audit finds some values too.
    for_winner, for_value = cgt.Cache(), cgt.Cache()
    cgt.solve(dominoes(3, 5), ask="result", cache=for_winner)
    cgt.solve(dominoes(3, 5), ask="value", cache=for_value)
    assert 2 * len(for_winner) < len(for_value)


def test_values_take_over_where_they_are_quicker():
    assert cgt.solve(cutcake(9, 10), ask="result", time_limit=60).outcome == "P"
    assert cgt.solve(kayles(60), ask="result", time_limit=60).result == "win"


def test_opposites_of_our_own_games_cancel_unsearched():
    huge = cgt.Clobber(9, 9)
    assert cgt.compare(huge + cgt.value("^"), huge, time_limit=20) == ">"
    assert cgt.equal(cgt.Domineering(9, 9), cgt.Domineering(9, 9), time_limit=20)
    assert cgt.solve(2 * cgt.Chomp(30, 30), ask="result", time_limit=20).result == "loss"


def test_misere_sums_forget_their_order():
    cache = cgt.Cache()
    # Sibert and Conway, "Mathematical Kayles" (1992): single rows of 1, 4, 9, 12 and 20 lose.
    assert cgt.solve(kayles(12), misere=True, method="search", cache=cache).result == "loss"
    assert len(cache) <= 63
    results = {n: cgt.solve(kayles(n), misere=True, method="search").result for n in range(14)}
    assert [n for n, result in results.items() if result == "loss"] == [1, 4, 9, 12]


def test_a_function_that_looks_at_its_own_positions_is_still_right():
    @cgt.impartial
    def curious(n):
        pairs = [(curious(a), curious(n - a)) for a in range(1, n)]
        return [g + h for g, h in pairs if g != h]

    @cgt.impartial
    def summing(n, unused=0):
        return {a: sum([summing(a), summing(n - a, 0)]) for a in range(1, (n + 1) // 2)}

    for game in (curious, summing):
        found = [cgt.solve(game(n)).grundy for n in range(1, 25)]
        assert found == cgt.grundy_sequence(cgt.GrundysGame(), 25).tolist()[1:]


@given(trees, trees)
def test_positions_compare_as_their_values_do(g, h):
    first, second, a, b = tree(g), tree(h), value_of(g), value_of(h)
    for x, y in ((first, second), (first, b), (a, second)):
        assert (x <= y, x < y, x >= y, x > y) == (a <= b, a < b, a >= b, a > b)
        assert cgt.equal(x, y) == (a == b)
    assert cgt.solve(-first).value == -a
    assert (
        cgt.solve(2 * first - second).value == cgt.solve(-(second + first * -2)).value == 2 * a - b
    )


def test_negatives_play_pickle_and_rebuild():
    toads = toads_and_frogs("T.TFF")
    assert cgt.equal(toads, "^") and toads != cgt.value("^")
    assert -(-toads) == toads and -cgt.Nim(2) == cgt.Nim(2)  # noqa: B002
    for position in (-toads, (-toads).play("TFT.F"), 3 * toads - 1):
        names = {"toads_and_frogs": toads_and_frogs, "value": cgt.value}
        assert pickle.loads(pickle.dumps(position)) == position == eval(repr(position), names)
    turned = cgt.solve(-cgt.Domineering(2, 3))
    assert turned.value == cgt.solve(cgt.Domineering(3, 2)).value
    assert turned.best_moves == cgt.solve(cgt.Domineering(2, 3), to_move="right").best_moves


def test_what_has_no_algebra_is_refused():
    with pytest.raises(cgt.InputError, match="cannot be part of a sum"):
        cgt.compare(cgt.Nim(1), cgt.Hex(3))
    with pytest.raises(cgt.TooLarge):
        10**9 * cgt.Nim(1)
    with pytest.raises(TypeError):
        cgt.Nim(1) * 0.5


def test_the_value_of_an_impartial_game_is_its_nimber():
    solution = cgt.solve(cgt.Nim(3), ask="value")
    assert solution.value == cgt.value("*3") and "*3" not in str(solution)


def test_a_class_may_have_fields_named_like_our_hooks():
    @dataclass(frozen=True, order=True)
    class Framed(cgt.ImpartialGame):
        picture: int
        compiled: int

        def options(self):
            return [("take", Framed(self.picture - 1, self.compiled))] if self.picture else []

    assert Framed(1, 2) < Framed(1, 3)
    assert "1 and 2" in cgt.draw(cgt.solve(Framed(1, 2))).description


def take(n):
    return [n - k for k in (1, 3) if k <= n], [n - k for k in (2, 3) if k <= n]


def queen(x, y):
    diagonal = [(x - d, y - d) for d in range(1, min(x, y) + 1)]
    return [(a, y) for a in range(x)] + [(x, b) for b in range(y)] + diagonal


@pytest.mark.parametrize(
    ("decorator", "rule", "start"), [(cgt.impartial, queen, (7, 5)), (cgt.partizan, take, (9,))]
)
def test_compiled_functions_agree_with_the_plain_search(decorator, rule, start):
    game = decorator(compiled=True)(rule)
    for position in (game(*start), 2 * game(*[3] * len(start))):
        for choices in ({}, {"misere": True}, {"ask": "result,moves"}):
            fast = cgt.solve(position, **choices).to_dict()
            plain = cgt.solve(position, **choices, method="search").to_dict()
            assert "compiled search" in fast["method"]
            assert {**fast, "method": None} == {**plain, "method": None}
    assert pickle.loads(pickle.dumps(game)).compiled


def test_a_function_that_does_not_compile_warns_once():
    @cgt.impartial(compiled=True)
    def wordy(n):
        return [n - len(word) for word in sorted({"a": 1, "bb": None}) if len(word) <= n]

    with warnings.catch_warnings(record=True) as said:
        warnings.simplefilter("always")
        found = [cgt.solve(wordy(n)) for n in (6, 7)]
    assert [(s.grundy, s.method) for s in found] == [(0, "search"), (1, "search")]
    assert len(said) == 1
    assert "test_winner.py, line" in str(said[0].message)
