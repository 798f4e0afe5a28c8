"""Games of other packages, through the commands of a real process."""

import json
import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
BARE = '''
from dataclasses import dataclass
from typing import Literal

import cgt

@cgt.impartial
def pick(n):
    """Take one or two counters."""
    return [n - k for k in (1, 2) if k <= n]

@cgt.partizan
def cards(left: frozenset[int], *, odd: Literal["left", "right"] = "left", both: bool = True):
    sides = [[left - {c} for c in sorted(left) if c % 2 == p or (both and c == 1)] for p in (1, 0)]
    return sides if odd == "left" else sides[::-1]

@cgt.board_game(impartial=True)
def stones(at):
    """Place a stone beside none."""
    for cell in cgt.each(at.empty & ~at.beside(at.mine)):
        yield at.placed(cell)

@dataclass(frozen=True)
class Walk(cgt.ImpartialGame):
    """Visit a region."""
    board: cgt.Board
    seen: frozenset = frozenset()

    def options(self):
        unseen = [name for name in self.board.names if name not in self.seen]
        return [(name, Walk(self.board, self.seen | {name})) for name in unseen]

@dataclass(frozen=True)
class Race(cgt.GoalGame):
    n: int = 5
    turn: int = 0

    def options(self):
        return [(k, Race(self.n - k, 1 - self.turn)) for k in (1, 2) if k <= self.n]

    def winner(self):
        return None if self.n else 1 - self.turn

@dataclass(frozen=True)
class Broken(cgt.ImpartialGame):
    n: int

    def options(self):
        return [(1, Broken(self.n - 1))] if self.n else []

    @property
    def is_over(self):
        return self.n < 2
'''


def install(folder, package, games, **modules):
    """What pip would leave in the folder."""
    (info := folder / f"{package}-1.dist-info").mkdir()
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {package}\nVersion: 1\n")
    lines = [f"{name} = {place}" for name, place in games.items()]
    (info / "entry_points.txt").write_text("\n".join(["[cgt.games]", *lines]))
    for name, source in modules.items():
        (folder / f"{name}.py").write_text(source)


@pytest.fixture
def run(tmp_path):
    (tmp_path / "packages").mkdir()

    def run(*words, typed=""):
        env = os.environ | {"PYTHONPATH": str(tmp_path / "packages")}
        line = [sys.executable, *(words if words[0] == "-c" else ["-m", "cgt", *words])]
        return subprocess.run(
            line, capture_output=True, text=True, env=env, cwd=tmp_path, input=typed
        )

    return run


def commands(run, *lines):
    """The output of each command, all run in one process. Each must succeed."""
    code = f"""
import shlex
from cgt.cli.main import main
for line in {lines!r}:
    assert main(shlex.split(line)) == 0, line
    print("=====")"""
    done = run("-c", code, typed="1\nquit\n")
    assert done.returncode == 0, done.stderr
    assert "Warning" not in done.stderr
    return done.stdout.split("=====\n")


def test_the_game_of_the_guide_works_in_every_command(run, tmp_path):
    guide = (ROOT / "docs" / "extending.md").read_text("utf-8")
    files = dict(re.findall(r"(?ms)^\$ cat (\S+)\n(.*?)(?=^\$ |^```)", guide))
    games = tomllib.loads(files["pyproject.toml"])["project"]["entry-points"]["cgt.games"]
    install(tmp_path / "packages", "bachet", games, bachet=files["bachet.py"])
    lines = re.findall(r"(?m)^cgt ((?!site).*)", guide.partition("```sh")[2].partition("```")[0])
    shown = dict(zip((line.split()[0] for line in lines), commands(run, *lines), strict=False))
    assert "Whoever takes the last counter wins." in shown["games"]
    assert "makes it up to 5" in shown["solve"] and "by Bachet's rule" in shown["solve"]
    assert "[0] 1 2 3 [0] 1 2 3" in " ".join(shown["table"].split())
    assert "mistake" in shown["review"].lower()
    cases = map(json.loads, (tmp_path / "bachet.jsonl").read_text().splitlines())
    assert sorted(case["arguments"][0] for case in cases if not case["grundy"]) == [
        4,
        8,
        12,
        16,
        20,
    ]
    assert "the number taken" in (tmp_path / "bachet.html").read_text("utf-8")
    start = json.loads((tmp_path / "match.json").read_text())["start"]
    assert start == {"game": "bachet", "arguments": [21], "options": {}}


