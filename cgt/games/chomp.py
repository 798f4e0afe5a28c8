"""Chomp."""

from collections.abc import Iterator
from dataclasses import dataclass

from cgt import Diagram, ImpartialGame, InputError
from cgt.ext import COLUMNS, ROWS, Call, cell_name, describe, whole_listing, whole_number


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Chomp(ImpartialGame):
    """A bar of chocolate, by its rows and columns, or by the `lengths` of the rows that are left.

    >>> import cgt
    >>> cgt.solve(cgt.Chomp(3, 4)).best_moves, cgt.Chomp(3, 4).play("c2")
    (['c2'], Chomp(lengths=(4, 2, 2)))
    """

    lengths: tuple[int, ...]
    table_axes = ("rows", "columns")
    table_start = 1

    def __init__(self, rows: int = 4, columns: int = 7, *, lengths: tuple[int, ...] = ()) -> None:
        bar = lengths or [columns] * whole_number(rows, "The number of rows", 1, 1000)
        left = [whole_number(length, "The length of a row", 1, 1000) for length in bar]
        if left != sorted(left, reverse=True):
            raise InputError("No row of a Chomp bar can be longer than the one above it.")
        object.__setattr__(self, "lengths", tuple(left))

    def options(self) -> Iterator[tuple[str, "Chomp"]]:
        for row, length in enumerate(self.lengths):
            for column in range(0 if row else 1, length):
                below = [min(n, column) for n in self.lengths[row:] if column]
                after = object.__new__(type(self))  # A bite leaves a bar that needs no checking.
                object.__setattr__(after, "lengths", (*self.lengths[:row], *below))
                yield cell_name(row, column), after

    def _picture_(self) -> Diagram:
        rows = [["."] * length for length in self.lengths]
        rows[0][0] = "X"
        clicks = {(r, c): cell_name(r, c) for r, row in enumerate(rows) for c in range(len(row))}
        colours = {".": "brown", "X": "purple"}
        return Diagram.grid(rows, colours=colours, clicks=clicks, caption="X is poison.")

    def _call_(self) -> Call:
        whole = self.lengths[0] == self.lengths[-1]
        return Call(len(self.lengths), self.lengths[0]) if whole else Call(lengths=self.lengths)

    def __str__(self) -> str:
        if self.lengths[0] == self.lengths[-1]:
            return f"Chomp {len(self.lengths)}x{self.lengths[0]}"
        return f"Chomp with rows of {whole_listing(self.lengths)}"


describe(
    Chomp,
    summary="Eat chocolate, but not the poisoned corner.",
    rules="On your turn, eat a square of the bar, with all the squares to its right, below it, or "
    "both. The top left square is poison and cannot be eaten. Whoever is left with it loses.",
    notation="the square, as in c2.",
    arguments=[ROWS, COLUMNS],
    example="4 7",
    samples=("3 4", "2 5"),
)
