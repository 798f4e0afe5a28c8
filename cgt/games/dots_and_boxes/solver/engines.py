"""Which search suits a net, and whether it can finish."""

from __future__ import annotations

import math
from importlib.util import find_spec

from cgt.engine import runtime
from cgt.games.dots_and_boxes.solver.moves import Engine
from cgt.games.dots_and_boxes.solver.net import Net
from cgt.games.dots_and_boxes.solver.search import AlphaBeta

KERNEL = "cgt.games.dots_and_boxes.solver.kernels.driver"
# The kernel keeps a position in one signed word, and a share in one byte.
MOST_STRINGS = 63
MOST_BOXES = 255

# Python solves a net within these limits in less time than Numba takes to load.
_MAX_JOINT_STRINGS_IN_PYTHON = 17
_FEW_SAFE_LINES = 8
# Every set of this many lines is valued much sooner than the kernels compile.
_SWEPT_LINES = 24
_SWEPT_BOXES = 15


def method(net: Net) -> str:
    """The name of the method. It is the same whether or not the kernels happen to be cached."""
    if not net.joint_strings():
        return "the values of chains and loops"
    return "exhaustive search" if _can_sweep(net) else "alpha-beta search"


def exact_engine(net: Net) -> Engine:
    if net.joint_strings() <= _MAX_JOINT_STRINGS_IN_PYTHON:
        return AlphaBeta(net)
    if compiled := _compiled(net, None):
        return compiled
    if _can_sweep(net) and find_spec("numpy"):
        from cgt.games.dots_and_boxes.solver.retrograde import Retrograde

        return Retrograde(net)
    return AlphaBeta(net)


def rough_engine(net: Net, horizon: int) -> Engine:
    if not net.joint_strings() or (not horizon and net.safe_lines() <= _FEW_SAFE_LINES):
        return AlphaBeta(net, horizon)
    return _compiled(net, horizon) or AlphaBeta(net, horizon)


def exact_seconds(net: Net) -> float:
    """A guess at how long a proof takes, fitted to empty boards and to games on 5x5."""
    joint_strings = net.joint_strings()
    size = joint_strings + min(net.boxes(net.whole), joint_strings) / 3
    return _slowness(net) * math.pow(1.6, min(size - 37, 100))


def rough_seconds(net: Net) -> float:
    """A guess at how long a search with a horizon of 0 takes."""
    return _slowness(net) * 1.45 ** min(net.safe_lines() - 31, 100)


def _slowness(net: Net) -> float:
    return 1.0 if _fits(net) else 100.0


def _fits(net: Net) -> bool:
    return len(net.strings) <= MOST_STRINGS and net.boxes(net.whole) <= MOST_BOXES


def _can_sweep(net: Net) -> bool:
    lines = sum(string.lines.bit_count() for string in net.strings)
    return lines <= _SWEPT_LINES and net.boxes(net.whole) <= _SWEPT_BOXES


def _compiled(net: Net, horizon: int | None) -> Engine | None:
    if not _fits(net):
        return None
    kernels = runtime.load_if_built(KERNEL) if _can_sweep(net) else runtime.load(KERNEL)
    return None if kernels is None else kernels.CompiledAlphaBeta(net, horizon)


def build_kernels() -> None:
    runtime.load(KERNEL)
