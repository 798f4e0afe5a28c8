"""Checks on a user's own class, for mistakes that a search would turn into a wrong answer."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from random import Random
from typing import Any

from cgt.base.errors import RulesError
from cgt.base.limits import checkpoint
from cgt.base.words import quote
from cgt.model.cache import Cache
from cgt.model.entry import is_built_in
from cgt.model.game import Game
from cgt.model.kinds import kind_of

TRIAL_GAMES = 6
_MOVES, _CHOICES = 60, 30


class _Tried:
    """The classes that have passed their trials. These are no results, so they do not count."""

    def __init__(self) -> None:
        self.classes: set[type] = set()


def try_out(start: Game, cache: Cache) -> None:
    """Raise `RulesError` if a few random games show a user's class to break its kind's contract."""
    tried = cache.table("classes tried", _Tried).classes
    if type(start) not in tried and not is_built_in(start):
        _try_out(start)
        tried.add(type(start))


def _try_out(start: Game) -> None:
    cls: Any = type(start)
    kind_of(start).check(start)
    if isinstance(cls.is_over, property) and cls.is_over is not vars(Game)["is_over"]:
        for position in random_play(start):
            if position.is_over and next(iter(position.options()), None):
                raise RulesError(
                    f"{quote(repr(position), 80)} is over by its is_over, but still has moves. "
                    "List no options once the game is over."
                )


def random_play(start: Game) -> Iterator[Any]:
    """The positions of a few random games, which go on past any goal."""
    rng = Random(0)
    for _ in range(TRIAL_GAMES):
        position = start
        for _ in range(_MOVES):
            checkpoint()
            yield position
            listed = type(position).options
            options = list(islice(getattr(listed, "past_the_goal", listed)(position), _CHOICES))
            if not options:
                break
            position = rng.choice(options)[1]
