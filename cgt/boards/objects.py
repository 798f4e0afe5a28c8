"""Boards from Python objects: a dict of neighbours, a list of pairs or a networkx graph."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sized
from typing import Any

from cgt.base.words import quote
from cgt.boards.builder import Builder, check_size
from cgt.boards.core import Board, Point


def from_neighbours(entries: Iterable[tuple[Any, Any]], builder: Builder) -> Board:
    """From (region, its neighbours). A border may be given from one side only."""
    numbered = [(builder.declare(name), others) for name, others in entries]
    for i, others in numbered:
        if isinstance(others, str | bytes) or not isinstance(others, Iterable | None):
            raise builder.error(
                f"the neighbours of {quote(builder.names[i])} must be a list of names, "
                f"not {quote(others)}."
            )
        marks = others.values() if isinstance(others, Mapping) else ()
        if any(isinstance(mark, list) for mark in marks):
            raise builder.error(
                f"{quote(builder.names[i])} holds further lists. Give each region a plain list "
                'of its neighbours: {"Utah": ["Idaho"]}'
            )
        if any(isinstance(v, int | float) and not v for v in marks):
            raise builder.error(
                f"a neighbour of {quote(builder.names[i])} is marked 0 or false. Leave it out if "
                "it is no neighbour, or give each region a plain list of its neighbours."
            )
        for other in others or ():
            builder.border(i, builder.region(_name(other, builder)))
    builder.check_spellings()
    return builder.finish()


def from_pairs(pairs: Iterable[Any], builder: Builder) -> Board:
    """From a list of borders."""
    for pair in pairs:
        if not isinstance(pair, list | tuple | set | frozenset) or len(pair) != 2:
            raise builder.error(
                f"a list of borders must hold pairs such as ('Utah', 'Idaho'), not {quote(pair)}."
            )
        ends = pair if isinstance(pair, list | tuple) else sorted(pair, key=str)
        builder.border(*(builder.region(_name(end, builder)) for end in ends))
    builder.check_spellings()
    return builder.finish()


def _name(given: Any, builder: Builder) -> Any:
    is_missing = given is None or (isinstance(given, float) and math.isnan(given))
    if is_missing or isinstance(given, list | Mapping):
        raise builder.error(f"{quote(given)} cannot be the name of a region.")
    return given


def from_networkx(graph: Any, name_field: str | None) -> Board:
    """Directions and repeated edges are dropped. The attribute `pos` places the vertices."""
    check_size(len(graph))
    builder = Builder()
    numbers = {}
    for node, data in graph.nodes(data=True):
        if name_field is not None and name_field not in data:
            raise builder.error(f"the node {quote(node)} has no attribute {quote(name_field)}.")
        name = node if name_field is None else data[name_field]
        numbers[node] = builder.declare(name, "Give each node a name of its own.")
    for u, v in graph.edges():
        builder.border(numbers[u], numbers[v])
    points = [_point(data.get("pos", node)) for node, data in graph.nodes(data=True)]
    placed = None not in points and len(set(points)) == len(points) > 0
    return builder.finish(points=tuple(points) if placed else None)


def _point(place: Any) -> Point | None:
    if isinstance(place, str | bytes) or not isinstance(place, Sized):
        return None
    try:
        x, y = map(float, place)  # type: ignore[call-overload]
    except (TypeError, ValueError, OverflowError):
        return None
    return (x, y) if math.isfinite(x + y) else None
