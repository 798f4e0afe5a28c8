"""The choices of the player to move in a position plus a value, the likeliest to win first.

A choice is a word, `| score | 20 bits: which |`. Below 64 it is a move on the board, 64 is the
move in a number, and from 65 it is one of the value's options.
"""

from cgt.engine.intrinsics import members
from cgt.engine.jit import Words, inner
from cgt.engine.store import NUMBER, ONE, SHAPE, negative, option_span, push
from cgt.games.placement.solver.kernels.cold import is_cold
from cgt.games.placement.solver.kernels.guesses import UNIT, estimate, middle
from cgt.games.placement.solver.kernels.moves import ruled_out, sensible
from cgt.games.placement.solver.kernels.records import Node
from cgt.games.placement.solver.kernels.styles import Style

SCORE_BITS = 20
WHICH = (1 << SCORE_BITS) - 1
IN_NUMBER = 64
LATER, REFUTED = -(1 << 20) << SCORE_BITS, -(1 << 21) << SCORE_BITS


@inner
def number_step(rest: int) -> int:
    """Return what Left's move costs if `rest` is a number in which Left has one; else 0."""
    step = min(rest & -rest, ONE)
    return step if (rest & SHAPE) == 0 and (rest > 0 or step < ONE) else 0


@inner
def push_choices(store: Words, board: Words, style: Style, node: Node, lead: int) -> None:
    """Put the choices on the stack. `lead` is the board's estimate."""
    side, mine, theirs, rest = node
    spare = middle(store, rest)
    for move in members(sensible(board, side, mine, theirs)):
        own, other = ruled_out(board, side, move)
        score = estimate(board, style, side, mine & ~own, theirs & ~other) + spare
        push(store, (score << SCORE_BITS) | move)
    first, last = option_span(store, rest, 0)
    for at in range(first, last):
        score = lead + middle(store, (rest & NUMBER) + store[at])
        push(store, (score << SCORE_BITS) | (IN_NUMBER + 1 + at - first))
    # Moving in a number is needed only if the board is a number too, as a cold one often is.
    step = number_step(rest)
    if step:
        score = lead + spare - step // UNIT - (30 if is_cold(board) else 100_000)
        push(store, (score << SCORE_BITS) | IN_NUMBER)


@inner
def best_choice(store: Words, start: int, end: int) -> int:
    """Return where the choice with the highest score is."""
    best = start
    for at in range(start + 1, end):
        if store[at] > store[best]:
            best = at
    return best


@inner
def after_choice(store: Words, board: Words, node: Node, which: int) -> Node:
    """Return the node that a choice leaves to the opponent."""
    side, mine, theirs, rest = node
    if which < IN_NUMBER:
        own, other = ruled_out(board, side, which)
        mine, theirs = mine & ~own, theirs & ~other
    elif which == IN_NUMBER:
        rest -= number_step(rest)
    else:
        rest = (rest & NUMBER) + store[option_span(store, rest, 0)[0] + which - IN_NUMBER - 1]
    return Node(1 - side, theirs, mine, negative(store, rest))
