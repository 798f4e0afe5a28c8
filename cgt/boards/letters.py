"""A map typed as a block of letters: each letter is a region, and a dot is outside the map."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence

from cgt.base.errors import TooLarge
from cgt.base.tables import Row
from cgt.base.words import listing
from cgt.boards import outlines
from cgt.boards.builder import Builder
from cgt.boards.core import Board, Point, Ring, Shape
from cgt.boards.rows import lines_of, trimmed

Block = list[tuple[int, str]]
Cell = tuple[int, int]

MAX_CELLS = 250_000

_OUTSIDE = ". #_~"
_ROW = re.compile(r" *[\w.#~]+")


def find_block(text: str) -> Block | None:
    """The numbered lines of the block, if the text is one, perhaps under a title."""
    lines = [(n, line.rstrip(" \t,;").strip('"')) for n, line in lines_of(text, of_map=True)]
    lines = [(n, line) for n, line in lines if line]
    if all(_is_word(line) for _, line in lines):  # Regions with no neighbours.
        return None
    start = 0
    while start < min(3, len(lines) - 2) and (
        _is_word(lines[start][1]) or not _ROW.fullmatch(lines[start][1])
    ):
        start += 1
    block = lines[start:]
    if not all(_ROW.fullmatch(line) for _, line in block):
        return None
    if start and (
        len({len(line) for _, line in block}) > 1
        or len(block[0][1]) < 3
        or any(_is_word(line) for _, line in block)
        or _is_wordlike(block)
    ):
        return None
    return block


def _is_wordlike(block: Block) -> bool:
    """Whether it has small letters, and most letters are new: true of words, and of few maps."""
    text = "".join(c for _, line in block for c in line if c not in _OUTSIDE)
    return 2 * len(set(text)) > len(text) and text != text.upper()


def has_wide_region(block: Block) -> bool:
    """Whether some letter stands twice running in a row."""
    return any(re.search(r"([^\W\d])\1", line) for _, line in block)


def _is_word(line: str) -> bool:
    return len(line) > 2 and line.isalpha() and line.istitle()


def find_block_in_cells(table: Sequence[Row]) -> Block | None:
    """A block with one letter a cell, as from a spreadsheet. No list of borders would put the
    same letter twice running in rows of three or more.
    """
    start = next(
        (i for i, row in enumerate(table[:4]) if max(map(len, row.cells)) == 1), len(table)
    )
    body = table[start:]
    if not all(len(cell) <= 1 for row in body for cell in row.cells):
        return None
    if all(row.filled[-1].isdigit() and row.cells[0].isalpha() for row in body[1:]):
        return None  # Borders with weights.
    width = max(len(trimmed(row.cells)) for row in body)
    block = [(row.line, "".join(cell or "." for cell in row.cells[:width])) for row in body]
    full = 2 * sum(len(line) == width for _, line in block) > len(block)
    return block if width > 2 and full and has_wide_region(block) else None


def read_block(block: Block, builder: Builder, settled: bool = False) -> Board:
    """Letters that stand side by side or one above the other share a border."""
    if sum(len(line) for _, line in block) > MAX_CELLS:
        raise TooLarge(f"A map of letters can have at most {MAX_CELLS:,} of them.")
    width = len(block[0][1])
    owner: dict[Cell, int] = {}
    for r, (builder.line, line) in enumerate(block):
        if len(line) != width:
            raise builder.error(
                f"this row of the map has {len(line)} letters, but the first has {width}. "
                "Fill short rows with dots. If this is a list, write a border a line: Utah, Idaho"
            )
        for c, letter in enumerate(line):
            if letter not in _OUTSIDE:
                owner[c, -r] = builder.region(letter)
    cells: list[set[Cell]] = [set() for _ in builder.names]
    for (x, y), i in owner.items():
        cells[i].add((x, y))
        for beside in ((x + 1, y), (x, y + 1)):
            if owner.get(beside, i) != i:
                builder.border(i, owner[beside])
    shapes = tuple(map(_outline, cells))
    scattered = [i for i, group in enumerate(cells) if len(group) > 1 and _is_scattered(group)]
    mostly = len(scattered) > 1 and 2 * len(scattered) > sum(len(group) > 1 for group in cells)
    if not settled:
        builder.check_spellings("letters")
        if mostly or (scattered and _is_wordlike(block)):
            cause = (
                f"each {listing((builder.names[i] for i in scattered), 'and', 3)} stands apart "
                "from its like, so this does not look like a map of letters. If it is a list, "
                "write one border a line, as in: Utah, Idaho."
            )
            builder.doubt(cause, block[0][0], "letters")
    return builder.finish(shapes=shapes, points=tuple(map(outlines.label_point, shapes)))


def _is_scattered(cells: set[Cell]) -> bool:
    """Whether no two of the cells share a side."""
    return not any((x + 1, y) in cells or (x, y + 1) in cells for x, y in cells)


def _outline(cells: set[Cell]) -> Shape:
    """Chain the exposed sides of the cells, each taken anticlockwise, into rings."""
    onward: dict[Point, list[Point]] = defaultdict(list)
    for x, y in sorted(cells):
        corners = ((x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1))
        across = ((x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y))
        for (start, end), other in zip(outlines.sides(corners), across, strict=True):
            if other not in cells:
                onward[start].append(end)
    rings: list[Ring] = []
    for start in list(onward):
        while onward[start]:
            ring = [start]
            while (point := onward[ring[-1]].pop()) != start:
                ring.append(point)
            around = zip(ring[-1:] + ring[:-1], ring, ring[1:] + ring[:1], strict=True)
            rings.append(tuple(p for a, p, b in around if a[0] != b[0] and a[1] != b[1]))
    return tuple(rings)
