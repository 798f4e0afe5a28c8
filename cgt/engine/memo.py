"""A hash table for kernels that never drops an entry. Importing this loads Numba.

It uses open addressing with linear probing, in one array of words::

    | a line of zeros | header | key, data | key, data | ...

A key is a tuple of words, not all zero. Numba compiles `find` for each length of tuple, so its loop
over the key is unrolled. Data is one word, or up to eight, which the caller reads and writes in
place. Where an entry may be dropped, use `transpositions`.

Threads may call `find` while one other thread calls `insert`, if no key starts with a zero word.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from cgt.base.limits import checkpoint, spare_memory
from cgt.engine.arrays import FIRST_SLOTS, LINE_WORDS, aligned_zeros, more_slots
from cgt.engine.atomics import acquire, write
from cgt.engine.hashing import hash_key
from cgt.engine.jit import Words, entry, inline

Key = Any

_COUNT, _MAX_COUNT, _MASK, _KEY_WORDS, _SLOT_WORDS = range(LINE_WORDS, LINE_WORDS + 5)
HEADER_WORDS = 2 * LINE_WORDS

_SLOTS_A_COPY = 1 << 18  # slots that are copied between two checks of the limits
_MIN_SLOTS_TO_CLEAR = 1 << 18  # A smaller table grows even when memory is short.


@inline
def first_slot(table: Words, key: Key) -> int:
    """Return the index at which the search for a key starts, for a caller to prefetch."""
    return int(HEADER_WORDS + table[_SLOT_WORDS] * (hash_key(key) & table[_MASK]))


@inline
def _slot(table: Words, key: Key) -> int:
    """Return the index of a key's slot, or `~index` for the empty slot where it belongs."""
    at = first_slot(table, key)
    while True:
        used = acquire(table, at)
        difference = used ^ key[0]
        for index in range(1, len(key)):
            used |= table[at + index]
            difference |= table[at + index] ^ key[index]
        if not used:
            return ~at
        if not difference:
            return at
        at += table[_SLOT_WORDS]
        if at == len(table):
            at = HEADER_WORDS


@inline
def find(table: Words, key: Key) -> int:
    """Return the index of a key's data. If the key is missing return 0, where all data is zero."""
    at = _slot(table, key)
    return at + len(key) if at >= 0 else 0


@inline
def insert(table: Words, key: Key, data: int) -> int:
    """Add a key with its first word of data, unless it is there. Return the index of its data.

    The caller must make room soon after `is_full`: a table with no empty slot is searched for ever.
    """
    at = _slot(table, key)
    if at < 0:
        at = ~at
        table[at + len(key)] = data
        for index in range(1, len(key)):
            table[at + index] = key[index]
        write(table, at, key[0])  # last, so that a reader who finds the key sees the whole entry
        table[_COUNT] += 1
    return at + len(key)


@inline
def count(table: Words) -> int:
    """Return the number of entries."""
    return int(table[_COUNT])


@inline
def is_full(table: Words) -> bool:
    """Say whether the table has reached its load factor."""
    return bool(table[_COUNT] >= table[_MAX_COUNT])


@entry
def copy_entries(old: Words, new: Words, key: Words, first: int, end: int) -> None:
    """Copy the entries in a range of slots. `key` is zeroed scratch space for a key of `new`."""
    key_words, size = old[_KEY_WORDS], old[_SLOT_WORDS]
    for at in range(HEADER_WORDS + first * size, HEADER_WORDS + end * size, size):
        used = 0
        for index in range(key_words):
            key[index] = old[at + index]
            used |= key[index]
        if used:
            to = insert(new, key, 0)
            for index in range(size - key_words):
                new[to + index] = old[at + key_words + index]


def write_header(table: Words, key_words: int, data_words: int, load: float = 0.75) -> None:
    """Make a table of zeroed words: `HEADER_WORDS`, and then a power of two of slots."""
    slots = (len(table) - HEADER_WORDS) // (key_words + data_words)
    table[_MAX_COUNT : _SLOT_WORDS + 1] = load * slots, slots - 1, key_words, key_words + data_words


class Memo:
    """The owner of a table. `words` is the array for kernels; it is replaced as it grows.

    The table is full when the share `load` of its slots is in use.
    """

    def __init__(self, key_words: int, data_words: int = 1, load: float = 0.75) -> None:
        self.key_words, self._data_words, self._load = key_words, data_words, load
        self.words = self._empty(FIRST_SLOTS, key_words)

    def __len__(self) -> int:
        return self.words.item(_COUNT)

    @property
    def _slots(self) -> int:
        return self.words.item(_MASK) + 1

    def clear(self) -> None:
        """Drop every entry, and go back to the first size."""
        if self._slots > FIRST_SLOTS:
            self.words = self._empty(FIRST_SLOTS, self.key_words)
        else:
            self._erase()

    def make_room(self, may_clear: bool = False) -> None:
        """Grow the table if it is full. With `may_clear`, empty it instead if memory is short."""
        if not is_full(self.words):
            return
        is_large = self._slots >= _MIN_SLOTS_TO_CLEAR
        if may_clear and is_large and 8 * self.words.nbytes > spare_memory():
            self._erase()
        else:
            self._move(more_slots(self._slots), self.key_words)

    def widen(self, key_words: int) -> None:
        """Change to longer keys. Those in the table are padded with zeros."""
        self._move(self._slots, key_words)

    def _erase(self) -> None:
        self.words[_COUNT], self.words[HEADER_WORDS:] = 0, 0

    def _move(self, slots: int, key_words: int) -> None:
        new, key = self._empty(slots, key_words), np.zeros(key_words, np.int64)
        for first in range(0, self._slots, _SLOTS_A_COPY):
            checkpoint()
            copy_entries(self.words, new, key, first, min(first + _SLOTS_A_COPY, self._slots))
        self.words, self.key_words = new, key_words

    def _empty(self, slots: int, key_words: int) -> Words:
        table = aligned_zeros(HEADER_WORDS + slots * (key_words + self._data_words))
        write_header(table, key_words, self._data_words, self._load)
        return table
