"""Text that a person or a spreadsheet wrote: a block of letters, a matrix, or a list of borders.

A header, a format or a choice of columns settles what the cells are. Without one, a table is taken
only if one reading fits all of its rows; otherwise the error names the option that would settle it.
"""

from __future__ import annotations

from collections.abc import Sequence

from cgt.base.rows import is_count, is_number, lines_of, rows_of, trimmed
from cgt.base.tables import Row, Table, column, numbers_rows
from cgt.base.words import quote
from cgt.boards import letters, lists, matrices
from cgt.boards.builder import Builder, check_size
from cgt.boards.columns import check_pairs_are_borders, pick_columns
from cgt.boards.core import Board
from cgt.boards.headings import lay_out, names_both_ends
from cgt.boards.names import build
from cgt.boards.notes import without_notes

LAYOUTS = ("edges", "adjacency", "lists", "matrix", "letters")


def read_table(text: str, builder: Builder, layout: str | None, columns: Sequence[str]) -> Board:
    """The board in a text that is in none of the formats of graph programs."""
    text = without_notes(text)
    if layout == "lists":
        return lists.read_neighbour_lists(text, builder, settled=True)
    if layout == "letters":
        block = letters.find_block(text) or lines_of(text, of_map=True)
        return letters.read_block(block, builder, settled=True) if block else builder.finish()
    rows, spaced = rows_of(text, builder.path or "")
    margin = min((next((i for i, c in enumerate(r.cells) if c), 0) for r in rows), default=0)
    rows = [Row(row.line, row.cells[margin:]) for row in rows if row.filled]
    if layout == "matrix":
        if matrix := matrices.find_matrix(rows, settled=True):
            return matrices.read_matrix(matrix, builder, settled=True)
        raise builder.error("there is no matrix in it. Write rows of numbers, such as 0,1,1")
    table = lay_out(rows, spaced, [name for name in columns if not name.isdigit()])
    if layout == "adjacency" and not columns:
        return build(table.body, builder, None, once=False)
    has_ends = table.header is not None and names_both_ends(table.header)
    settled = bool(layout or columns)
    if not (settled or has_ends) and (found := _by_shape(text, rows, table, builder)):
        return found
    if table.header is None:
        _check_top(table, spaced, builder, None if settled else "edges")
    if settled or table.header:
        picked = pick_columns(table.header, table.body, columns, settled, builder)
        return build(picked, builder, None, once=False)
    return _read_plain([Row(row.line, trimmed(row.cells)) for row in table.body], spaced, builder)


def _by_shape(text: str, rows: list[Row], table: Table, builder: Builder) -> Board | None:
    """A block of letters, neighbour lists or a matrix, if the text is plainly one of them."""
    if block := letters.find_block(text):
        if all(len(line) == len(block) > 1 and not line.strip("01") for _, line in block):
            packed = matrices.Matrix(None, [], [Row(n, list(line)) for n, line in block])
            return matrices.read_matrix(packed, builder)
        return letters.read_block(block, builder)
    if lists.has_colons(text):
        return lists.read_neighbour_lists(text, builder, settled=False)
    square = matrices.find_matrix(rows, settled=True)
    is_unnamed = square is not None and not (square.top and square.side)
    if square and is_unnamed and matrices.could_be_weighted(square, table.header is not None):
        raise builder.error(
            "this could be a matrix of weights, or a list of borders with their weights. "
            "Say which, with --format matrix or --format edges.",
            square.rows[0].line,
        )
    if square and (matrix := matrices.find_matrix(rows, settled=False)):
        return matrices.read_matrix(matrix, builder)
    if block := letters.find_block_in_cells(rows):
        return letters.read_block(block, builder)
    return None


def _read_plain(rows: list[Row], spaced: bool, builder: Builder) -> Board:
    """With no header: one border a row, or one region a row with its neighbours after it."""
    rows = _with_counted_vertices(rows, builder)
    shared = set(column(rows, 1)) & set(column(rows, 2))
    if shared and numbers_rows(column(rows, 0)) and not any(map(is_number, shared)):
        rows = [Row(row.line, row.cells[1:] or [""]) for row in rows]
    wide = next((row for row in rows if len(row.cells) > 2), None)
    if wide is None or _has_weights(rows):
        _check_names_are_alike(rows, builder)
        check_pairs_are_borders(rows, [0, 1], builder)
        return build([Row(row.line, row.cells[:2]) for row in rows], builder, "edges", once=False)
    if _is_adjacency_list(rows):
        return build(rows, builder, "adjacency", once=True)
    advice = "Separate names that have spaces by commas" if spaced else "Quote a name with a comma"
    raise builder.error(
        f"a border joins two regions, but this line has {len(wide.cells)} entries. {advice}. If "
        "each line is a region and its neighbours, say --format adjacency. If two columns hold "
        "the borders, say which, as in --columns 1,2.",
        wide.line,
    )


