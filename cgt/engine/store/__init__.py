"""The value store: canonical forms as single words, with their order and sums, for kernels.

Importing this loads Numba. A `ValueStore` belongs to one thread at a time. Equal values are equal
words, and a value keeps its word when the store grows.

>>> import cgt
>>> values = ValueStore()
>>> up, star = values.word(cgt.value("^")), values.word(cgt.value("*"))
>>> total = values.run(lambda control: add(values.store, up, star, control))
>>> values.value(total) == cgt.value("^*"), values.wins_first(total, side=1)
(True, True)

A kernel takes the array `values.store`, lists options on its stack, and keeps results in a `Memo`::

    @entry
    def heap(store: Words, memo: Words, n: int, control: Words) -> int:
        at = find(memo, (n + 1,))
        if at:
            return memo[at]
        start = store[TOP]
        if not take_step(store, control) or not has_room(store, start + 2 * n):
            return 0
        for smaller in range(n):
            push(store, heap(store, memo, smaller, control))  # Left's options
        middle = store[TOP]
        ...  # Right's options
        value = canonical(store, start, middle, store[TOP])
        store[TOP] = start
        put(store, memo, (n + 1,), value)
        return value

    memo = Memo(key_words=1)
    values.run(lambda control: heap(values.store, memo.words, 9, control), memos=[memo])

Kernels neither allocate nor raise. One that cannot go on sets `store[FAULT]` and returns any valid
value; from then on nothing is recorded. `run` then makes room and calls the work again, or raises
`LimitReached` or `OutOfRange`. So the work must read `values.store` and `memo.words` on each call.
"""

from cgt.engine.store.forms import canonical
from cgt.engine.store.layout import FAULT, NUMBER, ONE, SHAPE, STAR, TOP, Words
from cgt.engine.store.order import as_good, left_stop, option_span, right_stop
from cgt.engine.store.stack import has_room, push, put, take_step
from cgt.engine.store.sums import add, negative
from cgt.engine.store.values import Options, ValueStore

__all__ = [
    "FAULT",
    "NUMBER",
    "ONE",
    "SHAPE",
    "STAR",
    "TOP",
    "Options",
    "ValueStore",
    "Words",
    "add",
    "as_good",
    "canonical",
    "has_room",
    "left_stop",
    "negative",
    "option_span",
    "push",
    "put",
    "right_stop",
    "take_step",
]
