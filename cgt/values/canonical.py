"""Simplify a game to its canonical form."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import TYPE_CHECKING

from cgt.base.limits import checkpoint
from cgt.values import dyadic, forms, memo, order
from cgt.values.forms import LEFT, RIGHT

if TYPE_CHECKING:
    from cgt.values.core import Value
    from cgt.values.forms import Options


def simplify(lefts: Iterable[Value], rights: Iterable[Value]) -> Value:
    """The value of {lefts | rights}."""
    left, right = forms.in_order(lefts), forms.in_order(rights)
    known: dict[tuple[int, ...], Value] = memo.table("canonical forms")
    key = (len(left), *[g._serial for g in left + right])
    found = known.get(key)
    if found is None:
        found = known[key] = _simplify(left, right)
    return found


def _simplify(left: Options, right: Options) -> Value:
    found = forms.recognise(left, right)
    if found is None:
        found = simplest_number(left, right)
    if found is not None:
        return found
    left, right = undominated(left, LEFT), undominated(right, RIGHT)
    found = forms.recognise(left, right)
    if found is not None:
        return found
    game = forms.unsimplified(left, right)
    return forms.from_canonical(
        bypass_reversible(left, LEFT, game), bypass_reversible(right, RIGHT, game)
    )


def simplest_number(left: Options, right: Options) -> Value | None:
    """The simplicity theorem: the simplest number x with no Left option >= x and no Right
    option <= x is the value of the game. Without such an x the game is not a number.
    """
    low = max([g._right_stop for g in left], default=None)
    high = min([g._left_stop for g in right], default=None)
    if low is not None and high is not None and low > high:
        return None
    ends = [None if end is None else Fraction(end) for end in (low, high)]
    fitting = [dyadic.simplest(*ends)] if low is None or low != high else []
    for end in ends:
        if end is not None:
            x = forms.closed(end)
            if not any(order.at_most(x, g) for g in left) and not any(
                order.at_most(g, x) for g in right
            ):
                fitting.append(end)
    return forms.closed(min(fitting, key=dyadic.birthday)) if fitting else None


def undominated(options: Iterable[Value], side: int) -> Options:
    """The options of which no other is at least as good for `side`."""
    no_better = _no_better(side)
    kept: list[Value] = []
    for option in options:
        if len(kept) > 32:
            checkpoint()
        for other in kept:
            if no_better(option, other):
                break
        else:
            kept = [other for other in kept if not no_better(other, option)]
            kept.append(option)
    return tuple(kept)


def bypass_reversible(options: Options, side: int, game: Value) -> Options:
    """Replace each option that has a reply no better for `side` than `game` was, by the options
    of `side` from that reply.
    """
    no_better = _no_better(side)
    waiting, kept = list(options), []
    seen = {option._serial for option in options}
    bypassed = False
    while waiting:
        option = waiting.pop()
        for reply in forms.options(option)[1 - side]:
            if no_better(reply, game):
                checkpoint()
                fresh = [g for g in forms.options(reply)[side] if g._serial not in seen]
                seen.update([g._serial for g in fresh])
                waiting += fresh
                bypassed = True
                break
        else:
            kept.append(option)
    return undominated(kept, side) if bypassed else options


def _no_better(side: int) -> Callable[[Value, Value], bool]:
    return order.at_most if side == LEFT else order.at_least
