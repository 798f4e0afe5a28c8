"""Write a value as text or as LaTeX."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from cgt.values import arithmetic, forms, memo
from cgt.values.dyadic import integer_text, number_text

if TYPE_CHECKING:
    from cgt.values.core import Value

MAX_INLINE_LENGTH = 2_000_000
MAX_INLINE_DEPTH = 1000
MAX_LATEX_LENGTH = 4000

_MOST_BARS = 4
_JOIN_BELOW = 2000


class Style(NamedTuple):
    """The signs of one way of writing."""

    number: Callable[[Fraction], str]
    up: str
    down: str
    star: str
    switch: str
    braces: tuple[str, str]
    bar: str
    tiny: tuple[str, str, str]  # What opens a tiny, what opens a miny, and what closes both.


class Dialect:
    """What a way of writing may choose, besides its signs. These are the choices of `str`."""

    tallest_tiny: float = 6

    def name(self, g: Value) -> str | None:
        """A short name for `g`, which is not a closed form."""
        return None

    def sorted(self, options: forms.Options) -> Sequence[Value]:
        """The options of one player, in the order in which they are written."""
        return options

    def switch_brackets(self, left: Sequence[Value], first: Text) -> tuple[str, str]:
        """What encloses Left's options after +-. `first` is the text of the first one."""
        return ("", "") if len(left) == 1 and (left[0]._is_number or first.bars) else ("(", ")")


_USUAL = Dialect()


def _latex_number(x: Fraction) -> str:
    if x.denominator == 1:
        return number_text(x)
    top, bottom = integer_text(abs(x.numerator)), integer_text(x.denominator)
    return rf"{'-' if x < 0 else ''}\frac{{{top}}}{{{bottom}}}"


TEXT = Style(number_text, "^", "v", "*", "+-", ("{", "}"), "|", ("Tiny(", "Miny(", ")"))
LATEX = Style(
    _latex_number,
    r"{\uparrow}",
    r"{\downarrow}",
    r"{\ast}",
    r"{\pm}",
    (r"\{", r"\}"),
    r"{\mid}",
    (r"{\boldsymbol{+}}_{", r"{\boldsymbol{-}}_{", "}"),
)


class Text(NamedTuple):
    """Text whose long pieces are shared and not copied, so that its length is cheap to learn."""

    pieces: tuple[str | Text, ...]
    length: int
    depth: int = 0
    bars: int = 0  # The longest run of bars outside any braces; such text needs braces in a list.


def text(g: Value, dialect: Dialect = _USUAL) -> str:
    """The notation of `g`. An enormous or very deep form names its parts: `g1 := ...; ...`."""
    if g._closed is not None:
        return _closed(g._closed, TEXT)
    written = _write(g, TEXT, dialect)
    if written.length > MAX_INLINE_LENGTH or written.depth > MAX_INLINE_DEPTH:
        return _with_names(g)
    return _spell(written)


def latex(g: Value) -> str | None:
    """`g` in LaTeX, or None if that is too long to typeset."""
    written = _write(g, LATEX, _USUAL)
    return _spell(written) if written.length <= MAX_LATEX_LENGTH else None


def _closed(form: forms.Closed, style: Style) -> str:
    x, ups, nim = form
    arrow = style.up if ups > 0 else style.down
    number = style.number(x) if x or not (ups or nim) else ""
    arrows = arrow * abs(ups) if abs(ups) <= 2 else arrow + integer_text(abs(ups))
    star = style.star + integer_text(nim) if nim > 1 else style.star
    return number + arrows + (star if nim else "")


def _write(root: Value, style: Style, dialect: Dialect) -> Text:
    def braced(inner: Text) -> Text:
        return _join([style.braces[0], inner, style.braces[1]]) if inner.bars else inner

    def listed(items: Sequence[Text]) -> list[str | Text]:
        return [piece for item in items for piece in (",", braced(item))][1:]

    def step(g: Value) -> memo.Recursion[Value, Text]:
        if g._closed is not None:
            return _join([_closed(g._closed, style)])
        if name := dialect.name(g):
            return _join([name])
        left, right = map(dialect.sorted, forms.options(g))
        if tiny := _as_tiny(g, dialect.tallest_tiny):
            x, side, subscript = tiny
            (inner,) = yield [subscript]
            number = style.number(x) if x else ""
            return _join([number, style.tiny[side], braced(inner), style.tiny[2]])
        if _is_switch(g):
            items = yield left
            opener, closer = dialect.switch_brackets(left, items[0])
            return _join([style.switch, opener, *listed(items), closer])
        items = yield [*left, *right]
        sides = items[: len(left)], items[len(left) :]
        bars = 1 + max([side[0].bars for side in sides if len(side) == 1], default=0)
        before, after = (side if len(side) == 1 else listed(side) for side in sides)
        form = _join([*before, style.bar * bars, *after], bars)
        return braced(form) if bars == _MOST_BARS else form

    return braced(memo.recurse(step, root, {}))


def _is_switch(g: Value) -> bool:
    """Whether g = -g."""
    left, right = forms.options(g)
    return (
        g._left_stop == -g._right_stop
        and [each._birthday for each in left] == [each._birthday for each in right]
        and arithmetic.negative(g) is g
    )


def _as_tiny(g: Value, tallest: float) -> tuple[Fraction, int, Value] | None:
    """(x, LEFT, h) if g = x + Tiny(h), or (x, RIGHT, h) if x + Miny(h). h has positive stops."""
    sides = forms.options(g)
    if g._left_stop != g._right_stop or len(sides[0]) > 1 or len(sides[1]) > 1:
        return None
    for side in (forms.LEFT, forms.RIGHT):
        (x,), (threat,) = sides[side], sides[1 - side]
        if not x._is_number or threat._closed is not None or threat._height > tallest:
            continue
        answers, follow_ups = forms.options(threat)[side], forms.options(threat)[1 - side]
        if answers == (x,) and len(follow_ups) == 1:
            gain = arithmetic.subtract(follow_ups[0], x)
            subscript = gain if side == forms.RIGHT else arithmetic.negative(gain)
            if subscript._right_stop > 0:
                return Fraction(x._left_stop), side, subscript
    return None


def _join(pieces: Sequence[str | Text], bars: int = 0) -> Text:
    length = depth = 0
    for piece in pieces:
        if isinstance(piece, str):
            length += len(piece)
        else:
            length += piece.length
            depth = max(depth, piece.depth)
    joined = Text(tuple(pieces), min(length, MAX_INLINE_LENGTH + 1), depth + 1, bars)
    return Text((_spell(joined),), length, depth + 1, bars) if length < _JOIN_BELOW else joined


def _spell(written: Text) -> str:
    out: list[str] = []
    stack: list[str | Text] = [written]
    while stack:
        piece = stack.pop()
        if isinstance(piece, str):
            out.append(piece)
        else:
            stack.extend(piece.pieces[::-1])
    return "".join(out)


def _with_names(g: Value) -> str:
    names: dict[int, str] = {}
    lines: list[str] = []
    for part in forms.subpositions(g):
        if part._closed is not None:
            names[part._serial] = _closed(part._closed, TEXT)
            continue
        left, right = (",".join([names[o._serial] for o in side]) for side in forms.options(part))
        name = names[part._serial] = f"g{len(lines) + 1}"
        lines.append(f"{{{left}|{right}}}" if part is g else f"{name} := {{{left}|{right}}}")
    return "; ".join(lines)
