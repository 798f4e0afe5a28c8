"""The name of a position in a statement about it, which no other position shares.

The `str` of a built-in game's position is such a name. A user's `str` is only a label: it may leave
something out, or read like one of ours. So the title of a user's position adds what is missing.
"""

from __future__ import annotations

import dataclasses
import enum
import re
from collections.abc import Callable, Iterable
from typing import Any

from cgt._index import GAMES
from cgt.base.details import details
from cgt.base.words import printable
from cgt.model.functions import FunctionPosition
from cgt.model.game import Game
from cgt.model.subclasses import hidden_state

Order = Callable[[Iterable[str]], list[str]]

_OUR_NAMES = frozenset(name.replace("-", "") for name in GAMES)
_OUR_VARIANTS = ("impartial", "backsliding")
_MOST_WORDS_IN_A_NAME = 3
_NUMBER = re.compile(r"(?:(?<!\w)-)?[0-9]+")


def title_of(position: Game) -> str:
    """The position in words, without the player to move.

    >>> import cgt
    >>> title_of(cgt.Nim(3) + cgt.Cram("#.|.."))
    'Nim 3 + Cram 2x2 with 1 cell filled (a1)'
    """
    text = printable(" ".join(str(position).splitlines()))
    if not is_own(position):
        return text
    if text == object.__repr__(position):  # which shows only an address
        return printable(_written(position, sorted))
    notes = ["your own game"] if _reads_like_ours(text) else []
    if left_out := _left_out(position, text):
        notes.append(details(left_out))
    return f"{text} ({', '.join(notes)})" if notes else text


def heading_of(position: Game, misere: bool, to_move: str | None = None) -> str:
    """The title, the kind of play, and who is to move unless that is simply the first player."""
    heading = title_of(position) + (" (misère)" if misere else "")
    to_move = position.to_move if to_move is None else to_move
    if to_move == "first player" or position.is_over:
        return heading
    return f"{heading}, {to_move} to move"


def name_of_game(position: Game, name: str) -> str:
    """The name of a position's game, marked if it is a user's and reads like one of ours."""
    return f"{name} (your own game)" if is_own(position) and _reads_like_ours(name) else name


def is_own(position: Game) -> bool:
    """Whether the rules of a position were written outside this package."""
    return not _is_ours(position.rule if isinstance(position, FunctionPosition) else type(position))


def _is_ours(definition: Any) -> bool:
    return str(getattr(definition, "__module__", "")).startswith("cgt.")


def _reads_like_ours(text: str) -> bool:
    words = re.findall(r"[^\W_]+", text.replace("'", "").casefold())
    while words and words[0] in _OUR_VARIANTS:
        del words[0]
    return any("".join(words[: n + 1]) in _OUR_NAMES for n in range(_MOST_WORDS_IN_A_NAME))


def _left_out(position: Game, text: str) -> str:
    """What a user's position holds that its text may not show."""
    if isinstance(position, FunctionPosition):
        given = (position.state, *(setting for _, setting in position.rule.settings))
        return "" if _written(given, list) == repr(given) else _written(given, sorted)
    kind = type(position)
    writer = next(base for base in kind.__mro__ if "__str__" in vars(base))
    if not _is_ours(writer):
        if str(position) == _written(position, list):
            return ""
        if not _shows_every_field(position, text):
            return _written(position, sorted)
        is_named = writer is kind and _letters(kind.__name__) in _letters(text)
        return "" if is_named else kind.__qualname__
    # A subclass of one of our games: the text shows all that its parent holds.
    parent = next(base for base in kind.__mro__ if _is_ours(base))
    inherited = {*getattr(parent, "__dataclass_fields__", ())}
    inherited.update(name for base in kind.__mro__ if _is_ours(base) for name in _slots(base))
    added = [
        f"{name}={_written(item, sorted)}"
        for name, item in _attributes(position).items()
        if name not in inherited
    ]
    is_named = _letters(kind.__name__) in _letters(text)
    return ", ".join(added if is_named else [kind.__name__, *added])


