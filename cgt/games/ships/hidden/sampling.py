"""Estimate the counts of a packing that is too large to count.

Each sample places the pieces one by one, first on the required cells, choosing evenly among
the places still free. A layout is weighted by one over its chance of being built, so the mean
weight is an unbiased estimate of the number of layouts, and likewise for each cell (Knuth's
estimator of the size of a search tree).
"""

from __future__ import annotations

from fractions import Fraction
from math import factorial, prod, sqrt
from random import Random

from cgt.base.bits import bits
from cgt.base.limits import checkpoint
from cgt.games.ships.hidden.packing import Packing


class Sampler:
    """Running sums over weighted samples. Sets of placements are integers, one bit each."""

    def __init__(self, packing: Packing, rng: Random) -> None:
        self._rng = rng
        self._copies = [group.copies for group in packing.groups]
        self._orders = prod(map(factorial, self._copies))
        self._places = [(g, p) for g, group in enumerate(packing.groups) for p in group.placements]
        self._cells = [tuple(bits(placement.cells)) for _, placement in self._places]
        self._of_group = [0] * len(packing.groups)
        self._on_cell = [0] * packing.size
        for index, (group, _) in enumerate(self._places):
            self._of_group[group] |= 1 << index
            for cell in self._cells[index]:
                self._on_cell[cell] |= 1 << index
        self._spared = []
        for _, placement in self._places:
            clashing = 0
            for cell in bits(placement.blocks):
                clashing |= self._on_cell[cell]
            self._spared.append(~clashing)
        self._required = list(packing.covering())
        self.samples = 0
        self._sum = self._squares = 0
        self._cell_sums = [0] * packing.size
        self._cell_squares = [0] * packing.size

    def _pick(self, choices: int) -> int:
        """One member of a set, evenly, by halving."""
        rank, index, width = self._rng.randrange(choices.bit_count()), 0, choices.bit_length()
        while width > 1:
            half = (width + 1) >> 1
            low = choices & ((1 << half) - 1)
            if rank < (below := low.bit_count()):
                choices = low
            else:
                rank, index, choices = rank - below, index + half, choices >> half
            width = half
        return index

    def _build(self) -> tuple[int, list[int]]:
        """A layout's placements and its weight, with like pieces told apart; 0 at a dead end."""
        left, free, covered, weight = self._copies.copy(), -1, 0, 1
        chosen: list[int] = []
        while True:
            cell = next((cell for cell in self._required if not (covered >> cell) & 1), None)
            if cell is not None:
                choices = free & self._on_cell[cell]
            elif any(left):
                choices = free & next(s for s, n in zip(self._of_group, left, strict=True) if n)
            else:
                return weight, chosen
            if not choices:
                return 0, []
            chosen.append(index := self._pick(choices))
            group, placement = self._places[index]
            # Any of the like pieces still in hand could be the one on a required cell.
            weight *= choices.bit_count() * (1 if cell is None else left[group])
            left[group] -= 1
            if not left[group]:
                free &= ~self._of_group[group]
            free &= self._spared[index]
            covered |= placement.cells

    def sample(self, times: int) -> None:
        """Add this many samples."""
        for _ in range(times):
            checkpoint()
            weight, chosen = self._build()
            square = weight * weight
            self.samples += 1
            self._sum += weight
            self._squares += square
            for index in chosen:
                for cell in self._cells[index]:
                    self._cell_sums[cell] += weight
                    self._cell_squares[cell] += square

    @property
    def worth(self) -> float:
        """How many evenly drawn layouts would tell as much as the weighted ones."""
        return self._sum**2 / self._squares if self._squares else 0.0

    def _scaled(self, total: int) -> int:
        return round(Fraction(total, self.samples * self._orders))

    def layouts(self) -> int:
        """The estimated number of layouts."""
        return self._scaled(self._sum)

    def cover(self) -> list[int]:
        """The estimated number of layouts with a piece on each cell."""
        return [self._scaled(total) for total in self._cell_sums]

    def layouts_error(self) -> float:
        """The standard error of `layouts`, as a share of it."""
        return sqrt(max(0.0, 1 / self.worth - 1 / self.samples))

    def odds_error(self) -> float:
        """The largest standard error of any cell's chance, by the delta method."""
        worst = 0.0
        for total, squares in zip(self._cell_sums, self._cell_squares, strict=True):
            chance, share = total / self._sum, squares / self._squares
            worst = max(worst, share * (1 - chance) ** 2 + (1 - share) * chance**2)
        return sqrt(worst / self.worth)
