"""Subtraction games, octal games and Grundy's game: each heap is a row of counters.

Each move has a tab under the counters that it takes, or under the gap at which it splits.
"""

from __future__ import annotations

from cgt.base.words import listing
from cgt.games.heaps.partizan import PartizanSubtraction
from cgt.games.heaps.rules import HeapGame, HeapMove, HeapRule, Subtraction
from cgt.model.hooks import Pictures
from cgt.pictures import svg, terminal
from cgt.pictures.counters import AMBER, MOST_HEAPS, counters, pile
from cgt.pictures.lettering import brief
from cgt.pictures.sketch import Sketch, flowed, stacked
from cgt.pictures.style import CREAM, INK, PAPER, SOFT, WHITE
from cgt.pictures.view import View, too_large

_LONGEST_ROW = 30
_MOST_LANES = 5
_PITCH, _LANE = 30, 28

Tab = tuple[HeapMove, int, int, float]  # a move, its first counter, how many it takes, and its x


def picture(position: HeapGame, view: View) -> Sketch:
    heaps = position.heaps or (0,)
    if len(heaps) > MOST_HEAPS:
        return too_large(position)
    if max(heaps) <= _LONGEST_ROW:
        sketch = stacked([_row(heap, position.rule, view) for heap in heaps[::-1]], 12, align=0)
    else:
        sketch = flowed([pile(heap, AMBER) for heap in heaps], 720, 18, align=1)
    sketch.description = f"Heaps of counters: {listing(map(brief, heaps), 'and', MOST_HEAPS)}."
    return sketch


def _lanes(heap: int, rule: HeapRule) -> list[list[Tab]]:
    """One lane for the moves that can only take from the end, and one for each other number."""
    lanes: dict[int, list[Tab]] = {}
    for move in rule.moves(heap):
        take = heap - sum(move.left)
        if take in rule.split:
            starts = {*move.left, 0} if len(move.left) < 2 else set(move.left)
            tabs = [(move, start, take, start + take / 2) for start in sorted(starts)]
            lanes.setdefault(take, []).extend(tabs)
        else:
            lanes.setdefault(-1, []).append((move, heap - take, take, heap - take + 0.5))
    return [lanes[take] for take in sorted(lanes)][:_MOST_LANES]


def _row(heap: int, rule: HeapRule, view: View) -> Sketch:
    lanes = [
        [tab for tab in lane if view.can_click(tab[0]) or str(tab[0]) in view.best]
        for lane in _lanes(heap, rule)
    ]
    lanes = [lane for lane in lanes if lane]
    sketch = Sketch(heap * _PITCH + 34, _PITCH + 4 + len(lanes) * _LANE, left=-34)
    sketch.add(svg.bold(-9, _PITCH / 2, heap, 18, text_anchor="end"))
    sketch.add(counters([((i + 0.5) * _PITCH, _PITCH / 2) for i in range(heap)], 13, AMBER))
    for number, lane in enumerate(lanes):
        y = _PITCH + 4 + (number + 0.5) * _LANE
        for move, start, take, middle in lane:
            x, best = middle * _PITCH, str(move) in view.best
            tab = x - 14, y - 12, 28, 24
            sketch.add(svg.rect(*tab, rx=6, fill=CREAM if best else WHITE, stroke=SOFT))
            sketch.add(svg.text(x, y + 2 * best, f"−{take}" if take else "cut", 13))
            view.star(sketch, move, x + 9, y - 12, 8)
            if take:
                taken = start * _PITCH, 0, take * _PITCH, _PITCH
                effect = svg.rect(*taken, rx=15, fill=PAPER, stroke=INK, stroke_width=2)
            else:
                effect = svg.stroke(svg.through((x, -4), (x, _PITCH + 4)), INK, 4)
            preview = effect + svg.rect(*tab, rx=6, fill_opacity=0.6)
            view.offer(sketch, move, svg.rect(*tab, rx=6), preview)
    return sketch


def text(position: HeapGame, view: View) -> list[str]:
    return terminal.counter_rows(position.heaps)


def label(position: HeapGame) -> str:
    return ", ".join(map(str, position.heaps)) or "0"


PICTURES = Pictures(picture, text, label)


def _movers_game(position: PartizanSubtraction) -> Subtraction:
    """The same heaps, with the moves of the player to move."""
    takes = position.right if position.turn else position.left
    return Subtraction(takes).with_heaps(*position.heaps)


PARTIZAN_PICTURES = Pictures[PartizanSubtraction](
    lambda position, view: picture(_movers_game(position), view),
    lambda position, view: text(_movers_game(position), view),
    lambda position: label(_movers_game(position)),
)
