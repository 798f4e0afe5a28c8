"""Finding the cells of a grid that was pasted from a document or a spreadsheet."""

from __future__ import annotations

import csv
import re
from string import ascii_lowercase
from typing import NamedTuple

from cgt.base.errors import FileError
from cgt.base.files import FilePath
from cgt.base.tables import separator_of
from cgt.base.words import count, quote
from cgt.games.ships.rules.sea import MAX_SIDE, Sea
from cgt.games.ships.rules.shots import REPLIES

Marks = dict[tuple[int, int], tuple[str, int]]
"""For each (row, column): its mark in lower case, "" if it is empty, and its line."""

_NO_GRID = "this is neither a list of shots, such as 'D4 miss', nor a grid of a board."
_MOST_CHARACTERS = 100_000
_RULE = re.compile(r"(?=.*[|+])(?=.*[-=]{3})[-=+|:\s]*|\W?sep=.\W?")


class _Row(NamedTuple):
    line: int
    cells: list[str]
    offsets: list[int]  # where each cell stands in its line, if only spaces part them


def read_grid(lines: list[str], sea: Sea, path: FilePath) -> tuple[Marks, bool]:
    """The marks, and whether the grid had its letters down the side and was turned."""
    if sum(len(line.strip(" \t,;")) for line in lines) > _MOST_CHARACTERS:
        raise FileError(path, _NO_GRID)
    separator = separator_of("\n".join(lines)) or " "
    if 2 * sum(separator in line for line in lines) < sum(map(_is_spaced, lines)):
        separator = " "
    rows = [
        _split(n, line, separator) for n, line in enumerate(lines, 1) if not _RULE.fullmatch(line)
    ]
    top = next((i for i, row in enumerate(rows) if _heading(row)), None)
    across = [] if top is None else _heading(rows[top])
    if top is not None and separator != " ":  # columns after the last label hold notes
        end = len(rows[top].cells) - rows[top].cells[::-1].index(across[-1])
        if any(rows[top].cells[end:]):
            rows = [row._replace(cells=row.cells[:end]) for row in rows]
    heading = None if top is None else rows[top]
    body = _without_prose(rows if top is None else rows[top + 1 :])
    side, labels = _side_labels(body, heading is not None)
    turned = across[:1] == ["1"] or labels == "letters"
    height, width = (sea.columns, sea.rows) if turned else (sea.rows, sea.columns)
    if labels:
        body = [row for row in body if any(row.cells)]
    else:
        side = heading.cells.index(across[0]) if heading and separator != " " else 0
        body = _without_blanks(body, height)
    widest = max((len(row.cells) - side for row in body), default=0)
    if len(body) != height or len(across) not in (0, width):
        _check_numbering(_without_prose(rows) if top is None else rows[top + 1 :], path)
        sides = len(body), len(across) or widest
        raise FileError(path, _misfit(sides[::-1] if turned else sides, sea))
    marks = {}
    for r, row in enumerate(body):
        cells = row.cells[side:]
        if separator == " " and len(cells) < width and heading:
            cells = _under(heading, row, side, width) or cells
        if any(cells[width:]) or (len(cells) < width and (separator == " " or widest < width)):
            if not heading and all(len(other.cells) == len(row.cells) for other in body):
                raise FileError(path, _misfit((height, widest), sea))
            if separator == " " or any(cells[width:]) or not heading:
                problem = f"this row has {count(len(cells), 'cell')}, but the board has {width}."
                raise FileError(path, f"{problem} Write . for a cell not yet shot.", row.line)
        for c in range(width):
            marks[(c, r) if turned else (r, c)] = cells[c] if c < len(cells) else "", row.line
    return marks, turned


def _is_spaced(line: str) -> bool:
    return bool(line.strip()) and not re.search(r"[\t;,|]|[^\W\d_]{3}", line)


def _split(number: int, line: str, separator: str) -> _Row:
    line = line.lower()
    if separator == " ":
        # Marks may also stand with no spaces at all, as in ..x.o.
        compact = len(line.split()) <= 2
        word = "|".join(sorted(REPLIES, key=len, reverse=True))
        tight = compact and not _is_prose(line.split())
        found = list(re.finditer(rf"^\s*[0-9]{{1,2}}\b|{word}|\S" if tight else r"\S+", line))
        return _Row(number, [m[0].strip() for m in found], [m.end() - 1 for m in found])
    if separator == "|" and re.fullmatch(r"\s*\|.*\|\s*", line):
        line = line.strip()[1:-1]
    cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    return _Row(number, [re.sub(r"(?<=[0-9])\.0$", "", cell.strip()) for cell in cells], [])


