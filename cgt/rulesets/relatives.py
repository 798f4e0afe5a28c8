"""`board_family`: one game whose settings choose its rule, as k does in k in a row."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable
from dataclasses import replace
from typing import Any, ClassVar, cast

from cgt.base.errors import InputError, RulesError
from cgt.base.words import listing, printable, quote
from cgt.model.calls import Call
from cgt.model.entry import attach, bare_entry, entry_of
from cgt.model.game import Game
from cgt.model.settings import settings_of
from cgt.rulesets.positions import BoardPosition
from cgt.rulesets.titles import numbers_of, pieces_of

_STATE = ("picture", "turn", "left", "right", "blocked", "counts", "hands", "kinds", "score", "won")
"""The keywords that set up a position part-way through a game."""
_NOT_COPIED = {"__entry__", "__abstractmethods__", "_abc_impl", "token"}


def board_family(build: Callable[..., Game]) -> type[BoardPosition]:
    """Make one game from a function whose settings choose a rule, and which returns its start.

    Every setting needs a default. A position is set up by the settings, and part-way through a
    game by `picture`, `turn`, `counts`, `hands` and `score` too.

    >>> import cgt
    >>> @cgt.ext.board_family
    ... def strip(length: int = 5, k: int = 2):
    ...     @cgt.board_game(goal=cgt.in_a_row(k))
    ...     def rule(at):
    ...         for cell in cgt.each(at.empty):
    ...             yield at.placed(cell)
    ...     return rule(1, length)
    >>> cgt.solve(strip(6, 3)).result, strip(4).play("b1")
    ('draw', strip(4, 2, picture='.x..', turn='Right'))
    """
    signature = inspect.signature(build)
    parameters = signature.parameters.values()
    if any(one.default is one.empty or one.name in _STATE for one in parameters):
        raise RulesError(
            f"Give every setting of {build.__name__} a default, and call none {listing(_STATE)}."
        )

    def new(cls: type, /, *arguments: Any, **options: Any) -> BoardPosition:
        state = {name: options.pop(name) for name in _STATE if name in options}
        try:
            given = signature.bind(*arguments, **options)
            given.apply_defaults()
            hash(tuple(given.arguments.values()))
        except TypeError as error:
            raise InputError(
                f"{build.__name__}({', '.join(signature.parameters)}): {error}."
            ) from None
        return _start(cls, build, **given.arguments).set_up(**state)

    usual = _built(build, {})
    arguments, options = settings_of(build)
    family = _copy(
        type(usual),
        build,
        __new__=new,
        __init__=lambda self, *arguments, **options: None,
        __signature__=signature,
        table_axes=tuple(setting.name for setting in arguments[:2]),
    )
    entry, told = entry_of(usual), bare_entry(build)
    assert entry is not None
    words: dict[str, Any] = {
        key: getattr(told, key) for key in ("name", "title", "summary", "rules")
    }
    settings: dict[str, Any] = {"forms": (arguments,), "options": options, "example": ""}
    attach(replace(entry, game=family, bare=None, stored_call=None, **settings, **words))
    return family


class _Member(BoardPosition):
    """A position of the game that some settings give. It is written as a call of its family."""

    __slots__ = ()

    family: ClassVar[type[BoardPosition]]
    settings: ClassVar[dict[str, Any]]
    _start_: ClassVar[_Member]

    def set_up(self, picture: str | None = None, **state: Any) -> BoardPosition:
        """A position on the board of this start."""
        if picture is None and not state:
            return self
        if picture is not None and self.setup.read_picture(str(picture))[0] != self.cells[0]:
            raise InputError(f"The picture {quote(picture)} is not of the board of {self}.")
        board = self.board or (self.picture if picture is None else str(picture))
        return type(self)(board, **super()._call_().options | state)

    def _call_(self) -> Call:
        call, start = Call(), self._start_
        for name, one in inspect.signature(self.family).parameters.items():
            if one.kind is not one.KEYWORD_ONLY:
                call.arguments.append(self.settings[name])
            elif self.settings[name] != one.default:
                call.options[name] = self.settings[name]
        if self.board is None and self.picture != start.picture:
            call.options["picture"] = self.picture
        own, usual = super()._call_().options, super(_Member, start)._call_().options
        blank: dict[str, Any] = {"turn": "Left", "counts": "0", "kinds": "0", "score": "0,0"}
        blank["won"] = self._state_().get("won")
        blank["hands"] = self.setup.stock and self.setup.stock.hand
        own |= {name: blank.get(name, []) for name in usual if name not in own}
        call.options |= {name: given for name, given in own.items() if given != usual.get(name)}
        return call

    def __str__(self) -> str:
        entry, start = entry_of(self), self._start_
        assert entry is not None
        notes = [] if self.cells[1:4] == start.cells[1:4] else [pieces_of(self)]
        if numbers := numbers_of(self) if numbers_of(self) != numbers_of(start) else "":
            notes.append(numbers)
        elif self.cells[4:] != start.cells[4:] and not notes:
            notes.append(pieces_of(self) if self.setup.kinds else "with nothing left")
        return printable(", ".join([entry.title, *notes]))

    def __reduce__(self) -> tuple[Any, ...]:
        call = self._call_()
        return functools.partial(self.family, **call.options), tuple(call.arguments)


@functools.lru_cache(maxsize=None, typed=True)
def _start(family: type, build: Callable[..., Any], /, **settings: Any) -> _Member:
    return _as_member(_built(build, settings), family, settings)


def _built(build: Callable[..., Any], settings: dict[str, Any]) -> BoardPosition:
    position = build(**settings)
    if not isinstance(position, BoardPosition) or "rule" not in vars(type(position)):
        raise RulesError(
            f"{build.__name__} returned {quote(repr(position))}. It must return a position of a "
            "game made with @cgt.board_game, as in: return rule(rows, columns)"
        )
    return position


def _copy(game: type, named: Any, *mixins: type, **more: Any) -> type[BoardPosition]:
    """A class with the rules of `game`, and the name and the words of `named`."""
    members = {name: it for name, it in vars(game).items() if name not in _NOT_COPIED}
    members |= {name: getattr(named, name) for name in ("__module__", "__qualname__", "__doc__")}
    return type(named.__name__, (*mixins, *game.__bases__), members | more)


def _as_member(start: BoardPosition, family: Any, settings: dict[str, Any]) -> _Member:
    written = Call(**settings).written(family.__qualname__)
    game: Any = _copy(
        type(start),
        family,
        _Member,
        __qualname__=written,
        token=written.encode() + type(start).token,
        family=family,
        settings=settings,
    )
    family.register(game)
    entry, own = entry_of(family), entry_of(start)
    assert entry is not None
    assert own is not None
    title, rules = entry.title, entry.rules
    if own.bare is not None:  # The function has described this very rule.
        title, rules = own.title, own.rules
    elif given := [f"{name} {it}" for name, it in settings.items() if it not in (None, False)]:
        title += f" ({', '.join(given)})"
    attach(replace(entry, game=game, title=title, rules=rules))
    position = object.__new__(game)._fill_in(start.cells, start.board, start.mover)
    for name, content in start._state_().items():
        object.__setattr__(position, name, content)
    game._start_ = position
    return cast(_Member, position)
