"""Keeping the answers right for a user's subclass of a game."""

from __future__ import annotations

import dataclasses
import functools
from collections.abc import Hashable
from typing import Any

from cgt.base.errors import RulesError

_RULES = {"options", "options_for", "winner"}
_FOR_PLAY = ("step", "is_over")
_FOR_SEARCH = ("key", "components")
_HARMLESS = {
    "players",
    "table_axes",
    "table_start",
    "table_ask",
    "table_position",
    "_abc_impl",
    "loopy",
}


def drop_shortcuts(cls: type, parent: type, kind: type) -> None:
    """A catalogue game's shortcuts were written for its own rules, so a variant does without.

    Any method or constant may be a part of the rules, and a mixin may be what changes it.
    """
    added = [base for base in cls.__mro__ if base not in parent.__mro__]
    changed = {
        name
        for base in added
        for name in vars(base)
        if hasattr(parent, name) and not name.startswith("__") and name not in _HARMLESS
    }
    dropped = [*_FOR_SEARCH] if changed - {*_FOR_SEARCH, "step"} else []
    if changed & _RULES:
        dropped += _FOR_PLAY
    for name in dropped:
        if _owner(cls, name) not in added:
            setattr(cls, name, vars(_owner(kind, name))[name])


def users_methods(cls: type, *names: str) -> tuple[str, ...]:
    """Those of these methods that were written outside cgt."""
    homes = {name: getattr(getattr(cls, name), "__module__", None) or "" for name in names}
    return tuple(name for name, home in homes.items() if not home.startswith("cgt."))


def _owner(cls: type, name: str) -> type:
    return next(base for base in cls.__mro__ if name in vars(base))


@functools.lru_cache(maxsize=256)
def may_hide_state(cls: type) -> bool:
    """Whether the class takes `==` from a dataclass above it, and has room for more state."""
    owner = _owner(cls, "__eq__")
    below = cls.__mro__[: cls.__mro__.index(owner)]
    roomy = any(vars(base).get("__slots__", True) for base in below)
    return roomy and "__dataclass_fields__" in vars(owner)


def hidden_state(position: object) -> dict[str, Any]:
    """The attributes of a position that its `==` does not look at."""
    cls: Any = type(position)
    if not may_hide_state(cls):
        return {}
    owner = _owner(cls, "__eq__")
    names = set(getattr(position, "__dict__", ()))
    for base in cls.__mro__:
        slots = vars(base).get("__slots__", ())
        names.update([slots] if isinstance(slots, str) else slots)
    names -= {"__dict__", "__weakref__", *(field.name for field in dataclasses.fields(owner))}
    return {
        name: getattr(position, name)
        for name in sorted(names)
        if hasattr(position, name)
        and not isinstance(getattr(cls, name, None), functools.cached_property)
    }


def hidden_key(position: object) -> Hashable:
    """That state in a form for a table, so that positions which differ in it stay apart."""
    state = tuple(hidden_state(position).items())
    try:
        hash(state)
    except TypeError:
        import pickle

        try:
            return pickle.dumps(state)
        except (pickle.PicklingError, TypeError, AttributeError):
            raise _not_compared(position) from None
    return state


def require_whole_equality(position: object) -> None:
    """Refuse a position that cannot stand for itself in a set or a graph."""
    if hidden_state(position):
        raise _not_compared(position)


def _not_compared(position: object) -> RulesError:
    name, (attribute, *_) = type(position).__name__, hidden_state(position)
    return RulesError(
        f"Positions of {name} that differ only in `{attribute}` count as equal. Put "
        f"@dataclass(frozen=True) above the class, and declare `{attribute}` as a field."
    )
