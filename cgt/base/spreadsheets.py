"""CSV files whose text a spreadsheet shows as it is: no formula, no date, no garbled accent."""

from __future__ import annotations

import codecs
import csv
import io
import re
from collections.abc import Iterable
from typing import IO

from cgt.base.words import printable

_WHOLE_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,14}")  # A spreadsheet keeps 15 digits.
_MONTH = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_CONVERTED = re.compile(
    rf"""
    [=+\-@].*                           # a formula
    | [\W]{{0,2}}\d[^*^{{}}|\[\]]*      # a date, a time, an amount or a number: 1/2, 3-4, 007, 1e5
    | ({_MONTH})\w*\W*\d[\d\W]*         # Mar-1
    | true | false | \#[\w/]+[!?]?      # a truth value or an error value
    """,
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)
_NOTATION = tuple("*^{[")  # how values and lists begin, which no spreadsheet converts
_MISSING_TO_PANDAS = {"NA", "N/A", "n/a", "<NA>", "NaN", "nan", "None", "NULL", "null"}
_MOST_IN_MEMORY = 16 << 20


def spreadsheet_text(text: str) -> str:
    """A cell for this text. An apostrophe goes in front of what would not stay text.

    >>> [spreadsheet_text(text) for text in ("=1+1", "1/2", "-3", "*2", "Utah")]
    ["'=1+1", "'1/2", '-3', '*2', 'Utah']
    """
    text = printable(text).replace("\t", r"\t")
    return "'" + text if _needs_apostrophe(text) else text


def from_spreadsheet(cell: str) -> str:
    """A cell without the apostrophe that `spreadsheet_text` puts in front.

    >>> from_spreadsheet("'+-1"), from_spreadsheet("'s-Hertogenbosch")
    ('+-1', "'s-Hertogenbosch")
    """
    is_marked = cell.startswith("'") and (_needs_apostrophe(cell[1:]) or cell[1:2] == "-")
    return cell[1:] if is_marked else cell


def _needs_apostrophe(text: str) -> bool:
    bare = text.lstrip("'").strip()
    if _WHOLE_NUMBER.fullmatch(text) or bare.startswith(_NOTATION):
        return False
    return bare in _MISSING_TO_PANDAS or _CONVERTED.fullmatch(bare) is not None


def _cell(given: object) -> object:
    if isinstance(given, bool):
        return "true" if given else "false"
    return given if isinstance(given, float) else spreadsheet_text(str(given))


def write_csv(file: IO[bytes], rows: Iterable[Iterable[object]]) -> None:
    """Write rows of numbers and texts in UTF-8. Excel needs a BOM to read any but ASCII letters."""
    import shutil
    import tempfile

    line = io.StringIO()
    writer, is_ascii = csv.writer(line), True
    with tempfile.SpooledTemporaryFile(_MOST_IN_MEMORY) as body:
        for row in rows:
            writer.writerow([it if type(it) is int else _cell(it) for it in row])
            text = line.getvalue()
            is_ascii = is_ascii and text.isascii()
            body.write(text.encode("utf-8", "replace"))
            line.seek(0)
            line.truncate()
        body.seek(0)
        file.write(b"" if is_ascii else codecs.BOM_UTF8)
        shutil.copyfileobj(body, file)
