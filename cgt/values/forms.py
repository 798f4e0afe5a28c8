"""How canonical forms are stored.

Each value exists once, so equality is identity and a large form is a graph of shared parts. A
value that nothing refers to is freed. There are two kinds:

- a *closed* form, number + ups * ^ + *nim, holds those three numbers and lists its options only
  when asked;
- every other form holds its options.
"""

from __future__ import annotations

import itertools
import threading
from collections.abc import Hashable, Iterable, Iterator, Sequence
from fractions import Fraction
from operator import attrgetter
from typing import TYPE_CHECKING, ClassVar, NamedTuple
from weakref import WeakValueDictionary

from cgt.base.errors import InputError, TooLarge
from cgt.values import dyadic

if TYPE_CHECKING:
    from cgt.values.core import Value

Options = tuple["Value", ...]

LEFT, RIGHT = 0, 1

MAX_LISTED_NIMBER = 100_000
PICKLE_VERSION = 1

_ZERO = Fraction(0)
_alive: WeakValueDictionary[Hashable, Value] = WeakValueDictionary()
_lock = threading.RLock()
_serials = itertools.count()
_by_rank = attrgetter("_rank")


class Closed(NamedTuple):
    """number + ups * ^ + *nim."""

    number: Fraction
    ups: int
    nim: int


class Form:
    """What a value stores. Its one subclass, `Value`, adds the methods.

    Those methods call the algorithms, which make values here. So that imports run one way,
    `core` names its class in `_public_class`, and no algorithm imports `core`.
    """

    __slots__ = (
        "__weakref__",
        "_birthday",
        "_closed",
        "_hash",
        "_height",
        "_is_number",
        "_left_stop",
        "_options",
        "_rank",
        "_right_stop",
        "_serial",
    )
    _birthday: int
    _closed: Closed | None
    _hash: int
    _height: int  # The longest run of moves before a number is reached.
    _is_number: bool
    _left_stop: dyadic.Stop
    _options: tuple[Options, Options] | None
    _rank: tuple[int, bool, dyadic.Stop, dyadic.Stop, int, int]  # Sorts options.
    _right_stop: dyadic.Stop
    _serial: int  # Never used twice, so caches can refer to a value without keeping it alive.

    _public_class: ClassVar[type[Value]]


def closed(number: Fraction = _ZERO, ups: int = 0, nim: int = 0) -> Value:
    """The value number + ups * ^ + *nim, for a dyadic `number`."""
    key = (number.numerator, number.denominator, ups, nim)
    found = _alive.get(key)
    if found is not None:
        return found
    g = object.__new__(Form._public_class)
    g._closed = Closed(number, ups, nim)
    g._options = None
    g._is_number = not (ups or nim)
    g._left_stop = g._right_stop = dyadic.as_stop(number)
    # Each move towards the nimber at the bottom of a stack of ups toggles a star.
    g._height = abs(ups) + max(nim ^ (ups & 1), 1) if ups else nim
    g._birthday = dyadic.birthday(number) + g._height
    g._hash = hash(number) if g._is_number else hash(key)
    _rank(g, hash((2 * key[0], key[1], 2 * ups, nim)))  # Doubled, since hash(-1) == hash(-2).
    return _intern(key, g)


def zero() -> Value:
    """The value 0."""
    return closed()


def from_canonical(lefts: Iterable[Value], rights: Iterable[Value]) -> Value:
    """The value whose canonical options are exactly these."""
    left, right = in_order(lefts), in_order(rights)
    key = (tuple([g._serial for g in left]), tuple([g._serial for g in right]))
    found = _alive.get(key)
    if found is not None:
        return found
    if not right:
        return closed(Fraction(left[0]._left_stop) + 1) if left else zero()
    if not left:
        return closed(Fraction(right[0]._left_stop) - 1)
    if left[0]._is_number and right[0]._is_number and left[0]._left_stop < right[0]._left_stop:
        return closed((Fraction(left[0]._left_stop) + Fraction(right[0]._left_stop)) / 2)
    found = recognise(left, right)
    return _intern(key, unsimplified(left, right)) if found is None else found


def in_order(values: Iterable[Value]) -> Options:
    """`values` without repeats, simplest first, in an order that is the same in every process."""
    return tuple(sorted({g._serial: g for g in values}.values(), key=_by_rank))


