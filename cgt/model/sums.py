"""Sums: several games side by side. A turn is one move in one of them."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from numbers import Rational
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from cgt.base.errors import AmbiguousMove, IllegalMove, InputError, TooLarge
from cgt.base.words import listing, quote
from cgt.model.claims import parts_of, position_key
from cgt.model.functions import FunctionPosition
from cgt.model.game import Game, Move
from cgt.model.impartial import ImpartialFunction, ImpartialGame
from cgt.model.partizan import LEFT, PartizanGame
from cgt.model.titles import title_of

if TYPE_CHECKING:
    from cgt.values import Value

MOST_COPIES = 10_000


class PartMove(NamedTuple):
    """A move in one part of a sum, written `2:E3`. Parts count from 1."""

    part: int
    move: Move

    def __repr__(self) -> str:
        return f"{self.part}:{self.move}"


@dataclass(frozen=True, slots=True, repr=False)
class Sum(ImpartialGame):
    """A sum of impartial games."""

    parts: tuple[ImpartialGame, ...]

    @property
    def loopy(self) -> bool:
        return any(part.loopy for part in self.parts)

    def options(self) -> Iterator[tuple[PartMove, Sum]]:
        for index, part in enumerate(self.parts):
            for move, option in part.options():
                yield PartMove(index + 1, move), Sum(_with(self.parts, index, option))

    def step(self, text: str) -> tuple[PartMove, Self]:
        move, option = _read_part_move(self.parts, text)
        return move, type(self)(_with(self.parts, move.part - 1, option))

    def key(self) -> Hashable:
        return frozenset(Counter(map(position_key, summands(self))).items())

    def components(self) -> Iterator[ImpartialGame]:
        for part in self.parts:
            yield from parts_of(part)

    def __repr__(self) -> str:
        return " + ".join(map(repr, self.parts))

    def __str__(self) -> str:
        return " + ".join(map(title_of, self.parts))


@dataclass(frozen=True, slots=True, repr=False)
class ValueGame(PartizanGame):
    """A bare value as a part of a sum. A move is written as the option that it reaches."""

    value: Value | Any  # a `LoopyValue` only where `loopy` says so
    turn: int = LEFT

    @property
    def loopy(self) -> bool:
        return hasattr(self.value, "onside")

    def options_for(self, side: int) -> Iterator[tuple[Move, ValueGame]]:
        for option in self.value.left_options if side == LEFT else self.value.right_options:
            yield option, ValueGame(option, 1 - side)

    def __repr__(self) -> str:
        return f"value({str(self.value)!r})"

    def __str__(self) -> str:
        return str(self.value)


@dataclass(frozen=True, slots=True, repr=False)
class PartizanSum(PartizanGame):
    """A sum with a partizan part. The sum says whose turn it is; its parts' turns are Left's."""

    parts: tuple[ImpartialGame | PartizanGame, ...]
    turn: int = LEFT

    def __post_init__(self) -> None:
        object.__setattr__(self, "parts", tuple(facing(part, LEFT) for part in self.parts))

    @property
    def players(self) -> tuple[str, str]:  # type: ignore[override]
        """The players' names in the parts, such as Blue and Red, if the parts agree on them."""
        partizan = (part for part in self.parts if isinstance(part, PartizanGame))
        names = {part.players for part in partizan if not isinstance(part, ValueGame)}
        return names.pop() if len(names) == 1 else PartizanGame.players

    @property
    def loopy(self) -> bool:
        return any(part.loopy for part in self.parts)

    def options_for(self, side: int) -> Iterator[tuple[PartMove, PartizanSum]]:
        for index, part in enumerate(self.parts):
            for move, option in facing(part, side).options():
                after = PartizanSum(_with(self.parts, index, option), 1 - side)
                yield PartMove(index + 1, move), after

    def step(self, text: str) -> tuple[PartMove, Self]:
        move, option = _read_part_move(tuple(facing(p, self.turn) for p in self.parts), text)
        return move, type(self)(_with(self.parts, move.part - 1, option), 1 - self.turn)

    def key(self) -> Hashable:
        return frozenset(Counter(map(position_key, summands(self))).items())

    def components(self) -> Iterator[Game]:
        for part in self.parts:
            yield from parts_of(part)

    def __repr__(self) -> str:
        total = " + ".join(map(repr, self.parts))
        return f"({total}).with_turn({('left', 'right')[self.turn]!r})"

    def __str__(self) -> str:
        return " + ".join(map(title_of, self.parts))


@dataclass(frozen=True, slots=True, repr=False)
class Negative(PartizanGame):
    """-G: each player has the other's moves. It says whose turn it is; the turn of G is Left's."""

    game: PartizanGame
    turn: int = LEFT

    def __post_init__(self) -> None:
        object.__setattr__(self, "game", self.game.with_turn(LEFT))

    @property
    def players(self) -> tuple[str, str]:  # type: ignore[override]
        return self.game.players

    @property
    def loopy(self) -> bool:
        return self.game.loopy

    def options_for(self, side: int) -> Iterator[tuple[Move, PartizanGame]]:
        for move, option in self.game.options_for(1 - side):
            yield move, negative(option).with_turn(1 - side)

    def step(self, text: str) -> tuple[Move, Any]:
        move, option = self.game.with_turn(1 - self.turn).step(text)
        return move, negative(option).with_turn(1 - self.turn)

    def key(self) -> Hashable:
        return position_key(self.game)

    def components(self) -> Iterator[Game]:
        return map(negative, parts_of(self.game))

    def __repr__(self) -> str:
        return f"-{self.game!r}" if self.turn == LEFT else f"(-{self.game!r}).with_turn('right')"

    def __str__(self) -> str:
        return f"-({title_of(self.game)})"


