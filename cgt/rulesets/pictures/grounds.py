"""What a grid's pieces stand on, for the looks that have more than squares; and its counts."""

from __future__ import annotations

import math
from collections.abc import Callable

from cgt.base.bits import bits
from cgt.model.kinds import kind_of
from cgt.pictures import svg
from cgt.pictures.sketch import Sketch
from cgt.pictures.squares import Squares, numbers, ruler
from cgt.pictures.style import COLOURS, CREAM, INK, SOFT, WHITE, WOOD
from cgt.rulesets.positions import BoardPosition
from cgt.rulesets.stock import extra_of

_MOST_SEEDS_DRAWN = 12
_SEED = "#8a5a2b"


def _there(position: BoardPosition, squares: Squares) -> list[tuple[int, int]]:
    return [divmod(cell, squares.columns) for cell in bits(position.cells.cells)]


def _frame(sketch: Sketch, position: BoardPosition, squares: Squares) -> None:
    """An upright board, with a hole for each cell."""
    sketch.add(svg.rect(0, 0, squares.width, squares.height, rx=8, fill=WOOD, stroke=INK))
    for place in _there(position, squares):
        sketch.add(
            svg.circle(*squares.centre(*place), squares.size * 0.42, fill=WHITE, stroke=SOFT)
        )


def _points(sketch: Sketch, position: BoardPosition, squares: Squares) -> None:
    """Lines across and down, and diagonals through every other point, as in Alquerque."""
    places, lines = _there(position, squares), []
    for row, column in places:
        steps = [(0, 1), (1, 0)] if (row + column) % 2 else [(0, 1), (1, 0), (1, 1), (1, -1)]
        ends = [(row + down, column + right) for down, right in steps]
        start = squares.centre(row, column)
        lines += [svg.through(start, squares.centre(*end)) for end in ends if end in places]
    sketch.add(svg.rect(0, 0, squares.width, squares.height, rx=8, fill=CREAM))
    sketch.add(svg.stroke(lines, INK, 2))
    sketch.add(svg.dots([squares.centre(*place) for place in places], INK, squares.size / 12))


def _pits(sketch: Sketch, position: BoardPosition, squares: Squares) -> None:
    """A sowing board. In a game for points, the first player's store is on the right."""
    size, score = squares.size, kind_of(position).score(position)
    store = size + 4 if score else 0
    sketch.add(svg.rect(-store, 0, squares.width + 2 * store, squares.height, rx=18, fill=WOOD))
    for place in _there(position, squares):
        sketch.add(svg.circle(*squares.centre(*place), size * 0.45, fill=CREAM, stroke=SOFT))
    for player, points in enumerate(score or ()):
        left = -size + 2 if player else squares.width + 4
        middle = left + (size - 6) / 2, squares.height / 2
        bowl = svg.rect(left, 5, size - 6, squares.height - 10, rx=size / 2.4, fill=CREAM)
        sketch.add(svg.group([bowl], stroke=COLOURS[player], stroke_width=2))
        sketch.add(svg.bold(middle[0], middle[1] - 6, points, size * 0.4))
        sketch.add(svg.text(middle[0], middle[1] + 16, position.players[player][:8], 11, fill=SOFT))
    if sketch.left:  # The stores have covered the numbers of the rows.
        sketch.add(
            ruler(numbers(squares.rows), (-store - 12, size / 2), (0, size)) if store else ""
        )
    sketch.left, sketch.width = sketch.left - store, sketch.width + 2 * store


GROUNDS: dict[str, Callable[[Sketch, BoardPosition, Squares], None]] = {
    "discs": _frame,
    "points": _points,
    "pits": _pits,
}


def counts_of(position: BoardPosition) -> dict[int, int]:
    """The counts that are not 0, by cell."""
    stock, size = position.setup.stock, position.cells.geometry.size
    counts = stock.counts_in(extra_of(position.cells), size) if stock else []
    return {cell: number for cell, number in enumerate(counts) if number}


def count_sign(number: int, x: float, y: float, size: float, as_seeds: bool) -> str:
    """A count as a number; in a pit, with its seeds round it if they are few."""
    if not as_seeds:
        disc = svg.circle(x, y, size * 0.2, fill=WHITE, stroke=INK)
        return disc + svg.bold(x, y, number, size * (0.26 if number < 100 else 0.17))
    turns = [2 * math.pi * seed / _MOST_SEEDS_DRAWN for seed in range(number)]
    seeds = [(x - 0.33 * size * math.sin(a), y + 0.33 * size * math.cos(a)) for a in turns]
    ring = svg.dots(seeds, _SEED, size * 0.07) if number <= _MOST_SEEDS_DRAWN else ""
    return ring + svg.bold(x, y, number, size * 0.34)


def tally(position: BoardPosition) -> str:
    """The hands and the score, as a sentence or two; nothing in a game without them."""
    stock, (first, second), said = position.setup.stock, position.players, []
    if stock and stock.hand is not None:
        hands = stock.hands_in(extra_of(position.cells))
        both = f"{first} {hands[0]} and {second} {hands[1]}"
        said.append(f"In hand: {hands[0] if position.rule.impartial else both}.")
    return " ".join([*said, kind_of(position).score_words(position, position.players)]).strip()
