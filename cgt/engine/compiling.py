"""Compiling a user's function, with the helpers and constants that it uses.

Only what means the same compiled as in Python is let through. Importing this loads Numba.
"""

from __future__ import annotations

import contextlib
import dis
import inspect
import math
import re
import warnings
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from types import CellType, FunctionType, ModuleType
from typing import Any

from cgt.base.errors import LimitReached
from cgt.engine.checked import LIMIT, checked
from cgt.engine.declining import DoesNotCompile
from cgt.engine.functions import codes_in, outside_values
from cgt.engine.syntax import plain_code


def _sum(numbers: Iterable[int], start: int = 0) -> int:
    for number in numbers:
        start += number
    return start


def _any(things: Iterable[object]) -> bool:
    found = False
    for thing in things:
        found |= bool(thing)
    return found


def _all(things: Iterable[object]) -> bool:
    holds = True
    for thing in things:
        holds &= bool(thing)
    return holds


def _isqrt(number: int) -> int:
    root = int(math.sqrt(number))
    while root * root > number:
        root -= 1
    while (root + 1) * (root + 1) <= number:
        root += 1
    return root


_SAFE: list[object] = [
    *(abs, bool, divmod, enumerate, float, int, len, list, max, min, range),
    *(round, set, sorted, zip, math.ceil, math.floor, math.gcd, math.sqrt),
]
_TWINS: dict[int, object] = {id(safe): safe for safe in _SAFE}
_OWN: dict[object, object] = {sum: _sum, any: _any, all: _all, math.isqrt: _isqrt}
_TWINS |= {id(function): checked(twin) for function, twin in _OWN.items()}

_PLACE = re.compile(r'File "([^"]+)", line (\d+)')
_COLOURS = re.compile(r"\x1b\[[0-9;]*m")
_NO_NEWS = ("Failed in nopython", "During:", "File ")


class _Unsupported(Exception):
    pass


class Translation:
    """Copies of a function and its helpers for Numba, which see their constants as they are now.

    `twins` maps the `id` of an object to what compiled code uses in its place. `compiler` makes
    the copy of the function itself into a dispatcher.
    """

    def __init__(
        self,
        function: Callable[..., Any],
        twins: Mapping[int, object],
        compiler: Callable[[FunctionType], Any] = checked,
    ) -> None:
        self._function, self._twins = function, _TWINS | dict(twins)
        self._copies: dict[FunctionType, Any] = {}
        self._constants: list[Hashable] = []
        if not isinstance(function, FunctionType):
            name = type(function).__name__
            raise DoesNotCompile("The rule", f"A {name}", 1, "only a plain function compiles.")
        self.dispatcher = self._copy(function, compiler)

    @property
    def fingerprint(self) -> Hashable:
        """Equal for two translations that would compile to the same code."""
        return tuple(function.__code__ for function in self._copies), tuple(self._constants)

    @contextlib.contextmanager
    def compiling(self) -> Iterator[None]:
        """Turn whatever Numba raises in a block into `DoesNotCompile`."""
        try:
            with warnings.catch_warnings(action="ignore"):
                yield
        except (LimitReached, MemoryError, DoesNotCompile):
            raise
        except Exception as error:
            raise self._explained(error) from None

    def _explained(self, error: Exception) -> DoesNotCompile:
        message, code = _COLOURS.sub("", str(error)), self._function.__code__
        files = {function.__code__.co_filename for function in self._copies}
        places = [
            (file, int(line))
            for shown, line in _PLACE.findall(message)
            for file in files
            if file.endswith(shown.lstrip("./"))
        ]
        lines = (line.strip() for line in message.splitlines())
        cause = next((x for x in lines if x and not x.startswith(_NO_NEWS)), type(error).__name__)
        file, line = places[0] if places else (code.co_filename, code.co_firstlineno)
        return DoesNotCompile(self._function.__name__, file, line, cause)

    def _copy(self, function: FunctionType, compiler: Callable[[FunctionType], Any]) -> Any:
        code = plain_code(function)
        scope: dict[str, Any] = {"__name__": function.__module__ or "__main__"}
        cells = {name: CellType() for name in code.co_freevars}
        copy = FunctionType(code, scope, function.__name__, None, tuple(cells.values()))
        outside = outside_values(function)
        try:
            line = code.co_firstlineno
            copy.__defaults__ = self._frozen(function.__defaults__)
            self._copies[function] = compiler(copy)
            for step in (s for each in codes_in(code) for s in dis.get_instructions(each)):
                line = (step.positions and step.positions.lineno) or line
                if step.opname in ("LOAD_CONST", "RETURN_CONST"):
                    _check_literal(step.argval)
                elif step.opname == "LOAD_GLOBAL" and step.argval in outside:
                    scope[step.argval] = self._frozen(outside[step.argval])
                elif step.opname == "LOAD_DEREF" and step.argval in (cells.keys() & outside):
                    cells[step.argval].cell_contents = self._frozen(outside[step.argval])
        except _Unsupported as cause:
            name = self._function.__name__
            raise DoesNotCompile(name, code.co_filename, line, str(cause)) from None
        return self._copies[function]

    def _frozen(self, value: Any) -> Any:
        """What compiled code sees in place of a value."""
        if id(value) in self._twins:
            self._constants.append(getattr(value, "__name__", None))
            return self._twins[id(value)]
        if isinstance(value, FunctionType):
            self._constants.append(value.__code__)
            return self._copies[value] if value in self._copies else self._copy(value, checked)
        if isinstance(value, ModuleType):
            return self._module(value)
        if type(value) in (tuple, list, set, frozenset, range) and len(value) <= 1000:
            self._constants.append((type(value).__name__, len(value)))
            return tuple(map(self._frozen, value))
        is_error = inspect.isclass(value) and issubclass(value, Exception)
        if value is None or is_error or type(value) in (int, bool, float, str):
            _check_literal(value)
            self._constants.append(repr(value))
            return value
        name = getattr(value, "__name__", f"a {type(value).__name__}")
        raise _Unsupported(f"{name} cannot be used in compiled code.")

    def _module(self, module: ModuleType) -> ModuleType:
        """A module with only those of its names that have twins."""
        self._constants.append(module.__name__)
        copy = ModuleType(module.__name__)
        for name, value in list(vars(module).items()):
            if id(value) in self._twins:
                setattr(copy, name, self._twins[id(value)])
        for value in self._twins.values():  # cgt loads its public names on first use
            if module.__name__ == "cgt" and isinstance(value, FunctionType):
                setattr(copy, value.__name__, value)
        return copy


def _check_literal(value: object) -> None:
    if isinstance(value, tuple | frozenset):
        for item in value:
            _check_literal(item)
    elif isinstance(value, int) and abs(value) >= LIMIT:
        raise _Unsupported("a number is too large for a machine word.")
