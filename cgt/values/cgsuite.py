"""Write a value as CGSuite prints it."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import cmp_to_key
from typing import TYPE_CHECKING, Any

from cgt.base.limits import checkpoint
from cgt.values import forms, powers, printing, uptimals

if TYPE_CHECKING:
    from cgt.values.core import Value


def text(g: Value) -> str:
    """`g` with powers of up by name, switches in braces, and options in CGSuite's order."""
    return printing.text(g, _CGSuite(g))


class _CGSuite(printing.Dialect):
    tallest_tiny = math.inf

    def __init__(self, root: Value) -> None:
        self._sorted: dict[forms.Options, Sequence[Value]] = {}
        for part in forms.subpositions(
            root
        ):  # From the bottom up, so that sorting never goes deep.
            for side in part._options or ():
                self.sorted(side)

    def name(self, g: Value) -> str | None:
        power = powers.recognise(g)
        return None if power is None else uptimals.power_text(power)

    def switch_brackets(self, left: Sequence[Value], first: printing.Text) -> tuple[str, str]:
        if len(left) > 1:
            return "{", "}"
        (option,) = left
        # Without brackets, +-1* would be +-1 plus a star.
        is_number_and_more = option.is_numberish and option.left_stop and not option.is_number
        return ("(", ")") if is_number_and_more and not first.bars else ("", "")

    def sorted(self, options: forms.Options) -> Sequence[Value]:
        if len(options) == 1:
            return options
        if options not in self._sorted:
            self._sorted[options] = sorted(options, key=cmp_to_key(self._compare))
        return self._sorted[options]

    def _compare(self, g: Value, h: Value) -> int:
        """Uptimals come first. Other games go by their first options that differ, Left's first."""
        while g is not h:
            checkpoint()
            ranks = _rank(g), _rank(h)
            if ranks[0] != ranks[1]:
                return -1 if ranks[0] < ranks[1] else 1
            sides = zip(forms.options(g), forms.options(h), strict=True)
            first, second = map(self.sorted, next((a, b) for a, b in sides if a != b))
            pairs = zip(first, second, strict=False)
            differing = next(((a, b) for a, b in pairs if a is not b), None)
            if differing is None:
                return len(first) - len(second)
            g, h = differing
        return 0


def _rank(g: Value) -> tuple[Any, ...]:
    """Numbers, then nimbers, then the other uptimals, and then every other game alike."""
    uptimal = uptimals.expansion(g)
    if uptimal is None:
        return (True,)
    kind = (not g.is_number, not g.grundy)
    return False, kind, uptimal.number, uptimal.coefficients, uptimal.nimber
