"""Adjacency matrices, with names along the top, down the side, both or neither."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from cgt.base.rows import is_number, trimmed
from cgt.base.tables import MAX_TITLE_ROWS, Row, numbers_rows
from cgt.base.words import count, quote
from cgt.boards.builder import Builder, check_size
from cgt.boards.core import Board

_MARKS = dict.fromkeys(("", "-", ".", "no", "n", "false"), 0.0)
_MARKS |= dict.fromkeys(("x", "×", "✓", "yes", "y", "true"), 1.0)


class Matrix(NamedTuple):
    top: Row | None  # the names of the columns
    side: list[str]  # the names of the rows, if they have any
    rows: list[Row]  # the entries alone


@lru_cache(1024)
def _entry(cell: str) -> float | None:
    """The number that a cell stands for, if it can be an entry of a matrix."""
    return float(cell.replace(",", ".")) if is_number(cell) else _MARKS.get(cell.casefold())


def _share(rows: Sequence[Row], marks_only: bool) -> float:
    """How many of the cells after the first column are entries, or are 0 and 1, from 0 to 1."""
    entries = [_entry(cell) for row in rows for cell in row.cells[1:] if cell]
    fitting = [entry in (0, 1) if marks_only else entry is not None for entry in entries]
    return sum(fitting) / len(fitting) if fitting else 1


def find_matrix(rows: Sequence[Row], settled: bool) -> Matrix | None:
    """The matrix, if the table plainly is one: its names are on both sides, or it holds marks."""
    for start in range(min(len(rows) - 2, MAX_TITLE_ROWS)):
        top, body = trimmed(rows[start].cells), rows[start + 1 :]
        if len(top) < len(body) or max(len(row.cells) for row in body) < max(3, len(body)):
            continue
        side = [row.cells[0] for row in body]
        names = top[len(top) > len(side) :]
        # With no names, the first row and column of a symmetric matrix agree too.
        has_corner = len(top) == len(side) or not is_number(top[0])
        are_names = numbers_rows(side) or not all(map(is_number, side)) or body[0].cell(1) != top[0]
        agree = sorted(names[: len(side)]) == sorted(set(side)) and has_corner and are_names
        if agree and _share(body, False) >= 0.75:
            entries = [Row(row.line, row.cells[1:]) for row in body]
            return Matrix(Row(rows[start].line, names), side, entries)
    starts = (i for i, row in enumerate(rows[:MAX_TITLE_ROWS]) if len(row.cells) > 2 - settled)
    first = next(
        (i for i in starts if rows[i].filled[1:] and _share([rows[i]], not settled) > 0.6), None
    )
    if first is None:
        return None
    width = max(len(trimmed(row.cells)) for row in rows[first:])
    if len(rows) - first == width + 1 > 3 and numbers_rows(rows[first].filled):
        first += 1  # The columns are numbered.
    body, above = rows[first:], rows[first - 1] if first else Row(0, [])
    if not settled and (len(body) < 2 or _share(body, True) < 0.75 or width == 3 < len(body)):
        return None
    side = [row.cells[0] for row in body]
    has_side = len(set(side)) == len(side) and (width > len(body) > 2 or None in map(_entry, side))
    names = above.filled[-len(body) :]
    is_top = len(names) == len(body) and (not has_side or not set(names).isdisjoint(side))
    entries = [Row(row.line, row.cells[has_side:]) for row in body]
    return Matrix(Row(above.line, names) if is_top else None, side if has_side else [], entries)


def could_be_weighted(matrix: Matrix, headed: bool) -> bool:
    """Whether a square has weights, and 0s on its diagonal or, with no header, is symmetric."""
    size = len(matrix.rows)
    if size < 3 or any(not len(trimmed(r.cells)) <= size <= len(r.cells) for r in matrix.rows):
        return False
    square = [tuple(map(_entry, row.cells[:size])) for row in matrix.rows]
    entries = {entry for row in square for entry in row}
    symmetric = not headed and square == list(zip(*square, strict=True))
    hollow = not any(square[i][i] for i in range(size))
    return None not in entries and not entries <= {0, 1} and (symmetric or hollow)


def read_matrix(matrix: Matrix, builder: Builder, settled: bool = False) -> Board:
    """A matrix is symmetric, or filled in on one side of its diagonal only."""
    top, side, rows = matrix
    size = len(rows)
    check_size(size)
    builder.line = (top or rows[0]).line
    for name in top.cells if top else side or range(size):
        if builder.declare(name) == size:
            raise builder.error(f"a matrix must be square: give {quote(name)} a row, or remove it.")
    marked: dict[tuple[int, int], int | None] = {}
    for i, (builder.line, cells) in enumerate(rows):
        i = builder.region(side[i]) if side else i
        if i >= size:
            raise builder.error(f"{quote(builder.names[i])} has a row, but is not in the header.")
        triangular = len(cells) in (i, i + 1) and len(rows[0].filled) <= 1
        if len(trimmed(cells)) > size or (len(cells) < size and not triangular):
            raise builder.error(
                f"this row has {count(len(trimmed(cells)), 'entry', 'entries')}, but the matrix "
                f"has {count(size, 'row')}. It must be square."
            )
        for j, entry in enumerate(map(_entry, cells)):
            if entry is None or not (entry in (0, 1) or settled or (top and side and entry > 0)):
                raise builder.error(
                    f"{quote(cells[j])} is not 0 or 1. Write 1 for a border, else 0. With "
                    "--format matrix, every number but 0 is a border."
                )
            if entry:
                builder.border(i, j)
                marked[i, j] = builder.line
    uses_both_triangles = len({i < j for i, j in marked if i != j}) == 2
    for (i, j), line in marked.items():
        if uses_both_triangles and (j, i) not in marked:
            a, b = quote(builder.names[i]), quote(builder.names[j])
            cause = f"{a} borders {b} here, but not in the row of {b}. Make the two agree."
            raise builder.error(cause, line)
    return builder.finish()