def _has_weights(rows: Sequence[Row]) -> bool:
    """Whether what follows the two names is numbers that cannot be regions."""
    extras = [cell for row in rows for cell in row.cells[2:]]
    heads, names = column(rows, 0), column(rows, 0) + column(rows, 1)
    if not all(map(is_number, extras)):
        return False
    if not any(name.isdigit() or is_number(name) for name in names):
        return True
    uniform = all(map(str.isdigit, names)) and {len(row.cells) for row in rows} <= {1, 3}
    return uniform and (len(set(heads)) < len(heads) or not all(map(str.isdigit, extras)))


def _is_adjacency_list(rows: Sequence[Row]) -> bool:
    """Whether each border is given from both sides, or once with a line for every region."""
    pairs = {(row.cells[0], other) for row in rows for other in row.filled[1:]}
    heads = set(column(rows, 0))
    as_networkx = len(heads) == len(rows) and len(rows[-1].cells) == 1
    return all((b, a) in pairs or (as_networkx and b in heads) for a, b in pairs)


def _check_names_are_alike(rows: Sequence[Row], builder: Builder) -> None:
    """Refuse rows that give each thing a number, or that hold measurements."""
    sides = [column(rows, 0), column(rows, 1)]
    numeric = [all(map(is_number, side)) for side in sides]
    words = sides[numeric[0]]
    if all(numeric):
        is_odd = not all(name.lstrip("-").isdigit() for name in sides[0] + sides[1])
    else:
        is_odd = any(numeric) and len(set(words)) == len(words) and not any(map(is_number, words))
    if is_odd and len(sides[1]) > 1:
        builder.doubt("these numbers may describe nodes, and not name them.", rows[0].line, "edges")


def _with_counted_vertices(rows: list[Row], builder: Builder) -> list[Row]:
    """An edge list of numbers may start with two lines that count its vertices and its edges.

    A single line that could be either a count or part of the board is an error.
    """
    start = 2 if [len(row.cells) for row in rows[:2]] == [1, 1] else 1
    top, body = [cell for row in rows[:start] for cell in row.cells], rows[start:]
    names = {cell for row in body for cell in row.cells[:2]}
    if not body or len(top) > 3 or not all(is_count(cell) and is_number(cell) for cell in top):
        return rows
    size, *edges = map(int, top)
    first = 0 if "0" in names else 1
    numbered = all(is_count(name) and first <= int(name) < first + size for name in names)
    if start == 2 and numbered and edges == [len(body)] == [len(column(body, 1))]:
        check_size(size)
        return [*(Row(rows[0].line, [str(first + n)]) for n in range(size)), *body]
    fits = numbered or (len(names) <= size and not any(map(is_count, names)))
    if len(rows[0].cells) > 1:  # If it repeats an edge and counts no more vertices, both agree.
        agree = len(names) == size and any(set(row.cells) == set(top) for row in body)
        doubtful = fits and edges[0] == len(body) and not agree
    else:
        agree = numbered and len(names) == size and first == 1
        doubtful = (fits or size == len(body)) and not agree and not _is_adjacency_list(rows)
    if doubtful:
        cause = (
            "this could count the vertices or edges, or be part of the board. Put # before counts."
        )
        builder.doubt(cause, rows[0].line, "edges")
    return rows


def _check_top(table: Table, spaced: bool, builder: Builder, settled_by: str | None) -> None:
    """With no header, a row at the top that shares no name with the rest could be read two ways."""
    for title in table.titles:
        if len(title.filled) > 1 and not spaced and title.line + 1 == table.body[0].line:
            builder.warn(
                f"line {title.line} was passed over as a title. If it is a border, put a header "
                "above it: from,to"
            )
    top, *rest = table.body or [Row(0, [])]
    names, first, second = top.filled[:2], column(rest, 0), column(rest, 1)
    if len(rest) < 2 or any(map(is_number, names)) or not set(names).isdisjoint(first + second):
        return
    if len(names) == 2 and len({*first, *second}) < len(first + second):
        if settled_by and len(set(first) - set(second)) == len(rest):
            cause = "this could be the header of a table of nodes, which is not a board."
            builder.doubt(cause, top.line, settled_by)
        builder.warn(
            f"line {top.line} was read as a border between {names[0]} and {names[1]}, which border "
            "nothing else. If it is a header, start it with #."
        )
    elif len(names) == 1 and rest[0].cell(1):
        set_off = rest[0].line - top.line > 1 == rest[1].line - rest[0].line
        if set_off or (" " in names[0] and len(top.cells) == 1):
            cause = f"{quote(names[0])} could be a title or a region. Start a title with #."
            builder.doubt(cause, top.line, settled_by)
