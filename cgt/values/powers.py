"""The powers of up and their partial sums (Siegel, *Combinatorial Game Theory*, section II.4).

    ^[1] = ^    ^[n] = {^[n-1] | *} = ^ + ^<2> + ... + ^<n>
    ^<1> = ^    ^<n> = {0 | v[n-1]*}

Each power is positive, and smaller than the one before by more than any multiple. With a number
and a nimber added they still have simple canonical forms, so no sum is needed to make them or
to recognise them.
"""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from cgt.base.errors import TooLarge
from cgt.values import forms, memo

if TYPE_CHECKING:
    from cgt.values.core import Value

MAX_ORDER = 10_000


class Power(NamedTuple):
    """number + sign * ^<order> + *nim, or with ^[order] if it is cumulative."""

    number: Fraction
    sign: int
    order: int
    cumulative: bool
    nim: int


def build(power: Power) -> Value:
    """The value of `power`."""
    if power.order > MAX_ORDER:
        raise TooLarge(f"The powers of up go as far as ^<{MAX_ORDER}> and ^[{MAX_ORDER}].")
    return memo.memoised("powers of up", _build, power)


def _build(power: Power) -> memo.Recursion[Power, Value]:
    x, sign, order, cumulative, nim = power
    if order == 1:
        return forms.closed(x, sign, nim)
    if cumulative:
        mine = yield [power._replace(order=order - 1)]
        theirs = [forms.closed(x, 0, nim ^ 1)]
        if nim == 1:
            mine.append(forms.closed(x))
    else:
        star = forms.closed(x, 0, nim)
        mine = [*forms.options(star)[forms.LEFT], star] if nim else [star]
        theirs = yield [Power(x, -sign, order - 1, True, nim ^ 1)]
    return forms.from_canonical(mine, theirs) if sign > 0 else forms.from_canonical(theirs, mine)


def recognise(g: Value) -> Power | None:
    """The power that `g` is, if it is one that `build` makes."""
    return memo.memoised("recognised powers", _recognise, g)


def _recognise(g: Value) -> memo.Recursion[Value, Power | None]:
    if g._closed is not None:
        x, ups, nim = g._closed
        return Power(x, ups, 1, True, nim) if abs(ups) == 1 else None
    if g._left_stop != g._right_stop:
        return None
    left, right = forms.options(g)
    for sign, mine, theirs in ((1, left, right), (-1, right, left)):
        if len(theirs) > 1:
            continue
        own, other = yield [mine[-1], theirs[0]]
        if own and own.cumulative and own.sign == sign:
            guess = own._replace(order=own.order + 1)
        elif other and other.cumulative and len(mine) == (other.nim ^ 1) + 1:
            guess = Power(other.number, sign, other.order + 1, False, other.nim ^ 1)
        else:
            continue
        if guess.order <= MAX_ORDER and build(guess) is g:
            return guess
    return None
