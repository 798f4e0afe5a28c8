"""The puzzle behind a hidden game: where can the pieces lie?

Cells are numbered from 0, and a set of cells is an integer with one bit for each.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from cgt.base.bits import bits
from cgt.base.limits import checkpoint

Layout = tuple[int, ...]
"""The cells of each piece."""


class Placement(NamedTuple):
    """One place for one piece. `blocks` is its cells and any margin that must stay empty."""

    cells: int
    blocks: int


class Group(NamedTuple):
    """Pieces that are not told apart, and the places that each of them may take."""

    copies: int
    placements: tuple[Placement, ...]


class Tally(NamedTuple):
    """How many layouts there are, and how many use each placement (named by its cells)."""

    layouts: int
    uses: dict[int, int]

    def cover(self, size: int) -> list[int]:
        """For each of `size` cells, how many layouts put a piece on it."""
        cover = [0] * size
        for cells, layouts in self.uses.items():
            for cell in bits(cells):
                cover[cell] += layouts
        return cover


@dataclass(frozen=True, slots=True)
class Packing:
    """Place every piece, none on a cell that another blocks, so as to cover `required`.

    Blocking is mutual, and no margin holds a required cell. So a required cell that is
    blocked is also covered, and a search need only keep track of what is blocked.
    """

    size: int
    groups: tuple[Group, ...]
    required: int

    def covering(self) -> dict[int, list[tuple[int, Placement]]]:
        """Each required cell's (group, placement) pairs; the cell with the fewest comes first."""
        found: dict[int, list[tuple[int, Placement]]] = {cell: [] for cell in bits(self.required)}
        for index, group in enumerate(self.groups):
            for placement in group.placements:
                if placement.cells & self.required:
                    for cell in bits(placement.cells & self.required):
                        found[cell].append((index, placement))
        return dict(sorted(found.items(), key=lambda item: len(item[1])))

    def pinned(self) -> tuple[Layout, Packing]:
        """The pieces that alone can cover some required cell, and the puzzle left by them."""
        pieces: list[int] = []
        rest = self
        while rest.required and len(ways := next(iter(rest.covering().values()))) == 1:
            chosen, (cells, blocks) = ways[0]
            pieces.append(cells)
            groups = tuple(
                Group(left, tuple(p for p in placements if not p.cells & blocks))
                for index, (copies, placements) in enumerate(rest.groups)
                if (left := copies - (index == chosen))
            )
            rest = Packing(self.size, groups, rest.required & ~cells)
        return tuple(pieces), rest

    def using(self, tally: Tally) -> Packing:
        """The same puzzle without the placements that no layout uses."""
        groups = tuple(
            Group(copies, tuple(p for p in placements if p.cells in tally.uses))
            for copies, placements in self.groups
        )
        return Packing(self.size, groups, self.required)

    def layouts(self, patience: int | None = None) -> Iterator[Layout]:
        """Every layout, once. With `patience`, stop early after trying that many placements."""
        if any(len(placements) < copies for copies, placements in self.groups):
            return
        covering = self.covering()
        copies = tuple(group.copies for group in self.groups)
        # Each entry: pieces placed, cells blocked, copies left, and the last free choice.
        stack: list[tuple[Layout, int, tuple[int, ...], tuple[int, int]]] = [
            ((), 0, copies, (-1, -1))
        ]
        tried = 0
        while stack and (patience is None or tried < patience):
            checkpoint()
            tried += 1
            pieces, blocked, left, last = stack.pop()
            if self.required & ~blocked:
                cell = next(cell for cell in covering if not (blocked >> cell) & 1)
                choices = [(g, p, last) for g, p in covering[cell] if left[g]]
            elif any(left):
                # Like pieces take their places in rising order, so no layout comes twice.
                g = next(g for g, n in enumerate(left) if n)
                first = last[1] + 1 if last[0] == g else 0
                placements = self.groups[g].placements
                choices = [(g, p, (g, i)) for i, p in enumerate(placements[first:], first)]
            else:
                yield pieces
                continue
            for g, (cells, blocks), mark in reversed(choices):
                if not cells & blocked:
                    stack.append(((*pieces, cells), blocked | blocks, one_fewer(left, g), mark))


def one_fewer(left: tuple[int, ...], group: int) -> tuple[int, ...]:
    """The copies left of each group, once a piece of `group` is placed."""
    return (*left[:group], left[group] - 1, *left[group + 1 :])
