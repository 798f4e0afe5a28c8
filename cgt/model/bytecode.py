"""What a function's code refers to, as far as its bytecode tells."""

from __future__ import annotations

import dis
import functools
from collections.abc import Iterator
from types import CodeType
from typing import NamedTuple

_LOADS_GLOBAL = ("LOAD_GLOBAL", "LOAD_NAME", "LOAD_FROM_DICT_OR_GLOBALS")
_LOADS_ATTRIBUTE = ("LOAD_ATTR", "LOAD_METHOD")
_PADDING = ("EXTENDED_ARG", "PUSH_NULL", "NOP")


class Reference(NamedTuple):
    """A global with the attributes that are read from it, as in `os.environ.get("HOME")`."""

    path: tuple[str, ...]
    key: str | None = None
    """The literal text that is its subscript or its first argument, if there is one."""


class Import(NamedTuple):
    """An import statement inside a function."""

    module: str  # with a dot in front for each level of a relative import
    members: tuple[str, ...]  # what follows `from module import`


def codes_in(code: CodeType) -> Iterator[CodeType]:
    """A function's code, and that of its comprehensions and inner functions."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes_in(constant)


def names_in(code: CodeType) -> list[str]:
    """Every global and attribute that is named in the code, once each, in order."""
    return list(dict.fromkeys(name for each in codes_in(code) for name in each.co_names))


@functools.lru_cache(maxsize=4096)
def references(code: CodeType) -> tuple[Reference | Import, ...]:
    """The globals that the code reads and the modules that it imports, once each, in order.

    >>> references((lambda n: os.getenv("STEP") and n.real).__code__)
    (Reference(path=('os', 'getenv'), key='STEP'),)
    """
    found: list[Reference | Import] = []
    for each in codes_in(code):
        steps = [step for step in dis.get_instructions(each) if step.opname not in _PADDING]
        for place, step in enumerate(steps):
            if step.opname in _LOADS_GLOBAL:
                found.append(_reference(steps, place))
            elif step.opname == "IMPORT_NAME":
                level, members = steps[place - 2].argval, steps[place - 1].argval
                found.append(Import("." * level + step.argval, members or ()))
    return tuple(dict.fromkeys(found))


def _reference(steps: list[dis.Instruction], start: int) -> Reference:
    end = start + 1
    while steps[end].opname in _LOADS_ATTRIBUTE:
        end += 1
    path = tuple(step.argval for step in steps[start:end])
    if steps[end].opname != "LOAD_CONST" or type(steps[end].argval) is not str:
        return Reference(path)
    # The text must be the whole key, and not the start of an expression such as "STEP" + name.
    after = steps[end + 1 : end + 3]
    if after[0].opname in ("LOAD_CONST", "LOAD_SMALL_INT") and after[1].argval == 2:  # a default
        is_whole = after[1].opname in ("PRECALL", "CALL")
    else:
        is_whole = (
            after[0].opname in ("PRECALL", "CALL", "BINARY_SUBSCR") or after[0].argrepr == "[]"
        )
    return Reference(path, steps[end].argval if is_whole else None)
