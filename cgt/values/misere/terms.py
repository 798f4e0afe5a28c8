"""Read one term of the notation of misère values. `cgt.values.parsing` reads what joins the terms.

term      = "*" "[" items "]" | name
items     = item {item}                    several are the options of a game; one is itself
item      = (heap | name | "(" items ")") {"#" | "[" subscript {subscript} "]"}
subscript = "#" | ["-"] heap               the game with that one option; a sum; a difference
heap      = digit | "<" digits ">"
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from cgt.base.limits import checkpoint
from cgt.values.misere import arithmetic, forms
from cgt.values.misere.core import MisereValue
from cgt.values.tokens import Tokens, check_nesting, integer

_HEAP = re.compile(r"[0-9]|<[0-9]+>")


class MisereTerms:
    """Reads terms from the parser's tokens. `names` are the parser's definitions so far."""

    def __init__(self, tokens: Tokens, names: Mapping[str, Any]) -> None:
        self._tokens, self._names = tokens, names
        self._sums: arithmetic.Sums = {}

    def combine(self, g: MisereValue, h: MisereValue, minus: bool) -> MisereValue:
        """g + h, or g - h if there is such a game."""
        found = arithmetic.subtract(g, h) if minus else arithmetic.add(g, h, self._sums)
        if found is None:
            raise self._tokens.error("there is no such difference in misère play.")
        return found

    def term(self) -> MisereValue:
        tokens = self._tokens
        if tokens.is_word:
            return self._name()
        if not (tokens.take("*") and tokens.take("[")):
            raise tokens.error("expected a misère value, such as *[2] or *[2#0].")
        open_lists: list[list[MisereValue]] = [[]]
        while True:
            checkpoint()
            if tokens.take("("):
                check_nesting(len(open_lists) + 1)
                open_lists.append([])
                continue
            closer = ")" if len(open_lists) > 1 else "]"
            if open_lists[-1] and tokens.take(closer):
                items = open_lists.pop()
                g = items[0] if len(items) == 1 else forms.from_options(items)
                if not open_lists:
                    return g
            elif tokens.is_word:
                g = self._name()
            elif tokens.token == ",":
                raise tokens.error("options have no commas between them, as in *[2#0].")
            elif open_lists[-1]:
                g = self._heap(f"another option or {closer}")
            else:
                g = self._heap("a Nim heap or (")
            open_lists[-1].append(self._subscripts(g))

    def _name(self) -> MisereValue:
        if self._tokens.token not in self._names:
            raise self._tokens.error("this name has not been defined.")
        defined: MisereValue = self._names[self._tokens.advance()]
        return defined

    def _heap(self, expected: str) -> MisereValue:
        if not _HEAP.fullmatch(self._tokens.token):
            raise self._tokens.error(f"expected {expected}.")
        return forms.heap(integer(self._tokens.advance().strip("<>")))

    def _subscripts(self, g: MisereValue) -> MisereValue:
        tokens = self._tokens
        while tokens.token in ("#", "["):
            bracketed = tokens.take("[")
            g = self._subscript(g)
            while bracketed and not tokens.take("]"):
                g = self._subscript(g)
        return g

    def _subscript(self, g: MisereValue) -> MisereValue:
        checkpoint()
        if self._tokens.take("#"):
            return forms.from_options([g])
        minus = self._tokens.take("-")
        return self.combine(g, self._heap("# or a Nim heap in a subscript, and then ]"), minus)
