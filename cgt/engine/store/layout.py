"""How values are laid out in an array of 64-bit words.

**A value** is one word: a number plus a *shape*, so that adding a number is adding two words::

    | 10 bits: whole part | 24 bits: fraction | 30 bits: where the shape's record starts |

A shape is a canonical form whose left stop is 0. Shape 0 is the game 0, so a number is a word
with no shape. Equal values are equal words. A shape's record in the *store* is::

    | serial << 32, Left's count << 16, Right's count | left stop | right stop | negative | name |
    | reach | Left's options, sorted ... | Right's options, sorted ... |

A stop carries +1 in its lowest bits if Left would win the fight over that exact number, and -1
if Right would. So Left, moving first, wins `G - x` exactly when `left stop > x`, and Right
exactly when `right stop < x`.

The *reach* of a shape bounds the numbers in all its followers. No shape may reach past
`FURTHEST`, and the caller keeps the numbers of values within `LARGEST`; then nothing overflows.
"""

from cgt.engine.jit import Words as Words

SHAPE_BITS = 30
SHAPE = (1 << SHAPE_BITS) - 1
NUMBER = ~SHAPE
ONE = 1 << 54
ENDLESS = 500 * ONE  # beyond any value
LARGEST, FURTHEST = 120 * ONE, 128 * ONE

# The words of a shape's record.
COUNTS, LEFT_STOP, RIGHT_STOP, NEGATIVE, NAME, REACH, OPTIONS = range(7)
SERIALS = 1 << 26

# The store: the record of 0, this header, a scratch stack, the records, and three tables.
# FORMS interns the records (hash consing), SUMS is a `memo`, and ORDER caches comparisons.
FAULT, TOP, FREE, SERIAL, SCALE, FORMS, FORM_COUNT, SUMS, ORDER, STEPS_LEFT = range(6, 16)
STACK = 24
HEAP = 1 << 16
STAR = HEAP  # The first record.

# Why a kernel returned without an answer. After any of these its tables hold only true entries.
STOPPED, STORE_FULL, MEMO_FULL, OUT_OF_RANGE = range(1, 5)
