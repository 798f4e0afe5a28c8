"""Positions of board games that the last move does not decide: those with a goal or a score."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import lru_cache
from operator import getitem
from typing import Any, ClassVar, Self

from cgt.base.errors import InputError
from cgt.base.words import quote
from cgt.boards import Board
from cgt.kinds.goal.game import GoalGame
from cgt.kinds.scoring.game import ScoringGame
from cgt.model.calls import Call
from cgt.model.game import Game, player_index
from cgt.rulesets.geometry import Geometry, Position
from cgt.rulesets.goals import is_ready_made
from cgt.rulesets.isomorphism import graph_key
from cgt.rulesets.positions import BoardPosition, as_data
from cgt.rulesets.rule import BoardRule, Move
from cgt.rulesets.typed_moves import find_move

_MOST_CELLS_WITH_IMAGES = 256
_set = object.__setattr__


class Contest(BoardPosition):
    """A position that knows whose turn it is, even if both players have the same moves."""

    __slots__ = ()

    players: ClassVar[tuple[str, str]] = ("Left", "Right")

    def __init_subclass__(cls, **options: Any) -> None:
        """A user's subclass may have other rules, so it does without what was written for these."""
        super().__init_subclass__(**options)
        if "rule" in vars(cls) or not hasattr(cls, "rule"):
            return
        base = GoalBoard if issubclass(cls, GoalBoard) else ScoringBoard
        setattr(cls, "_searched_options_", cls.options)  # noqa: B010
        for name in ("is_over", "step", "key"):
            if getattr(cls, name) in (getattr(base, name), getattr(BoardPosition, name)):
                setattr(cls, name, vars(Game)[name])

    @property
    def turn(self) -> int:
        """0 if the first of `players` is to move, 1 if the second is."""
        return self._side

    @property
    def mover(self) -> int:
        return self._side

    def with_turn(self, player: str | int) -> Self:
        """The same pieces, with this player to move."""
        side = player_index(self.players, player, ("Left", "Right"))
        return self if side == self._side else self.with_cells(self.cells, side)

    def after(self, move: Move) -> Self:
        """The position after one of the rule's moves."""
        raise NotImplementedError

    def successors(self) -> Iterator[Self]:
        """The options without their names, which is quicker. One may come twice."""
        return map(self.after, self.rule.moves(self.cells, self._side))

    def _searched_options_(self) -> Iterable[tuple[Hashable, Game]]:
        if self._state_().get("won"):
            return ()
        moves = self.rule.moves(self.cells, self._side)
        return ((move.actions[:1], self.after(move)) for move in moves)

    def step(self, text: str) -> tuple[str, Self]:
        named = find_move(self, text)
        return named.text, self.after(named.move)

    def key(self) -> Hashable:
        if self.rule.symmetry is None:
            return as_data(self.cells), self._view
        if self.board is not None:
            return graph_key(self.rule, self.cells), self._view
        return _filer(self.rule, self.cells.geometry)(self.cells, self._side)

    def _exact_key_(self) -> Hashable:
        return as_data(self.cells), self._view

    @property
    def _view(self) -> int:
        """The side to move, as far as it matters to the mover's result."""
        return 0 if self.rule.impartial and self.rule.is_even_handed else self._side

    def _named_options(self) -> Iterator[tuple[str, Self]]:
        return ((named.text, self.after(named.move)) for named in self.named_moves(self._side))

    def _fill_in(self, cells: Position, board: Board | None, side: int) -> Self:
        _set(self, "cells", cells)
        _set(self, "board", board)
        _set(self, "_side", side)
        return self


class GoalBoard(Contest, GoalGame):
    """A position of a board game with a goal, or in which a player with no move need not lose."""

    __slots__ = ("won",)

    won: bool
    """Whether the last move reached the goal. The loser is then the player to move."""

    def __init__(self, *arguments: Any, won: bool | None = None, **options: Any) -> None:
        super().__init__(*arguments, **options)
        if "turn" not in options and self._looks_won_by_left:
            self._fill_in(self.cells, self.board, 1)
        if won is not None:
            _set(self, "won", bool(won))

    def options(self) -> Iterator[tuple[str, Self]]:
        return self._named_options()

    def successors(self) -> Iterator[Self]:
        return iter(()) if self.won else super().successors()

    def after(self, move: Move) -> Self:
        won = self.rule.reaches_goal(move.position, self._side)
        side = self._side if move.again and not won else 1 - self._side
        option = Contest._fill_in(object.__new__(type(self)), move.position, self.board, side)
        _set(option, "won", won)
        return option

    def winner(self) -> int | None:
        if self.won:
            return 1 - self._side
        if self.rule.stuck == "draw" or next(self.rule.moves(self.cells, self._side), None):
            return None
        return {"loss": 1 - self._side, "win": self._side, "left": 0, "right": 1}[self.rule.stuck]

    @property
    def is_over(self) -> bool:
        return self.won or super().is_over

    def key(self) -> Hashable:
        return super().key(), self.won

    def _exact_key_(self) -> Hashable:
        return super()._exact_key_(), self.won

    def _fill_in(self, cells: Position, board: Board | None, side: int) -> Self:
        super()._fill_in(cells, board, side)
        _set(self, "won", self._looks_won)
        return self

    @property
    def _looks_won(self) -> bool:
        """A position that is set up is judged as if the other player had just moved, unless it is
        the board before any move."""
        reached = self.rule.reaches_goal(self.cells, 1 - self._side)
        return reached and (self._side == 1 or not self.setup.is_unplayed(self.cells))

    @property
    def _looks_won_by_left(self) -> bool:
        """Whether Left is to move, but has a finished line or shape, as in a game that is over."""
        is_plain = is_ready_made(self.rule.goal) and not self.rule.impartial
        return (
            is_plain and not self._side and not self.won and self.rule.reaches_goal(self.cells, 0)
        )

    def _state_(self) -> dict[str, Any]:
        return {"won": self.won}

    def _call_(self) -> Call:
        call = super()._call_()
        if self._looks_won_by_left:
            call.options["turn"] = "Left"
        if self.won != self._looks_won:
            call.options["won"] = self.won
        return call


