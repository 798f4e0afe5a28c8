"""One player's hidden fleet, and the referee who checks it and answers shots."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations, islice
from random import Random
from typing import Self

from cgt.base.bits import bits
from cgt.base.errors import IllegalMove, InputError, TooLarge
from cgt.base.limits import checkpoint
from cgt.base.words import listing, quote
from cgt.games.ships.hidden.frontier import Sweep
from cgt.games.ships.hidden.packing import Group, Layout, Packing
from cgt.games.ships.rules.misreports import straight_runs
from cgt.games.ships.rules.position import ShipGame
from cgt.games.ships.rules.sea import Sea
from cgt.games.ships.rules.sheets import read_sheet
from cgt.games.ships.rules.shots import Shot

_TRIES = 200_000
_MOST_STATES = 2_000_000
_SHIP = re.compile(r"([A-Za-z][0-9]+)(?: ?(?:[-–—:]|to) ?([A-Za-z][0-9]+))?")


@dataclass(frozen=True, init=False, repr=False)
class Fleet:
    """Ships that keep the rules of `game`, a `Battleship` or `Submarines` position.

    `ships` gives each ship's ends, as in "A1-A3 C2-D2 F6", or is a pasted grid, whose `marks`
    can be set as for the game. A fleet that breaks a rule raises an error that names it.

    >>> import cgt
    >>> game = cgt.Battleship(size=4, fleet=[3, 2])
    >>> fleet = Fleet(game, "A1-A3 C2-D2")
    >>> fleet.shoot(game, "C2", "C3", "D2").shots
    (C2 hit, C3 miss, D2 sunk 2)
    >>> Fleet.random(game, seed=1) == Fleet.random(game, seed=1)
    True
    """

    game: ShipGame
    """The rules, as a position with no shots."""
    layout: Layout
    """Each ship's cells, one bit each; the longest ship is first."""

    def __init__(self, game: ShipGame, ships: str | Iterable[str], *, marks: str = "") -> None:
        game = rules_of(game)
        if not isinstance(ships, str):
            layout = [_ship(game.sea, str(ship)) for ship in ships]
        elif re.match(r"\s*[A-Za-z][0-9]", ships):
            parts = re.findall(rf"{_SHIP.pattern}|([^\s,;]+)", ships)
            layout = [_ship(game.sea, "-".join(filter(None, part))) for part in parts]
        else:
            layout = _drawn(game, ships, marks)
        _check(game.sea, layout)
        layout.sort(key=lambda ship: (-ship.bit_count(), ship))
        vars(self).update(game=game, layout=tuple(layout))

    @classmethod
    def random(cls, game: ShipGame, seed: int | Random | None = None) -> Self:
        """A fleet drawn so that every legal layout is equally likely."""
        sea = rules_of(game).sea
        layout = _uniform(sea, seed if isinstance(seed, Random) else Random(seed))
        return cls(game, map(sea.ship_name, layout))

    @property
    def ships(self) -> list[str]:
        """Each ship by its ends. `Fleet(game, fleet.ships)` is the same fleet."""
        return [self.game.sea.ship_name(ship) for ship in self.layout]

    def shoot(self, view: ShipGame, *calls: str) -> ShipGame:
        """What the shooter knows after these further shots, truthfully answered."""
        sea = self.game.sea
        if view.sea != sea:
            raise InputError(f"This fleet is for {self.game}, not for {rules_of(view)}.")
        for call in calls:
            cell, before = view.locate(str(call)), view.shot_cells
            if (before >> cell) & 1:
                raise IllegalMove(f"{sea.name(cell)} has been shot already. Choose another cell.")
            ship = next((ship for ship in self.layout if (ship >> cell) & 1), 0)
            reply = "miss" if not ship else "sunk" if (ship & ~before) == (1 << cell) else "hit"
            length = ship.bit_count() if reply == "sunk" and view.lengths else None
            view = view.told(Shot(*divmod(cell, sea.columns), reply, length))
        return view

    def __repr__(self) -> str:
        return f"Fleet({self.game!r}, {' '.join(self.ships)!r})"

    def __str__(self) -> str:
        sea, cells = self.game.sea, sum(self.layout)
        lines = ["   " + " ".join(name[0] for name in self.game.cell_names[: sea.columns])]
        for row in range(sea.rows):
            marks = (".#"[(cells >> (row * sea.columns + c)) & 1] for c in range(sea.columns))
            lines.append(f"{row + 1:>2} {' '.join(marks)}")
        return "\n".join(lines)


