"""The partial order on values. See `layout` for their layout."""

from cgt.engine.hashing import scramble
from cgt.engine.jit import entry, inner
from cgt.engine.store.layout import (
    COUNTS,
    LEFT_STOP,
    NUMBER,
    ONE,
    OPTIONS,
    ORDER,
    RIGHT_STOP,
    SCALE,
    SHAPE,
    Words,
)

NO, YES, UNDECIDED = 0, 1, 2
_GAP_UNIT = ONE >> 6
_CACHED_GAPS = 2047 * _GAP_UNIT


@inner
def left_stop(store: Words, g: int) -> int:
    """Left, moving first, wins `g - x` for exactly the numbers `x` below this."""
    return int((g & NUMBER) + store[(g & SHAPE) + LEFT_STOP])


@inner
def right_stop(store: Words, g: int) -> int:
    """Right, moving first, wins `g - x` for exactly the numbers `x` above this."""
    return int((g & NUMBER) + store[(g & SHAPE) + RIGHT_STOP])


@inner
def option_span(store: Words, g: int, side: int) -> tuple[int, int]:
    """Return where one side's options of `g`'s shape start and end. A number lists none."""
    shape = g & SHAPE
    counts = store[shape + COUNTS]
    middle = shape + OPTIONS + ((counts >> 16) & 0xFFFF)
    if side == 0:
        return shape + OPTIONS, middle
    return middle, middle + (counts & 0xFFFF)


@inner
def compare_by_stops(store: Words, g: int, h: int) -> int:
    """Say whether `g <= h` if the stops settle it, as they do whenever either is a number."""
    if ((g ^ h) & SHAPE) == 0:
        return YES if g <= h else NO
    left, right = left_stop(store, g), right_stop(store, h)
    if left < right:  # A number lies between them.
        return YES
    if left > left_stop(store, h) or right_stop(store, g) > right:  # Stops keep the order.
        return NO
    return UNDECIDED


@entry
def compare_by_options(store: Words, g: int, h: int) -> bool:
    """Say whether `g <= h`, where `compare_by_stops` could not: no `gL >= h` and no `hR <= g`.

    Answers go in a direct-mapped cache, one word each:
    `| g's serial: 26 | h's serial: 26 | h's number less g's, in 64ths: 11 | answer: 1 |`.
    """
    x, y = g & NUMBER, h & NUMBER
    key = slot = 0
    if ((y - x) & ~_CACHED_GAPS) == 0:
        serials = ((store[g & SHAPE] >> 32) << 26) | (store[h & SHAPE] >> 32)
        key = (serials << 12) | (((y - x) // _GAP_UNIT) << 1)
        slot = store[ORDER] + (scramble(key, 0) & (4 * store[SCALE] - 1))
        if (store[slot] & ~1) == key:
            return bool(store[slot] & 1)
    g_start, g_end = option_span(store, g, 0)
    h_start, h_end = option_span(store, h, 1)
    answer = True
    for at in range(g_start, g_end):
        option = x + store[at]
        verdict = compare_by_stops(store, h, option)
        if verdict == YES or (verdict == UNDECIDED and compare_by_options(store, h, option)):
            answer = False
            break
    if answer:
        for at in range(h_start, h_end):
            option = y + store[at]
            verdict = compare_by_stops(store, option, g)
            if verdict == YES or (verdict == UNDECIDED and compare_by_options(store, option, g)):
                answer = False
                break
    if key:
        store[slot] = key | int(answer)
    return answer


@inner
def as_good(store: Words, side: int, g: int, h: int) -> bool:
    """Say whether `g` is at least as good as `h` for `side`."""
    if side == 0:
        g, h = h, g
    verdict = compare_by_stops(store, g, h)
    return verdict == YES or (verdict == UNDECIDED and compare_by_options(store, g, h))
