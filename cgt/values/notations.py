"""`cgt.value`, which reads all three notations: short, loopy and misère."""

from __future__ import annotations

from fractions import Fraction
from typing import Any, TypeVar, overload

from cgt.values import core
from cgt.values.core import Value
from cgt.values.loopy import InfiniteNimber, LoopyValue
from cgt.values.misere import MisereValue
from cgt.values.parsing import parse

V = TypeVar("V", Value, LoopyValue, InfiniteNimber, MisereValue)


@overload
def value(x: int | Fraction) -> Value: ...
@overload
def value(x: V) -> V: ...
@overload
def value(x: str) -> Any: ...
def value(x: Any) -> Any:
    """A value from its notation, an int or a Fraction. That of a short game is a `Value`.

    >>> value("{0,*|0} + ^")
    ^^*
    >>> value("{0|1}") == Fraction(1, 2)
    True
    >>> value("{0|pass} + 5"), value("*[2] + *[2]")
    (5over, *[2[2]])
    """
    if isinstance(x, LoopyValue | InfiniteNimber | MisereValue):
        return x
    return parse(x) if isinstance(x, str) else core.value(x)
