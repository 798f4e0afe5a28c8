"""What a function's code refers to, as far as its bytecode tells."""

from __future__ import annotations

import dis
import functools
from collections.abc import Iterator
from itertools import takewhile
from types import CodeType
from typing import NamedTuple

_LOADS_GLOBAL = ("LOAD_GLOBAL", "LOAD_NAME", "LOAD_FROM_DICT_OR_GLOBALS")
_LOADS_ATTRIBUTE = ("LOAD_ATTR", "LOAD_METHOD")
_LOOKED_UP = ("open", "environ", "get", "getenv")
_LONGEST_CALL = 40  # instructions
_PADDING = ("EXTENDED_ARG", "PUSH_NULL", "NOP", "PRECALL", "KW_NAMES")
_LOADS_LITERAL = ("LOAD_CONST", "LOAD_SMALL_INT")


class Reference(NamedTuple):
    """A global with the attributes that are read from it, as in `os.environ.get("HOME")`."""

    path: tuple[str, ...]
    arguments: tuple[object, ...] | None = None
    """For a file or an environment variable, its arguments. All but the last literals are `...`."""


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
    (Reference(path=('os', 'getenv'), arguments=('STEP',)),)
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
    return Reference(path, _arguments(steps, start, end) if path[-1] in _LOOKED_UP else None)


def _arguments(steps: list[dis.Instruction], start: int, end: int) -> tuple[object, ...] | None:
    """The arguments of the call or subscript that begins where the reference does in the source."""
    begins = _place(steps[start])
    for last in range(end, min(end + _LONGEST_CALL, len(steps))):
        step = steps[last]
        if begins is None or _place(step) != begins or step.opname in _LOADS_LITERAL:
            continue
        is_subscript = step.opname == "BINARY_SUBSCR" or step.argrepr == "[]"
        if not is_subscript and step.opname not in ("CALL", "CALL_KW"):
            return None
        count = 1 if is_subscript else step.arg or 0
        given = steps[end : last - 1] if step.opname == "CALL_KW" else steps[end:last]
        if any(it.opcode in dis.hasjrel for it in given):  # a choice, as in `"r" if a else "w"`
            return None
        literals = list(takewhile(lambda it: it.opname in _LOADS_LITERAL, reversed(given)))[:count]
        return (...,) * (count - len(literals)) + tuple(it.argval for it in reversed(literals))
    return None


def _place(step: dis.Instruction) -> tuple[int | None, int] | None:
    where = step.positions
    return None if where is None or where.col_offset is None else (where.lineno, where.col_offset)
