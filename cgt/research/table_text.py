"""A table as text for a terminal."""

from __future__ import annotations

from cgt.base.words import printable
from cgt.reasons.lines import assumptions_line
from cgt.research.outcomes import LEGEND
from cgt.research.tables import RESULT_CODES, Table

_LOSS = RESULT_CODES["loss"]
_LOSS_COLOUR, _PLAIN = "\x1b[1;30;103m", "\x1b[0m"
_MOST = 100


def table_text(table: Table, width: int = 100, colour: bool = False) -> str:
    """Losses stand in brackets, so colour is never needed. A wide table is set in blocks."""
    flat = table.values.ndim == 1
    grid = table.grid(_MOST * 20 if flat else _MOST)
    cells = [
        [(text[:40] + ("..." if len(text) > 40 else ""), r) for text, r in row]
        for row in grid.cells
    ]
    size = max(map(len, [*grid.columns, *(text for row in cells for text, _ in row)]))
    margin = max(map(len, grid.rows))

    def cell(text: str, result: int) -> str:
        if result != _LOSS:
            return f"{text:>{size + 1}} "
        marked = f"[{text}]".rjust(size + 2)
        return f"{_LOSS_COLOUR}{marked}{_PLAIN}" if colour else marked

    lines = [printable(table.heading)]
    across = max((width - margin - 2) // (size + 3), 1)
    for first in range(0, len(grid.columns), across):
        part = slice(first, first + across)
        head = [" " * (margin + 3) + " ".join(cell(name, 1) for name in grid.columns[part])]
        body = [
            f"{name:>{margin}}   " + " ".join(cell(*item) for item in row[part])
            for name, row in zip(grid.rows, cells, strict=True)
        ]
        lines += ([""] if first > 0 else []) + (body + head if table.chessboard else head + body)
    starter = " (whoever starts by the rules)" if table.kind in ("value", "outcome") else ""
    if table.kind != "total":
        lines.append(f"[ ] marks a loss for the player to move{starter}.")
    if table.kind == "result" and (table.results == RESULT_CODES["draw"]).any():
        lines.append("D marks a draw.")
    if table.kind == "outcome":
        lines.append(LEGEND)
    if grid.cut:
        lines.append("Only the start is shown. Save the table to see it all.")
    if table.stopped:
        lines.append(f"Stopped at the {table.stopped} limit: ? is unknown.")
    if table.assumes:
        lines.append(assumptions_line(table.assumes))
    return "\n".join(line.rstrip() for line in lines)
