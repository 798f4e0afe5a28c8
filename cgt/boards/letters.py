"""A map typed as a block of letters: each letter is a region, and a dot is outside the map."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence

from cgt.base.errors import TooLarge
from cgt.base.rows import lines_of, trimmed
from cgt.base.tables import Row
from cgt.boards import outlines
from cgt.boards.builder import Builder
from cgt.boards.core import Board, Point, Ring, Shape

Block = list[tuple[int, str]]
Cell = tuple[int, int]

MAX_CELLS = 250_000

_OUTSIDE = ". #_~"
_ROW = re.compile(r"(?![A-Z][a-z]{2,}\Z) *[\w.#~]+")  # A word such as Europe is no row.


def find_block(text: str) -> Block | None:
    """The numbered lines of the block, if the text is one, perhaps under a title."""
    lines = [(n, line.rstrip(" \t,;").strip('"')) for n, line in lines_of(text, of_map=True)]
    block = lines = [(n, line) for n, line in lines if line]
    while len(block) > max(2, len(lines) - 3) and not _ROW.fullmatch(block[0][1]):
        block = block[1:]
    is_even = len({len(line) for _, line in block}) == 1 and len(block[0][1]) > 2
    fits = all(_ROW.fullmatch(line) for _, line in block)
    return block if fits and (block is lines or (is_even and not _is_wordlike(block))) else None


def _is_wordlike(block: Block) -> bool:
    """Whether it has small letters, and most letters are new: true of words, and of few maps."""
    text = "".join(c for _, line in block for c in line if c not in _OUTSIDE)
    return 2 * len(set(text)) > len(text) and text != text.upper()


def has_wide_region(block: Block) -> bool:
    """Whether some letter stands twice running in a row."""
    return any(re.search(r"([^\W\d])\1", line) for _, line in block)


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
    if not settled:
        builder.check_spellings("letters")
        # Words have letters that recur here and there, but a region's letters lie side by side.
        scattered = [_is_scattered(group) for group in cells if len(group) > 1]
        if 2 * sum(scattered) > max(2, len(scattered)) or (any(scattered) and _is_wordlike(block)):
            cause = "this does not look like a map of letters, since like letters stand apart."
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
