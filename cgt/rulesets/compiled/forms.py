"""The key of a part of a graph up to isomorphism: its canonical form, written in 252 bits.

    | vertices: 6 | kinds of edge: 3 | flag: 1 | is a forest: 1 | a record for each vertex |

The flag says that the vertices have colours; or, if the cells are edges, that the graph is
complete, so that its empty edges are left out.

The records come in breadth-first order. Each has the vertex's colour; a bit for each vertex that
waits in the queue, which says whether it is a neighbour (a forest has none of these); and a 1 for
each new neighbour, then a 0. If there are several kinds of edge, each edge is followed by its kind.
The graph can be read back from that, so equal keys mean isomorphic parts.
"""

# mypy: disable-error-code="untyped-decorator"
from __future__ import annotations

from types import FunctionType
from typing import TYPE_CHECKING, Any

import numpy as np
from numba.core import cgutils
from numba.extending import intrinsic
from numba.np.arrayobj import populate_array

from cgt.boards import canonical
from cgt.boards.canonical import Work
from cgt.engine.atomics import try_lock, write
from cgt.engine.general.records import NODES, Node, Nodes
from cgt.engine.hashing import hash_key
from cgt.engine.intrinsics import lowest_bit, members, popcount
from cgt.engine.jit import WORD, WORDS, Words, entry, inline, inner
from cgt.engine.structs import address_of
from cgt.rulesets.compiled.board_tables import IS_NEGATIVE, RECOLOURED, BoardTables

_MOST_VERTICES = 62
_SLOTS, _SLOT_WORDS = 1 << 15, 12
_WORD_BITS, _KEY_WORDS = 63, 4
_KEY_ROOM = _KEY_WORDS + 1  # The last word takes what does not fit.
_ROWS, _FORMS, _ORDERS, _CELLS, _COUNTS, _UNTRIED, _SPLITTERS, _DIGITS, _IMAGES = canonical.room(
    _MOST_VERTICES, 3 * _MOST_VERTICES
)

Pair = tuple[int, int]
"""A set of cells, as its low and its high word."""


