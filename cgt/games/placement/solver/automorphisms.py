"""Symmetries of a board, by a search that gives up rather than take long."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from cgt.base.bits import bits
from cgt.base.limits import checkpoint

_STEPS, _STEPS_A_PLACE = 3000, 40


def automorphisms(
    neighbours: Sequence[int],
    places: int,
    allowed: Mapping[int, int] | None = None,
    involutions: bool = False,
) -> Iterator[dict[int, int]]:
    """Some ways to map a set of places onto itself that keep every border.

    `allowed` says where each place may go. With `involutions`, only maps that undo themselves.
    Places go to strangers in preference to their neighbours or themselves, so the symmetries
    that make mirror strategies come early.

    >>> list(automorphisms([0b010, 0b101, 0b010], 0b111))
    [{1: 1, 0: 2, 2: 0}, {1: 1, 0: 0, 2: 2}]
    """
    near = {place: neighbours[place] & places for place in bits(places)}
    alike = _alike(near)
    if allowed is not None:
        alike = {place: alike[place] & allowed[place] for place in near}
    order = _outwards(near, alike)
    image: dict[int, int] = {}
    sources = targets = 0

    def candidates(place: int) -> Iterator[int]:
        if place in image:  # It was settled along with its partner.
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
    for _ in range(_STEPS + _STEPS_A_PLACE * len(order)):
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


def _alike(near: dict[int, int]) -> dict[int, int]:
    """For each place, those that cannot be told from it by counting borders a few steps out."""
    kind = dict.fromkeys(near, 0)
    lists = {place: list(bits(mask)) for place, mask in near.items()}
    for _ in range(3):
        checkpoint()
        kind = {p: hash((kind[p], *sorted([kind[q] for q in lists[p]]))) for p in near}
    groups: Counter[int] = Counter()
    for place in near:
        groups[kind[place]] |= 1 << place
    return {place: groups[kind[place]] for place in near}


def _outwards(near: dict[int, int], alike: dict[int, int]) -> list[int]:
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
