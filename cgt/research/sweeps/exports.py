"""A sweep's results as a spreadsheet, a LaTeX table or an OEIS b-file."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import IO, Any

from cgt.base.errors import FileError, InputError
from cgt.base.files import FilePath, replacing
from cgt.base.overwrites import check_outputs
from cgt.base.spreadsheets import write_csv
from cgt.base.words import listing, printable, quote, suggest
from cgt.research.bfiles import antidiagonals
from cgt.research.sweeps.batches import UNSOLVED
from cgt.research.sweeps.records import Record

VALUES = ("grundy", "value", "total", "margin", "layouts")
COLUMNS = (*VALUES, "result", "outcome", "temperature", "length", "best_moves")
_WIDEST_GRID = 40
_TEX = {
    **{mark: "\\" + mark for mark in "#$%&_{}"},
    **{mark: f"{{{mark}}}" for mark in "[]*"},  # or they would be read as options of \\
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "|": r"\textbar{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "`": r"\textasciigrave{}",
    "\n": " ",
}


@dataclass(frozen=True)
class _Summary:
    """What must be known about all the cases before the first is written."""

    cases: Iterable[Record]
    first: Record
    varying: list[int]  # the places of the arguments that are not always the same
    numeric: bool  # whether those are all integers
    column: str

    def place(self, record: Record) -> tuple[Any, ...]:
        return tuple(record["arguments"][index] for index in self.varying)


def check(path: FilePath, column: str | None) -> None:
    """Refuse an export that can be seen to be wrong before any case is solved."""
    if os.path.splitext(path)[1].lower() not in WRITERS:
        raise FileError(path, "an export ends in .csv, .tex (LaTeX) or .txt (a b-file).")
    if not os.path.isdir(os.path.dirname(os.path.abspath(path))):
        raise FileError(path, "its folder does not exist. Make the folder first.")
    if column is not None and column not in COLUMNS:
        raise InputError(
            f"{quote(column)} is not a column.{suggest(column, COLUMNS)} Choose {listing(COLUMNS)}."
        )


def export(cases: Iterable[Record], path: FilePath, column: str | None) -> None:
    """Write the cases, which can be read several times, in the format that the suffix names."""
    check(path, column)
    if os.path.exists(path):
        check_outputs([path], (record["arguments"] for record in cases))
    summary = _summarise(cases, column)
    with replacing(path) as file:
        WRITERS[os.path.splitext(path)[1].lower()](summary, file)


def cell(value: Any) -> str:
    """A value of a record as plain text."""
    if isinstance(value, list):
        return ", ".join(item if isinstance(item, str) else json.dumps(item) for item in value)
    return "" if value is None else value if isinstance(value, str) else json.dumps(value)


def _summarise(cases: Iterable[Record], column: str | None) -> _Summary:
    first: Record = {}
    varying, not_numbers, filled = set(), set(), set()
    for record in cases:
        first = first or record
        if len(record["arguments"]) != len(first["arguments"]):
            raise InputError(f"Case {record['case']} has more or fewer arguments than the first.")
        for index, given in enumerate(record["arguments"]):
            if given != first["arguments"][index]:
                varying.add(index)
            if type(given) is not int:
                not_numbers.add(index)
        filled |= {key for key in COLUMNS if record.get(key) is not None}
    if not first:
        raise InputError("There are no cases to export.")
    if column is not None and column not in filled:
        raise InputError(f"No case has a {quote(column)}. Sweep with an `ask` that includes it.")
    column = column or next(key for key in COLUMNS if key in filled)
    return _Summary(cases, first, sorted(varying), not varying & not_numbers, column)


def _csv(summary: _Summary, file: IO[bytes]) -> None:
    keys = ["case", "game", *UNSOLVED, "error"]
    names = [f"argument_{n}" for n, _ in enumerate(summary.first["arguments"], 1)]
    rows = ([*record["arguments"], *map(record.get, keys)] for record in summary.cases)
    write_csv(file, chain([[*names, *keys]], (map(_csv_cell, row) for row in rows)))


def _csv_cell(value: Any) -> object:
    return value if isinstance(value, int | float) else cell(value)


def _as_text(pieces: Callable[[_Summary], Iterator[str]]) -> Callable[[_Summary, IO[bytes]], None]:
    def write(summary: _Summary, file: IO[bytes]) -> None:
        file.writelines(piece.encode("utf-8", "replace") for piece in pieces(summary))

    return write


def _grid(summary: _Summary) -> tuple[list[str], dict[str, dict[str, str]]]:
    """The headings of the columns, and the cells by row and column; nothing if it is too wide."""
    heads: dict[str, None] = {}
    grid: dict[str, dict[str, str]] = {}
    for record in summary.cases:
        row, head = (_escaped(cell(given)) for given in summary.place(record))
        heads[head] = None
        grid.setdefault(row, {})[head] = _typeset(record, summary.column)
        if len(heads) > _WIDEST_GRID:
            return [], {}
    return list(heads), grid


def _latex(summary: _Summary) -> Iterator[str]:
    column = summary.column
    heads, grid = _grid(summary) if len(summary.varying) == 2 else ([], {})
    rows: Iterable[list[str]]
    if grid:
        title, shape = ["", *heads], "r|" + "c" * len(heads)
        rows = ([row, *(cells.get(head, "") for head in heads)] for row, cells in grid.items())
    else:
        title, shape = [_escaped(summary.first["game"]), _escaped(column)], "l|l"
        rows = (
            [_escaped(cell(list(summary.place(r)) or r["arguments"])), _typeset(r, column)]
            for r in summary.cases
        )
    yield f"\\begin{{tabular}}{{{shape}}}\n{' & '.join(title)} \\\\\n\\hline\n"
    yield from (" & ".join(row) + " \\\\\n" for row in rows)
    yield "\\end{tabular}\n"


def _typeset(record: Record, column: str) -> str:
    given = record.get(column)
    if given is None or given == "unknown":
        return "?"
    if column in ("value", "temperature"):
        from cgt.values import Value
        from cgt.values.notations import value
        from cgt.values.printing import latex

        worth = value(given)
        if isinstance(worth, Value) and (typeset := latex(worth)) is not None:
            return f"${typeset}$"
    return f"${given}$" if type(given) is int else _escaped(cell(given))


def _escaped(text: str) -> str:
    return "".join(_TEX.get(mark, mark) for mark in printable(text))


def _bfile(summary: _Summary) -> Iterator[str]:
    """One argument is the index. Two make a table, read by antidiagonals; else cases count."""
    terms: Iterable[tuple[int, Record]] = enumerate(summary.cases, 1)
    order = "in the order of the cases"
    if summary.numeric and len(summary.varying) == 1:
        terms, order = ((summary.place(r)[0], r) for r in summary.cases), "by the argument"
    elif summary.numeric and len(summary.varying) == 2:
        table = {summary.place(record): record for record in summary.cases}
        rows, columns = (sorted({place[side] for place in table}) for side in (0, 1))
        if len(table) == len(rows) * len(columns):
            places = antidiagonals(rows, columns)
            terms, order = enumerate((table[p] for p in places), rows[0]), "by antidiagonals"
    meaning = "1 for a win and 0 for a loss" if summary.column == "result" else summary.column
    yield f"# {json.dumps(summary.first['game'])}: {meaning}, {order}\n"
    for index, record in terms:
        given = record[summary.column]
        term = cell({"win": 1, "loss": 0}.get(given) if summary.column == "result" else given)
        if not re.fullmatch(r"-?[0-9]+", term):
            raise InputError(
                f"A b-file holds only integers, but the {summary.column} at "
                f"{quote(cell(record['arguments']))} is {quote(cell(given) or 'unknown')}."
            )
        yield f"{index} {term}\n"


WRITERS: dict[str, Callable[[_Summary, IO[bytes]], None]] = {
    ".csv": _csv,
    ".tex": _as_text(_latex),
    ".txt": _as_text(_bfile),
}
