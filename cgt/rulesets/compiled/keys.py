"""The key of a part: the least of its images, as two sets."""

from cgt.engine.general.records import Node
from cgt.engine.jit import Words, inline
from cgt.rulesets.compiled.board_tables import (
    ACROSS,
    DOWN,
    IS_KEY,
    IS_NEGATIVE,
    RECOLOURED,
    TRANSPOSED,
    BoardTables,
)
from cgt.rulesets.compiled.cells import (
    backwards,
    from_words,
    high_word,
    highest,
    low_word,
    lowest,
    shifted_left,
    shifted_right,
)
from cgt.rulesets.compiled.steps import set_at

Least = tuple[int, int, int]
"""The least image so far, and whether it is the position, its negative or both."""


@inline
def _least_of(least: Least, a: int, b: int, signs: int) -> Least:
    first, second, known = least
    less = (signs != 0) & ((a < first) | ((a == first) & (b < second)))
    tied = signs if (a == first) & (b == second) else 0
    return a if less else first, b if less else second, signs if less else known | tied


@inline
def _with_image(tables: BoardTables, least: Least, a: int, b: int, symmetry: int) -> Least:
    least = _least_of(least, a, b, tables.signs[symmetry])
    return _least_of(least, b, a, tables.signs[symmetry | RECOLOURED])


@inline
def _exchanged(exchanges: Words, a: int, b: int) -> tuple[int, int]:
    """Let each cell of some sets change places with the cell a distance further on."""
    for at in range(0, len(exchanges), 3):
        far, cells = exchanges[at], from_words(a, exchanges[at + 1], exchanges[at + 2])
        a_differs, b_differs = (
            (a ^ shifted_right(a, far)) & cells,
            (b ^ shifted_right(b, far)) & cells,
        )
        a ^= a_differs | shifted_left(a_differs, far)
        b ^= b_differs | shifted_left(b_differs, far)
    return a, b


@inline
def _with_flips(
    tables: BoardTables, least: Least, a: int, b: int, rows: int, columns: int, turned: int
) -> Least:
    """Take in the four flips of a part that fills so many rows and columns at the corner."""
    size = (rows - 1) * tables.columns + columns
    flipped_a, flipped_b = _exchanged(tables.flip, a, b)
    if tables.rows <= tables.columns:
        flip, gap = DOWN, (tables.rows - rows) * tables.columns
    else:
        flip, gap = ACROSS, tables.columns - columns
    flipped_a, flipped_b = shifted_right(flipped_a, gap), shifted_right(flipped_b, gap)
    both = ACROSS | DOWN
    flip = flip ^ both if turned else flip  # Symmetries flip first, and transpose afterwards.
    least = _with_image(tables, least, a, b, turned)
    least = _with_image(tables, least, flipped_a, flipped_b, turned | flip)
    least = _with_image(tables, least, backwards(a, size), backwards(b, size), turned | both)
    a, b = backwards(flipped_a, size), backwards(flipped_b, size)
    return _with_image(tables, least, a, b, turned | (flip ^ both))


@inline
def on_grid(tables: BoardTables, a: int, b: int) -> Least:
    """Return the least image of a part of a grid. An image lies at the corner."""
    cells = used = a | b
    if not tables.shifts or not cells:
        return a, b, IS_KEY
    far = tables.columns
    while far < tables.size:
        used |= shifted_right(used, far)
        far *= 2
    used &= shifted_right(~(a ^ a), (~(a ^ a)).bit_count() - tables.columns)
    top, left = tables.row_of[lowest(cells)], lowest(used)
    rows, columns = tables.row_of[highest(cells)] - top + 1, highest(used) - left + 1
    a, b = (
        shifted_right(a, top * tables.columns + left),
        shifted_right(b, top * tables.columns + left),
    )

    # A part that can be transposed is laid on its longer side, so only a square is tried both ways.
    turns = tables.signs[TRANSPOSED] != 0 and max(rows, columns) <= min(tables.rows, tables.columns)
    least = ~(a ^ a), ~(a ^ a), 0
    if not turns or rows <= columns:
        least = _with_flips(tables, least, a, b, rows, columns, 0)
    if turns and rows >= columns:
        a, b = _exchanged(tables.transposition, a, b)
        least = _with_flips(tables, least, a, b, columns, rows, TRANSPOSED)
    return least


@inline
def _image(tables: BoardTables, cells: int, automorphism: int) -> int:
    image, four = cells ^ cells, 0
    while cells:
        index = (four + (low_word(cells) & 15)) * tables.automorphisms + automorphism
        image |= set_at(cells, tables.images, index)
        cells, four = shifted_right(cells, 4), four + 16
    return image


@inline
def on_list(tables: BoardTables, a: int, b: int) -> Least:
    """Return the least image of a part of a listed board."""
    least = _with_image(tables, (~(a ^ a), ~(a ^ a), 0), a, b, 0)
    for automorphism in range(1, tables.automorphisms):
        first = _image(tables, a, automorphism)
        second = first if a == b else _image(tables, b, automorphism)
        least = _with_image(tables, least, first, second, 0)
    return least


@inline
def set_key(tables: BoardTables, part: Node, least: Least) -> None:
    """Write a part's key, in as few words as the board allows, and its sign and size."""
    a, b, signs = least
    part.k0, part.k1, part.k2, part.k3 = low_word(a), low_word(b), high_word(a), high_word(b)
    part.k3 |= tables.mark
    if tables.key_words == 1:
        part.k0, part.k1 = low_word(a) | (low_word(b) << 32), 0
    part.sign = 1 if signs == IS_KEY else -1 if signs == IS_NEGATIVE else 0
    part.size = max((a | b).bit_count(), 1)
