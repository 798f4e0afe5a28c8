"""A board: named regions, and which of them share a border."""

from __future__ import annotations

import unicodedata
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from cgt.base.bits import bits
from cgt.base.errors import InputError
from cgt.base.words import count, listing, quote, suggest
from cgt.boards.tilings import Tiling

Point = tuple[float, float]
Ring = tuple[Point, ...]
Shape = tuple[Ring, ...]


class BoardWarning(UserWarning):
    """A board was read, but perhaps not as it was meant."""


@dataclass(frozen=True, eq=False, repr=False)
class Board:
    """A map or a graph. `board` makes one. Regions are numbered from 0, in the order of `names`.

    Two boards are equal if their names and borders are; how they are drawn does not count.

    >>> import cgt
    >>> west = cgt.board("us-west")
    >>> len(west), len(west.borders)
    (11, 20)
    >>> west.to_dict()["Washington"]
    ['Idaho', 'Oregon']
    """

    names: tuple[str, ...]
    masks: tuple[int, ...]
    """Bit j of `masks[i]` is set if regions i and j share a border."""
    title: str = "a graph"
    """What the board is called in a sentence."""
    spec: str | None = None
    """The name from which `board` builds it, if it has one."""
    grid: tuple[int, int] | None = None
    """The rows and columns of a full grid, whose regions run row by row from a1."""
    points: tuple[Point, ...] | None = None
    """Where to draw each region's dot or label. y points up."""
    shapes: tuple[Shape, ...] | None = None
    """The outline of each region, as rings to be filled by the even-odd rule."""
    file: str | None = None
    """The name of the file that it was read from."""
    warnings: tuple[str, ...] = ()
    """What may not have been read as it was meant, such as outlines that nearly touch."""
    tiling: Tiling | None = None
    """How the cells lie, on a torus, a cylinder, or a hexagonal or triangular board."""

    @property
    def summary(self) -> str:
        """How many regions and borders it has.

        >>> import cgt
        >>> cgt.board("us-west").summary
        '11 regions and 20 borders'
        """
        borders = sum(mask.bit_count() for mask in self.masks) // 2
        return f"{count(len(self), 'region')} and {count(borders, 'border')}"

    @cached_property
    def neighbours(self) -> tuple[tuple[int, ...], ...]:
        """For each region, the numbers of its neighbours.

        >>> import cgt
        >>> cgt.board("path:3").neighbours
        ((1,), (0, 2), (1,))
        """
        return tuple(tuple(bits(mask)) for mask in self.masks)

    @cached_property
    def borders(self) -> tuple[tuple[int, int], ...]:
        """Each pair of neighbours once, the lower number first.

        >>> import cgt
        >>> cgt.board("path:3").borders
        ((0, 1), (1, 2))
        """
        return tuple((i, j) for i, others in enumerate(self.neighbours) for j in others if i < j)

    @property
    def source(self) -> str | dict[str, list[str]]:
        """What to give to `board` to get an equal board.

        >>> import cgt
        >>> cgt.board("Grid: 2 x 3").source
        'grid:2x3'
        """
        return self.spec or self.to_dict()

    def index(self, name: object) -> int:
        """The number of a region. Letter case, spaces, accents and punctuation may differ,
        as long as only one region fits.

        >>> import cgt
        >>> cgt.board({"Ghana": ["Côte d'Ivoire"]}).index("cote divoire")
        1
        """
        text = tidy(str(name))
        if text in self._numbers:
            return self._numbers[text]
        names, wanted = list(enumerate(self.names)), _loosely(text)
        near = [i for i, known in names if known.casefold() == text.casefold()]
        near = near or [i for i, known in names if wanted and _loosely(known) == wanted]
        if len(near) == 1:
            return near[0]
        if near:
            raise InputError(f"{quote(text)} could mean {listing(self.names[i] for i in near)}.")
        hint = (
            suggest(text, self.names) or f" Its regions are {listing(self.names, 'and') or 'none'}."
        )
        raise InputError(f"There is no region called {quote(text)} on this board.{hint}")

    def to_dict(self) -> dict[str, list[str]]:
        """The names of each region's neighbours.

        >>> import cgt
        >>> cgt.board("path:2").to_dict()
        {'0': ['1'], '1': ['0']}
        """
        pairs = zip(self.names, self.neighbours, strict=True)
        return {name: [self.names[j] for j in others] for name, others in pairs}

    def to_networkx(self) -> Any:
        """The board as a `networkx.Graph` whose nodes are the names.

        >>> import cgt
        >>> cgt.board("petersen").to_networkx().number_of_edges()
        15
        """
        import networkx

        graph = networkx.Graph(self.to_dict())
        for name, point in zip(self.names, self.points or (), strict=False):
            graph.nodes[name]["pos"] = point
        return graph

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {name: i for i, name in enumerate(self.names)}

    @cached_property
    def _hash(self) -> int:
        return hash(self.masks)  # Not the names: their hashes change from process to process.

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        return self is other or (self.masks == other.masks and self.names == other.names)

    def __len__(self) -> int:
        return len(self.names)

    def __str__(self) -> str:
        return self.title

    def __repr__(self) -> str:
        return f"board({self.source!r})"


def tidy(name: str) -> str:
    """A name with single spaces, and with accents encoded in one way."""
    return unicodedata.normalize("NFC", " ".join(name.replace("\u200b", "").split()))


def _loosely(name: str) -> str:
    """A name without accents, and without punctuation except where it may be part of a number."""
    plain = unicodedata.normalize("NFKD", name.casefold())
    keep = "+-.,/" if any(c.isdigit() for c in plain) else ""
    return "".join(c for c in plain if c.isalnum() or c in keep)
