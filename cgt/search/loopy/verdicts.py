"""The best moves of a game with cycles, from each position's result and remoteness."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from typing import Any

from cgt.base.limits import checkpoint
from cgt.model.game import Move
from cgt.model.task import RESULT_NUMBERS, Result


class Verdicts(ABC):
    """What an analysis knows, whether Python or compiled code made it."""

    @abstractmethod
    def result(self, position: Any) -> Result:
        """A "win", a "loss" or a "draw"."""

    @abstractmethod
    def remoteness(self, position: Any) -> int | None:
        """The moves left if the winner hurries and the loser holds out; None in a draw."""

    @abstractmethod
    def can_repeat(self, position: Any) -> bool:
        """Whether play from here can go on for ever, with neither player giving anything away."""

    @abstractmethod
    def _options(self, position: Any) -> Iterable[tuple[Move, Any]]:
        """The position's own moves. A symmetric image may stand for it in the analysis."""

    @abstractmethod
    def _moves_again(self, position: Any, option: Any) -> bool:
        """Whether the same player is to move in the option."""

    @abstractmethod
    def _comes_back(self, position: Any, option: Any) -> bool:
        """Whether moves that keep the result lead from the option back to the position."""

    def best_moves(self, position: Any) -> list[Move]:
        """The moves that draw a drawn position, or that make progress in a won one.

        A winning move makes progress if it lowers the remoteness, or if the position cannot come
        back while the win is kept. So any choice among these ends the game, and where play cannot
        repeat they are all the winning moves. A lost position has no best move.
        """
        if self.result(position) == "loss":
            return []
        return [move for move, circles in self._circling(position) if not circles]

    def optimal_moves(self, position: Any) -> list[Move]:
        """The moves that draw, that win soonest, or that hold out longest."""
        return [move for move, _ in self.optimal_options(position)]

    def optimal_options(self, position: Any) -> list[tuple[Move, Any]]:
        """Those moves, each with the position that it leads to."""
        return [(move, option) for move, option, soonest in self._keeping(position) if soonest]

    def slower_moves(self, position: Any) -> list[Move]:
        """In a won position, the moves that keep the win but may lead round in a circle."""
        if self.result(position) != "win":
            return []
        return [move for move, circles in self._circling(position) if circles]

    def _circling(self, position: Any) -> Iterator[tuple[Move, bool]]:
        """The moves that keep the result, and whether each fails to make progress."""
        for move, option, soonest in self._keeping(position):
            yield move, not soonest and self._comes_back(position, option)

    def _keeping(self, position: Any) -> Iterator[tuple[Move, Any, bool]]:
        """The options that keep the result, and whether each is also optimal in remoteness."""
        result, remoteness = RESULT_NUMBERS[self.result(position)], self.remoteness(position)
        for move, option in self._options(position):
            checkpoint()
            wanted = result if self._moves_again(position, option) else -result
            if RESULT_NUMBERS[self.result(option)] == wanted:
                yield move, option, remoteness is None or self.remoteness(option) == remoteness - 1
