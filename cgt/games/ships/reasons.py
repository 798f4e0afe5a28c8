"""What the ship games add to an answer: the odds as a grid, and the fact that calls a cell."""

from __future__ import annotations

from cgt.base.words import listing
from cgt.games.ships.hidden.reasons import percent
from cgt.games.ships.rules.position import ShipGame
from cgt.games.ships.rules.submarines import facts_of
from cgt.games.ships.why_here import reason
from cgt.model.hooks import Reasons, ShotWords
from cgt.model.solution import Solution

_SIGNS = {"miss": "-", "hit": "X", "sunk": "S"}


def shot_words(game: ShipGame, solution: Solution) -> ShotWords:
    call = proviso = ""
    if solution.best_moves and (facts := facts_of(game)):
        cell = solution.best_moves[0]
        call = f'To call {cell}, say: "{facts.fact(cell)}"'
    if len(set(game.sea.fleet)) > 1:
        proviso = f", if a sunk ship's length is {'said' if game.lengths else 'not said'}"
    return ShotWords(call, _odds_grid(game, solution), proviso)


def _odds_grid(game: ShipGame, solution: Solution) -> str:
    """The chance of a ship on each cell, laid out as the board."""
    cover, layouts = solution.cover, solution.layouts
    if not cover or not layouts:
        return ""
    exact = solution.certainty == "proved"
    texts = {cell: percent(part, layouts, exact) for cell, part in cover.items()}
    texts |= {shot.cell: _SIGNS[shot.reply] for shot in game.grid + game.shots}
    key = listing((f"{s} {reply}" for reply, s in _SIGNS.items() if s in texts.values()), "and")
    names, width = game.cell_names, game.sea.columns
    lines = [
        f"Chance of a ship, in per cent{f' ({key})' if key else ''}:",
        "  " + "".join(f"{name[0]:>6}" for name in names[:width]),
    ]
    for row in range(game.sea.rows):
        cells = names[row * width : (row + 1) * width]
        lines.append(f"{row + 1:>2}" + "".join(f"{texts[cell]:>6}" for cell in cells))
    return "\n".join(lines)


REASONS = Reasons(reason, shots=shot_words, verb="shoot")
