"""Cut typed text into rows of cells, which commas, dashes or only spaces may separate."""

from __future__ import annotations

import re

from cgt.base.errors import FileError
from cgt.base.files import FilePath
from cgt.base.tables import Row, separator_of, split_rows

_LINKS = (
    r"\s*(?:<?--?>|--|[↔→—])\s*",  # Utah -- Idaho
    r"\s[-–]\s",  # Utah - Idaho
    r"(?<=\S) {2,}",  # columns lined up with spaces
)
_WORD = re.compile(r'"([^"]*)"|(\([^()]{1,100}\)(?!\S)|\S+)')
_NUMBER = re.compile(r"[-+]?(?:0|[1-9][0-9]*+)(?:[.,][0-9]*+)?(?:e[-+]?[0-9]+)?", re.IGNORECASE)
_TUPLES = re.compile(r"\([^()]*\)(?>(?: \([^()]*\))+)(?: [-0-9.]+)?|\([^()]*\)")


def lines_of(text: str, of_map: bool = False) -> list[tuple[int, str]]:
    """The lines that are neither blank nor comments, with their numbers.

    #, % and // start a comment. But #1 is a name, # alone may head a column of row numbers, and
    in a map of letters ##AB is a row.
    """
    lines = []
    for number, line in enumerate(text.split("\n"), 1):
        start = line.strip()
        is_comment = start.startswith(("#", "%", "//")) and not re.match(r"#[0-9]|#[,;]\w", start)
        if start and (not is_comment or (of_map and re.fullmatch(r"[#.\w]+", start))):
            lines.append((number, line))
    return lines


def words_of(line: str) -> list[str]:
    """The words of a line. Text in quotes or in parentheses is one word."""
    return [quoted or bare for quoted, bare in _WORD.findall(line)]


def trimmed(cells: list[str]) -> list[str]:
    """The cells of a row without the empty ones at its end."""
    end = len(cells)
    while end > 1 and not cells[end - 1]:
        end -= 1
    return cells[:end]


def is_number(cell: str) -> bool:
    """Whether a cell could be a quantity. A code with a leading zero, such as 007, is not one."""
    return bool(_NUMBER.fullmatch(cell))


def is_count(cell: str) -> bool:
    return cell.isascii() and cell.isdigit() and len(cell) < 19


def rows_of(text: str, path: FilePath) -> tuple[list[Row], bool]:
    """The rows of the text, and whether nothing but single spaces separates their cells."""
    kept = dict(lines_of(text))
    text = "\n".join(kept.get(n, "") for n in range(1, text.count("\n") + 2))
    lines = [(n, line.strip()) for n, line in kept.items()]
    if all(_TUPLES.fullmatch(line) for _, line in lines) and any(") (" in s for _, s in lines):
        return [Row(n, words_of(line)) for n, line in lines], False  # networkx's grids
    # A comma in the title alone does not make a table of commas.
    below = [line for _, line in lines[1:]]
    mostly_spaced = 2 * sum(" " in line for line in below) > len(below) + 1
    has_title = mostly_spaced and (len(below) > 2 or lines[0][1].count(" ") > 2)
    if separator_of("\n".join(below) if has_title else text):
        rows = split_rows(text, path)
        for row in rows:
            if any("\n" in cell for cell in row.cells) and not _is_closed(row, kept):
                raise FileError(path, "a quotation mark is not closed on this line.", row.line)
        return rows, False
    for link in _LINKS:
        parts = [(n, re.split(link, line)) for n, line in lines]
        split = [cells for _, cells in parts if len(cells) > 1 or " " in cells[0]]
        if 2 * sum(len(cells) == 2 for cells in split) > len(split):
            return [Row(n, [c.strip().strip('"') for c in cells]) for n, cells in parts], False
    if 2 * sum(bool(re.fullmatch(r"[^\s-]+-[^\s-]+", line)) for _, line in lines) > len(lines):
        return [Row(n, [c.strip() for c in line.split("-")]) for n, line in lines], False
    return [Row(n, words_of(line)) for n, line in lines], True


def _is_closed(row: Row, lines: dict[int, str]) -> bool:
    """Whether a cell of several lines is a note after the names, with its quotes in pairs."""
    breaks = sum(cell.count("\n") for cell in row.cells)
    quotes = sum(lines.get(row.line + n, "").count('"') for n in range(breaks + 1))
    return quotes % 2 == 0 and "\n" not in row.cell(0) + row.cell(1)
