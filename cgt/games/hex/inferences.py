"""The inferences for certificates of Hex, in which only a few cells matter to each claim.

A claim says: if the winner has these stones, and the opponent has none on these other cells, then
the winner can make a chain, moving first or moving second. `docs/certificates.md` has the proofs.
"""

from __future__ import annotations

from typing import Any, NamedTuple

from cgt.certificates.claims import System, below, misshapen, subset
from cgt.certificates.format import Fault, Line
from cgt.games.hex.rules import BLACK, Hex
from cgt.model.game import Game


class Claim(NamedTuple):
    stones: int
    carrier: int
    first: bool  # whether the winner needs the move

    def holds_in(self, mine: int, theirs: int, to_move: bool) -> bool:
        return not (self.stones & ~mine or self.carrier & theirs) and (to_move or not self.first)

    def before(self, cell: int) -> Claim:
        """The claim of a player who needs one more stone for this one."""
        return Claim(self.stones & ~(1 << cell), self.carrier | (1 << cell), True)


def together(claims: list[Claim]) -> Claim:
    """The claim of a player who can choose among these, after the opponent's move."""
    stones = carrier = 0
    for claim in claims:
        stones, carrier = stones | claim.stones, carrier | claim.carrier
    return Claim(stones, carrier, False)


def may_be_swapped(position: Hex) -> bool:
    """Whether the swap rule may still come into play."""
    first, second = stones_of(position, position.opener)
    return position.swap and not second and first.bit_count() <= 1


def stones_of(position: Hex, player: int) -> tuple[int, int]:
    """A player's stones, and the opponent's."""
    return (position.black, position.white) if player == BLACK else (position.white, position.black)


class Carriers(System):
    """Claims from the finished chains upwards."""

    name = "carriers"

    def __init__(self, start: Game, result: str, misere: bool) -> None:
        if not isinstance(start, Hex) or misere or result == "draw" or may_be_swapped(start):
            raise Fault("carriers prove only a win or a loss, in normal play and without a swap.")
        self._start, self._winner = start, start.turn if result == "win" else 1 - start.turn
        self._claims: list[Claim] = []

    def read(self, line: Line) -> None:
        board = self._start.board
        match line:
            case ["chain", cells]:
                stones = subset(cells, board.cells, "cells")
                if not board.joins(self._winner, stones):
                    raise Fault("these cells do not join the winner's sides.")
                self._claims.append(Claim(stones, 0, False))
            case ["move", cell, number]:
                if (after := self._earlier(number)).first:
                    raise Fault(f"claim {number} needs a second move in a row.")
                self._claims.append(after.before(below(cell, board.size, "cell")))
            case ["answers", list(numbers)]:
                claims = [self._earlier(number) for number in numbers]
                unanswered = board.cells
                for claim in claims:
                    unanswered &= claim.carrier
                if unanswered:
                    raise Fault(f"the opponent's move {board.named(unanswered)[0]} has no answer.")
                self._claims.append(together(claims))
            case _:
                raise misshapen(line, self.name)

    def finish(self) -> None:
        stones, to_move = stones_of(self._start, self._winner), self._start.turn == self._winner
        if not self._claims or not self._claims[-1].holds_in(*stones, to_move):
            raise Fault("the last claim does not give the result for the start.")

    def _earlier(self, number: Any) -> Claim:
        return self._claims[below(number, len(self._claims), "earlier claim")]
