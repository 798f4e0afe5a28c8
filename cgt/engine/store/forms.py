"""Canonical forms: simplify a list of options and intern the result.

Lists live on the store's scratch stack. A function that fails sets `store[FAULT]` and returns
some valid value, so its callers need only look before they record anything.
"""

from cgt.engine.hashing import scramble
from cgt.engine.jit import entry, inner
from cgt.engine.store.layout import (
    COUNTS,
    ENDLESS,
    FAULT,
    FORM_COUNT,
    FORMS,
    FREE,
    FURTHEST,
    LEFT_STOP,
    NAME,
    NEGATIVE,
    NUMBER,
    ONE,
    OPTIONS,
    OUT_OF_RANGE,
    REACH,
    RIGHT_STOP,
    SCALE,
    SERIAL,
    SERIALS,
    SHAPE,
    STAR,
    STORE_FULL,
    Words,
)
from cgt.engine.store.order import as_good, left_stop, option_span, right_stop
from cgt.engine.store.stack import has_room


@inner
def simplest_number(store: Words, low: int, high: int) -> int:
    """Return the simplest number strictly between two stops."""
    if low < 0 < high:
        return 0
    sign = 1
    if high < 0:
        sign, low, high = -1, -high, -low
    step = ONE
    while step > SHAPE:
        number = (low & -step) + step
        if number < high:
            return sign * number
        step >>= 1
    store[FAULT] = OUT_OF_RANGE
    return 0


@inner
def add_undominated(store: Words, side: int, start: int, end: int, option: int) -> int:
    """Add an option to a sorted list in which none dominates another; return the new end."""
    for at in range(start, end):
        if as_good(store, side, store[at], option):
            return end
    kept = start
    for at in range(start, end):
        if not as_good(store, side, option, store[at]):
            store[kept] = store[at]
            kept += 1
    at = kept
    while at > start and store[at - 1] > option:
        store[at] = store[at - 1]
        at -= 1
    store[at] = option
    return kept + 1


@inner
def reversing_reply(store: Words, side: int, option: int, g: int) -> int:
    """Return a reply to `option` that leaves the opponent as well off as `g`, or ENDLESS."""
    start, end = option_span(store, option, 1 - side)
    for at in range(start, end):
        reply: int = (option & NUMBER) + store[at]
        if as_good(store, 1 - side, reply, g):
            return reply
    return ENDLESS


@entry
def add_irreversible(store: Words, side: int, start: int, end: int, option: int, g: int) -> int:
    """Add an option of `g` to a list, or else what replaces it when it is bypassed.

    Numbers list no options here, and need none. If a number were reversible, or an option
    reversed through one, the stops of `g` (no number itself) show another option that dominates
    whatever would take its place.
    """
    reply = reversing_reply(store, side, option, g)
    if reply == ENDLESS:
        return add_undominated(store, side, start, end, option) if has_room(store, end) else end
    first, last = option_span(store, reply, side)
    for at in range(first, last):
        end = add_irreversible(store, side, start, end, (reply & NUMBER) + store[at], g)
    return end


@inner
def form_slot(store: Words, record: int) -> int:
    """Return the slot of the interned shape with this record's options, or an empty slot."""
    counts = store[record + COUNTS] & 0xFFFFFFFF
    size = (counts >> 16) + (counts & 0xFFFF)
    code = counts
    for at in range(record + OPTIONS, record + OPTIONS + size):
        code = scramble(code, store[at])
    position = code
    while True:
        slot: int = store[FORMS] + (position & (store[SCALE] - 1))
        shape = store[slot] & SHAPE
        if shape == 0:
            store[slot] = code & NUMBER  # A slot is `| 34 bits of the code | shape |`.
            return slot
        if (store[slot] & NUMBER) == (code & NUMBER) and (
            store[shape + COUNTS] & 0xFFFFFFFF
        ) == counts:
            same = 0
            while same < size and store[shape + OPTIONS + same] == store[record + OPTIONS + same]:
                same += 1
            if same == size:
                return slot
        position += 1


