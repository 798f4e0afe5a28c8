"""The caches of value arithmetic, and memoised recursion that keeps its own stack."""

from __future__ import annotations

from collections.abc import Callable, Generator, Hashable, Sequence
from typing import Any, TypeVar

from cgt.base.limits import checkpoint

K = TypeVar("K", bound=Hashable)
R = TypeVar("R")

Recursion = Generator[Sequence[K], list[R], R]
"""One step of a recursion: it yields the cases that it needs and is sent their answers."""

MAX_ENTRIES = 500_000

_tables: dict[str, dict[Any, Any]] = {}


def table(name: str) -> dict[Any, Any]:
    """The cache called `name`; a full one is replaced by an empty one.

    A table is replaced and never cleared in place, so an operation that is under way, in this
    thread or another, keeps the entries that it relies on.
    """
    found = _tables.get(name)
    if found is None or len(found) > MAX_ENTRIES:
        found = _tables[name] = {}
    return found


def clear_caches() -> None:
    """Forget every remembered sum, comparison and thermograph. Values stay valid.

    >>> clear_caches()
    >>> cache_sizes()
    {}
    """
    _tables.clear()


def cache_sizes() -> dict[str, int]:
    """How many results each cache of value arithmetic holds.

    >>> from cgt.values import value
    >>> clear_caches()
    >>> _ = -value("{2|1}")
    >>> cache_sizes()["negatives"]
    3
    """
    return {name: len(entries) for name, entries in _tables.copy().items()}


def memoised(name: str, step: Callable[[K], Recursion[K, R]], root: K) -> R:
    """`recurse`, with the answers kept in the cache called `name`."""
    known: dict[K, R] = table(name)
    return recurse(step, root, known)


def recurse(step: Callable[[K], Recursion[K, R]], root: K, known: dict[K, R]) -> R:
    """Evaluate `step` at `root`, once for each case, to any depth. `known` gains the answers."""
    if root in known:
        return known[root]
    stack: list[tuple[K, Recursion[K, R], Sequence[K] | None]] = [(root, step(root), None)]
    while stack:
        case, running, needed = stack.pop()
        if case in known:
            continue
        try:
            if needed is None:
                checkpoint()
                needed = next(running)
            else:
                needed = running.send([known[each] for each in needed])
        except StopIteration as finished:
            known[case] = finished.value
        else:
            stack.append((case, running, needed))
            stack.extend([(each, step(each), None) for each in needed if each not in known])
    return known[root]
