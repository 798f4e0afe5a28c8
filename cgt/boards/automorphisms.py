"""The automorphisms of a graph, by colour refinement and then backtracking.

The search gives up rather than take long, so it may find only some. That costs its callers
speed, and never an answer.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from cgt.base.bits import bits
from cgt.base.limits import checkpoint

_STEPS_A_PLACE = 40  # on top of `steps`, so that a large graph still gets a few maps


def automorphisms(
    neighbours: Sequence[int],
    places: int,
    allowed: Mapping[int, int] | None = None,
    involutions: bool = False,
    steps: int = 3000,
) -> Iterator[dict[int, int]]:
    """Yield maps of a set of places onto itself that keep every border.

    `neighbours` and `places` are sets of bits. `allowed` says where each place may go. With
    `involutions`, only maps that are their own inverse are yielded. The search stops after about
    `steps` steps. A place is sent to a distant one before a neighbour or itself, so the
    symmetries that make mirror strategies come early.

    >>> list(automorphisms([0b010, 0b101, 0b010], 0b111))
    [{1: 1, 0: 2, 2: 0}, {1: 1, 0: 0, 2: 2}]
    """
    near = {place: neighbours[place] & places for place in bits(places)}
    alike = _colour_classes(near)
    if allowed is not None:
        alike = {place: alike[place] & allowed[place] for place in near}
    order = _breadth_first(near, alike)
    image: dict[int, int] = {}
    sources = targets = 0

    def candidates(place: int) -> Iterator[int]:
        if place in image:  # It was mapped along with its partner.
            yield image[place]
            return
        wanted, pool = 0, alike[place] & ~targets
        for other in bits(near[place] & sources):
            wanted |= 1 << image[other]
            pool &= near[image[other]]
        seen = targets
        for group in (pool & ~near[place] & ~(1 << place), pool & near[place], pool & (1 << place)):
            yield from (other for other in bits(group) if (near[other] & seen) == wanted)

    if not order:
        return
    stack: list[tuple[Iterator[int], dict[int, int]]] = [(candidates(order[0]), {})]
    for _ in range(steps + _STEPS_A_PLACE * len(order)):
        checkpoint()
        place = order[len(stack) - 1]
        choices, added = stack[-1]
        while added:
            source, target = added.popitem()
            del image[source]
            sources, targets = sources ^ (1 << source), targets ^ (1 << target)
        choice = next(choices, None)
        if choice is None:
            stack.pop()
            if not stack:
                return
            continue
        if place not in image:
            added.update({place: choice, choice: place} if involutions else {place: choice})
            for source, target in added.items():
                image[source] = target
                sources, targets = sources | (1 << source), targets | (1 << target)
        if len(stack) < len(order):
            stack.append((candidates(order[len(stack)]), {}))
        else:
            yield dict(image)


def _colour_classes(near: dict[int, int]) -> dict[int, int]:
    """For each place, those that three rounds of colour refinement cannot tell from it."""
    colour = dict.fromkeys(near, 0)
    lists = {place: list(bits(mask)) for place, mask in near.items()}
    for _ in range(3):
        checkpoint()
        colour = {p: hash((colour[p], *sorted([colour[q] for q in lists[p]]))) for p in near}
    groups: Counter[int] = Counter()
    for place in near:
        groups[colour[place]] |= 1 << place
    return {place: groups[colour[place]] for place in near}


def _breadth_first(near: dict[int, int], alike: dict[int, int]) -> list[int]:
    """The places in breadth-first order from the most unusual, so that choices are soon forced."""
    order: list[int] = []
    seen = 0
    for start in sorted(near, key=lambda place: alike[place].bit_count()):
        if not (seen >> start) & 1:
            seen |= 1 << start
            queue = [start]
            for place in queue:
                queue += bits(near[place] & ~seen)
                seen |= near[place]
            order += queue
    return order
