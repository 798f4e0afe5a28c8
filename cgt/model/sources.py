"""What in a position may be changed by its user, while the position stays equal to itself."""

from __future__ import annotations

import dataclasses
import dis
import enum
import sys
from fractions import Fraction
from types import FunctionType
from typing import Any

from cgt.model.bytecode import Reference, codes_in, references
from cgt.model.functions import Rule
from cgt.model.game import Game

Symbol = type | Rule[Any]
"""What a saved position refers to, and cannot hold."""

_FIXED = frozenset({type(None), bool, int, float, complex, str, bytes, range, Fraction})
_EDITS = {"STORE_GLOBAL", "STORE_ATTR", "STORE_SUBSCR", "STORE_DEREF", "IMPORT_NAME"}
_HARMLESS_BUILTINS = {"abs", "frozenset", "len", "max", "min", "range", "sorted", "sum", "tuple"}


def sources_of(position: object) -> list[object]:
    """The user's rules, classes, functions and mutable objects that a position is made of.

    >>> import cgt
    >>> take = cgt.impartial(lambda n: range(n))
    >>> sources_of(cgt.Nim(3) + take(4)) == [take]
    True
    """
    found: dict[int, object] = {}
    stack: list[Any] = [position]
    while stack:
        thing = stack.pop()
        cls = type(thing)
        if cls in _FIXED:
            continue
        is_ours = cls.__module__.startswith("cgt.")
        if cls in (tuple, frozenset):
            stack += thing
        elif isinstance(thing, Rule):
            stack += [thing.settings]
            usual = thing.with_settings(())
            found[id(usual)] = usual
        elif is_ours:
            stack += _held_by_ours(thing)
        elif isinstance(thing, Game | tuple | enum.Enum) or _is_record(thing):
            from cgt.model.walk import attributes_of

            found[id(cls)] = cls
            stack += thing if isinstance(thing, tuple) else ()
            is_own = not isinstance(thing, enum.Enum) and not hasattr(cls, "_definition")
            stack += [value for _, value in attributes_of(thing)] if is_own else ()
        else:
            found[id(thing)] = thing
    return list(found.values())


def _held_by_ours(thing: Any) -> list[object]:
    """Our games and boards hold only their own data, but a sum, say, holds anyone's."""
    if type(thing).__module__.startswith("cgt.model.") and dataclasses.is_dataclass(thing):
        return [getattr(thing, field.name) for field in dataclasses.fields(thing)]
    return []


def _is_record(thing: Any) -> bool:
    """Whether this is a frozen dataclass, which is compared by its fields."""
    choices = getattr(type(thing), "__dataclass_params__", None)
    return choices is not None and choices.frozen and choices.eq


def only_makes_positions(game: Any) -> bool:
    """Whether calling this surely edits no rule, as a function that sets a global might.

    >>> import cgt
    >>> only_makes_positions(cgt.Nim), only_makes_positions(lambda n, log=[]: log.append(n))
    (True, False)
    """
    if not isinstance(game, FunctionType):
        return _is_inert(game)
    steps = (step for code in codes_in(game.__code__) for step in dis.get_instructions(code))
    if any(step.opname in _EDITS for step in steps):
        return False
    names = [it.path[0] for it in references(game.__code__) if isinstance(it, Reference)]
    try:
        named = [game.__globals__[name] for name in names if name not in _HARMLESS_BUILTINS]
        named += [cell.cell_contents for cell in game.__closure__ or ()]
    except (KeyError, ValueError):
        return False
    defaults = [*(game.__defaults__ or ()), *(game.__kwdefaults__ or {}).values()]
    return all(map(_is_inert, named + defaults))


def _is_inert(thing: Any) -> bool:
    if type(thing) in (tuple, frozenset):
        return all(map(_is_inert, thing))
    is_game = issubclass(thing if isinstance(thing, type) else type(thing), Rule | Game)
    return is_game or type(thing) in _FIXED or thing is sys.modules["cgt"]


def symbols_of(position: object) -> list[Symbol]:
    """The rules and classes that a position, or the code behind it, names."""
    from cgt.model.walk import Walk

    return [thing for thing in Walk(position).met if isinstance(thing, type | Rule)]
