"""Tell a file's format from what is in it.

A format is chosen on evidence, and nothing is the default. Most formats announce themselves on
their first line. A few are known by their layout. What is left must be a table that a person or a
spreadsheet wrote, and `tables` takes it only if every line fits one reading.
"""

from __future__ import annotations

import dataclasses
import os
import re
import textwrap
from collections.abc import Callable, Sequence
from typing import NamedTuple

from cgt.base.errors import InputError, TooLarge
from cgt.base.files import decode, read_bytes
from cgt.base.rows import lines_of
from cgt.base.tables import without_markdown
from cgt.base.words import printable, quote
from cgt.boards import adjacency, diagrams, graph6, letters, numbered
from cgt.boards.builder import Builder
from cgt.boards.core import Board
from cgt.boards.documents import read_json
from cgt.boards.dot import read_dot
from cgt.boards.gml import read_gml
from cgt.boards.graphml import read_graphml
from cgt.boards.tables import LAYOUTS, read_table

MAX_TABLE_LENGTH = 10 << 20
MAX_LINES = 200_000
MAX_LINE_LENGTH = 500_000

Reader = Callable[[str, Builder, str | None], Board]

_COMMENTS = r"(?>(?:\s++|(?:#|//|%)[^\n]*+|/\*.*?\*/)*)"


_READERS: dict[str, Reader] = {
    **dict.fromkeys(("json", "geojson", "topojson"), read_json),
    **dict.fromkeys(("graphml", "gexf"), read_graphml),
    **dict.fromkeys(("graph6", "sparse6"), graph6.read_lines),
    "dot": read_dot,
    "gml": read_gml,
    "pajek": numbered.read_pajek,
    "dimacs": numbered.read_dimacs,
    "matrix-market": numbered.read_matrix_market,
    "mermaid": diagrams.read_mermaid,
    "tgf": diagrams.read_tgf,
    "multiline": adjacency.read_multiline,
}
FORMATS = (*LAYOUTS, *_READERS)
"""The names that `--format` takes."""

# How each format that announces itself starts. Those with no reader are known only to be refused.
_OPENINGS = {
    "json": r"""\s*+(?:\{\s*+["'}]|\[\s*+[\[\]{"])""",
    "graphml": r"\s*+<(?:\?xml|!|(?:\w+:)?(?:graphml|gexf)|svg|html|kml)",
    "graph6": r"\s*+>>(?:graph|sparse)6<<",
    "matrix-market": r"\s*+%%MatrixMarket",
    "dot": rf"{_COMMENTS}(?:strict\s+)?(?:di)?graph\b{_COMMENTS}"
    rf"""(?:"(?>(?:[^"\\]|\\.)*)"|[^\s{{,;]*+){_COMMENTS}\{{(?!'|\}}\n+\S)""",
    "gml": rf'{_COMMENTS}(?>(?:\w++\s++(?:"[^"]*"|[0-9.]++){_COMMENTS})*)graph\s*+\[',
    "pajek": rf"{_COMMENTS}\*(?:network|vertices|description)\b",
    "dimacs": rf"(?>(?:{_COMMENTS}c[^\n]*+)*){_COMMENTS}"
    r"p[ \t]+(?!cnf)[a-z]{2,}[ \t]+[0-9]+[ \t]+[0-9]",
    "mermaid": rf"{_COMMENTS}(?:(?:graph|flowchart)[ \t]+(?-i:T[BD]|BT|LR|RL)|flowchart)"
    r"[ \t]*[;\n]",
    "digraph6": r"\s*+(?:>>digraph6<<|&[?-~]++\s*+$)",
    "a DIMACS formula": r"(?>(?:\s*+c\b[^\n]*+)*)\s*+p cnf\b",
    "UCINET's DL": r"\s*+dl(?:[\s,]++(?:n|nr|format)\s*=)",
    "GDF": r"\s*+nodedef>",
    "Netdraw's VNA": r"\s*+\*(?:node|tie) data",
    "LEDA": rf"{_COMMENTS}LEDA\.GRAPH",
    "Tulip": r"\s*+\(tlp\b",
    "igraph's summary": r"\s*+IGRAPH\s",
    "PlantUML": r"\s*+@start",
    "LaTeX": rf"{_COMMENTS}\\(?:begin|documentclass|tikz|node|draw|graph)\b",
    "WKT": r"(?:[^\n]*+\n)?[^\n]{0,200}?\b(?-i:(?:MULTI)?POLYGON) ?\(\(",
    # A line "# a", then a's neighbours one a line; and so on for another vertex.
    "LGL": r"(?>(?:\# \S++\n(?>(?:[^\s#,;]++(?: -?[0-9]+\.[0-9]+)?(?:\n|\Z))+)){2,})\s*+\Z",
}
_SUFFIXES = {name: name for name in ("json", "geojson", "topojson", "graphml", "gexf", "tgf")}
_SUFFIXES |= dict.fromkeys(("g6", "s6", "graph6", "sparse6"), "graph6") | {"lgl": "LGL"}


