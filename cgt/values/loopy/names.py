"""The stoppers that have names."""

from __future__ import annotations

import functools

from cgt.values.core import Value
from cgt.values.loopy.arithmetic import add, negative
from cgt.values.loopy.graphs import LEFT, Form, Node
from cgt.values.loopy.sidling import endless_passes, side_of


@functools.cache
def named_stoppers() -> dict[str, Form]:
    """Each name that is printed. All but `on` and `off` may follow a number, as in `5over`."""
    zero, star = Value.nimber(0), Value.nimber(1)
    over, upon = Node(), Node()
    over.options = [(zero,), (over,)]
    upon.options = [(upon,), (star,)]
    upon_star = add(side_of(upon, LEFT), star, LEFT)
    uponth = side_of(Node([zero], [negative(upon_star)]), LEFT)
    named: dict[str, Form] = {}
    for name, opposite, form in (
        ("on", "off", endless_passes(LEFT)),
        ("over", "under", side_of(over, LEFT)),
        ("^[on]", "v[on]", side_of(upon, LEFT)),
        ("^[on]*", "v[on]*", upon_star),
        ("^<on>", "v<on>", uponth),
        ("^<on>*", "v<on>*", add(uponth, star, LEFT)),
    ):
        named[name], named[opposite] = form, negative(form)
    return named
