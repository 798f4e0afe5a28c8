"""Reading and checking a teacher's table of facts for Submarines."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence

from cgt.base.errors import FileError, InputError
from cgt.base.files import FilePath, read_text
from cgt.base.tables import Row, find_table, numbers_rows, split_rows
from cgt.base.words import count, printable
from cgt.games.ships.rules.sea import Sea

SIDE = 6
MAX_FACT_LENGTH = 300
MAX_TABLE_BYTES = 1 << 20
BOARD = Sea(SIDE, SIDE, (), "yes")
_SHAPE = f"Write {SIDE} rows, each with the start of a sentence and then {SIDE} endings."
_STARTS = re.compile(r"\b(start|beginning|subject|stem)", re.IGNORECASE)
_HEADINGS = (list("abcdef"), list("123456"))

Table = tuple[tuple[str, ...], tuple[tuple[str, ...], ...]]
"""The start of each row's sentences, and the rows of endings."""


def words_of(text: str) -> list[str]:
    """The words and signs that tell one fact from another, without case and accents."""
    plain = unicodedata.normalize("NFKD", text.casefold())
    plain = "".join(letter for letter in plain if not unicodedata.combining(letter))
    plain = plain.translate(str.maketrans("×*÷⁄−", "xx//-"))
    # A hyphen or a full stop matters beside a number, as in 7-2 or 0.5, but not among words.
    found = re.findall(r"[0-9]+(?:[.,][0-9]+)?|[^\W\d_]+|\d|[+/=<>^√]|-(?= ?[0-9])", plain)
    return found or plain.split()


def read_table(path: FilePath) -> Table:
    """The table in a file."""
    return parse_table(read_text(path, MAX_TABLE_BYTES), path)


def parse_table(text: str, path: FilePath) -> Table:
    """The table in a file's text, which may also have titles, headings, row numbers and notes."""
    rows = [row for row in split_rows(text, path) if len(row.filled) > 2]
    if len(rows) > SIDE:
        rows = _under_headings(rows)
    if len(rows) != SIDE:
        advice = " A heading row must have A, B, C, D, E, F." if len(rows) == SIDE + 1 else ""
        raise FileError(path, f"it has {count(len(rows), 'row')} of facts. {_SHAPE}{advice}")
    used = sorted({index for row in rows for index, cell in enumerate(row.cells) if cell})
    columns = [[row.cell(i) for row in rows] for i in used[: 3 * SIDE]]
    if len(columns) > SIDE and numbers_rows(columns[0]):
        del columns[0]
    if len(columns) not in (SIDE, SIDE + 1):
        raise FileError(
            path, f"it has {count(len(used), 'column')}. {_SHAPE} Put quotes round a comma."
        )
    starts = columns[0] if len(columns) > SIDE else [""] * SIDE
    try:
        return checked_table(starts, list(zip(*columns[-SIDE:], strict=True)))
    except InputError as error:
        raise FileError(path, f"{error} {_SHAPE}") from None


def _under_headings(rows: list[Row]) -> list[Row]:
    """The rows below A to F, if one has those headings, without any columns of notes."""
    _, header, body = find_table(rows, lambda index: index < SIDE and bool(_endings(rows[index])))
    if header is None:
        return rows
    places = _endings(header)
    named = [i for i, cell in enumerate(header.cells) if _STARTS.search(cell)]
    order = [*(named[:1] or range(min(places))[:SIDE]), *places]
    return [Row(row.line, [row.cell(i) for i in order]) for row in body]


def _endings(row: Row) -> list[int]:
    """The columns that this row heads with A to F or with 1 to 6, if it does."""
    # A label may also end the heading of the starts, so the last one counts.
    places = {(cell.lower().split() or [""])[-1]: i for i, cell in enumerate(row.cells)}
    labels = next((labels for labels in _HEADINGS if places.keys() >= set(labels)), [])
    return [places[label] for label in labels]


def checked_table(starts: Sequence[str], endings: Sequence[Sequence[str]]) -> Table:
    """The table with tidy spaces, if every cell has a short fact of its own."""
    starts = [_tidy(start).rstrip(". …:") for start in starts]
    rows = [tuple(map(_tidy, row)) for row in endings]
    seen: dict[str, str] = {}
    for number in range(SIDE * SIDE):
        row, column = divmod(number, SIDE)
        name, ending = BOARD.name(number), rows[row][column]
        if len(starts[row] + ending) > MAX_FACT_LENGTH:
            raise InputError(f"The fact for {name} is over {MAX_FACT_LENGTH} characters long.")
        if not words_of(ending):
            raise InputError(f"{name} has no fact.")
        first = seen.setdefault("".join(words_of(f"{starts[row]} {ending}")), name)
        if first != name:
            raise InputError(f"{name} repeats {first}, but each cell needs its own fact.")
    return tuple(starts), tuple(rows)


def _tidy(text: str) -> str:
    return printable(" ".join(text.split()))