@entry
def intern(store: Words, record: int) -> int:
    """Return the shape of a canonical record on the stack, copying it to the heap if new."""
    slot = form_slot(store, record)
    if (store[slot] & SHAPE) == 0:
        shape = store[FREE]
        size = option_span(store, record, 1)[1] - record
        reach = 0
        for at in range(record + OPTIONS, record + size):
            reach = max(reach, abs(store[at] & NUMBER) + store[(store[at] & SHAPE) + REACH])
        store[record + REACH] = reach
        if reach > FURTHEST:
            store[FAULT] = OUT_OF_RANGE
        if store[FAULT]:
            return 0
        if shape + size > store[FORMS] or 4 * store[FORM_COUNT] > 3 * store[SCALE]:
            store[FAULT] = STORE_FULL
            return 0
        for word in range(size):
            store[shape + word] = store[record + word]
        store[FREE] += size
        store[FORM_COUNT] += 1
        store[slot] |= shape
    return int(store[slot] & SHAPE)


@inner
def new_serial(store: Words) -> int:
    """Return an unused serial number, under which comparisons with a record are cached."""
    if store[SERIAL] + 1 == SERIALS:
        store[FAULT] = OUT_OF_RANGE
        return 0
    store[SERIAL] += 1
    return int(store[SERIAL])


@inner
def write_head(
    store: Words, record: int, middle: int, end: int, serial: int, left: int, right: int
) -> None:
    """Fill in the head of a record whose Left options end at `middle` and Right's at `end`."""
    store[record + COUNTS] = (serial << 32) | ((middle - record - OPTIONS) << 16) | (end - middle)
    store[record + LEFT_STOP], store[record + RIGHT_STOP] = left, right
    store[record + NEGATIVE] = store[record + NAME] = 0


@entry
def canonical(store: Words, start: int, middle: int, end: int) -> int:
    """Return the value of `{store[start:middle] | store[middle:end]}`, the top of the stack."""
    if store[FAULT] or not has_room(store, end + 2 * OPTIONS + end - start):
        return 0
    low, high = -ENDLESS - 1, ENDLESS + 1
    for at in range(start, middle):
        low = max(low, right_stop(store, store[at]))
    for at in range(middle, end):
        high = min(high, left_stop(store, store[at]))
    if low < high:  # The simplicity theorem. Otherwise these are the game's own stops.
        return simplest_number(store, low, high)
    x = (low + 1) & NUMBER

    g = end
    g_middle = g + OPTIONS
    for at in range(start, middle):
        g_middle = add_undominated(store, 0, g + OPTIONS, g_middle, store[at] - x)
    g_end = g_middle
    for at in range(middle, end):
        g_end = add_undominated(store, 1, g_middle, g_end, store[at] - x)
    if g_end == g + OPTIONS + 2 and store[g_end - 2] == 0 and store[g_end - 1] == 0:
        return x + STAR
    write_head(store, g, g_middle, g_end, 0, low - x, high - x)
    known: int = store[form_slot(store, g)] & SHAPE
    if known:
        return x + known

    serial = new_serial(store)
    if store[FAULT]:
        return 0
    store[g + COUNTS] |= serial << 32
    at = g + OPTIONS
    while at < g_end and reversing_reply(store, int(at >= g_middle), store[at], g) == ENDLESS:
        at += 1
    if at == g_end:
        return x + intern(store, g)

    h = g_end
    h_middle = h + OPTIONS
    for at in range(g + OPTIONS, g_middle):
        h_middle = add_irreversible(store, 0, h + OPTIONS, h_middle, store[at], g)
    h_end = h_middle
    for at in range(g_middle, g_end):
        h_end = add_irreversible(store, 1, h_middle, h_end, store[at], g)
    write_head(store, h, h_middle, h_end, serial, low - x, high - x)  # Equal games share a serial.
    return x + intern(store, h)
