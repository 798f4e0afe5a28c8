"""The transposition table of the compiled searches. Importing this loads Numba.

A key is a tuple of words, and is kept whole. An entry is one word followed by its key::

    | lock: 1 | work: 6 | data: 57 | key ... |

The data is the caller's, and 0 means that nothing is known; `table_data` has the usual formats.
The work is the bit length of the number of nodes that the entry cost. Entries lie in buckets of one
cache line, or two where one would not divide evenly, and a full bucket replaces the entry with the
least work. If threads share the table, the lock bit of a bucket's first entry guards the bucket.

Numba compiles each function for each length of tuple, so the loops here are unrolled.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from cgt.base.limits import checkpoint, spare_memory
from cgt.engine import runtime
from cgt.engine.arrays import FIRST_SLOTS, LINE_WORDS, aligned_zeros, more_slots
from cgt.engine.atomics import prefetch, read, set_bits, write
from cgt.engine.hashing import hash_key
from cgt.engine.jit import Words, entry, inline

Key = Any

MAX_WORK = 63
_DATA_BITS = 57
_DATA = (1 << _DATA_BITS) - 1
_LOCK = -(1 << 63)
_WORDS_A_COPY = 1 << 18  # words that are copied between two checks of the limits


@inline
def _bucket_words(key_words: int) -> int:
    return LINE_WORDS if LINE_WORDS % (key_words + 1) == 0 else 2 * LINE_WORDS


@inline
def _bucket(table: Words, key: Key) -> int:
    return hash_key(key) & (len(table) - _bucket_words(len(key)))


@inline
def _lock(table: Words, bucket: int, shared: bool) -> None:
    while shared and set_bits(table, bucket, _LOCK) < 0:
        while read(table, bucket) < 0:
            pass


@inline
def _unlock(table: Words, bucket: int, shared: bool) -> None:
    if shared:
        write(table, bucket, table[bucket] & ~_LOCK)


@inline
def _has_key(table: Words, at: int, key: Key) -> bool:
    difference = 0
    for index in range(len(key)):
        difference |= table[at + 1 + index] ^ key[index]
    return difference == 0


@inline
def prefetch_entry(table: Words, key: Key) -> None:
    """Start fetching a key's bucket from memory."""
    bucket = _bucket(table, key)
    for line in range(0, _bucket_words(len(key)), LINE_WORDS):
        prefetch(table, bucket + line)


@inline
def probe(table: Words, key: Key, shared: bool) -> int:
    """Return the data stored for a key, or 0. `shared` says whether other threads use the table."""
    bucket, size, found = _bucket(table, key), _bucket_words(len(key)), 0
    _lock(table, bucket, shared)
    for offset in range(0, size - len(key), len(key) + 1):
        if size > LINE_WORDS and (found or not table[bucket + offset]):
            break  # Entries fill a bucket from the front, so the second line is seldom needed.
        found |= table[bucket + offset] & -_has_key(table, bucket + offset, key)
    _unlock(table, bucket, shared)
    return found & _DATA


@inline
def store(table: Words, key: Key, data: int, work: int, shared: bool) -> bool:
    """Set the data for a key, and say whether the key is new to the table.

    To add to what is known, probe first. A write by another thread in between is then lost, which
    costs time only.
    """
    at = bucket = _bucket(table, key)
    _lock(table, bucket, shared)
    is_new = True
    for offset in range(0, _bucket_words(len(key)) - len(key), len(key) + 1):
        if _has_key(table, bucket + offset, key):
            at, is_new = bucket + offset, False
            work = max(work, (table[at] >> _DATA_BITS) & MAX_WORK)
            break
        if (table[bucket + offset] & ~_LOCK) < (table[at] & ~_LOCK):
            at = bucket + offset
    for index in range(len(key)):
        table[at + 1 + index] = key[index]
    write(table, at, (table[at] & _LOCK) | (work << _DATA_BITS) | data)
    _unlock(table, bucket, shared)
    return is_new


@entry
def _copy_entries(old: Words, new: Words, key: Words) -> None:
    """Copy some whole buckets. `key` is scratch space, as long as a key."""
    size = _bucket_words(len(key))
    for bucket in range(0, len(old), size):
        for at in range(bucket, bucket + size - len(key), len(key) + 1):
            if old[at]:
                for index in range(len(key)):
                    key[index] = old[at + 1 + index]
                store(new, key, old[at] & _DATA, old[at] >> _DATA_BITS, False)


class TranspositionTable:
    """The owner of a table. `words` is the array for kernels; it is replaced as it grows.

    The table grows only while `headroom` times its new size is free, which leaves memory for the
    rest of the search, and never past `max_bytes`.
    """

    def __init__(
        self,
        key_words: int,
        first_buckets: int = FIRST_SLOTS,
        headroom: float = 1.25,
        max_bytes: int = 1 << 62,
    ) -> None:
        self._key_words, self._first_buckets = key_words, first_buckets
        self._headroom, self._max_bytes = headroom, max_bytes
        self.words = _empty(first_buckets, key_words)
        self.added = 0
        """About how many entries have been added. The search keeps this count."""

    def __len__(self) -> int:
        return min(self.added, self.capacity)

    @property
    def capacity(self) -> int:
        """How many entries fit."""
        return self._buckets * (_bucket_words(self._key_words) // (self._key_words + 1))

    @property
    def _buckets(self) -> int:
        return len(self.words) // _bucket_words(self._key_words)

    def clear(self) -> None:
        """Drop every entry, and go back to the first size."""
        if self.added:
            self.words, self.added = _empty(self._first_buckets, self._key_words), 0

    def make_room(self) -> int:
        """Grow the table if it is half full. Return how many entries may come before the next call.

        In a table that cannot grow, new entries replace the cheapest old ones.
        """
        if self.added >= 0.45 * self.capacity:  # Threads stop a little short of the half.
            self.grow(more_slots(self._buckets) // self._buckets)
        room = self.capacity // 2 - self.added
        return room if room > 0 else self.added

    def grow(self, factor: int) -> bool:
        """Enlarge the table by a power of two, and say whether memory allowed it."""
        size = factor * self.words.nbytes
        if size > self._max_bytes or self._headroom * size > spare_memory():
            return False
        old, new = self.words, _empty(factor * self._buckets, self._key_words)

        def copy(start: int) -> None:
            checkpoint()
            key = np.zeros(self._key_words, np.int64)
            _copy_entries(old[start : start + _WORDS_A_COPY], new, key)

        # Threads need no locks here, since two old buckets never share a new one.
        runtime.share_out(copy, range(0, len(old), _WORDS_A_COPY))
        self.words = new
        return True


def _empty(buckets: int, key_words: int) -> Words:
    return aligned_zeros(buckets * _bucket_words(key_words))
