"""A transposition table entry: bounds on a share, in 21 bits. Zero says nothing.

    | work: 5 | boxes sure for the opponent: 8 | boxes sure for the mover: 8 |

The work is the logarithm of the nodes that the entry took. A full bucket drops its cheapest.
"""

from __future__ import annotations

from cgt.engine.jit import inline

ENTRY_BITS = 21
ENTRY = (1 << ENTRY_BITS) - 1
WORK = 31 << 16


@inline
def entry_of(bound: int, goal: int, boxes: int, nodes: int) -> int:
    """The entry for a search for `goal` that ended in this bound on the mover's share."""
    work = 1
    while nodes > 1 and work < 31:
        nodes, work = nodes >> 1, work + 1
    return (work << 16) | (bound if bound >= goal else (boxes - bound) << 8)


@inline
def work_of(entry: int) -> int:
    """The logarithm of the nodes that an entry took."""
    return (entry & WORK) >> 16


@inline
def lower_bound(entry: int) -> int:
    """The least that the mover's share can be."""
    return entry & 255


@inline
def upper_bound(entry: int, boxes: int) -> int:
    """The most that the mover's share can be."""
    return boxes - ((entry >> 8) & 255)


@inline
def merged(one: int, other: int) -> int:
    sure = max(one & 255, other & 255) | max(one & (255 << 8), other & (255 << 8))
    return max(one & WORK, other & WORK) | sure
