"""The layout of a table as people save it: its separator, titles, header, body and totals.

Every reader of tables finds these here, and supplies only the words of its own subject.
"""

from __future__ import annotations

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from cgt.base.errors import FileError
from cgt.base.files import FilePath

MAX_TITLE_ROWS = 20

_SEPARATORS = "\t;,|"
_EXCEL_HINT = re.compile(r'"?sep=([^\n])"?(?=\n)', re.IGNORECASE)
# The fences round a pasted block, and the rule under a table's header.
_MARKDOWN = re.compile(r"^ {0,3}(?:```\w{0,10}|\|(?: ?:?-{3,}:? ?\|)+) *$", re.MULTILINE)


class Row(NamedTuple):
    """The cells of one line of a file."""

    line: int
    cells: list[str]

    def cell(self, index: int) -> str:
        """The cell in a column, which is empty if the row ends before it."""
        return self.cells[index] if index < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        """The cells that are not empty."""
        return [cell for cell in self.cells if cell]


class Table(NamedTuple):
    """The parts of a table, from the top down."""

    titles: list[Row]
    header: Row | None
    body: list[Row]


def without_markdown(text: str) -> str:
    """The text with empty lines in place of Markdown's fences and rules."""
    return _MARKDOWN.sub("", text)


def separator_of(text: str) -> str | None:
    """Whichever of tab, semicolon, comma and bar is on most lines, outside quotation marks."""
    if hint := _EXCEL_HINT.match(text):
        return hint[1]
    lines = re.sub(r'"[^"\n]*"', "", text[:100_000]).split("\n")
    seen = Counter(mark for line in lines for mark in _SEPARATORS if mark in line.strip(" "))
    return max(_SEPARATORS, key=lambda mark: seen[mark]) if seen else None


def split_rows(text: str, path: FilePath = "the text") -> list[Row]:
    """The rows of a table that are not blank, with trimmed cells.

    >>> split_rows('Borders\\n\\nUtah; "New Mexico"\\n')
    [Row(line=1, cells=['Borders']), Row(line=3, cells=['Utah', 'New Mexico'])]
    """
    separator = separator_of(text) or ","
    if hint := _EXCEL_HINT.match(text):
        text = text[hint.end() :]
    lines = io.StringIO(without_markdown(text))
    rows, line = [], 1
    try:
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        for row in reader:
            cells = [cell.strip() for cell in row]
            if any(cells):
                rows.append(Row(line, cells))
            line = reader.line_num + 1
    except (csv.Error, ValueError) as error:
        raise FileError(path, f"this row cannot be read ({error}).", line) from None
    return rows


def find_table(
    rows: Sequence[Row],
    is_header: Callable[[int], bool],
    is_title: Callable[[int], bool] | None = None,
    is_footer: Callable[[Row], bool] | None = None,
) -> Table:
    """Divide rows into titles, a header and a body. The first two tests take an index in `rows`.

    The header is the first row that `is_header` accepts, and all above it are titles. If there is
    none, the titles are the leading rows that `is_title` accepts. The body leaves out totals at
    the end, and the copies of the header that are left when files are joined.

    >>> rows = split_rows("Our map\\nfrom,to\\nUtah,Idaho\\nfrom,to\\nUtah,Nevada")
    >>> [row.line for row in find_table(rows, lambda i: "from" in rows[i].cells).body]
    [3, 5]
    """
    top = next(filter(is_header, range(min(len(rows), MAX_TITLE_ROWS))), None)
    if top is None:
        top, header = 0, None
        while is_title and top < min(len(rows) - 1, MAX_TITLE_ROWS) and is_title(top):
            top += 1
        body = list(rows[top:])
    else:
        header = rows[top]
        body = [row for row in rows[top + 1 :] if row.cells != header.cells]
    while is_footer and len(body) > 1 and is_footer(body[-1]):
        body.pop()
    return Table(list(rows[:top]), header, body)


def column(rows: Sequence[Row], index: int) -> list[str]:
    """The cells of a column that are not empty."""
    return [cell for row in rows if (cell := row.cell(index))]


def whole(cell: str) -> str:
    """A cell without the decimals that a spreadsheet may add to a whole number: 5 for 5.0."""
    return re.sub(r"\A([0-9]+)[.,]0+\Z", r"\1", cell)


def row_number(cell: str) -> int | None:
    """The number of a row, written like 3, 3. or Turn 3."""
    found = re.fullmatch(r"(?i)(?:(?:turn|round|move) ?|#)?([0-9]{1,9})[.):]?", cell)
    return int(found[1]) if found else None


def numbers_rows(cells: Sequence[str]) -> bool:
    """Whether cells count from 0 or 1, with a new number in every row or in every second row."""
    numbers = [number for number in map(row_number, cells) if number is not None]
    if len(numbers) < len(cells) or numbers[:1] not in ([0], [1]):
        return False
    steps = [b - a for a, b in pairwise(numbers)]
    return {*steps} <= {1} or (len(steps) > 1 and steps == [n % 2 for n in range(len(steps))])


def lacks_corner(header: Sequence[str], body: Sequence[Row]) -> bool:
    """Whether the rows start with a number over which there is no cell, as R writes them."""
    width = max((len(row.cells) for row in body), default=0)
    numbered = all(row_number(row.cells[0]) is not None for row in body)
    return numbered and 0 < len(header) == width - 1 == len(body[0].cells) - 1
