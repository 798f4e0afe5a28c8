"""Formats that say how many vertices they have, and number them: Pajek, DIMACS, Matrix Market.

A line that is not understood is an error. (networkx's Pajek reader passes over such lines, and
over whole `*Edgeslist` sections.)
"""

from __future__ import annotations

import re

from cgt.base.rows import is_count, lines_of, words_of
from cgt.base.tables import Row
from cgt.base.words import count, quote
from cgt.boards.builder import Builder, check_size
from cgt.boards.core import Board
from cgt.boards.networks import Network

_PAJEK_EDGES = ("*edges", "*arcs", "*edgeslist", "*arcslist", "*matrix")
_PAJEK_TABLES = ("*partition", "*vector", "*permutation", "*cluster", "*hierarchy")
# Lines of DIMACS that hold no edge: weights, geometry and a generator's parameters.
_DIMACS_NOTES = ("n", "d", "v", "x")


def read_pajek(text: str, builder: Builder, name_field: str | None) -> Board:
    """`*Vertices N`, lines that label them, and sections of edges."""
    network, first_mode, in_table = Network(builder), 0, False
    relations: set[str] = set()
    for heading, rows in _pajek_sections(text):
        builder.line, (keyword, *rest) = heading
        section = keyword.lower().partition(":")[0]
        # A project file follows its network with tables, each under a *Vertices of its own.
        in_table = section in _PAJEK_TABLES or (in_table and section == "*vertices")
        if in_table or section == "*description" or (section == "*network" and not network.nodes):
            continue
        if section == "*vertices" and not network.nodes:
            _number(network, _counts(rest[:1], 1, "*Vertices 4", builder)[0])
            first_mode = int(rest[1]) if rest[1:] and is_count(rest[1]) else 0
            for builder.line, (vertex, *label) in rows:
                if _vertex(vertex) not in network.nodes:
                    raise builder.error(f"{quote(vertex)} is not from 1 to {len(network.nodes)}.")
                network.mention(_vertex(vertex), {"label": label[0]} if label else {})
        elif section in _PAJEK_EDGES:
            if rows and (named := re.match(r"\S*?\s*:\s*([0-9]+)", " ".join(heading.cells))):
                relations.add(named[1])
            if section == "*matrix":
                _read_pajek_matrix(rows, first_mode, network)
            else:
                relations |= _read_pajek_edges(rows, section.endswith("list"), network)
        else:
            raise builder.error(f"a board is one network, so {quote(keyword)} cannot be here.")
    if len(relations) > 1:
        builder.warn(f"its {len(relations)} relations were merged: an edge of any is a border.")
    for key, node in network.nodes.items():
        node.fields.setdefault("label", key)
    return network.board(name_field)


def _pajek_sections(text: str) -> list[tuple[Row, list[Row]]]:
    """Each line that starts with a star, and the lines under it."""
    sections: list[tuple[Row, list[Row]]] = []
    for number, line in lines_of(text):
        row = Row(number, words_of(line))
        if row.cells[0].startswith("*"):
            sections.append((row, []))
        elif sections:
            sections[-1][1].append(row)
    return sections


def _read_pajek_edges(rows: list[Row], are_lists: bool, network: Network) -> set[str]:
    """Add the edges, and return the relations that lines such as `2: 1 3` name."""
    relations = set()
    for network.builder.line, words in rows:
        if words[0].endswith(":"):
            relations.add(words.pop(0)[:-1])
        if len(words) < (1 if are_lists else 2):
            raise network.builder.error("an edge is two vertex numbers, under *Edges or *Arcs.")
        for other in words[1:] if are_lists else words[1:2]:
            network.edge(_vertex(words[0]), _vertex(other.removeprefix("-")))
    return relations


def _read_pajek_matrix(rows: list[Row], first_mode: int, network: Network) -> None:
    """A row may run over several lines. With two modes, the rows are the first mode's vertices."""
    builder, size = network.builder, len(network.nodes)
    height, width = first_mode or size, size - first_mode
    entries = [(row.line, word) for row in rows for word in row.cells]
    if width < 0 or len(entries) != height * width:
        raise builder.error(
            f"this matrix needs {count(height, 'row')} of {width:,} entries, but it has "
            f"{count(len(entries), 'entry', 'entries')} in all."
        )
    for place, (builder.line, word) in enumerate(entries):
        if _entry(word, builder):
            network.edge(place // width + 1, first_mode + place % width + 1)


def read_dimacs(text: str, builder: Builder, name_field: str | None) -> Board:
    """`p edge N M`, then `e U V` for each edge. The PACE challenges leave out the `e`."""
    network, promised, header = Network(builder), 0, None
    for builder.line, line in lines_of(text):
        kind, *rest = line.split()
        if kind == "p" and header is None:
            size, promised = _counts(rest[1:3], 2, "p edge 4 3", builder)
            _number(network, size)
            header = builder.line
        elif kind in ("e", "a") and len(rest) > 1:
            network.edge(*map(_vertex, rest[:2]))
        elif is_count(kind) and len(rest) == 1:
            network.edge(_vertex(kind), _vertex(rest[0]))
        elif not kind.startswith("c") and kind not in _DIMACS_NOTES:
            raise builder.error("a line of DIMACS is a comment (c ...) or an edge (e 1 2).")
    distinct = len({frozenset(ends) for _, *ends in network.edges})
    # Published files differ on whether an edge counts once or in each direction.
    if promised not in (len(network.edges), distinct, 2 * distinct):
        raise builder.error(_miscount(promised, len(network.edges)), header)
    return network.board(name_field)


def read_matrix_market(text: str, builder: Builder, name_field: str | None) -> Board:
    """A square matrix in coordinate form. Every entry but 0 is a border."""
    lines = lines_of(text)
    if "coordinate" not in text.lstrip().partition("\n")[0].lower() or not lines:
        raise builder.error("Matrix Market is read in coordinate form. Save a sparse matrix.", 1)
    builder.line, sizes = lines[0]
    rows, columns, promised = _counts(sizes.split(), 3, "4 4 3", builder)
    if rows != columns:
        raise builder.error(f"this matrix is {rows} by {columns}. It must be square.")
    if promised != len(lines) - 1:
        raise builder.error(_miscount(promised, len(lines) - 1))
    network = Network(builder)
    _number(network, rows)
    for builder.line, line in lines[1:]:
        words = line.split()
        if len(words) not in (2, 3):
            raise builder.error("an entry is a row, a column and perhaps a weight.")
        if len(words) == 2 or _entry(words[2], builder):
            network.edge(*map(_vertex, words[:2]))
    return network.board(name_field)


def _number(network: Network, size: int) -> None:
    check_size(size)
    for vertex in range(1, size + 1):
        network.node(vertex)


def _counts(words: list[str], needed: int, example: str, builder: Builder) -> list[int]:
    if len(words) != needed or not all(map(is_count, words)):
        raise builder.error(f"this line must give the size of the graph, as in: {example}")
    return [int(word) for word in words]


def _entry(word: str, builder: Builder) -> float:
    if not re.fullmatch(r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?", word[:100]):
        raise builder.error(f"{quote(word)} is not a number.")
    return float(word[:100])


def _vertex(word: str) -> str:
    """In these formats a vertex is a number, so 01 is vertex 1."""
    return str(int(word)) if is_count(word) else word


def _miscount(promised: int, found: int) -> str:
    return (
        f"this line promises {count(promised, 'edge')}, but the file has {found:,}. "
        "If it is not cut short, correct the count."
    )
