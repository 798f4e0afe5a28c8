"""The best possible shooting, when the layouts are few enough to list.

Every cell of every piece has to be shot, so the fewest shots and the fewest misses are the
same aim. The search adds up the misses over all layouts, which keeps it in whole numbers.
A set of layouts is an integer with one bit for each.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from functools import lru_cache
from math import comb
from typing import NamedTuple

from cgt.base.bits import bits
from cgt.base.limits import checkpoint
from cgt.games.ships.hidden.packing import Layout


class Strategy(NamedTuple):
    """The best that any way of shooting can do."""

    misses: Fraction  # on average
    cells: list[int]  # every next shot that achieves it
    hunt: list[int]  # a best order of shots, for as long as they miss


class _OutOfPatienceError(Exception):
    """The search has visited as many states as it was allowed."""


class _BranchAndBound:
    """Branch and bound over (layouts still possible, cells hit), remembering each bound."""

    def __init__(
        self,
        layouts: Sequence[Layout],
        shot: int,
        news: Callable[[int], Hashable],
        patience: float,
    ) -> None:
        users: dict[int, int] = defaultdict(int)
        alike: dict[int, int] = defaultdict(int)
        self.afloat = [[piece for piece in layout if piece & ~shot] for layout in layouts]
        for index, layout in enumerate(layouts):
            alike[sum(layout)] |= 1 << index
            for piece in self.afloat[index]:
                users[piece] |= 1 << index
        self.twins = [group for group in alike.values() if group & (group - 1)]
        # If so, layouts that drew the same replies always have as many pieces left.
        self.in_step = len(set(map(len, self.afloat))) == 1 and None not in map(news, users)
        self.pieces = list(users.items())
        self.through: dict[int, list[tuple[int, int, Hashable]]] = defaultdict(list)
        self.cover: dict[int, int] = defaultdict(int)
        for piece, group in self.pieces:
            for cell in bits(piece & ~shot):
                self.through[cell].append((piece, group, news(piece)))
                self.cover[cell] |= group
        self.known: dict[tuple[int, int], tuple[int, bool]] = {}
        self.patience = patience

    def candidates(self, alive: int, shot: int) -> list[tuple[int, int]]:
        """(misses, cell) for each cell that may hold a piece, the likeliest first."""
        size = alive.bit_count()
        return sorted(
            (size - hits.bit_count(), cell)
            for cell, group in self.cover.items()
            if (hits := group & alive) and not (shot >> cell) & 1
        )

    def costs_nothing(self, cell: int, alive: int, shot: int) -> bool:
        """Whether a sure hit is as good now as later.

        Putting it off can pay: the news of a finished piece then comes at another moment, which may
        show which of two touching pieces the cell belongs to. It cannot pay if every other open
        cell either always or never shares its piece with this one.
        """
        together = apart = 0
        for piece, group in self.pieces:
            if group & alive:
                if (piece >> cell) & 1:
                    together |= piece
                else:
                    apart |= piece
        return not together & apart & ~shot

    def after(self, cell: int, alive: int, shot: int, limit: int) -> int:
        """The fewest misses if `cell` is shot next; or a lower bound of `limit` or more."""
        struck = shot | (1 << cell)
        replies: dict[Hashable, int] = defaultdict(int)
        for piece, group, news in self.through[cell]:
            if group & alive:
                replies[None if piece & ~struck else news] |= group & alive
        missed = alive & ~self.cover[cell]
        # A missed cell lies in no layout left, so it need not be part of the state.
        parts = [(missed, shot), *((group, struck) for group in replies.values())]
        floors = [self.fewest(*part, 0) for part in parts]
        total = missed.bit_count() + sum(floors)
        for part, floor in zip(parts, floors, strict=True):
            if total >= limit:
                break
            total += self.fewest(*part, limit - total + floor) - floor
        return total

    def fewest(self, alive: int, shot: int, limit: int) -> int:
        """The fewest misses over these layouts; or a lower bound of `limit` or more."""
        if not alive & (alive - 1):
            return 0
        state = alive, shot
        if state not in self.known:
            checkpoint()
            if len(self.known) >= self.patience:
                raise _OutOfPatienceError
            self.known[state] = self.floor(alive, shot), False
        bound, exact = self.known[state]
        if exact or bound >= limit:
            return bound
        checkpoint()
        cells = self.candidates(alive, shot)
        for misses, cell in cells:
            if not misses and self.costs_nothing(cell, alive, shot):
                cells = [(0, cell)]
                break
        best = limit if cells else 0
        for misses, cell in cells:
            if misses >= best or best <= bound:
                break
            best = min(best, self.after(cell, alive, shot, best))
        self.known[state] = best, best < limit
        return best

    def floor(self, alive: int, shot: int) -> int:
        """A lower bound on the misses over these layouts."""
        size = alive.bit_count()
        covers = [(g & alive).bit_count() for c, g in self.cover.items() if not (shot >> c) & 1]
        covers = sorted(filter(None, covers), reverse=True)
        left = [cells for piece in self.afloat[alive.bit_length() - 1] if (cells := piece & ~shot)]
        if self.in_step and len(left) == 1 and left[0].bit_count() > 1:
            twins = max(((group & alive).bit_count() for group in self.twins), default=0)
            return _last_piece_floor(size, tuple(covers[:size]), left[0].bit_count(), twins or 1)
        # k shots in a row miss all but the layouts on the k likeliest cells.
        total = 0
        for cover in covers:
            size -= cover
            if size <= 0:
                break
            total += size
        return total

    def hunt(self, first: int, alive: int, shot: int) -> list[int]:
        """Best shots from `first` on, until one of them is sure to hit."""
        cells = [first]
        while alive := alive & ~self.cover[cells[-1]]:
            best = self.fewest(alive, shot, alive.bit_count() * len(self.cover))
            choices = (cell for _, cell in self.candidates(alive, shot))
            cells.append(next(c for c in choices if self.after(c, alive, shot, best + 1) == best))
        return cells


@lru_cache(maxsize=1 << 14)
def _last_piece_floor(size: int, covers: tuple[int, ...], hits: int, twins: int) -> int:
    """A lower bound on the misses when one piece is left, with `hits` cells still to find.

    At most `covers[i]` layouts are first hit after i misses. Of those, the ones that take j
    more misses differ in where these fall among the hits, and there are only so many orders.
    Up to `twins` layouts cover the same cells, and so share an order.
    """
    room, total, misses = list(covers), 0, 0
    while size:
        for first in range(min(misses + 1, len(room))):
            found = min(room[first], size, twins * comb(misses - first + hits - 2, hits - 2))
            room[first] -= found
            size -= found
            total += found * misses
        misses += 1
    return total


def best_strategy(
    layouts: Sequence[Layout],
    shot: int,
    news: Callable[[int], Hashable],
    patience: float = float("inf"),
) -> Strategy | None:
    """The strategy with the fewest misses on average; None if it takes over `patience` states.

    `shot` holds the cells shot so far, and `news(piece)` is what is said when a piece is
    finished.
    """
    search = _BranchAndBound(layouts, shot, news, patience)
    everything = (1 << len(layouts)) - 1
    best = len(layouts) * len(search.cover)
    cells: list[int] = []
    try:
        for _, cell in search.candidates(everything, shot):
            total = search.after(cell, everything, shot, best + 1)
            if total < best:
                best, cells = total, []
            if total == best:
                cells.append(cell)
        search.patience = float("inf")
        hunt = search.hunt(cells[0], everything, shot)
    except (_OutOfPatienceError, RecursionError):
        return None
    return Strategy(Fraction(best, len(layouts)), cells, hunt)
