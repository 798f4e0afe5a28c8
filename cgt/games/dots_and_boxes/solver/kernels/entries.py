"""A transposition table entry: bounds on a share, in 21 bits. Zero says nothing.

    | effort: 5 | boxes sure for the opponent: 8 | boxes sure for the mover: 8 |

The effort is the logarithm of the work that the entry took. A full bucket drops its cheapest.
"""

from __future__ import annotations

from cgt.engine.jit import inline

ENTRY_BITS = 21
ENTRY = (1 << ENTRY_BITS) - 1
EFFORT = 31 << 16


@inline
def entry_of(bound: int, goal: int, boxes: int, work: int) -> int:
    """The entry for a search for `goal` that ended in this bound on the mover's share."""
    effort = 1
    while work > 1 and effort < 31:
        work, effort = work >> 1, effort + 1
    return (effort << 16) | (bound if bound >= goal else (boxes - bound) << 8)


@inline
def least(entry: int) -> int:
    """The least that the mover's share can be."""
    return entry & 255


@inline
def most(entry: int, boxes: int) -> int:
    """The most that the mover's share can be."""
    return boxes - ((entry >> 8) & 255)


@inline
def merged(one: int, other: int) -> int:
    sure = max(one & 255, other & 255) | max(one & (255 << 8), other & (255 << 8))
    return max(one & EFFORT, other & EFFORT) | sure
