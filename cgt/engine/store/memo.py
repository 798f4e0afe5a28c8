"""A growing table from keys of two words to one word, for one thread. No key is `0, 0`::

| count | slots - 1 | a, b, entry | a, b, entry | ...
"""

from cgt.base.limits import spare_memory
from cgt.engine.hashing import scramble
from cgt.engine.jit import entry, inner
from cgt.engine.store.layout import FAULT, FIRST_SLOTS, MEMO_FULL, Words, more_slots, zeros

_COUNT, _MASK, _SLOTS = range(3)
ENTRY = 2  # where a slot's entry is
_ENOUGH_SLOTS = 1 << 18  # A table that may forget still grows to this.


@inner
def is_found(table: Words, at: int) -> bool:
    """Say whether a slot is in use."""
    return bool((table[at] | table[at + 1]) != 0)


@inner
def find(table: Words, a: int, b: int) -> int:
    """Return the slot of the key `a, b`, or the empty one where it belongs, whose entry is 0."""
    probe = scramble(a, b)
    while True:
        at: int = _SLOTS + 3 * (probe & table[_MASK])
        if (table[at] == a and table[at + 1] == b) or not is_found(table, at):
            return at
        probe += 1


@inner
def put(store: Words, table: Words, a: int, b: int, word: int) -> None:
    """Set a key's entry, unless the store has a fault. A full table is one."""
    if store[FAULT]:
        return
    at = find(table, a, b)
    if not is_found(table, at):
        if 4 * table[_COUNT] > 3 * table[_MASK]:
            store[FAULT] = MEMO_FULL
            return
        table[_COUNT] += 1
        table[at], table[at + 1] = a, b
    table[at + ENTRY] = word


@entry
def _rehash(old: Words, new: Words) -> None:
    new[_COUNT] = old[_COUNT]
    for at in range(_SLOTS, len(old), 3):
        if is_found(old, at):
            to = find(new, old[at], old[at + 1])
            new[to], new[to + 1], new[to + ENTRY] = old[at], old[at + 1], old[at + ENTRY]


class Memo:
    """The owner of a table. `table` is the array for kernels; it is replaced as it grows."""

    def __init__(self) -> None:
        self.table = _empty(FIRST_SLOTS)

    def __len__(self) -> int:
        return int(self.table[_COUNT])

    def make_room(self, may_forget: bool) -> None:
        """If the table is full, grow it; or empty it, if that is allowed and memory is short."""
        table, slots = self.table, self.table.item(_MASK) + 1
        if 4 * len(self) <= 3 * (slots - 1):
            return
        if may_forget and slots >= _ENOUGH_SLOTS and 8 * table.nbytes > spare_memory():
            table[_COUNT], table[_SLOTS:] = 0, 0
            return
        larger = _empty(more_slots(slots))
        _rehash(table, larger)
        self.table = larger


def _empty(slots: int) -> Words:
    table = zeros(_SLOTS + 3 * slots)
    table[_MASK] = slots - 1
    return table
