"""The positions that play reaches, each with a slot and a label of two bytes. No move is stored.

A position is five words: `w0` to `w3`, as the rule's lister writes them, and its *flags*. Slots are
given out in one of two ways:

- *Listed*: in order of discovery. The words are kept, with a hash index.
- *Numbered*: the cells are read as the digits of a number in base 3. Only the label is kept.

Slot 0 stands for every position in which the goal has just been reached. An *option* is twice its
slot, plus 1 if the same player moves again.
"""

from __future__ import annotations

from typing import Annotated, TypeAlias

import numba

from cgt.engine.hashing import mix, scramble
from cgt.engine.jit import Array, Words, entry, inline, stopped
from cgt.engine.structs import Struct, call

WORDS = 5
SIDE, AGAIN, WON = 1, 2, 4  # the flags
LIST_OPTIONS, LEAST_IMAGE = 0, 1  # what the lister is asked for

# Labels. From SETTLED on, a label is `SETTLED + 2 * remoteness`, plus 1 for a win.
UNSEEN, FOUND, OPEN, ON_PATH, DRAWN, SETTLED = 0, 1, 2, 3, 4, 8
LABEL, VISITED, ENTERED = (1 << 14) - 1, 1 << 14, 1 << 15  # the label's bits, and two marks
LONGEST = (LABEL - SETTLED) >> 1

# Why a kernel stops early. `structs.RAISED` is -2.
TOO_MANY_OPTIONS, TABLE_FULL, STACK_FULL, NOT_NUMBERED = -1, -3, -4, -5
TOO_LONG, CYCLE, STOPPED = -6, -7, -8

Labels: TypeAlias = Annotated[Array, numba.uint16[::1]]
Slots: TypeAlias = Annotated[Array, numba.uint32[::1]]


class Table(Struct):
    """The slots, and the rule that leads from one to another."""

    lister: int
    """The address of `lister(context, words, request)`, with the position in `words[:5]`. It writes
    the least images of the options after that, and returns their number."""
    context: int
    stuck: Words  # by side, the label of a position without a move
    words: Words
    options: Words

    labels: Labels
    count: int  # of the slots that may be in use
    current: int  # the slot whose options were last listed

    width: int  # how many words a listed position keeps: 3 if `w2` and `w3` are always 0
    kept: Words
    index: Slots

    cells: int  # in a numbered table, how many there are; else 0
    views: int  # 2 if it matters who is to move; else 1
    ternary: Words  # each byte, with its bits read in base 3


@inline
def settled(remoteness: int, is_win: int) -> int:
    """Return the label of a win or a loss."""
    return SETTLED + 2 * remoteness + is_win


@inline
def wins_by(label: int, option: int) -> bool:
    """Say whether a move wins, given the label of where it leads."""
    return label >= SETTLED and (label & 1) == (option & 1)


@inline
def _number(table: Table, at: int) -> int:
    a, b = table.words[at], table.words[at + 1]
    if (a | b) != (1 << table.cells) - 1:
        return NOT_NUMBERED
    left, right, ternary, number = a & ~b, b & ~a, table.ternary, 0
    for shift in (16, 8, 0):
        number = (
            6561 * number + ternary[(left >> shift) & 255] + 2 * ternary[(right >> shift) & 255]
        )
    return int(1 + number * table.views + (table.words[at + 4] & SIDE))


@inline
def _place_in_index(table: Table, at: int) -> int:
    """Return the place in the index that holds a position, or the free one where it belongs."""
    words, kept, index, width = table.words, table.kept, table.index, table.width
    w0, w1, w2, w3, side = words[at], words[at + 1], words[at + 2], words[at + 3], words[at + 4]
    side &= SIDE
    place = scramble(w0 + mix(w2 + mix(w3)), mix(w1) + side) & (len(index) - 1)
    while index[place]:
        start = index[place] * width
        alike = kept[start] == w0 and kept[start + 1] == w1 and kept[start + 2] == side
        if alike and (width < WORDS or (kept[start + 3] == w2 and kept[start + 4] == w3)):
            break
        place = (place + 1) & (len(index) - 1)
    return int(place)


@inline
def _slot(table: Table, at: int) -> int:
    """Return the slot of the position at `words[at]`, which is added if it is new."""
    words = table.words
    if words[at + 4] & WON:
        return 0
    if table.cells:
        return _number(table, at)
    place = _place_in_index(table, at)
    if not table.index[place]:
        if table.count == len(table.labels):
            return TABLE_FULL
        kept, start = table.kept, table.count * table.width
        kept[start], kept[start + 1] = words[at], words[at + 1]
        kept[start + 2] = words[at + 4] & SIDE
        if table.width == WORDS:
            kept[start + 3], kept[start + 4] = words[at + 2], words[at + 3]
        table.index[place], table.labels[table.count] = table.count, FOUND
        table.count += 1
    return int(table.index[place])


@entry
def unpack(table: Table, slot: int) -> None:
    """Write the position in a slot to `words[:5]`."""
    words = table.words
    words[2] = words[3] = 0
    if table.cells:
        number, words[4] = (slot - 1) >> (table.views - 1), (slot - 1) & (table.views - 1)
        left = right = 0
        for cell in range(table.cells):
            digit, number = number % 3, number // 3
            left, right = left | ((digit & 1) << cell), right | ((digit >> 1) << cell)
        words[0], words[1] = ((1 << table.cells) - 1) ^ right, ((1 << table.cells) - 1) ^ left
        return
    kept, start = table.kept, slot * table.width
    words[0], words[1], words[4] = kept[start], kept[start + 1], kept[start + 2]
    if table.width == WORDS:
        words[2], words[3] = kept[start + 3], kept[start + 4]


@entry
def ask_lister(table: Table, request: int) -> int:
    """Call the rule on the position in `words[:5]`."""
    return call(table.lister, table.context, table.words, request)


@entry
def list_options(table: Table, slot: int) -> int:
    """Write the options of a slot to `options`. Return their number, or why that failed."""
    table.current = slot
    unpack(table, slot)
    count = ask_lister(table, LIST_OPTIONS)
    for number in range(count):
        at = WORDS * (number + 1)
        found = _slot(table, at)
        if found < 0:
            return found
        table.options[number] = 2 * found + ((table.words[at + 4] & AGAIN) != 0)
    return count


@entry
def locate(table: Table, adding: bool) -> int:
    """Return the slot of the position in `words[:5]`. It is negative if there is none."""
    ask_lister(table, LEAST_IMAGE)
    is_listed = not table.cells and not table.words[4] & WON
    if is_listed and not adding and not table.index[_place_in_index(table, 0)]:
        return TABLE_FULL
    return _slot(table, 0)


@entry
def rebuild_index(table: Table, control: Words) -> None:
    """Enter every listed position in an empty index."""
    for slot in range(1, table.count):
        if stopped(control):
            return
        unpack(table, slot)
        table.index[_place_in_index(table, 0)] = slot
