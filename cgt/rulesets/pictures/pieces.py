"""The pieces. Left's and Right's differ in shape as well as in colour."""

from __future__ import annotations

from cgt.pictures import svg
from cgt.pictures.style import COLOURS, GOLD, GREEN, INK, SOFT, WHITE, cross

LEFT, RIGHT, NOBODY = range(3)

# Each is drawn around the origin, to fit a cell of 48 by 48.
_CROWN = "M-13 10L-17-9-8-1 0-14 8-1 17-9 13 10z"
_JEWELS = ((-17, -10), (0, -15), (17, -10))


def piece(look: str, owner: int, x: float, y: float, size: float, letter: str = "") -> str:
    """A piece in a cell of this size. One of a further kind wears its letter."""
    drawn = _LOOKS.get(look, _stone)(owner)
    if letter:
        drawn += svg.circle(0, 0, 10, fill=GOLD, stroke=INK) + svg.bold(0, 0, letter.upper(), 13)
    return svg.moved(drawn, x, y, size / 48)


def _colour(owner: int) -> str:
    return SOFT if owner == NOBODY else COLOURS[owner]


def _stone(owner: int) -> str:
    shine = svg.stroke("M-11-3a11.5 11.5 0 0 1 8-8", WHITE, 2.2, stroke_opacity=0.55)
    if owner == RIGHT:
        return svg.square(0, 0, 15.5, rx=7, fill=_colour(owner), stroke=INK) + shine
    return svg.circle(0, 0, 17, fill=_colour(owner), stroke=INK) + shine


def _crown(owner: int) -> str:
    jewels = (svg.square(x, y, 2.6) if owner == RIGHT else svg.circle(x, y, 3) for x, y in _JEWELS)
    crown = svg.group(
        [svg.path(_CROWN), svg.rect(-14, 10, 28, 6, rx=2), *jewels], fill=_colour(owner), stroke=INK
    )
    return crown + (
        svg.square(0, 3, 3, fill=WHITE) if owner == RIGHT else svg.circle(0, 3, 3.3, fill=WHITE)
    )


def _frog(owner: int) -> str:
    """Seen from the side, facing the way that it goes. Left's has warts."""
    body = [
        svg.path("M-18 14C-21-2-9-7 1-9 7-14 20-11 20-3 20 2 13 4 11 8L16 14z"),
        svg.path("M-18 14C-21 2-5-1-3 9L3 14z"),
        svg.circle(8, -11, 5.5, fill=WHITE),
    ]
    frog = svg.group(body, fill=_colour(owner), stroke=INK) + svg.circle(9.5, -11, 2.2)
    frog += svg.stroke("M19-2Q14 0 10-2", INK, 1)
    if owner == RIGHT:
        return svg.group([frog], transform="scale(-1 1)")
    return frog + svg.dots([(-9, -1), (-3, -4), (1, 2)], WHITE, 1.3)


def _domino(owner: int) -> str:
    colour = GREEN if owner == NOBODY else COLOURS[owner]
    tile = svg.rect(-11, -22, 22, 44, rx=4, fill=colour, stroke=INK) + svg.stroke(
        "M-7 0H7", WHITE, 1
    )
    if owner == NOBODY:
        return tile
    return tile + svg.dots([(0, -11), (0, 11)], WHITE, 3.5, "square" if owner == RIGHT else None)


def _mark(owner: int) -> str:
    if owner == RIGHT:
        return svg.circle(0, 0, 13.5, fill="none", stroke=_colour(owner), stroke_width=5)
    return cross(0, 0, 12, _colour(owner), 5)


def _goose_or_fox(owner: int) -> str:
    if owner == RIGHT:
        head = svg.path("M-17-18L-6-9H6L17-18 18 2 0 19-18 2z", fill=_colour(owner), stroke=INK)
        cheeks = svg.path("M-17 2Q-5 2 0 18 5 2 17 2L0 18z", fill=WHITE)
        return head + cheeks + svg.dots([(-7, -1), (7, -1), (0, 16)], INK, 2.3)
    body = "M-19 0Q-8 5 1 2 5 0 3-10 2-19 9-19 15-19 14-12L10-10Q10-4 14 4 17 17 0 17-15 17-19 0z"
    beak = svg.path("M13-17L21-13 13-11z", fill=GOLD, stroke=INK, stroke_width=0.8)
    goose = svg.path(body, fill=_colour(owner), stroke=INK) + svg.circle(9.5, -15, 1.5, fill=WHITE)
    return beak + goose + svg.stroke("M-10 7Q-1 14 7 7", WHITE, 1.5)


_LOOKS = {
    "crowns": _crown,
    "frogs": _frog,
    "dominoes": _domino,
    "marks": _mark,
    "geese": _goose_or_fox,
}
