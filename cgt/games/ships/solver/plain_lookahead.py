"""`lookahead` in plain Python. A set of layouts is an integer, with one bit for each."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence

from cgt.base.bits import bits
from cgt.base.limits import checkpoint
from cgt.games.ships.hidden.packing import Layout


def played_out(
    layouts: Sequence[Layout], shot: int, news: Callable[[int], Hashable], cells: Sequence[int]
) -> list[int]:
    """For each of `cells`, the misses over all the layouts if it is shot next."""
    users: dict[int, int] = defaultdict(int)
    for index, pieces in enumerate(layouts):
        for piece in pieces:
            users[piece] |= 1 << index
    told = {piece: news(piece) for piece in users}
    pieces_on: dict[int, list[int]] = {cell: [] for cell in cells}  # ties go to the first cell
    for piece in users:
        for cell in bits(piece & ~shot):
            pieces_on.setdefault(cell, []).append(piece)
    cover = {cell: sum(users[piece] for piece in on) for cell, on in pieces_on.items()}

    def misses(cell: int) -> int:
        total = 0
        # Each entry: a shot, the layouts that fit so far, the cells shot, and those worth a shot.
        stack = [(cell, (1 << len(layouts)) - 1, shot, list(cover))]
        while stack:
            checkpoint()
            cell, fitting, called, open_cells = stack.pop()
            called |= 1 << cell
            missed = fitting & ~cover[cell]
            total += missed.bit_count()
            by_news: dict[Hashable, int] = defaultdict(int)
            for piece in pieces_on[cell]:
                by_news[None if piece & ~called else told[piece]] |= users[piece] & fitting
            for alike in (missed, *by_news.values()):
                if alike.bit_count() > 1:
                    worth = [c for c in open_cells if c != cell and cover[c] & alike]
                    counts = [(cover[c] & alike).bit_count() for c in worth]
                    if worth:
                        stack.append((worth[counts.index(max(counts))], alike, called, worth))
        return total

    return [misses(cell) for cell in cells]