def negative(game: Any) -> Any:
    """`-game`, with the same player to move. An impartial game is its own negative."""
    if isinstance(game, ImpartialGame):
        return game
    if isinstance(game, PartizanSum):
        return PartizanSum(tuple(map(negative, game.parts)), game.turn)
    if isinstance(game, ValueGame):
        return ValueGame(-game.value, game.turn)
    if isinstance(game, Negative):
        return game.game.with_turn(game.turn)
    return Negative(game, game.turn)


def subtract(first: Any, second: Any) -> Any:
    """`first - second`."""
    minuend, subtrahend = _as_game(first), _as_game(second)
    if minuend is None or subtrahend is None:
        return NotImplemented
    return add(minuend, negative(subtrahend))


def multiple(game: Any, times: int) -> Any:
    """`times * game`: the sum of so many copies, or of negatives."""
    if abs(times) > MOST_COPIES:
        raise TooLarge(f"A multiple of a position can have at most {MOST_COPIES:,} copies.")
    term = game if times >= 0 else negative(game)
    parts: Any = (term.parts if isinstance(term, Sum | PartizanSum) else (term,)) * abs(times)
    if len(parts) > 100 * MOST_COPIES:
        raise TooLarge(f"A sum can have at most {100 * MOST_COPIES:,} parts.")
    if abs(times) == 1:
        return term
    if not times:
        return _as_game(0)
    return Sum(parts) if isinstance(game, ImpartialGame) else PartizanSum(parts, game.turn)


def summands(game: Game) -> Iterator[Game]:
    """The parts of a sum and of sums within it. Unlike components, these hold in misère play."""
    if isinstance(game, Sum | PartizanSum):
        for part in game.parts:
            yield from summands(part)
    else:
        yield game


def terms_of(game: Game) -> tuple[Game, ...]:
    """The positions that were added to make a sum; none if this is not one."""
    return game.parts if isinstance(game, Sum | PartizanSum) else ()


def rules_of(game: Any) -> set[Any]:
    """The decorated functions and the classes that a position's parts belong to."""
    if isinstance(game, Sum | PartizanSum):
        return set().union(*map(rules_of, game.parts))
    if isinstance(game, Negative):
        return rules_of(game.game)
    return {game.rule if isinstance(game, FunctionPosition) else type(game)}


def add(first: Any, second: Any) -> Any:
    """`first + second`. The first partizan game among them says who is to move."""
    if type(first) is int and first == 0:  # so that the built-in sum() works
        return second
    if type(first) is ImpartialFunction is type(second):  # A rule may list very many of these.
        return Sum((first, second))
    terms = [_as_game(first), _as_game(second)]
    if None in terms:
        return NotImplemented
    parts: list[Any] = []
    for term in terms:
        parts += term.parts if isinstance(term, Sum | PartizanSum) else [term]
    if all(isinstance(part, ImpartialGame) for part in parts):
        return Sum(tuple(parts))
    turns = (t.turn for t in terms if isinstance(t, PartizanGame) and type(t) is not ValueGame)
    return PartizanSum(tuple(parts), next(turns, LEFT))


def _as_game(term: Any) -> Any:
    if isinstance(term, ImpartialGame | PartizanGame):
        return term
    if isinstance(term, Game):
        raise InputError(
            f"{term} cannot be part of a sum: only games in which whoever cannot move loses can."
        )
    return value_game(term)


def value_game(term: Any) -> ValueGame | None:
    """A value or a number as a position, or None if this is neither."""
    from cgt.values import Value, value

    if isinstance(term, Value | Rational):
        number: Any = term
        return ValueGame(value(number))
    from cgt.values import loopy, misere

    if isinstance(term, loopy.LoopyValue) and term.has_options:
        return ValueGame(term)
    if isinstance(term, loopy.LoopyValue | loopy.InfiniteNimber | misere.MisereValue):
        raise InputError(
            f"The value {quote(term)} cannot be played as a position. Add it to the value of the "
            "other game, which solve gives with ask='value', and look at the sum's outcome."
        )
    return None


def facing(part: Any, side: int) -> Any:
    """The position with this side to move, if the sides have different moves."""
    return part.with_turn(side) if isinstance(part, PartizanGame) else part


def options_for(part: Game, side: int) -> Iterable[tuple[Move, Any]]:
    """The moves of one side, whoever's turn it is."""
    return part.options_for(side) if isinstance(part, PartizanGame) else part.options()


def _with(parts: tuple[Any, ...], index: int, part: Any) -> tuple[Any, ...]:
    return (*parts[:index], part, *parts[index + 1 :])


def _read_part_move(parts: tuple[Game, ...], text: str) -> tuple[PartMove, Game]:
    """Read `2:E3`, or plain `E3` if that is legal in one part only."""
    if named := re.fullmatch(r"([0-9]{1,6})\s*:(.*)", text, re.DOTALL):
        number = int(named[1])
        if not 1 <= number <= len(parts):
            raise IllegalMove(f"There is no part {number}: the parts are 1 to {len(parts)}.")
        move, option = parts[number - 1].read(named[2])
        return PartMove(number, move), option
    fits = []
    for number, part in enumerate(parts, 1):
        try:
            move, option = part.read(text)
        except InputError:
            continue
        fits.append((PartMove(number, move), option))
    if len(fits) > 1:
        raise AmbiguousMove(f"{quote(text)} could mean {listing(move for move, _ in fits)}.")
    if not fits:
        raise IllegalMove(
            f"{quote(text)} is not a legal move in any part. "
            "Write the part's number, a colon and the move, as in 2:E3."
        )
    return fits[0]
