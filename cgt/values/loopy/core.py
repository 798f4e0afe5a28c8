"""`LoopyValue`, and the value of a game graph."""

from __future__ import annotations

import numbers
import operator
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from typing import Any, Literal, SupportsIndex, TypeAlias, final

from cgt.base.errors import InputError
from cgt.values import reading
from cgt.values.core import Value, value
from cgt.values.loopy import arithmetic, printing
from cgt.values.loopy.graphs import LEFT, RIGHT, SIDES, Form, unfold
from cgt.values.loopy.sidling import endless_passes, exact_sides
from cgt.values.loopy.survival import Survival
from cgt.values.tokens import Notation

PartizanValue: TypeAlias = "Value | LoopyValue"
Operand: TypeAlias = "Value | LoopyValue | int | Fraction"
Sides: TypeAlias = "tuple[Form, Form]"

# By the result when Left starts and the result when Right starts, each for the one who starts.
OUTCOMES = {
    ("win", "loss"): "L",
    ("loss", "win"): "R",
    ("win", "win"): "N",
    ("loss", "loss"): "P",
    ("draw", "draw"): "D",
    ("win", "draw"): "N+",
    ("draw", "win"): "N-",
    ("draw", "loss"): "P+",
    ("loss", "draw"): "P-",
}


def from_graph(
    left: Sequence[Iterable[int]], right: Sequence[Iterable[int]], start: int = 0
) -> PartizanValue:
    """The value of a position in a graph. Left may move from n to each of `left[n]`.

    Endless play is a draw. `SidlingFailed` is raised if a side is not found to be a stopper.

    >>> from_graph(left=[[1], []], right=[[0], []])
    over
    """
    return values_in_graph(left, right, start)[start]


def values_in_graph(
    left: Sequence[Iterable[int]], right: Sequence[Iterable[int]], start: int = 0
) -> dict[int, PartizanValue]:
    """The value of `start`, and those of the other positions that were found with it."""
    if len(left) != len(right):
        raise InputError("Give a list of Left's moves and one of Right's for every position.")

    def moves(position: int, side: int) -> Iterable[int]:
        if not isinstance(position, numbers.Integral) or not 0 <= position < len(left):
            raise InputError(f"The positions are numbered from 0 to {len(left) - 1}.")
        return (left, right)[side][position]

    nodes = unfold([start], moves)
    onsides, offsides = (exact_sides(nodes[start], side) for side in SIDES)
    return {
        position: from_sides(onsides[node], offsides[node])
        for position, node in nodes.items()
        if node in onsides and node in offsides
    }


def from_sides(onside: Form, offside: Form) -> PartizanValue:
    """The value with these sides, which are in simplest form."""
    if onside is offside and isinstance(onside, Value):
        return onside
    made = object.__new__(LoopyValue)
    made._sides = onside, offside
    return made


def sides(g: Operand) -> Sides:
    if isinstance(g, LoopyValue):
        return g._sides
    return value(g), value(g)


def _operator(rule: Callable[[Sides, Sides], Any]) -> Any:
    """A binary method that takes short values, ints and Fractions too."""

    def method(self: LoopyValue, other: Any) -> Any:
        if not isinstance(other, LoopyValue | Value | numbers.Rational):
            return NotImplemented
        return rule(self._sides, sides(other))  # type: ignore[arg-type]

    return method


def _sum(g: Sides, h: Sides) -> PartizanValue:
    return from_sides(*(arithmetic.add(g[side], h[side], side) for side in SIDES))


def _negative(g: Sides) -> Sides:
    return arithmetic.negative(g[RIGHT]), arithmetic.negative(g[LEFT])


def _at_least(g: Sides, h: Sides) -> bool:
    survival = Survival()
    return all(survival.at_least(g[side], h[side]) for side in SIDES)


