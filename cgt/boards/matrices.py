"""Adjacency matrices, with names along the top, down the side, both or neither."""

from __future__ import annotations

from collections.abc import Sequence

from cgt.base.tables import MAX_TITLE_ROWS, Row, numbers_rows
from cgt.base.words import count, quote
from cgt.boards.builder import Builder, check_size
from cgt.boards.core import Board
from cgt.boards.rows import is_number, trimmed

_MARKS = dict.fromkeys(("", "-", ".", "no", "n", "false"), 0.0)
_MARKS |= dict.fromkeys(("x", "×", "✓", "yes", "y", "true"), 1.0)


def _entry(cell: str) -> float | None:
    """The number that a cell stands for, if it can be an entry of a matrix."""
    return float(cell.replace(",", ".")) if is_number(cell) else _MARKS.get(cell.casefold())


def _are_marks(cells: Sequence[str]) -> bool:
    return all(_entry(cell) in (0, 1) for cell in cells)


def _are_names(cells: Sequence[str]) -> bool:
    """Cells that repeat an entry are entries, even if one of them is mistyped."""
    entries = [cell for cell in cells if cell and _entry(cell) is not None]
    return len(set(entries)) == len(entries) and any(_entry(cell) is None for cell in cells)


def is_packed_matrix(block: Sequence[tuple[int, str]]) -> bool:
    """Whether a block of characters is a square of 0s and 1s."""
    return len(block) > 1 and all(
        len(row) == len(block) and not row.strip("01") for _, row in block
    )


def _is_labelled(rows: Sequence[Row]) -> bool:
    """Whether the first row names the same regions as the first column."""
    top, labels = trimmed(rows[0].cells), [row.cells[0] for row in rows[1:]]
    if all(map(is_number, labels)) and not numbers_rows(labels):
        # The first row and column of a symmetric matrix of weights agree too.
        diagonal = {row.cell(i) for i, row in enumerate(rows)}
        if len(diagonal) == 1 and any(
            is_number(cell) for row in rows[1:] for cell in row.cells[1:]
        ):
            return False
    if len(set(labels)) == len(labels) > 2 and top[: len(labels) + 1] == ["", *labels]:
        return True  # perhaps with further columns, such as notes
    corner = top[: -len(labels)]
    if len(labels) < 2 or sorted(top[len(corner) :]) != sorted(labels) or len(corner) > 1:
        return False
    entries = [_entry(cell) for row in rows[1:] for cell in row.cells[1:]]
    filled = 2 * len(entries) > len(labels) ** 2 and 4 * entries.count(None) <= len(entries)
    return filled and not any(map(is_number, corner)) and len(set(labels)) == len(labels)


def find_matrix(rows: Sequence[Row], settled: bool = False) -> Sequence[Row] | None:
    """The rows of the matrix, from its header on, if that is what the table is.

    Without names on both sides, only a table of marks is plainly a matrix.
    """
    starts = range(min(len(rows), MAX_TITLE_ROWS))
    if (start := next((i for i in starts if _is_labelled(rows[i:])), None)) is not None:
        return rows[start:]

    def is_first(row: Row) -> bool:
        cells = trimmed(row.cells)
        if settled:
            return len(cells) > 1 and None not in map(_entry, cells[1:])
        return len(cells) > 2 and _are_marks(cells[1:])

    first = next((i for i in starts if is_first(rows[i])), None)
    if first is None:
        return rows if settled else None
    body = rows[first:]
    width = max(len(trimmed(row.cells)) for row in body)
    cells = [cell for row in body for cell in row.cells[1:] if cell]
    marks = 4 * sum(_entry(cell) in (0, 1) for cell in cells) >= 3 * len(cells)
    if not settled and (len(body) < 2 or not marks or (width == 3 and len(body) > 3)):
        return None
    above = trimmed(rows[first - 1].cells) if first else []
    labels = [row.cells[0] for row in body]
    is_header = not _are_names(labels) or not set(labels).isdisjoint(above)
    return rows[first - 1 :] if len(above) in (width - 1, width) and is_header else body


