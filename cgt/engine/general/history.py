"""Move ordering by the history heuristic. It affects only how soon an answer is found.

A move is known by the bits that it changes. It has four slots in the history: one for the change
alone, one for the change as a reply to the last move, one for the change with the bits around it,
and one for that same pattern wherever it lies. Each slot is a running mean of wins and losses.
"""

from cgt.engine.general.records import HISTORY_SLOTS, IMPARTIAL, IN_VALUED_SUM, ThreadState
from cgt.engine.hashing import mix
from cgt.engine.intrinsics import lowest_bit
from cgt.engine.jit import inline
from cgt.engine.store.layout import SHAPE
from cgt.engine.structs import linked

_WIN = 4096


@inline
def _slot(code: int) -> int:
    return ((code * 0x2545F4914F6CDD1D) >> 40) & (HISTORY_SLOTS - 1)


@inline
def slots_of(search: ThreadState, move: int, side: int, previous: int) -> tuple[int, int, int, int]:
    """Return the slots of a move. The first also serves as `previous` for the replies to it."""
    option, player = search.stack[move], 0 if search.play == IMPARTIAL else side << 61
    if option.origin == IN_VALUED_SUM:
        change = mix((option.w0 & SHAPE) + player)
        return _slot(change), _slot(change + previous + 3), _slot(change + 1), _slot(change + 2)
    part = search.stack[option.origin]
    a, b, in_a, in_b = option.w0, option.w1, option.w0 ^ part.w0, option.w1 ^ part.w1
    if (in_a | in_b) == 0:
        a, b, in_a, in_b = option.w2, option.w3, option.w2 ^ part.w2, option.w3 ^ part.w3
    change = mix(mix(in_a) + in_b + player)
    stride, changed = search.rules[part.rule].stride, in_a | in_b
    near = changed | (changed << 1) | (changed >> 1) | (changed << stride) | (changed >> stride)
    a, b, first = a & near, b & near, max(lowest_bit(changed) - stride - 1, 0) & 63
    pattern = mix(mix(mix(in_a >> first) + (in_b >> first) + player) + (a >> first)) + (b >> first)
    here = mix(change + mix(a) + b)
    return _slot(change), _slot(change + mix(previous + 1)), _slot(here), _slot(mix(pattern))


@inline
def history_score(search: ThreadState, move: int, side: int, previous: int) -> int:
    """Return how well such a move has done: about 12,000 if it always won, and -12,000 if never."""
    change, reply, here, anywhere = slots_of(search, move, side, previous)
    history = search.history
    return int(history[change] + history[here] + (history[reply] + history[anywhere]) // 2)


@linked
def update_history(
    search: ThreadState, move: int, side: int, previous: int, won: bool, weight: int
) -> None:
    """Take in the result of a move. Its weight is in parts of 1024."""
    for slot in slots_of(search, move, side, previous):
        search.history[slot] += (((_WIN if won else -_WIN) - search.history[slot]) * weight) >> 10
