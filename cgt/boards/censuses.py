"""All the trees, or all the graphs, on so many vertices: `trees:9` and `graphs:7`, for sweeps."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import chain

from cgt.base.errors import InputError, TooLarge
from cgt.base.words import quote, whole_number
from cgt.boards.canonical import canonical_form
from cgt.boards.graph6 import graph6_of

MOST_VERTICES = {"trees": 24, "graphs": 9}
_CENSUS = re.compile(r"\s*(trees|graphs)\s*:(.*)", re.IGNORECASE)


def is_census(text: str) -> bool:
    """Whether the text is meant as one, even if it has a mistake."""
    return _CENSUS.fullmatch(text) is not None


def census(text: str) -> Iterator[str]:
    """One board "g6:..." for each graph up to isomorphism. The size may be a range.

    >>> list(census("trees:4")), len(list(census("graphs:1..4")))
    (['g6:Ck', 'g6:Cs'], 18)
    """
    kind, _, sizes = (word.strip() for word in text.lower().partition(":"))
    first, dots, last = sizes.partition("..")
    least, most = (
        whole_number(end, f"The number of vertices of the {kind}", least=1)
        for end in (first, last if dots else first)
    )
    if most < least:
        raise InputError(f"The range {quote(sizes)} is empty. Put the smaller number first.")
    if most > MOST_VERTICES[kind]:
        raise TooLarge(
            f"{kind}:n goes up to {MOST_VERTICES[kind]} vertices. For more, give the sweep a "
            "stream of graph6, such as nauty writes."
        )
    graphs = map(_trees if kind == "trees" else _graphs, range(least, most + 1))
    return (f"g6:{graph6_of(masks)}" for masks in chain.from_iterable(graphs))


def _trees(size: int) -> Iterator[Sequence[int]]:
    if size < 3:
        yield (0,) if size == 1 else (0b10, 0b01)
        return
    import networkx

    for tree in networkx.nonisomorphic_trees(size):
        yield [sum(1 << other for other in tree[vertex]) for vertex in range(size)]


def _graphs(size: int) -> Iterator[Sequence[int]]:
    """Each graph is a smaller one and a further vertex of the least degree."""
    if size == 1:
        yield (0,)
        return
    seen, last = set(), size - 1
    for smaller in _graphs(last):
        for near in range(1 << last):
            masks = [mask | (((near >> i) & 1) << last) for i, mask in enumerate(smaller)]
            if near.bit_count() <= min(map(int.bit_count, masks)):
                form = canonical_form(size, [[*masks, near]])
                if form not in seen:
                    seen.add(form)
                    yield form
