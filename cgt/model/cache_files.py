"""The file of a saved `Cache`: JSON that holds only data, and runs no code when it is read.

The file is `{"format": "cgt cache", "version": 2, "sha256": ..., "groups": ...}`.
A group is the entries of one table that mention the same rules and classes, which it names by
fingerprint. It stays data until a position brings those very rules to the cache.
A fingerprint that came from a file of version 1 has `1:` in front.

A term is a JSON number, string, boolean or null; a list, for a tuple; or an object with one key:
`set`, `bytes`, `int` (in hex), `float` (an infinite one), `fraction`, `value` (rows of a canonical
form), `symbol` (a number among the group's rules), `tuple` (a named one), `enum` or `object` (a
dataclass and its fields).
"""

from __future__ import annotations

import dataclasses
import enum
import hashlib
import json
import math
from collections.abc import Hashable, Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from cgt.base.errors import FileError
from cgt.base.files import FilePath, read_text, write_text
from cgt.model.cache_migration import version_1_mark
from cgt.model.functions import Rule
from cgt.model.sources import Symbol
from cgt.values import Value, forms

FORMAT, VERSION = "cgt cache", 2
MOST_BYTES = 2 << 30
_VERSION_1 = "1:"
_TABLES = ("grundy", "values", "wins", "results", "lengths", "scoring")
_NOT_A_CACHE = "this is not a saved cache, or it is damaged. Save the cache again."


class Group(NamedTuple):
    symbols: list[str]
    table: Any
    entries: list[Any]


class _NotData(Exception):
    """Something has no form in the file."""


def groups_of(
    tables: Mapping[Hashable, Any], marks: Mapping[Symbol, str]
) -> tuple[list[Group], int]:
    """The plain search's entries that are data, with `marks` for rules; and how many are not."""
    left_out = 0
    groups: dict[tuple[Hashable, ...], Group] = {}
    for name, table in tables.items():
        if type(table) is not dict or (name[0] if type(name) is tuple else name) not in _TABLES:
            continue
        writer = _Writer(marks)
        for key, answer in table.items():
            writer.used = {}
            try:
                term, entry = writer.term(name), [writer.term(key), writer.term(answer)]
            except (_NotData, RecursionError):
                left_out += 1
                continue
            group = groups.get((name, *writer.used))
            if group is None:
                group = groups[name, *writer.used] = Group([*writer.used], term, [])
            group.entries.append(entry)
    return list(groups.values()), left_out


class _Writer:
    def __init__(self, marks: Mapping[Symbol, str]) -> None:
        self.marks, self.used = marks, dict[str, int]()
        self._rows: dict[Value, Any] = {}

    def term(self, thing: Any) -> Any:
        kind = type(thing)
        if kind is int and thing.bit_length() > 1000:
            return {"int": hex(thing)}
        if kind is float and not math.isfinite(thing):
            return {"float": str(thing)}
        if thing is None or kind in (int, str, bool, float):
            return thing
        if kind is tuple:
            return [self.term(item) for item in thing]
        if kind is frozenset:
            return {"set": [self.term(item) for item in thing]}
        if kind is bytes:
            return {"bytes": thing.hex()}
        if kind is Fraction:
            return {"fraction": self.term(thing.as_integer_ratio())}
        if kind is Value:
            if thing not in self._rows:
                self._rows[thing] = {"value": forms.flatten(thing)}
            return self._rows[thing]
        return self._of_a_game(thing)

    def _of_a_game(self, thing: Any) -> Any:
        if isinstance(thing, type | Rule):
            if thing not in self.marks:
                raise _NotData
            return {"symbol": self.used.setdefault(self.marks[thing], len(self.used))}
        if isinstance(thing, enum.Enum):
            return {"enum": self.term((type(thing), thing.name))}
        if isinstance(thing, tuple) and hasattr(thing, "_fields"):
            return {"tuple": self.term((type(thing), *thing))}
        if not dataclasses.is_dataclass(thing):
            raise _NotData
        names = [field.name for field in dataclasses.fields(thing)]
        if not set(getattr(thing, "__dict__", ())) <= set(names):
            raise _NotData
        return {"object": self.term((type(thing), *(getattr(thing, name) for name in names)))}


def marks_met(groups: list[Group], marks: Mapping[Symbol, str | None]) -> dict[str, Symbol]:
    """The rules and classes with these fingerprints, by each name that the groups may use."""
    met = {mark: symbol for symbol, mark in marks.items() if mark}
    if any(mark.startswith(_VERSION_1) for group in groups for mark in group.symbols):
        old = {version_1_mark(symbol): symbol for symbol in met.values()}
        met |= {_VERSION_1 + mark: symbol for mark, symbol in old.items() if mark}
    return met


def entries_of(group: Group, symbols: list[Symbol]) -> tuple[Hashable, dict[Any, Any]]:
    """A group's table name and entries, given what its fingerprints stand for."""

    def read(term: Any) -> Any:
        if type(term) is list:
            return tuple(map(read, term))
        if type(term) is not dict:
            return term
        ((kind, inside),) = term.items()
        if kind == "symbol":
            return symbols[inside]
        if kind == "value":
            return forms.restore(forms.PICKLE_VERSION, inside)
        return _READERS[kind](read(inside))

    return read(group.table), {read(key): read(answer) for key, answer in group.entries}


def _object(items: tuple[Any, ...]) -> Any:
    made = object.__new__(items[0])
    for field, given in zip(dataclasses.fields(items[0]), items[1:], strict=True):
        object.__setattr__(made, field.name, given)
    return made


_READERS: dict[str, Any] = {
    "set": frozenset,
    "float": float,
    "bytes": bytes.fromhex,
    "int": lambda digits: int(digits, 16),
    "fraction": lambda ratio: Fraction(*ratio),
    "enum": lambda items: items[0].__members__[items[1]],
    "tuple": lambda items: tuple.__new__(items[0], items[1:]),
    "object": _object,
}


def write(path: FilePath, groups: list[Group]) -> None:
    body = _compact(groups)
    head = {"format": FORMAT, "version": VERSION, "sha256": _sum(body)}
    if len(body) > MOST_BYTES - 1000:
        raise FileError(path, "this cache is larger than the limit of 2,048 MB for a file.")
    write_text(path, f'{_compact(head)[:-1]},\n"groups":{body}}}\n')


def read(path: FilePath) -> list[Group]:
    """The groups in a file."""
    try:
        data = json.loads(read_text(path, MOST_BYTES))
        if data["format"] != FORMAT:
            raise FileError(path, _NOT_A_CACHE)
        if data["version"] not in (1, VERSION):
            raise FileError(path, "a newer cgt saved this cache. Upgrade cgt to read it.")
        if data["sha256"] != _sum(_compact(data["groups"])):
            raise FileError(path, _NOT_A_CACHE)
        prefix = _VERSION_1 if data["version"] == 1 else ""
        return [
            Group([f"{prefix}{mark}" for mark in marks], table, [*entries])
            for marks, table, entries in data["groups"]
        ]
    except FileError:
        raise
    except (ValueError, TypeError, LookupError, RecursionError):
        raise FileError(path, _NOT_A_CACHE) from None


def _compact(data: object) -> str:
    return json.dumps(data, separators=(",", ":"))


def _sum(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
