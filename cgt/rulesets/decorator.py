"""The `board_game` decorator: a whole game from one generator of moves."""

from __future__ import annotations

import functools
import inspect
import os
from collections.abc import Callable
from typing import Any, Literal, TypedDict, Unpack, cast, overload

from cgt.base.errors import RulesError
from cgt.base.words import quote
from cgt.model.entry import entry_of
from cgt.rulesets.entries import give_entry
from cgt.rulesets.positions import BoardPosition, ImpartialBoard, PartizanBoard, SharedBoard
from cgt.rulesets.rule import BoardRule, PartsClaim, RuleFunction
from cgt.rulesets.setups import Setup
from cgt.rulesets.symmetry import SymmetryClaim


class _Choices(TypedDict, total=False):
    symmetry: SymmetryClaim | None
    parts: PartsClaim | None
    start: Any
    fill: str | None
    letters: str
    strip: bool
    look: str
    loopy: bool


@overload
def board_game(function: RuleFunction, /) -> type[PartizanBoard]: ...
@overload
def board_game(
    *, impartial: Literal[False] = False, **choices: Unpack[_Choices]
) -> Callable[[RuleFunction], type[PartizanBoard]]: ...
@overload
def board_game(
    *, impartial: Literal[True], **choices: Unpack[_Choices]
) -> Callable[[RuleFunction], type[ImpartialBoard]]: ...
def board_game(
    function: RuleFunction | None = None,
    /,
    *,
    impartial: bool = False,
    symmetry: SymmetryClaim | None = None,
    parts: PartsClaim | None = None,
    start: Any = None,
    fill: str | None = ".",
    letters: str = "xo.",
    strip: bool = False,
    look: str = "stones",
    loopy: bool = False,
) -> Any:
    """Make a game from a function that yields the positions one move away from `at`.

    Call the game with a picture, with rows and columns, or with anything that `board` reads.
    Small positions are solved in Python, and larger ones by compiling the same function.

    `symmetry` and `parts` are claims that make it faster, and each solve audits them. `start` is
    the board when none is given. `fill` is a picture that is repeated over a board given by its
    size; None allows only pictures. `letters` are those for Left's piece, Right's and an empty
    cell. A `strip` has one row. `look` is "stones", "crowns", "frogs" or "dominoes". With `loopy`,
    a position may come back, and endless play is a draw.

    >>> import cgt
    >>> @cgt.board_game(symmetry="all", parts="beside")
    ... def clobber(at):
    ...     for stone in cgt.each(at.mine):
    ...         for target in cgt.each(at.beside(stone) & at.theirs):
    ...             yield at.moved(stone, target)
    >>> solution = cgt.solve(clobber("xxo"))
    >>> solution.value, solution.best_moves
    (^, ['b1-c1'])
    """
    setup = Setup(start, fill, letters, strip, look).checked()

    def decorate(function: RuleFunction) -> type[BoardPosition]:
        _check_signature(function)
        rule = BoardRule(function, bool(impartial), symmetry, parts)
        game = _game(
            ImpartialBoard if impartial else PartizanBoard,
            rule,
            setup,
            loopy=bool(loopy),
            _shared_game=staticmethod(shared_game),
        )
        give_entry(game)
        return game

    return decorate if function is None else decorate(function)


@functools.cache
def shared_game(original: type[PartizanBoard]) -> type[SharedBoard]:
    """The game in which either player may make either side's moves."""
    rule, entry = original.rule.impartial_version(), entry_of(original)
    members = {"original": original, "loopy": original.loopy}
    game = _game(SharedBoard, rule, original.setup, **members)
    game.__qualname__ += ".impartial"  # A saved cache tells our own games apart by name.
    assert entry is not None
    give_entry(
        game,
        name=f"impartial-{entry.name}",
        title=f"Impartial {entry.title}",
        rules=f"Either player may make any move of Left's or of Right's. {entry.rules}",
        notation=entry.notation,
    )
    return cast(type[SharedBoard], game)


def _game(base: type, rule: BoardRule, setup: Setup, **more: Any) -> type[BoardPosition]:
    function = rule.function
    axes = ("length",) if setup.strip else ("rows", "columns")
    members: dict[str, Any] = {
        "__slots__": (),
        "__module__": function.__module__,
        "__qualname__": function.__qualname__,
        "__doc__": function.__doc__,
        "rule": rule,
        "setup": setup,
        "token": os.urandom(16),
        "table_axes": axes if setup.fill is not None else (),
    }
    if rule.parts is not None:  # Searches go by whether a class has parts at all.
        members["components"] = BoardPosition._parts
    return type(function.__name__, (base,), members | more)


def _check_signature(function: object) -> None:
    if not inspect.isfunction(function):
        raise RulesError(
            f"board_game takes a function, not {quote(repr(function))}. Write @cgt.board_game "
            "above it, with any choices by name, as in @cgt.board_game(symmetry='all')."
        )
    try:
        inspect.signature(function).bind(None)
    except TypeError:
        raise RulesError(
            f"A board game's rule takes one argument, as in: def {function.__name__}(at)"
        ) from None
