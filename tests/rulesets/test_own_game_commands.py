"""`my_game.py:name` in the place of a game, and `--impartial`."""

import json

import pytest

SOURCE = '''
from dataclasses import dataclass
import cgt

@cgt.board_game(symmetry="all", parts="beside", fill="xo|ox")
def clobber(at):
    """Step onto an enemy stone."""
    for stone in cgt.each(at.mine):
        for target in cgt.each(at.beside(stone) & at.theirs):
            yield at.moved(stone, target)

@cgt.impartial
def take(n, *, most=3):
    return [n - k for k in range(1, most + 1) if k <= n]

@dataclass(frozen=True)
class Halve(cgt.ImpartialGame):
    n: int

    def options(self):
        if self.n:
            yield "half", Halve(self.n // 2)

@cgt.impartial
def broken(n):
    return [n // 0]

if __name__ == "__main__":
    raise SystemExit("not this")
'''


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "mine.py").write_text(SOURCE)
    return tmp_path


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('solve mine.py:clobber "xxo"', "b1-c1"),
        ("solve mine.py:clobber path:3 --left 0,1 --right 2", "1-2"),
        ("solve mine.py:clobber 3 4 --ask result", "Right wins"),
        ("solve mine.py:take 21", "20"),
        ("solve mine.py:take 6 most=2", "second player wins"),
        ("solve mine.py:Halve 4 + nim 1", "second player wins"),
        ("solve mine.py:clobber 1 2 --impartial", "Grundy value 1"),
        ("games mine.py", "mine.py:Halve"),
        ("games mine.py:clobber", "Step onto an enemy stone."),
        ("games mine.py:take --json", '"impartial"'),
        ("table mine.py:take 6", "[0]"),
        ("table mine.py:clobber 2 2", "*"),
        ("table domineering 2 3 --impartial", "Impartial Domineering: Grundy"),
        ("verify mine.py:take 0..12 --value 'n mod 4'", "13"),
        ("review mine.py:clobber 2 2 --moves 'a1-b1 a2-b2'", "a2-b2"),
        ("worksheet mine.py:clobber 2 4 --out sheet.html --puzzles 2", "Wrote"),
    ],
)
def test_commands(cli, line, words):
    ran = cli(line)
    assert (ran.status, ran.err) == (0, "")
    assert words in ran.out


@pytest.mark.parametrize(
    ("game", "grundys"),
    [
        ("mine.py:take 3..5", [3, 0, 1]),
        ("mine.py:Halve 1..3", [1, 0, 0]),
        ("mine.py:clobber 1 1..3 --impartial", [0, 1, 1]),
        ("snort path:1..2 --impartial --ask value", [1, 0]),
    ],
)
def test_sweeps_across_processes(cli, game, grundys):
    ran = cli(f"sweep {game} --jobs 2")
    cases = sorted(map(json.loads, ran.out.splitlines()), key=lambda case: case["case"])
    assert [case["grundy"] for case in cases] == grundys


def test_a_sweep_is_not_resumed_once_the_rule_has_changed(cli, folder):
    line = "sweep mine.py:clobber 1 1..3 --jobs 1 --out out.jsonl"
    assert [cli(line).status, cli(line).status] == [0, 0]
    (folder / "mine.py").write_text(SOURCE.replace("at.moved(stone, target)", "at.cleared(target)"))
    assert cli(line).status == 2


@pytest.mark.parametrize(
    ("source", "line", "words"),
    [
        (SOURCE, "solve mine.py:broken 3", "mine.py, line 26: ZeroDivisionError"),
        (SOURCE, "solve mine.py:clobbr xo", "Did you mean"),
        (SOURCE, "solve mine.py 3", "say which game"),
        (SOURCE, "solve mine.py:take", "takes 1 argument (N), but got 0"),
        (SOURCE, "solve mine.py:take x", "mine.py, line 14: TypeError"),
        (SOURCE, "solve absent.py:take 3", "absent.py"),
        (SOURCE, "solve hex 3 --impartial", "no impartial version"),
        ("x = 1\ndef f(:\n", "solve mine.py:f", "mine.py, line 2: this is not Python"),
        ("import no_such_thing\n", "solve mine.py:f", "line 1: ModuleNotFoundError"),
        ("import sys\nsys.exit(0)\n", "solve mine.py:f", "line 2: it calls exit"),
        ("x = 1\n", "solve mine.py", "nothing to play"),
    ],
)
def test_a_fault_is_a_sentence(cli, folder, source, line, words):
    (folder / "mine.py").write_text(source)
    ran = cli(line)
    assert ran.status == 2
    assert words in ran.err


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_as_notepad_saves_it(cli, folder, encoding):
    (folder / "mine.py").write_bytes(SOURCE.replace("\n", "\r\n").encode(encoding))
    assert cli("solve mine.py:take 5 --json").json["grundy"] == 1


def test_a_saved_match_is_opened_beside_its_game(cli, folder):
    match = {"format": "cgt-match", "version": 1, "start": {"own": "take(6)"}, "moves": ["5"]}
    (folder / "match.json").write_text(json.dumps(match))
    assert "--match" in cli("solve match.json").err
    assert cli("solve mine.py:take 6 --match match.json --json").json["grundy"] == 1
    assert cli("review mine.py:take 6 --match match.json").status == 0
    assert "does not start from" in cli("solve mine.py:take 7 --match match.json").err


def test_a_saved_match_runs_no_code(cli, folder):
    (folder / "trap.py").write_text("open('ran', 'w').close()")
    for start in ({"game": "trap.py:f"}, {"game": "clobber", "arguments": ["trap.py"]}):
        match = {"format": "cgt-match", "version": 1, "moves": []}
        match["start"] = {"arguments": [], "options": {}} | start
        (folder / "match.json").write_text(json.dumps(match))
        assert cli("solve match.json").status == 2
    assert cli("solve node-kayles trap.py").status == 2
    assert not (folder / "ran").exists()
