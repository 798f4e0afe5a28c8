"""Retrograde analysis at 10^5 and 10^6 positions: the time for each position should not grow."""

from __future__ import annotations

from array import array
from functools import partial

from harness import Figure, Row, timed

import cgt
from cgt.model.task import DRAW, LOSS
from cgt.search.loopy import analyse, retrograde
from cgt.search.loopy.graph import alternating_graph

SMALL, LARGE = 10**5, 10**6
MOST_GROWTH = 20  # for ten times the positions: 10 is linear, and cache misses add to it


def ring(size):
    """A game on the numbers below `size`, all of them reached, with wins, losses and draws."""

    @cgt.impartial
    def game(n):
        if n % 10 == 9:
            return []
        onward = [n + 1, (n + 2) % size] if n % 10 == 8 else [n + 1]
        return [*onward, (n * 7919 + n // 10) % size]

    return game(0)


def labelling(label, size):
    (arcs,) = alternating_graph(ring(size)).arcs
    assert arcs.size == size
    ends = array("q", [DRAW if arcs.of(n) else LOSS for n in range(size)])
    warm_up(label)
    return lambda: label(arcs, ends)


def warm_up(label):
    label(alternating_graph(ring(10)).arcs[0], array("q", [DRAW] * 9 + [LOSS]))


def from_the_rules(size):
    warm_up(retrograde.label_compiled)
    return lambda: len(analyse(ring(size)))


def growth(side, repeat):
    small, large = (timed(partial(side, size), repeat).seconds for size in (SMALL, LARGE))
    ratio = large / small
    return f"{small:.3g} s, then {large:.3g} s: {ratio:.1f} times", ratio <= MOST_GROWTH


def rows():
    compiled = partial(labelling, retrograde.label_compiled)
    plain = partial(labelling, retrograde.label_plain)
    for size in (SMALL, LARGE):
        name = f"Retrograde analysis of a graph of {size:,} positions"
        yield Row(name, partial(compiled, size), partial(plain, size), "plain Python", repeat=3)
    name = "Retrograde analysis, from 10^5 positions to 10^6"
    yield Figure(f"{name}, given the graph", partial(growth, compiled, 5))
    yield Figure(f"{name}, given the rules", partial(growth, from_the_rules, 1))
