"""Lay out the answer key: each puzzle's moves, reason and marks, and then the pattern."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from cgt.model.game import Game
from cgt.model.solution import Solution
from cgt.model.titles import heading_of
from cgt.pictures.lettering import wrapped
from cgt.pictures.view import View
from cgt.worksheets.charts import Chart, result
from cgt.worksheets.figures import GAP, HEIGHT, MM, WIDTH, Figure, figure, legend, sketch_of
from cgt.worksheets.ideas import idea
from cgt.worksheets.pages import square_side
from cgt.worksheets.parts import (
    Box,
    Columns,
    Numbered,
    Page,
    Part,
    Picture,
    Signs,
    Squares,
    Text,
    columns,
)
from cgt.worksheets.plan import Plan, Puzzle

_PICTURE_WIDTH, _PICTURE_HEIGHT = 92.0, 40.0
_ROOM = HEIGHT - 9  # below the running head
_HEADING, _FRAME, _FIRST_LINE = 9, 7, 8
_LINE, _TYPE = 4.3, 12.7  # of small print: in millimetres, and in pixels


class _Piece(NamedTuple):
    """Parts that stay on one page, and an estimate of their height."""

    parts: Sequence[Part]
    height: float


def key_pages(
    plan: Plan[Game], puzzles: Sequence[Puzzle], chart: Chart | None, seed: int
) -> list[Page]:
    pieces = [_Piece([Text("Answer key", "heading")], _HEADING), *_answers(plan, puzzles)]
    if chart:
        pieces.append(_pattern(plan, chart))
    proved = (
        f"Every answer is proved, and each lists all the right moves. Made by cgt with seed {seed}."
        f" The start is {heading_of(plan.start, plan.misere)}."
    )
    last = pieces.pop()
    pieces.append(_Piece([*last.parts, Text(proved, "note")], last.height + 6 + _LINE))
    pages: list[list[Part]] = []
    left = 0.0
    for piece in pieces:
        if not pages or piece.height > left:
            pages.append([])
            left = _ROOM
        pages[-1] += piece.parts
        left -= piece.height
    return [Page(parts, "key") for parts in pages]


def _answers(plan: Plan[Game], puzzles: Sequence[Puzzle]) -> list[_Piece]:
    if not puzzles:
        return []
    figures = [plan.marked(puzzle) for puzzle in puzzles]
    wide, high = max(f.width for f in figures), max(f.height for f in figures)
    readable = max(_PICTURE_HEIGHT / high, 0.8 * plan.least_scale)
    scale = min(0.8, _PICTURE_WIDTH / wide, readable, _ROOM / 3 / high)
    shares = wide * scale + 1, WIDTH - wide * scale - GAP - 6
    usual = legend(figure(sketch_of(puzzle.position)) for puzzle in puzzles)
    shared = [s for s in legend(figures) if s in usual or all(s in legend([f]) for f in figures)]
    pieces = [_Piece([Signs(shared)], _signs_height(shared, WIDTH) + 2)]
    for number, (puzzle, drawn) in enumerate(zip(puzzles, figures, strict=True), 1):
        signs = [sign for sign in legend([drawn]) if sign not in shared]
        reason = _paragraphs(f"{plan.caption(puzzle.position)} {puzzle.why}".strip())
        words: list[Part] = [Numbered(number, puzzle.answer, strong=True)]
        words += [*(Text(text, "small") for text in reason), Signs(signs)]
        text_height = _FIRST_LINE + _height(reason, shares[1]) + _signs_height(signs, shares[1])
        card = Box([Columns([[Picture(drawn, scale)], words], shares)])
        pieces.append(_Piece([card], max(drawn.height * scale, text_height) + _FRAME))
    return pieces


def _paragraphs(why: str) -> list[str]:
    """A reason as running text. Only indented lines, such as a table's, stay apart."""
    paragraphs: list[str] = []
    apart = True
    for line in filter(str.strip, why.split("\n")):
        if apart or line.startswith(" "):
            paragraphs.append(line.strip())
        else:
            paragraphs[-1] += f" {line}"
        apart = line.startswith(" ")
    return paragraphs


def _height(paragraphs: Sequence[str], width: float) -> float:
    return sum(_LINE * len(wrapped(text, width / MM, _TYPE)) + 1 for text in paragraphs if text)


def _signs_height(signs: Sequence[tuple[Markup, str]], width: float) -> float:
    """A sign takes about as much room as two wide letters."""
    return 1.2 * _height([" ".join(f"MM {meaning}" for _, meaning in signs)], width)


def _pattern(plan: Plan[Game], chart: Chart) -> _Piece:
    solved: list[Part] = []
    width = height = 0.0
    for block in chart.blocks:
        side = max(min(map(square_side, chart.blocks)) / 2, 6)
        solved.append(Squares(block, side, solved=True))
        names = 1.9 * max(len(str(name)) for name in block.rows)
        width = max(width, side * len(block.columns) + names + 12)
        height += side * len(block.rows) + 11
    if chart.boards:
        boards = [_starred(solution) for solution in chart.boards]
        scale = min(0.62, 90 / sum(board.width for board in boards))
        pictures = [[Picture(board, scale)] for board in boards]
        solved.append(Columns(pictures, [board.width for board in boards]))
        width = max(width, sum(board.width * scale + GAP for board in boards))
        height += scale * max(board.height for board in boards) + 2
    if chart.gallery:
        boards = [_starred(solution) for solution in chart.gallery]
        wide, high = max(b.width for b in boards), max(b.height for b in boards)
        scale = min(0.5, 34 / wide, 30 / high)
        cells: list[list[Part]] = [
            [Picture(board, scale), Text(result(solution).text, "label")]
            for solution, board in zip(chart.gallery, boards, strict=True)
        ]
        solved.append(columns(cells, 3))
        width, height = 3 * (wide * scale + GAP), 2 * (high * scale + 10)
    width = min(width, 0.7 * WIDTH)
    words, note = idea(plan, chart), chart.explained()
    shares = width, WIDTH - width - GAP
    both = Columns([solved, [Text(words, "small"), Text(note, "note")]], shares)
    height = max(height, _height([words, note], shares[1]) + 2)
    return _Piece([Text("The pattern", "subheading"), both], height + 13)


def _starred(solution: Solution) -> Figure:
    best = tuple(map(str, solution.best_moves or ()))
    return figure(View(solution.position, solution, best, working=False).sketch())
