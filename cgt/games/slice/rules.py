"""Slice."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple, Self

from cgt.base.details import whole_listing
from cgt.base.errors import IllegalMove, InputError, UnreadableMove
from cgt.base.words import listing, quote, whole_number
from cgt.model.calls import Call
from cgt.model.game import squeezed
from cgt.model.impartial import ImpartialGame

PIECE = r"([0-9]+)[x×*]([0-9]+)"


class Piece(NamedTuple):
    rows: int
    columns: int

    def turned(self) -> Piece:
        return Piece(self.columns, self.rows)

    def __repr__(self) -> str:
        return f"{self.rows}x{self.columns}"


class Break(NamedTuple):
    """One piece and the two that it breaks into."""

    piece: Piece
    small: Piece
    large: Piece

    def __repr__(self) -> str:
        return f"{self.piece}={self.small}+{self.large}"


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Slice(ImpartialGame):
    """Break any piece along one grid line. Whoever makes the last break wins.

    >>> Slice(3, 5).play("3x5=3x2+3x3")
    Slice(pieces=[(3, 2), (3, 3)])
    """

    pieces: tuple[Piece, ...]

    table_axes = ("rows", "columns")
    table_start = 1

    def __init__(
        self, rows: int = 3, columns: int = 5, *, pieces: Iterable[tuple[int, int]] | None = None
    ) -> None:
        checked = [
            Piece(whole_number(r, "A piece's rows", 1), whole_number(c, "A piece's columns", 1))
            for r, c in ([(rows, columns)] if pieces is None else pieces)
        ]
        if not checked:
            raise InputError("Slice needs at least one piece.")
        object.__setattr__(self, "pieces", tuple(sorted(checked)))

    def options(self) -> Iterator[tuple[Break, Self]]:
        for piece in dict.fromkeys(self.pieces):
            rows, columns = piece
            for cut in range(1, columns // 2 + 1):
                yield self._after(Break(piece, Piece(rows, cut), Piece(rows, columns - cut)))
            for cut in range(1, rows // 2 + 1):
                yield self._after(Break(piece, Piece(cut, columns), Piece(rows - cut, columns)))

    def _after(self, move: Break) -> tuple[Break, Self]:
        pieces = [*self.pieces, move.small, move.large]
        pieces.remove(move.piece)
        return move, type(self)(pieces=pieces)

    def step(self, text: str) -> tuple[Break, Self]:
        found = re.fullmatch(rf"{PIECE}={PIECE}\+{PIECE}", squeezed(text))
        if found is None:
            raise UnreadableMove(
                f"{quote(text)} is not a move. Write the piece and its two parts: 3x5=3x2+3x3."
            )
        sides = [whole_number(side, "A piece's side", 1) for side in found.groups()]
        piece, first, second = (Piece(*sides[i : i + 2]) for i in (0, 2, 4))
        if piece not in self.pieces:
            piece, first, second = piece.turned(), first.turned(), second.turned()
        if piece not in self.pieces:
            there = listing(dict.fromkeys(p for p in self.pieces if p != (1, 1)))
            raise IllegalMove(f"There is no {piece.turned()} piece. You can break {there}.")
        for a in (first, first.turned()):
            for b in (second, second.turned()):
                across = a.rows == b.rows and (a.rows, a.columns + b.columns) == piece
                down = a.columns == b.columns and (a.rows + b.rows, a.columns) == piece
                if across or down:
                    return self._after(Break(piece, *sorted((a, b))))
        raise IllegalMove(
            f"{first} and {second} do not fit together to make {piece}: a break runs along one "
            "grid line, from edge to edge."
        )

    def key(self) -> Hashable:
        return tuple(sorted(min(p, p.turned()) for p in self.pieces if p != (1, 1)))

    def components(self) -> Iterator[Self]:
        return (type(self)(*piece) for piece in self.pieces)

    def _call_(self) -> Call:
        if len(self.pieces) == 1:
            return Call(*self.pieces[0])
        return Call(pieces=[tuple(piece) for piece in self.pieces])

    def __str__(self) -> str:
        return f"{type(self).__name__} {whole_listing(self.pieces)}"
