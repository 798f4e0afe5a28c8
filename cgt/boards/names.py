"""From rows of names to a board. A cell is a name, exactly as it is written.

Where no header and no --format says that the cells are names, only plain ones are taken as such.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence

from cgt.base.tables import Row
from cgt.base.words import printable, quote
from cgt.boards.builder import MAX_NAME_LENGTH, Builder
from cgt.boards.core import Board

_BLANKS = {"-", "–", "—", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "None", "none", "NULL", "null"}
_SYNTAX = re.compile(
    r"<?--?>|\s--|--\s|[↔→]"  # links
    r"|\w\s?=\s?[\w\"'\[({]|[;:]$|:\s|\s(?:[\[{]')|^\['"  # code
    r"|^[-*+•] |^(?:--+|[=|]+)$|[─-╿]|\t"  # bullets, rules and trees
    r"|\b[a-z]+ [a-z]+ [a-z]+[.?!]$"  # sentences
)
_ANNOTATED = re.compile(r"(.+?)(?:\s*(?:#\s*\w|//|/\*|[:;|]\s*\S|[(\[{][-0-9.]+[)\]}]$))")


def build(rows: Sequence[Row], builder: Builder, settled_by: str | None, once: bool) -> Board:
    """Each row is a region and then neighbours. With `once`, a region heads only one row.

    `settled_by` is the format that would settle that the cells are names; None if that is settled.
    """
    if settled_by:
        _check_plain(rows, builder, settled_by)
    for builder.line, cells in rows if once else ():
        builder.declare(cells[0], "Put all of its neighbours on one line.")
    for builder.line, (head, *others) in rows:
        others = [other for other in others if other]
        if not head and others:
            raise builder.error(
                f"the region next to {quote(others[0])} has no name. Fill it in; or, for a "
                "region with no neighbour, put its name in the first column."
            )
        if head:
            i = builder.region(head)
            for other in others:
                builder.border(i, builder.region(other))
    uses = Counter(cell for row in rows for cell in row.cells)
    heads = {row.cells[0] for row in rows}
    for row in rows:
        head, *others = row.filled or [""]
        if len(others) == 1 == uses[head] and others[0] in _BLANKS - heads:
            doubt = (
                f"{quote(others[0])} could be a region, or mean that {quote(head)} has no "
                "neighbour. For no neighbour, leave it out."
            )
            builder.doubt(doubt, row.line, settled_by)
            break
    builder.check_spellings(settled_by)
    return builder.finish()


def _check_plain(rows: Sequence[Row], builder: Builder, settled_by: str) -> None:
    names = Counter(cell for row in rows for cell in row.filled)
    for row in rows:
        for cell in row.filled:
            could_be_name = len(cell) <= MAX_NAME_LENGTH and printable(cell) == cell
            if could_be_name and (cause := _fault(cell, row, names)):
                advice = "Write one border a line, as in: Utah, Idaho."
                builder.doubt(f"{quote(cell)} {cause}. {advice}", row.line, settled_by)


def _fault(cell: str, row: Row, names: Counter[str]) -> str | None:
    """Why a cell may not be one name."""
    if any(cell.count(left) != cell.count(right) for left, right in ("()", "[]", "{}")):
        return "has half of a pair of brackets"
    if _SYNTAX.search(cell) or cell == "-" == row.cells[0]:
        return "looks like code or a sentence, and not a name"
    if (annotated := _ANNOTATED.match(cell)) and annotated[1] in names:
        return f"looks like {quote(annotated[1])} with something after it"
    parts, words = re.split(r"\s*[,;|]\s*| [-–] ", cell), cell.replace("-", " ").split()
    if names[cell] == 1 < len(parts) and all(map(names.get, parts)):
        return "is several regions in one cell"
    is_alone = len(row.filled) == 1 == names[cell]
    if is_alone and (any(map(names.get, parts[1:])) or (words[1:] and all(map(names.get, words)))):
        return "is not separated like the other lines"
    return None
