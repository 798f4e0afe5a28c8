"""The period of a user's heap rule."""

import pytest

import cgt


@cgt.impartial
def kayles(n):
    return [kayles(a) + kayles(n - k - a) for k in (1, 2) for a in range(n - k + 1)]


@cgt.impartial
def take(n, *, takes=(1, 3, 4)):
    return [n - k for k in takes if k <= n]


def test_a_period_is_seen_and_never_proved():
    found = cgt.period(kayles, up_to=200)
    assert (found.preperiod, found.period, found.certainty, found.method) == (71, 12, "seen", None)
    assert "not proved" in repr(found)
    assert (cgt.period(take).period, cgt.period(take(0, takes=(1, 2))).period) == (7, 3)
    assert cgt.grundy_sequence(kayles, 30).tolist() == cgt.grundy_sequence("0.77", 30).tolist()


def test_no_period_and_limits():
    assert cgt.period(cgt.impartial(lambda n: range(n)), up_to=100).certainty is None
    assert cgt.period(kayles, up_to=10**6, time_limit=0.1).stopped == "time"


def test_other_rules_are_refused():
    with pytest.raises(cgt.InputError, match="not an impartial game of one heap"):
        cgt.period(cgt.impartial(lambda a, b: []))
    with pytest.raises(cgt.InputError, match="Ask for 'outcome'"):
        cgt.period(cgt.partizan(lambda n: ([], [])), ask="value")


def test_the_command_takes_a_file(cli, tmp_path):
    (file := tmp_path / "mine.py").write_text(
        "import cgt\n@cgt.impartial\ndef take(n):\n    return [n - k for k in (1, 2) if k <= n]\n"
    )
    found = cli(f"period '{file}:take' --up-to 90 --json").json
    assert (found["period"], found["certainty"], found["checked"]) == (3, "seen", 90)
