"""Telling one sweep from another, so that a file is resumed only by the sweep that began it.

Stored files hold these fingerprints, so what is described, and how, must not change.
"""

from __future__ import annotations

import functools
import hashlib
import json
import math
import operator
import sys
import sysconfig
from collections.abc import Iterator, Mapping, Set
from types import CodeType, FunctionType, MethodType
from typing import Any

from cgt.model.bytecode import names_in
from cgt.model.functions import Rule
from cgt.research.sweeps.class_names import lasting
from cgt.research.sweeps.family import Own, is_graph

_LIBRARIES = tuple({sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")})


def plain(thing: Any) -> Any:
    """An argument as JSON can hold it, the same in every run.

    >>> plain((1, frozenset("ba"), range(3)))
    [1, ['a', 'b'], 'range(0, 3)']
    """
    if thing is None or isinstance(thing, str | int):
        return thing
    if isinstance(thing, float) and math.isfinite(thing):
        return thing
    if isinstance(thing, list | tuple):
        return [plain(item) for item in thing]
    if isinstance(thing, Set):
        return sorted(map(plain, thing), key=lambda x: (0, x) if type(x) is int else (1, str(x)))
    if isinstance(thing, Mapping):
        return {str(key): plain(value) for key, value in thing.items()}
    if is_graph(thing):
        return {str(node): [str(other) for other in near] for node, near in thing.adjacency()}
    if hasattr(thing, "tolist") and not isinstance(thing, type):
        return plain(thing.tolist())
    if hasattr(type(thing), "__index__"):
        return operator.index(thing)
    return lasting(repr(thing))


def fingerprint(*parts: Any) -> str:
    """A short name for some data and code, which changes if any of it does."""
    text = json.dumps(_described(parts, set()))
    # The letter keeps pandas and spreadsheets from reading the name as a number.
    return "s" + hashlib.sha256(text.encode()).hexdigest()[:12]


def _described(thing: Any, seen: set[int]) -> Any:
    """The user's own functions and classes count with their code and the data that it names."""
    while _is_our_wrapper(thing):
        thing = thing.__wrapped__
    is_container = isinstance(thing, list | tuple | dict)
    if is_container or (isinstance(thing, FunctionType | type) and not _is_library(thing)):
        if id(thing) in seen:
            return "again"
        if is_container:  # it is described wherever it stands, except inside itself
            seen = seen.copy()
        seen.add(id(thing))
        return [_described(part, seen) for part in _parts(thing)]
    if isinstance(thing, CodeType):
        return [thing.co_code.hex(), thing.co_names, _described(thing.co_consts, seen)]
    if isinstance(thing, Rule):
        return [plain(thing.position), _described(thing.function, seen)]
    if isinstance(thing, Own):
        return _described([thing.name, thing.options, thing.entry.game], seen)
    if isinstance(thing, functools.partial):
        return _described([thing.func, thing.args, thing.keywords], seen)
    if isinstance(thing, MethodType):
        return _described([thing.__func__, thing.__self__], seen)
    if isinstance(thing, property):
        return _described(thing.fget, seen)
    if callable(thing) and hasattr(thing, "__wrapped__"):
        return _described(thing.__wrapped__, seen)
    if isinstance(thing, type(sys)):
        return thing.__name__
    return plain(thing)


def _parts(thing: Any) -> Iterator[Any]:
    if isinstance(thing, FunctionType):
        yield from (thing.__code__, thing.__defaults__, thing.__kwdefaults__)
        for cell in thing.__closure__ or ():
            try:
                yield cell.cell_contents
            except ValueError:  # not assigned yet
                continue
        names = sorted(set(names_in(thing.__code__)) & thing.__globals__.keys())
        yield from (thing.__globals__[name] for name in names if not name.startswith("__"))
    elif isinstance(thing, type) and hasattr(thing, "_definition"):  # a board game
        yield from thing._definition()
    elif isinstance(thing, type):
        yield from thing.__bases__
        for name, member in sorted(vars(thing).items()):
            if name in ("__init__", "__post_init__") or not name.startswith(("__", "_abc_")):
                yield member
    else:
        yield from thing.items() if isinstance(thing, dict) else thing


def _is_our_wrapper(thing: Any) -> bool:
    """Whether this is our code around a user's function, which takes on that function's module."""
    if not isinstance(thing, FunctionType) or not hasattr(thing, "__wrapped__"):
        return False
    return str(thing.__globals__.get("__name__")).partition(".")[0] == "cgt"


def _is_library(thing: FunctionType | type) -> bool:
    package = str(thing.__module__).partition(".")[0]
    if package == "__main__":
        return False
    home = getattr(sys.modules.get(package), "__file__", None) or ""
    return package == "cgt" or package in sys.stdlib_module_names or home.startswith(_LIBRARIES)
