"""The engine's two hash tables. Both keep the whole key: a part's, and a *tag* that says what is
asked about it::

    tag:    | work: 6 | context: 34 | rule: 16 | topic: 6 | 1 |
    entry:  | tag | data | the words of the key that are in use |

The *memo* probes linearly and never forgets. Threads read it freely, since a tag is written last.
The table of *results* has buckets of two cache lines, `| lock | entries |`. A full bucket gives up
the entry that took the least work.
"""

from cgt.engine.atomics import acquire, prefetch, try_lock, write
from cgt.engine.general.records import TABLE_FULL, Node, Nodes, Search, Table
from cgt.engine.hashing import scramble
from cgt.engine.jit import Words, inline, inner
from cgt.engine.store.layout import FAULT, MEMO_FULL
from cgt.engine.structs import linked

BUCKET = 16
DATA, KEY = 1, 2
_WORK_SHIFT = 57
_QUESTION = (1 << _WORK_SHIFT) - 1


@inline
def tag_of(topic: int, rule: int, context: int) -> int:
    """Make a tag."""
    return (context << 23) | (rule << 7) | (topic << 1) | 1


@inline
def hash_of(part: Node, tag: int) -> int:
    """Spread a key and its tag over a word."""
    folded = part.k1 * 0x1F83D9ABFB41BD6B + part.k2 * 0x5BE0CD19137E2179
    return scramble(part.k0 + part.k3 * 0x3C6EF372FE94F82B, tag + folded)


@inline
def _has_key(words: Words, at: int, width: int, part: Node) -> bool:
    if words[at + KEY] != part.k0:
        return False
    if width == 1:
        return True
    if words[at + KEY + 1] != part.k1:
        return False
    return bool(width == 2 or (words[at + KEY + 2] == part.k2 and words[at + KEY + 3] == part.k3))


@inline
def _fill(words: Words, at: int, width: int, part: Node, tag: int, data: int) -> None:
    words[at + DATA], words[at + KEY] = data, part.k0
    if width > 1:
        words[at + KEY + 1] = part.k1
    if width > 2:
        words[at + KEY + 2], words[at + KEY + 3] = part.k2, part.k3
    write(words, at, tag)


@inline
def lock(search: Search, words: Words, at: int) -> None:
    """Wait for the lock in a word, if there are other threads. Writing 0 frees it."""
    while search.threads > 1 and (acquire(words, at) or not try_lock(words, at)):
        pass


@inline
def find(memo: Table, part: Node, tag: int) -> int:
    """Return where an entry is in the memo, or `~at` for the empty slot where it belongs."""
    words, width, probe = memo.words, memo.width, hash_of(part, tag)
    while True:
        at = (probe & memo.mask) * (KEY + width)
        found = acquire(words, at)
        if found == 0:
            return ~at
        if found == tag and _has_key(words, at, width, part):
            return at
        probe += 1


@inline
def expect_in_memo(memo: Table, part: Node, tag: int) -> None:
    """Start fetching an entry from memory."""
    at = (hash_of(part, tag) & memo.mask) * (KEY + memo.width)
    prefetch(memo.words, at)
    prefetch(memo.words, min(at + 7, len(memo.words) - 1))


@inner
def insert(search: Search, part: Node, tag: int, data: int) -> int:
    """Add an entry to the memo unless it is there, and return its data. Hold the lock."""
    memo = search.memo
    at = find(memo, part, tag)
    if at >= 0:
        return int(memo.words[at + DATA])
    if 4 * memo.count > 3 * memo.mask:
        search.store[FAULT] = MEMO_FULL
    if not search.store[FAULT]:
        memo.count += 1
        _fill(memo.words, ~at, memo.width, part, tag, data)
    return data


@inline
def _slot(results: Table, bucket: int, part: Node, tag: int) -> int:
    """Return where an entry is in its bucket, or `~at` for the slot that it should take."""
    words, width = results.words, results.width
    at = victim = bucket + 1
    while at + KEY + width <= bucket + BUCKET:
        if words[at] == 0:
            return ~at
        if (words[at] & _QUESTION) == tag and _has_key(words, at, width, part):
            return at
        if words[at] < words[victim]:
            victim = at
        at += KEY + width
    return ~victim


@inline
def expect(search: Search, part: Node, tag: int) -> None:
    """Start fetching a result from memory."""
    bucket = (hash_of(part, tag) & search.results.mask) * BUCKET
    prefetch(search.results.words, bucket)
    prefetch(search.results.words, bucket + BUCKET // 2)


@inner
def probe(search: Search, part: Node, tag: int) -> int:
    """Return the data of a result, or 0 if there is none."""
    results = search.results
    bucket = (hash_of(part, tag) & results.mask) * BUCKET
    lock(search, results.words, bucket)
    at = _slot(results, bucket, part, tag)
    data: int = results.words[at + DATA] if at >= 0 else 0
    if search.threads > 1:
        write(results.words, bucket, 0)
    return data


@inner
def record(search: Search, part: Node, tag: int, data: int, work: int) -> None:
    """Set the data of a result. `work`, below 64, says how much it is worth keeping."""
    results = search.results
    words, bucket = results.words, (hash_of(part, tag) & results.mask) * BUCKET
    lock(search, words, bucket)
    at = _slot(results, bucket, part, tag)
    if at >= 0:
        words[at], words[at + DATA] = max(words[at], (work << _WORK_SHIFT) | tag), data
    else:
        _fill(words, ~at, results.width, part, (work << _WORK_SHIFT) | tag, data)
        search.room -= 1
    write(words, bucket, 0)
    if search.room < 0:
        search.store[FAULT] = TABLE_FULL


@linked
def rehash(old: Table, new: Table, bucketed: bool, scratch: Nodes, first: int, last: int) -> None:
    """Copy some of the slots, or buckets, of a table to a larger one."""
    words, width, part = old.words, old.width, scratch[0]
    part.k1 = part.k2 = part.k3 = 0
    size = BUCKET if bucketed else KEY + width
    for start in range(first * size, last * size, size):
        for at in range(start + int(bucketed), start + size - KEY - width + 1, KEY + width):
            if words[at] == 0:
                break
            tag, part.k0 = words[at] & _QUESTION, words[at + KEY]
            if width > 1:
                part.k1 = words[at + KEY + 1]
            if width > 2:
                part.k2, part.k3 = words[at + KEY + 2], words[at + KEY + 3]
            if bucketed:
                to = _slot(new, (hash_of(part, tag) & new.mask) * BUCKET, part, tag)
            else:
                to = find(new, part, tag)
            _fill(new.words, ~to, new.width, part, words[at], words[at + DATA])
