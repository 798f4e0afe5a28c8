"""A table whose header, or whose user, says which columns hold the regions."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import combinations

from cgt.base.rows import is_count, is_number, trimmed
from cgt.base.tables import Row, column, lacks_corner
from cgt.base.words import listing, quote
from cgt.boards.builder import Builder
from cgt.boards.headings import MAX_COLUMNS, are_ends, are_twins, heads_neighbours
from cgt.boards.notes import split_cell

_FLAGS = ({"0", "1"}, {"0.0", "1.0"}, {"true", "false"}, {"yes", "no"}, {"y", "n"})


def pick_columns(
    header: Row | None, body: Sequence[Row], asked: Sequence[str], settled: bool, builder: Builder
) -> list[Row]:
    """Each row as a region and then its neighbours, from the columns `asked` for if any."""
    headings = trimmed(header.cells) if header else []
    builder.line = header.line if header else None
    if lacks_corner(headings, body) and _has_row_names(headings, body):
        headings = ["", *headings]
    if asked:
        chosen = [_column_called(name, headings, body, builder) for name in asked]
    else:
        titled = [i for i, heading in enumerate(headings[:MAX_COLUMNS]) if heading]
        chosen = _region_columns(headings, titled, body)
        if settled:
            chosen = chosen or titled[:2] or [0, 1]
        elif chosen:
            check_pairs_are_borders(body, chosen, builder)
        else:
            titles = [headings[i] for i in titled]
            raise builder.error(
                f"it is not clear which of the columns {listing(map(quote, titles), 'and')} hold "
                "the two ends of a border. A table that only lists nodes is not a board. If two "
                f"columns do hold borders, name them: --columns {quote(','.join(titles[:2]))}"
            )
    lists = [i for i in chosen[1:] if i < len(headings) and _holds_lists(headings[i])]
    heads = set(column(body, chosen[0]))
    rows = []
    for row in body:
        surplus = trimmed(row.cells)[len(headings) :] if header else []
        if surplus and len(headings) - 1 not in lists:
            raise builder.error(
                f"this line has {len(headings) + len(surplus)} entries, but the header has "
                f"{len(headings)}. Write one border a line, and put a name with a comma in quotes.",
                row.line,
            )
        cells = [row.cell(i) for i in chosen if i not in lists]
        for cell in [*map(row.cell, lists), *surplus]:
            cells += _listed(cell, heads, builder, row.line)
        rows.append(Row(row.line, cells))
    return rows


def check_pairs_are_borders(rows: Sequence[Row], ends: Sequence[int], builder: Builder) -> None:
    """Refuse a table that has a row for every pair, and a column that says yes or no."""
    pairs = {frozenset(map(row.cell, ends)) for row in rows}
    size = len({name for pair in pairs for name in pair})
    if len(ends) == 2 < size and len(pairs) >= size * (size - 1) // 2:
        for i in range(min(len(rows[0].cells), MAX_COLUMNS)):
            if i not in ends and {cell.casefold() for cell in column(rows, i)} in _FLAGS:
                raise builder.error(
                    f"every pair of regions has a line, and column {i + 1} may say which of them "
                    "are borders. Remove the lines that are not; or, if all are borders, say "
                    f"--columns {ends[0] + 1},{ends[1] + 1}.",
                    rows[0].line,
                )


def _column_called(name: str, headings: list[str], body: Sequence[Row], builder: Builder) -> int:
    folded = [heading.casefold() for heading in headings]
    if name.casefold() in folded and not name.isdigit():
        return folded.index(name.casefold())
    width = max((len(row.cells) for row in body), default=0)
    if is_count(name) and 1 <= int(name) <= width:
        return int(name) - 1
    raise builder.error(
        f"there is no column {quote(name)}. Give --columns the headings of one row, or numbers "
        f"from 1 to {width}."
    )


def _has_row_names(headings: list[str], body: Sequence[Row]) -> bool:
    """Whether a first column of numbers is R's, and the last is not one without a heading."""
    counts = column(body, 0) == [str(n + 1) for n in range(len(body))]
    has_last = bool(column(body, len(headings))) and not _holds_lists(headings[-1])
    return has_last and (counts or not any(map(is_number, column(body, 1))))


def _holds_lists(heading: str) -> bool:
    return heading.casefold().endswith(("s", "list", "nachbarn"))


def _listed(cell: str, heads: set[str], builder: Builder, line: int) -> list[str]:
    """The names in a cell of neighbours."""
    if cell in heads:
        return [cell]
    words = cell.split()
    if all(word in heads or word.isdigit() for word in words):
        return words
    return split_cell(cell, builder, line)


def _region_columns(headings: list[str], titled: list[int], body: Sequence[Row]) -> list[int]:
    """The column of regions, then the columns of their neighbours; none if that is in doubt."""
    names = {i: set(column(body, i)) for i in titled}
    worded = [i for i in titled if not all(map(is_number, names[i]))]
    pairs = [[i, j] for i, j in combinations(titled, 2)]
    neighbours = [i for i in titled if heads_neighbours(headings[i])]
    choices = [[i, j] for i, j in pairs if are_ends(headings[i], headings[j])]
    if neighbours and not choices:
        listed = {n for cell in names[neighbours[0]] for n in re.split(r"\W+", cell)}
        owners = [i for i in titled if i not in neighbours]
        owners = [i for i in owners if names[i] & (listed | names[neighbours[0]]) or not owners[1:]]
        # Beside names, a column of numbers would count the neighbours and not list them.
        choices = [[i, *neighbours] for i in owners if i not in worded or neighbours[0] in worded]
    elif not choices:
        choices = [[i, j] for i, j in pairs if are_twins(headings[i], headings[j])] or [
            [i, j]
            for i, j in combinations(worded, 2)
            if 2 * len(names[i] & names[j]) >= min(len(names[i]), len(names[j]))
            and all(row.cell(i) != row.cell(j) for row in body)
        ]
        # In a table of nodes, an earlier column gives each row a name of its own.
        if choices and any(len(names[i]) == len(body) > 1 for i in worded if i < choices[0][0]):
            choices = []
    if len(choices) > 1:  # Each side may have both a code and a name.
        named = [c for c in choices if "name" in headings[c[0]].casefold()]
        choices = named or [c for c in choices if set(c) <= set(worded)]
    return choices[0] if len(choices) == 1 else []
