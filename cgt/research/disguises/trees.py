"""A whole game tree, with equal subtrees given one number."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Generator, Hashable, Iterator
from typing import Any

from cgt.base.errors import TooLarge
from cgt.base.limits import checkpoint
from cgt.model.functions import hashable
from cgt.model.game import Game, Move
from cgt.model.kinds import kind_of
from cgt.model.partizan import LEFT, RIGHT, PartizanGame
from cgt.model.sums import options_for
from cgt.research.strategies import keeps_turn
from cgt.search.core import evaluate
from cgt.solving import solve


class Tree:
    """Every position of a game by number, from 0, each with its options and its form.

    Positions have one form if their sets of options do. `forms` numbers those of both games.
    An option has a side: in a partizan game, whether it is `left`'s or the other player's; and
    otherwise, whether the move earns another.
    """

    def __init__(self, start: Game, forms: dict[Hashable, int], most: int, left: int | None):
        self.start, self.left = start, left
        self.options: list[dict[Move, dict[int, int]]] = []  # move, then side, then position
        self.forms: list[int] = []
        self.lengths: list[int] = []  # of the longest play from each position
        numbers: dict[Game, int] = {}

        def visit(position: Game) -> Generator[Game, int, int]:
            number = len(self.options)
            if number >= most:
                raise TooLarge(
                    f"{start} has more than {most:,} positions. Start from a smaller one, or "
                    "raise `most`."
                )
            options: dict[Move, dict[int, int]] = {}
            self.options.append(options)
            self.forms.append(-1)
            self.lengths.append(0)
            reached = set()
            for side, move, after in self._options(position):
                hashable(after)
                options.setdefault(move, {})[side] = child = yield after
                reached.add((side, self.forms[child]))
                self.lengths[number] = max(self.lengths[number], self.lengths[child] + 1)
            self.forms[number] = forms.setdefault(
                frozenset(reached) or _ending(position), len(forms)
            )
            return number

        hashable(start)
        evaluate(start, visit, numbers, self._key)

    def _key(self, position: Game) -> Game:
        sided = self.left is not None and isinstance(position, PartizanGame)
        return position.with_turn(LEFT) if sided else position  # type: ignore[attr-defined]

    def _options(self, position: Game) -> Iterator[tuple[int, Move, Game]]:
        if self.left is None:
            for move, after in position.options():
                yield keeps_turn(position, after), move, after
            return
        for side in (LEFT, RIGHT):
            for move, after in options_for(position, side):
                yield side ^ self.left, move, after

    def option(self, number: int, position: Game, move: Move, after: Game) -> tuple[int, int]:
        """The side of a move that is played, and the number of the position that it reaches."""
        side = keeps_turn(position, after) if self.left is None else position.mover ^ self.left
        return side, self.options[number][move][side]

    def move_to(self, number: int, side: int, form: int) -> Move:
        options = self.options[number].items()
        return next(move for move, to in options if side in to and self.forms[to[side]] == form)

    def footprints(self) -> dict[Move, frozenset[Any]]:
        """For each move, the forms between which it is played. Its twin has the same."""
        found = defaultdict(set)
        for form, options in zip(self.forms, self.options, strict=True):
            checkpoint()
            for move, sides in options.items():
                found[move].add(
                    (form, *((side, self.forms[to]) for side, to in sorted(sides.items())))
                )
        return {move: frozenset(steps) for move, steps in found.items()}


def _ending(position: Game) -> Hashable:
    if kind_of(position).last_move_wins:
        return "loss", None
    solution = solve(position, ask="result,value")
    return solution.result, solution.margin
