"""Col, Snort, Domineering and Cram: games in which a move only rules out other moves."""

from cgt import ext
from cgt.games.placement.rules.col import Col
from cgt.games.placement.rules.colouring import BOARDS, ColouringGame
from cgt.games.placement.rules.cram import Cram
from cgt.games.placement.rules.domineering import Domineering
from cgt.games.placement.rules.snort import Snort


def _with_board(position: ColouringGame) -> ext.Call:
    return ext.Call(position.board, **position._call_().options)


ext.describe(
    Col,
    summary="Colour a map; neighbours may not match.",
    rules="Red and Blue take turns to colour one blank region of a map in their own colour. Two "
    f"regions that share a border may not have the same colour. {BOARDS}",
    notation="the name of the region, as in Utah.",
    arguments=[ext.MapSource("board")],
    example="grid:3x3",
    samples=("path:5", "grid:2x3", "cycle:5"),
    options=(ext.NAME_FIELD,),
    solver="cgt.games.placement.solver:COL_SOLVER",
    inferences="cgt.games.placement.inferences:Placements",
    reasons="cgt.games.placement.reasons:MAP_REASONS",
    pictures="cgt.games.placement.pictures.colouring:PICTURES",
    worksheet="cgt.games.placement.worksheet:ColouringPlan",
    stored_call=_with_board,
)

ext.describe(
    Snort,
    summary="Colour a map; neighbours may not differ.",
    rules="Red and Blue take turns to colour one blank region of a map in their own colour. Two "
    f"regions that share a border may not have different colours. {BOARDS}",
    notation="the name of the region, as in Utah.",
    arguments=[ext.MapSource("board")],
    example="grid:3x3",
    samples=("path:5", "grid:2x3", "cycle:5"),
    options=(ext.NAME_FIELD,),
    solver="cgt.games.placement.solver:SNORT_SOLVER",
    inferences="cgt.games.placement.inferences:Placements",
    reasons="cgt.games.placement.reasons:MAP_REASONS",
    pictures="cgt.games.placement.pictures.colouring:PICTURES",
    worksheet="cgt.games.placement.worksheet:ColouringPlan",
    stored_call=_with_board,
)

ext.describe(
    Domineering,
    summary="Place dominoes: one player upright, the other across.",
    rules="Players take turns to place a domino on two empty cells of a grid. Left places them "
    "upright, and Right across. Left moves first. If you have no room for one, you lose. "
    "The board is its rows and columns, or a picture with . for an empty cell, # for a filled "
    "one and | between rows.",
    notation="the two cells, as in a1-a2. a1 is at the top left.",
    arguments=[[ext.ROWS, ext.COLUMNS], [ext.Text("picture")]],
    example="3 4",
    samples=("3 3", "2 5", "..#|...|#.."),
    solver="cgt.games.placement.solver:SOLVER",
    inferences="cgt.games.placement.inferences:Placements",
    reasons="cgt.games.placement.reasons:REASONS",
    pictures="cgt.games.placement.pictures.dominoes:PICTURES",
    worksheet="cgt.games.placement.worksheet:DominoPlan",
)

ext.describe(
    Cram,
    summary="Place dominoes either way round.",
    rules="Players take turns to place a domino on two empty cells of a grid, upright or across. "
    "If you have no room for one, you lose. The board is its rows and columns, or a picture with "
    ". for an empty cell, # for a filled one and | between rows.",
    notation="the two cells, as in a1-a2. a1 is at the top left.",
    arguments=[[ext.ROWS, ext.COLUMNS], [ext.Text("picture")]],
    example="3 4",
    samples=("3 3", "2 5", "..#|...|#.."),
    solver="cgt.games.placement.solver:SOLVER",
    inferences="cgt.games.placement.inferences:Placements",
    reasons="cgt.games.placement.reasons:REASONS",
    pictures="cgt.games.placement.pictures.dominoes:PICTURES",
    worksheet="cgt.games.placement.worksheet:DominoPlan",
)