class ScoringBoard(Contest, ScoringGame):
    """A position of a board game for points."""

    __slots__ = ("points",)

    points: tuple[int, int]

    def __init__(self, *arguments: Any, score: Any = None, **options: Any) -> None:
        super().__init__(*arguments, **options)
        if score is not None:
            _set(self, "points", _two_numbers(score))

    def options(self) -> Iterator[tuple[str, Self]]:
        return self._named_options()

    def after(self, move: Move) -> Self:
        side = self._side if move.again else 1 - self._side
        option = Contest._fill_in(object.__new__(type(self)), move.position, self.board, side)
        (first, second), lost = self.points, move.conceded if self.rule.scoring is True else 0
        won = move.points + lost
        earner = self.rule.earner(self._side)
        _set(
            option,
            "points",
            (first + lost, second + won) if earner else (first + won, second + lost),
        )
        return option

    def score(self) -> tuple[int, int]:
        return self.points

    def with_cells(self, cells: Position, side: int = 0) -> Self:
        position = super().with_cells(cells, side)
        _set(position, "points", self.points)
        return position

    def _fill_in(self, cells: Position, board: Board | None, side: int) -> Self:
        _set(self, "points", (0, 0))
        return super()._fill_in(cells, board, side)

    def _state_(self) -> dict[str, Any]:
        return {"points": self.points}

    def _call_(self) -> Call:
        call = super()._call_()
        if self.points != (0, 0):
            call.options["score"] = "{},{}".format(*self.points)
        return call


@lru_cache(maxsize=256)
def _filer(rule: BoardRule, grid: Geometry) -> Callable[[Position, int], Hashable]:
    """A quick key for the positions on one grid: the least of their images on that same grid.

    A position is packed into one number, and all its images side by side into another. A table for
    each byte of the first holds that byte's share of the second.
    """
    size, shape = grid.size, as_data(Position(grid, 0, 0, 0))
    is_even = rule.is_even_handed
    takes_movers_view = is_even and not rule.impartial
    renumberings = _renumberings(rule, grid) if size <= _MOST_CELLS_WITH_IMAGES else []
    width, length = 2 * size, (2 * size + 7) // 8
    shifts, mask = range(0, width * len(renumberings), width), (1 << width) - 1
    tables = [[0] for _ in range(length if renumberings else 0)]
    for bit in range(width if renumberings else 0):
        half, cell = divmod(bit, size)
        images = zip(shifts, renumberings, strict=True)
        share = sum(1 << (shift + half * size + places[cell]) for shift, places in images)
        tables[bit // 8] += [known | share for known in tables[bit // 8]]

    def key(position: Position, side: int) -> Hashable:
        _, first, second, empty = position
        if side and takes_movers_view:
            first, second = second, first
        least = first | empty | ((second | empty) << size)
        images = sum(map(getitem, tables, least.to_bytes(length, "little")))
        for shift in shifts:
            if (image := (images >> shift) & mask) < least:
                least = image
        return shape, least, 0 if is_even else side

    return key


def _renumberings(rule: BoardRule, grid: Geometry) -> list[tuple[int, ...]]:
    """Where each cell goes, in each claimed symmetry that moves some and keeps the players."""
    alone = (Position(grid, 1 << cell, 0, grid.all ^ (1 << cell)) for cell in range(grid.size))
    found = {
        tuple(image.position.left.bit_length() - 1 for image in images)
        for images in zip(*map(rule.images, alone), strict=True)
        if images[0].position.geometry == grid and not images[0].negates
    }
    return sorted(found - {tuple(range(grid.size))})


def _two_numbers(score: Any) -> tuple[int, int]:
    try:
        first, second = (
            int(str(n)) for n in (score.split(",") if isinstance(score, str) else score)
        )
    except (TypeError, ValueError):
        raise InputError(
            f"The score is two whole numbers, one for each player, as in 3,1. Not {quote(score)}."
        ) from None
    return first, second
