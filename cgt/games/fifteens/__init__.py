"""Fifteens, and tic-tac-toe, which is the same game in disguise."""

from cgt import ext
from cgt.games.fifteens.rules import Fifteens

ext.describe(
    Fifteens,
    summary="Collect three cards that add to 15.",
    rules="Nine cards, 1 to 9, lie face up. Take one in turn. You win as soon as any three of "
    "your cards add to 15; two cards or four do not count. If the cards run out, it is a draw.",
    notation="the card, as in 5.",
    arguments=[],
    example="--move 5 --move 1",
    samples=("",),
    reasons="cgt.games.fifteens.reasons:REASONS",
    pictures="cgt.games.fifteens.picture:PICTURES",
    worksheet="cgt.games.fifteens.worksheet:FifteensPlan",
)
