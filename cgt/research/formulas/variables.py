"""Which of a family's numbers each variable of a formula stands for."""

from __future__ import annotations

import contextlib
import inspect
import re
from collections.abc import Callable, Iterable, Sequence
from string import ascii_lowercase
from typing import Any, NamedTuple

from cgt.base.errors import InputError
from cgt.base.words import quote
from cgt.research.formulas import trees
from cgt.research.formulas.parsing import parse

Arguments = Sequence[Any]

_DIGITS = re.compile("[0-9]{1,100}")
LETTERS = ascii_lowercase[:13]  # up to m, since n has its own meaning


class Formula(NamedTuple):
    text: str
    compute: Callable[[Arguments], Any]
    is_condition: bool | None  # None for a function, which may give anything


class Variables:
    """The numbers of a case: its integer arguments, and those that vary within a text.

    They are a, b, c and so on. If only one varies, it is also n. The game's own names for its
    arguments may be used too.

    >>> Variables([["1,3,4"], ["path:1", "path:2"]]).numbers(("1,3,4", "path:2"))
    (2,)
    """

    def __init__(self, axes: Sequence[Iterable[Any]], game: Any = None) -> None:
        self._sources: list[tuple[int, int | None]] = []  # an argument, and a run of its digits
        self.varying: list[int] = []
        for place, values in enumerate(axes):
            for run, varies in _numbers_in(values):
                self.varying += [len(self._sources)] if varies else []
                self._sources.append((place, run))
        self.names = list(LETTERS[: len(self._sources)])
        self.places = {name: place for place, name in enumerate(self.names)}
        if len(self.varying) == 1 or len(self._sources) == 1:
            only = self.places["n"] = (self.varying or [0])[0]
            self.names[only : only + 1] = ["n"]
        self._own = {
            name: self._sources.index((place, None))
            for place, name in enumerate(_parameters(game))
            if name and (place, None) in self._sources
        }

    def numbers(self, arguments: Arguments) -> tuple[int, ...]:
        return tuple(
            arguments[place] if run is None else int(_DIGITS.findall(arguments[place])[run])
            for place, run in self._sources
        )

    def _varied(self, arguments: Arguments) -> list[Any]:
        numbers = self.numbers(arguments)
        return [numbers[place] for place in self.varying]

    def formula(self, given: Any) -> Formula:
        """A formula's text, a conjecture, a sympy expression or a function, ready to compute."""
        if hasattr(given, "free_symbols"):
            return self._of_sympy(given)
        if hasattr(given, "formula"):
            if len(given.variables) != len(self.varying):
                raise InputError(
                    f"The conjecture has {len(given.variables)} variables, so give as many ranges."
                )
            if "value(" in given.formula or "star(" in given.formula:
                return Formula(given.formula, lambda case: given.at(*self._varied(case)), False)
            given, places = given.formula, dict(zip(given.variables, self.varying, strict=True))
        elif callable(given):
            return Formula(getattr(given, "__name__", ""), lambda case: given(*case), None)
        elif isinstance(given, str | int):
            places = self.places | self._own
        else:
            raise InputError(f"{quote(repr(given))} is not a formula. Give text or a function.")
        tree = parse(str(given), places)
        compute = trees.compiled(tree, places)

        def at(arguments: Arguments) -> Any:
            numbers = self.numbers(arguments)
            if not all(type(number) is int for number in numbers):
                raise InputError("A formula needs arguments that are whole numbers.")
            try:
                return compute(numbers)
            except (InputError, ZeroDivisionError) as error:
                cause = error if isinstance(error, InputError) else "it divides by zero"
                case = quote(", ".join(map(str, arguments)))
                raise InputError(f"The formula has no value at {case}: {cause}.") from None

        return Formula(trees.text(tree), at, trees.is_condition(tree))

    def condition(self, given: Any) -> Formula:
        """The same, for a formula that must be true or false."""
        formula = self.formula(given)
        if formula.is_condition is False:
            raise InputError(
                f"{quote(formula.text)} is a number, but a condition is needed here. "
                "Compare it with something, as in a xor b == 0."
            )
        return formula

    def _of_sympy(self, expression: Any) -> Formula:
        from sympy import Expr, Integer

        places = self.places | self._own
        symbols = expression.free_symbols
        for symbol in symbols:
            parse(str(symbol), places)  # to refuse one that is not known

        def at(arguments: Arguments) -> Any:
            numbers = self.numbers(arguments)
            return expression.xreplace({x: Integer(numbers[places[str(x)]]) for x in symbols})

        return Formula(str(expression), at, not isinstance(expression, Expr))


def _numbers_in(values: Iterable[Any]) -> list[tuple[int | None, bool]]:
    """For each number in an argument: its run of digits if it is in a text, and if it varies."""
    if isinstance(values, range) or not isinstance(values, Sequence):
        return [(None, not isinstance(values, range) or len(values) > 1)]
    if all(type(value) is int for value in values):
        return [(None, len(set(values)) > 1)]
    if not all(isinstance(value, str) for value in values):
        return []
    if len({tuple(_DIGITS.split(value)) for value in values}) > 1:
        return []
    runs = zip(*map(_DIGITS.findall, values), strict=True)
    return [(run, True) for run, found in enumerate(runs) if len(set(found)) > 1]


def _parameters(game: Any) -> list[str]:
    if entry := getattr(game, "entry", None):  # On a command line, letters keep their meaning.
        names = _parameters(entry.build or entry.game)
        return [name if len(name) > 1 else "" for name in names]
    with contextlib.suppress(TypeError, ValueError):
        given = inspect.signature(game).parameters.values()
        return [p.name for p in given if p.kind in (p.POSITIONAL_ONLY, p.POSITIONAL_OR_KEYWORD)]
    return []
