"""What the releases stored for a user's own games is still used, but never once it is stale."""

import importlib
import json
import shutil
import sys
from pathlib import Path

import pytest

import cgt

STORED = Path(__file__).with_name("stored") / "with-helper"
SAME_BYTECODE = sys.version_info[:2] == (3, 11)
CHECKPOINTS = {
    "alone": "house_games.py:alone 9",
    "helped": "house_games.py:helped 9",
    "Squares": "house_games.py:Squares 9",
    "pairs": "house_games.py:pairs 2 3",
    "nim": "nim 2 3",
    "col": "col grid:2x3",
    "hex": "hex 2",
    "clobber": "clobber 2 2",
    "dots": "dots-and-boxes 1 1",
}
COMMANDS = {
    **{
        f"sweep-{n}": f"sweep house_games.py:{n} 0..9 --out" for n in ("alone", "helped", "Squares")
    },
    "first-release-helped": "sweep house_games.py:helped 0..9 --out",
    "sweep-clobber": "sweep clobber 1..2 2 --out",
    **{f"checkpoint-{n}": f"solve {it} --ask moves --checkpoint" for n, it in CHECKPOINTS.items()},
}
WITH_HELPER = [name for name in COMMANDS if name.endswith(("helped", "Squares", "pairs"))]


@pytest.fixture
def house_rules(tmp_path, monkeypatch):
    """The user's folder as the working one, and their helper module."""
    shutil.copytree(STORED, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    for name in ("house_rules", "house_games"):
        monkeypatch.delitem(sys.modules, name, raising=False)
    yield importlib.import_module("house_rules")
    for name in ("house_rules", "house_games"):
        sys.modules.pop(name, None)


def answers(path):
    keys = ("case", "arguments", "result", "grundy", "value", "margin", "certainty")
    return [[case[key] for key in keys] for case in cgt.Sweep(path)]


@pytest.mark.parametrize("name", COMMANDS)
def test_a_stored_file_resumes(name, house_rules, cli):
    out = Path(f"{name}.jsonl")
    lines = out.read_text().splitlines(keepends=True)
    out.write_text(kept := "".join(lines[:-1] or lines))
    ran = cli(COMMANDS[name], out, "--jobs", 1)
    assert ran.status == 0 and "already" in ran.out
    assert answers(out) == answers(STORED / out)
    is_trusted = name not in WITH_HELPER and (SAME_BYTECODE or "alone" not in name)
    assert out.read_text().startswith(kept) == is_trusted == ("as a check" not in ran.err)
    assert not list(Path().glob("*.part"))
    whole = out.read_bytes()
    assert not cli(COMMANDS[name], out, "--jobs", 1).err and out.read_bytes() == whole


@pytest.mark.parametrize("name", WITH_HELPER)
def test_a_stale_file_is_refused(name, house_rules, cli):
    out = Path(f"{name}.jsonl")
    house_rules.DEAD += [1, 2, 3, 4, 5, 6, 8, 16, 32]
    ran = cli(COMMANDS[name], out, "--jobs", 1)
    assert ran.status == 2 and ("is false" if "pairs" in name else "different sweep") in ran.err
    assert out.read_bytes() == (STORED / out).read_bytes() and not list(Path().glob("*.part"))


def test_another_question_about_our_own_game_is_refused_at_once(house_rules, cli):
    ran = cli("sweep clobber 1..2 2 --ask result --jobs 1 --out sweep-clobber.jsonl")
    assert ran.status == 2 and "as a check" not in ran.err


def test_a_check_that_is_interrupted_goes_on(house_rules, monkeypatch):
    from cgt.research.sweeps.journal import Journal

    game, out = importlib.import_module("house_games").helped, Path("sweep-helped.jsonl")
    write = Journal.write

    def write_once(journal, lines):
        write(journal, [json.dumps(json.loads(line) | {"method": "kept"}) + "\n" for line in lines])
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Journal, "write", write_once)
        cgt.sweep(game, range(10), out=out, jobs=1)
    assert out.read_bytes() == (STORED / out).read_bytes()
    first, *_, last = cgt.sweep(game, range(10), out=out, jobs=1)
    assert first["method"] == "kept" != last["method"] and answers(out) == answers(STORED / out)


@pytest.mark.skipif(not SAME_BYTECODE, reason="a user's game is known by its bytecode")
@pytest.mark.parametrize(("dead", "taken_up"), [([], 30), ([3], 10)])
def test_a_stored_cache_serves_the_rules_that_filled_it(house_rules, dead, taken_up):
    games, cache = importlib.import_module("house_games"), cgt.Cache.load("cache.json")
    house_rules.DEAD += dead
    cache.save("again.json")
    cache = cgt.Cache.load("again.json")
    stored = len(cache)
    for game in (games.alone, games.helped, games.Squares):
        cgt.solve(game(0), ask="value", method="search", cache=cache)
    waiting = len(cache) - sum(cache.sizes().values())
    assert stored - waiting >= taken_up - 1 and (not dead or stored - waiting <= taken_up)
    for position in games.alone(9), games.helped(9), games.Squares(9), games.pairs(2, 3):
        found, right = (cgt.solve(position, ask="value", cache=c) for c in (cache, None))
        assert found.grundy == right.grundy
    assert dead or len(cache) == sum(cache.sizes().values())
