"""How the end of a sequence repeats, and when that proves a period."""

from __future__ import annotations

from typing import Any, NamedTuple

from cgt.games.heaps.rules import HeapRule

LEFT_WINS, RIGHT_WINS = 2, 1  # moving first: the bits of an outcome's code


class Pattern(NamedTuple):
    """G(n + period) = G(n) for every n from `preperiod` on, as far as values are known."""

    preperiod: int
    period: int

    def heaps_to_prove(self, rule: HeapRule) -> int:
        """If the pattern holds among this many heaps, from 0, it holds for ever.

        Without splits, a value depends only on the `reach` values before it, so one such window
        that comes back settles the rest. With splits, the larger part of any later heap lies in
        the pattern, and can be made one period smaller or larger (Guy and Smith, 1956). Parts
        that must differ take one period more, so that either of two near halves can shrink.
        """
        start = max(self.preperiod, 1)  # an empty heap is not a part
        if not rule.split:
            return start + self.period + rule.reach
        return 2 * start + (2 + rule.unequal) * self.period + rule.reach


Scan = tuple[int, int, int, int, int]
"""The next shift; the shift whose match reaches furthest back, and how far; the best shift, and
how many values it matches."""

START: Scan = (1, 0, 0, 1, 0)


def longest_repeat(values: Any, matches: Any, scan: Scan, stop: int) -> Scan:
    """Seek the shift at which the most final values equal those that much earlier.

    This is the Z algorithm, run backwards, and it takes linear time. It goes on from `scan` up to
    the shift `stop`. `matches` is working room for half as many numbers as there are values. It
    runs both as Python and compiled.

    >>> longest_repeat([9, 0, 1, 2, 0, 1, 2, 0], [0] * 5, START, 8)[3:]
    (3, 4)
    """
    shift, anchor, reach, best_shift, best = scan
    last = len(values) - 1
    while shift < stop and shift + best <= last:
        same = min(matches[shift - anchor], reach - shift) if shift < reach else 0
        if shift + same >= reach:
            while shift + same <= last and values[last - same] == values[last - same - shift]:
                same += 1
            anchor, reach = shift, shift + same
        if shift < len(matches):
            matches[shift] = same
        if same > best:
            best_shift, best = shift, same
        shift += 1
    return shift, anchor, reach, best_shift, best


def fill_outcomes(codes: Any, first: int, end: int, left: Any, right: Any, misere: bool) -> None:
    """Work out who wins each heap from `first` up to `end`, given each player's sorted takes.

    It runs both as Python and compiled.
    """
    for heap in range(first, end):
        code = 0
        for takes, own, other in ((left, LEFT_WINS, RIGHT_WINS), (right, RIGHT_WINS, LEFT_WINS)):
            if misere and takes[0] > heap:
                code |= own
            for take in takes:
                if take > heap:
                    break
                if not codes[heap - take] & other:
                    code |= own
                    break
        codes[heap] = code
