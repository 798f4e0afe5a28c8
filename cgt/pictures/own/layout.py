"""A diagram once it is drawn: the sketch, and where each of its places lies."""

from __future__ import annotations

from typing import Any, NamedTuple

from cgt.base.errors import RulesError
from cgt.base.words import listing, quote
from cgt.pictures import style
from cgt.pictures.sketch import Sketch

_COLOURS = {
    "blue": style.BLUE,
    "red": style.RED,
    "green": "#2e9e52",
    "purple": style.PLUM,
    "brown": "#8a5a36",
    "black": style.INK,
    "grey": style.SOFT,
}


class Spot(NamedTuple):
    """One place: where its star goes, the shape to click, and what shows under the pointer."""

    x: float
    y: float
    area: str
    star: float = 11
    preview: str = ""
    taken: str = ""
    """Marks on the counters that the move takes, for when it is the first best move."""


class DiagramLayout(NamedTuple):
    sketch: Sketch
    spots: dict[Any, Spot]


def colour(name: object) -> str:
    """The colour of this name."""
    found = _COLOURS.get(str(name).lower().replace("gray", "grey"))
    if found is None:
        raise RulesError(f"{quote(name)} is not a colour of diagrams. Choose {listing(_COLOURS)}.")
    return found