def unsimplified(left: Options, right: Options) -> Value:
    """A form that is not a number and need not be canonical. It may only be compared."""
    g = object.__new__(Form._public_class)
    both = left + right
    g._closed = None
    g._options = (left, right)
    g._is_number = False
    g._left_stop = max([each._right_stop for each in left])
    g._right_stop = min([each._left_stop for each in right])
    g._height = 1 + max([each._height for each in both])
    g._birthday = 1 + max([each._birthday for each in both])
    g._hash = hash((len(left), *[each._rank[-2] for each in both]))
    _rank(g, g._hash)
    return g


def recognise(left: Options, right: Options) -> Value | None:
    """The closed form that {left | right} spells, if it spells a number plus ups or a nimber."""
    if not (left and right and left[0]._closed and right[0]._closed):
        return None
    if left[0]._left_stop != right[0]._left_stop:
        return None
    x = left[0]._closed.number
    if left == right and all(g._closed == (x, 0, i) for i, g in enumerate(left)):
        return closed(x, 0, len(left))
    for sign, mine, theirs in ((1, left, right), (-1, right, left)):
        other = theirs[0]._closed
        if other is None or len(theirs) > 1 or not mine[0]._is_number:
            continue
        if len(mine) == 1 and sign * other.ups >= 0:
            return closed(x, other.ups + sign, other.nim ^ 1)
        if len(mine) == 2 and mine[1]._closed == (x, 0, 1) and theirs[0]._is_number:
            return closed(x, sign, 1)
    return None


def options(g: Value) -> tuple[Options, Options]:
    """The canonical options of Left and of Right."""
    if g._options is not None:
        return g._options
    assert g._closed is not None
    x, ups, nim = g._closed
    if ups:
        sign = 1 if ups > 0 else -1
        mine = (closed(x), closed(x, 0, 1)) if (ups, nim) == (sign, 1) else (closed(x),)
        theirs = (closed(x, ups - sign, nim ^ 1),)
        return (mine, theirs) if ups > 0 else (theirs, mine)
    if nim > MAX_LISTED_NIMBER:
        raise TooLarge(
            f"This needs the options of a nimber above *{MAX_LISTED_NIMBER}: too many to list."
        )
    if nim:
        smaller = tuple([closed(x, 0, i) for i in range(nim)])
        return smaller, smaller
    step = Fraction(1, x.denominator)
    left = (closed(x - step),) if step < 1 or x > 0 else ()
    right = (closed(x + step),) if step < 1 or x < 0 else ()
    return left, right


def subpositions(g: Value) -> Iterator[Value]:
    """Each subposition of `g` once, options before their game. Closed forms are not opened."""
    seen: set[int] = set()
    stack = [(g, False)]
    while stack:
        part, opened = stack.pop()
        if opened:
            yield part
        elif part._serial not in seen:
            seen.add(part._serial)
            stack.append((part, True))
            if part._options is not None:
                for side in reversed(part._options):
                    stack.extend([(each, False) for each in reversed(side)])


Row = tuple[int, int, int, int] | tuple[list[int], list[int]]


def flatten(g: Value) -> list[Row]:
    """`g` as rows of integers that refer to earlier rows, so that pickle need not recurse."""
    index: dict[int, int] = {}
    rows: list[Row] = []
    for part in subpositions(g):
        index[part._serial] = len(rows)
        if part._closed is not None:
            x, ups, nim = part._closed
            rows.append((x.numerator, x.denominator, ups, nim))
        else:
            left, right = options(part)
            rows.append(([index[o._serial] for o in left], [index[o._serial] for o in right]))
    return rows


def restore(version: int, rows: Sequence[Row]) -> Value:
    """The value that `flatten` wrote."""
    if version != PICKLE_VERSION:
        raise InputError("This value was pickled by a newer cgt. Upgrade cgt to read it.")
    made: list[Value] = []
    for row in rows:
        if len(row) == 4:
            made.append(closed(Fraction(row[0], row[1]), row[2], row[3]))
        else:
            made.append(from_canonical([made[i] for i in row[0]], [made[i] for i in row[1]]))
    return made[-1]


def _rank(g: Value, fingerprint: int) -> None:
    g._serial = next(_serials)
    is_open = g._closed is None
    g._rank = (g._birthday, is_open, -g._left_stop, -g._right_stop, fingerprint, g._serial)


def _intern(key: Hashable, g: Value) -> Value:
    with _lock:
        return _alive.setdefault(key, g)
