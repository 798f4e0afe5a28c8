"""Moving and turning one ship of a fleet, as a player does before the first shot."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from cgt.base.bits import bits
from cgt.base.errors import InputError
from cgt.games.ships.play.fleet import Fleet
from cgt.games.ships.rules.sea import Sea


def arranged(fleet: Fleet, gesture: Mapping[str, Any], held: str) -> tuple[Fleet, str]:
    """The fleet after a tap, a drag or Rotate, and a cell of the ship that is then in the hand.

    A tap picks a ship up, sends the one that is `held` to that cell, or on `held` itself turns it.
    """
    action, cell = gesture["action"], str(gesture.get("move")).strip().upper()
    if action == "drag":
        return moved(fleet, str(gesture.get("from")), str(gesture.get("to")))
    if action == "rotate" or cell == held:
        if not held:
            raise InputError("Choose one of your ships first.")
        return turned(fleet, held)
    ship = ship_on(fleet, cell)
    if ship and not (held and ship == ship_on(fleet, held)):
        return fleet, cell
    return moved(fleet, held or cell, cell)


def ship_on(fleet: Fleet, cell: str) -> int:
    """The cells of the ship that lies on this one; 0 for open water."""
    number = fleet.game.sea.number(cell)
    return next((ship for ship in fleet.layout if (ship >> number) & 1), 0)


def moved(fleet: Fleet, cell: str, to: str) -> tuple[Fleet, str]:
    """Slide the ship on `cell` so that this part of it lies on `to`, or as near as the edge allows.

    Returns the fleet, and the cell where that part now is. A clash names the rule that it breaks.

    >>> import cgt
    >>> fleet, held = moved(Fleet(cgt.Battleship(size=4, fleet=[3]), "A1-C1"), "A1", "D3")
    >>> fleet.ships, held
    (['B3-D3'], 'B3')
    """
    sea, ship = fleet.game.sea, _held(fleet, cell)
    places = [p for p in _places(sea, ship) if _is_across(sea, p) == _is_across(sea, ship)]
    return _nearest(fleet, cell, to, places)


def turned(fleet: Fleet, cell: str) -> tuple[Fleet, str]:
    """Turn the ship on `cell` about it, or lay it in the nearest free place the other way round.

    >>> import cgt
    >>> turned(Fleet(cgt.Battleship(size=4, fleet=[3]), "A2-C2"), "B2")[0].ships
    ['B1-B3']
    """
    sea, ship = fleet.game.sea, _held(fleet, cell)
    if ship.bit_count() == 1:
        return fleet, cell
    others = sum(fleet.layout) - ship
    places = [
        cells
        for cells, blocks in _places(sea, ship).items()
        if _is_across(sea, cells) != _is_across(sea, ship) and not blocks & others
    ]
    if not places:
        raise InputError("There is no room to turn this ship. Move another one first.")
    return _nearest(fleet, cell, cell, places)


def _held(fleet: Fleet, cell: str) -> int:
    if ship := ship_on(fleet, cell):
        return ship
    raise InputError("Choose one of your ships first.")


def _places(sea: Sea, ship: int) -> dict[int, int]:
    """Each place for a ship of this length, with the cells that it blocks."""
    every = (placement for group in sea.groups() for placement in group.placements)
    return {cells: blocks for cells, blocks in every if cells.bit_count() == ship.bit_count()}


def _is_across(sea: Sea, ship: int) -> bool:
    return len({cell // sea.columns for cell in bits(ship)}) == 1


def _nearest(fleet: Fleet, cell: str, to: str, places: list[int]) -> tuple[Fleet, str]:
    sea, ship = fleet.game.sea, ship_on(fleet, cell)
    part = list(bits(ship)).index(sea.number(cell))
    goal_row, goal_column = divmod(sea.number(to), sea.columns)

    def distance(place: int) -> int:
        row, column = divmod(list(bits(place))[part], sea.columns)
        return (row - goal_row) ** 2 + (column - goal_column) ** 2

    place = min(places, key=distance)
    layout = [place if other == ship else other for other in fleet.layout]
    return Fleet(fleet.game, map(sea.ship_name, layout)), sea.name(list(bits(place))[part])
