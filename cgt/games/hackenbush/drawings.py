"""A Hackenbush drawing: its edges by name, and how it is read from stalks or a file."""

from __future__ import annotations

import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from cgt.base.details import digest
from cgt.base.errors import FileError, InputError, TooLarge
from cgt.base.files import FilePath, read_text
from cgt.base.rows import rows_of
from cgt.base.tables import find_table
from cgt.base.words import count, quote
from cgt.boards.cells import cell_name
from cgt.model.game import squeezed

GROUND = "ground"
MOST_EDGES = 1000
_LETTERS = {"B": "blue", "R": "red", "G": "green"}
_COLOURS = {word: name for letter, name in _LETTERS.items() for word in (letter.lower(), name)}
_HEADINGS = (("from", "source", "start"), ("to", "target", "end"), ("colour", "color"))


class Edge(NamedTuple):
    start: str
    end: str
    colour: str


class Drawing:
    """The edges at the start of a game. Positions share it, and name those that still stand."""

    def __init__(self, edges: dict[str, Edge], stalks: tuple[str, ...] = ()) -> None:
        self.edges, self.stalks = edges, stalks
        self._hash = hash(tuple(edges.values()))
        self.at: dict[str, list[tuple[str, str]]] = defaultdict(list)
        """The edges at each vertex: the name of each, and its other end."""
        for name, (start, end, _) in edges.items():
            self.at[start].append((name, end))
            self.at[end].append((name, start))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Drawing) and [*self.edges.items()] == [*other.edges.items()]

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[Any, ...]:
        return Drawing, (self.edges, self.stalks)

    def plants(self, standing: frozenset[str]) -> Iterator[frozenset[str]]:
        """The groups of edges that reach the ground, and meet nowhere else."""
        left = set(standing)
        for root, top in self.at[GROUND]:
            if root in left:
                left.remove(root)
                plant, vertices = [root], [top]
                for vertex in vertices:
                    for name, other in self.at[vertex] if vertex != GROUND else ():
                        if name in left:
                            left.remove(name)
                            plant.append(name)
                            vertices.append(other)
                yield frozenset(plant)

    def grounded(self, standing: frozenset[str]) -> frozenset[str]:
        """Those of these edges that are joined to the ground."""
        return frozenset().union(*self.plants(standing))

    def without(self, cut: Iterable[str]) -> frozenset[str]:
        """What stands once some edges are cut."""
        gone = {*([cut] if isinstance(cut, str) else cut)}
        if unknown := gone - self.edges.keys():
            raise InputError(f"There is no edge {quote(min(unknown, key=str))} to cut.")
        return self.grounded(frozenset(self.edges.keys() - gone))

    def words(self, standing: frozenset[str]) -> str:
        """What stands, for a title."""
        if not standing:
            return "with 0 edges"
        if not self.stalks:
            edges = [(name, *edge) for name, edge in self.edges.items() if name in standing]
            return f"with {count(len(edges), 'edge')} ({digest(ascii(edges))})"
        return " ".join(
            "".join(c for row, c in enumerate(word) if cell_name(row, column) in standing) or "-"
            for column, word in enumerate(self.stalks)
        )


def drawing_of(source: Sequence[Any], edges: Any) -> Drawing:
    """From the arguments of `Hackenbush`."""
    if edges is not None and source:
        raise InputError("Give Hackenbush stalks, a file or edges, but only one of those.")
    if len(source) == 1 and not isinstance(source[0], str | os.PathLike):
        edges = source[0]
    if edges is not None:
        if not isinstance(edges, Iterable):
            raise InputError(f"{quote(edges)} is not a drawing. Give stalks, as in BRB GG.")
        listed = list(edges)
        if listed and all(isinstance(item, str) for item in listed):
            return _of_stalks(listed)
        return _of_edges([_edge(row) for row in listed])
    if len(source) == 1 and _names_a_file(str(source[0])):
        return read_drawing(source[0])
    return _of_stalks([word for text in source or ("BRB GG",) for word in str(text).split()])