def _shows_every_field(position: Game, text: str) -> bool:
    """Whether the fields of a dataclass can be read back from its text.

    It is not enough that each value appears: "1 and 2" may stand for (2, 1) too. So the way of
    reading depends on the class alone, and then no two of its positions pass with the same text.
    A `str` field is the last word. The numbers are the other fields, in the order in which
    `__str__` mentions them, and only one of those fields may hold several.
    """
    kind, held = type(position), _attributes(position)
    if not dataclasses.is_dataclass(kind):
        return False
    declared = {field.name: _type_name(field.type) for field in dataclasses.fields(kind)}
    if "turn" in held and held["turn"] == position.mover and not position.is_over:
        del held["turn"]  # the heading says who is to move
    mentioned = [*getattr(getattr(kind.__str__, "__code__", None), "co_names", ()), *declared]
    if not held.keys() <= declared.keys():
        return False
    last_word = None
    if "str" in declared.values():
        text, _, last_word = text.rpartition(" ")
    numbers: list[Any] = []
    collections = 0
    for name in sorted(held, key=mentioned.index):
        value = held[name]
        if type(value).__name__ != declared[name]:
            return False
        if isinstance(value, tuple | frozenset) and all(type(item) is int for item in value):
            numbers += value if isinstance(value, tuple) else sorted(value)
            collections += 1
        elif type(value) is int:
            numbers.append(value)
        elif last_word is None or value != last_word.strip("'\""):
            return False
    return collections <= 1 and _NUMBER.findall(text) == list(map(str, numbers))


def _type_name(annotation: Any) -> str:
    """The outer type of an annotation: "tuple" for `tuple[int, ...]`."""
    name = annotation if isinstance(annotation, str) else getattr(annotation, "__name__", "")
    return name.partition("[")[0]


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text).casefold()


def _written(thing: Any, order: Order, depth: int = 0) -> str:
    """All that an object holds, written as Python and dataclasses usually write it.

    `order` arranges the items of a set: `sorted` gives the same text in every process.
    """

    def inner(item: Any) -> str:
        return _written(item, order, depth + 1)

    kind, name = type(thing), type(thing).__qualname__
    if depth > 20 or isinstance(thing, enum.Enum | type | str | bytes | int | float):
        return repr(thing)
    if isinstance(thing, FunctionPosition) or _is_ours(kind):
        return repr(thing)
    if isinstance(thing, tuple) and hasattr(thing, "_asdict"):
        name, held = kind.__name__, thing._asdict()
    elif isinstance(thing, tuple):
        return f"({', '.join(map(inner, thing))}{',' if len(thing) == 1 else ''})"
    elif isinstance(thing, frozenset):
        return f"{name}({{{', '.join(order(map(inner, thing)))}}})" if thing else f"{name}()"
    elif callable(thing) and hasattr(thing, "__qualname__"):
        return str(thing.__qualname__)
    else:
        held = _attributes(thing)
        if not isinstance(thing, Game) and (not held or kind.__module__ == "fractions"):
            return repr(thing)
    return f"{name}({', '.join(f'{key}={inner(item)}' for key, item in held.items())})"


def _attributes(thing: Any) -> dict[str, Any]:
    """What an object holds, without the fields that its `==` ignores or that it has cached."""
    kind = type(thing)
    if dataclasses.is_dataclass(kind):
        fields = [field for field in dataclasses.fields(kind) if field.compare or field.repr]
        return {field.name: getattr(thing, field.name) for field in fields} | hidden_state(thing)
    names = [*_slots(kind), *getattr(thing, "__dict__", ())]
    return {
        name: getattr(thing, name)
        for name in names
        if hasattr(thing, name) and not hasattr(getattr(kind, name, None), "attrname")
    }


def _slots(kind: type) -> list[str]:
    declared = [vars(base).get("__slots__", ()) for base in kind.__mro__]
    names = [name for slots in declared for name in ([slots] if isinstance(slots, str) else slots)]
    return [name for name in names if name not in ("__dict__", "__weakref__")]
