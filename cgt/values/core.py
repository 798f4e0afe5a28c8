"""`Value`, the face of this package. The algorithms are in the modules beside it."""

from __future__ import annotations

import numbers
import operator
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import TYPE_CHECKING, Any, SupportsIndex, TypeAlias, final

from cgt.base.errors import InputError
from cgt.base.words import quote
from cgt.values import (
    arithmetic,
    atomic,
    canonical,
    cgsuite,
    dyadic,
    forms,
    heat,
    infinitesimals,
    order,
    printing,
    products,
    reading,
    structure,
    thermography,
    uptimals,
)

if TYPE_CHECKING:
    from cgt.values.loopy.core import LoopyValue

Operand: TypeAlias = "Value | int | Fraction"
Comparable: TypeAlias = "Value | float | Fraction"
ValueLike: TypeAlias = "Value | int | Fraction | str"


def value(x: ValueLike) -> Value:
    """The value of a short game, from its notation, an int or a Fraction.

    >>> value("{0,*|0} + ^")
    ^^*
    >>> value("{0|1}") == Fraction(1, 2)
    True
    """
    given = reading.parse(x, None) if isinstance(x, str) else x
    found = _operand(given)
    if (
        found is None
        and hasattr(given, "outcome")
        and type(given).__module__.startswith("cgt.values")
    ):
        raise _not_short(given)
    if found is None:
        raise InputError(
            f"A value is made from text such as '3/4' or '{{1|0}}', an int or a Fraction, "
            f"not from a {type(x).__name__}. For the value of a position use solve(position).value."
        )
    return found


def _not_short(x: object) -> InputError:
    return InputError(
        f"{quote(x)} is a loopy or a misère value, but here only that of a short game in normal "
        "play will do, such as 3/4, *2 or {1|0}."
    )


def _operand(x: object) -> Value | None:
    if isinstance(x, Value):
        return x
    if isinstance(x, numbers.Rational):
        return forms.closed(dyadic.require_dyadic(Fraction(int(x.numerator), int(x.denominator))))
    return None


def _operator(rule: Callable[[Value, Value], Any]) -> Any:
    """A binary method that takes ints and Fractions too, and leaves other types their turn."""

    def method(self: Value, other: object) -> Any:
        operand = _operand(other)
        return NotImplemented if operand is None else rule(self, operand)

    return method


def _comparison(rule: Callable[[Value, Value], bool]) -> Any:
    """Like `_operator`, but any real number will do, also 1/3 and 0.1."""

    def method(self: Value, other: object) -> Any:
        if isinstance(other, Value):
            return rule(self, other)
        if not isinstance(other, numbers.Real):
            return NotImplemented
        return bool(other == other) and rule(self, _stand_in(other, self))  # NaN is no number.

    return method


def _stand_in(x: Any, g: Value) -> Value:
    """A value that compares with `g` as the real number `x` does: only the stops matter."""
    low, high = g.right_stop, g.left_stop
    if x in (low, high):
        return forms.closed(low if x == low else high)
    if low < x < high:
        return forms.closed((low + high) / 2)
    return forms.closed(low - 1 if x < low else high + 1)


