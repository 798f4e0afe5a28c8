"""Scoring games: the position says who moves, and the higher score wins."""

from __future__ import annotations

import operator
from abc import abstractmethod
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, overload

from cgt.base.errors import RulesError
from cgt.base.words import quote
from cgt.model.functions import FunctionPosition, Rule, decorate
from cgt.model.game import Game, Move, player_index, watched


class Total(NamedTuple):
    """The payoff of a game that is played for one number. It is the lead of `raiser`.

    Such a class has one as `total`, and the kind in `totals.py`.
    """

    raiser: int
    """The index in `players` of the player who wants it high. The other wants it low."""
    unit: str = "point"


class ScoringGame(Game):
    """A position of a game played for points.

    A subclass has a field `turn`, the index in `players` of the player to move, so a move may
    earn another. Its `key` may leave out the score so far, and the turn too if both players
    have the same moves.

    >>> import cgt
    >>> position = cgt.DotsAndBoxes(1, 2).play("a1-b1", "a1-a2", "a2-b2", "b1-b2")
    >>> position.score(), position.to_move
    ((0, 1), 'second player')
    """

    __slots__ = ()

    _kind_ = "cgt.kinds.scoring.kind"

    @abstractmethod
    def options(self) -> Iterable[tuple[Move, ScoringGame]]: ...

    @abstractmethod
    def score(self) -> tuple[int, int]:
        """The points so far, in the order of `players`."""


def score_of(position: ScoringGame) -> tuple[int, int]:
    """A position's `score()`, or an error that says what it must be."""
    score = position.score()
    try:
        first, second = map(operator.index, score)
    except (TypeError, ValueError):
        raise RulesError(
            f"The score of {quote(repr(position), 80)} is {quote(repr(score))}. It must be two "
            "whole numbers, one for each player, as in: return first, second"
        ) from None
    return first, second


def lead(position: ScoringGame, player: int) -> int:
    """How many points a player is ahead by so far."""
    first, second = score_of(position)
    return second - first if player else first - second


@dataclass(frozen=True, slots=True, repr=False)
class ScoringFunction(FunctionPosition, ScoringGame):
    """A position of a game made with `scoring`."""

    points: tuple[int, int] = (0, 0)
    turn: int = 0

    def score(self) -> tuple[int, int]:
        return self.points

    def with_score(self, first: int, second: int, turn: int | str = 0) -> ScoringFunction:
        """The same position part-way through a game: these points so far, and this turn."""
        points = operator.index(first), operator.index(second)
        return ScoringFunction(self.rule, self.state, points, player_index(self.players, turn))

    def options(self) -> Iterator[tuple[Move, ScoringFunction]]:
        first, second = self.points
        for move, (won, state, again) in self._named_moves().items():
            points = (first, second + won) if self.turn else (first + won, second)
            turn = self.turn if again else 1 - self.turn
            yield move, ScoringFunction(self.rule, state, points, turn)

    def key(self) -> Hashable:
        return self.rule, self.state

    def _named_moves(self) -> dict[Move, tuple[int, Hashable, bool]]:
        """A move without a name is called by the position that it reaches."""
        returned = self.rule.call(self.state)
        if isinstance(returned, Mapping):
            return {name: self._checked(move) for name, move in returned.items()}
        if not isinstance(returned, Iterable) or isinstance(returned, str):
            raise self._misshapen(returned)
        moves = dict.fromkeys(map(self._checked, watched(returned, self)))
        ways = Counter(state for _, state, _ in moves)
        named = {}
        for won, state, again in moves:
            name = (
                state if ways[state] == 1 else f"{state} for {won}{' and again' if again else ''}"
            )
            named[name] = won, state, again
        return named

    def _checked(self, move: Any) -> tuple[int, Hashable, bool]:
        shaped = isinstance(move, tuple | list) and len(move) in (2, 3)
        if not shaped or not hasattr(move[0], "__index__"):
            raise self._misshapen(move)
        again = move[2] if len(move) == 3 else False
        if again not in (True, False):
            raise self._misshapen(move)
        return operator.index(move[0]), self.rule.following(self.state, move[1]), bool(again)

    def _misshapen(self, given: object) -> RulesError:
        return RulesError(
            f"{FunctionPosition.__repr__(self)} gave {quote(repr(given))}. It must return a list "
            "of moves, each (points, position), or (points, position, True) to move again. "
            "Points are whole numbers."
        )

    def __repr__(self) -> str:
        start = FunctionPosition.__repr__(self)
        if self.points == (0, 0) and not self.turn:
            return start
        return f"{start}.with_score({self.points[0]}, {self.points[1]}, turn={self.turn})"

    def __str__(self) -> str:
        so_far = " at {} to {}".format(*self.points) if any(self.points) else ""
        return FunctionPosition.__repr__(self) + so_far


@overload
def scoring(
    function: Callable[..., Any], *, picture: Callable[..., Any] | None = None, loopy: bool = False
) -> Rule[ScoringFunction]: ...
@overload
def scoring(
    *, picture: Callable[..., Any] | None = None, loopy: bool = False
) -> Callable[[Callable[..., Any]], Rule[ScoringFunction]]: ...
def scoring(
    function: Callable[..., Any] | None = None,
    *,
    picture: Callable[..., Any] | None = None,
    loopy: bool = False,
) -> Any:
    """Make a game for points from a function that lists the moves, the same for both players.

    A move is `(points, position)`, or `(points, position, True)` if the player then moves
    again. To name the moves, return a dict from names to moves.

    `picture` is a function of the same arguments that returns a `Diagram`.

    With `loopy`, a position may come back with the same lead, and endless play is a draw.

    >>> import cgt
    >>> @cgt.scoring
    ... def coins(row):
    ...     return {"left": (row[0], row[1:]), "right": (row[-1], row[:-1])} if row else {}
    >>> solution = cgt.solve(coins((2, 9, 1, 1)))
    >>> solution.margin, solution.best_moves
    (7, ['right'])
    """
    return decorate(function, ScoringFunction, picture, loopy=loopy)
