"""The store's scratch stack and node budget, and memos that report to it when they are full."""

from cgt.engine.intrinsics import stopped
from cgt.engine.jit import inner
from cgt.engine.memo import Key, insert, is_full
from cgt.engine.store.layout import (
    FAULT,
    HEAP,
    MEMO_FULL,
    OUT_OF_RANGE,
    STEPS_LEFT,
    STOPPED,
    TOP,
    Words,
)


@inner
def take_step(store: Words, control: Words) -> bool:
    """Count one node against the budget, and say whether the work may go on."""
    store[STEPS_LEFT] -= 1
    if store[STEPS_LEFT] < 0 or stopped(control):
        store[FAULT] = STOPPED
    return bool(store[FAULT] == 0)


@inner
def has_room(store: Words, end: int) -> bool:
    """Say whether the scratch stack reaches as far as `end`; fail if it does not."""
    if end >= HEAP:
        store[FAULT] = OUT_OF_RANGE
    return end < HEAP


@inner
def push(store: Words, word: int) -> None:
    """Put a word on the stack. The caller has asked `has_room`."""
    store[store[TOP]] = word
    store[TOP] += 1


@inner
def put(store: Words, memo: Words, key: Key, word: int) -> None:
    """Set a key's data in a memo, unless the store has a fault. A full memo is a fault."""
    if not store[FAULT] and is_full(memo):
        store[FAULT] = MEMO_FULL
    if not store[FAULT]:
        memo[insert(memo, key, word)] = word
