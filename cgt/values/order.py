"""The partial order of games."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from cgt.base.limits import checkpoint
from cgt.values import forms, memo
from cgt.values.forms import LEFT, RIGHT

if TYPE_CHECKING:
    from cgt.values.core import Value


def at_most(g: Value, h: Value) -> bool:
    """Whether g <= h: no Left option of g is >= h, and no Right option of h is <= g."""
    answer = _without_search(g, h)
    if answer is not None:
        return answer
    known: dict[tuple[int, int], bool] = memo.table("comparisons")
    root = (g._serial, h._serial)
    if root in known:
        return known[root]
    stack = [(root, _refutations(g, h))]
    while stack:
        for a, b in stack[-1][1]:
            holds = _without_search(a, b)
            if holds is None:
                pair = (a._serial, b._serial)
                holds = known.get(pair)
                if holds is None:
                    checkpoint()
                    stack.append((pair, _refutations(a, b)))
                    break
            if holds:
                known[stack.pop()[0]] = False
                break
        else:
            known[stack.pop()[0]] = True
            if stack:
                known[stack.pop()[0]] = False
    return known[root]


def at_least(g: Value, h: Value) -> bool:
    """Whether g >= h."""
    return at_most(h, g)


def _without_search(g: Value, h: Value) -> bool | None:
    """Whether g <= h, where the stops or the closed forms decide it."""
    if g._left_stop > h._left_stop or g._right_stop > h._right_stop:
        return False
    if g._left_stop < h._right_stop or g is h:
        return True
    if g._closed is None or h._closed is None:
        return None
    # The numbers are equal, so h - g is ups plus a nimber. Of those with an up, only ^* is not > 0.
    ups, nim = h._closed.ups - g._closed.ups, h._closed.nim ^ g._closed.nim
    return ups > 1 or (ups == 1 and nim != 1) or (ups == 0 and nim == 0)


def _refutations(g: Value, h: Value) -> Iterator[tuple[Value, Value]]:
    """The pairs (a, b) such that a <= b would refute g <= h.

    One of the two is not a number, so by the number avoidance theorem nobody moves in a number.
    """
    g, h = _clamped(g, h._height), _clamped(h, g._height)
    if not g._is_number:
        for option in forms.options(g)[LEFT]:
            yield h, option
    if not h._is_number:
        for option in forms.options(h)[RIGHT]:
            yield option, g


def _clamped(g: Value, height: int) -> Value:
    """A small closed form that compares as `g` does with every form of at most this height.

    Such a form cannot tell one remote star from another, nor one number of ups from another
    once they outweigh every infinitesimal of its height.
    """
    enough = height + 4
    if g._closed is None or g._height <= enough:
        return g
    x, ups, nim = g._closed
    return forms.closed(x, max(-enough, min(ups, enough)), min(nim, enough))