def could_be_weighted(rows: Sequence[Row], headed: bool) -> bool:
    """Whether the rows are a square of weights, perhaps with a row above it or names at its side.

    It must have 0s on its diagonal or, if the table has no header, be symmetric.
    """
    width = max((len(trimmed(row.cells)) for row in rows), default=0)
    size = min(width, len(rows))
    if size < 3 or abs(width - len(rows)) > 1 or _is_labelled(rows):
        return False
    if any(len(row.cells) < width for row in rows[-size:]):
        return False
    square = [list(map(_entry, row.cells[width - size : width])) for row in rows[-size:]]
    entries = {entry for row in square for entry in row}
    if None in entries or entries <= {0, 1}:
        return False
    symmetric = square == [list(cells) for cells in zip(*square, strict=True)]
    return (symmetric and not headed) or not any(square[i][i] for i in range(size))


def read_matrix(rows: Sequence[Row], builder: Builder, settled: bool = False) -> Board:
    """A matrix is symmetric, or filled in on one side of its diagonal only."""
    top, labelled = trimmed(rows[0].cells), _is_labelled(rows)
    numbered = len(set(top)) == len(top) == len(rows) - 1 > 2
    has_header = labelled or numbered or (_are_names(top) and _are_names(top[1:]))
    body = rows[has_header:]
    size = len(body)
    check_size(size)
    labels = [row.cells[0] for row in body]
    one_longer = all(len(trimmed(row.cells)) == size + 1 for row in body)
    has_labels = labelled or _are_names(labels) or (one_longer and len(set(labels)) == size > 2)
    builder.line = rows[0].line
    if has_header:
        names = top[not top[0] or (has_labels and top[0] not in labels) :]
        if len([builder.declare(name) for name in names]) != size:
            rowless = [name for name in names if has_labels and name not in labels]
            fix = f": give {quote(rowless[0])} a row, or remove its column" if rowless else ""
            raise builder.error(
                f"the header names {count(len(names), 'region')}, but the matrix under it has "
                f"{count(size, 'row')}. It must be square{fix}."
            )
    else:
        for i, row in enumerate(body):
            builder.line = row.line
            builder.declare(labels[i] if has_labels else i)
    marked: dict[tuple[int, int], int] = {}
    seen: set[int] = set()
    for i, row in enumerate(body):
        builder.line = row.line
        i = builder.region(labels[i]) if has_labels else i
        if i >= size or i in seen:
            cause = "already has a row" if i in seen else "is not in the header"
            raise builder.error(f"{quote(row.cells[0])} {cause}. Rows and columns must match.")
        seen.add(i)
        cells = trimmed(row.cells)[has_labels:]
        triangular = len(cells) in (i, i + 1) and len(trimmed(body[0].cells)) <= 2
        if len(cells) > size or (len(cells) < size and row.cells[-1] and not triangular):
            raise builder.error(
                f"this row has {count(len(cells), 'entry', 'entries')}, but the matrix has "
                f"{count(size, 'row')}. It must be square."
            )
        for j, cell in enumerate(cells):
            entry = _entry(cell)
            if entry is None or (
                entry not in (0, 1) and not settled and (entry < 0 or not labelled)
            ):
                raise builder.error(
                    f"{quote(cell)} is not 0 or 1. Write 1 for a border, else 0. With --format "
                    "matrix, every number but 0 is a border."
                )
            if entry:
                builder.border(i, j)
                marked[i, j] = row.line
    _check_symmetry({(i, j): line for (i, j), line in marked.items() if i != j}, builder)
    return builder.finish()


def _check_symmetry(marked: dict[tuple[int, int], int], builder: Builder) -> None:
    if len({i < j for i, j in marked}) < 2:
        return
    for (i, j), line in marked.items():
        if (j, i) not in marked:
            a, b = quote(builder.names[i]), quote(builder.names[j])
            cause = f"{a} borders {b} here, but not in the row of {b}. Make the two agree."
            raise builder.error(cause, line)
