"""Outcome classes in tables, periods and conjectures; and recurring octal codes."""

import functools
import json
import random

import pytest

import cgt
from cgt.cli.main import main


def by_the_definition(left, right, count, misere=False):
    @functools.cache
    def wins(heap, side):
        options = [heap - take for take in (left, right)[side] if take <= heap]
        return any(not wins(option, 1 - side) for option in options) if options else misere

    return ["PRLN"[2 * wins(heap, 0) + wins(heap, 1)] for heap in range(count)]


@pytest.mark.parametrize("misere", [False, True])
def test_a_proved_period_holds_far_past_its_proof(misere):
    chance = random.Random(1)
    for _ in range(40):
        left, right = (chance.sample(range(1, 14), chance.randint(1, 3)) for _ in range(2))
        game, expected = (
            cgt.PartizanSubtraction(left, right),
            by_the_definition(left, right, 900, misere),
        )
        found = cgt.period(game, misere=misere)
        start, length = found.preperiod, found.period
        assert found.certainty == "proved"
        assert expected[start:-length] == expected[start + length :]
        assert not start or expected[start - 1] != expected[start - 1 + length]
        assert cgt.table(game, 900, misere=misere).values.tolist() == expected
        searched = cgt.table(game, 15, misere=misere, method="search")
        assert searched.values.tolist() == expected[:15]
        assert (searched.results == cgt.table(game, 15, misere=misere).results).all()
        assert cgt.solve(game.with_heaps(899), misere=misere).outcome == expected[899]


@cgt.board_game(strip=True, parts="beside", symmetry="flips")
def Kayles(at):
    for pin in cgt.each(at.empty):
        if not at.side:
            yield at.blocked(pin)
        elif other := at.step(pin, 0, 1) & at.empty:
            yield at.blocked(pin | other)


def test_misere_partizan_kayles():
    assert "".join(cgt.table(Kayles, 9, ask="outcome", misere=True).values) == "RPN" * 3


def test_a_users_partizan_rule_has_a_period_that_is_only_seen():
    @cgt.partizan
    def take(n):
        return [n - k for k in (1, 2) if k <= n], [n - k for k in (1, 3) if k <= n]

    found, proved = cgt.period(take, up_to=80), cgt.period(cgt.PartizanSubtraction({1, 2}, {1, 3}))
    assert found.certainty == "seen"
    assert (found.preperiod, found.period) == (proved.preperiod, proved.period)


def test_the_outcomes_of_an_impartial_game():
    found = cgt.period("0.07", ask="outcome")
    losing = (cgt.grundy_sequence("0.07", 600) == 0).tolist()
    assert found.certainty == "proved"
    assert losing[found.preperiod : -found.period] == losing[found.preperiod + found.period :]
    assert cgt.period(cgt.Subtraction({1, 2, 3}), misere=True).values[:4].tolist() == list("NPNN")


@pytest.mark.parametrize("sets", [((1, 4), (2, 7)), ((1, 2), (1, 2)), ((2, 3), (1, 6))])
def test_a_conjecture_gives_the_class(sets):
    guess = cgt.conjecture(cgt.table(cgt.PartizanSubtraction(*sets), 120))
    assert guess.about == "outcome"
    assert [guess.at(n) for n in range(300)] == by_the_definition(*sets, 300)


def test_a_conjecture_from_letters():
    assert cgt.conjecture("NRP" * 12).at(1000) == "R"
    with pytest.raises(cgt.InputError, match="ask='outcome'"):
        cgt.conjecture(list(range(30)), ask="outcome")


def test_the_commands(capsys):
    assert main(["period", "partizan-subtraction", "1,4", "2,7", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["preperiod"] == 20
    assert main(["table", "partizan-subtraction", "1,4", "2,7", "200", "--conjecture"]) == 0
    assert "if n < 20 else R" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("0.777...", "0.(7)"),
        ("0.7…", "0.(7)"),
        ("0.13737...", "0.1(37)"),
        ("0.077077...", "0.(077)"),
        ("4.12(1212)", "4.(12)"),
        ("0.7700...", "0.77"),
    ],
)
def test_recurring_codes_are_read(text, code):
    assert cgt.Octal(text).code == code


def test_recurring_codes_are_played():
    assert cgt.grundy_sequence("0.333...", 600).tolist() == list(range(600))  # Nim
    assert cgt.solve(cgt.Octal("0.333...", 5000, 3)).grundy == 5000 ^ 3
    cut = cgt.grundy_sequence("0.1" + "37" * 150, 300)
    assert (cgt.grundy_sequence("0.1(37)", 300) == cut).all()
    assert cgt.period("0.(30)").certainty == "seen"
    with pytest.raises(cgt.InputError, match="which digits"):
        cgt.Octal("0.16...")
