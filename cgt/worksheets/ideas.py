"""The pattern in words, for the key of a game whose plan does not tell it."""

from __future__ import annotations

from collections.abc import Callable

from cgt.base.words import listing
from cgt.model.game import Game
from cgt.model.kinds import kind_of
from cgt.reasons.answer import argument
from cgt.worksheets.charts import Block, Chart
from cgt.worksheets.plan import Plan

_LONGEST_PERIOD, _MOST_PAIRS = 12, 12
_BACKWARDS = (
    "Work back from the end of the game. A position is a win if some move leaves the opponent a "
    "loss, and a loss if every move leaves them a win."
)


def idea(plan: Plan[Game], chart: Chart) -> str:
    """The plan's own words; or else what the table shows, and how to fill it in."""
    if own := plan.misere_idea if plan.misere else plan.idea:
        return own
    if chart.example and argument(chart.example).short:
        reason = " ".join(chart.example.explain().split())
        return f"{_seen(chart)} Why is {chart.example.position} a loss? {reason}".strip()
    ending = ""
    if kind_of(plan.start).last_move_wins:
        ending = f"A player with no move has {'won' if plan.misere else 'lost'}."
    return " ".join(filter(None, (_seen(chart), _BACKWARDS, ending)))


def _seen(chart: Chart) -> str:
    """What a table of numbers shows. It claims nothing beyond the table."""
    blocks = chart.blocks
    if not blocks or not all(type(name) is int for block in blocks for name in block.columns):
        return ""
    cells = (cell for block in blocks for row in block.cells for cell in row if cell)
    if any(cell.coloured != (cell.text == "L") for cell in cells):
        return ""
    if all(block.rows == [""] for block in blocks):
        lost = {
            n: c.coloured for b in blocks for n, c in zip(b.columns, b.cells[0], strict=True) if c
        }
        return _of_numbers(chart.player, lost)
    if all(type(name) is int for name in blocks[0].rows):
        return _of_pairs(chart.player, blocks[0])
    return ""


def _of_numbers(player: str, lost: dict[object, bool]) -> str:
    numbers = [n for n, loses in lost.items() if loses and isinstance(n, int)]
    if not numbers:
        return f"In this table {player} never loses."
    said = f"In this table {player} loses at {listing(numbers, 'and', len(lost))}."
    for period in range(2, _LONGEST_PERIOD + 1):
        pairs = [(n, n + period) for n in lost if isinstance(n, int) and n + period in lost]
        repeats = sum(lost[n] for n, _ in pairs) > 1 and len(pairs) >= period
        if repeats and all(lost[n] == lost[later] for n, later in pairs):
            return f"{said} The pattern repeats every {period} numbers."
    return said


def _of_pairs(player: str, block: Block) -> str:
    lost = {
        (row, column): cell.coloured
        for row, cells in zip(block.rows, block.cells, strict=True)
        for column, cell in zip(block.columns, cells, strict=True)
        if cell and isinstance(row, int) and isinstance(column, int)
    }
    kinds: dict[str, Callable[[int, int], bool]] = {
        "the two numbers are equal": lambda a, b: a == b,
        "both numbers are odd": lambda a, b: a % 2 == b % 2 == 1,
        "both numbers are even": lambda a, b: a % 2 == b % 2 == 0,
        "at least one number is even": lambda a, b: a * b % 2 == 0,
        "their total is even": lambda a, b: (a + b) % 2 == 0,
        "their total is odd": lambda a, b: (a + b) % 2 == 1,
    }
    for words, fits in kinds.items():
        if all(fits(*pair) == loses for pair, loses in lost.items()):
            return f"In this table {player} loses exactly when {words}."
    pairs = [f"({a}, {b})" for (a, b), loses in lost.items() if loses]
    if not 0 < len(pairs) <= _MOST_PAIRS:
        return ""
    return f"In this table {player} loses at {listing(pairs, 'and', _MOST_PAIRS)}."
