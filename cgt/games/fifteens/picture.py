"""Fifteens: the cards on the table, the two hands, and the magic square."""

from __future__ import annotations

from cgt.base.words import listing, sentence
from cgt.games.fifteens.rules import CARDS, MAGIC_SQUARE, Fifteens, fifteen_in
from cgt.games.fifteens.tic_tac_toe.picture import mark, winning_line
from cgt.model.hooks import Pictures
from cgt.pictures import svg, terminal
from cgt.pictures.sketch import Sketch, beside
from cgt.pictures.squares import Squares
from cgt.pictures.style import COLOURS, CREAM, INK, RULE, SOFT, TINTS, WHITE
from cgt.pictures.view import View

_PITCH, _WIDE, _HIGH = 44, 38, 52
_HANDS_LEFT = 132


def picture(position: Fifteens, view: View) -> Sketch:
    if view.thumbnail and not view.in_play:
        return _magic_square(position, view)
    sketch = _cards(position, view)
    if view.shows_working(usually=True):
        sketch = beside([sketch, _magic_square(position, view)], 30)
    hands = (
        f"The {player} holds {listing(sorted(hand), 'and') or 'nothing'}."
        for player, hand in zip(position.players, position.hands, strict=True)
    )
    table = listing(position.table, "and") or "nothing"
    sketch.description = f"On the table: {table}. {' '.join(hands)} {sketch.description}".strip()
    return sketch


def _card(x: float, y: float, card: int, fill: str, edge: str, width: float = 1.5) -> str:
    face = svg.rect(x, y, _WIDE, _HIGH, rx=6, fill=fill, stroke=edge, stroke_width=width)
    return face + svg.bold(x + _WIDE / 2, y + _HIGH / 2, card, 24)


def _cards(position: Fifteens, view: View) -> Sketch:
    sketch = Sketch(9 * _PITCH, 204, top=-10)
    for card in CARDS:
        x = (card - 1) * _PITCH + 3
        if card in position.table:
            sketch.add(_card(x, 0, card, WHITE, INK))
        else:
            sketch.add(svg.stroke(svg.box(x, 0, _WIDE, _HIGH), RULE, 1, stroke_dasharray="3 4"))
        view.locate(sketch, card, x + _WIDE / 2, _HIGH + 12, 20, svg.rect(x, 0, _WIDE, _HIGH, rx=6))
        view.star(sketch, card, x + _WIDE / 2, -1, 10)
        area = svg.rect(x - 2, -2, _WIDE + 4, _HIGH + 4, rx=7)
        view.offer(sketch, card, area, svg.group([area], fill_opacity=0.6), f"take {card}")
    for player, hand in enumerate(position.hands):
        y, three = 76 + 64 * player, fifteen_in(hand) or ()
        sketch.add(svg.rect(0, y - 4, 9 * _PITCH, _HIGH + 8, rx=8, fill=TINTS[player]))
        middle = y + _HIGH / 2 - 9 * bool(three)
        name = sentence(position.players[player])
        sketch.add(mark(player, 17, middle, 6), svg.text(31, middle, name, text_anchor="start"))
        if three:
            total = "+".join(map(str, three)) + " = 15"
            sketch.add(svg.bold(31, middle + 19, total, text_anchor="start"))
        for place, card in enumerate(sorted(hand)):
            x = _HANDS_LEFT + 12 + place * _PITCH
            look = (CREAM, INK, 3.0) if card in three else (WHITE, COLOURS[player], 1.5)
            sketch.add(_card(x, y, card, *look))
            view.pin(sketch, card, x + _WIDE - 3, y + 4)
    return sketch


def _magic_square(position: Fifteens, view: View) -> Sketch:
    grid, marks = Squares(3, 3, 58), position.to_tic_tac_toe().marks
    sketch = Sketch(grid.width, grid.height + 24 * (not view.thumbnail))
    sketch.description = "The cards are also laid out as a magic square."
    sketch.add(grid.lines(SOFT), winning_line(marks, grid))
    for index, (card, sign) in enumerate(zip(MAGIC_SQUARE, marks, strict=True)):
        x, y = grid.centre(*divmod(index, 3))
        if sign == ".":
            sketch.add(svg.text(x, y, card, 22))
        else:
            sketch.add(mark("XO".index(sign), x, y, 13), svg.text(x - 21, y - 19, card, 13))
        view.locate(sketch, card, x, y, 24, svg.square(x, y, 26, rx=4))
        view.star(sketch, card, x + 17, y - 17, 9)
    if not view.thumbnail:
        sketch.add(
            svg.text(grid.width / 2, grid.height + 16, "Each line adds to 15", 13, fill=SOFT)
        )
    return sketch


def text(position: Fifteens, view: View) -> list[str]:
    hands = zip(position.players, position.hands, strict=True)
    held = [
        line for player, hand in hands for line in terminal.listed(sentence(player), sorted(hand))
    ]
    return terminal.listed("On the table", position.table) + held


PICTURES = Pictures(picture, text)
