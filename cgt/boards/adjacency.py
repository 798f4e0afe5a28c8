"""networkx's multi-line adjacency list: a node and its degree, then a line for each neighbour."""

from __future__ import annotations

import re
from itertools import islice

from cgt.base.rows import lines_of
from cgt.base.tables import Row
from cgt.boards.builder import Builder
from cgt.boards.core import Board
from cgt.boards.names import build
from cgt.boards.notes import EDGE_DATA

_HEAD = re.compile(r"(.*\S)[ ,;\t|]([0-9]{1,6})")


def is_multiline(text: str) -> bool:
    """Whether the first line is a node and a count, and neighbours stand on lines of their own."""
    lines = [line.strip() for _, line in lines_of(text)]
    if len(lines) < 2 or not _HEAD.fullmatch(lines[0]):
        return False
    # In an edge list, networkx puts data on every line, and two names before it.
    if any(EDGE_DATA.search(line) for line in lines):
        return all(EDGE_DATA.search(line) or _HEAD.fullmatch(line) for line in lines)
    rows, fault = _entries(text)
    names = " ".join(name for row in rows for name in row.cells)
    return (
        not fault
        and len(re.split(r"[ ,;\t|]", names)) == sum(len(r.cells) for r in rows) > len(rows) + 1
    )


def _entries(text: str) -> tuple[list[Row], int | None]:
    """Each node with its neighbours, up to the line of the first whose count is wrong."""
    rows: list[Row] = []
    lines = iter(lines_of(text))
    for number, line in lines:
        head = _HEAD.fullmatch(line.strip())
        below = [other.strip() for _, other in islice(lines, int(head[2]) if head else 0)]
        if not head or len(below) < int(head[2]) or any(map(_HEAD.fullmatch, below)):
            return rows, number
        rows.append(Row(number, [head[1], *(EDGE_DATA.sub("", other) for other in below)]))
    return rows, None


def read_multiline(text: str, builder: Builder, name_field: str | None) -> Board:
    """The counts must be right."""
    rows, fault = _entries(text)
    if fault:
        cause = "in a multi-line adjacency list, a node's count must match the lines that follow."
        raise builder.error(cause, fault)
    return build(rows, builder, None, once=True)
