"""Goals, the log of the claims that have met them, and the tables in which those are found.

Every value in Col is a number or a number plus star. Here such a *bound* is a word: the number in
units of 1 / ONE, which is even, plus STAR. Every claim is `G >= bound`, and `G >= x + *` says that
we, the winner, win `G - x` moving first.
"""

from typing import NamedTuple

from cgt.engine.jit import Words, entry, inner
from cgt.engine.memo import insert, is_full

ONE, STAR = 1 << 48, 1

# A line of the log. Its claim is known by where it starts, and NONE is no claim. In a sum and in
# answers, a number above 0 is a claim. In a symmetry only the first is.
MINE, THEIRS, BOUND, INFERENCE, LENGTH, NUMBERS = range(6)
COUNT, SUM, SYMMETRY, ANSWERS, MIRROR = range(5)
NONE = 0

# The header of the stack. After HALTED is set, nothing is recorded.
TOP, LOG_END, HALTED, EXHAUSTIVE, PIECE_ALLOWANCE, FIRST_KILLER, KILLERS_END, KILLERS = range(8)
FRAMES = KILLERS + (1 << 14)

# A table is a memo with keys of two words. Its data is three fields for plain bounds, each followed
# by the same field for bounds with a star.
PROVED, FAILED, ALLOWANCE, DATA_WORDS = 0, 2, 4, 6


class Goal(NamedTuple):
    """A lower bound on a position, which is the regions open to us and to the opponent."""

    mine: int
    theirs: int
    bound: int


class ProverState(NamedTuple):
    """All that the search reads and writes."""

    board: Words  # see `graphs`
    stack: Words
    log: Words
    results: Words  # a table of what has been proved or has failed, by position or by graph
    values: Words  # a table of the best claim about each piece, by position
    control: Words


@inner
def plus(a: int, b: int) -> int:
    return ((a & ~STAR) + (b & ~STAR)) | ((a ^ b) & STAR)


@inner
def minus(a: int, b: int) -> int:
    return ((a & ~STAR) - (b & ~STAR)) | ((a ^ b) & STAR)


@inner
def at_least(a: int, b: int) -> bool:
    return a == b or (a >> 1) > (b >> 1)


@inner
def step_of(bound: int) -> int:
    """Return how far the options of a bound's number lie from it."""
    number = bound & ~STAR
    return min(number & -number, ONE) if number else ONE


@inner
def push(stack: Words, word: int) -> None:
    stack[stack[TOP]] = word
    stack[TOP] += 1


@inner
def write(stack: Words, log: Words, inference: int, goal: Goal, start: int) -> int:
    """Take the numbers above `start` off the stack, log them as a line, and return its claim."""
    claim: int = stack[LOG_END]
    length, stack[TOP] = stack[TOP] - start, start
    if stack[HALTED] or claim + NUMBERS + length > len(log):
        stack[HALTED] = 1
        return NONE
    log[claim + MINE], log[claim + THEIRS], log[claim + BOUND] = goal
    log[claim + INFERENCE], log[claim + LENGTH] = inference, length
    for at in range(length):
        log[claim + NUMBERS + at] = stack[start + at]
    stack[LOG_END] = claim + NUMBERS + length
    return claim


@inner
def write_sum(stack: Words, log: Words, mine: int, theirs: int, start: int) -> int:
    """`write`, for a position that is at least the sum of the claims on the stack."""
    bound = 0
    for at in range(start, stack[TOP]):
        if stack[at] > 0:
            bound = plus(bound, log[stack[at] + BOUND])
    return write(stack, log, SUM, Goal(mine, theirs, bound), start)


@inner
def enter(stack: Words, table: Words, a: int, b: int) -> int:
    """Return the index of a key's data, adding the key if it is new. A full table halts."""
    at = insert(table, (a, b), NONE)
    stack[HALTED] |= is_full(table)
    return at


@inner
def proved(table: Words, log: Words, at: int, bound: int) -> int:
    """Return an entry's claim that gives a bound, or NONE."""
    for star in range(2):
        claim: int = table[at + PROVED + star]
        if claim and at_least(log[claim + BOUND], bound):
            return claim
    return NONE


@inner
def has_failed(table: Words, at: int, bound: int, allowance: int) -> bool:
    """Say whether an entry failed to reach a bound, or a lower one, with this allowance."""
    for star in range(2):
        if table[at + ALLOWANCE + star] > allowance and at_least(bound, table[at + FAILED + star]):
            return True
    return False


@inner
def store_claim(stack: Words, table: Words, log: Words, a: int, b: int, claim: int) -> None:
    """Keep a claim under a key, unless a better one is there."""
    at = enter(stack, table, a, b) + PROVED + (log[claim + BOUND] & STAR)
    if table[at] == NONE or log[table[at] + BOUND] < log[claim + BOUND]:
        table[at] = claim


@inner
def store_value(state: ProverState, mine: int, theirs: int, claim: int) -> None:
    """Keep the best claim about a piece."""
    if not state.stack[HALTED]:
        state.values[enter(state.stack, state.values, mine, theirs) + PROVED] = claim


@entry
def count_uses(log: Words, uses: Words, claim: int, weight: int) -> None:
    """Leave `uses` 0 for a claim that this one does not rest on, and 1 if it needs no line.

    That is a sum that is a part of just one other, and whose own parts lie within its position.
    """
    uses[claim] += weight
    if uses[claim] > weight:
        return
    inference, first = log[claim + INFERENCE], claim + NUMBERS
    uses[claim] += inference != SUM
    if inference in (COUNT, MIRROR):
        return
    for at in range(first, first + (1 if inference == SYMMETRY else log[claim + LENGTH])):
        if log[at] > 0:
            uses[claim] += (log[log[at] + THEIRS] & ~log[claim + THEIRS]) != 0
            count_uses(log, uses, log[at], 1 + (inference != SUM))
