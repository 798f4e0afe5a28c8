"""A sweep never keeps a case that other rules gave."""

import importlib
import json
import sys
import types

import pytest

import cgt


class Settings:
    most = 2


@pytest.fixture
def world(monkeypatch):
    """A rule that depends on an imported function, a settings object and a global position."""
    helpers = types.ModuleType("helpers")
    helpers.is_allowed = lambda n: True
    monkeypatch.setitem(sys.modules, "helpers", helpers)
    names = {"helpers": helpers, "settings": Settings(), "EXTRA": heap(1), "cgt": cgt}
    exec(
        "@cgt.impartial\n"
        "def take(n):\n"
        "    left = [n - k for k in range(1, settings.most + 1) if k <= n]\n"
        "    return list(filter(helpers.is_allowed, left))\n"
        "def game(n):\n"
        "    return take(n) + EXTRA\n",
        names,
    )
    return names


def heap(step):
    return cgt.impartial(lambda n: [n - step] if n >= step else [])(3)


CHANGES = {
    "function": lambda world: setattr(world["helpers"], "is_allowed", lambda n: n != 3),
    "no case": lambda world: setattr(world["helpers"], "is_allowed", lambda n: n != 5000),
    "settings": lambda world: setattr(world["settings"], "most", 3),
    "position": lambda world: world.update(EXTRA=heap(4)),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_is_refused(world, change, tmp_path, capsys):
    out = tmp_path / "r.jsonl"
    cgt.sweep(world["game"], range(70), out=out, jobs=1)
    out.write_bytes(cut := out.read_bytes()[:-1000])
    assert len(cgt.sweep(world["game"], range(70), out=out, jobs=1)) == 70
    assert out.read_bytes().startswith(cut) and not capsys.readouterr().err
    out.write_bytes(cut)
    CHANGES[change](world)
    with pytest.raises(cgt.FileError, match="different sweep"):
        cgt.sweep(world["game"], range(70), out=out, jobs=1)
    assert out.read_bytes() == cut


def reader(path):
    """Any heap but the one that a file names can be taken whole."""
    return cgt.impartial(lambda n: [0] if n and n != int(path.read_text()) else [])


def test_a_rule_that_reads_a_file_has_every_case_checked(tmp_path, capsys):
    dead, out = tmp_path / "dead.txt", tmp_path / "r.jsonl"
    dead.write_text("0")
    cgt.sweep(reader(dead), range(300), out=out, jobs=1)
    out.write_bytes(out.read_bytes()[:-1000])
    assert len(cgt.sweep(reader(dead), range(300), out=out, jobs=1)) == 300
    assert "again as a check: the rules use pathlib" in capsys.readouterr().err
    before = out.read_bytes()
    dead.write_text("123")
    with pytest.raises(cgt.FileError, match=r"at '123' it has grundy '1', but the game now gives"):
        cgt.sweep(reader(dead), range(300), out=out, jobs=1)
    assert out.read_bytes() == before and set(tmp_path.iterdir()) == {dead, out}


def test_an_answer_that_is_not_found_again_is_set_apart(tmp_path):
    dead, out = tmp_path / "dead.txt", tmp_path / "r.jsonl"
    dead.write_text("0")
    cgt.sweep(reader(dead), [5], out=out, jobs=1)
    dead.unlink()
    (case,) = cgt.sweep(reader(dead), [5], out=out, jobs=1)
    assert (case["result"], case["unconfirmed"]["result"]) == ("unknown", "win")
    dead.write_text("5")
    (case,) = cgt.sweep(reader(dead), [5], out=out, jobs=1, retry=True)
    assert case["result"] == "loss"


@pytest.mark.parametrize("way", ["name", "path", "builder"])
def test_a_board_file_that_has_changed(tmp_path, capsys, way):
    board, out = tmp_path / "map.csv", tmp_path / "r.jsonl"
    name = str(board)
    sweeps = {"name": ("snort", [name]), "path": (cgt.Snort, [board])}
    given = sweeps.get(way, (lambda _: cgt.Snort(name), [0]))
    board.write_text("Ash,Birch\nBirch,Cedar\n")
    for _ in range(2):
        cgt.sweep(*given, out=out, jobs=1)
    assert not capsys.readouterr().err
    board.write_text("Ash,Birch\nBirch,Cedar\nCedar,Elm\n")
    with pytest.raises(cgt.FileError, match="the game now gives"):
        cgt.sweep(*given, out=out, jobs=1)


@pytest.mark.parametrize("wrap", [list, iter])
def test_an_argument_that_has_changed_inside(tmp_path, wrap):
    game = cgt.impartial(lambda n, rule: [(n - rule.most, rule)] if n >= rule.most else [])
    settings, out = Settings(), tmp_path / "r.jsonl"
    cgt.sweep(game, 2, wrap([settings]), out=out, jobs=1)
    settings.most = 3
    with pytest.raises(cgt.FileError, match="different sweep"):
        cgt.sweep(game, 2, wrap([settings]), out=out, jobs=1)


def test_a_builder_may_set_a_constant_of_the_rule():
    takes = []
    take = cgt.impartial(lambda n: [n - k for k in takes if k <= n])

    def game(most):
        takes[:] = range(1, most + 1)
        return take(11)

    assert [case["grundy"] for case in cgt.sweep(game, range(1, 5), jobs=1)] == [1, 2, 3, 1]
    assert cgt.table(game, 4, start=1).values.tolist() == [1, 2, 3, 1]


def test_workers_use_the_helpers_as_they_are_here(tmp_path, monkeypatch):
    source = tmp_path / "sweep_helper.py"
    source.write_text("STEP = 1\ndef left(n):\n    return [n - STEP] if n >= STEP else []\n")
    monkeypatch.syspath_prepend(tmp_path)
    helper = importlib.import_module("sweep_helper")
    monkeypatch.setitem(sys.modules, "sweep_helper", helper)
    game = cgt.impartial(lambda n: helper.left(n))
    helper.STEP = 2
    assert [case["grundy"] for case in cgt.sweep(game, [2], jobs=2)] == [1]
    source.write_text("STEP = 2\ndef left(n):\n    return []\n")
    with pytest.raises(cgt.InputError, match="sweep_helper is not the same"):
        cgt.sweep(game, [2], jobs=2)


def test_a_game_of_ours_is_not_solved_again(tmp_path):
    out = tmp_path / "r.jsonl"
    cgt.sweep(cgt.Nim, [3], out=out, jobs=1)
    out.write_text(json.dumps(json.loads(out.read_text()) | {"method": "kept"}) + "\n")
    assert [case["method"] for case in cgt.sweep(cgt.Nim, [3], out=out, jobs=1)] == ["kept"]
