"""networkx's multi-line adjacency list: a node and its degree, then a line for each neighbour."""

from __future__ import annotations

import re

from cgt.base.tables import Row
from cgt.base.words import count, quote
from cgt.boards.builder import Builder
from cgt.boards.core import Board
from cgt.boards.rows import EDGE_DATA, lines_of

_HEAD = re.compile(r"(.*\S)[ ,;\t|]([0-9]{1,6})")


def is_multiline(text: str) -> bool:
    """Whether lines of a node and a count are followed by that many lines of one neighbour."""
    lines = [line.strip() for _, line in lines_of(text)]
    if len(lines) < 2 or not _HEAD.fullmatch(lines[0]):
        return False
    # In an edge list, networkx puts data on every line, and two names before it.
    if any(EDGE_DATA.search(line) for line in lines):
        return all(EDGE_DATA.search(line) or _HEAD.fullmatch(line) for line in lines)
    at = listed = 0
    while at < len(lines) and (head := _HEAD.fullmatch(lines[at])):
        neighbours = lines[at + 1 : at + 1 + int(head[2])]
        if any(re.search(r"[ ,;\t|]", name) for name in [head[1], *neighbours]):
            return False
        listed += len(neighbours)
        at += 1 + int(head[2])
    return at == len(lines) and listed > 1


def read_multiline(text: str, builder: Builder, name_field: str | None) -> Board:
    """The counts must be right."""
    lines = [(n, line.strip()) for n, line in lines_of(text)]
    rows, at = [], 0
    while at < len(lines):
        builder.line, line = lines[at]
        if not (head := _HEAD.fullmatch(line)):
            raise builder.error(
                "in a multi-line adjacency list, a node and its number of neighbours belong here."
            )
        degree = int(head[2])
        below = [line for _, line in lines[at + 1 : at + 1 + degree]]
        if len(below) < degree or any(map(_HEAD.fullmatch, below)):
            raise builder.error(
                f"in a multi-line adjacency list, {count(degree, 'line')} must follow with the "
                f"neighbours of {quote(head[1])}."
            )
        builder.declare(head[1])
        rows.append(Row(builder.line, [head[1], *(EDGE_DATA.sub("", line) for line in below)]))
        at += 1 + degree
    for builder.line, (name, *others) in rows:
        for other in others:
            builder.border(builder.region(name), builder.region(other))
    return builder.finish()
