"""The games and the formats that came with af159cb open whole, and its sweeps resume."""

import json

import pytest
from release_games import LATER_SWEEP_COMMANDS, STARTS, STORED
from release_surface import made

import cgt

FOLDER = STORED / "af159cb"


@pytest.mark.parametrize("name", STARTS)
def test_saved_matches(name, tmp_path):
    path = FOLDER / "matches" / f"{name}.json"
    match = cgt.Match.load(path)
    assert match.start == made(STARTS[name])
    assert cgt.Match.load(path, match.start).position == match.position
    match.save(tmp_path / "again.json")
    again, stored = (json.loads(file.read_text()) for file in (tmp_path / "again.json", path))
    for key in ("version", "start", "moves", "seats"):
        assert again.get(key) == stored.get(key)


@pytest.mark.parametrize("name", LATER_SWEEP_COMMANDS)
def test_sweeps_resume(name, tmp_path, cli):
    stored, out = (FOLDER / "sweeps" / f"{name}.jsonl").read_text(), tmp_path / "out.jsonl"
    out.write_text(stored)
    ran = cli(f"sweep {LATER_SWEEP_COMMANDS[name]} --jobs 1 --out", out)
    assert (ran.status, out.read_text()) == (0, stored)
    assert "were there already" in ran.out
