"""Sums and negatives of stoppers in simplest form."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from cgt.values.core import Value
from cgt.values.loopy.graphs import SIDES, Form, Node, options, unfold
from cgt.values.loopy.sidling import side_of
from cgt.values.loopy.stoppers import stored_forms
from cgt.values.loopy.survival import Survival, avoided, passes_freely


class _Sum(NamedTuple):
    g: Form
    h: Form


class _Negative(NamedTuple):
    g: Node


def add(g: Form, h: Form, side: int) -> Form:
    """The upsum (for Left's side) or the downsum: that side of g + h."""

    def reached(g: Form, h: Form) -> _Sum | Form:
        if isinstance(g, Value) and isinstance(h, Value):
            return g + h
        for passing, other in ((g, h), (h, g)):  # `on` and `off` swallow a short game.
            if isinstance(other, Value) and any(passes_freely(passing, s) for s in SIDES):
                return passing
        return h if g == 0 else g if h == 0 else _Sum(g, h)

    def moves(total: _Sum, mover: int) -> Iterator[_Sum | Form]:
        g, h = total
        if not avoided(g, h):
            yield from (reached(option, h) for option in options(g, mover))
        if not avoided(h, g):
            yield from (reached(g, option) for option in options(h, mover))

    start = reached(g, h)
    if not isinstance(start, _Sum):
        return start
    root = unfold([start], moves)[start]
    if avoided(g, h) or avoided(h, g):  # Adding a number leaves a simplest form simplest.
        return stored_forms([root], Survival())[root]
    return side_of(root, side)


def negative(g: Form) -> Form:
    def reached(g: Form) -> _Negative | Form:
        if isinstance(g, Value):
            return -g
        return _Negative(g) if g.negative is None else g.negative

    start = reached(g)
    if not isinstance(start, _Negative):
        return start
    mirrored = unfold([start], lambda state, mover: map(reached, state.g.options[1 - mover]))
    forms = stored_forms(mirrored.values(), Survival())
    for state, node in mirrored.items():
        state.g.negative = forms[node]
    return forms[mirrored[start]]
