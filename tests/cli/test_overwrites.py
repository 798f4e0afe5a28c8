"""No output replaces an input, or another output."""

import contextlib
import io
import os
import subprocess
import sys
from pathlib import Path

import pytest

import cgt

MAP = "Ash,Birch\nBirch,Cedar\n"


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("map.csv", "map1.csv", "map2.csv"):
        Path(name).write_text(MAP)
    Path("graphs.txt").write_text("A_\n")
    os.link("map.csv", "hard.csv")


def symlink(target, name):
    with contextlib.suppress(OSError):
        os.symlink(target, name)
    if not os.path.islink(name):
        pytest.skip("needs symbolic links, which Windows allows only in developer mode")


def contents():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


@pytest.mark.parametrize(
    "line",
    [
        "sweep snort map.csv --export map.csv",
        "sweep snort map.csv --export ./map.csv",
        "sweep snort map.csv --export hard.csv",
        "sweep snort map.csv --export soft.csv",
        "sweep snort map.csv --out soft.jsonl",
        "sweep snort map1..2.csv --export map2.csv",
        "sweep battleship --shots map.csv --export map.csv",
        "worksheet snort map.csv --out soft.html",
    ],
)
def test_an_input_is_kept(cli, line):
    if (output := line.split()[-1]).startswith("soft."):
        symlink("map.csv", output)
    before, ran = contents(), cli(line)
    assert ran.status == 2 and "is an input" in ran.err
    assert contents() == before


def test_two_outputs_to_one_file(cli):
    before, ran = contents(), cli("sweep nim 0..2 --export t.csv --export ./t.csv")
    assert ran.status == 2 and "two outputs" in ran.err
    assert contents() == before


def test_standard_input_is_an_input():
    with open("graphs.txt") as graphs:
        line = [sys.executable, "-m", "cgt", "sweep", "snort", "-", "--export", "graphs.txt"]
        ran = subprocess.run(line, stdin=graphs, capture_output=True, text=True, timeout=120)
    assert "is an input" in ran.stderr
    assert Path("graphs.txt").read_text() == "A_\n"


@pytest.mark.parametrize("name", ["map.csv", "r.csv"])
def test_a_later_export_keeps_the_boards_and_the_results(name):
    results = cgt.sweep("snort", "map.csv", out="r.jsonl", jobs=1)
    if name == "r.csv":
        symlink("r.jsonl", name)
    before = contents()
    with pytest.raises(cgt.FileError, match="is an input"):
        results.export(name)
    assert contents() == before
    results.export("map1.csv")
    assert "grundy" in Path("map1.csv").read_text()


def test_play_goes_on_in_its_own_record_but_keeps_an_annotated_one(cli, monkeypatch):
    cgt.Match(cgt.Hex(3), "b2").save("own.sgf")
    Path("notes.sgf").write_text(notes := "(;FF[4]GM[11]SZ[3];B[b2]C[A strong start])")
    monkeypatch.setattr(sys, "stdin", io.StringIO("a1\n"))
    assert cli("play own.sgf --opponent human --save own.sgf").status == 0
    assert len(cgt.Match.load("own.sgf").moves) == 2
    assert "would lose" in cli("play notes.sgf --opponent human --save notes.sgf").err
    assert Path("notes.sgf").read_text() == notes
