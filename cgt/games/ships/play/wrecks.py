"""Which ships are sunk, worked out from the replies alone, so that nothing hidden is given away."""

from __future__ import annotations

from functools import lru_cache, reduce
from operator import and_
from typing import NamedTuple

from cgt.base.bits import bits
from cgt.games.ships.hidden.packing import Packing
from cgt.games.ships.rules.position import ShipGame
from cgt.playing.states import Afloat


class Wreck(NamedTuple):
    cells: int
    """Those that certainly belong to it. Where ships may touch, there can be more."""
    length: int | None


@lru_cache(maxsize=8)
def wrecks(position: ShipGame) -> tuple[Wreck, ...]:
    """One for each shot that was answered "sunk".

    >>> import cgt
    >>> wrecks(cgt.Battleship(["A1 hit", "B1 sunk 2"], size=4, fleet=[3, 2]))
    (Wreck(cells=3, length=2),)
    """
    sinkings = list(bits(position.cells(position.shots, "sunk")))
    if not sinkings:
        return ()
    pinned, rest = position.packing().pinned()
    places = {cell: _places(cell, pinned, rest) for cell in sinkings}
    found = []
    for cell, ships in places.items():
        lengths = {ship.bit_count() for ship in ships}
        cells = reduce(and_, ships) if ships else 1 << cell
        found.append(Wreck(cells, lengths.pop() if len(lengths) == 1 else None))
    return tuple(found)


def _places(cell: int, pinned: tuple[int, ...], rest: Packing) -> list[int]:
    ships = [*pinned, *(cells for group in rest.groups for cells, _ in group.placements)]
    return [ship for ship in ships if (ship >> cell) & 1]


def afloat(position: ShipGame) -> Afloat:
    if position.is_over:
        return Afloat([(length, True) for length in position.sea.fleet], 0)
    sunk = [wreck.length for wreck in wrecks(position)]
    pieces = []
    for length in position.sea.fleet:
        pieces.append((length, length in sunk))
        if length in sunk:
            sunk.remove(length)
    return Afloat(pieces, len(sunk))