@final
class LoopyValue:
    """A partizan game that equals no short game: an onside and an offside, both stoppers.

    Loopy values add, subtract, take integer multiples and compare, also with short values, ints
    and Fractions. A result that is short is a `Value`. G - G need not be 0.

    >>> over = LoopyValue("over")
    >>> over + 5, over - over, 0 < over < Fraction(1, 1024)
    (5over, over & under, True)

    Reference: Siegel, *Combinatorial Game Theory*, chapter VI.
    """

    __slots__ = ("_sides",)
    _sides: Sides

    def __new__(cls, text: str) -> Any:
        if not isinstance(text, str):
            raise InputError(f"A loopy value is read from text, not from a {type(text).__name__}.")
        return reading.parse(text, Notation.LOOPY)

    @property
    def onside(self) -> PartizanValue:
        """The stopper that this game equals when endless play is a win for Left.

        >>> LoopyValue("dud").onside
        on
        """
        return from_sides(self._sides[LEFT], self._sides[LEFT])

    @property
    def offside(self) -> PartizanValue:
        """The stopper that this game equals when endless play is a win for Right.

        >>> LoopyValue("a{1||a|0}").offside
        +-1
        """
        return from_sides(self._sides[RIGHT], self._sides[RIGHT])

    @property
    def is_stopper(self) -> bool:
        """Whether this equals a game in which alternating play must end: its sides are equal.

        >>> LoopyValue("on").is_stopper, LoopyValue("dud").is_stopper
        (True, False)
        """
        return self._sides[LEFT] is self._sides[RIGHT]

    @property
    def has_options(self) -> bool:
        """Whether this is a stopper or dud. Many unlike games share any other pair of sides.

        >>> LoopyValue("dud").has_options, LoopyValue("1 & 0").has_options
        (True, False)
        """
        return self.is_stopper or self._is_dud

    @property
    def _is_dud(self) -> bool:
        return self._sides == (endless_passes(LEFT), endless_passes(RIGHT))

    @property
    def left_options(self) -> tuple[PartizanValue, ...]:
        """Left's options in the simplest form. Unless it `has_options`, raises InputError.

        >>> LoopyValue("^[on]*").left_options
        (0, ^[on]*)
        """
        return self._options(LEFT)

    @property
    def right_options(self) -> tuple[PartizanValue, ...]:
        """Right's options in the simplest form. Unless it `has_options`, raises InputError.

        >>> LoopyValue("over").right_options
        (over,)
        """
        return self._options(RIGHT)

    def _options(self, side: int) -> tuple[PartizanValue, ...]:
        if self._is_dud:
            return (self,)
        form = self._sides[LEFT]
        if not self.is_stopper or isinstance(form, Value):
            raise InputError(
                "Only a stopper has a simplest form with options. Ask its onside or its offside."
            )
        return tuple(from_sides(o, o) for o in printing.in_order(form.options[side], form))

    def result(self, starter: int) -> Literal["win", "draw", "loss"]:
        """The "win", "draw" or "loss" of the player who starts: 0 for Left, or 1 for Right.

        >>> LoopyValue("1 & 0").result(0), LoopyValue("1 & 0").result(1)
        ('draw', 'loss')
        """
        if starter not in SIDES:
            raise InputError("The player who starts is 0 for Left, or 1 for Right.")
        survival, zero = Survival(), value(0)
        if survival.as_good(starter, zero, self._sides[starter]):
            return "loss"
        return "draw" if survival.as_good(starter, zero, self._sides[1 - starter]) else "win"

    @property
    def outcome(self) -> str:
        """Who wins: "L", "R", "N" or "P" as in a short game, "D" for a draw, or a mixed class.

        In "N+" Left wins if she starts, and in "P+" if Right does; the other start is a draw.
        "N-" and "P-" say the same of Right.

        >>> [LoopyValue(text).outcome for text in ("over", "dud", "1 & 0", "1 & *")]
        ['L', 'D', 'P+', 'N+']
        """
        return OUTCOMES[self.result(LEFT), self.result(RIGHT)]

    def confused_with(self, other: Operand | str) -> bool:
        """Whether this is neither >= nor <= `other`.

        >>> LoopyValue("dud").confused_with(0)
        True
        """
        theirs = sides(LoopyValue(other) if isinstance(other, str) else other)
        return not _at_least(self._sides, theirs) and not _at_least(theirs, self._sides)

    __add__: Callable[[LoopyValue, Operand], PartizanValue] = _operator(_sum)
    __radd__: Callable[[LoopyValue, Operand], PartizanValue] = __add__
    __sub__: Callable[[LoopyValue, Operand], PartizanValue] = _operator(
        lambda g, h: _sum(g, _negative(h))
    )
    __rsub__: Callable[[LoopyValue, Operand], PartizanValue] = _operator(
        lambda g, h: _sum(h, _negative(g))
    )
    __ge__: Callable[[LoopyValue, Operand], bool] = _operator(_at_least)
    __le__: Callable[[LoopyValue, Operand], bool] = _operator(lambda g, h: _at_least(h, g))
    __gt__: Callable[[LoopyValue, Operand], bool] = _operator(
        lambda g, h: g != h and _at_least(g, h)
    )
    __lt__: Callable[[LoopyValue, Operand], bool] = _operator(
        lambda g, h: g != h and _at_least(h, g)
    )

    def __neg__(self) -> PartizanValue:
        return from_sides(*_negative(self._sides))

    def __pos__(self) -> LoopyValue:
        return self

    def __mul__(self, n: SupportsIndex) -> PartizanValue:
        if not hasattr(n, "__index__"):
            return NotImplemented
        count = operator.index(n)
        unit = self._sides if count >= 0 else _negative(self._sides)
        total: PartizanValue = value(0)
        for digit in f"{abs(count):b}":
            total = _sum(sides(total), sides(total))
            if digit == "1":
                total = _sum(sides(total), unit)
        return total

    __rmul__ = __mul__

    def __eq__(self, other: object) -> bool:
        return self._sides == other._sides if isinstance(other, LoopyValue) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._sides)

    def _text(self, style: str) -> str:
        if self.is_stopper:
            return printing.text(self._sides[LEFT], style)
        if self._is_dud:
            return "dud"
        return " & ".join(printing.text(side, style) for side in self._sides)

    def __repr__(self) -> str:
        return self._text("")

    def __format__(self, spec: str) -> str:
        """The spec "cgsuite" writes as CGSuite does. Any other applies to the `str`."""
        return self._text(spec) if spec == "cgsuite" else format(str(self), spec)

    def __reduce__(self) -> tuple[Any, ...]:
        return LoopyValue, (str(self),)
