"""Mirror strategies: pair off the places, and answer each move with its partner.

Let a pairing keep every border, and let it take each of the opponent's moves to one of ours that
the move does not rule out. A move and its answer rule out partners of each other's moves, so all
this still holds afterwards. We always have an answer, and so the last move.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from cgt.base.bits import bits
from cgt.base.limits import checkpoint
from cgt.boards.automorphisms import automorphisms
from cgt.games.placement.rules.conflicts import Conflicts, Legal

_TRIES = 12  # pairings of each kind

Pairing = dict[int, int]


class Mirror(NamedTuple):
    """A win by copying: for the second player, or for the first after an opening move."""

    opening: tuple[int, int] | None  # side and number
    pairs: tuple[tuple[int, int], ...]  # of the places on which the opponent can still move


def find_mirror(conflicts: Conflicts, legal: Legal, side: int) -> Mirror | None:
    """A mirror strategy for either player, with `side` to move, if one is easily found."""
    first = next(_mirrors(conflicts, legal, side), None)
    return first if first and first.pairs else None  # With no move to copy there is no mirror.


def _mirrors(conflicts: Conflicts, legal: Legal, side: int) -> Iterator[Mirror]:
    for pairing in _pairings(conflicts, legal):
        if not any(_unanswered(conflicts, legal, side, pairing)):
            yield _mirror(conflicts, legal, side, pairing, None)
        for opening in _openings(conflicts, legal, side, pairing):
            checkpoint()
            after = conflicts.after(legal, *opening)
            if not any(_unanswered(conflicts, after, 1 - side, pairing)):
                yield _mirror(conflicts, after, 1 - side, pairing, opening)


def _mirror(
    conflicts: Conflicts,
    legal: Legal,
    loser: int,
    pairing: Pairing,
    opening: tuple[int, int] | None,
) -> Mirror:
    used = (
        p
        for way in conflicts.ways(loser)
        for m in bits(legal[way])
        for p in conflicts.covered(way, m)
    )
    pairs = {(min(p, pairing[p]), max(p, pairing[p])) for p in used}
    return Mirror(opening, tuple(sorted(pairs)))


def _unanswered(
    conflicts: Conflicts, legal: Legal, side: int, pairing: Pairing
) -> Iterator[tuple[int, int]]:
    """The moves of `side` after which the other player cannot play the partner."""
    for way in conflicts.ways(side):
        for move in bits(legal[way]):
            image = tuple(sorted(pairing[place] for place in conflicts.covered(way, move)))
            after = conflicts.after(legal, way, move)
            if not any(
                (after[reply] >> image[0]) & 1 and conflicts.covered(reply, image[0]) == image
                for reply in conflicts.ways(1 - side)
            ):
                yield way, move


def _openings(
    conflicts: Conflicts, legal: Legal, side: int, pairing: Pairing
) -> Iterator[tuple[int, int]]:
    """The moves of `side` that rule out each move of the opponent that has no answer."""
    candidates = legal
    for way, move in _unanswered(conflicts, legal, 1 - side, pairing):
        left, right = conflicts.ruled_out[way][move]
        candidates = candidates[0] & left, candidates[1] & right
        if not any(candidates[own] for own in conflicts.ways(side)):
            return
    yield from ((way, move) for way in conflicts.ways(side) for move in bits(candidates[way]))


def _pairings(conflicts: Conflicts, legal: Legal) -> Iterator[Pairing]:
    """Symmetries of the board, of the places still in play, and of the position itself."""
    near, places = conflicts.neighbours, conflicts.places(legal)
    every = (1 << len(near)) - 1
    found = [automorphisms(near, within, involutions=True) for within in {every: 0, places: 0}]
    found.append(automorphisms(*_exact(conflicts, legal), involutions=True))
    return chain.from_iterable(islice(kind, _TRIES) for kind in found)


def _exact(conflicts: Conflicts, legal: Legal) -> tuple[list[int], int, dict[int, int]]:
    """The borders that still matter, the places in play, and where each may go in a mirror."""
    left, right = legal
    places = conflicts.places(legal)
    near = list(conflicts.neighbours)
    partners = dict.fromkeys(bits(places), places)
    if not conflicts.rule.dominoes:
        for region in partners:
            usable = [(legal[side] >> region) & 1 for side in (0, 1)]
            reach = 0
            for side in (0, 1):
                if usable[side]:
                    for_left, for_right = conflicts.ruled_out[side][region]
                    reach |= (for_left & left) | (for_right & right)
            near[region] = reach & ~(1 << region)
            partners[region] &= (right if usable[0] else ~right) & (left if usable[1] else ~left)
    for place in partners:
        partners[place] &= ~(1 << place)
        if not conflicts.rule.bars_mover:  # A move could then rule out its neighbour's answer.
            partners[place] &= ~near[place]
    return near, places, partners
