"""The globals that Numba freezes into a kernel, described so that a change can be noticed.

Numba compiles the value of every global that a kernel names into its machine code. The source of
the kernel's own package does not settle those values: a constant may be read from a file, and a
callee may come from another package. So the cache also files an outside kernel under this.
"""

from __future__ import annotations

import enum
import hashlib
import inspect
import numbers
import sys
from collections.abc import Iterator
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

import numpy as np

from cgt.engine import kernel_cache

_TOOLS = {"numba", "numpy", "llvmlite", *sys.stdlib_module_names}  # known by their versions


def frozen_globals(function: Any) -> list[object]:
    """Describe the constants and functions that a function uses, directly or through callees."""
    return list(_described(function, [], set()))


def _described(thing: Any, names: list[str], seen: set[object]) -> Iterator[object]:
    """Describe one value. If it is a module, only its attributes in `names` can be in use."""
    if isinstance(thing, ModuleType):
        if not _is_tool(thing.__name__) and (thing, *names) not in seen:
            seen.add((thing, *names))
            for name in names:
                yield from _described(getattr(thing, name, None), names, seen)
    elif isinstance(thing, np.ndarray | np.generic):
        yield str(thing.dtype), thing.shape, hashlib.sha256(thing.tobytes()).hexdigest()
    elif isinstance(thing, tuple):
        yield len(thing), getattr(thing, "_fields", None)
        for item in thing:
            yield from _described(item, names, seen)
    elif isinstance(thing, enum.EnumType):
        yield repr(thing.__members__)
    elif isinstance(thing, numbers.Number | str | bytes | enum.Enum | np.dtype | None):
        yield repr(thing)
    elif callable(thing) and inspect.isfunction(function := inspect.unwrap(thing)):
        yield from _function(function, seen)
    else:
        yield getattr(thing, "__qualname__", type(thing).__qualname__), getattr(thing, "_fields", 0)


def _function(function: Any, seen: set[object]) -> Iterator[object]:
    module, code = function.__module__ or "", function.__code__
    yield module, function.__qualname__
    if function in seen or _is_tool(module):
        return
    seen.add(function)
    if (source := Path(code.co_filename)).is_file():
        yield kernel_cache.folder_name(module, source)
    if kernel_cache.is_own(module):
        return
    blocks = list(_blocks(code))
    names = [name for block in blocks for name in block.co_names]
    yield [block.co_code for block in blocks], names
    constants = [constant for block in blocks for constant in block.co_consts]
    closure = [cell.cell_contents for cell in function.__closure__ or ()]
    used = [function.__globals__.get(name) for name in names]
    yield from _described((*constants, *closure, *used, function.__defaults__), names, seen)


def _blocks(code: CodeType) -> Iterator[CodeType]:
    """Yield a function's code, and that of the functions and comprehensions inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _blocks(constant)


def _is_tool(module: str) -> bool:
    return module.partition(".")[0] in _TOOLS
