"""The values of the claim `symmetry`, and the images of a position that each one allows.

| Claim | These play alike | These exchange the players | As in |
|---|---|---|---|
| `"all"` | flips and turns; a graph's isomorphisms | | Clobber, Cram, Node Kayles |
| `"flips"` | flips across and down | | |
| `"mirror"` | a flip across | | Connect Four |
| `"turn-swaps"` | flips across and down | quarter turns | Domineering, Fission |
| `"mirror-swaps"` | | a flip across, with the colours swapped | Toads and Frogs |
| `"shift"` | | | a rule with a direction |

Every claim also says that it does not matter where on a grid a position lies. Swapping the
colours is no part of a claim: it exchanges the players in any rule that never asks who is moving.

So on a torus or a cylinder a position may be shifted round. There, and among hexagonal cells, the
claimed flips and turns hold as far as they keep the board. See also `isomorphism.py`.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from cgt.base.bits import bits
from cgt.boards.symmetries import FLIPS, TRANSPOSITIONS, GridSymmetry
from cgt.boards.tilings import Tiling
from cgt.rulesets.geometry import Graph, Grid, Lattice, Position

SymmetryClaim = Literal["all", "flips", "mirror", "turn-swaps", "mirror-swaps", "shift"]

_MOST_MOTIONS = 256


class Symmetry(NamedTuple):
    """A way to redraw a position: flip it, then transpose it, then swap its colours."""

    across: bool = False
    down: bool = False
    transposed: bool = False
    recoloured: bool = False
    negates: bool = False
    """Whether Left in the image plays as Right did."""

    @property
    def motion(self) -> GridSymmetry:
        """What it does to the cells."""
        return GridSymmetry(self.across, self.down, self.transposed)


class Image(NamedTuple):
    """A position that plays just like another; with the players exchanged, if it `negates`."""

    position: Position
    negates: bool


_FLIPS = [Symmetry(*flip) for flip in FLIPS]
_TURNS = [Symmetry(*transposition) for transposition in TRANSPOSITIONS]

SYMMETRIES: dict[str, list[Symmetry]] = {
    "all": _FLIPS + _TURNS,
    "flips": _FLIPS,
    "mirror": [Symmetry(), Symmetry(across=True)],
    "turn-swaps": _FLIPS + [turn._replace(negates=True) for turn in _TURNS],
    "mirror-swaps": [Symmetry(), Symmetry(across=True, recoloured=True, negates=True)],
    "shift": [Symmetry()],
}


def images(position: Position, symmetries: Sequence[Symmetry]) -> Iterator[Image]:
    """The images of a position. On a grid each is cropped, to a grid of its own."""
    geometry = position.geometry
    if isinstance(geometry, Graph):
        for renumbering in automorphisms_of(geometry, symmetries):
            image = renumbered(position, geometry, renumbering)
            for symmetry in symmetries:
                if not any(symmetry.motion):
                    yield _coloured(image, symmetry)
        return
    position = cropped(position)
    for symmetry in symmetries:
        grid, places = _redrawn(position.geometry, symmetry.motion)
        yield _coloured(renumbered(position, grid, places), symmetry)


def automorphisms_of(graph: Graph, symmetries: Sequence[Symmetry]) -> tuple[tuple[int, ...], ...]:
    """Renumberings of the cells that these symmetries allow, the identity first."""
    motions = tuple(s.motion for s in symmetries if not s.negates and not s.recoloured)
    if motions and isinstance(graph, Lattice):
        return _motions_of(graph.tiling, motions)
    if any(motion.transposed for motion in motions):
        return graph.automorphisms
    return (tuple(range(graph.size)),)


@lru_cache(maxsize=64)
def _motions_of(tiling: Tiling, claimed: tuple[GridSymmetry, ...]) -> tuple[tuple[int, ...], ...]:
    """The flips and turns, each with every shift unless that makes too many to try."""
    motions, shifts = list(filter(tiling.allows, claimed)), tiling.shifts
    if len(motions) * len(shifts) > _MOST_MOTIONS:
        shifts = shifts[:1]
    return tuple(dict.fromkeys(tiling.permutation(m, shift) for m in motions for shift in shifts))


def cropped(position: Position) -> Position:
    """A position on a grid, on the least grid that holds its cells."""
    grid = position.geometry
    assert isinstance(grid, Grid)
    top, left, rows, columns = grid.box(position.cells)
    if (rows, columns) == (grid.rows, grid.columns):
        return position

    def cut(cells: int) -> int:
        cells >>= top * grid.columns + left
        row = (1 << columns) - 1
        return sum(((cells >> (r * grid.columns)) & row) << (r * columns) for r in range(rows))

    return Position(Grid(rows, columns), *map(cut, position[1:]))


def renumbered(
    position: Position, geometry: Grid | Graph, places: Sequence[int] | Mapping[int, int]
) -> Position:
    """The position on `geometry` in which what stood on cell `i` stands on `places[i]`."""
    return Position(geometry, *(sum(1 << places[i] for i in bits(c)) for c in position[1:]))


def _coloured(position: Position, symmetry: Symmetry) -> Image:
    if symmetry.recoloured:
        position = position._replace(left=position.right, right=position.left)
    return Image(position, symmetry.negates)


@lru_cache(maxsize=1024)
def _redrawn(grid: Grid, motion: GridSymmetry) -> tuple[Grid, list[int]]:
    return Grid(*motion.size(grid.rows, grid.columns)), motion.permutation(grid.rows, grid.columns)
