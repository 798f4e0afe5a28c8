"""Three ways of choosing a shot. Each sees only what a player would know."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from importlib.util import find_spec
from random import Random

from cgt.base.bits import bits
from cgt.base.errors import IllegalMove, InputError
from cgt.base.words import listing, quote, suggest
from cgt.engine.runtime import load_if_built
from cgt.games.ships.hidden.odds import likeliest, sampled
from cgt.games.ships.hidden.packing import Tally
from cgt.games.ships.rules.battleship import Battleship
from cgt.games.ships.rules.position import ShipGame
from cgt.games.ships.solver import LOOKAHEAD, count, plain_lookahead

_LOOK_AHEAD_LAYOUTS, _LOOK_AHEAD_CELLS = 600, 16
_SAMPLES = 300


def at_random(view: ShipGame) -> list[int]:
    """Any cell not yet shot."""
    return list(bits(((1 << len(view.cell_names)) - 1) & ~view.shot_cells))


def hunt_and_target(view: ShipGame) -> list[int]:
    """Follow a line of hits, or try beside a hit; otherwise hunt on one colour of a chessboard."""
    sea, free = view.sea, set(at_random(view))
    wounded, afloat = _wounded(view)
    beside = [(hit, cell) for hit in sorted(wounded) for cell in sea.around(hit) if cell in free]
    in_line = [cell for hit, cell in beside if 2 * hit - cell in (wounded & set(sea.around(hit)))]
    dark = [cell for cell in sorted(free) if _is_dark(view, cell)]
    return in_line or [cell for _, cell in beside] or (1 not in afloat and dark) or sorted(free)


def _wounded(view: ShipGame) -> tuple[set[int], list[int]]:
    """A fair guess at the hits on ships still afloat, and at the lengths of those ships."""
    sea, afloat = view.sea, list(view.sea.fleet)
    hits = set(bits(view.cells(view.grid, "hit")))
    for shot in view.shots:
        cell = shot.row * sea.columns + shot.column
        if shot.reply == "hit":
            hits.add(cell)
        elif shot.reply == "sunk":
            lines = [[cell], [cell]]  # across and down
            for near in sea.around(cell):
                step, last = near - cell, cell
                while last + step in hits and last + step in sea.around(last):
                    last += step
                    lines[abs(step) > 1].append(last)
            ship = max(lines, key=lambda line: (len(line) == shot.length, len(line)))[: shot.length]
            hits -= set(ship)
            if len(ship) in afloat:
                afloat.remove(len(ship))
    return hits, afloat


def best_odds(view: ShipGame) -> list[int]:
    """The likeliest cells, with an eye to the shots that will follow.

    In the standard game a policy network chooses among them. Under other rules, or without numpy,
    it is whichever likely cell plays out best once few layouts are left.
    """
    shot, size = view.shot_cells, len(view.cell_names)
    counted = count(view, quick=True)
    if counted is None:
        return likeliest(sampled(view, Random(0), _SAMPLES).cover(), shot) or at_random(view)
    tally = counted[0]
    if tally.layouts and _suits_the_network(view):
        from cgt.games.ships.play import policy

        return policy.best_cells(tally, shot)
    cover = tally.cover(size)
    cells = likeliest(cover, shot)
    if not cells:
        raise InputError("No layout fits these replies, so no shot is best.")
    if cover[cells[0]] == tally.layouts:
        return cells
    if tally.layouts > _LOOK_AHEAD_LAYOUTS:
        if _hunting_a_pair(tally, shot):
            cover = [n * (1 + _is_dark(view, cell)) for cell, n in enumerate(cover)]
        return likeliest(cover, shot)
    ranked = sorted((cell for cell in at_random(view) if cover[cell]), key=lambda c: -cover[c])
    layouts = list(view.packing().using(tally).layouts())
    lookahead = load_if_built(LOOKAHEAD) or plain_lookahead
    misses = lookahead.played_out(layouts, shot, view.news, ranked[:_LOOK_AHEAD_CELLS])
    return [cell for cell, total in zip(ranked, misses, strict=False) if total == min(misses)]


def _suits_the_network(view: ShipGame) -> bool:
    standard = view.sea == Battleship.usual_sea and view.lengths
    return standard and not view.is_over and find_spec("numpy") is not None


def _hunting_a_pair(tally: Tally, shot: int) -> bool:
    """Whether, most likely, no ship is wounded and the shortest one afloat has two cells.

    That ship is the hardest to find. It lies on both colours of a chessboard, so the shots spent
    on the others do most to find it too if they keep to one colour.
    """
    wounded, hidden = 0, Counter[int]()
    for ship, layouts in tally.uses.items():
        if not ship & shot:
            hidden[ship.bit_count()] += layouts
        elif ship & ~shot:
            wounded += layouts
    return 2 * max(wounded, hidden[1]) < tally.layouts <= 2 * hidden[2]


def _is_dark(view: ShipGame, cell: int) -> bool:
    return sum(divmod(cell, view.sea.columns)) % 2 == 0


SHOOTERS: dict[str, Callable[[ShipGame], list[int]]] = {
    "random": at_random,
    "hunt-and-target": hunt_and_target,
    "best-odds": best_odds,
}
"""Weakest first. Each gives the cells that it likes equally."""


def shooter_named(name: str) -> str:
    """The key in `SHOOTERS` that a user means."""
    wanted = "-".join(str(name).lower().replace("_", " ").split())
    if wanted not in SHOOTERS:
        hint = suggest(wanted, SHOOTERS)
        raise InputError(f"{quote(name)} is not a shooter.{hint} Choose {listing(SHOOTERS)}.")
    return wanted


def choose_shot(view: ShipGame, shooter: str, rng: Random) -> str:
    """The name of the cell that this shooter calls next."""
    if view.is_over:
        raise IllegalMove("There is nothing to shoot at: every ship is sunk.")
    return view.cell_names[rng.choice(SHOOTERS[shooter_named(shooter)](view))]
