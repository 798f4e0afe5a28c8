"""What is read from the shape of a canonical form: all-small, the stop count, the companion."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cgt.base.errors import TooLarge
from cgt.values import canonical, forms, memo

if TYPE_CHECKING:
    from cgt.values.core import Value


def is_all_small(g: Value) -> bool:
    """Whether `g` reaches no number but 0."""
    return not any(part._closed and part._closed.number for part in forms.subpositions(g))


def stop_count(g: Value) -> int:
    """1 for a number, and otherwise the sum over all the options of both players."""
    return memo.recurse(_stop_count, g, {})


def _stop_count(g: Value) -> memo.Recursion[Value, int]:
    if g._closed is None:
        left, right = forms.options(g)
        return sum((yield left + right))
    x, ups, nim = g._closed
    if abs(ups) > 1:  # Each up but the last has one option that is a number, and toggles a star.
        above = abs(ups) - 1
        return above + sum((yield [forms.closed(x, 1, nim ^ (above % 2))]))
    if ups:
        left, right = forms.options(g)
        return sum((yield left + right))
    if nim > forms.MAX_LISTED_NIMBER:
        raise TooLarge(f"The stops of a nimber are counted as far as *{forms.MAX_LISTED_NIMBER}.")
    return 2 * int(3 ** (nim - 1)) if nim else 1


def companion(g: Value) -> Value:
    """c(0) = *. Otherwise c(G) = {c(G^L) | c(G^R)}, with 0 as one more option for the player,
    if any, who wins G whoever starts (Siegel, *Combinatorial Game Theory*, section III.2).
    """
    return memo.memoised("companions", _companion, g)


def _companion(g: Value) -> memo.Recursion[Value, Value]:
    if g._closed is not None:
        x, ups, nim = g._closed
        return g if x or nim > 1 else forms.closed(x, ups, nim ^ 1)
    lefts = yield g.left_options
    rights = yield g.right_options
    if g > 0:
        lefts.append(forms.zero())
    elif g < 0:
        rights.append(forms.zero())
    return canonical.simplify(lefts, rights)
