"""The values or outcomes of a user's heap rule. Nothing is known of its moves on larger heaps."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterator
from typing import Any

from cgt.base.errors import InputError, LimitReached
from cgt.base.limits import checkpoint
from cgt.base.words import quote
from cgt.model.cache import Scratch
from cgt.model.entry import is_built_in
from cgt.model.functions import FunctionPosition, Rule
from cgt.model.game import Game
from cgt.model.impartial import ImpartialGame
from cgt.model.partizan import PartizanGame
from cgt.research.outcomes import outcome_class
from cgt.rulesets.positions import BoardPosition
from cgt.solving import solve


class OwnRule:
    """A function or class of one whole number, or one of the function's positions."""

    def __init__(self, game: Any) -> None:
        self.game = game.rule if isinstance(game, FunctionPosition) else game
        self.title: str = self.game.__name__
        self.first = int(isinstance(game, type) and issubclass(game, BoardPosition))
        """The least heap that the game has. A row of cells has at least one."""

    @staticmethod
    def fits(game: object) -> bool:
        if isinstance(game, type):
            return issubclass(game, ImpartialGame | PartizanGame) and not is_built_in(game)
        return isinstance(game, Rule | FunctionPosition)

    def position(self, heap: int) -> Game:
        settings = dict(self.game.settings) if isinstance(self.game, Rule) else {}
        try:
            inspect.signature(self.game).bind(heap, **settings)
        except TypeError:
            position = None
        else:
            position = self.game(heap, **settings)
        if not isinstance(position, ImpartialGame | PartizanGame):
            raise InputError(
                f"{quote(self.title)} is not an impartial game of one heap, nor a partizan one, so "
                "it has no sequence. cgt.table lists the values of any game."
            )
        return position

    def values(self, count: int) -> Iterator[int]:
        """Of the heaps from 0."""
        cache = Scratch()
        for heap in range(count):
            checkpoint()
            position = self.position(max(heap, self.first))
            if position.loopy or not isinstance(position, ImpartialGame):
                raise InputError(
                    f"{quote(self.title)} is {'loopy' if position.loopy else 'partizan'}, so a "
                    "heap may have no Grundy value. cgt.table lists its values."
                )
            if heap < self.first:
                yield 0
                continue
            found = solve(position, ask="value", cache=cache)
            if found.grundy is None:
                raise LimitReached(found.stopped or "time")
            yield found.grundy


def outcomes(
    position: Callable[[int], Game], first: int, count: int, misere: bool
) -> Iterator[str]:
    """The outcome classes of the heaps from 0. In a heap below `first`, nobody can move."""
    cache = Scratch()
    for heap in range(count):
        checkpoint()
        if heap < first:
            yield "N" if misere else "P"
        else:
            yield outcome_class(position(heap), misere, "auto", cache)[0]
