"""Compiling a user's function, with the helpers and constants that it uses.

Only what means the same compiled as in Python is let through. `syntax` spells out what Numba
lacks, `bytecode` checks the variables, `whitelist` checks each typed operation, and `checked` adds
the checks that must wait until the code runs. Importing this loads Numba.
"""

from __future__ import annotations

import contextlib
import inspect
import math
import re
import warnings
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any

from cgt.base.errors import LimitReached
from cgt.engine.bytecode import check_bytecode, outside_values, steps_of
from cgt.engine.checked import LIMIT, checked
from cgt.engine.declining import DoesNotCompile, Unsupported
from cgt.engine.syntax import plain_code
from cgt.engine.typelist import constant_class
from cgt.engine.whitelist import BUILTINS
from cgt.model.bytecode import codes_in
from cgt.model.fingerprints import fingerprint


def _sum(numbers: Iterable[int], start: int = 0) -> int:
    for number in numbers:
        start += number
    return start


def _any(things: Iterable[object]) -> bool:
    for thing in things:  # noqa: SIM110
        if thing:
            return True
    return False


def _all(things: Iterable[object]) -> bool:
    for thing in things:  # noqa: SIM110
        if not thing:
            return False
    return True


def _isqrt(number: int) -> int:
    root = int(math.sqrt(number))
    while root * root > number:
        root -= 1
    while (root + 1) * (root + 1) <= number:
        root += 1
    return root


def _twin(builtin: object, function: Any) -> Any:
    function.stands_for = builtin
    return checked(function)


_OWN: dict[object, object] = {sum: _sum, any: _any, all: _all, math.isqrt: _isqrt}
_TWINS = {id(each): _twin(each, _OWN[each]) if each in _OWN else each for each in BUILTINS}
_MOST_ITEMS = 1000
# An exception table with one entry. Since Python 3.12 Numba drops one from each generator.
_ONE_HANDLER = bytes([0x80, 1, 0, 0])

_PLACE = re.compile(r'File "([^"]+)", line (\d+)')
_CALL = re.compile(r"found for signature:\s+>>> (.+)")
_COLOURS = re.compile(r"\x1b\[[0-9;]*m")
_NO_NEWS = ("Failed in nopython", "During:", "File ")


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
        self._used: set[int] = set()
        if not isinstance(function, FunctionType):
            name = type(function).__name__
            raise DoesNotCompile("The rule", f"A {name}", 1, "only a plain function compiles.")
        self.dispatcher = self._copy(function, compiler)

    @property
    def key(self) -> Hashable:
        """Equal only for two translations that would compile to the same code.

        The fingerprint leaves out the order of a set and the insides of a library's function. Both
        are compiled in, so the constants and the code that were copied count as well.
        """
        return fingerprint(self._function), self._function.__code__, tuple(self._constants)

    def uses(self, original: object) -> bool:
        """Whether the function or a helper names an object that has a twin."""
        return id(original) in self._used

    @contextlib.contextmanager
    def compiling(self) -> Iterator[None]:
        """Turn whatever Numba raises in a block into `DoesNotCompile`."""
        try:
            with warnings.catch_warnings(action="ignore"):
                yield
        except (LimitReached, MemoryError, DoesNotCompile):
            raise
        except Unsupported as why:
            raise DoesNotCompile(self._function.__name__, why.file, why.line, why.cause) from None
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
        if call := _CALL.search(message):
            cause = f"{call[1]} is not supported."
        file, line = places[0] if places else (code.co_filename, code.co_firstlineno)
        return DoesNotCompile(self._function.__name__, file, line, cause)

    def _copy(self, function: FunctionType, compiler: Callable[[FunctionType], Any]) -> Any:
        is_rule = function is self._function
        code = _simplified(plain_code(function, is_rule))
        scope: dict[str, Any] = {"__name__": function.__module__ or "__main__"}
        cells = {name: CellType() for name in code.co_freevars}
        copy = FunctionType(code, scope, function.__name__, None, tuple(cells.values()))
        vars(copy)["is_rule"] = is_rule
        outside = outside_values(function)
        try:
            line = code.co_firstlineno
            check_bytecode(code)
            copy.__defaults__ = self._frozen(function.__defaults__)
            self._copies[function] = compiler(copy)
            for step, line in (step for each in codes_in(code) for step in steps_of(each)):  # noqa: B007
                if step.opname in ("LOAD_CONST", "RETURN_CONST"):
                    _check_literal(step.argval)
                elif step.opname == "LOAD_GLOBAL" and step.argval in outside:
                    scope[step.argval] = self._frozen(outside[step.argval])
                elif step.opname == "LOAD_DEREF" and step.argval in (cells.keys() & outside):
                    cells[step.argval].cell_contents = self._frozen(outside[step.argval])
        except Unsupported as why:
            name = self._function.__name__
            raise DoesNotCompile(name, code.co_filename, why.line or line, why.cause) from None
        return self._copies[function]

    def _frozen(self, value: Any) -> Any:
        """What compiled code sees in place of a value."""
        if id(value) in self._twins:
            self._constants.append(getattr(value, "__name__", None))
            self._used.add(id(value))
            return self._twins[id(value)]
        if isinstance(value, FunctionType):
            self._constants.append(value.__code__)
            return self._copies[value] if value in self._copies else self._copy(value, checked)
        if isinstance(value, ModuleType):
            return self._module(value)
        if type(value) in (tuple, list, set, frozenset, range) and len(value) <= _MOST_ITEMS:
            kind = type(value).__name__
            self._constants.append((kind, len(value)))
            items = tuple(map(self._frozen, value))  # A set keeps Python's order.
            return items if kind == "tuple" else constant_class(kind, len(items))(*items)
        is_error = inspect.isclass(value) and issubclass(value, Exception)
        if value is None or is_error or type(value) in (int, bool, float, str):
            _check_literal(value)
            self._constants.append(repr(value))
            return value
        name = getattr(value, "__name__", f"a {type(value).__name__}")
        raise Unsupported(f"{name} cannot be used in compiled code.")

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
    if isinstance(value, tuple):
        for item in value:
            _check_literal(item)
    elif isinstance(value, int) and abs(value) >= LIMIT:
        raise Unsupported("a number is too large for a machine word.")
    elif isinstance(value, float) and not math.isfinite(value):
        raise Unsupported(f"{value} cannot be used in compiled code.")


def _simplified(code: CodeType) -> CodeType:
    """The code without constant sets or exception handlers.

    Python makes a constant of `{1, 2}` only to loop over it or search it, as a tuple can be. And
    since `try` is refused, a handler can only tidy up after a comprehension or a generator.
    """

    def replaced(constant: object) -> object:
        if isinstance(constant, CodeType):
            return _simplified(constant)
        return tuple(constant) if isinstance(constant, frozenset) else constant

    has_own_handler = code.co_flags & inspect.CO_GENERATOR and code.co_exceptiontable
    return code.replace(
        co_consts=tuple(map(replaced, code.co_consts)),
        co_exceptiontable=_ONE_HANDLER if has_own_handler else b"",
    )
