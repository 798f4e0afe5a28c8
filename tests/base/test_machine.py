"""Budgets within control groups, and on a system that tells nothing."""

import math
import os
import subprocess
import sys

import pytest

from cgt.base import machine, memory

GB = 1 << 30
NO_LIMIT = 9223372036854771712


@pytest.fixture
def system(tmp_path, monkeypatch):
    """Lay out the files of /proc/self and of the control groups, on a machine of 64 cores."""
    if sys.platform != "linux":
        pytest.skip("only Linux has control groups")

    def lay_out(cgroup, mounts, files):
        lines = [
            f"30 20 0:26 {root} {tmp_path}/{place} rw shared:4 - {kind}"
            for root, place, kind in mounts
        ]
        files = files | {"proc/cgroup": cgroup, "proc/mountinfo": "\n".join(lines)}
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(f"{text}\n")

    monkeypatch.setattr(machine, "_PROC", tmp_path / "proc")
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(64), raising=False)
    return lay_out


def test_a_slurm_job_in_version_2(system):
    files = {
        "fs/slurm/cpu.max": "800000 100000",
        "fs/slurm/job/cpu.max": "250000 100000",
        "fs/slurm/job/memory.max": 4 * GB,
        "fs/slurm/job/memory.current": 3 * GB,
        "fs/slurm/job/memory.stat": f"anon {GB}\nactive_file {GB}\ninactive_file {GB}",
        "fs/slurm/job/task/cpu.max": "max 100000",
        "fs/slurm/job/task/memory.max": "max",
        "fs/slurm/other/memory.max": 1,
    }
    system("0::/slurm/job/task", [("/", "fs", "cgroup2 cgroup2 rw")], files)
    assert (machine.cores(), machine.group_memory_free(0)) == (3, 3 * GB)


def test_a_systemd_slice_in_version_1(system):
    files = {
        "cpu/a/cpu.cfs_quota_us": 50_000,
        "cpu/a/cpu.cfs_period_us": 100_000,
        "cpu/a/b/cpu.cfs_quota_us": -1,
        "cpu/a/b/cpu.cfs_period_us": 100_000,
        "memory/c/memory.limit_in_bytes": 1 << 20,
        "memory/c/memory.usage_in_bytes": 1000,
        "memory/c/memory.stat": "inactive_file 7\ntotal_inactive_file 400",
        "memory/c/d/memory.limit_in_bytes": NO_LIMIT,
    }
    mounts = [("/", "cpu", "cgroup x rw,cpu,cpuacct"), ("/", "memory", "cgroup x rw,memory")]
    system("5:cpuset:/\n4:cpu,cpuacct:/a/b\n3:memory:/c/d\n0::/", mounts, files)
    assert (machine.cores(), memory.memory_free()) == (1, (1 << 20) - 600)


def test_a_container_that_sees_its_group_as_the_root(system):
    mounts = [("/docker/abc", "memory", "cgroup x rw,memory")]
    system("3:memory:/docker/abc", mounts, {"memory/memory.limit_in_bytes": GB})
    assert (machine.cores(), machine.group_memory_free(5)) == (64, GB - 5)


def test_no_control_groups(system):
    assert (machine.cores(), machine.group_memory_free(0)) == (64, math.inf)


def test_limits_with_no_psutil_no_threads_and_no_proc():
    script = """
import sys, threading, time
sys.modules.update(psutil=None, numba=None)
del time.thread_time
def refuse(self):
    raise RuntimeError("can't start new thread")
threading.Thread.start = refuse
import cgt
from cgt.base import machine
machine.read = lambda path: ""
wide = cgt.impartial(lambda a, b: [(a - 1, 2 * b), (a - 1, 2 * b + 1)] if a else [])
print(cgt.solve(wide(60, 0), ask="value", memory_limit=5, time_limit=60).stopped)
print(cgt.solve(wide(60, 0), ask="value", time_limit=0.1).stopped)
print(cgt.solve(wide(11, 0), ask="value", memory_limit=100).grundy)
print(cgt.sweep(lambda board: cgt.Nim(len(board)), graph6=["A_", "Bw"], jobs=1))
"""
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (ran.stdout, ran.stderr) == ("memory\ntime\n1\n2 cases\n", "")
