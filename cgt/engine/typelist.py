"""The types that a compiled rule may hold, and the conversions between them. This loads Numba."""

from __future__ import annotations

import functools
from collections import namedtuple
from collections.abc import Hashable
from typing import Any

from numba.core import types

_ITERATORS = (
    types.RangeIteratorType,
    types.ListIter,
    types.UniTupleIter,
    types.EnumerateType,
    types.ZipType,
    types.Generator,
    types.DictIteratorType,
)
_NOT_VALUES = (
    types.Function,
    types.BoundFunction,
    types.Dispatcher,
    types.RecursiveCall,
    types.Module,
    types.ExceptionClass,
    types.ExceptionInstance,
    types.SliceType,
    types.NoneType,
    types.Omitted,
)


class ExactType:
    """Marks a Numba type of ours. Each operation on it does what Python would, or raises."""

    attributes: tuple[str, ...] = ()
    """Those that a rule may read or call."""
    is_integer = False
    """Whether it is an integer in Python."""


@functools.cache
def constant_class(name: str, length: int) -> Any:
    """What stands for a constant list, set or range: a named tuple, which Numba keeps apart.

    A plain tuple would compare, add and hash as the original does not.
    """
    return namedtuple(name, [f"item{index}" for index in range(length)])


def plain(kind: Any) -> Any:
    """A type without its literal value or its `None`. Compiled code raises on a stray `None`."""
    kind = types.unliteral(kind)
    return plain(kind.type) if isinstance(kind, types.Optional) else kind


def is_whole(kind: Any) -> bool:
    """Whether it is a machine integer or a truth value."""
    return plain(kind) in (types.int64, types.boolean)


def is_float(kind: Any) -> bool:
    """Whether it is a float."""
    return bool(plain(kind) == types.float64)


def is_number(kind: Any) -> bool:
    """Whether it is a machine integer, a truth value or a float."""
    return is_whole(kind) or is_float(kind)


def is_integer(kind: Any) -> bool:
    """Whether it is an integer in Python, as a set of cells is."""
    return is_whole(kind) or (isinstance(plain(kind), ExactType) and plain(kind).is_integer)


def is_text(kind: Any) -> bool:
    """Whether it is a string."""
    return isinstance(plain(kind), types.UnicodeType)


def is_tuple(kind: Any) -> bool:
    """Whether it is a tuple in Python."""
    return isinstance(kind, types.BaseAnonymousTuple)


def is_comparable(kind: Any) -> bool:
    """Whether it is an integer, or a tuple of such things. Those that are equal are alike."""
    if is_tuple(kind):
        return all(map(is_comparable, kind))
    return is_integer(kind) and not isinstance(kind, types.Optional)


def is_mutable(kind: Any) -> bool:
    """Whether it is, or holds, a list, a set or a dict that compiled code has made."""
    if isinstance(kind, types.BaseTuple):
        return any(map(is_mutable, kind))
    if isinstance(kind, types.IteratorType):
        return not isinstance(kind, types.RangeIteratorType | ExactType)
    return isinstance(plain(kind), types.List | types.Set | types.DictType)


def is_set(kind: Any) -> bool:
    """Whether it is a set that compiled code has made. Its order is not Python's."""
    return isinstance(kind, types.Set)


def is_sequence(kind: Any) -> bool:
    """Whether it can be indexed, as a list or a tuple can."""
    if isinstance(kind, types.BaseNamedTuple):
        return kind.instance_class.__name__ in ("list", "range")
    return isinstance(kind, types.List) or is_tuple(kind)


def is_collection(kind: Any) -> bool:
    """Whether it has a length."""
    return isinstance(kind, types.BaseTuple | types.List | types.Set | types.RangeType)


def is_ordered(kind: Any) -> bool:
    """Whether a loop over it takes the same items as in Python, in the same order."""
    is_iterable = is_collection(kind) or isinstance(kind, types.IteratorType | types.DictType)
    return is_iterable and not is_set(kind)


def items_of(kind: Any) -> list[Any]:
    """The types of the items of something that can be looped over."""
    if isinstance(kind, types.BaseTuple):
        return list(kind)
    return [kind.iterator_type.yield_type]


def is_allowed(kind: Any) -> bool:
    """Whether a variable may have this type."""
    if isinstance(kind, types.LiteralList | types.LiteralStrKeyDict):
        return False
    if isinstance(kind, types.Optional):
        return is_allowed(kind.type) and not is_mutable(kind)
    if isinstance(kind, types.BaseTuple):
        return all(map(is_allowed, kind))
    if isinstance(kind, types.List):
        return is_allowed(kind.dtype) and not is_mutable(kind.dtype)
    if isinstance(kind, types.Set):
        return is_comparable(kind.dtype)
    if isinstance(kind, types.DictType):
        has_plain_keys = is_comparable(kind.key_type) or is_text(kind.key_type)
        return has_plain_keys and is_allowed(kind.value_type) and not is_mutable(kind.value_type)
    if isinstance(kind, types.Pair):
        return is_allowed(kind.first_type)
    if isinstance(kind, types.RangeType):
        return is_whole(kind.dtype)
    return (
        is_number(kind) or is_text(kind) or isinstance(kind, (ExactType, *_ITERATORS, *_NOT_VALUES))
    )


def conversions(source: Any, target: Any) -> set[tuple[Hashable, Hashable]]:
    """The changes of type that a conversion makes, item by item."""
    source, target = plain(source), plain(target)
    if source == target or isinstance(source, types.NoneType):
        return set()
    if is_tuple(source) and is_tuple(target) and len(source) == len(target):
        return set().union(*map(conversions, source, target))
    if isinstance(source, types.List) and isinstance(target, types.List):
        return set() if source.dtype == target.dtype else {(source, target)}
    return {(source, target)}


def is_exact(source: Any, target: Any) -> bool:
    """Whether a converted value behaves as it did. An integer that has become a float does not."""
    if isinstance(source, ExactType) or isinstance(target, ExactType):
        return True
    return bool(source == types.boolean and target == types.int64)
