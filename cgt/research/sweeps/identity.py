"""Telling one sweep from another, so that a file is resumed only by the sweep that began it."""

from __future__ import annotations

import hashlib
import json
import math
import operator
import os
import re
from collections.abc import Iterable, Mapping, Sequence, Set
from typing import Any, NamedTuple

from cgt.model.entry import is_built_in
from cgt.model.fingerprints import Reading
from cgt.research.sweeps.family import Builder, Named, is_graph


class Identity(NamedTuple):
    """What a file of results must have been written for."""

    name: str
    """The key `sweep` of its lines."""
    game: str
    unseen: str | None = None
    """Something that the rules depend on and the name does not, so that no stored case is sure."""
    earlier_name: str | None = None
    """What earlier releases called this sweep, if that name left nothing out."""
    may_be_renamed: bool = True
    """Whether a file with another name of the earlier kind may still be this sweep's."""

    @classmethod
    def of(cls, game: str, rules: Reading, data: object, earlier_name: str | None) -> Identity:
        """The identity of these rules, with `data` that `plain` describes in full."""
        digest, unseen = rules
        text = json.dumps([digest, unseen is None, plain(data)])
        # The letter keeps pandas and spreadsheets from reading the name as a number.
        name = "r" + hashlib.sha256(text.encode()).hexdigest()[:20]
        return cls(name, game, unseen, None if unseen else earlier_name)


def rules_in(game: Builder) -> Any:
    """The class or function behind what makes a sweep's positions."""
    return game.entry.game if isinstance(game, Named) else game


def is_ours(game: Builder) -> bool:
    """Whether this is a built-in game, whose name says all about its rules."""
    made = rules_in(game)
    return hasattr(made, "__qualname__") and is_built_in(made)


def rules_and_data(game: Builder, axes: Sequence[Iterable[Any]]) -> tuple[list[Any], list[Any]]:
    """What makes the cases of a sweep: what needs a fingerprint, and what is plain data."""
    ours = is_ours(game)
    rules: list[Any] = [] if ours else [rules_in(game)]
    if isinstance(game, Named) and not ours:
        rules.append(game.entry.build)
    data: list[Any] = [game.options if isinstance(game, Named) else ()]
    for values in axes:
        if not isinstance(values, Sequence):
            data.append("a stream")
        else:
            (data if is_data(values, ours) else rules).append(values)
            data.append("an axis")
    return rules, data


def is_data(thing: Any, for_ours: bool) -> bool:
    """Whether `plain` tells all of an argument that a game can use.

    Our own games use only the edges of a graph, and say which files they have read.
    """
    if type(thing) in (list, tuple, set, frozenset):
        return all(is_data(item, for_ours) for item in thing)
    if for_ours and (is_graph(thing) or isinstance(thing, os.PathLike)):
        return True
    return thing is None or type(thing) in (str, int, bool, float, range)


def plain(thing: Any) -> Any:
    """An argument as JSON can hold it, the same in every run.

    >>> plain((1, frozenset("ba"), range(3)))
    [1, ['a', 'b'], 'range(0, 3)']
    """
    if thing is None or isinstance(thing, str | int):
        return thing
    if isinstance(thing, float) and math.isfinite(thing):
        return thing
    if isinstance(thing, list | tuple):
        return [plain(item) for item in thing]
    if isinstance(thing, Set):
        return sorted(map(plain, thing), key=lambda x: (0, x) if type(x) is int else (1, str(x)))
    if isinstance(thing, Mapping):
        return {str(key): plain(value) for key, value in thing.items()}
    if is_graph(thing):
        return {str(node): [str(other) for other in near] for node, near in thing.adjacency()}
    if hasattr(thing, "tolist") and not isinstance(thing, type):
        return plain(thing.tolist())
    if hasattr(type(thing), "__index__"):
        return operator.index(thing)
    return re.sub(r" at 0x[0-9a-fA-F]+", "", repr(thing))
