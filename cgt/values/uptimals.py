"""Uptimals: sums of a number, a nimber and multiples of the powers of up."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from itertools import zip_longest
from typing import TYPE_CHECKING

from cgt.values import arithmetic, forms, memo, powers
from cgt.values.dyadic import integer_text, number_text

if TYPE_CHECKING:
    from cgt.values.core import Value


@dataclass(frozen=True, slots=True)
class Uptimal:
    """number + *nimber + a1 * ^ + a2 * ^<2> + ..., for the coefficients (a1, a2, ...).

    The last coefficient is not 0, so each uptimal has one expansion. `value` reads its `str`.

    >>> from cgt.values import value
    >>> expansion = (value("1/2*") + 3 * value("^<2>") - value("^<4>")).uptimal()
    >>> expansion.coefficients, str(expansion)
    ((0, 3, 0, -1), '1/2* + ^3<2> + v<4>')

    Reference: Siegel, *Combinatorial Game Theory*, section II.4.
    """

    number: Fraction
    nimber: int
    coefficients: tuple[int, ...]

    def __str__(self) -> str:
        *earlier, last = self.coefficients or (0,)
        if earlier and abs(last) == 1 and set(earlier) in ({0}, {last}):
            order, cumulative = len(self.coefficients), earlier[0] == last
            return power_text(powers.Power(self.number, last, order, cumulative, self.nimber))
        ups, *higher = self.coefficients or (0,)
        first = forms.closed(self.number, ups, self.nimber)
        terms = [str(first)] if first or not higher else []
        for order, times in enumerate(higher, 2):
            if times:
                count = integer_text(abs(times)) if abs(times) > 1 else ""
                terms.append(f"{_arrow(times)}{count}<{order}>")
        return " + ".join(terms)


def power_text(power: powers.Power) -> str:
    """The notation of one power or partial sum, as in 3/4v[3]*."""
    number = number_text(power.number) if power.number else ""
    order = f"[{power.order}]" if power.cumulative else f"<{power.order}>"
    star = str(forms.closed(nim=power.nim)) if power.nim else ""
    return number + _arrow(power.sign) + order + star


def _arrow(sign: int) -> str:
    return "^" if sign > 0 else "v"


def expansion(g: Value) -> Uptimal | None:
    """The uptimal expansion of `g`, or None if it has none."""
    return memo.memoised("uptimals", _expansion, g)


def _expansion(g: Value) -> memo.Recursion[Value, Uptimal | None]:
    """Every option of an uptimal is one. If its last term is a positive multiple of ^<n>, Right's
    only option is to move in that term, which takes ^[n]* away; and likewise for Left.
    """
    if g._closed is not None:
        x, ups, nim = g._closed
        return Uptimal(x, nim, (ups,) if ups else ())
    left, right = forms.options(g)
    if g._left_stop != g._right_stop or (len(left) > 1 and len(right) > 1):
        return None
    if power := powers.recognise(g):
        earlier = (power.sign if power.cumulative else 0,) * (power.order - 1)
        return Uptimal(power.number, power.nim, (*earlier, power.sign))
    options = [each for each in (yield left + right) if each and each.number == g._left_stop]
    if len(options) < len(left + right):
        return None
    # Two ups ahead is ahead, so no option is that far past `g`. This spares most subtractions.
    weights = [each.coefficients[0] if each.coefficients else 0 for each in options]
    if max(weights[: len(left)]) > min(weights[len(left) :]) + 2:
        return None
    for sign, side, after in ((1, right, options[-1]), (-1, left, options[0])):
        if len(side) == 1:
            move = powers.recognise(arithmetic.subtract(g, side[0]))
            if move and move.cumulative and (move.sign, move.nim) == (sign, 1):
                return _plus(after, move)
    return None


def _plus(uptimal: Uptimal, partial_sum: powers.Power) -> Uptimal:
    added = [partial_sum.sign] * partial_sum.order
    total = [a + b for a, b in zip_longest(uptimal.coefficients, added, fillvalue=0)]
    while total and total[-1] == 0:
        total.pop()
    return Uptimal(uptimal.number, uptimal.nimber ^ partial_sum.nim, tuple(total))
