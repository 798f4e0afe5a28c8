"""Remote stars, and ignoring infinitesimals: the reduced canonical form."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cgt.values import canonical, forms, memo
from cgt.values.forms import LEFT, RIGHT

if TYPE_CHECKING:
    from cgt.values.core import Value


def first_remote_star(g: Value) -> int:
    """An n such that no position of `g` is a number plus *n, or plus any larger nimber."""
    return 1 + max(part._closed.nim | 1 for part in forms.subpositions(g) if part._closed)


def reduced(g: Value) -> Value:
    """The reduced canonical form (Grossman and Siegel, *Reductions of partizan games*).

    This is the usual simplification with >= read as ">= up to an infinitesimal".
    """
    return memo.memoised("reduced forms", _reduced, g)


def _reduced(g: Value) -> memo.Recursion[Value, Value]:
    if g.left_stop == g.right_stop:
        return forms.closed(g.left_stop)
    lefts = yield g.left_options
    rights = yield g.right_options
    close = canonical.simplify(lefts, rights)
    return canonical.simplify(_essential(lefts, LEFT, close), _essential(rights, RIGHT, close))


def _essential(options: list[Value], side: int, game: Value) -> list[Value]:
    """The options of the hot `game` that are neither Inf-reversible nor Inf-dominated."""

    def no_better(a: Value, b: Value) -> bool:
        return (a - b).left_stop <= 0 if side == LEFT else (a - b).right_stop >= 0

    waiting = list(options)
    kept: list[Value] = []
    while waiting:
        option = waiting.pop()
        replies = () if option.is_number else forms.options(option)[1 - side]
        reply = next((reply for reply in replies if no_better(reply, game)), None)
        if reply is not None:
            waiting += () if reply.is_number else forms.options(reply)[side]
        elif not any(no_better(option, other) for other in kept):
            kept = [other for other in kept if not no_better(other, option)] + [option]
    return kept
