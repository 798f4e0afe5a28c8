"""The compiled value store, against `cgt.Value`."""

import random

import pytest

import cgt
from cgt.engine.errors import OutOfRange
from cgt.engine.store import Options, ValueStore, add, negative


def random_values(number):
    chance = random.Random(1)
    found = [cgt.value(text) for text in ["0", "1", "-2", "1/2", "*", "*2", "^", "+-1"]]
    for _ in range(number):
        left, right = (chance.sample(found[:40], chance.randrange(4)) for _ in range(2))
        found.append(cgt.Value.of(left, right))
    return found


def test_forms_sums_and_negatives_agree_with_values(monkeypatch):
    monkeypatch.setattr("cgt.engine.store.values.FIRST_SLOTS", 8)
    values, games = ValueStore(), random_values(150)
    first = values.store
    for g, h in zip(games, reversed(games), strict=True):
        a, b = values.word(g), values.word(h)
        assert values.value(a) == g
        assert values.wins_first(a, 0) == (g.outcome in "LN")
        assert values.value(values.form(Options([a, b], [b]))) == cgt.Value.of([g, h], [h])
        assert values.run(lambda _, a=a: negative(values.store, a)) == values.word(-g)
        total = values.run(lambda control, a=a, b=b: add(values.store, a, b, control))
        assert total == values.word(g + h)
    assert values.store is not first  # It has grown.


@pytest.mark.parametrize("text", ["1000", f"1/{2**30}", "{1000|0}"])
def test_a_number_past_a_word_is_refused(text):
    with pytest.raises(OutOfRange):
        ValueStore().word(cgt.value(text))
