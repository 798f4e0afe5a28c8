"""Tell titles and headers from the regions under them, and read what a header says.

A row can be a title or a header only if none of its cells is used as a name further down.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import combinations

from cgt.base.rows import is_number, trimmed
from cgt.base.tables import Row, Table, column, find_table

MAX_COLUMNS = 50  # that are searched for regions

# The words that tell apart the headings of a border's two ends. The first leave no doubt.
_ENDS = [{"from", "to"}, {"source", "target"}, {"sources", "targets"}, {"src", "dst"}]
_TWINS = [
    *map(set, ("01", "12", "ab", "uv", "ij")),
    *({"first", "second"}, {"one", "two"}, {"start", "end"}, {"origin", "destination"}),
    *({"head", "tail"}, {"parent", "child"}, {"ego", "alter"}, {"sender", "receiver"}),
    {"von", "nach"},
]
_NEIGHBOUR = r"(?:neighbou?r(?:ing)?|adjacent|border(?:ing)?|touche|next|nachbarn?|voisin|vecino)s?"
_REGION = (
    r"(?:id|name|label|code|node|vertex|region|state|country|county|province|territory|district"
    r"|area|place|room|land|pays|pa[ií]s|r[eé]gi[oó]n)s?"
)
_TITLE = re.compile(
    r"\b(?:maps?|borders?|edges?|edgelist|lists?|graphs?|boards?|neighbou?rs|adjacenc\w+|regions"
    r"|countries|counties|provinces|(?<!united )states|export\w*|report|table|sheet\d*|data|title"
    r"|lesson|class|generated|created|[12][0-9]{3})\b|[:!?]",
    re.IGNORECASE,
)
_SMALL_WORDS = {"of", "the", "and", "de", "da", "do", "del", "la", "le", "du", "des", "y", "upon"}


def _words(heading: str) -> list[str]:
    """`from`, `node` and `1` for `FromNode_1`."""
    return re.findall(r"[^\W\d_]+|\d+", re.sub("(?<=[a-z])(?=[A-Z])", " ", heading[:100]).lower())


def _differ_by(first: str, second: str, pairs: list[set[str]]) -> bool:
    one, other = _words(first), _words(second)
    differences = [{a, b} for a, b in zip(one, other, strict=False) if a != b]
    return len(one) == len(other) and len(differences) == 1 and differences[0] in pairs


def are_ends(first: str, second: str) -> bool:
    """Whether two headings are like `from` and `to`, or `source_id` and `target_id`."""
    return _differ_by(first, second, _ENDS)


def are_twins(first: str, second: str) -> bool:
    """Whether two headings are like `State 1` and `State 2`, or `name` and `border_name`."""
    rest = [word for word in _words(second) if not re.fullmatch(_NEIGHBOUR, word)]
    return _differ_by(first, second, _TWINS) or _words(first) == rest != _words(second)


def heads_neighbours(heading: str) -> bool:
    """Whether a heading is like `Neighbours`, `borders on` or `adjacent state 2`."""
    pattern = rf"{_NEIGHBOUR}(?: (?:to|on|with|list|{_REGION}|[0-9]+))*"
    return bool(re.fullmatch(pattern, " ".join(_words(heading))))


def names_both_ends(header: Row) -> bool:
    """Whether this can only be the header of an edge list."""
    return any(are_ends(*pair) for pair in combinations(header.cells[:MAX_COLUMNS], 2))


def looks_like_title(text: str) -> bool:
    """Whether the text reads as a phrase and not as the name of a place."""
    words = [word for word in text.split() if word not in _SMALL_WORDS]
    if len(words) > 4 or (_TITLE.search(text) and not text.isdigit()):
        return True
    return len(words) > 1 and text[0].isupper() and any(w.isalpha() and w.islower() for w in words)


def lay_out(rows: Sequence[Row], spaced: bool = False, headings: Sequence[str] = ()) -> Table:
    """The titles, header and body of a list of borders. `headings` may say what the header has."""
    last_use = {cell.casefold(): i for i, row in enumerate(rows) for cell in row.filled}
    last_wide = max((i for i, row in enumerate(rows) if len(row.filled) > 1), default=0)

    def is_unused(cell: str, i: int) -> bool:
        return rows[last_use[cell.casefold()]].cells == rows[i].cells

    def is_apart(i: int) -> bool:
        return all(last_use[cell.casefold()] == i for cell in rows[i].filled)

    def is_title(i: int) -> bool:
        cells = rows[i].filled or [""]
        if spaced and len(cells) > 2:  # Words such as "a" or "2" may also be regions.
            strange = [cell for cell in cells if cell.isalpha() and is_unused(cell, i)]
            wordy = 2 * len(strange) > len(cells) and any(len(cell) > 2 for cell in cells)
            return wordy and looks_like_title(" ".join(cells))
        if len(cells) > 1 and i >= last_wide:  # Then there would be no border.
            return False
        set_off = rows[i + 1].line - rows[i].line > 1 and len(cells) == 1 and " " in cells[0]
        text = " ".join(cells) if spaced else cells[0]
        return is_apart(i) and not cells[0].isdigit() and (set_off or looks_like_title(text))

    def is_header(i: int) -> bool:
        row, below = rows[i], rows[i + 1 :]
        if headings:
            return {name.casefold() for name in headings} <= {c.casefold() for c in row.cells}
        if len(row.filled) < 2 or (spaced and below and _is_too_wide(row, below[:100])):
            return False
        if names_both_ends(row) and any(is_unused(cell, i) for cell in row.filled[:2]):
            return all(
                is_title(k) or all(is_unused(c, k) for c in rows[k].filled[:1]) for k in range(i)
            )
        if not all(
            is_title(k) or (is_apart(k) and (k == 0 or len(rows[k].filled) == 1)) for k in range(i)
        ):
            return False
        if spaced and below and is_title(i) and not are_twins(*row.filled[:2]):
            return False
        if row.filled == [str(n) for n in range(len(row.filled))] and not row.cells[0]:
            return True  # pandas numbers unnamed columns, and leaves the index without a heading.
        return all(is_unused(cell, i) for cell in row.filled) and _names_columns(row, below)

    return find_table(rows, is_header, is_title, _is_total)


def _is_too_wide(row: Row, below: Sequence[Row]) -> bool:
    """Then these words are a phrase, such as "Roads from town to town"."""
    return len(row.cells) > max(len(other.cells) for other in below)


def _is_total(row: Row) -> bool:
    """Whether this is a spreadsheet's sum of a column of weights."""
    return row.cells[0].casefold() in ("total", "sum") and len(row.filled) > 1 and not row.cell(1)


