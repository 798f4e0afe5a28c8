"""How misère canonical forms are made and stored.

Each value exists once, so equality is identity. A Nim heap holds only its size; every other
form holds its options, in order of birthday.
"""

from __future__ import annotations

import itertools
import threading
from collections.abc import Hashable, Iterable, Iterator, Sequence
from operator import attrgetter
from typing import TYPE_CHECKING, ClassVar
from weakref import WeakValueDictionary

from cgt.base.bits import mex
from cgt.base.errors import InputError, TooLarge
from cgt.base.limits import checkpoint
from cgt.values.forms import MAX_LISTED_NIMBER
from cgt.values.misere.genus import Tame, as_tame

if TYPE_CHECKING:
    from cgt.values.misere.core import MisereValue

Options = tuple["MisereValue", ...]
Row = int | list[int]

PICKLE_VERSION = 1

_alive: WeakValueDictionary[Hashable, MisereValue] = WeakValueDictionary()
_lock = threading.RLock()
_serials = itertools.count()
_by_rank = attrgetter("_rank")
_serial = attrgetter("_serial")


class Form:
    """What a value stores. `MisereValue` adds the methods, and names itself in `_public_class`."""

    __slots__ = (
        "__weakref__",
        "_birthday",
        "_fingerprint",
        "_grundy",
        "_heap",
        "_largest_heap",
        "_misere",
        "_options",
        "_rank",
        "_serial",
        "_tame",
    )

    _public_class: ClassVar[type[MisereValue]]
    _heap: int | None
    _options: tuple[MisereValue, ...]  # empty for a heap
    _birthday: int
    _largest_heap: int  # anywhere in the form
    _grundy: int
    _misere: int  # the misère Grundy value
    _tame: Tame | None
    _fingerprint: int
    _serial: int
    _rank: tuple[int, ...]


def heap(size: int) -> MisereValue:
    """The Nim heap of this size."""
    found = _alive.get(size)
    if found is not None:
        return found
    g = object.__new__(Form._public_class)
    g._heap = g._birthday = g._grundy = g._largest_heap = size
    g._options = ()
    g._tame = Tame(size, firm=size > 1)
    g._misere = g._tame.misere
    return _intern(size, g, fingerprint=hash(size))


def from_options(options: Iterable[MisereValue]) -> MisereValue:
    """The canonical form of the game with these options."""
    ordered = tuple(sorted(set(options), key=_by_rank))
    found = _stored(ordered)
    if found is None:
        found = _without_reversible(ordered)
    return _new(ordered) if found is None else found


def _stored(options: Options) -> MisereValue | None:
    """The form with exactly these options, if there is one already."""
    if all(option._heap == size for size, option in enumerate(options)):
        return heap(len(options))
    return _alive.get(tuple(map(_serial, options)))


def _without_reversible(options: Options) -> MisereValue | None:
    """The simpler form that a game equals, if any (Conway, On Numbers and Games, chapter 12).

    G = H if G has the options of H, and each other option of G has a move to H. The proviso is
    that G = 0 only if the player to move wins G. The options of H are born before H and the
    others after it, so the two kinds meet at a gap in the birthdays.
    """
    previous = -1
    for kept, option in enumerate(options):
        gap, previous = option._birthday - previous, option._birthday
        if gap < 2 or (kept == 0 and all(each._misere for each in options)):
            continue
        simpler = _stored(options[:kept])
        if simpler is not None and all(has_option(each, simpler) for each in options[kept:]):
            return simpler
    return None


def _new(options: Options) -> MisereValue:
    g = object.__new__(Form._public_class)
    g._heap = None
    g._options = options
    g._birthday = options[-1]._birthday + 1
    g._largest_heap = max([option._largest_heap for option in options])
    g._grundy = mex({option._grundy for option in options})
    g._misere = mex({option._misere for option in options})
    g._tame = as_tame(g._grundy, g._misere) if all(o._tame for o in options) else None
    fingerprint = hash(tuple([option._fingerprint for option in options]))
    return _intern(tuple(map(_serial, options)), g, fingerprint)


def _intern(key: Hashable, g: MisereValue, fingerprint: int) -> MisereValue:
    """The fingerprint puts forms of one birthday in the same order in every process."""
    g._serial, g._fingerprint = next(_serials), fingerprint
    g._rank = (g._birthday, len(g._options), fingerprint, g._serial)
    with _lock:
        return _alive.setdefault(key, g)


def has_option(g: MisereValue, option: MisereValue) -> bool:
    """Whether `g` has a move to `option`. A heap of any size can be asked."""
    if g._heap is None:
        return option in g._options
    return option._heap is not None and option._heap < g._heap


def options(g: MisereValue) -> Options:
    """The canonical options, in order of birthday."""
    if g._heap is None:
        return g._options
    if g._heap > MAX_LISTED_NIMBER:
        raise TooLarge(
            f"This needs the options of a Nim heap above {MAX_LISTED_NIMBER:,}: too many to list."
        )
    return tuple([heap(size) for size in range(g._heap)])


def subpositions(g: MisereValue) -> Iterator[MisereValue]:
    """Each distinct part of `g` once, options before their game. Heaps are not opened."""
    seen = set()
    stack = [(g, False)]
    while stack:
        part, opened = stack.pop()
        if opened:
            checkpoint()
            yield part
        elif part not in seen:
            seen.add(part)
            stack.append((part, True))
            stack.extend([(option, False) for option in reversed(part._options)])


def flatten(g: MisereValue) -> list[Row]:
    """`g` as heap sizes and lists of earlier rows, so that pickle need not recurse."""
    index: dict[MisereValue, int] = {}
    rows: list[Row] = []
    for part in subpositions(g):
        index[part] = len(rows)
        rows.append([index[o] for o in part._options] if part._heap is None else part._heap)
    return rows


def restore(version: int, rows: Sequence[Row]) -> MisereValue:
    """The value that `flatten` wrote."""
    if version != PICKLE_VERSION:
        raise InputError("This value was pickled by a newer cgt. Upgrade cgt to read it.")
    made: list[MisereValue] = []
    for row in rows:
        checkpoint()
        made.append(heap(row) if isinstance(row, int) else from_options(made[i] for i in row))
    return made[-1]
