"""A board as plain data, for saved matches. Reading one back opens no file."""

from __future__ import annotations

import dataclasses
import math
import re
from typing import Any

from cgt.boards import Board, board
from cgt.boards.builder import Builder
from cgt.boards.families import FAMILIES
from cgt.boards.maps import MAPS
from cgt.boards.objects import from_neighbours

_FAMILY = re.compile(rf"(?:{'|'.join(FAMILIES)}|g6|s6):\S*|petersen")


def board_to_data(given: Board) -> Any:
    if given.spec is not None:
        return given.spec
    drawing = {"title": given.title, "points": given.points, "shapes": given.shapes}
    return {"regions": given.names, "borders": given.borders, **drawing}


def board_from_data(data: Any) -> Board:
    """Data of the wrong shape raises `ValueError`, `TypeError` or `LookupError`."""
    if isinstance(data, str):
        if data not in MAPS and not _FAMILY.fullmatch(data):
            raise ValueError
        return board(data)
    names = [str(name) for name in data["regions"]]
    neighbours: dict[str, list[str]] = {name: [] for name in names}
    for first, second in data["borders"]:
        neighbours[names[first]].append(names[second])
    made = from_neighbours(neighbours.items(), Builder())
    points, shapes = data["points"], data["shapes"]
    if list(made.names) != names or any(x and len(x) != len(names) for x in (points, shapes)):
        raise ValueError
    return dataclasses.replace(
        made,
        warnings=(),
        title=str(data["title"]),
        points=_points(points) if points else None,
        shapes=tuple(tuple(map(_points, shape)) for shape in shapes) if shapes else None,
    )


def _points(data: Any) -> tuple[tuple[float, float], ...]:
    points = tuple((float(x), float(y)) for x, y in data)
    if not points or not all(math.isfinite(x + y) for x, y in points):
        raise ValueError
    return points
