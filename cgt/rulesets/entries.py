"""The entry of a board game, through which shared code finds its solver and its pictures."""

from __future__ import annotations

import inspect
import re
from typing import TYPE_CHECKING, Any

from cgt.base.words import sentence
from cgt.boards.data_form import board_from_data, board_to_data
from cgt.model.calls import Call, call_of
from cgt.model.entry import NAME_FIELD, Entry, entry_of
from cgt.model.hooks import Pictures, Solver
from cgt.rulesets.options import BOARD_OPTIONS
from cgt.rulesets.positions import BoardPosition

if TYPE_CHECKING:
    from cgt.worksheets.plan import Plan

SETTING_UP = "\n\nThe board is "


def describe(game: type[BoardPosition], **fields: Any) -> Entry[Any]:
    """Enter a board game. Whatever `fields` leave out comes from its rule and its docstring."""
    setup = game.setup
    words = re.findall(r"[A-Z]?[^A-Z_<>]+|[A-Z]", game.__name__) or ["game"]
    told = " ".join(inspect.cleandoc(game.__doc__ or "").partition(">>>")[0].split())
    ending = "" if re.search(r"\b(win|lose)", told.lower()) else " If you cannot move, you lose."
    boards, arguments = "a picture", "PICTURE"
    if setup.fill is not None and setup.strip:
        boards, arguments = "its length, or a picture", "LENGTH | PICTURE"
    elif setup.fill is not None:
        boards = "its rows and columns; a file, a map or a graph, such as path:7; or a picture"
        arguments = "ROWS COLUMNS | PICTURE | BOARD"
    on_graphs = "BOARD" in arguments
    options = (NAME_FIELD,) if game.rule.impartial else BOARD_OPTIONS
    usual: dict[str, Any] = {
        "name": "-".join(words).lower(),
        "title": sentence(" ".join(words)),
        "summary": told.partition(". ")[0].removesuffix(".") + "." if told else "Your own game.",
        "rules": f"{told}{ending}{SETTING_UP}{boards} with {setup.legend}.".strip(" "),
        "notation": "the cell that is used, as in b2; or where a piece starts and ends, as in "
        "a1-b1. a1 is at the top left.",
        "arguments": arguments if setup.start is None else f"[{arguments}]",
        "counts": (0, 1, 2) if on_graphs else (0, 1),
        "example": f'"{setup.letters}"',
        "samples": (),
        "options": options if on_graphs else (),
        "solver": _solver,
        "pictures": _pictures,
        "worksheet": _worksheet,
        "to_data": _to_data,
        "from_data": lambda *arguments, **options: _from_data(game, *arguments, **options),
    }
    return Entry(game=game, **usual | fields)


def list_game(game: type[BoardPosition], **fields: Any) -> Entry[Any]:
    """Describe a game of the catalogue. The tests try its claims, so its users need not wait."""
    return describe(game, **fields)


def list_variant(
    game: type[BoardPosition], keyword: str, variant: type[BoardPosition], title: str
) -> None:
    """Let a keyword of a listed game, which is one of its options, choose another rule."""
    game.variants = {**game.variants, keyword: variant}
    variant.variant_of = game, keyword
    variant.__name__ = game.__name__  # for its repr; pickle goes by the qualified name
    usual = entry_of(game)
    assert usual is not None
    list_game(variant, name=usual.name, title=title, notation=usual.notation)


def _solver() -> Solver[Any]:
    from cgt.rulesets.answers import SOLVER

    return SOLVER


def _pictures() -> Pictures[Any]:
    from cgt.rulesets.pictures import PICTURES

    return PICTURES


def _worksheet() -> type[Plan[Any]]:
    from cgt.rulesets.worksheet import BoardPlan

    return BoardPlan


def _to_data(position: BoardPosition) -> Call:
    options = call_of(position).options
    if position.board is None:
        return Call(position.picture, **options)
    return Call({"board": board_to_data(position.board)}, **options)


def _from_data(game: type[BoardPosition], board: Any, **options: Any) -> BoardPosition:
    if isinstance(board, str):
        game.setup.read_picture(board)  # so that it cannot name a file
        return game(board, **options)
    return game(board_from_data(board["board"]), **options)
