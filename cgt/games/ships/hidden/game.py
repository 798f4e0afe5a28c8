"""Games with hidden information: the position is what one player knows."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Hashable
from typing import Self

from cgt.games.ships.hidden.packing import Packing
from cgt.model.game import Game


class HiddenGame(Game):
    """A position in a game of hidden pieces, which must all be found by shooting at cells.

    The position is what one player knows, and a move is a shot together with its reply.
    `Battleship` and `Submarines` are games of this kind. The answer is odds, not a winner: `solve`
    gives `layouts`, the number of ways to place the pieces that fit the replies; `cover`, how many
    of those put a piece on each cell; and as `best_moves`, the names of the cells to shoot next.

    A subclass gives `cell_names`, `shot_cells` and `packing` besides the usual `options`.

    >>> import cgt
    >>> s = cgt.solve(cgt.Battleship(["A1 miss"], size="1x4", fleet=[2]))
    >>> s.layouts, s.cover, s.best_moves[0]
    (2, {'A1': 0, 'B1': 1, 'C1': 2, 'D1': 1}, 'C1')
    """

    __slots__ = ()

    _kind_ = "cgt.games.ships.hidden.kind"

    @property
    @abstractmethod
    def cell_names(self) -> tuple[str, ...]:
        """The name of each cell, in the order of their numbers."""

    @property
    @abstractmethod
    def shot_cells(self) -> int:
        """The cells shot so far, one bit each."""

    @abstractmethod
    def packing(self) -> Packing:
        """The places that the replies so far leave for each piece."""

    def news(self, piece: int) -> Hashable:
        """Hook: what the shooter is told on hitting the last of these cells; None for nothing."""
        return None

    def contradiction(self, fits: Callable[[Self], bool]) -> str:
        """Hook: why no layout fits. `fits` tells whether one fits a related position."""
        return "No layout fits these replies."