def _names_a_file(text: str) -> bool:
    is_stalks = re.fullmatch(r"[BRG\s]*", text, re.IGNORECASE)
    return not is_stalks and (os.path.exists(text) or any(mark in text for mark in "./\\"))


def stalk(text: object) -> str:
    """One stalk, in capitals."""
    if not isinstance(text, str) or not re.fullmatch("[BRG]+", text.upper()):
        raise InputError(
            f"{quote(text)} is not a stalk. Write its edges from the ground up, with B for blue, R "
            "for red and G for green, as in BRB; or give a file of rows from,to,colour."
        )
    return text.upper()


def _of_stalks(words: Sequence[str]) -> Drawing:
    stalks = tuple(map(stalk, words))
    _check_size(sum(map(len, stalks)))
    edges = {}
    for column, word in enumerate(stalks):
        below = GROUND
        for row, letter in enumerate(word):
            name = cell_name(row, column)
            edges[name], below = Edge(below, name, _LETTERS[letter]), name
    return Drawing(edges, stalks)


def _check_size(edges: int) -> None:
    if not edges:
        raise InputError("A drawing needs at least one edge.")
    if edges > MOST_EDGES:
        raise TooLarge(f"A drawing can have at most {MOST_EDGES:,} edges, not {edges:,}.")


def _edge(row: Any) -> Edge:
    cells = [" ".join(str(cell).split()) for cell in row] if isinstance(row, tuple | list) else []
    if len(cells) != 3 or not all(cells):
        given = ",".join(cells) or row
        raise InputError(f"An edge is from,to,colour, as in ground,a,blue; not {quote(given)}.")
    if cells[2].casefold() not in _COLOURS:
        raise InputError(f"{quote(cells[2])} is not a colour. Choose blue, red or green.")
    return Edge(cells[0], cells[1], _COLOURS[cells[2].casefold()])


def _of_edges(edges: Sequence[Edge]) -> Drawing:
    """Case and spaces never matter in a move, so neither do they in the name of a vertex."""
    _check_size(len(edges))
    spelt, named, taken = {GROUND: GROUND}, {}, set()
    for *ends, colour in edges:
        start, end = (spelt.setdefault(squeezed(vertex), vertex) for vertex in ends)
        name, copies = f"{start}-{end}", 1
        while squeezed(name) in taken:
            copies += 1
            name = f"{start}-{end}#{copies}"
        taken.add(squeezed(name))
        named[name] = Edge(start, end, colour)
    drawing = Drawing(named)
    standing = drawing.without(())
    if loose := [name for name in named if name not in standing]:
        raise InputError(
            f"The edge {quote(loose[0])} is not joined to the vertex called ground. Check the "
            "spelling of its ends."
        )
    return drawing


def read_drawing(path: FilePath) -> Drawing:
    """A table of rows `from,to,colour`. With a header, the columns may be in any order."""
    text = re.sub(r"(?m)^[ \t]*(#|```).*", "", unicodedata.normalize("NFKC", read_text(path)))
    rows, _ = rows_of(text, path)
    titles, header, body = find_table(rows, lambda index: bool(_columns(rows[index].cells)))
    if header is None:
        table = [(row.line, row.filled) for row in body]
    else:
        columns = _columns(header.cells)
        above = [row for row in titles if any(c.casefold() in _COLOURS for c in row.cells[2:])]
        table = [
            (line, [cells[column] for column in columns if column < len(cells)])
            for line, cells in above + body
            if not _columns(cells)
        ]
    edges = []
    for line, cells in table:
        try:
            edges.append(_edge(cells))
        except InputError as error:
            raise FileError(path, _lowered(error), line) from None
    try:
        return _of_edges(edges)
    except InputError as error:
        raise FileError(path, _lowered(error)) from None


def _columns(cells: Sequence[str]) -> list[int]:
    """Where a header has from, to and colour; nothing if the row is no header."""
    words = [cell.casefold() for cell in cells]
    found = [[i for i, word in enumerate(words) if word in names] for names in _HEADINGS]
    return [places[0] for places in found] if all(len(places) == 1 for places in found) else []


def _lowered(error: InputError) -> str:
    return str(error)[0].lower() + str(error)[1:]