def test_a_bare_function_board_game_or_class_is_an_entry(run, tmp_path):
    names = {"pick": "pick", "cards": "cards", "stones": "stones", "tour": "Walk", "race": "Race"}
    games = {name: f"bare:{inner}" for name, inner in names.items()}
    install(tmp_path / "packages", "bare", games, bare=BARE)
    listed, pick, named, cards, stones, race, table, told, *_ = commands(
        run,
        "games",
        "solve pick 9 + nim 1 --json",
        "solve pick n=9 --json",
        "solve cards 1,3,5 --odd RIGHT --no-both --ask value --json",
        "solve --json stones path:3",
        "solve race 6 --json",
        "table race 4 --ask result --json",
        "games cards",
        "worksheet stones 2 3 --out stones.html",
        "worksheet race --out race.html",
        "verify pick 0..9 --value 'n % 3'",
        "period pick --up-to 100",
    )
    assert re.search(r"From other packages:\ncards .*\npick +Take one or two counters\.", listed)
    assert (json.loads(pick)["grundy"], json.loads(named)["grundy"]) == (1, 0)
    assert (json.loads(cards)["value"], json.loads(stones)["grundy"]) == ("-3", 2)
    assert (json.loads(race)["result"], json.loads(table)["values"]) == ("loss", [0, 1, 1, 0])
    assert "Usage: cgt solve cards LEFT\n  --odd ODD\n  --both" in told


def test_matches_are_saved_by_name_and_open_in_another_process(run, tmp_path):
    games = {name.lower(): f"bare:{name}" for name in ("cards", "stones", "Walk", "Race")}
    install(tmp_path / "packages", "bare", games, bare=BARE)
    (tmp_path / "map.csv").write_text("a,b\nb,c\n")
    starts = """[
        cards(frozenset({1, 2}), odd="right").with_turn("right"), stones(2, 2).play("a1"),
        Walk(cgt.board("map.csv")).play("b"), Race(7).play(2), stones("path:3") + cgt.Nim(2)]"""
    setup = f"import cgt; from bare import *; starts = {starts}\n"
    saved = run("-c", setup + "for n, s in enumerate(starts): cgt.Match(s).save(f'{n}.json')")
    assert saved.stderr == ""
    loading = "import cgt; loaded = [cgt.Match.load(f'{n}.json').start for n in range(5)]\n"
    done = run("-c", loading + setup + "print(loaded == starts)")
    assert (done.stdout, done.stderr) == ("True\n", "")


def test_a_name_does_not_switch_the_checks_of_a_class_off(run, tmp_path):
    install(tmp_path / "packages", "bare", {"broken": "bare:Broken"}, bare=BARE)
    done = run("solve", "broken", "5")
    assert (done.returncode, done.stdout) == (2, "") and "but still has moves" in done.stderr


def test_each_faulty_plugin_gets_one_warning_and_breaks_nothing_else(run, tmp_path):
    faults = {
        "crashes": "crash:game",
        "exits": "leave:game",
        "missing": "bare:nothing",
        "no-game": "bare:dataclass",
        "alias": "cgt:Nim",
        "Wythoff": "bare:Race",
        "a.b": "bare:Race",
    }
    modules = {"crash": "print('hello'); 1 / 0", "leave": "raise SystemExit(3)", "bare": BARE}
    install(tmp_path / "packages", "bad", faults | {"pick": "bare:pick"}, **modules)
    done = run("games", "--json")
    names = [game["name"] for game in json.loads(done.stdout)["games"]]
    assert (done.returncode, names[-2:]) == (0, ["hackenbush", "pick"])
    warned = re.findall(r"(?m)^Warning: The game '(.*?)' of the package bad ", done.stderr)
    assert sorted(warned) == sorted(faults)
    assert "ZeroDivisionError" in done.stderr and "Traceback" not in done.stderr
    queen = run("solve", "wythoff", "B2")
    assert queen.stdout.startswith("Queen B2") and queen.stderr == ""
    named = run("solve", "crashes")
    assert named.returncode == 2 and named.stderr.count("ZeroDivisionError") == 1


def test_a_built_in_game_scans_no_entry_points(run):
    done = run(
        "-c",
        "import sys; from cgt.cli.main import main;"
        "main('solve --ask value pompoms 9 10 --method search + nim 3'.split());"
        "main('solve pompoms 9 10'.split()); print('importlib.metadata' in sys.modules)",
    )
    assert (done.stdout.splitlines()[-1], done.stderr) == ("False", "")


def test_a_match_saved_before_its_game_was_a_plugin_still_opens(run, tmp_path):
    (tmp_path / "packages" / "bare.py").write_text(BARE)
    assert run("-c", "import cgt, bare; cgt.Match(bare.pick(9), [8]).save('m.json')").stderr == ""
    assert json.loads((tmp_path / "m.json").read_text())["start"] == {"own": "pick(9)"}
    install(tmp_path / "packages", "bare", {"pick": "bare:pick"})
    assert run("solve", "pick", "9", "--match", "m.json").stdout.startswith("pick(8)")
