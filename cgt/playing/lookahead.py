"""Choosing a move where nothing is proved, in any game: look a few moves ahead, then play on.

An alpha-beta search, one move deeper each time, keeps the moves that do best as far as it sees: the
quickest win, the slowest loss, or the greatest lead. Random games then choose among those.
"""

from __future__ import annotations

import contextlib
import math
from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random

from cgt.base.errors import LimitReached
from cgt.base.limits import checkpoint, limits
from cgt.model.game import Game
from cgt.model.kinds import kind_of

MOST_OPTIONS = 2000  # a stack of 10**100 has more moves than can be looked at
WIN_IN_TWO = 3  # moves to look ahead: ours, the reply and ours again

_MOST_SECONDS_FOR_A_WIN_IN_TWO = 5.0
_GLANCE = 0.5  # seconds
_LONGEST_LINE, _LONGEST_RANDOM_GAME = 60, 400
_WON = 10**15  # more than any lead; a quicker win is worth more


def promising(
    position: Game, options: Sequence[Game], misere: bool, seconds: float, rng: Random
) -> int:
    """The index of the option that looks best, after about so many seconds."""
    kept = _best_ahead(position, options, misere, seconds / 2)
    wins = dict.fromkeys(kept, 0)
    with contextlib.suppress(LimitReached), limits(seconds / 2):
        while len(kept) > 1:  # Only whole rounds count, so that every move has the same tries.
            found = {i: _played_out(position, options[i], misere, rng) for i in kept}
            wins = {i: wins[i] + found[i] for i in kept}
    return max(kept, key=lambda index: (wins[index], rng.random()))


def quickest_wins(position: Game, winning: Sequence[Game], misere: bool) -> list[int]:
    """Of some winning options, the indices of those that win in one or two, or else of them all."""
    search = _Lookahead(position, winning, misere)
    with contextlib.suppress(LimitReached), limits(_GLANCE):
        search.deepen(WIN_IN_TWO)
    return search.best


def _best_ahead(position: Game, options: Sequence[Game], misere: bool, seconds: float) -> list[int]:
    """The indices of the options that do best, as far ahead as there is time to look.

    In a game with a goal, the search for a win in two is given longer, if it needs that.
    """
    search = _Lookahead(position, options, misere)
    if kind_of(position).has_goal:
        with contextlib.suppress(LimitReached), limits(_MOST_SECONDS_FOR_A_WIN_IN_TWO):
            search.deepen(WIN_IN_TWO)
    with contextlib.suppress(LimitReached), limits(seconds):
        search.deepen(_LONGEST_LINE)
    return search.best


class _Lookahead:
    """Iterative deepening from one position. `best` is that of the last depth that was finished."""

    def __init__(self, position: Game, options: Sequence[Game], misere: bool) -> None:
        self._position, self._options, self._misere = position, options, misere
        self._kind, self._depth = kind_of(position), 0
        self._is_settled = False
        self.best = list(range(len(options)))

    def deepen(self, most: int) -> None:
        while self._depth < most and not self._is_settled:
            self._depth += 1
            self._is_settled = True  # until a line is cut short
            top, best = -math.inf, list[int]()
            for index in dict.fromkeys([*self.best, *range(len(self._options))]):
                option = self._options[index]
                worth = self._after(self._position, option, self._depth, top - 1, math.inf, 1)
                if worth >= top:
                    top, best = worth, [*best, index] if worth == top else [index]
            self.best = best
            self._is_settled |= abs(top) > _WON // 2 or len(self._options) == 1

    def _after(
        self, position: Game, option: Game, depth: int, alpha: float, beta: float, length: int
    ) -> float:
        """The worth of a move to the player who makes it. A further turn uses up no depth."""
        if self._kind.moves_again(position, option):
            return self._worth(option, depth, alpha, beta, length)
        return -self._worth(option, depth - 1, -beta, -alpha, length)

    def _worth(self, position: Game, depth: int, alpha: float, beta: float, length: int) -> float:
        checkpoint()
        if position.is_over:
            if self._kind.for_points:
                return self._kind.lead(position)
            return _ending(position, self._misere) * (_WON - length)
        if depth == 0 or length == _LONGEST_LINE:
            self._is_settled = False
            return self._kind.lead(position)
        best = -math.inf
        for option in _options_of(position):
            best = max(
                best, self._after(position, option, depth, max(alpha, best), beta, length + 1)
            )
            if best >= beta:
                break
        return best


def _options_of(position: Game) -> Iterator[Game]:
    return (option for _, option in islice(position._searched_options_(), MOST_OPTIONS))


def _ending(position: Game, misere: bool) -> int:
    """The result for the player to move, who has no move."""
    result = kind_of(position).ending(position)
    return -result if misere else result


def _played_out(position: Game, option: Game, misere: bool, rng: Random) -> int:
    """The result, or the margin, of a move to this option and random moves after it."""
    sign = 1
    for _ in range(_LONGEST_RANDOM_GAME):
        checkpoint()
        sign = sign if kind_of(position).moves_again(position, option) else -sign
        position = option
        if not (options := list(_options_of(position))):
            return sign * (kind_of(position).lead(position) or _ending(position, misere))
        option = rng.choice(options)
    return sign * kind_of(position).lead(position)
