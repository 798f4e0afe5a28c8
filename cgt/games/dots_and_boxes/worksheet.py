"""Dots and Boxes: the ends of sensible games, and the table of two chains."""

from __future__ import annotations

from random import Random

from cgt.games.dots_and_boxes.rules import DotsAndBoxes
from cgt.kinds.scoring.worksheet import ScoringPlan
from cgt.worksheets import charts
from cgt.worksheets.plan import DEEP, EASY, WARM_UP, at_most
from cgt.worksheets.walks import random_game

_MOST_LINES = 11


def _can_take(position: DotsAndBoxes) -> bool:
    return any((sides & ~position.drawn).bit_count() == 1 for sides in position.board.sides)


def _sensible(position: DotsAndBoxes, after: DotsAndBoxes) -> bool:
    """As pupils play: take a box if there is one, and otherwise give none away."""
    return after.turn == position.turn or not _can_take(after)


def _two_chains(first: int, second: int) -> DotsAndBoxes:
    """One row of boxes. Each chain is open at an end of the row, and at the top by the other."""
    top = "+" + "-+" * (first - 1) + " + +" + "-+" * (second - 1)
    rows = top, " " * (2 * first) + "|", "+" + "-+" * (first + second)
    return DotsAndBoxes("/".join(rows), turn=0)


class DotsAndBoxesPlan(ScoringPlan[DotsAndBoxes]):
    on_paper = True
    advice = (
        "In each puzzle it is your turn, and you can force a win. Taking a box is not always best!"
    )
    idea = (
        "Whoever is given a chain of three or more need not take it all. Take all but the last two "
        "boxes, and draw the far end of the chain. Your opponent gets those two, but must then "
        "open the next chain for you. So when both chains are long, whoever must open one loses. "
        "A chain of two is safe to open with the line in its middle: it cannot be handed back."
    )

    def __init__(self, start: DotsAndBoxes) -> None:
        at_most(max(start.rows, start.columns), 20, "boxes along a side")
        super().__init__(start)

    def rules(self) -> str:
        return super().rules().partition(" A board's size")[0]

    def candidates(self, rng: Random) -> list[DotsAndBoxes]:
        rows, columns = (min(max(side, 2), 3) for side in (self.start.rows, self.start.columns))
        return self.endings(DotsAndBoxes(rows, columns), rng)

    def endings(self, start: DotsAndBoxes, rng: Random) -> list[DotsAndBoxes]:
        return [p for p in random_game(start, rng, _sensible) if 3 < self.size(p)[0] <= _MOST_LINES]

    def size(self, position: DotsAndBoxes) -> tuple[int, ...]:
        return ((position.board.lines & ~position.drawn).bit_count(),)

    def level(self, position: DotsAndBoxes) -> int | None:
        """Taking a box is the easiest move to find, and leaving one the hardest."""
        if super().level(position) != DEEP:
            return None
        if not _can_take(position):
            return EASY
        afters = map(position.play, self.solve(position).best_moves or ())
        return WARM_UP if any(after.turn == position.turn for after in afters) else DEEP

    def caption(self, position: DotsAndBoxes) -> str:
        return f"You are {position.initials[position.turn]}."

    def chart(self) -> charts.Chart:
        sizes = range(1, 6)
        block = charts.square("one chain", "the other chain", sizes, sizes, _two_chains, self.solve)
        return charts.Chart(
            "A chain is a corridor of boxes: once a line is drawn in it, the next player can take "
            "them all. Suppose that the score is level and only two chains are left, with these "
            "numbers of boxes. You must open one. Colour each square in which you lose, if both "
            "play as well as they can.",
            [block],
            player="the player who must open a chain",
        )
