"""Why a cell is worth shooting: the hits beside it, or the ways that a ship fits there."""

from __future__ import annotations

from typing import cast

from cgt.base.bits import bits
from cgt.base.words import count, listing
from cgt.games.ships.hidden import reasons as hidden
from cgt.games.ships.rules.position import ShipGame
from cgt.model.hooks import Reasons
from cgt.model.solution import Solution
from cgt.reasons.arguments import Argument, Mark, Shade


def reason(solution: Solution) -> Argument | None:
    """What a pupil can count on the board, and then how far the shot is proved."""
    game = cast(ShipGame, solution.position)
    if not solution.best_moves or not solution.cover or not solution.layouts:
        return None
    name = solution.best_moves[0]
    cell, packing = game.cell_names.index(name), game.packing()
    ships = [p.cells for group in packing.groups for p in group.placements]
    afloat = [ship for ship in ships if ship & ~game.shot_cells]
    maybe_sunk = {hit for ship in ships if not ship & ~game.shot_cells for hit in bits(ship)}
    text, marks = _beside_hits(game, cell, afloat, maybe_sunk) or _ways(game, cell, afloat)
    if solution.certainty == "proved" and solution.cover[name] == solution.layouts:
        text += " Every way of placing the fleet has a ship there."
    return Argument(
        text=f"{text}\n{hidden.standing(solution)}",
        marks=marks,
        detail=hidden.reason(solution),
        opening=name,
    )


def _beside_hits(
    game: ShipGame, cell: int, afloat: list[int], maybe_sunk: set[int]
) -> tuple[str, tuple[Mark, ...]] | None:
    """The cell continues hits whose ship cannot have been sunk."""
    sea, beside = game.sea, sum(1 << near for near in game.sea.around(cell))
    struck = [ship & game.shot_cells for ship in afloat if (ship >> cell) & 1]
    lines = [hits for hits in struck if hits & beside and set(bits(hits)) - maybe_sunk]
    if not lines:
        return None
    hits, name = max(lines, key=int.bit_count), sea.name(cell)
    names = tuple(map(sea.name, bits(hits)))
    text = f"{name} is next to the hit at {names[0]}, and that ship is not sunk yet."
    if len(names) > 1:
        place = "fills the gap in" if next(bits(hits)) < cell < hits.bit_length() else "ends"
        text = f"{name} {place} the line of hits {listing(names, 'and')}, which is not all sunk."
    through = [ship for ship in afloat if (ship & hits) == hits]
    here = sum((ship >> cell) & 1 for ship in through)
    it = "those hits" if names[1:] else "that hit"
    if len(through) == here:
        text += f" Any one ship through {it} must cover {name}."
    else:
        text += f" A ship fits through {it} in {len(through)} ways, and {name} is in {here}."
    return text, (Shade(names, "hits to follow up"),)


def _ways(game: ShipGame, cell: int, afloat: list[int]) -> tuple[str, tuple[Mark, ...]]:
    """The longest ship that fits on the cell, there and where it has least room."""
    sea, name = game.sea, game.sea.name(cell)
    sunk = [shot.length for shot in game.grid + game.shots if shot.reply == "sunk"]
    fitting = {ship.bit_count() for ship in afloat if (ship >> cell) & 1}
    left = [length for length in fitting if sunk.count(length) < sea.fleet.count(length)]
    length = max(left or fitting, default=1)
    if length == 1:
        return f"Only a ship of 1 fits on {name}, so there is no better clue than the odds.", ()
    ships = [ship for ship in afloat if ship.bit_count() == length]
    free = [other for other in range(len(game.cell_names)) if not (game.shot_cells >> other) & 1]
    ways = {other: sum((ship >> other) & 1 for ship in ships) for other in free}
    worst = min(free, key=lambda other: ways[other] or len(ships) + 1)
    reach = sorted({c for ship in ships if (ship >> cell) & 1 for c in bits(ship)})
    marks: list[Mark] = [
        Shade(tuple(map(sea.name, reach)), f"room for a ship of {length} on {name}")
    ]
    text = f"Count the ways that a ship fits. A ship of {length} fits on {name} in "
    text += count(ways[cell], "way")
    if ways[worst] < ways[cell]:
        corner = "the corner " if len(sea.around(worst)) == 2 < min(sea[:2]) else ""
        text += f", but on {corner}{sea.name(worst)} in only {ways[worst]}"
        marks.append(Shade((sea.name(worst),), "little room", "bad"))
    return f"{text}.", tuple(marks)


REASONS: Reasons[ShipGame] = Reasons(reason, verb="shoot")
