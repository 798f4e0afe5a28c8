"""The keys under which the engine uses its memo and its transposition table.

A key is a *tag*, which says what is asked about a part, and then the part's own key::

    tag:    | context: 34 | rule: 16 | topic: 6 | 1 |

A part's key has 1, 2 or 4 words in use. Each function here branches on that width, since a tuple's
length is fixed when a kernel is compiled.
"""

from cgt.engine import memo, transpositions
from cgt.engine.atomics import acquire, prefetch, try_lock, write
from cgt.engine.general.records import TABLE_FULL, Node, ThreadState
from cgt.engine.hashing import hash_key
from cgt.engine.jit import inline, inner
from cgt.engine.store.layout import FAULT, MEMO_FULL


@inline
def tag_of(topic: int, rule: int, context: int) -> int:
    """Make a tag."""
    return (context << 23) | (rule << 7) | (topic << 1) | 1


@inline
def hash_of(part: Node, tag: int) -> int:
    """Return a hash of a part's key and a tag."""
    return hash_key((tag, part.k0, part.k1, part.k2, part.k3))


@inline
def lock_store(search: ThreadState) -> None:
    """Wait for the lock that guards changes to the value store and the memo."""
    while search.threads > 1 and (acquire(search.lock, 0) or not try_lock(search.lock, 0)):
        pass


@inline
def unlock_store(search: ThreadState) -> None:
    """Release that lock."""
    write(search.lock, 0, 0)


@inline
def find(search: ThreadState, part: Node, tag: int) -> int:
    """Return the index of an entry's data in the memo, or 0. This needs no lock."""
    if search.width == 1:
        return memo.find(search.memo, (tag, part.k0))
    if search.width == 2:
        return memo.find(search.memo, (tag, part.k0, part.k1))
    return memo.find(search.memo, (tag, part.k0, part.k1, part.k2, part.k3))


@inline
def prefetch_value(search: ThreadState, part: Node, tag: int) -> None:
    """Start fetching an entry of the memo."""
    if search.width == 1:
        at = memo.first_slot(search.memo, (tag, part.k0))
    elif search.width == 2:
        at = memo.first_slot(search.memo, (tag, part.k0, part.k1))
    else:
        at = memo.first_slot(search.memo, (tag, part.k0, part.k1, part.k2, part.k3))
    prefetch(search.memo, at)
    prefetch(search.memo, min(at + 7, len(search.memo) - 1))


@inner
def insert(search: ThreadState, part: Node, tag: int, data: int) -> int:
    """Add an entry to the memo unless it is there, and return its data. Hold the store's lock."""
    if memo.is_full(search.memo):
        search.store[FAULT] = MEMO_FULL
    if search.store[FAULT]:
        return data
    if search.width == 1:
        at = memo.insert(search.memo, (tag, part.k0), data)
    elif search.width == 2:
        at = memo.insert(search.memo, (tag, part.k0, part.k1), data)
    else:
        at = memo.insert(search.memo, (tag, part.k0, part.k1, part.k2, part.k3), data)
    return int(search.memo[at])


@inline
def prefetch_result(search: ThreadState, part: Node, tag: int) -> None:
    """Start fetching an entry of the transposition table."""
    if search.width == 1:
        transpositions.prefetch_entry(search.results, (tag, part.k0))
    elif search.width == 2:
        transpositions.prefetch_entry(search.results, (tag, part.k0, part.k1))
    else:
        transpositions.prefetch_entry(search.results, (tag, part.k0, part.k1, part.k2, part.k3))


@inner
def probe(search: ThreadState, part: Node, tag: int) -> int:
    """Return the data in the transposition table, or 0 if there is none."""
    table, shared = search.results, search.threads > 1
    if search.width == 1:
        return transpositions.probe(table, (tag, part.k0), shared)
    if search.width == 2:
        return transpositions.probe(table, (tag, part.k0, part.k1), shared)
    return transpositions.probe(table, (tag, part.k0, part.k1, part.k2, part.k3), shared)


@inner
def store_data(search: ThreadState, part: Node, tag: int, data: int, work: int) -> None:
    """Set the data in the transposition table. It is a fault when the table should grow."""
    table, shared = search.results, search.threads > 1
    if search.width == 1:
        search.room -= transpositions.store(table, (tag, part.k0), data, work, shared)
    elif search.width == 2:
        search.room -= transpositions.store(table, (tag, part.k0, part.k1), data, work, shared)
    else:
        key = tag, part.k0, part.k1, part.k2, part.k3
        search.room -= transpositions.store(table, key, data, work, shared)
    if search.room < 0:
        search.store[FAULT] = TABLE_FULL
