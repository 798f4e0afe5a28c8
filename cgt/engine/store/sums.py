"""Sums and negatives of values. Numbers ride along in the word, so only shapes are combined."""

from cgt.engine.hashing import scramble
from cgt.engine.jit import entry, inner
from cgt.engine.store.forms import canonical, form_slot, intern, label, new_serial
from cgt.engine.store.layout import (
    FAULT,
    FORM_COUNT,
    FREE,
    HEAP,
    LEFT_STOP,
    NEGATIVE,
    NUMBER,
    OPTIONS,
    RIGHT_STOP,
    SCALE,
    SERIAL,
    SHAPE,
    SHAPE_BITS,
    STAR,
    STORE_FULL,
    SUM_COUNT,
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
        label(store, record, new_middle, end, new_serial(store), left, right)
        other = intern(store, record)
        if store[FAULT]:
            return 0
        store[shape + NEGATIVE], store[other + NEGATIVE] = x + other, x + shape
    return int(store[shape + NEGATIVE] - (g & NUMBER))


@inner
def sum_slot(store: Words, pair: int) -> int:
    """Return where a pair of shapes and its sum are kept, or belong."""
    probe = scramble(pair, 0)
    while True:
        slot: int = store[SUMS] + 2 * (probe & (store[SCALE] - 1))
        if store[slot] == pair or store[slot] == 0:
            return slot
        probe += 1


@entry
def add(store: Words, g: int, h: int, control: Words) -> int:
    """Return `g + h`."""
    a, b = min(g & SHAPE, h & SHAPE), max(g & SHAPE, h & SHAPE)
    if a == 0:
        return g + h
    x = (g & NUMBER) + (h & NUMBER)
    if b == STAR:
        return x
    pair = (a << SHAPE_BITS) | b
    slot = sum_slot(store, pair)
    if store[slot]:
        return int(x + store[slot + 1])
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
    if 4 * store[SUM_COUNT] > 3 * store[SCALE]:
        store[FAULT] = STORE_FULL
    if store[FAULT]:
        return 0
    slot = sum_slot(store, pair)
    store[slot], store[slot + 1] = pair, total
    store[SUM_COUNT] += 1
    return x + total


@entry
def copy_store(old: Words, new: Words) -> None:
    """Move every shape and sum to a larger store. Each value keeps its word."""
    for at in range(HEAP, old[FREE]):
        new[at] = old[at]
    for field in (FREE, SERIAL, FORM_COUNT, SUM_COUNT):
        new[field] = old[field]
    shape = HEAP
    while shape < new[FREE]:
        new[form_slot(new, shape)] |= shape
        shape = option_span(new, shape, 1)[1]
    for at in range(old[SUMS], old[SUMS] + 2 * old[SCALE], 2):
        if old[at]:
            slot = sum_slot(new, old[at])
            new[slot], new[slot + 1] = old[at], old[at + 1]