def rules_of(game: object) -> ShipGame:
    """A position's rules, without its shots."""
    if not isinstance(game, ShipGame):
        raise InputError("This needs a game with hidden ships: Battleship() or Submarines().")
    return game.knowing((), ())


def _ship(sea: Sea, text: str) -> int:
    found = _SHIP.fullmatch(text.strip())
    if found is None:
        raise InputError(f"{quote(text)} is not a ship. Write its two ends, as in A1-A3.")
    first, last = sorted(map(sea.number, (found[1], found[2] or found[1])))
    across = first // sea.columns == last // sea.columns
    if not across and (last - first) % sea.columns:
        raise InputError(f"The ship {found[0].upper()} is not straight. Lay it across or down.")
    return sum(1 << cell for cell in range(first, last + 1, 1 if across else sea.columns))


def _lengths(layout: Iterable[int]) -> tuple[int, ...]:
    return tuple(sorted((ship.bit_count() for ship in layout), reverse=True))


def _drawn(game: ShipGame, text: str, marks: str) -> list[int]:
    """The ships in a grid. Cells in a line are one ship, unless the fleet is then wrong."""
    cells = game.cells(read_sheet(text, game, marks)[0], "hit", "sunk")
    runs, sea = straight_runs(game.sea, cells), game.sea
    if _lengths(runs) == sea.fleet or (runs and cells.bit_count() != sum(sea.fleet)):
        return runs
    inside = tuple(
        Group(copies, tuple(p for p in placements if (p.blocks & cells) == p.cells))
        for copies, placements in sea.groups()
    )
    layouts = list(islice(Packing(len(game.cell_names), inside, cells).layouts(_TRIES), 2))
    if len(layouts) > 1:
        raise InputError(
            "Ships touch in this grid, and it can be cut into the fleet in more than one way. "
            f"List the ships instead, as in: {' '.join(map(sea.ship_name, layouts[0]))}"
        )
    if not layouts and not runs:
        raise InputError(
            f"The grid's {cells.bit_count()} ship cells do not make straight ships of lengths "
            f"{listing(sea.fleet, 'and', 30)} under the rules of {game}."
        )
    return list(layouts[0]) if layouts else runs


def _check(sea: Sea, layout: list[int]) -> None:
    if _lengths(layout) != sea.fleet:
        raise InputError(
            f"The ships have lengths {listing(_lengths(layout), 'and', 30) or 'none'}, "
            f"but the fleet must have {listing(sea.fleet, 'and', 30)}."
        )
    blocks = {p.cells: p.blocks for group in sea.groups() for p in group.placements}
    for one, other in combinations(layout, 2):
        if blocks[one] & other:
            ships = f"The ships {sea.ship_name(one)} and {sea.ship_name(other)}"
            if one & other:
                raise InputError(f"{ships} overlap at {sea.name(next(bits(one & other)))}.")
            rule = "at all" if sea.touching == "no" else "except at a corner"
            raise InputError(f"{ships} touch. In this game ships may not touch {rule}.")


def _uniform(sea: Sea, rng: Random) -> Layout:
    """Start again from the first ship at any clash: moving only one would favour some layouts."""
    ships = [placements for copies, placements in sea.groups() for _ in range(copies)]
    for _ in range(_TRIES):
        checkpoint()
        layout, blocked = [], 0
        for placements in ships:
            cells, blocks = rng.choice(placements)
            if cells & blocked:
                break
            layout.append(cells)
            blocked |= blocks
        else:
            return tuple(layout)
    sweep = Sweep(sea.packing(), _MOST_STATES)  # a crowded board: draw by exact counts
    if not sweep.complete:
        raise TooLarge("The board is too crowded to draw a fleet fairly. Choose a larger size.")
    drawn = sweep.draw(rng)
    if drawn is None:
        raise InputError("The fleet does not fit. Choose a larger size or fewer ships.")
    return drawn