def _names_columns(row: Row, below: Sequence[Row]) -> bool:
    """Whether a row, whose cells are used nowhere else, is unlike the rows below it."""
    below = [other for other in below if other.cells != row.cells]
    names = column(below, 0) + column(below, 1)
    if row.filled == [str(n) for n in range(len(row.filled))]:
        return bool(names) and not any(name.isdigit() for name in column(below, 0))
    if any(map(is_number, row.cells)):
        return False
    for i in range(min(len(trimmed(row.cells)), MAX_COLUMNS)):
        cells = column(below, i)
        if len(cells) == len(below) > 1 and all(c.isdigit() or is_number(c) for c in cells):
            return True
    # Where regions are called Region 3 or c, the names Region 1 and a are regions too.
    if {_stem(cell) for cell in row.filled} & {_stem(name) for name in names}:
        return False
    cells = [cell for cell in row.filled[:MAX_COLUMNS] if cell[0].isalpha()]
    known = [heads_neighbours(cell) or re.fullmatch(_REGION, cell.casefold()) for cell in cells]
    if not names:
        return len(known) > 1 and all(known)
    return any(known) or any(are_twins(*pair) for pair in combinations(cells, 2))


def _stem(name: str) -> str:
    """`region` for `Region 12` and for `region_b`, and nothing for `b`."""
    return re.sub(r"(?:[ _.-]*[0-9]+|(?:^|[ _.-])[a-z])$", "", name[:200].casefold())
