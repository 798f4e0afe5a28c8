"""The count over the board's frontier (see `hidden/frontier.py`), a whole layer at a time.

It needs only numpy, and its cost hardly grows with the number of ships. Cells are swept in
reading order, and a state is one word:

    | blocked cells from the current one on | copies left of group 0 | ... of group 1 | ...
"""

from __future__ import annotations

from collections.abc import Iterator
from math import comb, prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cgt.base.bits import bits
from cgt.base.limits import checkpoint, spare_memory
from cgt.games.ships.hidden.packing import Packing, Tally

Array = NDArray[Any]
_BYTES_A_STATE = 24  # its word and its count, and room to sort the widest layer


class _Sweep:
    def __init__(self, packing: Packing) -> None:
        self.required = packing.required
        self.shift = sum(group.copies.bit_length() for group in packing.groups)
        self.starting: list[list[tuple[int, int, int, int, int]]] = [
            [] for _ in range(packing.size)
        ]
        self.start = self.width = offset = 0
        for copies, placements in packing.groups:
            one, field = 1 << offset, ((1 << copies.bit_length()) - 1) << offset
            self.start += copies * one
            offset += copies.bit_length()
            for cells, blocks in placements:
                first = next(bits(cells))
                window = (cells >> first) << self.shift, (blocks >> first) << self.shift
                self.starting[first].append((cells, *window, one, field))
                self.width = max(self.width, window[1].bit_length())
        # What a state must remember after each cell: only cells that a later piece may want.
        self.later = [0] * packing.size
        wanted = packing.required
        for cell in reversed(range(packing.size)):
            self.later[cell] = ((wanted >> (cell + 1)) << self.shift) & ((1 << 63) - 1)
            for cells, *_ in self.starting[cell]:
                wanted |= cells

    def moves(self, cell: int, states: Array) -> Iterator[tuple[int, Any, Array]]:
        """For each piece placed here (0 for none): its cells, which states can, and the results."""
        here, fleet = 1 << self.shift, (1 << self.shift) - 1

        def advanced(words: Array) -> Array:
            checkpoint()
            return ((words >> 1) & self.later[cell]) | (words & fleet)

        able = np.flatnonzero(states & here) if (self.required >> cell) & 1 else slice(None)
        yield 0, able, advanced(states[able])
        if self.starting[cell]:
            empty = np.flatnonzero((states & here) == 0)
            words = states[empty]
            for cells, window, blocks, one, field in self.starting[cell]:
                able = np.flatnonzero(((words & window) == 0) & ((words & field) != 0))
                yield cells, empty[able], advanced((words[able] | blocks) - one)


def _merged(states: Array, ways: Array) -> tuple[Array, Array]:
    """Each state once, in order, with the sum of its ways."""
    order = np.argsort(states, kind="stable")  # quick, as the states come in sorted runs
    states = states[order]
    firsts = np.flatnonzero(np.diff(states, prepend=-1))
    return states[firsts], np.add.reduceat(ways[order], firsts)


def tally(packing: Packing, most_states: int) -> Tally | None:
    """The tally; None if it takes over `most_states` states, or a state does not fit a word."""
    pinned, rest = packing.pinned()
    sweep = _Sweep(rest)
    if max(sweep.width, sweep.shift) > 62:
        return None
    bound = prod(sum(comb(len(p), n) for n in range(copies + 1)) for copies, p in rest.groups)
    kind = np.int64 if bound < (1 << 63) else object
    room = min(most_states, spare_memory() // _BYTES_A_STATE) // (1 if kind is np.int64 else 4)
    layers = [(np.array([sweep.start], np.int64), np.ones(1, kind))]
    for cell in range(rest.size):
        states, ways = layers[-1]
        moves = list(sweep.moves(cell, states))
        after = np.concatenate([words for _, _, words in moves])
        if not len(after):
            return Tally(0, {})
        layers.append(_merged(after, np.concatenate([ways[able] for _, able, _ in moves])))
        room -= len(layers[-1][0])
        if room < len(layers[-1][0]) * min(10, rest.size - cell):
            return None
    reached, _ = layers.pop()
    finishes = (reached == 0).astype(np.int64).astype(kind)
    uses = {}
    for cell in reversed(range(rest.size)):
        states, ways = layers.pop()
        earlier = np.zeros(len(states), kind)
        for cells, able, words in sweep.moves(cell, states):
            onward = finishes[np.searchsorted(reached, words)]
            earlier[able] += onward
            if cells and (layouts := int(ways[able] @ onward)):
                uses[cells] = layouts
        reached, finishes = states, earlier
    total = int(finishes[0])
    return Tally(total, uses | dict.fromkeys(pinned if total else (), total))
