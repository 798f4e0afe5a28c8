"""A board by itself, to show what was read."""

from __future__ import annotations

from cgt.boards import Board
from cgt.pictures import svg
from cgt.pictures.lettering import brief
from cgt.pictures.maps import map_sketch
from cgt.pictures.picture import Picture
from cgt.pictures.regions import MOST_BORDERS, layout_of
from cgt.pictures.sketch import card, finished
from cgt.pictures.style import BLUE


def board_picture(board: Board, heading: str) -> Picture:
    """Outlines may only seem to touch, so on a map a line joins each pair of neighbours."""
    sketch = map_sketch(board, ["free"] * len(board))
    sketch = sketch or card(board.title, "The board is too large to draw.")
    layout = layout_of(board)
    is_map = board.shapes and not board.grid and not board.tiling
    if layout and is_map and len(board.borders) <= MOST_BORDERS:
        spots = [region.anchor if region.callout else region.sign for region in layout.regions]
        links = [svg.through(spots[i], spots[j]) for i, j in board.borders]
        sketch.add(svg.group([svg.stroke(links, BLUE, 1.5)], opacity=0.45))
        sketch.add(*(svg.circle(*spot, 3, fill=BLUE) for spot in spots))
        sketch.key["neighbours"] = svg.stroke(svg.through((-8, 0), (8, 0)), BLUE, 1.5)
    heading = brief(heading, 200)
    return Picture(finished(sketch, f"{heading}.", heading, ""), f"{heading}.")
