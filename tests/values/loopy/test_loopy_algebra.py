"""The algebra of loopy values, checked against play in random graphs.

A game here is a pair of lists, Left's moves and Right's, and starts at position 0.
"""

import gc
import itertools
import pickle
import random
from fractions import Fraction

import pytest

from cgt.base.errors import InputError, LimitReached
from cgt.base.limits import limits
from cgt.values import Value, value
from cgt.values.loopy import (
    InfiniteNimber,
    LoopyValue,
    SidlingFailed,
    from_graph,
    stoppers,
    survival,
)


def random_game(rng, most=5):
    size = rng.randint(1, most)
    backward = rng.choice([0.05, 0.15, 0.3])

    def moves(n):
        return [to for to in range(size) if rng.random() < (0.45 if to > n else backward)]

    return [moves(n) for n in range(size)], [moves(n) for n in range(size)]


def games(seed, count, most=5):
    rng = random.Random(seed)
    return [random_game(rng, most) for _ in range(count)]


def plus(g, h):
    width = len(h[0])
    return tuple(
        [
            [to * width + j for to in g[side][i]] + [i * width + to for to in h[side][j]]
            for i in range(len(g[0]))
            for j in range(width)
        ]
        for side in (0, 1)
    )


def played(g):
    """What Left gets, 1, 0 or -1, when she starts and when Right does."""
    states = list(itertools.product(range(len(g[0])), (0, 1)))
    score, before = dict.fromkeys(states, 0), None
    while score != before:
        before = dict(score)
        for n, side in states:
            after = [score[to, 1 - side] for to in g[side][n]]
            score[n, side] = max(after, default=-1) if side == 0 else min(after, default=1)
    return score[0, 0], score[0, 1]


def graph_of(stopper):
    found, left, right = [stopper], [], []
    for g in found:
        found += [o for o in dict.fromkeys(g.left_options + g.right_options) if o not in found]
        left.append([found.index(o) for o in g.left_options])
        right.append([found.index(o) for o in g.right_options])
    return left, right


def both_sides(g):
    return (g, g) if isinstance(g, Value) else (g.onside, g.offside)


OUTCOMES = {(1, 1): "L", (-1, -1): "R", (1, -1): "N", (-1, 1): "P", (0, 0): "D"}
OUTCOMES |= {(1, 0): "N+", (0, -1): "N-", (0, 1): "P+", (-1, 0): "P-"}


def test_outcomes_of_sums_are_those_of_play():
    seen = set()
    for g, h in zip(games(1, 300), games(2, 300), strict=True):
        total = from_graph(*g) + from_graph(*h)
        assert total.outcome == OUTCOMES[played(plus(g, h))]
        seen.add(total.outcome)
    assert len(seen) == 9


def test_the_value_of_a_sum_is_the_sum_of_the_values():
    for g, h in zip(games(3, 150, 4), games(4, 150, 4), strict=True):
        assert from_graph(*plus(g, h)) == from_graph(*g) + from_graph(*h)
        assert from_graph(g[1], g[0]) == -from_graph(*g)


def test_g_is_at_least_h_exactly_when_no_test_game_tells_otherwise():
    others = games(5, 6, 4)
    for g, h in zip(games(6, 150), games(7, 150), strict=True):
        a, b = from_graph(*g), from_graph(*h)
        tests = others + [graph_of(-side) for side in (*both_sides(a), *both_sides(b))]
        told = any(
            ours < theirs
            for x in tests
            for ours, theirs in zip(played(plus(g, x)), played(plus(h, x)), strict=True)
        )
        assert (a >= b) == (b <= a) == (not told)
        assert (a == b) == (a >= b >= a)


def test_values_print_pickle_and_hash():
    for g in games(8, 300, 8):
        found = from_graph(*g)
        for again in (
            LoopyValue(str(found)),
            LoopyValue(f"{found:cgsuite}"),
            pickle.loads(pickle.dumps(found)),
        ):
            assert again == found
            assert hash(again) == hash(found)
        for side in both_sides(found):
            assert from_graph(*graph_of(side)) == side


@pytest.mark.parametrize("x", ["3", "-2", "3/4", "-1/2"])
def test_adding_a_number_agrees_with_the_sum_of_graphs(x):
    for g in games(9, 60):
        assert from_graph(*g) + value(x) == from_graph(*plus(g, graph_of(value(x))))


def test_skipping_along_a_large_integer_changes_no_value(monkeypatch):
    rng = random.Random(10)
    leaves = ["0", "*", "25", "-25", "24*", "49/2", "{25|-12}", "12", "h0", "h1", "h2", "h0", "h1"]

    def form():
        return "|".join(",".join(rng.sample(leaves, rng.randint(0, 2))) for _ in range(2))

    for _ in range(100):
        text = "".join(f"h{n} := {{{form()}}}; " for n in range(3)) + "h0"
        monkeypatch.setattr(survival, "_LARGE_INTEGER", 1000)
        counted = LoopyValue(text)
        monkeypatch.setattr(survival, "_LARGE_INTEGER", 0)
        assert LoopyValue(text) == counted


def test_short_values_work_from_either_side():
    over, up = LoopyValue("over"), value("^")
    assert up < over and over > up and not up >= over and up != over
    assert Fraction(1, 1024) > over > 0
    assert up + over == over + up == over
    assert 1 - over == value(1) - over == LoopyValue("1under")
    assert over.confused_with("+-1") and not over.confused_with("under")
    assert LoopyValue("{0|on}") is value(1)
    assert LoopyValue("1 & 1") is value(1)
    assert 0 * over is value(0)
    assert -3 * LoopyValue("upon") == LoopyValue("-upon - upon - upon")
    assert LoopyValue("off") < -(10**30) < 10**30 + LoopyValue("under") < LoopyValue("on")


def test_a_game_with_no_stopper_for_a_side_is_refused():
    carousel = "a{0,{1|1,{*,{1*|1*,a}|*}}|0}"  # Bach's Carousel, Winning Ways, chapter 11
    with pytest.raises(SidlingFailed, match="stopper-sided"):
        LoopyValue(carousel)
    assert LoopyValue(f"{{on,{carousel}|}}") == LoopyValue("on")


def test_only_stoppers_and_dud_have_options():
    assert LoopyValue("dud").left_options == (LoopyValue("dud"),)
    with pytest.raises(InputError, match="onside"):
        _ = LoopyValue("1 & 0").left_options


def test_bad_graphs_are_refused():
    for left, right in (([[1]], [[]]), ([[-1]], [[]]), ([[]], []), ([], [])):
        with pytest.raises(InputError):
            from_graph(left, right)


def test_long_calculations_stop_at_the_limit():
    with pytest.raises(LimitReached), limits(seconds=0.05):
        LoopyValue("upon + ^100000000 - upon")
    assert LoopyValue("upon - upon") == LoopyValue("^<on> & v<on>")


def test_values_that_are_dropped_are_freed():
    LoopyValue("over")
    gc.collect()
    before = len(stoppers._by_options)
    assert isinstance(LoopyValue("a{777||||777|||a|777*||777*}"), LoopyValue)
    gc.collect()
    assert len(stoppers._by_options) <= before


def test_infinite_nimbers():
    g = InfiniteNimber([0, 2])
    assert value("*2") + g == g - value("*2") == -g == g + 0
    assert (g.outcome, (g + value("*")).outcome, (g + g).outcome) == ("N", "D", "D")
    assert LoopyValue(str(g)) == pickle.loads(pickle.dumps(g)) == g
    for partizan in (value("^"), LoopyValue("dud"), 1):
        with pytest.raises(InputError, match="impartial"):
            partizan + g
