"""Compare loopy games by playing their difference.

For stoppers, G >= H exactly when Left, moving second in G - H, survives: she always has a move.
If only H is a stopper, her survival says that the onside of G is at least H; if only G is, that
G is at least the offside of H. (Siegel, *Combinatorial Game Theory*, chapter VI.)
"""

from __future__ import annotations

import functools
import math
from collections import deque
from fractions import Fraction
from typing import TypeAlias

from cgt.base.limits import checkpoint
from cgt.values.core import Value, value
from cgt.values.loopy.graphs import (
    LEFT,
    RIGHT,
    Form,
    Node,
    loopy_options,
    options,
    strong_components,
)

Difference: TypeAlias = "tuple[Form, Form]"

_LARGE_INTEGER = 32  # Smaller ones are counted down a move at a time.


class Survival:
    """Answers that hold for as long as no node changes its value."""

    def __init__(self) -> None:
        self._known: dict[Difference, bool] = {}
        self._short_options = functools.cache(options)  # A value may build them anew each time.
        self._extent = functools.cache(_extent)

    def at_least(self, g: Form, h: Form) -> bool:
        """Whether Left survives g - h when Right starts."""
        survives = self._without_search((g, h))
        return self._search((g, h)) if survives is None else survives

    def as_good(self, side: int, g: Form, h: Form) -> bool:
        """Whether this side likes `g` at least as much as `h`."""
        return self.at_least(g, h) if side == LEFT else self.at_least(h, g)

    def _without_search(self, difference: Difference) -> bool | None:
        g, h = difference
        if g is h:  # Left copies each move in the other part.
            return True
        known = self._known.get(difference)
        if known is not None:
            return known
        if isinstance(g, Value) and isinstance(h, Value):
            known = self._known[difference] = g >= h
        elif passes_freely(g, LEFT) or passes_freely(h, RIGHT):
            return True
        return known

    def _search(self, root: Difference) -> bool:
        """Take each difference to be survived until some move of Right has no answer left.

        Each move of Right relies on one answer at a time, and tries another if that one falls.
        """
        known = self._known
        relying: dict[Difference, list[tuple[Difference, list[Difference]]]] = {}
        unanswered: deque[tuple[Difference, list[Difference]]] = deque()

        def assume(difference: Difference) -> None:
            relying[difference] = []
            for after in self._moves(difference, RIGHT):
                checkpoint()
                unanswered.append((difference, self._moves(after, LEFT)))

        assume(root)
        while unanswered:
            checkpoint()
            difference, answers = unanswered.popleft()
            if difference in known:
                continue
            open_answers = self._undecided(answers)
            if open_answers:
                answer = next((a for a in open_answers if a in relying), open_answers[0])
                if answer not in relying:
                    assume(answer)
                relying[answer].append((difference, open_answers))
            elif open_answers is not None:
                known[difference] = False
                if root in known:
                    return False
                unanswered.extendleft(relying.pop(difference))
        known.update(dict.fromkeys(relying, True))
        return True

    def _undecided(self, answers: list[Difference]) -> list[Difference] | None:
        """The answers that are not known to fail, or None if one is known to succeed."""
        still_open = []
        for answer in answers:
            survives = self._without_search(answer)
            if survives:
                return None
            if survives is None:
                still_open.append(answer)
        return still_open

    def _moves(self, difference: Difference, side: int) -> list[Difference]:
        g, h = difference
        in_g, in_h = self._options_beside(g, side, h), self._options_beside(h, 1 - side, g)
        return [(option, h) for option in in_g] + [(g, option) for option in in_h]

    def _options_beside(self, g: Form, side: int, beside: Form) -> tuple[Form, ...]:
        if avoided(g, beside):
            return ()
        found = self.options(g, side)
        if isinstance(beside, Node) and isinstance(g, Value) and g.birthday > _LARGE_INTEGER:
            is_integer = g.is_number and g.left_stop.denominator == 1
            if is_integer and found:
                return (_counted_down(int(g.left_stop), *self._extent(beside)),)
        return found

    def options(self, g: Form, side: int) -> tuple[Form, ...]:
        return g.options[side] if isinstance(g, Node) else self._short_options(g, side)


def _extent(g: Node) -> tuple[int, set[Fraction]]:
    """How many nodes `g` leads to, and the stops of the short values among their options."""
    nodes = [node for found in strong_components([g], loopy_options) for node in found]
    shorts = {o for node in nodes for side in node.options for o in side if isinstance(o, Value)}
    return len(nodes), {stop for o in shorts for stop in (o.left_stop, o.right_stop)}


def _counted_down(n: int, nodes: int, stops: set[Fraction]) -> Value:
    """The option of the integer `n`, or an integer nearer 0 that plays the same beside a graph.

    Who survives at each node with each player to move is monotone in the integer. Between two
    stops it follows by a fixed rule from the answers for the integer before, so once a step
    changes nothing, which is within 2 * nodes steps, nothing changes until the next stop.
    """
    sign, size = (1 if n > 0 else -1), abs(n) - 1
    last_stop = max([0, *(math.ceil(sign * stop) for stop in stops if sign * stop <= size)])
    return value(sign * min(size, last_stop + 2 * nodes + 2))


def passes_freely(g: Form, side: int) -> bool:
    """Whether this side may pass for ever in `g`, while the other has no move there."""
    return isinstance(g, Node) and not g.options[1 - side] and g in g.options[side]


def avoided(x: Form, beside: Form) -> bool:
    """Number avoidance: nobody need move in a number beside a stopper that is not one."""
    return isinstance(beside, Node) and beside.simplest and isinstance(x, Value) and x.is_number
