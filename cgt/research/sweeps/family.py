"""A family of positions: a game, and the values that each of its arguments runs through."""

from __future__ import annotations

import inspect
import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from typing import Any, cast

from cgt.base.errors import InputError, TooLarge
from cgt.base.words import count, quote, whole_number
from cgt.boards.censuses import census, is_census
from cgt.model.catalogue import catalogue, listed_entry
from cgt.model.either_side import impartial_version
from cgt.model.entry import Entry
from cgt.model.game import Game

Builder = Callable[..., Game]
Arguments = tuple[Any, ...]

MAX_ARGUMENTS = 100
MAX_RANGE = 10**18
_MOST_SPELT_OUT = 1_000_000
_RANGE = re.compile(r"((?:^-)?[0-9]+)\.\.(-?[0-9]+)(?:\.\.([0-9]+))?")


@dataclass(frozen=True)
class Named:
    """A game of the catalogue, set up from arguments as the command line gives them."""

    name: str
    options: tuple[tuple[str, Any], ...] = ()

    @property
    def entry(self) -> Entry[Any]:
        """How the game is set up."""
        return catalogue(self.name)

    @property
    def is_impartial_version(self) -> bool:
        """Whether either player may make either side's moves."""
        return ("impartial", True) in self.options

    def __call__(self, *arguments: Any) -> Game:
        texts = [str(given) if type(given) is int else given for given in arguments]
        options = {key: given for key, given in self.options if key != "impartial"}
        position: Any = self.entry.position(*texts, **options)
        made: Game = impartial_version(position) if self.is_impartial_version else position
        return made


@dataclass(frozen=True)
class Own(Named):
    """The same, for a game from a user's file. Its code goes with it to the workers."""

    described: Any = None

    @property
    def entry(self) -> Entry[Any]:
        return cast("Entry[Any]", self.described)


def builder(game: str | Builder, arguments: int) -> Builder:
    """What makes a position of the game, once it is seen to take this many arguments."""
    if isinstance(game, str):
        game = Named(catalogue(game).name)
    if isinstance(game, Game) or not callable(game):
        raise InputError(
            f"{quote(repr(game))} is not a game. Give the game itself and then its ranges, "
            "as in (cgt.Pompoms, range(1, 10), range(1, 10))."
        )
    if arguments > MAX_ARGUMENTS:
        raise TooLarge(f"A family of positions can have at most {MAX_ARGUMENTS} arguments.")
    if isinstance(game, Named):
        entry = game.entry
        if entry.bare and not entry.takes(arguments):
            entry.position(*[""] * arguments)  # raises the game's own message
    elif (signature := signature_of(game)) is not None:
        try:
            signature.bind(*range(arguments))
        except TypeError as error:
            given = count(arguments, "argument")
            raise InputError(f"{name_of(game)} cannot take {given}: {error}.") from None
    return game


def signature_of(game: Builder) -> inspect.Signature | None:
    """The game's parameters, if Python can tell."""
    try:
        return inspect.signature(game)
    except (TypeError, ValueError):
        return None


def entry_for(game: Builder) -> Entry[Any] | None:
    """The game's entry in the catalogue, if it is one of ours."""
    if isinstance(game, Named):
        return None if isinstance(game, Own) or game.is_impartial_version else game.entry
    return listed_entry(game)


def name_of(game: Builder) -> str:
    """The game's name in the catalogue, or else in Python."""
    if isinstance(game, Named):
        return f"impartial-{game.name}" if game.is_impartial_version else game.name
    entry = entry_for(game)
    return entry.name if entry else str(getattr(game, "__name__", "game"))


def axis(given: Any) -> Iterable[Any]:
    """The values of one argument. Text may hold ranges; what is no collection stays fixed.

    `trees:9` and `graphs:7` are streams of boards.

    >>> axis("1..9..2"), axis("grid:2x3..4"), axis(7)
    (range(1, 10, 2), ['grid:2x3', 'grid:2x4'], [7])
    """
    if isinstance(given, str):
        return census(given) if is_census(given) else _axis_of_text(given)
    if isinstance(given, Mapping) or is_graph(given) or not isinstance(given, Iterable):
        return [given]
    if isinstance(given, range):
        if given[MAX_RANGE:]:
            raise TooLarge(f"A range can hold at most {MAX_RANGE:,} numbers.")
        return given
    if isinstance(given, Set):  # the order of a set differs from one run to the next
        return sorted(given, key=lambda x: (0, x) if isinstance(x, int) else (1, repr(x)))
    if isinstance(given, Iterator):
        return given
    return given.tolist() if hasattr(given, "tolist") else list(given)


def is_graph(given: Any) -> bool:
    """Whether this is a networkx graph, without importing networkx."""
    return hasattr(given, "adjacency") and hasattr(given, "nodes")


def _axis_of_text(text: str) -> Sequence[Any]:
    if whole := _RANGE.fullmatch(text.strip()):
        return _range(whole)
    if re.fullmatch(r"0|-?[1-9][0-9]{0,99}", text):
        return [int(text)]
    if re.fullmatch(r"[0-9]*\.\.\.?[0-9]+|[0-9]+\.\.\.?|[0-9]+[-:][0-9]+", text):
        raise InputError(f"{quote(text)} is not a range. Write both ends with two dots: 1..20.")
    texts, done = [""], 0
    for found in _RANGE.finditer(text):
        numbers = _range(found)
        if len(texts) * len(numbers) > _MOST_SPELT_OUT:
            raise TooLarge(f"{quote(text)} stands for more than {_MOST_SPELT_OUT:,} arguments.")
        texts = [f"{head}{text[done : found.start()]}{n}" for head in texts for n in numbers]
        done = found.end()
    return [head + text[done:] for head in texts]


def _range(found: re.Match[str]) -> range:
    first, last = (whole_number(end, "An end of a range", -(10**1000)) for end in found.group(1, 2))
    step = whole_number(found[3] or 1, "The step of a range", least=1)
    if last < first:
        raise InputError(f"The range {quote(found[0])} is empty. Put the smaller number first.")
    if (last - first) // step >= MAX_RANGE:
        raise TooLarge(f"A range can hold at most {MAX_RANGE:,} numbers.")
    return range(first, last + 1, step)


def size(axes: Sequence[Iterable[Any]]) -> int | None:
    """How many combinations there are, unless one axis is a stream."""
    lengths = [len(values) for values in axes if isinstance(values, Sequence)]
    return math.prod(lengths) if len(lengths) == len(axes) else None


def combinations(axes: Sequence[Iterable[Any]]) -> Iterator[Arguments]:
    """Every combination, the last axis fastest, holding none but the present one.

    A stream can be read only once, so it is kept in memory if an earlier axis varies.

    >>> list(combinations([range(2), iter("xy")]))
    [(0, 'x'), (0, 'y'), (1, 'x'), (1, 'y')]
    """
    found: Iterator[Arguments] = iter([()])
    for place, values in enumerate(axes):
        if isinstance(values, Iterator) and size(axes[:place]) != 1:
            values = list(values)
        found = _extended(found, values)
    return found


def _extended(heads: Iterator[Arguments], values: Iterable[Any]) -> Iterator[Arguments]:
    return ((*head, value) for head in heads for value in values)
