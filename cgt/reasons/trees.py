"""A small game tree, on which a simple strategy is proved by playing it against every reply."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress

from cgt.base.errors import InputError
from cgt.base.limits import checkpoint
from cgt.model.claims import position_key
from cgt.model.game import Game, Move, watched
from cgt.model.kinds import kind_of
from cgt.search.results import at_the_end

Choice = Callable[[Game, Move], Sequence[Move]]

_MOST_OPTIONS = 30_000
_MOST_STEPS = 200_000
_LONGEST_GAME = 120


class OutOfReach(Exception):
    """The tree is too large or too deep, or the players do not alternate."""


class Tree:
    """The positions met so far. Its limits count work, so every machine finds the same reasons.

    With `draws`, a draw is as good as a win for the hero.
    """

    def __init__(self, misere: bool = False, draws: bool = False) -> None:
        self.misere, self.draws = misere, draws
        self._options: dict[Game, dict[Move, Game]] = {}
        self._shared: dict[Game, Game] = {}
        self._worths: dict[object, int] = {}
        self._listed = self._steps = 0

    def options(self, position: Game) -> dict[Move, Game]:
        """A position's options by move."""
        self._steps += 1
        if self._steps > _MOST_STEPS:
            raise OutOfReach
        if (found := self._options.get(position)) is None:
            checkpoint()
            found = {}
            for move, option in watched(position.options(), position):
                self._listed += 1
                if self._listed > _MOST_OPTIONS or move in found or moves_again(position, option):
                    raise OutOfReach
                found[move] = self._shared.setdefault(option, option)
            self._options[position] = found
        return found

    def rest(self) -> None:
        """Allow as many steps again, for another kind of argument."""
        self._steps = 0

    def ending(self, position: Game) -> int:
        """Of a finished game: 1, 0 or -1 as the player to move has won, drawn or lost."""
        return at_the_end(position, self.misere)

    def worth(self, position: Game, depth: int = 0) -> int:
        """Likewise of any position, with best play."""
        key = position_key(position), position.mover
        if key not in self._worths:
            if depth > _LONGEST_GAME:
                raise OutOfReach
            options = self.options(position)
            best = -1 if options else self.ending(position)
            for option in options.values():
                best = max(best, -self.worth(option, depth + 1))
                if best == 1:
                    break
            self._worths[key] = best
        return self._worths[key]

    def is_good(self, left: Game) -> bool:
        """Whether the hero may leave this position to the opponent."""
        return self.worth(left) <= (0 if self.draws else -1)

    def finishers(self, position: Game) -> list[Move]:
        """The moves that win at once."""
        options = self.options(position).items()
        return [m for m, option in options if option.is_over and self.ending(option) < 0]

    def holds(self, left: Game, choose: Choice) -> bool:
        """Whether the hero, having left this position, does well with each of the choices."""
        known: dict[Game, bool] = {}
        enough = 0 if self.draws else 1

        def safe(position: Game, depth: int) -> bool:
            if depth > _LONGEST_GAME:
                raise OutOfReach
            if position not in known:
                options = self.options(position)
                known[position] = (
                    all(answered(option, move, depth) for move, option in options.items())
                    if options
                    else -self.ending(position) >= enough
                )
            return known[position]

        def answered(position: Game, last: Move, depth: int) -> bool:
            if not (options := self.options(position)):
                return self.ending(position) >= enough
            chosen = choose(position, last)
            return bool(chosen) and all(safe(options[move], depth + 2) for move in chosen)

        return safe(left, 0)


def moves_again(position: Game, after: Game) -> bool:
    """Whether the move between two positions earned another."""
    return kind_of(position).moves_again(position, after) and not after.is_over


def after_move(position: Game, move: Move | None) -> Game:
    """The position after one of its own moves, or itself after None."""
    if move is None:
        return position
    with suppress(InputError):  # a user's game may write two moves alike
        found, option = position.read(move)
        if found == move:
            return option
    return next(option for found, option in position.options() if found == move)


def quickest(position: Game, moves: Sequence[Move]) -> Move:
    """One of these moves that ends the game, or else the first."""
    return next((move for move in moves if after_move(position, move).is_over), moves[0])
