"""All-small games, stop counts, companions, atomic weights and deep thermographs."""

from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from value_strategies import STAR, UP, all_small, numbers, small_closed, tree_of, values

from cgt.base.errors import InputError, TooLarge
from cgt.values import Value, clear_caches, value, walls
from cgt.values.forms import from_canonical

closed = st.builds(
    lambda x, ups, nim: x + ups * UP + Value.nimber(nim),
    st.just(0) | numbers,
    st.integers(-6, 6),
    st.integers(0, 4),
)
threats = st.builds(lambda g, x: Value.of([g + abs(x.mean) + 1], [g]), all_small, numbers)
infinitesimals = st.builds(
    Value.of,
    st.lists(small_closed | threats, min_size=1, max_size=2),
    st.lists(small_closed | threats.map(Value.__neg__), min_size=1, max_size=2),
)


@cache
def is_dicot(tree):
    return bool(tree[0]) == bool(tree[1]) and all(map(is_dicot, tree[0] + tree[1]))


@given(values | all_small | closed)
def test_kinds_and_stop_counts_follow_their_definitions(g):
    assert g.is_all_small == is_dicot(tree_of(g))
    assert g.is_numberish == (g - g.mean).is_infinitesimal
    options = g.left_options + g.right_options
    assert g.stop_count == (1 if g.is_number else sum(x.stop_count for x in options))


def test_large_closed_forms_are_not_opened():
    g = 10**30 * UP
    assert (g.stop_count, g.companion(), g.is_all_small) == (10**30 + 3, g + STAR, True)
    with pytest.raises(TooLarge):
        _ = Value.nimber(10**30).stop_count


@given(values | all_small | closed, values | all_small)
def test_the_companion_is_an_involution_that_keeps_order(g, h):
    assert g.companion().companion() is g
    assert (g <= h) == (g.companion() <= h.companion())
    lefts = [x.companion() for x in g.left_options] + ([0] if g > 0 else [])
    rights = [x.companion() for x in g.right_options] + ([0] if g < 0 else [])
    assert g.companion() == (Value.of(lefts, rights) if g else STAR)


def weighs(g, weight):
    remote = Value.nimber(16)
    return remote - UP < g - weight.norton_product(UP) < remote + UP


@settings(max_examples=40)
@given(infinitesimals)
def test_atomic_weight_follows_its_definition(g):
    try:
        weight = g.atomic_weight()
    except InputError:
        assert not any(weighs(g, value(guess)) for guess in ("-2", "-1", "0", "*", "1", "2"))
    else:
        assert weighs(g, weight)


def test_atomic_weight_beyond_all_small_games():
    for text, weight in [("Tiny(1)", 0), ("^^ + Miny(1/2)", 2), ("{2|^^||^}", 2)]:
        assert value(text).atomic_weight() == weight
    for text in ("{0||1|^5|||v5}", "{2|^4||^}", "1", "1^", "+-1", "{1|0}"):
        with pytest.raises(InputError, match="atomic weight"):
            value(text).atomic_weight()


def zigzag(levels):
    """A game whose walls gain a corner at each level."""
    g = value(0)
    for level in range(levels):
        side = [value(level + 2 if level % 2 else -level - 2)]
        g = from_canonical(side, [g]) if level % 2 else from_canonical([g], side)
    return g


def test_the_work_for_a_temperature_is_linear_in_depth(monkeypatch):
    made = []
    build = walls.Wall.__init__
    monkeypatch.setattr(walls.Wall, "__init__", lambda *args: made.append(build(*args)))
    g = zigzag(3000)
    clear_caches()
    graph = g.thermograph
    assert len(graph.right_wall) > 3000
    assert graph.stops_at(graph.temperature) == (graph.mean, graph.mean)
    assert graph.temperature == 3001 - graph.mean
    assert len(made) < 20 * 3000
