"""Sums and negatives of values. Numbers are added as words, so only shapes need combining."""

from cgt.engine.jit import entry
from cgt.engine.memo import copy_entries, find, insert, is_full
from cgt.engine.store.forms import canonical, form_slot, intern, new_serial, write_head
from cgt.engine.store.layout import (
    FAULT,
    FORM_COUNT,
    FREE,
    HEAP,
    LEFT_STOP,
    NEGATIVE,
    NUMBER,
    OPTIONS,
    ORDER,
    RIGHT_STOP,
    SCALE,
    SERIAL,
    SHAPE,
    SHAPE_BITS,
    STACK,
    STAR,
    STORE_FULL,
    SUMS,
    TOP,
    Words,
)
from cgt.engine.store.order import option_span
from cgt.engine.store.stack import has_room, take_step


@entry
def negative(store: Words, g: int) -> int:
    """Return `-g`: the options change sides and signs, and nothing needs simplifying."""
    shape = g & SHAPE
    if shape and store[shape + NEGATIVE] == 0:
        first, middle = option_span(store, shape, 0)
        last = option_span(store, shape, 1)[1]
        record = store[TOP]
        end = record + last - shape
        if store[FAULT] or not has_room(store, end):
            return 0
        store[TOP] = end
        x = (1 - store[shape + RIGHT_STOP]) & NUMBER
        new_middle = record + OPTIONS + last - middle
        for at in range(first, last):
            option = negative(store, store[at]) - x
            start = new_middle if at < middle else record + OPTIONS
            to = start + at - (first if at < middle else middle)
            while to > start and store[to - 1] > option:
                store[to] = store[to - 1]
                to -= 1
            store[to] = option
        store[TOP] = record
        left, right = -store[shape + RIGHT_STOP] - x, -store[shape + LEFT_STOP] - x
        write_head(store, record, new_middle, end, new_serial(store), left, right)
        other = intern(store, record)
        if store[FAULT]:
            return 0
        store[shape + NEGATIVE], store[other + NEGATIVE] = x + other, x + shape
    return int(store[shape + NEGATIVE] - (g & NUMBER))


@entry
def add(store: Words, g: int, h: int, control: Words) -> int:
    """Return `g + h`."""
    a, b = min(g & SHAPE, h & SHAPE), max(g & SHAPE, h & SHAPE)
    if a == 0:
        return g + h
    x = (g & NUMBER) + (h & NUMBER)
    if b == STAR:
        return x
    sums, pair = store[store[SUMS] : store[ORDER]], ((a << SHAPE_BITS) | b,)
    slot = find(sums, pair)
    if slot:
        return int(x + sums[slot])
    start = store[TOP]
    size = option_span(store, a, 1)[1] - a + option_span(store, b, 1)[1] - b
    if not take_step(store, control) or not has_room(store, start + size):
        return 0
    end = middle = start
    for side in range(2):
        middle = end
        for moved, other in ((a, b), (b, a)):
            first, last = option_span(store, moved, side)
            for at in range(first, last):
                store[TOP] = end
                store[end] = add(store, store[at], other, control)
                end += 1
    total = canonical(store, start, middle, end)
    store[TOP] = start
    if is_full(sums):
        store[FAULT] = STORE_FULL
    if store[FAULT]:
        return 0
    insert(sums, pair, total)
    return x + total


@entry
def copy_store(old: Words, new: Words) -> None:
    """Move every shape and sum to a larger store. Each value keeps its word."""
    for at in range(HEAP, old[FREE]):
        new[at] = old[at]
    for field in (FREE, SERIAL, FORM_COUNT):
        new[field] = old[field]
    shape = HEAP
    while shape < new[FREE]:
        new[form_slot(new, shape)] |= shape
        shape = option_span(new, shape, 1)[1]
    old_sums, new_sums = old[old[SUMS] : old[ORDER]], new[new[SUMS] : new[ORDER]]
    copy_entries(old_sums, new_sums, new[STACK : STACK + 1], 0, old[SCALE])