def _on_stack(context: Any, length: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        array, count = context.make_array(WORDS)(context, builder), length.literal_value
        data = cgutils.alloca_once(builder, context.get_data_type(WORD), size=count)
        shape, size = [cgutils.intp_t(count)], cgutils.intp_t(8)
        populate_array(array, data, shape=shape, strides=[size], itemsize=size, meminfo=None)
        return array._getvalue()

    return (WORDS(length), emit) if hasattr(length, "literal_value") else None


def _compiled_label() -> Any:
    """`canonical.label` and its helpers, as functions that kernels can call."""
    names = vars(canonical) | {"bits": members, "popcount": popcount}
    for name in canonical.COMPILED:
        copy = FunctionType(names[name].__code__, names)
        names[name] = inner(copy) if name == "label" else inline(copy)
    return names["label"]


if TYPE_CHECKING:

    def on_stack(length: int) -> Any:
        """An array of a constant length and any contents, until the caller returns."""

    label = canonical.label
else:
    on_stack, label = intrinsic(prefer_literal=True)(_on_stack), _compiled_label()


@inline
def _count(cells: Pair) -> int:
    return popcount(cells[0]) + popcount(cells[1])


@inner
def _write_form(tables: BoardTables, part: Node, left: Pair, right: Pair, empty: Pair) -> bool:
    work = Work(
        on_stack(_ROWS),
        on_stack(_FORMS),
        on_stack(_ORDERS),
        on_stack(_CELLS),
        on_stack(_COUNTS),
        on_stack(_UNTRIED),
        on_stack(_SPLITTERS),
        on_stack(_DIGITS),
        on_stack(_IMAGES),
    )
    cells = left[0] | right[0] | empty[0], left[1] | right[1] | empty[1]
    vertices = _ends(tables, cells) if tables.vertices else cells
    size, colours = _count(vertices), 0
    if size > _MOST_VERTICES:
        return False
    numbers = on_stack(128)
    _number(vertices, numbers)
    if tables.vertices:
        flag = is_complete = _count(cells) == size * (size - 1) // 2
        kinds = _add_layer(tables, work.rows, numbers, size, 0, left)
        kinds |= _add_layer(tables, work.rows, numbers, size, popcount(kinds), right) << 1
        if not is_complete:
            kinds |= _add_layer(tables, work.rows, numbers, size, popcount(kinds), empty) << 2
    else:
        flag = _count(empty) < size
        kinds, colours = 1, 2 if flag else 0
        for half in range(2):
            for bit in members(cells[half]):
                cell = 64 * half + bit
                near = tables.neighbours[2 * cell], tables.neighbours[2 * cell + 1]
                row = _renumbered((near[0] & cells[0], near[1] & cells[1]), numbers)
                work.rows[numbers[cell]] = row
        work.rows[size], work.rows[size + 1] = (
            _renumbered(left, numbers),
            _renumbered(right, numbers),
        )
    is_forest = label(work, size, popcount(kinds), colours)
    key = on_stack(_KEY_ROOM)
    for word in range(_KEY_ROOM):
        key[word] = 0
    length = _put(key, 0, size | (kinds << 6) | (int(flag) << 9) | (int(is_forest) << 10), 11)
    length = _put_records(key, length, work.forms, size, popcount(kinds), colours, is_forest)
    part.k0, part.k1, part.k2, part.k3 = key[0], key[1], key[2], key[3]
    return length <= _KEY_WORDS * _WORD_BITS


@inline
def _ends(tables: BoardTables, edges: Pair) -> Pair:
    low = high = 0
    for half in range(2):
        for bit in members(edges[half]):
            low |= tables.ends[2 * (64 * half + bit)]
            high |= tables.ends[2 * (64 * half + bit) + 1]
    return low, high


@inline
def _number(vertices: Pair, numbers: Words) -> None:
    number = 0
    for half in range(2):
        for bit in members(vertices[half]):
            numbers[64 * half + bit] = number
            number += 1


@inline
def _renumbered(vertices: Pair, numbers: Words) -> int:
    found = 0
    for half in range(2):
        for bit in members(vertices[half]):
            found |= 1 << numbers[64 * half + bit]
    return found


@inline
def _add_layer(
    tables: BoardTables, rows: Any, numbers: Words, size: int, layer: int, edges: Pair
) -> int:
    """Write the rows of some edges, and return 1; or 0, if there are none."""
    if not _count(edges):
        return 0
    for index in range(layer * size, (layer + 1) * size):
        rows[index] = 0
    for half in range(2):
        for bit in members(edges[half]):
            edge = 64 * half + bit
            first, second = numbers[tables.pairs[2 * edge]], numbers[tables.pairs[2 * edge + 1]]
            rows[layer * size + first] |= 1 << second
            rows[layer * size + second] |= 1 << first
    return 1


@inline
def _put(key: Words, length: int, number: int, width: int) -> int:
    """Add the low bits of a number to a key, as far as there is room. Return the new length."""
    word, place = length // _WORD_BITS, length % _WORD_BITS
    if word < _KEY_WORDS:
        key[word] |= (number << place) & 0x7FFF_FFFF_FFFF_FFFF
        key[word + 1] |= number >> (_WORD_BITS - place)
    return length + width


@inline
def _put_records(
    key: Words, length: int, form: Any, size: int, layers: int, colours: int, is_forest: bool
) -> int:
    queue, queued, unseen = on_stack(_MOST_VERTICES), 0, (1 << size) - 1
    for turn in range(size):
        if turn == queued:
            queue[queued], queued, unseen = lowest_bit(unseen), queued + 1, unseen & (unseen - 1)
        vertex, near = queue[turn], 0
        for colour in range(layers * size, layers * size + colours):
            length = _put(key, length, (form[colour] >> vertex) & 1, 1)
        for layer in range(layers):
            near |= form[layer * size + vertex]
        first_new = queued
        for other in members(near & unseen):
            queue[queued] = other
            queued += 1
        unseen &= ~near
        for index in range(first_new if is_forest else turn + 1, queued):
            other = queue[index]
            is_neighbour = (near >> other) & 1
            length = _put(key, length, is_neighbour, 1)
            for layer in range(1, layers if is_neighbour else 0):
                length = _put(key, length, (form[layer * size + vertex] >> other) & 1, 1)
        length += 1
    return length


@inline
def _find_key(tables: BoardTables, part: Node) -> int:
    left = part.w0 & ~part.w1, part.w2 & ~part.w3
    right = part.w1 & ~part.w0, part.w3 & ~part.w2
    empty = part.w0 & part.w1, part.w2 & part.w3
    part.sign = 1

    # Where swapping the colours gives the negative, Left is the side with more pieces.
    lead = _count(left) - _count(right) if tables.signs[RECOLOURED] == IS_NEGATIVE else 1
    if lead < 0:
        left, right, part.sign = right, left, -1
    if not _write_form(tables, part, left, right, empty):
        return 0
    if lead == 0 and _count(left) == 0:
        part.sign = 0
    elif lead == 0:
        key = part.k0, part.k1, part.k2, part.k3
        if not _write_form(tables, part, right, left, empty):
            return 0
        swapped = part.k0, part.k1, part.k2, part.k3
        part.sign = 0 if swapped == key else -1 if swapped < key else 1
        if part.sign > 0:
            part.k0, part.k1, part.k2, part.k3 = key
    return 1


@entry
def describe(tables: BoardTables, stack: Nodes, at: int) -> int:
    """Write the key, sign and size of a part. Return 1; or 0, if its form does not fit.

    Most parts have come up a moment before, so recent answers are kept. A slot holds a lock, the
    board's serial number, the position, the key, the sign and the result.
    """
    part, recent = stack[at], tables.recent
    part.size = max(_count((part.w0 | part.w1, part.w2 | part.w3)), 1)
    asked = tables.serial, part.w0, part.w1, part.w2, part.w3
    slot = ((hash_key(asked) >> 20) & (_SLOTS - 1)) * _SLOT_WORDS
    if not try_lock(recent, slot):
        return _find_key(tables, part)
    held = recent[slot + 1], recent[slot + 2], recent[slot + 3], recent[slot + 4], recent[slot + 5]
    if held == asked:
        part.k0, part.k1 = recent[slot + 6], recent[slot + 7]
        part.k2, part.k3 = recent[slot + 8], recent[slot + 9]
        part.sign, fits = recent[slot + 10], recent[slot + 11]
    else:
        fits = _find_key(tables, part)
        found = asked + (part.k0, part.k1, part.k2, part.k3, part.sign + 0, fits)  # noqa: RUF005
        for index in range(len(found)):
            recent[slot + 1 + index] = found[index]
    write(recent, slot, 0)
    return int(fits)


RECENT = np.zeros(_SLOTS * _SLOT_WORDS, np.int64)
DESCRIBE = address_of(describe, BoardTables._numba_type_, NODES, WORD)
"""Kernels call it by this address, so that a board without forms never waits for it to compile."""