class Reading(NamedTuple):
    """What the user has said about how to read a text."""

    name_field: str | None = None
    format: str | None = None
    columns: Sequence[str] = ()


def read_file(path: str, reading: Reading) -> Board:
    """The board in a file, with the file's name as its title."""
    found = read_board(read_bytes(path), path, reading)
    name = printable(os.path.basename(path))
    return dataclasses.replace(found, title=name, file=name)


def read_typed(text: str, reading: Reading) -> Board:
    """The board in a Python string, whose lines may be indented to suit the code around it."""
    first, _, rest = text.replace("\r\n", "\n").partition("\n")
    text = (
        textwrap.dedent(f"{first}\n{rest}")
        if first[:1].isspace()
        else f"{first}\n{textwrap.dedent(rest)}"
    )
    return read_board(text, "the board", reading)


def read_board(source: str | bytes, path: str, reading: Reading | None = None) -> Board:
    """The board in a file's bytes or text. `path` is for errors; its suffix may be evidence too."""
    builder = Builder(path)
    name_field, form, columns = reading or Reading()
    if form is not None and form not in FORMATS:
        raise InputError(f"There is no format {quote(form)}. Choose from: {', '.join(FORMATS)}.")
    if columns and (form not in (None, "edges", "adjacency") or len(set(columns)) < 2):
        raise InputError("--columns takes two or more columns of a table, as in: from,to")
    if isinstance(source, bytes) and form in (None, "graphml", "gexf") and _is_xml(source):
        found = read_graphml(source, builder, name_field)
    else:
        text = decode(source, path) if isinstance(source, bytes) else source
        text = without_markdown(text.replace("\ufeff", ""))
        form = form or ("edges" if columns else _announced(text, builder))
        if _READERS.get(form or "") not in (read_json, read_graphml, graph6.read_lines, read_gml):
            _check_table_size(text)
        form = form or _by_layout(text, builder)
        if form in _READERS:
            found = _READERS[form](text, builder, name_field)
        else:
            found = read_table(text, builder, form, columns)
    if not found.names:
        builder.line = None
        raise builder.error("there are no regions in it. Write one border a line: Utah, Idaho")
    return found


def _is_xml(data: bytes) -> bool:
    """Whether the ASCII characters at the start open an XML document, in whatever encoding."""
    start = data[:1000].decode("ascii", "ignore").replace("\0", "")
    return bool(re.match(_OPENINGS["graphml"], start, re.IGNORECASE))


def _announced(text: str, builder: Builder) -> str | None:
    """The format that the text's opening names, or else the file's suffix."""
    form = _SUFFIXES.get(os.path.splitext(builder.path or "")[1][1:].lower())
    if form != "graph6":  # graph6 can start with any character, such as { or [
        flags = re.IGNORECASE | re.DOTALL
        form = next((name for name in _OPENINGS if re.match(_OPENINGS[name], text, flags)), form)
    if form is not None and form not in _READERS:
        raise builder.error(
            f"this is {form}, which is not read. Save a graph as GraphML or an edge list, and a "
            "map as GeoJSON.",
            1 + text.count("\n", 0, len(text) - len(text.lstrip())),
        )
    return form


def _by_layout(text: str, builder: Builder) -> str | None:
    """The format of a text that does not say what it is; None for a table."""
    lines = [(n, line.strip()) for n, line in lines_of(text)]
    if lines and all(graph6.is_well_formed(line) for _, line in lines):
        capitals = all(line.isalpha() and line.isupper() for _, line in lines)
        if not capitals:
            return "graph6"
        if len(lines) > 1 and not letters.has_wide_region(lines):
            raise builder.error(
                "this could be a map of letters or several graphs in graph6. To solve each graph, "
                "use cgt sweep. For a map, say --format letters.",
                lines[0][0],
            )
    if diagrams.is_tgf(text):
        return "tgf"
    if adjacency.is_multiline(text):
        if all(re.fullmatch(r"[0-9 ,;\t]+", line) for _, line in lines):
            raise builder.error(
                "this could be an edge list or a multi-line adjacency list. Say which, with "
                "--format edges or --format multiline.",
                lines[0][0],
            )
        return "multiline"
    return None


def _check_table_size(text: str) -> None:
    if len(text) > MAX_TABLE_LENGTH:
        limit = f"{MAX_TABLE_LENGTH >> 20} MB"
    elif text.count("\n") > MAX_LINES:
        limit = f"{MAX_LINES:,} lines"
    elif max(map(len, text.split("\n"))) > MAX_LINE_LENGTH:
        limit = f"{MAX_LINE_LENGTH:,} characters a line"
    else:
        return
    raise TooLarge(f"A list or matrix of borders can have at most {limit}.")
