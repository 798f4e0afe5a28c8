"""A rollout policy: judge a shot by playing every layout out with the greedy policy.

The greedy policy shoots at the likeliest cell. Choosing the shot that plays out best can never
do worse on average than that cell, which is among those tried. It gains most in the hunt for the
last ship, where a shot should also leave the rest of the board quick to search. Needs Numba.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence

import numpy as np

from cgt.base.bits import bits
from cgt.engine.intrinsics import stopped
from cgt.engine.jit import Array, inner, kernel
from cgt.engine.runtime import run
from cgt.games.ships.hidden.packing import Layout

_MISS, _HIT, _SUNK = 0, 1, 2  # replies from _SUNK up are the kinds of news


@inner
def _likeliest(owner: Array, members: Array, cover: Array) -> int:
    """The open cell that most of these layouts cover; -1 if none is open."""
    for cell in range(len(cover)):
        cover[cell] = 0
    for layout in members:
        row = owner[layout]
        for cell in range(len(cover)):
            cover[cell] += row[cell] > 0
    best = 0
    for cell in range(len(cover)):
        if cover[cell] > cover[best]:
            best = cell
    return best if cover[best] > 0 else -1


@kernel(allocates=False)
def _misses(first: int, owner: Array, left: Array, news: Array, work: Array, control: Array) -> int:
    """The misses over all layouts, starting at the cell `first`. Uses up `owner` and `left`.

    Layouts that have had the same replies lie together in `order`, and `ends[start]` is where
    the stretch at `start` stops. Each shot sorts a stretch by its reply and cuts it up.
    """
    order, ends, replies, cover = work[0], work[1], work[2], work[3][: owner.shape[1]]
    for layout in range(len(owner)):
        order[layout] = layout
    start, misses, ends[0] = 0, 0, len(owner)
    while start < len(owner) and not stopped(control):
        end, cell = ends[start], first
        if first < 0 and end - start > 1:
            cell = _likeliest(owner, order[start:end], cover)
        first = -1
        if cell < 0:
            start = end
            continue
        for layout in order[start:end]:
            ship, owner[layout, cell] = owner[layout, cell], 0
            left[layout, ship] -= 1
            replies[layout] = (
                _MISS if ship == 0 else _HIT if left[layout, ship] else news[layout, ship]
            )
            misses += ship == 0
        cut = start
        while cut < end:
            reply, same = replies[order[cut]], cut
            for at in range(cut, end):
                if replies[order[at]] == reply:
                    order[at], order[same] = order[same], order[at]
                    same += 1
            ends[cut] = same
            cut = same
    return misses


def played_out(
    layouts: Sequence[Layout], shot: int, news: Callable[[int], Hashable], cells: Sequence[int]
) -> list[int]:
    """For each of `cells`, the misses over all the layouts if it is shot next."""
    numbers: dict[int, int] = {}
    members = np.array(
        [[numbers.setdefault(p, len(numbers)) for p in pieces] for pieces in layouts]
    )
    columns = {cell: column for column, cell in enumerate(cells)}
    places = [
        (row, columns.setdefault(cell, len(columns)))
        for piece, row in numbers.items()
        for cell in bits(piece & ~shot)
    ]
    open_cells = np.zeros((len(numbers), len(columns)), np.int8)
    open_cells[tuple(zip(*places, strict=True))] = 1
    kinds: dict[Hashable, int] = {None: _HIT}
    told = np.array([kinds.setdefault(news(piece), _SUNK + len(kinds)) for piece in numbers])
    # Ships are numbered from 1 within each layout; 0 is the open sea.
    owner = np.zeros((len(layouts), len(columns)), np.int8)
    left, said = np.zeros((2, len(layouts), members.shape[1] + 1), np.int8)
    for ship, rows in enumerate(members.T, 1):
        owner += ship * open_cells[rows]
        left[:, ship], said[:, ship] = open_cells.sum(axis=1)[rows], told[rows]
    work = np.zeros((4, max(owner.shape)), np.int32)

    def each(control: Array) -> list[int]:
        return [
            _misses(n, owner.copy(), left.copy(), said, work, control) for n in range(len(cells))
        ]

    return run(each)
