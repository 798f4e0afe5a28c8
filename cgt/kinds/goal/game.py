"""Games with a goal: the game ends in a win or a draw."""

from __future__ import annotations

import functools
from abc import abstractmethod
from collections.abc import Callable, Iterable
from contextvars import ContextVar
from typing import Any

from cgt.base.errors import RulesError
from cgt.base.words import quote
from cgt.model.game import Game, Move

Options = Callable[[Any], Iterable[tuple[Move, Any]]]

# A `winner` may itself look at the options, to see whether the player to move is stuck.
_judging: ContextVar[object] = ContextVar("judging", default=None)


class GoalGame(Game):
    """A position of a game that is won by reaching a goal, and drawn if nobody does.

    A subclass has a field or property `turn`, the index in `players` of the player to move, so a
    move may earn another. Its `key` must be equal only for positions with the same result for
    the player to move.

    >>> import cgt
    >>> cgt.Fifteens().play(5, 1, 4, 2, 6).winner()
    0
    """

    __slots__ = ()

    _kind_ = "cgt.kinds.goal.kind"

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        listed: Any = cls.options
        if not hasattr(listed, "past_the_goal") and listed is not GoalGame.options:
            cls.options = _until_won(listed)  # type: ignore[assignment]

    @abstractmethod
    def options(self) -> Iterable[tuple[Move, GoalGame]]:
        """Each legal move with the position that it leads to. Once the game is won, none count."""

    @abstractmethod
    def winner(self) -> int | None:
        """The index in `players` of whoever has reached the goal, or None."""


def _until_won(listed: Options) -> Options:
    @functools.wraps(listed)
    def options(position: GoalGame) -> Iterable[tuple[Move, GoalGame]]:
        if _judging.get() is position or winner_of(position) is None:
            return listed(position)
        return iter(())

    vars(options)["past_the_goal"] = listed
    return options


def winner_of(position: GoalGame) -> int | None:
    """What `winner` says, as 0, 1 or None. It may also give a player's name."""
    mark = _judging.set(position)
    try:
        winner: Any = position.winner()
    finally:
        _judging.reset(mark)
    if winner is None:
        return None
    if winner in (0, 1):
        return int(winner)
    if winner in position.players:
        return position.players.index(winner)
    raise bad_winner(position, winner)


def bad_winner(position: GoalGame, winner: object) -> RulesError:
    return RulesError(
        f"winner() gave {winner!r:.40} for {quote(repr(position), 80)}. It must give 0 if the "
        "first player has won, 1 if the second has, and otherwise None."
    )
