import copy
import gc
import math
import pickle
import subprocess
import sys
import weakref
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from value_strategies import (
    STAR,
    UP,
    small_closed,
    tree_at_most,
    tree_equal,
    tree_of,
    tree_sum,
    trees,
    value_of,
    values,
)

from cgt.base.errors import InputError, LimitReached, TooLarge
from cgt.base.limits import limits
from cgt.values import Value, cache_sizes, clear_caches, memo, value
from cgt.values.forms import from_canonical


def antichains(games):
    found = [()]
    for g in games:
        found += [(*chain, g) for chain in found if all(g.confused_with(h) for h in chain)]
    return found


def test_values_born_by_each_day():
    """OEIS A065401."""
    born = {value(0)}
    for day, expected in enumerate((4, 22, 1474), 1):
        born = {Value.of(left, right) for left, right in product(antichains(born), repeat=2)}
        assert len(born) == expected
        assert max(g.birthday for g in born) == day
    assert all(value(str(g)) is g for g in born)


@given(trees, trees)
def test_order_agrees_with_the_definition(g, h):
    assert (value_of(g) <= value_of(h)) == tree_at_most(g, h)
    assert (value_of(g) == value_of(h)) == tree_equal(g, h)


@given(trees, trees)
def test_sum_agrees_with_the_definition(g, h):
    assert value_of(g) + value_of(h) == value_of(tree_sum(g, h))


@given(st.lists(values, max_size=3), st.lists(values, max_size=3))
def test_simplifying_keeps_the_value_and_leaves_nothing_to_simplify(lefts, rights):
    g = Value.of(lefts, rights)
    tree = tree_of(g)
    assert tree_equal(tree, (tuple(map(tree_of, lefts)), tuple(map(tree_of, rights))))
    for options in tree:
        assert not any(tree_at_most(a, b) for a, b in product(options, repeat=2) if a is not b)
    assert not any(tree_at_most(reply, tree) for option in tree[0] for reply in option[1])
    assert not any(tree_at_most(tree, reply) for option in tree[1] for reply in option[0])


@given(values, values, values)
def test_group_and_order_laws(g, h, k):
    assert g + h == h + g
    assert (g + h) + k == g + (h + k)
    assert g + -g == 0
    assert -(g + h) == -g - h
    assert (g <= h) == (g + k <= h + k) == (-h <= -g) == (h - g >= 0)
    assert [g < h, g > h, g == h, g.confused_with(h)].count(True) == 1
    assert not (g <= h <= k) or g <= k


@given(values, small_closed)
def test_shortcuts_for_adding_closed_forms(g, h):
    assert g + h == Value.of(
        [x + h for x in g.left_options] + [g + x for x in h.left_options],
        [x + h for x in g.right_options] + [g + x for x in h.right_options],
    )


@given(values)
def test_options_rebuild_the_value(g):
    assert from_canonical(g.left_options[::-1], g.right_options) is g
    assert g.birthday == max((x.birthday + 1 for x in g.left_options + g.right_options), default=0)


@given(values, st.integers(-12, 12), st.integers(0, 11))
def test_comparison_with_large_closed_forms(g, ups, nim):
    h = g.left_stop + ups * UP + Value.nimber(nim)
    assert (g <= h) == (h - g >= 0)
    assert (g >= h) == (h - g <= 0)


def test_closed_forms_cost_nothing():
    big = 10**30
    assert value(big) + big == 2 * big
    assert value(2**63) + 1 > 2**63
    assert Value.of([big], []) == big + 1
    assert Value.of([-big], [big]) == 0
    assert Value.of([Fraction(1, 2**80)], [Fraction(3, 2**80)]) == Fraction(1, 2**79)
    assert Value.nimber(big) + Value.nimber(big + 1) == STAR
    assert Value.of(*[[Value.nimber(n) for n in range(1000)]] * 2) == value("*1000")
    assert big * UP > value("Tiny(1)")
    assert Value.nimber(big).confused_with("Tiny(1)")
    assert value("+-1") + big * UP == Value.of([1 + big * UP], [-1 + big * UP])
    assert big * value("{2|0}") == big
    with pytest.raises(TooLarge, match="limits"):
        value("Tiny(1)") + Value.nimber(big)
    with pytest.raises(TooLarge, match="too many"):
        _ = Value.nimber(big).left_options


def test_mixes_with_python_numbers():
    assert {value(-1): "a", value("3/4"): "b"} == {-1: "a", Fraction(3, 4): "b"}
    assert 1 - value("1/4") == Fraction(1, 2) + value("1/4") == 0.75
    assert sum([UP, UP, STAR]) == value("^^*")
    assert value("1/2") != Fraction(1, 3)
    assert float(value("-3/8")) == -0.375
    assert UP.__add__(object()) is NotImplemented
    for bad in (Fraction(1, 3), 0.5, None):
        with pytest.raises(InputError):
            value(bad)


@given(values, st.fractions(-9, 9, max_denominator=12))
def test_compares_with_any_real_number(g, x):
    near = value(Fraction(round(x * 2**20), 2**20))
    assert (g < x, g <= x, g >= x, g > x) == (g < near, g <= near, g >= near, g > near)
    assert (x < g) == (float(x) < g) == (near < g)
    assert -math.inf < g < math.inf
    assert not g <= math.nan


def deep(levels):
    g = value(1)
    for level in range(levels):
        g = from_canonical([value(level + 2)], [g])
    return g


def test_depth_is_no_limit():
    g = deep(3000)
    assert pickle.loads(pickle.dumps(g)) is g is copy.deepcopy(g)
    assert value(str(g)) is g
    assert 0 - (-g) is g
    assert g + 1 > g
    assert g.temperature < 1


def test_shared_parts_are_handled_once():
    """A sum of n switches has 2**n leaves as a tree, but few distinct parts."""
    g = sum(value(f"+-{n}") for n in range(1, 21))
    assert g.temperature == 20
    assert len(pickle.dumps(g)) < 100_000
    h = g + Fraction(1, 2)
    assert str(h).startswith("g1 := ")
    assert value(str(h)) is h
    assert h._repr_latex_() is None


def test_pickle_and_hash_are_the_same_in_another_process():
    g = value("{2,{4|1}|-1^,*2}")
    script = "import pickle,sys; g=pickle.load(sys.stdin.buffer); print(g, hash(g))"
    done = subprocess.run(
        [sys.executable, "-c", script], input=pickle.dumps(g), capture_output=True
    )
    assert done.stdout.decode().split() == [str(g), str(hash(g))]


def test_unused_values_are_freed_once_the_caches_are_emptied():
    ref = weakref.ref(value("{777|{5|-3}} + ^"))
    clear_caches()
    gc.collect()
    assert ref() is None


def test_caches_are_bounded(monkeypatch):
    monkeypatch.setattr(memo, "MAX_ENTRIES", 50)
    clear_caches()
    for n in range(1, 300):
        assert Value.of([n], [-n]) + Value.of([n], [0]) >= -n - 1
    assert max(cache_sizes().values()) < 100


def test_threads_agree_while_caches_are_emptied():
    def work(_):
        clear_caches()
        return sum(value(f"{{{n}||0|-{n}*}}") for n in range(1, 6))

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            assert len(set(pool.map(work, range(12)))) == 1
    finally:
        sys.setswitchinterval(interval)


def test_a_time_limit_stops_long_arithmetic():
    with limits(seconds=0.05), pytest.raises(LimitReached):
        value("Tiny(1) + *1000")
    assert value("Tiny(1) + *2 + *2") == value("Tiny(1)")
