"""Boards in plain ASCII, for a"""

from __future__ import annotations

import textwrap
from collections.abc import Iterable, Sequence

from cgt.boards.tilings import Tiling
from cgt.pictures.squares import letters, numbers

WIDTH = 78
LONGEST_SIDE = 64
MOST_LISTED = 200


def grid(cells: Sequence[Sequence[str]], across: Sequence[str], down: Sequence[str]) -> list[str]:
    wide, margin = max(map(len, across)), max(map(len, down))
    return [
        f"{name:>{margin}}  " + " ".join(cell.rjust(wide) for cell in row)
        for name, row in zip(["", *down], [across, *cells], strict=True)
    ]


def lettered(cells: Sequence[Sequence[str]]) -> list[str]:
    if max(len(cells), len(cells[0])) > LONGEST_SIDE:
        return []
    return grid(cells, letters(len(cells[0])), numbers(len(cells)))


def tiled(tiling: Tiling, marks: Sequence[str]) -> list[str]:
    """One mark for each cell of a torus, a cylinder or a board of hexagonal cells."""
    if max(tiling.rows, tiling.columns) > LONGEST_SIDE:
        return []
    at = dict(zip(tiling.places, marks, strict=True))
    rows = [[at.get((r, c), " ") for c in range(tiling.columns)] for r in range(tiling.rows)]
    heading, *lines = lettered(rows)
    if tiling.is_hexagonal:
        return [heading, *((" " * number + line).rstrip() for number, line in enumerate(lines))]
    also = ", and the top to the bottom" if tiling.wraps_down else ""
    return [heading, *lines, f"The left side is joined to the right{also}."]


def listed(label: str, items: Iterable[object], between: str = " ") -> list[str]:
    words = [str(item) for item in items]
    if len(words) > MOST_LISTED:
        words[MOST_LISTED:] = [f"and {len(words) - MOST_LISTED:,} more"]
    line = f"{label}: {between.join(words) or 'none'}"
    return textwrap.wrap(line, WIDTH, subsequent_indent="  ", break_on_hyphens=False)


def counter_rows(heaps: Sequence[int]) -> list[str]:
    """A row of counters for each heap, in fives."""
    margin = max((len(str(heap)) for heap in heaps), default=0)
    if len(heaps) > LONGEST_SIDE or margin >= 10:
        return []
    return [
        f"{heap:>{margin}}  " + (" ".join(textwrap.wrap("o" * heap, 5)) if heap <= 60 else "")
        for heap in heaps
    ]
