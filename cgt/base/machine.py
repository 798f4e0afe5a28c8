"""The cores and memory that this process may use, within the control groups that it runs in.

Docker, Slurm and systemd set their limits on a control group (cgroup), and a limit on any group
above ours binds us too.
"""

from __future__ import annotations

import functools
import math
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

_PROC = Path("/proc/self")
# The files of a limit and of its usage, and the prefix of the lines of memory.stat.
_MEMORY_FILES = (
    ("memory.max", "memory.current", ""),
    ("memory.high", "memory.current", ""),
    ("memory.limit_in_bytes", "memory.usage_in_bytes", "total_"),
)


def cores() -> int:
    """How many cores this process can keep busy, given its affinity and any CPU quota."""
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min([allowed or 1, *_quotas(_PROC)])


def group_memory_free(resident: int) -> float:
    """The bytes that the tightest control group leaves, or infinity. We hold `resident` bytes."""
    free = math.inf
    for folder in _groups(_PROC, "memory"):
        for limit_file, usage_file, prefix in _MEMORY_FILES:
            limit = read(folder / limit_file)
            if limit.isdecimal() and int(limit) < (1 << 60):  # version 1 spells "none" near 2**63
                # The usage counts cached files, which the system drops when it needs the room.
                lines = rf"(?m)^{prefix}(?:in)?active_file (\d+)"
                cached = sum(map(int, re.findall(lines, read(folder / "memory.stat"))))
                usage = read(folder / usage_file)
                used = max(int(usage) - cached, 0) if usage.isdecimal() else resident
                free = min(free, int(limit) - used)
    return free


@functools.cache
def _quotas(proc: Path) -> list[int]:
    """Each group's CPU quota, rounded up to whole cores."""
    found = []
    for folder in _groups(proc, "cpu"):
        version_1 = (read(folder / f"cpu.cfs_{name}_us") for name in ("quota", "period"))
        text = read(folder / "cpu.max") or " ".join(version_1)
        if quota := re.fullmatch(r"([1-9]\d*) ([1-9]\d*)", text):
            found.append(math.ceil(int(quota[1]) / int(quota[2])))
    return found


@functools.cache
def _groups(proc: Path, controller: str) -> list[Path]:
    """The folders of our control group and of all those above it, in either version."""
    folders = []
    for controllers, group in re.findall(r"(?m)^\d+:([^:]*):(.*)$", read(proc / "cgroup")):
        if controllers and controller not in controllers.split(","):
            continue
        for root, mount in _mounts(proc, controller if controllers else None):
            # A container may see its own group as the mount's root, under the host's name for it.
            inside = Path(group).relative_to(root) if Path(group).is_relative_to(root) else Path()
            folders += [mount / path for path in (inside, *inside.parents)]
    return folders


def _mounts(proc: Path, controller: str | None) -> Iterator[tuple[Path, Path]]:
    """The root and the place of each mount of a version 1 controller, or for None of version 2."""
    lines = r"(?m)^\S+ \S+ \S+ (\S+) (\S+) .* - (cgroup2?) \S+ (\S+)$"
    for root, mount, kind, options in re.findall(lines, read(proc / "mountinfo")):
        if kind == "cgroup2" if controller is None else controller in options.split(","):
            yield _unescaped(root), _unescaped(mount)


def _unescaped(text: str) -> Path:
    return Path(re.sub(r"\\([0-7]{3})", lambda octal: chr(int(octal[1], 8)), text))


def read(path: Path | str) -> str:
    """The text of one of Linux's own files; empty if it is missing, and on any other system.

    Elsewhere a `/proc` may exist, but it need not describe this process, or in the same form.
    """
    if sys.platform != "linux":
        return ""
    try:
        with open(path, "rb", buffering=0) as file:
            return os.fsdecode(file.read()).strip()
    except OSError:
        return ""
