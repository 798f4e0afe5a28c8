"""The state of a compiled alpha-beta search, and how it reaches a game.

A position is four words and the side to move, whose meaning only its game knows. Its *value* is for
the player to move: 1, 0 or -1 in a game with a goal, and the points still to be gained in a game
with a score. A game is one compiled function, which is called by address:

`expand(context, stack, at, top)` writes the options of `stack[at]` from `stack[top]` on, with
their keys, and returns the new top or `NO_ROOM`. It may leave out an option whose value it knows,
and all of them if one wins at once. It sets the position's `settled` to the best value of those.
A position with no moves has its own value there.

If keys are costly, `expand` leaves them out. The search then calls `describe(context, stack, at)`
for each key that it needs.
"""

from typing import Annotated, Any, TypeAlias

import numba
import numpy as np

from cgt.engine.jit import Array, Words
from cgt.engine.structs import Struct

NODE = np.dtype(
    [
        *((name, np.int64) for name in ("w0", "w1", "w2", "w3")),  # the position
        *((name, np.int64) for name in ("k0", "k1", "k2", "k3", "k4")),  # its key, from bit 0
        ("settled", np.int32),
        ("points", np.int32),  # what the move to this position gained for its maker
        ("promise", np.int32),  # options with more of it are tried first
        ("label", np.int16),  # equal for like moves in other positions
        ("side", np.int8),
        ("again", np.int8),  # 1 if the maker of that move has another turn
    ],
    align=True,
)
FRAME = np.dtype(
    [
        (name, np.int64)
        for name in (
            "node",
            "wanted",  # the question is whether the value is at least this
            "low",  # the bounds that were known before
            "high",
            "best",  # of the options so far
            "first",  # the options' places in `Search.order`
            "next",
            "fresh",  # the options from here on have been deferred once
            "end",
            "top",  # the end of the options on the stack
            "steps",  # the count of steps when the position was expanded
        )
    ],
    align=True,
)
NODES = numba.from_dtype(NODE)[::1]

Node: TypeAlias = Any
Frame: TypeAlias = Any
Nodes: TypeAlias = Annotated[Array, NODES]
Frames: TypeAlias = Annotated[Array, numba.from_dtype(FRAME)[::1]]

INFINITY = 1 << 26
"""More than any value."""
LABEL_GROUP = 128
"""Labels with the same quotient by this are of related moves."""
LABELS = 32 * LABEL_GROUP
NO_ROOM = -1

# Why a search returned.
FINISHED, PAUSED, STACK_FULL, RULE_FAILED, TOO_MANY_POINTS = range(5)


class Search(Struct):
    """One thread's search. It can be paused and taken up again."""

    expand: int
    describe: int  # or 0
    context: int
    most: int  # no value is further from 0
    bound_bits: int  # how many bits of an entry each of its bounds takes
    least_work: int  # what took fewer steps is not stored
    learns: int  # whether `history` helps to order the moves

    table: Words
    tree: Words  # see `abdada`
    stack: Nodes
    order: Words  # for each option still to try, its promise above its place on the stack
    frames: Frames
    history: Words  # for each label and each group of them, how often such a move gives a cutoff

    depth: int  # the frame that is to be expanded next
    found: int  # the answer, once the search has finished
    steps: int  # how many positions have been expanded
    last_step: int  # the search pauses there
    added: int  # entries of the table
