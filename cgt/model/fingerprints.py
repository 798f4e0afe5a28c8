"""Whether a rule has changed. Whatever is kept about a rule is filed under its fingerprint."""

from __future__ import annotations

from collections.abc import Hashable
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any, NamedTuple
from weakref import WeakKeyDictionary

from cgt.base.reads import paths_read

if TYPE_CHECKING:
    from cgt.model.walk import Walk


class Reading(NamedTuple):
    """The digest of what could be seen of a rule, and the name of something that could not."""

    digest: str
    unseen: str | None


Readings = dict[int, tuple[object, Reading]]
"""By id, each object that has been read, with its reading."""

_held: ContextVar[Readings | None] = ContextVar("held", default=None)
_memoised: WeakKeyDictionary[Any, str] = WeakKeyDictionary()
"""For each `functools.cache`, the digest of its function when it began to fill."""


def fingerprint(thing: object) -> str | None:
    """A digest of a rule, function, class, position or any data, with all that it depends on.

    It is the same in every process. It is None if something may change the rule unseen, such as
    a file that it reads. Nothing may then be kept about the rule from one call to the next.

    >>> takes = [1, 2]
    >>> rule = lambda n, takes=takes: [n - k for k in takes if k <= n]
    >>> before = fingerprint(rule)
    >>> takes.append(3)
    >>> fingerprint(rule) == before
    False
    >>> fingerprint(lambda n: [n - int(input())]) is None
    True
    """
    digest, unseen = reading(thing)
    return None if unseen else digest


def rule_key(thing: object) -> Hashable:
    """A key for what is inferred or compiled from a rule, in this process.

    It is the fingerprint. Without one, it is a key that lasts only as long as `held` does.
    """
    found = reading(thing)
    return found.digest if found.unseen is None else _Once(found)


class _Once:
    """Equal only for the very same reading."""

    def __init__(self, found: Reading) -> None:
        self._found = found

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Once) and other._found is self._found

    def __hash__(self) -> int:
        return id(self._found)


class held:
    """Read each object only once within this block, in which no rule is edited: one solve, say.

    Blocks that are given the same `readings` count as one. Every solve enters one, so this is a
    class: a generator would cost a tenth of a small solve.
    """

    __slots__ = ("_readings", "_token")

    def __init__(self, readings: Readings | None = None) -> None:
        self._readings = {} if readings is None else readings

    def __enter__(self) -> None:
        self._token = _held.set(self._readings) if _held.get() is None else None

    def __exit__(self, *_: object) -> None:
        if self._token is not None:
            _held.reset(self._token)


def reading(thing: object) -> Reading:
    """What can be seen of something: as it is now, or as it was first read within `held`."""
    known = _held.get()
    if known is None:
        return fresh_reading(thing)
    if id(thing) not in known:
        known[id(thing)] = thing, fresh_reading(thing)
    return known[id(thing)][1]


def fresh_reading(thing: object) -> Reading:
    """What can be seen of something now, even within `held`."""
    from cgt.model.walk import Walk

    walk = Walk(thing)
    unseen = walk.unseen
    for memo in [it for it in walk.met if type(it).__name__ == "_lru_cache_wrapper"]:
        stale = _stale_memo(memo, Walk(memo))
        unseen = unseen or stale
    return Reading(walk.digest, unseen)


def _stale_memo(memo: Any, walk: Walk) -> str | None:
    """What to say if a `functools.cache` may hold what its function would not give now."""
    if not memo.cache_info().currsize:
        _memoised[memo] = walk.digest
    elif _memoised.setdefault(memo, walk.digest) != walk.digest:
        return f"what {memo.__name__} remembers from before a change"
    elif paths_read and any(map(_may_read_a_board, walk.met)):
        return f"what {memo.__name__} may remember of a file"
    return None


def _may_read_a_board(thing: object) -> bool:
    module = getattr(thing, "__module__", "") if callable(thing) else ""
    return str(module).startswith(("cgt.boards.", "cgt.games.", "cgt.rulesets.positions"))
