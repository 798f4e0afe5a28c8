"""Kills, full disks and wrong files: nothing is lost, and nothing is written twice."""

import os
import signal
import subprocess
import sys
import time

import psutil
import pytest
from sweep_cases import assert_whole, fatal_rook

import cgt
from cgt.base.limits import spare_memory
from cgt.research.sweeps.identity import Identity
from cgt.research.sweeps.journal import Journal

COMMAND = [sys.executable, "-m", "cgt"]


def test_resuming_after_a_kill(tmp_path, cli):
    out, line = tmp_path / "r.jsonl", "sweep rook 0..149 0..99"
    with subprocess.Popen([*COMMAND, *line.split(), "--jobs", "2", "--out", out]) as process:
        while process.poll() is None and not (out.exists() and out.stat().st_size > 20_000):
            time.sleep(0.002)
        children = psutil.Process(process.pid).children()
        process.kill()
    before = out.read_bytes()
    assert 0 < before.count(b"\n") < 15_000
    deadline = time.monotonic() + 30
    while any(map(is_alive, children)):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    assert "were there already" in cli(line, "--jobs", 1, "--out", out).out
    assert out.read_bytes().startswith(before[: before.rindex(b"\n")])
    assert_whole(out, 150, 100)


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_resuming_after_a_full_disk(tmp_path, cli):
    resource = pytest.importorskip("resource")
    out, line = tmp_path / "r.jsonl", "sweep rook 0..19 0..19 --jobs 1"
    ran = subprocess.run(
        [*COMMAND, *line.split(), "--out", out],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000)),
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert ran.returncode == 2 and "results so far are safe" in ran.stderr
    assert out.read_bytes().endswith(b"}\n")
    assert cli(line, "--out", out).status == 0
    assert_whole(out, 20, 20)


def test_resuming_from_any_cut_and_any_gap(tmp_path):
    out = tmp_path / "r.jsonl"
    cgt.sweep(cgt.Rook, range(2), range(2), out=out, jobs=1)
    whole = out.read_bytes()
    lines = whole.splitlines(keepends=True)
    cuts = [*range(0, len(whole), 97), len(lines[0]) - 1, len(lines[0]) + 1, len(whole)]
    for data in [*(whole[:cut] for cut in cuts), lines[3] + lines[1], lines[0] + bytes(500)]:
        out.write_bytes(data)
        assert len(cgt.sweep(cgt.Rook, range(2), range(2), out=out, jobs=1)) == 4
        assert_whole(out, 2, 2)


@pytest.mark.parametrize(
    "other",
    ["queen 0..3 0..3", "rook 0..3 0..4", "rook 0..3 0..3 --misere", "rook 0..3 0..3 --ask result"],
)
def test_another_sweeps_file_is_left_alone(tmp_path, cli, other):
    out = tmp_path / "r.jsonl"
    cli("sweep rook 0..3 0..3 --jobs 1 --out", out)
    before = out.read_bytes()
    ran = cli(f"sweep {other} --jobs 1 --out", out)
    assert ran.status == 2 and "different sweep" in ran.err
    assert out.read_bytes() == before


def test_other_graphs_or_other_rules_are_another_sweep(tmp_path):
    def take(*steps):
        return cgt.impartial(lambda n: [n - k for k in steps if k <= n])

    graphs, heaps = tmp_path / "g.jsonl", tmp_path / "h.jsonl"
    cgt.sweep("col", graph6=["A_", "Bw"], out=graphs, jobs=1)
    cgt.sweep(take(1, 2), range(5), out=heaps, jobs=1)
    assert len(cgt.sweep("col", graph6=["A_", "Bw", "BW"], out=graphs, jobs=1)) == 3
    assert len(cgt.sweep(take(1, 2), range(5), out=heaps, jobs=1)) == 5
    for stream in (["A_", "BW", "Bw"], ["A_"]):
        with pytest.raises(cgt.FileError, match="different sweep"):
            cgt.sweep("col", graph6=stream, out=graphs, jobs=1)
    with pytest.raises(cgt.FileError, match="different sweep"):
        cgt.sweep(take(1, 3), range(5), out=heaps, jobs=1)


@pytest.mark.parametrize("data", [b"my notes", b"a,b\n1,2\n", b'{"version": 2, "sweep": "s"}\n'])
def test_any_other_file_is_left_alone(tmp_path, data):
    out = tmp_path / "r.jsonl"
    out.write_bytes(data)
    with pytest.raises(cgt.FileError):
        cgt.sweep(cgt.Nim, range(3), out=out, jobs=1)
    assert out.read_bytes() == data


def test_a_file_with_cr_line_ends_is_not_taken_for_one_cut_line(tmp_path):
    out = tmp_path / "r.jsonl"
    cgt.sweep(cgt.Nim, range(3), out=out, jobs=1)
    out.write_bytes(data := out.read_bytes().replace(b"\n", b"\r"))
    with pytest.raises(cgt.FileError, match="CR"):
        cgt.sweep(cgt.Nim, range(3), out=out, jobs=1)
    assert out.read_bytes() == data


def test_two_sweeps_cannot_share_a_file(tmp_path):
    first = Journal(tmp_path / "r.jsonl", Identity("r", "nim"), retry=False)
    with pytest.raises(cgt.FileError, match="another sweep is writing"):
        cgt.sweep(cgt.Nim, range(3), out=tmp_path / "r.jsonl", jobs=1)
    first.close()


def test_retry_solves_only_what_went_wrong(tmp_path):
    folder = str(tmp_path)

    def game(n):
        open(f"{folder}/{n}", "x").close()  # so a second try at a case fails
        return cgt.Nim(n)

    (tmp_path / "2").touch()
    out = tmp_path / "r.jsonl"
    assert cgt.sweep(game, range(4), out=out, jobs=1).failed == 1
    (tmp_path / "2").unlink()
    assert cgt.sweep(game, range(4), out=out, jobs=1).failed == 1
    results = cgt.sweep(game, range(4), out=out, jobs=1, retry=True)
    assert [case["grundy"] for case in results] == [0, 1, 2, 3]


def test_a_local_worker_that_dies_is_replaced(tmp_path):
    out = tmp_path / "r.jsonl"
    cgt.sweep(fatal_rook(tmp_path / "died"), range(20), range(20), out=out, jobs=2)
    assert (tmp_path / "died").exists()
    assert_whole(out, 20, 20)


def test_a_case_that_always_kills_its_worker_fails_alone(tmp_path):
    results = cgt.sweep(fatal_rook(tmp_path / "died", (0, 50)), 0, range(60), jobs=2)
    assert [case["grundy"] for case in results] == [*range(50), None, *range(51, 60)]
    assert "died twice" in list(results)[50]["error"]
    assert (tmp_path / "died").read_text() == "xx"


@pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
def test_ctrl_c_says_one_word(tmp_path):
    out = tmp_path / "r.jsonl"
    with subprocess.Popen(
        [*COMMAND, "sweep", "rook", "0..9999", "0..9999", "--jobs", "2", "--out", out],
        stderr=subprocess.PIPE,
        start_new_session=True,
    ) as process:
        while process.poll() is None and not (out.exists() and out.stat().st_size):
            time.sleep(0.01)
        os.killpg(process.pid, signal.SIGINT)
        assert (process.stderr.read(), process.wait()) == (b"Interrupted.\n", 130)


def test_each_local_worker_has_a_share_of_the_memory():
    def game(_):
        return cgt.Nim(1 if spare_memory() < 0.4 * psutil.virtual_memory().available else 0)

    assert [case["grundy"] for case in cgt.sweep(game, [0], jobs=4)] == [1]
