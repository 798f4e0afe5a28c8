"""A transposition table of bounds on who wins, for threads to share. Importing this loads Numba.

It is a header, locks, and buckets of two entries, each bucket on one cache line::

    | key.a | key.b | nodes spent << 32, key.tag | least win << 32, greatest loss |

An entry is about a game plus a number `x`. The mover is known to win for each `x` from the least
win up, and to lose from the greatest loss down. A full bucket forgets the cheaper entry.
"""

from typing import NamedTuple

from cgt.base.limits import spare_memory
from cgt.engine import runtime
from cgt.engine.atomics import increase, try_lock, write
from cgt.engine.hashing import scramble
from cgt.engine.jit import Words, entry, inner
from cgt.engine.store.layout import ENDLESS, FAULT, NAME, NUMBER, OUT_OF_RANGE, SHAPE, zeros
from cgt.engine.store.order import option_span

_MASK, _LAST_NAME, _SHARED = range(3)
_LOCKS, _LOCK_COUNT = 8, 4096
_BUCKETS = _LOCKS + _LOCK_COUNT
_FIRST_BUCKETS, _MOST_BUCKETS = 1 << 12, 1 << 26
_HALF = (1 << 32) - 1
_NEVER = (1 << 31) - 1
_NAMING = _HALF  # the tag of the entries that `name_of` makes


class Key(NamedTuple):
    """Two words, and a tag of 31 bits. Keys that differ in the tag's last bit share a bucket."""

    a: int
    b: int
    tag: int


class Bounds(NamedTuple):
    """What is known of the mover's result, by the number beside the game."""

    least_win: int
    greatest_loss: int


@inner
def _lock(table: Words, key: Key) -> int:
    """Lock a key's bucket and return where it starts."""
    index: int = scramble(key.a + (key.tag >> 1), key.b) & table[_MASK]
    while table[_SHARED] and not try_lock(table, _LOCKS + (index & (_LOCK_COUNT - 1))):
        pass
    return _BUCKETS + 8 * index


@inner
def _unlock(table: Words, bucket: int) -> None:
    if table[_SHARED]:
        write(table, _LOCKS + (((bucket - _BUCKETS) >> 3) & (_LOCK_COUNT - 1)), 0)


@inner
def _find(table: Words, bucket: int, key: Key) -> int:
    """Return where a key's entry is, or 0."""
    for at in range(bucket, bucket + 8, 4):
        if table[at] == key.a and table[at + 1] == key.b and (table[at + 2] & _HALF) == key.tag:
            return at
    return 0


@inner
def _claim(table: Words, bucket: int, key: Key, fresh: int) -> int:
    """Return where a key's entry is. If there was none, its last word is now `fresh`."""
    at = _find(table, bucket, key)
    if at == 0:
        at = bucket if (table[bucket + 2] >> 32) <= (table[bucket + 6] >> 32) else bucket + 4
        table[at], table[at + 1], table[at + 2], table[at + 3] = key.a, key.b, key.tag, fresh
    return at


@inner
def _bounds(word: int) -> Bounds:
    return Bounds(word >> 32, (word << 32) >> 32)


@inner
def probe(table: Words, key: Key) -> Bounds:
    """Return the bounds stored for a key, which is not all zeros."""
    bucket = _lock(table, key)
    at = _find(table, bucket, key)
    bounds = _bounds(table[at + 3]) if at else Bounds(_NEVER, -_NEVER)
    _unlock(table, bucket)
    return bounds


@inner
def store_bound(table: Words, key: Key, x: int, won: bool, nodes: int) -> None:
    """Store the mover's result beside a number `x` of 32 bits, which took so many nodes."""
    bucket = _lock(table, key)
    at = _claim(table, bucket, key, (_NEVER << 32) | (-_NEVER & _HALF))
    win, loss = _bounds(table[at + 3])
    win, loss = (min(win, x), loss) if won else (win, max(loss, x))
    table[at + 2] = (min((table[at + 2] >> 32) + nodes, _NEVER) << 32) | key.tag
    table[at + 3] = (win << 32) | (loss & _HALF)
    _unlock(table, bucket)


@inner
def _extended(table: Words, name: int, word: int) -> int:
    """Return the name of a named list with one more word."""
    key = Key(name, word, _NAMING)
    bucket = _lock(table, key)
    at = _claim(table, bucket, key, 0)
    if table[at + 3] == 0:
        table[at + 2], table[at + 3] = (1000 << 32) | _NAMING, increase(table, _LAST_NAME, 1) + 1
    longer: int = table[at + 3]
    _unlock(table, bucket)
    return longer


@entry
def name_of(store: Words, table: Words, shape: int) -> int:
    """Return 30 bits that stand for this shape and no other, in every thread's value store.

    They name the list of Left's count and both players' named options, in order. If the table
    has forgotten a list, the shape gets a second name, which only costs some sharing. A store
    keeps its names, so it must always be used with the same `TranspositionTable`.
    """
    if shape and store[shape + NAME] == 0:
        name = shape - option_span(store, shape, 0)[1]
        for side in range(2):
            first, last = option_span(store, shape, side)
            done = -ENDLESS
            for _ in range(first, last):
                least = ENDLESS
                for at in range(first, last):
                    word = (store[at] & NUMBER) + name_of(store, table, store[at] & SHAPE)
                    if done < word < least:
                        least = word
                name, done = _extended(table, name, least), least
        if name > SHAPE:
            store[FAULT] = OUT_OF_RANGE
        if store[FAULT]:
            return 0
        store[shape + NAME] = name
    return int(store[shape + NAME])


@entry
def _rehash(old: Words, new: Words) -> None:
    for at in range(_BUCKETS, len(old), 4):
        if old[at + 2]:
            key = Key(old[at], old[at + 1], old[at + 2] & _HALF)
            new[_claim(new, _lock(new, key), key, old[at + 3]) + 2] = old[at + 2]


class TranspositionTable:
    """The owner of a table. `words` is the array for kernels; it is replaced as it grows."""

    def __init__(self) -> None:
        self.words = _empty(_FIRST_BUCKETS, last_name=1)  # 1 is the name of the star
        self.nodes = 0
        """How many nodes have been searched into it. The search keeps this count."""

    def __len__(self) -> int:
        return min(self.nodes, len(self.words) // 4)

    def clear(self) -> None:
        """Forget every bound. The names of shapes stay taken."""
        if self.nodes:
            self.words, self.nodes = _empty(_FIRST_BUCKETS, self.words.item(_LAST_NAME)), 0

    def make_room(self, threads: int) -> int:
        """Get ready for so many threads, and return how many nodes may pass before the next call.

        A half-full table grows if memory allows. One that cannot grow forgets as it goes.
        """
        buckets = self.words.item(_MASK) + 1
        may_grow = 4 * buckets <= _MOST_BUCKETS
        if self.nodes >= buckets and may_grow and 4 * self.words.nbytes < spare_memory() // 2:
            buckets *= 4
            larger = _empty(buckets, self.words.item(_LAST_NAME))
            _rehash(self.words, larger)
            self.words = larger
        self.words[_SHARED] = threads > 1
        return buckets - self.nodes if self.nodes < buckets else self.nodes


def _empty(buckets: int, last_name: int) -> Words:
    size = _BUCKETS + 8 * buckets
    table: Words = runtime.on_cache_line(zeros(size + 8), size)
    table[_MASK], table[_LAST_NAME] = buckets - 1, last_name
    return table
