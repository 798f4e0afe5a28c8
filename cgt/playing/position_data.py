"""Positions as plain data, for files. Reading one back runs no code and opens no other file."""

from __future__ import annotations

import inspect
import json
from functools import reduce
from typing import Any, cast

from cgt.base.errors import InputError
from cgt.base.words import quote
from cgt.model.catalogue import catalogue, listed_entry
from cgt.model.either_side import impartial_version
from cgt.model.entry import Entry, is_built_in
from cgt.model.forms import converted, takes
from cgt.model.functions import Rule
from cgt.model.game import Game
from cgt.model.kinds import kind_of
from cgt.model.partizan import PartizanGame
from cgt.model.settings import Setting
from cgt.model.sums import add, negative, value_game
from cgt.values.notations import value


class OwnGame(InputError):
    """The position is of a user's own game, whose rules are not in the file."""


def to_data(position: Game, plugins: bool = True) -> dict[str, Any]:
    """The game's name in the catalogue, and what to call its class with.

    Without `plugins`, a plug-in's game is written as a user's own, as it was before it had a name.
    """
    if built := kind_of(position).to_data(position, lambda part: to_data(part, plugins)):
        return built
    usual = getattr(position, "variant_of", None)  # a variant is saved as its game, with an option
    entry = listed_entry(usual[0] if usual else position)
    data = _listed(entry, position) if entry and (plugins or is_built_in(position)) else None
    return data or {"own": repr(position)}


def describes(data: Any, position: Game) -> bool:
    """Whether stored data is of this position, though its game may have become a plug-in since."""
    return any(json.loads(json.dumps(to_data(position, named))) == data for named in (True, False))


def _listed(entry: Entry[Any], position: Game) -> dict[str, Any] | None:
    """A position of a game in the catalogue; None if its settings do not bring it back."""
    call = entry.stored_call(position) if entry.stored_call else position._call_()
    if call is None:
        return None
    try:
        arguments, options = _each(entry, call.arguments, call.options, "to_data")
    except ValueError:
        return None
    if isinstance(entry.game, Rule) and position.mover:
        options["turn"] = position.mover
    data = {"game": entry.name, "arguments": arguments, "options": options}
    if is_built_in(position):
        return data
    try:
        return data if from_data(json.loads(json.dumps(data))) == position else None
    except (TypeError, ValueError):
        return None


def _each(
    entry: Entry[Any], arguments: list[Any], options: dict[str, Any], method: str
) -> tuple[list[Any], dict[str, Any]]:
    """Convert each argument and keyword by its setting, with `to_data` or `from_data`."""

    def convert(setting: Setting, given: Any) -> Any:
        return getattr(setting, method)(given)

    forms = [()] if entry.build else entry.forms  # the forms are then those of `build`
    longest = max(map(len, forms))
    fitting = [form for form in forms if takes(form, min(len(arguments), longest))]
    if len(arguments) > longest:
        fitting = [form for form in forms if takes(form, len(arguments))] or fitting
    if not fitting or options.keys() & _parameters(entry.game)[:longest]:
        raise ValueError  # the arguments would get past their settings
    known = {option.name: option for option in entry.options}
    keywords = {key: convert(known.get(key, Setting(key)), options[key]) for key in options}
    return converted(fitting, arguments, convert), keywords


def _parameters(game: Any) -> list[str]:
    """The game's positional parameters. A class's own signature may be that of its `__new__`."""
    is_class = isinstance(game, type)
    found = inspect.signature(game.__init__ if is_class else game).parameters.values()
    names = [each.name for each in found if each.kind is not each.KEYWORD_ONLY]
    return names[1:] if is_class else names


def from_data(data: Any, nested: bool = False) -> Game:
    """The position that `to_data` described. Data of the wrong shape raises `InputError`."""
    try:
        return _position(data, nested)
    except InputError:
        raise
    except (TypeError, ValueError, LookupError, AttributeError, OverflowError):
        raise InputError(f"{quote(data, 80)} does not describe a position.") from None


def _position(data: Any, nested: bool) -> Game:
    if "own" in data:
        raise OwnGame(
            f"this is a match of your own game, from {quote(data['own'], 80)}. Open it in Python, "
            "with cgt.Match.load(file, start=that position); or give the command the game and "
            "its start, as in: my_game.py:name ARGS --match FILE"
        )
    if "value" in data:
        return cast(Game, value_game(value(str(data["value"]))))
    if "impartial" in data and "impartial" not in data["impartial"]:
        return impartial_version(cast(PartizanGame, from_data(data["impartial"], nested=True)))
    if "negative" in data and "negative" not in data["negative"]:
        game: Game = negative(from_data(data["negative"], nested=True)).with_turn(data["turn"])
        return game
    if "sum" in data and not nested:
        total: Game = reduce(add, (from_data(part, nested=True) for part in data["sum"]))
        return total.with_turn(data["turn"]) if isinstance(total, PartizanGame) else total
    entry = catalogue(data["game"])
    options = {**data["options"]}
    turn = options.pop("turn", 0) if isinstance(entry.game, Rule) else 0
    arguments, options = _each(entry, list(data["arguments"]), options, "from_data")
    position: Any = entry.game(*arguments, **options)
    return cast(Game, position.with_turn(turn) if turn else position)
