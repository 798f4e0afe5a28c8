"""Write a stopper in simplest form as text."""

from __future__ import annotations

import re
from collections.abc import Generator, Iterable
from typing import Any, NamedTuple

from cgt.values.core import Value, value
from cgt.values.loopy.arithmetic import add, negative
from cgt.values.loopy.graphs import (
    LEFT,
    RIGHT,
    SIDES,
    Form,
    Node,
    loopy_options,
    run,
    strong_components,
)
from cgt.values.loopy.names import named_stoppers
from cgt.values.loopy.survival import Survival

MAX_INLINE_LENGTH = 2_000_000
MAX_INLINE_DEPTH = 1000

_MOST_BARS = 4
_TALLEST_NAME = 2
_TALLEST_TINY = 6
_LABELS = "abcdefijkmnpqrstuwxyz"  # g and h begin the names of parts, and v is down.


class Text(NamedTuple):
    text: str
    bars: int = 0  # The longest run of bars outside any braces; such text needs braces in a list.
    depth: int = 0

    def braced(self) -> str:
        return f"{{{self.text}}}" if self.bars else self.text


class _TooLong(Exception):
    """The form cannot be written out in place."""


def text(g: Form, style: str = "") -> str:
    """The notation of `g`. An enormous or very deep form names its parts: `(h1 := ...; h1)`.

    `style` is "" or "cgsuite", as in the `format` of a short value.
    """
    if isinstance(g, Value):
        return _short(g, style).braced()
    try:
        return run(_Writer(style).write(g)).braced()
    except _TooLong:
        return _with_names(g)


class _Writer:
    def __init__(self, style: str) -> None:
        self.style = style
        self.path: dict[Node, str] = {}  # The forms that are open, with their labels if used.
        self.labels = 0
        self.written: dict[Form, Text] = {}

    def write(self, g: Form, parent: Node | None = None) -> Generator[Any, Text, Text]:
        if isinstance(g, Node) and g in self.path:
            return Text("pass" if g is parent else self.label(g))
        # Inside a strong component the text depends on which forms are open.
        closed = parent is None or not isinstance(g, Node) or g.height < parent.height
        if closed and g in self.written:
            return self.written[g]
        found = _short(g, self.style) if isinstance(g, Value) else (yield from self.stopper(g))
        if len(found.text) > MAX_INLINE_LENGTH or found.depth > MAX_INLINE_DEPTH:
            raise _TooLong
        if closed:
            self.written[g] = found
        return found

    def label(self, g: Node) -> str:
        if not self.path[g]:
            lap, letter = divmod(self.labels, len(_LABELS))
            self.path[g] = f"{_LABELS[letter]}{lap or ''}"
            self.labels += 1
        return self.path[g]

    def stopper(self, g: Node) -> Generator[Any, Text, Text]:
        if name := _name(g):
            return Text(name)
        if tiny := _as_tiny(g):
            inner = yield self.write(tiny[1])
            return Text(f"{tiny[0]}({inner.braced()})", 0, inner.depth + 1)
        self.path[g] = ""
        is_switch = _is_switch(g)
        sides: list[list[Text]] = [[], []]
        for side in (LEFT,) if is_switch else SIDES:
            for option in in_order(g.options[side], g):
                sides[side].append((yield self.write(option, g)))
        label = self.path.pop(g)
        depth = 1 + max(item.depth for items in sides for item in items)
        if is_switch:
            return Text(self.switch(sides[LEFT]), 0, depth)
        bars = 1 + max([items[0].bars for items in sides if len(items) == 1], default=0)
        body = ("|" * bars).join(
            items[0].text if len(items) == 1 else ",".join(item.braced() for item in items)
            for items in sides
        )
        if label or bars == _MOST_BARS:
            return Text(f"{label}{{{body}}}", 0, depth)
        return Text(body, bars, depth)

    def switch(self, left: list[Text]) -> str:
        listed = ",".join(item.braced() for item in left)
        if len(left) == 1 and (left[0].bars or listed.isalpha()):
            return f"+-{listed}"
        return f"+-{{{listed}}}" if len(left) > 1 and self.style else f"+-({listed})"


def in_order(choices: Iterable[Form], parent: Form) -> list[Form]:
    """Options with the simplest first, and a pass last."""

    def rank(g: Form) -> tuple[bool, int, int, str]:
        if isinstance(g, Value):
            return False, 0, g.birthday, str(g)
        return g is parent, g.height, g.digest, ""

    listed = list(choices)
    return sorted(listed, key=rank) if len(listed) > 1 else listed


def _short(g: Value, style: str) -> Text:
    """A short value, without its outer braces if it can share those of the form around it."""
    written = format(g, style)
    if ":=" in written:
        return Text(f"({written})")
    if not written.startswith("{"):
        return Text(written)
    depth = bars = 0
    for sign in re.findall(r"[{}]|\|+", written):
        depth += {"{": 1, "}": -1}.get(sign, 0)
        if depth == 1 and sign.startswith("|"):
            bars = max(bars, len(sign))
    return Text(written[1:-1], bars) if bars < _MOST_BARS else Text(written)


def _name(g: Node) -> str | None:
    """The name of `g`, if it is a named stopper plus a number."""
    if g.height > _TALLEST_NAME:
        return None
    shorts = (o for side in g.options for o in side if isinstance(o, Value))
    x = value(next(shorts, value(0)).left_stop)
    rest = add(g, -x, LEFT)
    names = (name for name, form in named_stoppers().items() if form is rest)
    return next((f"{x or ''}{name}" for name in names), None)


def _as_tiny(g: Node) -> tuple[str, Form] | None:
    """("xTiny", h) if g = x + Tiny(h), and likewise for Miny, for h no less than `over`."""
    if g.on_cycle or g.height > _TALLEST_TINY or any(len(side) != 1 for side in g.options):
        return None
    for side, word in ((LEFT, "Tiny"), (RIGHT, "Miny")):
        (x,), (threat,) = g.options[side], g.options[1 - side]
        if not (isinstance(x, Value) and x.is_number and isinstance(threat, Node)):
            continue
        if threat.options[side] == (x,) and len(threat.options[1 - side]) == 1:
            gain = add(threat.options[1 - side][0], -x, LEFT)
            subscript = negative(gain) if side == LEFT else gain
            if not threat.on_cycle and Survival().at_least(subscript, named_stoppers()["over"]):
                return f"{x or ''}{word}", subscript
    return None


def _is_switch(g: Node) -> bool:
    """Whether g = -g, and its options do not lead back to it."""
    left, right = ([o.height for o in side if isinstance(o, Node)] for side in g.options)
    return not g.on_cycle and sorted(left) == sorted(right) and negative(g) is g


def _with_names(g: Node) -> str:
    nodes = [node for component in strong_components([g], loopy_options) for node in component]
    names: dict[Form, str] = {node: f"h{number}" for number, node in enumerate(nodes, 1)}
    lines = []
    for node in nodes:
        left, right = (",".join(names.get(o) or text(o) for o in side) for side in node.options)
        lines.append(f"{names[node]} := {{{left}|{right}}}")
    return f"({'; '.join(lines)}; {names[g]})"
