"""A sum under search: its unvalued parts, largest first, and the value of the rest.

A result is kept under the largest part. Its tag holds the player and a *context*: the shape of the
rest, or, if there are more parts, a name that the memo gives to them and that shape together. The
data is in two halves, so that one entry serves every number that might be added:

    partizan:   | the least number known to win, negated | the greatest known to lose |
    impartial:  | a bit for each nimber that the part is not | its value + 1, if known: 8 |

A misère sum is kept as a partizan one whose rest is 0.
"""

from typing import NamedTuple

from cgt.engine.atomics import write
from cgt.engine.general.records import IMPARTIAL, MISERE, Node, Search
from cgt.engine.general.tables import DATA, find, insert, lock, probe, record, tag_of
from cgt.engine.general.values import combined, list_options, value_of_key
from cgt.engine.jit import inline, inner
from cgt.engine.store.layout import NUMBER, SHAPE
from cgt.engine.structs import linked

LOST, WON, UNKNOWN = range(3)
NIMBERS = 55  # that a result has bits for

_NAMES, _RESULTS = 4, 16  # the first topics of tags; those before are exact values
_HALF = (1 << 32) - 1
_MIDDLE = 1 << 31


class Question(NamedTuple):
    """A sum as the table of results knows it."""

    tag: int
    amount: int  # the nimber beside the part; or the number, as it favours the player to move


@inline
def _same_key(a: Node, b: Node) -> bool:
    return bool(a.k0 == b.k0 and a.k1 == b.k1 and a.k2 == b.k2 and a.k3 == b.k3)


@inline
def same_game(a: Node, b: Node, sign: int) -> bool:
    """Say whether the part `a` is `b`, times a sign."""
    return bool(_same_key(a, b) and a.rule == b.rule and a.sign == sign * b.sign)


@inline
def _comes_before(a: Node, b: Node) -> bool:
    if a.size != b.size:
        return bool(a.size > b.size)
    if a.k0 != b.k0:
        return bool(a.k0 > b.k0)
    return bool(a.k1 > b.k1 if a.k1 != b.k1 else 4 * a.rule + a.sign > 4 * b.rule + b.sign)


@inner
def _is_over(search: Search, at: int, top: int) -> bool:
    rule = search.stack[at].rule
    return list_options(search, rule, at, 1, list_options(search, rule, at, 0, top)) == top


@linked
def settle(search: Search, start: int, end: int, rest: int, depth: int) -> tuple[int, int]:
    """Simplify a sum in place, and return its new end and rest. The stack is free from `end` on.

    In normal play small parts join the rest, and opposites cancel. Misère play allows neither.
    Opposites cancel only if play in them must end.
    """
    stack, kept = search.stack, start
    for at in range(start, end):
        if stack[at].size <= search.small:
            if search.play != MISERE:
                value = value_of_key(search, at, end, depth + 1)
                rest = combined(search, rest, value, stack[at].sign)
                continue
            if _is_over(search, at, end):
                continue
        if kept == start:
            stack[kept] = stack[at]
            kept += 1
            continue
        other = start if search.play != MISERE else kept
        while other < kept and not same_game(stack[other], stack[at], -1):
            other += 1
        if other < kept:
            if not search.rules[stack[at].rule].ends:  # Valuing it meets any cycle.
                value_of_key(search, at, end, depth + 1)
            kept -= 1
            for to in range(other, kept):
                stack[to] = stack[to + 1]
            continue
        stack[end], to = stack[at], kept
        while to > start and _comes_before(stack[end], stack[to - 1]):
            stack[to] = stack[to - 1]
            to -= 1
        stack[to] = stack[end]
        kept += 1
    return kept, rest


@inner
def _name(search: Search, part: Node, sign: int, context: int) -> int:
    """Return the number that stands for a part together with a context."""
    memo, tag = search.memo, tag_of(_NAMES + 1 + sign, part.rule, context)
    at = find(memo, part, tag)
    if at >= 0:
        return int(memo.words[at + DATA])
    lock(search, search.lock, 0)
    name = insert(search, part, tag, SHAPE + 1 + memo.count)
    write(search.lock, 0, 0)
    return name


@inner
def question(search: Search, start: int, end: int, rest: int, side: int) -> Question:
    """Put a settled sum in the form that it shares with its negative. Impartial, it is one part."""
    stack, first = search.stack, search.stack[start]
    if search.play == IMPARTIAL:
        return Question(tag_of(_RESULTS + 2 * IMPARTIAL, first.rule, 0), rest)
    sign = first.sign if first.sign else 1 - 2 * side
    if sign < 0:
        rest, side = combined(search, 0, rest, -1), 1 - side
    context = rest & SHAPE
    for at in range(start + 1, end):
        context = _name(search, stack[at], sign * stack[at].sign, context)
    number = -(rest & NUMBER) if side else rest & NUMBER
    return Question(tag_of(_RESULTS + 2 * search.play + side, first.rule, context), number)


@inline
def verdict(search: Search, asked: Question, data: int) -> int:
    """Say what the data of a result makes of a question."""
    if search.play == IMPARTIAL:
        if data & 255:
            return LOST if (data & 255) == asked.amount + 1 else WON
        return WON if asked.amount < NIMBERS and ((data >> 8) >> asked.amount) & 1 else UNKNOWN
    if asked.amount >= ((_MIDDLE - ((data >> 32) & _HALF)) << 32) and data >> 32:
        return WON
    return LOST if asked.amount <= (((data & _HALF) - _MIDDLE) << 32) else UNKNOWN


@inner
def look_up(search: Search, start: int, asked: Question) -> int:
    """Say whether the player to move is known to win."""
    return verdict(search, asked, probe(search, search.stack[start], asked.tag))


@inner
def keep(search: Search, start: int, asked: Question, won: bool, work: int) -> None:
    """Add a result to what is known. Numbers are rounded to the safe side."""
    data = probe(search, search.stack[start], asked.tag)
    if search.play == IMPARTIAL:
        data |= 256 << asked.amount if won else asked.amount + 1
    elif won:
        data = (max((data >> 32) & _HALF, _MIDDLE + (-asked.amount >> 32)) << 32) | (data & _HALF)
    else:
        data = (data & ~_HALF) | max(data & _HALF, _MIDDLE + (asked.amount >> 32))
    record(search, search.stack[start], asked.tag, data, work)