def _is_prose(cells: list[str]) -> bool:
    """Whether these are the words of a title or a note, not marks."""
    words = [word for cell in cells for word in re.findall(r"[^\W\d_]{3,}", cell)]
    marks = [w for w in words if w in REPLIES or set(w) <= set("xohms") or w in ascii_lowercase]
    return len(words) > len(marks) or any("=" in cell for cell in cells)


def _without_prose(rows: list[_Row]) -> list[_Row]:
    """The rows between any titles and any notes. A numbered or mostly marked row is neither."""

    def is_note(row: _Row) -> bool:
        filled = [cell for cell in row.cells if cell]
        return _is_prose(filled) and not filled[0].isdecimal()

    marked = [i for i, row in enumerate(rows) if any(row.cells) and not is_note(row)]
    notes = [i for i, row in enumerate(rows) if is_note(row)]
    if not marked:
        return rows[max(notes, default=-1) + 1 :]
    start = max((i + 1 for i in notes if i < marked[0]), default=0)
    return rows[start : min((i for i in notes if i > marked[-1]), default=len(rows))]


def _labels(cells: list[str]) -> str:
    """What kind of labels these are: "letters" from a, "numbers" from 1, or else nothing."""
    if cells == list(ascii_lowercase[: len(cells)]):
        return "letters"
    return (
        "numbers"
        if [c.rstrip(".)") for c in cells] == [str(n + 1) for n in range(len(cells))]
        else ""
    )


def _heading(row: _Row) -> list[str]:
    """The column labels, if this row holds them, perhaps after a word in the corner."""
    cells = [cell for cell in row.cells if cell]
    while len(cells) > 2 and not row.offsets and _is_prose(cells[-1:]):
        cells.pop()
    return next((own for own in (cells, cells[1:]) if len(own) > 1 and _labels(own)), [])


def _side_labels(body: list[_Row], headed: bool) -> tuple[int, str]:
    """How many columns come before the marks, and the kind of label in the last of them."""
    filled = [row.cells for row in body if any(row.cells)]
    if len(filled) < 2 - headed:
        return 0, ""
    column = next(index for index, cell in enumerate(filled[0]) if cell)
    return column + 1, _labels([row[column] if column < len(row) else "" for row in filled])


def _check_numbering(body: list[_Row], path: FilePath) -> None:
    """Name the first row that breaks the run of row numbers, if most rows have one."""
    firsts = [(row.line, next(filter(None, row.cells))) for row in body if any(row.cells)]
    if 2 * len({first for _, first in firsts if first.isdecimal()}) > len(firsts) > 3:
        for number, (line, first) in enumerate(firsts, 1):
            if first.rstrip(".)") != str(number):
                problem = f"row {number} should be here, but this line starts with {quote(first)}."
                raise FileError(path, problem, line)


def _without_blanks(body: list[_Row], height: int) -> list[_Row]:
    """With no row labels, empty lines are rows or spacing: whichever gives the right height."""
    used = [index for index, row in enumerate(body) if len(row.cells) > 1 or any(row.cells)]
    kept = [body[index] for index in used]
    inner = body[used[0] : used[-1] + 1] if used else []
    return next((rows for rows in (kept, inner) if len(rows) == height), kept)


def _under(heading: _Row, row: _Row, side: int, width: int) -> list[str] | None:
    """The marks by the column labels that they stand under; None if one stands between."""
    marks = dict(zip(row.offsets[side:], row.cells[side:], strict=True))
    cells = [marks.pop(offset, "") for offset in heading.offsets[-width:]]
    return None if marks else cells


def _misfit(sides: tuple[int, ...], sea: Sea) -> str:
    if min(sides) < 2 or max(sides) > MAX_SIDE:
        return _NO_GRID
    size = f"{sides[0]}x{sides[1]}"
    return (
        f"the grid is {size}, but the board is {sea.rows}x{sea.columns}. "
        f"Paste the whole grid with its headings, or set the size: --size {size}."
    )
