"""Uptimals and CGSuite's notation, against sums made from the definitions."""

import time
from fractions import Fraction
from functools import cache
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from value_strategies import STAR, UP, all_small, numbers, values

from cgt.base.errors import InputError, LimitReached, TooLarge
from cgt.base.limits import limits
from cgt.values import Uptimal, Value, clear_caches, value


@cache
def power(n):
    """The nth power of up: {0 | * - ^ - ... - the power before}."""
    return Value.of([0], [STAR - sum(map(power, range(1, n)))])


def uptimal(number, nimber, coefficients):
    ups = sum(times * power(n) for n, times in enumerate(coefficients, 1))
    return ups + number + Value.nimber(nimber)


@pytest.mark.parametrize("nimber", range(5))
def test_powers_are_read_and_written_by_name(nimber):
    star = str(Value.nimber(nimber)) if nimber else ""
    for n, number, (arrow, sign) in product(range(2, 6), ("", "-3/4"), [("^", 1), ("v", -1)]):
        for order, earlier in ((f"<{n}>", 0), (f"[{n}]", sign)):
            text = number + arrow + order + star
            g = uptimal(Fraction(number or 0), nimber, [earlier] * (n - 1) + [sign])
            assert value(text) is g
            assert format(g, "cgsuite") == str(g.uptimal()) == text


@given(numbers, st.integers(0, 4), st.lists(st.integers(-3, 3), max_size=4))
def test_the_expansion_of_a_sum_of_powers(number, nimber, coefficients):
    g = uptimal(number, nimber, coefficients)
    while coefficients and not coefficients[-1]:
        coefficients.pop()
    assert g.uptimal() == Uptimal(number.mean, nimber, tuple(coefficients))
    assert value(str(g.uptimal())) is value(format(g, "cgsuite")) is g


@given(all_small | values)
def test_an_expansion_adds_up_to_its_game(g):
    if found := g.uptimal():
        assert uptimal(found.number, found.nimber, found.coefficients) is g


@pytest.mark.parametrize(
    "text", ["Tiny(1)", "+-1", "{^3|vv}", "{0||0|v3}", "+-^^", "{^9999|v9999}"]
)
def test_what_is_no_uptimal(text):
    assert value(text).uptimal() is None


@given(values | all_small, values)
def test_cgsuite_notation_parses_back(g, h):
    for x in (g + h, Value.of([g], [-g]), Value.of([g, h], [-g, -h]), g + value("v[2]")):
        assert value(format(x, "cgsuite")) is x


@pytest.mark.parametrize(
    ("text", "ours", "theirs"),
    [
        ("^ + ^<2>", "{^|*}", "^[2]"),
        ("^[2] + ^<2>*", "{0||0|v*}", "{0|^<2>}"),
        ("+-(2,2*)", "+-(2,2*)", "+-{2,2*}"),
        ("{^3|v3}", "+-(^3)", "+-^3"),
        ("{2^|-2v}", "+-(2^)", "+-(2^)"),
        ("{^[1]|-5}", "{^|-5}", "{^|-5}"),
    ],
)
def test_str_and_cgsuite_side_by_side(text, ours, theirs):
    g = value(text)
    assert (str(g), f"{g}", f"{g:cgsuite}", f"{g:>12}") == (ours, ours, theirs, ours.rjust(12))


def test_a_sign_belongs_to_the_number_if_there_is_one():
    assert value("-1^[2]") == -1 + UP + power(2)
    assert value("-^[2]*") == value("↓[2]∗") == STAR - UP - power(2)
    assert value("^^<3>") == value("^2<3>") == 2 * power(3)


def test_high_powers_need_no_recursion():
    g = value("1/2v<3000>*2")
    assert format(g, "cgsuite") == "1/2v<3000>*2"
    assert g.uptimal().coefficients == (0,) * 2999 + (-1,)
    assert value(str(g)) is g


@pytest.mark.parametrize("text", ["^[0]", "^<0>", "^[", "v<2", "^[-1]", "^[1/2]", "^[2]<3>", "^[]"])
def test_a_bad_power_is_explained(text):
    with pytest.raises(InputError, match="whole number from 1"):
        value(text)


@pytest.mark.parametrize(
    "text", ["^[10001]", "v<10001>", "^10001<2>", "^<2>*100001", f"^[{'9' * 10**6}]"], ids=len
)
def test_powers_past_the_limits_are_refused(text):
    with pytest.raises(TooLarge):
        value(text)


@pytest.mark.parametrize(
    "work",
    [
        lambda g: value("^[9000]"),
        lambda g: format(g, "cgsuite"),
        lambda g: g.stop_count,
        Value.uptimal,
        Value.companion,
        Value.atomic_weight,
    ],
)
def test_time_limits_hold(work):
    g = value("^[50]")
    clear_caches()
    with limits(seconds=1e-9), pytest.raises(LimitReached):
        time.sleep(0.02)  # The clock of Windows ticks 64 times a second.
        work(g)


def test_the_command_shows_the_uptimal_form(cli):
    assert cli("value '{^|*}'").out.splitlines()[:2] == ["{^|*}", "As an uptimal: ^[2]"]
    assert cli("value '^<2> + ^<2> - 1' --json").json["uptimal"] == "-1 + ^2<2>"
    assert "uptimal" not in cli("value ^").out + cli("value 'Tiny(1)'").out
