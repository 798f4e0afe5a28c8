"""The eight symmetries of a rectangular grid. For those of a graph, see `automorphisms`."""

from __future__ import annotations

from typing import NamedTuple


class GridSymmetry(NamedTuple):
    """Flip a grid left to right (`across`), top to bottom (`down`), and then transpose it.

    >>> GridSymmetry(across=True).permutation(2, 3)
    [2, 1, 0, 5, 4, 3]
    """

    across: bool = False
    down: bool = False
    transposed: bool = False

    def size(self, rows: int, columns: int) -> tuple[int, int]:
        """The rows and columns of the image of a grid."""
        return (columns, rows) if self.transposed else (rows, columns)

    def image(self, cell: tuple[int, int], rows: int, columns: int) -> tuple[int, int]:
        """The row and column to which a cell of a grid goes."""
        row = rows - 1 - cell[0] if self.down else cell[0]
        column = columns - 1 - cell[1] if self.across else cell[1]
        return (column, row) if self.transposed else (row, column)

    def permutation(self, rows: int, columns: int) -> list[int]:
        """Where each cell goes, if a grid and its image both number their cells row by row."""
        width = self.size(rows, columns)[1]
        cells = (divmod(cell, columns) for cell in range(rows * columns))
        images = (self.image(cell, rows, columns) for cell in cells)
        return [row * width + column for row, column in images]


FLIPS = [GridSymmetry(across, down) for down in (False, True) for across in (False, True)]
"""The four that every rectangle has, the identity first."""

TRANSPOSITIONS = [flip._replace(transposed=True) for flip in FLIPS]
"""The other four, which exchange rows and columns: two quarter turns and two diagonal flips."""

_, LEFT_TO_RIGHT, TOP_TO_BOTTOM, HALF_TURN = FLIPS


def symmetries_of(rows: int, columns: int) -> list[GridSymmetry]:
    """The symmetries that map a grid onto itself, the identity first."""
    return FLIPS + TRANSPOSITIONS if rows == columns else FLIPS


def half_turned(cells: int, size: int) -> int:
    """A set of cells, as bits, after a half turn. That reverses the order of all `size` cells.

    >>> bin(half_turned(0b000_011, 6))
    '0b110000'
    """
    return int(f"{cells:0{size}b}"[::-1], 2)
