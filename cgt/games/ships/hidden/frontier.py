"""Count the layouts of a packing, cell by cell.

A piece is placed when the sweep reaches the first of its cells. All that the past then means
to the future is which later cells are blocked and which pieces are left, so partial layouts
that agree on those are counted together. A pass forwards counts the ways to reach each such
state and a pass backwards the ways to finish from it; their products count the layouts that
use each placement.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from random import Random

from cgt.base.bits import bits
from cgt.base.limits import checkpoint
from cgt.games.ships.hidden.packing import Layout, Packing, Placement, Tally, one_fewer

State = tuple[int, tuple[int, ...]]


class Sweep:
    """The forward pass. `complete` is false if it needed more than `most_states` states."""

    def __init__(self, packing: Packing, most_states: int) -> None:
        self.required = packing.required
        # Required cells go first: they leave few choices, and rule out much.
        self.order = [*packing.covering(), *bits(((1 << packing.size) - 1) & ~packing.required)]
        rank = {cell: step for step, cell in enumerate(self.order)}
        self.starting: list[list[tuple[int, Placement]]] = [[] for _ in self.order]
        for index, group in enumerate(packing.groups):
            for placement in group.placements:
                step = min(rank[cell] for cell in bits(placement.cells))
                self.starting[step].append((index, placement))
        self.later = [0] * len(self.order)
        wanted = 0
        for step in reversed(range(len(self.order))):
            self.later[step] = wanted
            wanted |= (1 << self.order[step]) & self.required
            for _, placement in self.starting[step]:
                wanted |= placement.cells
        self.end: State = (0, (0,) * len(packing.groups))
        self.layers: list[dict[State, int]] = [{(0, tuple(g.copies for g in packing.groups)): 1}]
        self.complete = self._forwards(most_states)

    def _moves(self, step: int, state: State) -> Iterator[tuple[int, State]]:
        """The cells of the piece placed at this step (0 for none), and the state after it."""
        blocked, left = state
        later = self.later[step]
        if not ((self.required & ~blocked) >> self.order[step]) & 1:
            yield 0, (blocked & later, left)
        for group, (cells, blocks) in self.starting[step]:
            if left[group] and not cells & blocked:
                yield cells, ((blocked | blocks) & later, one_fewer(left, group))

    def _forwards(self, room: int) -> bool:
        for step in range(len(self.order)):
            layer: dict[State, int] = defaultdict(int)
            for state, ways in self.layers[step].items():
                checkpoint()
                for _, after in self._moves(step, state):
                    layer[after] += ways
                if len(layer) > room:
                    return False
            room -= len(layer)
            self.layers.append(layer)
        return True

    def _backwards(self) -> Iterator[tuple[int, dict[State, int], dict[int, int]]]:
        """From the last step: the ways to finish after it, and the uses of its placements."""
        finishes = {self.end: 1}
        for step in reversed(range(len(self.order))):
            earlier: dict[State, int] = defaultdict(int)
            uses: dict[int, int] = defaultdict(int)
            for state, ways in self.layers[step].items():
                checkpoint()
                for cells, after in self._moves(step, state):
                    if after in finishes:
                        earlier[state] += finishes[after]
                        if cells:
                            uses[cells] += ways * finishes[after]
            yield step, finishes, uses
            finishes = earlier

    def tally(self) -> Tally:
        """The number of layouts, and of those that use each placement."""
        uses = {cells: n for _, _, found in self._backwards() for cells, n in found.items()}
        return Tally(self.layers[-1].get(self.end, 0), uses)

    def draw(self, rng: Random) -> Layout | None:
        """One layout, each as likely as any other; None if there is none."""
        if self.end not in self.layers[-1]:
            return None
        pieces = []
        state = next(iter(self.layers[0]))
        for step, finishes, _ in reversed(list(self._backwards())):
            moves = list(self._moves(step, state))
            [(cells, state)] = rng.sample(moves, 1, counts=[finishes.get(s, 0) for _, s in moves])
            if cells:
                pieces.append(cells)
        return tuple(pieces)
