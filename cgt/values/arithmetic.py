"""Sums, negatives and integer multiples."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cgt.base.errors import TooLarge
from cgt.values import canonical, forms, memo
from cgt.values.forms import LEFT, RIGHT

if TYPE_CHECKING:
    from cgt.values.core import Value

Pair = tuple["Value", "Value"]

MAX_OPENED_NIMBER = 1024
MAX_OPENED_UPS = 10_000


def negative(g: Value) -> Value:
    """-g: the players change places."""
    return memo.memoised("negatives", _negative, g)


def _negative(g: Value) -> memo.Recursion[Value, Value]:
    if g._closed is not None:
        return forms.closed(-g._closed.number, -g._closed.ups, g._closed.nim)
    left, right = forms.options(g)
    negatives = yield right + left
    return forms.from_canonical(negatives[: len(right)], negatives[len(right) :])


def add(g: Value, h: Value) -> Value:
    """g + h: a player moves in either one."""
    return memo.memoised("sums", _add, _pair(g, h))


def subtract(g: Value, h: Value) -> Value:
    """g - h."""
    return forms.zero() if g is h else add(g, negative(h))


def _pair(g: Value, h: Value) -> Pair:
    return (g, h) if g._serial <= h._serial else (h, g)


def _add(pair: Pair) -> memo.Recursion[Pair, Value]:
    g, h = pair
    if g._closed is not None:
        if h._closed is not None:
            a, b = g._closed, h._closed
            return forms.closed(a.number + b.number, a.ups + b.ups, a.nim ^ b.nim)
        g, h = h, g
    if h._birthday == 0:
        return g
    left, right = _moves(g, h, LEFT), _moves(g, h, RIGHT)
    sums = yield left + right
    # Adding a number to each option of a canonical form leaves it canonical.
    build = forms.from_canonical if h._is_number else canonical.simplify
    return build(sums[: len(left)], sums[len(left) :])


def _moves(g: Value, h: Value, side: int) -> list[Pair]:
    """The options of `side` in g + h that matter, where `g` is not a closed form."""
    own = forms.options(g)[side]
    moves = [_pair(option, h) for option in own]
    if h._is_number:  # The number translation theorem.
        return moves
    if h._closed is not None:
        # Settling a hot game at a number dominates every move in ups and nimbers.
        if g._left_stop > g._right_stop and len(own) == 1 and own[0]._is_number:
            return moves
        require_small(h)
    return moves + [_pair(g, option) for option in forms.options(h)[side]]


def require_small(g: Value) -> None:
    """Refuse a closed form that is too large to work through option by option."""
    if g._closed and (g._closed.nim > MAX_OPENED_NIMBER or abs(g._closed.ups) > MAX_OPENED_UPS):
        raise TooLarge(
            "This has to work through every position of a large nimber or multiple of up. "
            f"The limits for that are *{MAX_OPENED_NIMBER} and ^{MAX_OPENED_UPS}."
        )


def multiple(g: Value, n: int) -> Value:
    """The sum of `n` copies of `g`, by repeated doubling."""
    if g._closed is not None:
        x, ups, nim = g._closed
        return forms.closed(x * n, ups * n, nim if n % 2 else 0)
    total = forms.zero()
    for bit in bin(abs(n))[2:]:
        total = add(total, total)
        if bit == "1":
            total = add(total, g)
    return total if n >= 0 else negative(total)
