"""Files that the release stored open whole, and its sweeps resume."""

import json
import shutil
import sys
from pathlib import Path

import pytest
from release_games import STORED, SWEEP_COMMANDS, SWEEPS, matches

import cgt

RELEASED = json.loads((STORED / "recorded.json").read_text())
ANSWERS = ("case", "game", "arguments", "result", "grundy", "value", "margin", "error")
SOLVED_AGAIN = {"own-class", "own-goal", "own-builder", "command-file"}
"""The release's name for these sweeps left out something that their answers depend on."""


@pytest.mark.parametrize("name", RELEASED["matches"])
def test_saved_matches(name, tmp_path):
    path, (start, options) = STORED / "matches" / f"{name}.json", matches()[name]
    match = cgt.Match.load(path, start if name == "own" else None)
    assert (match.start, match.misere) == (start, options.get("misere", False))
    assert {"moves": list(map(str, match.moves)), "turn": match.turn} == RELEASED["matches"][name]
    match.save(tmp_path / "again.json")
    again, stored = (json.loads(file.read_text()) for file in (tmp_path / "again.json", path))
    for key in ("format", "version", "moves", "seats", "fleets"):
        assert again.get(key) == stored.get(key)
    assert cgt.Match.load(tmp_path / "again.json", start).position == match.position


def test_a_map_in_a_match_keeps_its_shapes():
    stored = cgt.Match.load(STORED / "matches" / "geojson.json").start.board
    assert stored.shapes == cgt.board(STORED / "map.geojson").shapes


@pytest.mark.parametrize("name", [*SWEEPS, *SWEEP_COMMANDS])
def test_sweeps_resume(name, tmp_path, monkeypatch, cli):
    path, out = STORED / "sweeps" / f"{name}.jsonl", tmp_path / "out.jsonl"
    lines = path.read_text().splitlines(keepends=True)
    assert list(cgt.Sweep(path)) == list(map(json.loads, lines))
    other_bytecode = name.startswith("own") and list(sys.version_info[:2]) != RELEASED["python"]
    kept = "".join(lines[:-1] or lines)
    out.write_text(kept + lines[-1][:40])
    if name in SWEEPS:
        arguments, options = SWEEPS[name]
        cgt.sweep(*arguments, **options, out=out, jobs=1)
    else:
        shutil.copy(STORED / "map.csv", tmp_path)
        monkeypatch.chdir(tmp_path)
        assert cli(f"sweep {SWEEP_COMMANDS[name]} --jobs 1 --out", out).status == 0
    assert out.read_text().startswith(kept) == (name not in SOLVED_AGAIN and not other_bytecode)
    for new, old in zip(cgt.Sweep(out), cgt.Sweep(path), strict=True):
        assert old.keys() <= new.keys()
        assert [new[key] for key in ANSWERS] == [old[key] for key in ANSWERS]


CACHED = [
    cgt.Nim(2, 3) + cgt.Queen("B3"),
    cgt.Chomp(2, 3),
    cgt.Clobber("xo|ox"),
    cgt.Fifteens().play(5, 1, 4, 6),
    cgt.DotsAndBoxes(1, 1),
]


def test_a_stored_cache_is_used_whole():
    cache = cgt.Cache.load(Path(__file__).parent / "stored" / "cache.json")
    stored = len(cache)
    for position in CACHED:
        found, right = (cgt.solve(position, method="search", cache=c) for c in (cache, None))
        assert found.to_dict() == right.to_dict()
    assert len(cache) == sum(cache.sizes().values()) == stored
