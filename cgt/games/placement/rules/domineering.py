"""Domineering."""

from __future__ import annotations

import copy
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from cgt.base.errors import IllegalMove
from cgt.games.placement.rules.conflicts import Rule
from cgt.games.placement.rules.dominoes import Domino, DominoGame
from cgt.model.calls import Call
from cgt.model.game import player_index
from cgt.model.partizan import LEFT, PartizanGame


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Domineering(DominoGame, PartizanGame):
    """Place a domino on two empty cells: Left upright, Right across. Left moves first.

    The board is its rows and columns, or a picture with `#` for a filled cell.

    >>> Domineering(2, 3).play("b1-b2")
    Domineering('.#.|.#.', turn='Right')
    """

    turn: int

    _rule = Rule(dominoes=True)

    def __init__(
        self, rows: int | str = 4, columns: int | str | None = None, *, turn: int | str = LEFT
    ) -> None:
        DominoGame.__init__(self, rows, columns)
        self._set(turn=self._side(turn))

    def options_for(self, side: int) -> Iterator[tuple[Domino, Self]]:
        for domino in self._fitting(side):
            yield domino, self._with(domino, turn=1 - side)

    def step(self, text: str) -> tuple[Domino, Self]:
        domino = self._read_domino(text)
        if domino.direction != self.turn:
            ways = ("upright", "across")
            raise IllegalMove(
                f"{domino} lies {ways[domino.direction]}, but {self.to_move} plays "
                f"{ways[self.turn]}, as in {self._fitting(self.turn)[0]}."
            )
        return domino, self._with(domino, turn=1 - self.turn)

    def with_turn(self, player: str | int) -> Self:
        side = self._side(player)
        return self if side == self.turn else copy.copy(self)._set(turn=side)

    def _side(self, player: str | int) -> int:
        return player_index(self.players, player, ("vertical", "horizontal"))

    def _call_(self) -> Call:
        call = DominoGame._call_(self)
        if self.turn != LEFT:
            call.options["turn"] = "Right"
        return call
