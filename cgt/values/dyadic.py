"""Dyadic rationals: the numbers that are values of short games."""

from __future__ import annotations

import math
from decimal import Decimal
from fractions import Fraction

from cgt.base.errors import InputError

Stop = float | Fraction
"""A dyadic rational that is only ever compared: a float where that is exact, which is faster."""


def require_dyadic(x: Fraction) -> Fraction:
    """`x` itself, unless its denominator is not a power of two."""
    if x.denominator & (x.denominator - 1):
        text = number_text(x)
        raise InputError(
            f"{text if len(text) < 40 else 'This fraction'} is not the value of a short game: "
            "the denominator must be a power of two, as in 1/2 or 3/8."
        )
    return x


def as_stop(x: Fraction) -> Stop:
    """`x` in the form that compares fastest."""
    exact = x.numerator.bit_length() <= 53 and x.denominator.bit_length() <= 53
    return x.numerator / x.denominator if exact else x


def birthday(x: Fraction) -> int:
    """The day on which the number `x` is born."""
    whole = abs(x.numerator) // x.denominator
    return whole if x.denominator == 1 else whole + x.denominator.bit_length()


def simplest(low: Fraction | None, high: Fraction | None) -> Fraction:
    """The earliest-born number strictly between `low` and `high`; None is no bound."""
    if low is None or low < 0:
        if high is None or high > 0:
            return Fraction(0)
        return -simplest(-high, None if low is None else -low)
    if high is None or math.floor(low) + 1 < high:
        return Fraction(math.floor(low) + 1)
    # Among the whole numbers from first to last, the one that ends in most zero bits is `last`
    # cut off after the highest bit in which it differs from first - 1.
    scale = 2 * max(low.denominator, high.denominator)
    before_first, last = int(low * scale), int(high * scale) - 1
    zeros = (before_first ^ last).bit_length() - 1
    return Fraction((last >> zeros) << zeros, scale)


def integer_text(n: int) -> str:
    """The digits of `n`, however many: `str` refuses more than 4,300."""
    return str(n) if n.bit_length() < 2000 else str(Decimal(n))


def number_text(x: Fraction) -> str:
    """`x` as a whole number or a fraction."""
    top = integer_text(x.numerator)
    return top if x.denominator == 1 else f"{top}/{integer_text(x.denominator)}"