@final
class Value(forms.Form):
    """A short game in canonical form: exact, immutable and hashable. `value` makes one.

    Values add, subtract, take integer multiples and compare, also with ints and Fractions.
    Left likes positive values. The order is partial: see `confused_with`.

    >>> g = value("{2|-1}")
    >>> g + g, 3 * g, -g, g < 3
    (1, {3|0}, {1|-2}, True)

    Reference: Siegel, *Combinatorial Game Theory*, chapter II.
    """

    __slots__ = ()

    def __new__(cls, x: ValueLike = 0) -> Value:
        return value(x)

    @staticmethod
    def of(lefts: Iterable[ValueLike], rights: Iterable[ValueLike]) -> Value:
        """The value of the game with these options for Left and for Right.

        >>> Value.of([0, -1], [1])
        1/2
        """
        if isinstance(lefts, str) or isinstance(rights, str):
            raise InputError("Give the options as lists, as in Value.of(['1', '*'], ['0']).")
        return canonical.simplify(map(value, lefts), map(value, rights))

    @staticmethod
    def nimber(n: int) -> Value:
        """The value of a Nim heap of `n` counters.

        >>> Value.nimber(5) + Value.nimber(3)
        *6
        """
        if not isinstance(n, numbers.Integral) or int(n) < 0:
            raise InputError("A nimber needs a whole number of counters, 0 or more.")
        return forms.closed(nim=int(n))

    @property
    def left_options(self) -> tuple[Value, ...]:
        """Left's options in the canonical form, simplest first.

        >>> value("^*").left_options
        (0, *)
        """
        return forms.options(self)[forms.LEFT]

    @property
    def right_options(self) -> tuple[Value, ...]:
        """Right's options in the canonical form, simplest first.

        >>> value("3/4").right_options
        (1,)
        """
        return forms.options(self)[forms.RIGHT]

    @property
    def outcome(self) -> str:
        """Who wins: "L" Left, "R" Right, "N" the next player or "P" the previous one.

        >>> [value(text).outcome for text in ("^", "-1", "*", "0")]
        ['L', 'R', 'N', 'P']
        """
        if self.confused_with(0):
            return "N"
        if self == 0:
            return "P"
        return "L" if self > 0 else "R"

    @property
    def birthday(self) -> int:
        """The height of the canonical form's game tree.

        >>> value("3/4").birthday
        3
        """
        return self._birthday

    @property
    def is_number(self) -> bool:
        """Whether this is a number. `mean` gives it as a Fraction.

        >>> value("{0|1}").is_number, value("1*").is_number
        (True, False)
        """
        return self._is_number

    @property
    def is_infinitesimal(self) -> bool:
        """Whether this lies between every negative number and every positive one.

        >>> value("Tiny(2)").is_infinitesimal
        True
        """
        return self._left_stop == self._right_stop == 0

    @property
    def is_numberish(self) -> bool:
        """Whether this is a number plus an infinitesimal: its two stops are equal.

        >>> value("2Tiny(1)").is_numberish, value("{2|1}").is_numberish
        (True, False)
        """
        return self._left_stop == self._right_stop

    @property
    def is_all_small(self) -> bool:
        """Whether, in every position of the canonical form, both players can move or neither can.

        >>> value("{^|*}").is_all_small, value("Tiny(1)").is_all_small
        (True, False)
        """
        return structure.is_all_small(self)

    @property
    def stop_count(self) -> int:
        """How many lines of play in the canonical form, in any order of turns, end at a number.

        >>> value("{3||2|1}").stop_count, value("*2").stop_count
        (3, 6)
        """
        return structure.stop_count(self)

    @property
    def grundy(self) -> int | None:
        """The n for which this is the nimber *n, or None if it is not a nimber.

        >>> value("*3").grundy, value("^").grundy
        (3, None)
        """
        form = self._closed
        return form.nim if form and not form.number and not form.ups else None

    @property
    def left_stop(self) -> Fraction:
        """The number at which best play stops when Left starts.

        >>> value("{3||2|1}").left_stop
        Fraction(3, 1)
        """
        return Fraction(self._left_stop)

    @property
    def right_stop(self) -> Fraction:
        """The number at which best play stops when Right starts.

        >>> value("{3||2|1}").right_stop
        Fraction(2, 1)
        """
        return Fraction(self._right_stop)

    @property
    def thermograph(self) -> thermography.Thermograph:
        """The two stops as functions of the tax on each move.

        >>> value("+-2").thermograph.stops_at(1)
        (Fraction(1, 1), Fraction(-1, 1))
        """
        return thermography.Thermographs(self).thermograph(self)

    @property
    def mean(self) -> Fraction:
        """What each copy is worth in a sum of many copies.

        >>> value("{2|-1}").mean
        Fraction(1, 2)
        """
        return thermography.Thermographs(self).mean(self)

    @property
    def temperature(self) -> Fraction:
        """How urgent it is to move. A number with denominator d has temperature -1/d.

        >>> value("{2|-1}").temperature
        Fraction(3, 2)
        """
        return thermography.Thermographs(self).temperature(self)

    def confused_with(self, other: ValueLike | LoopyValue) -> bool:
        """Whether this is neither >= nor <= `other`: the first player wins their difference.

        >>> value("^").confused_with("*"), value("^").confused_with("dud")
        (True, True)
        """
        theirs: Any = reading.parse(other, None) if isinstance(other, str) else other
        if hasattr(theirs, "onside"):  # a loopy value, which knows how to compare with this one
            return not self <= theirs and not self >= theirs
        short = value(theirs)
        return not order.at_most(self, short) and not order.at_most(short, self)

    def cool(self, t: ValueLike) -> Value:
        """This game with a tax of `t` >= 0 on each move, until it freezes to its mean.

        >>> value("{3|-1}").cool(1), value("{3|-1}").cool(2), value("{3|-1}").cool(3)
        ({2|0}, 1*, 1)
        """
        return heat.cool(self, value(t))

    def heat(self, t: ValueLike) -> Value:
        """This game with a reward of `t` for each move until a number is reached.

        >>> value("1*").heat(2)
        {3|-1}
        """
        return heat.heat(self, value(t))

    def overheat(self, s: ValueLike, t: ValueLike) -> Value:
        """Overheat from `s` to `t`: an integer n becomes n * s, and other moves earn `t`.

        >>> value("1/2").overheat("1*", 1)
        {1|*}
        """
        return heat.overheat(self, value(s), value(t))

    def norton_product(self, unit: ValueLike) -> Value:
        """This many times the positive game `unit`, which extends integer multiples.

        >>> value("1/2").norton_product("^")
        {^^*|v*}
        """
        return products.norton_product(self, value(unit))

    def ordinal_sum(self, branch: ValueLike) -> Value:
        """G : H, in which a move in G removes H. G is taken in its canonical form.

        >>> value(1).ordinal_sum(-1), value("*").ordinal_sum(1)
        (1/2, ^*)
        """
        return products.ordinal_sum(self, value(branch))

    @property
    def left_incentives(self) -> tuple[Value, ...]:
        """What Left can gain by a move: the maximal values among G^L - G.

        >>> value("^").left_incentives
        (v,)
        """
        return products.incentives(self, forms.LEFT)

    @property
    def right_incentives(self) -> tuple[Value, ...]:
        """What Right can gain by a move: the maximal values among G - G^R.

        >>> value("^").right_incentives
        (^*,)
        """
        return products.incentives(self, forms.RIGHT)

    def atomic_weight(self) -> Value:
        """About how many ups this game is worth. Raises InputError if it has no atomic weight.

        Every all-small game has one, and so do some other infinitesimals.

        >>> value("{0|^*}").atomic_weight(), value("{^^|vv}").atomic_weight()
        (2, *)
        >>> value("Tiny(1)").atomic_weight()
        0
        """
        return atomic.atomic_weight(self)

    def uptimal(self) -> uptimals.Uptimal | None:
        """This as a number, a nimber and multiples of the powers of up, or None if it is not.

        >>> value("{^|*}").uptimal()
        Uptimal(number=Fraction(0, 1), nimber=0, coefficients=(1, 1))
        >>> print(value("{^|*}").uptimal(), value("Tiny(1)").uptimal())
        ^[2] None
        """
        return uptimals.expansion(self)

    def companion(self) -> Value:
        """The image under the lattice automorphism that exchanges 0 and *.

        >>> value("^").companion(), value("Tiny(2)").companion()
        (^*, {0,*||*|-2})
        """
        return structure.companion(self)

    def reduced(self) -> Value:
        """The reduced canonical form: the simplest game infinitesimally close to this one.

        >>> value("{2*|1^}").reduced()
        {2|1}
        """
        return infinitesimals.reduced(self)

    __add__: Callable[[Value, Operand], Value] = _operator(arithmetic.add)
    __radd__: Callable[[Value, Operand], Value] = __add__
    __sub__: Callable[[Value, Operand], Value] = _operator(arithmetic.subtract)
    __rsub__: Callable[[Value, Operand], Value] = _operator(lambda g, h: h - g)
    __le__: Callable[[Value, Comparable], bool] = _comparison(order.at_most)
    __ge__: Callable[[Value, Comparable], bool] = _comparison(order.at_least)
    __lt__: Callable[[Value, Comparable], bool] = _comparison(lambda g, h: g is not h and g <= h)
    __gt__: Callable[[Value, Comparable], bool] = _comparison(lambda g, h: g is not h and h <= g)

    def __neg__(self) -> Value:
        return arithmetic.negative(self)

    def __pos__(self) -> Value:
        return self

    def __mul__(self, n: SupportsIndex) -> Value:
        if not hasattr(n, "__index__"):
            return NotImplemented
        return arithmetic.multiple(self, operator.index(n))

    __rmul__ = __mul__

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Value):
            return self is other
        if isinstance(other, numbers.Real):
            return self._is_number and bool(self.left_stop == other)
        return NotImplemented

    def __hash__(self) -> int:
        return self._hash

    def __bool__(self) -> bool:
        return self._birthday > 0

    def __float__(self) -> float:
        if not self._is_number:
            raise TypeError("Only a value that is a number converts to float. Try its .mean.")
        return float(self._left_stop)

    def __repr__(self) -> str:
        return printing.text(self)

    def __format__(self, spec: str) -> str:
        """The spec "cgsuite" writes as CGSuite does. Any other applies to the `str`."""
        return cgsuite.text(self) if spec == "cgsuite" else format(str(self), spec)

    def _repr_latex_(self) -> str | None:
        written = printing.latex(self)
        return None if written is None else f"${written}$"

    def __reduce__(self) -> tuple[Any, ...]:
        return forms.restore, (forms.PICKLE_VERSION, forms.flatten(self))


forms.Form._public_class = Value
