"""The Grundy values of a user's heap rule. Nothing is known of its moves on larger heaps."""

from __future__ import annotations

import inspect
from collections.abc import Iterator
from typing import Any

from cgt.base.errors import InputError, LimitReached
from cgt.base.limits import checkpoint
from cgt.base.words import quote
from cgt.model.cache import Scratch
from cgt.model.entry import is_built_in
from cgt.model.functions import Rule
from cgt.model.impartial import ImpartialFunction, ImpartialGame
from cgt.solving import solve


class OwnRule:
    """An impartial function or class of one whole number, or one of the function's positions."""

    def __init__(self, game: Any) -> None:
        self.game = game.rule if isinstance(game, ImpartialFunction) else game
        self.title: str = self.game.__name__

    @staticmethod
    def fits(game: object) -> bool:
        if isinstance(game, type):
            return issubclass(game, ImpartialGame) and not is_built_in(game)
        return isinstance(game, Rule | ImpartialFunction)

    def position(self, heap: int) -> ImpartialGame:
        settings = dict(self.game.settings) if isinstance(self.game, Rule) else {}
        try:
            inspect.signature(self.game).bind(heap, **settings)
        except TypeError:
            position = None
        else:
            position = self.game(heap, **settings)
        if not isinstance(position, ImpartialGame):
            raise InputError(
                f"{quote(self.title)} is not an impartial game of one heap, so it has no sequence "
                "of Grundy values. cgt.table lists the values of any game."
            )
        if position.loopy:
            raise InputError(
                f"{quote(self.title)} is loopy, so a heap may have no Grundy value. cgt.table "
                "lists Smith's values."
            )
        return position

    def values(self, count: int) -> Iterator[int]:
        """Of the heaps from 0."""
        cache = Scratch()
        for heap in range(count):
            checkpoint()
            found = solve(self.position(heap), ask="value", cache=cache)
            if found.grundy is None:
                raise LimitReached(found.stopped or "time")
            yield found.grundy
