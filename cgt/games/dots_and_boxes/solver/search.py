"""Null-window alpha-beta over quiet positions, in Python: for small ones, or without Numba.

It works with a player's *share*: how many of the boxes that are left they will get. If a cut
gives away some boxes and leaves `n` more, of which the next to cut gets `s`, then its maker
gets `n - s`. If the opponent may hand `h` back, its maker gets the lesser of that and `h + s`.
"""

from __future__ import annotations

import functools
from operator import xor

from cgt.base.bits import bits
from cgt.base.limits import checkpoint
from cgt.games.dots_and_boxes.solver.endgame import endgame_value, standard_value
from cgt.games.dots_and_boxes.solver.net import Cut, Net

Images = tuple[int, ...]  # a set of strings under each symmetry; the first is the set itself


class AlphaBeta:
    """Bounds on the share of the player to move, in the positions of one net.

    A search with a `horizon` proves nothing. In it, nobody gives a box away while more than
    that many safe lines are left. With a horizon of 0, they then play only the standard move.
    """

    def __init__(self, net: Net, horizon: int | None = None) -> None:
        self.net, self.horizon = net, horizon
        self._known: dict[int, tuple[int, int]] = {}
        self._earlier = {1 << string: twins for string, twins in enumerate(net.earlier_twins())}
        symmetries = net.symmetries()
        self._images = functools.cache(
            lambda strings: tuple(sum(1 << to[s] for s in bits(strings)) for to in symmetries)
        )

    def bound(self, left: int, goal: int) -> int:
        """A lower bound that is at least `goal`, or an upper bound that is below it."""
        return self._bound(self._images(left), self.net.boxes(left), goal)

    def _bound(self, images: Images, boxes: int, goal: int) -> int:
        left, key = images[0], min(images)
        low, high = self._known.get(key, (0, boxes))
        if low < goal <= high:
            checkpoint()
            cuts = self.net.cuts(left)
            if self.horizon == 0 and all(cut.boxes for cut in cuts):
                low = high = (boxes + standard_value(self.net, left)) // 2
            elif all(cut.alone for cut in cuts):
                low = high = (boxes + endgame_value(cuts)) // 2
            elif (best := self._best(images, boxes, goal, self._undominated(left, cuts))) >= goal:
                low = best
            else:
                high = best
            self._known[key] = low, high
        return low if low >= goal else high

    def _best(self, images: Images, boxes: int, goal: int, cuts: list[Cut]) -> int:
        options = []
        for strings, given, handout, _ in cuts:
            after, remaining = tuple(map(xor, images, self._images(strings))), boxes - given
            known = self._known.get(min(after))
            if known and not handout and remaining - known[1] >= goal:
                return remaining - known[1]
            options.append((after, remaining, handout))
        best = 0
        for after, remaining, handout in options:
            share = (remaining + handout) // 2
            if not handout or share >= goal:
                share = remaining - self._bound(after, remaining, remaining - goal + 1)
            if handout and share >= goal:
                share = min(share, handout + self._bound(after, remaining, goal - handout))
            if share >= goal:
                return share
            best = max(best, share)
        return best

    def _undominated(self, left: int, cuts: list[Cut]) -> list[Cut]:
        """Of the separate chains and loops, only the shortest of each class: see `endgame`."""
        safe = [cut for cut in cuts if not cut.boxes]
        if self.horizon is not None and len(safe) > self.horizon:
            cuts = safe
        longest_first = sorted(cuts, key=lambda cut: -cut.boxes)
        shortest = {cut.handout: cut for cut in longest_first if cut.alone}
        kept = [
            cut
            for cut in cuts
            if (
                cut is shortest[cut.handout] if cut.alone else not self._has_earlier_twin(cut, left)
            )
        ]
        return sorted(kept, key=lambda cut: cut.boxes)

    def _has_earlier_twin(self, cut: Cut, left: int) -> bool:
        return bool(self._earlier.get(cut.strings, 0) & left)
