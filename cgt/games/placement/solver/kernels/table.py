"""What the win-or-loss search keeps in the transposition table.

A key is a position's two words and a tag. Its data is the bounds of `table_data`, so one entry
serves the position beside any number. The table also interns the shapes of values: see `shape_id`.
"""

from typing import NamedTuple

from cgt.engine import transpositions
from cgt.engine.abdada import is_shared, next_serial
from cgt.engine.intrinsics import bit_length
from cgt.engine.jit import Words, entry, inner
from cgt.engine.store.layout import ENDLESS, FAULT, NAME, NUMBER, OUT_OF_RANGE, SHAPE
from cgt.engine.store.order import option_span
from cgt.engine.table_data import with_result

KEY_WORDS = 3
_ID_TAG = -1  # the tag of the entries that `shape_id` makes
_ID_WORK = 10  # They are kept as long as a result that took a thousand nodes.
_FIRST_ID = 2  # 0 and 1 stand for the games 0 and star


class Key(NamedTuple):
    """A position, and a tag: `| the id of the valued sum's shape | the side to move: 1 |`."""

    left: int
    right: int
    tag: int


@inner
def probe_bounds(table: Words, tree: Words, key: Key) -> int:
    """Return the bounds that are stored for a key."""
    return transpositions.probe(table, key, is_shared(tree))


@inner
def store_result(table: Words, tree: Words, key: Key, x: int, won: bool, nodes: int) -> None:
    """Store the mover's result beside a number `x`, which took so many nodes to find."""
    bounds = with_result(probe_bounds(table, tree, key), x, won)
    transpositions.store(table, key, bounds, bit_length(nodes), is_shared(tree))


@inner
def _list_id(table: Words, tree: Words, prefix: int, word: int) -> int:
    """Return the id of the list that is the list with the id `prefix`, and then one more word."""
    key = Key(prefix, word, _ID_TAG)
    found = transpositions.probe(table, key, is_shared(tree))
    if not found:
        found = _FIRST_ID + next_serial(tree)
        transpositions.store(table, key, found, _ID_WORK, is_shared(tree))
    return found


@entry
def shape_id(store: Words, table: Words, tree: Words, shape: int) -> int:
    """Return 30 bits that stand for this shape and no other, in every thread's value store.

    They are the id of a list: Left's count, and then the ids of both players' options in order.
    If the table has dropped a list, the shape gets a second id, which only costs some
    transpositions. A store keeps its ids, so it must always be used with the same `tree`, whose
    counter issues them.
    """
    if shape and store[shape + NAME] == 0:
        code = shape - option_span(store, shape, 0)[1]
        for side in range(2):
            first, last = option_span(store, shape, side)
            done = -ENDLESS
            for _ in range(first, last):
                least = ENDLESS
                for at in range(first, last):
                    word = (store[at] & NUMBER) + shape_id(store, table, tree, store[at] & SHAPE)
                    if done < word < least:
                        least = word
                code, done = _list_id(table, tree, code, least), least
        if code > SHAPE:
            store[FAULT] = OUT_OF_RANGE
        if store[FAULT]:
            return 0
        store[shape + NAME] = code
    return int(store[shape + NAME])
