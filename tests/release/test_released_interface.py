"""A program that follows the manual of a release keeps working."""

import builtins
import json

import pytest
import release_surface as surface
from release_games import STORED

import cgt

MANUALS = {path.stem: json.loads(path.read_text()) for path in sorted(STORED.glob("manual-*"))}


def shown(topic):
    """Run a test on each name under this topic, with what a manual showed of it."""
    cases = {}
    for release, manual in MANUALS.items():
        for name, old in manual[topic].items():
            cases[name, repr(old)] = pytest.param(name, old, id=f"{name}, {release}")
    return pytest.mark.parametrize(("name", "old"), cases.values())


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def breaks(old, new):
    """The ways in which a call that suited the old parameters could fail with the new."""
    if old is None:
        return []
    if new is None:
        return ["it is no longer a method"]
    was, now = ([(*text.split(" ", 2), "")[:3] for text in listed] for listed in (old, new))
    found = []
    for place, (kind, name, default) in enumerate(was):
        if kind.startswith("VAR"):
            same = [p for p in now if p[0] == kind]
        elif kind == "KEYWORD_ONLY":
            same = [p for p in now if p[1] == name and p[0] in (kind, "POSITIONAL_OR_KEYWORD")]
        elif kind == "POSITIONAL_ONLY":
            same = [p for p in now[place : place + 1] if p[0].startswith("POSITIONAL")]
        else:
            same = [p for p in now[place : place + 1] if p[:2] == (kind, name)]
        if not same or (kind == "VAR_POSITIONAL" and now.index(same[0]) != place):
            found.append(f"{name} is gone or has moved")
            continue
        now[now.index(same[0])] = ("VAR, matched", "", "")
        if default and same[0][2] != default:
            found.append(f"{name} has another default")
    added = [name for kind, name, default in now if not default and not kind.startswith("VAR")]
    return found + [f"{name} is new and required" for name in added]


@pytest.mark.parametrize(
    ("new", "is_safe"),
    [
        (lambda a, b=1, c=2, *, d=3, e=4: 0, True),
        (lambda a=0, b=1, d=3: 0, True),
        (lambda a, c=2, b=1, *, d=3: 0, False),
        (lambda a, b=2, *, d=3: 0, False),
        (lambda a, *, b=1, d=3: 0, False),
        (lambda a, b=1, *, d=3, e: 0, False),
        (lambda a, b=1: 0, False),
    ],
)
def test_the_comparison_allows_additions_alone(new, is_safe):
    old = surface.parameters(lambda a, b=1, *, d=3: 0)
    assert (not breaks(old, surface.parameters(new))) == is_safe


@shown("names")
def test_names_and_parameters(name, old):
    assert name in cgt.__all__
    assert not breaks(old, surface.parameters(getattr(cgt, name)))


@shown("bases")
def test_base_classes(name, old):
    for base in old:
        assert issubclass(getattr(cgt, name), getattr(builtins, base, None) or getattr(cgt, base))


@shown("members")
def test_attributes_and_methods(name, old):
    thing = surface.made(name)
    for member, parameters in old.items():
        assert not breaks(parameters, surface.member(thing, member)), member


@shown("games")
def test_the_names_of_the_games(name, old):
    assert cgt.catalogue(name).game is getattr(cgt, old)


def test_other_names_of_the_games():
    others = {"wythoff": "Queen", "juniper-green": "FactorMultiple", "bridg-it": "Pipelayer"}
    for name, game in others.items():
        assert cgt.catalogue(name).game is getattr(cgt, game)


@shown("flags")
def test_flags(name, old, cli, capsys):
    with pytest.raises(SystemExit):
        cli(f"{name} --help")
    assert old.items() <= surface.flags(capsys.readouterr().out).items()


@shown("keys")
def test_json_keys(name, old, cli):
    assert set(old) <= surface.keys(cli(f"{name} --json").json)
