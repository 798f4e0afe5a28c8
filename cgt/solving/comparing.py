"""Comparing games: G >= H exactly when Right, moving first, loses G - H."""

from __future__ import annotations

from numbers import Rational
from typing import Any, cast

from cgt.base.errors import InputError
from cgt.base.limits import limits
from cgt.base.words import quote
from cgt.model.cache import Cache, Scratch
from cgt.model.game import Game
from cgt.model.partizan import LEFT, RIGHT
from cgt.model.summand import Summand
from cgt.model.sums import PartizanSum, subtract
from cgt.model.task import PartizanTask
from cgt.solving.audit import audited
from cgt.solving.methods import work_on
from cgt.values import Value
from cgt.values.loopy import LoopyValue
from cgt.values.notations import value

_RELATIONS = {(False, False): "=", (True, False): ">", (False, True): "<", (True, True): "||"}


def compare(
    first: Any,
    second: Any,
    *,
    time_limit: float | None = None,
    memory_limit: float | None = None,
    cache: Cache | None = None,
) -> str:
    """How two games compare in normal play: "=", ">", "<", or "||" if they are confused.

    Each is a position, a value, its notation or a number. The answer comes from who wins their
    difference, so a game of your own needs no canonical form. At a limit, raises `LimitReached`.

    >>> import cgt
    >>> cgt.compare(cgt.Domineering(2, 2), 2), cgt.compare(cgt.Nim(1), "^")
    ('<', '||')
    """
    games = [value(game) if isinstance(game, str) else game for game in (first, second)]
    cache = Scratch() if cache is None else cache
    if any(map(_is_loopy, games)):
        with limits(time_limit, memory_limit), cache.serving(tuple(games)) as served:
            g, h = (_loopy_value(game, served) for game in games)
            return _RELATIONS[not g <= h, not g >= h]
    difference = subtract(*games)
    if difference is NotImplemented:
        raise InputError(
            f"{quote(repr(first))} and {quote(repr(second))} cannot be compared. Give two "
            "positions or values, such as cgt.Nim(3) and cgt.value('*3')."
        )
    with limits(time_limit, memory_limit), cache.serving(difference) as served:
        return _RELATIONS[_wins(difference, LEFT, served), _wins(difference, RIGHT, served)]


def equal(first: Any, second: Any, **choices: Any) -> bool:
    """Whether two games are equal: either can stand for the other in any sum, in normal play.

    `==` asks instead whether two positions are the same one. The keywords are those of `compare`.

    >>> import cgt
    >>> cgt.equal(cgt.Nim(1, 2), cgt.Nim(3)), cgt.Nim(1, 2) == cgt.Nim(3)
    (True, False)
    """
    return compare(first, second, **choices) == "="


def ordered(lesser: object, greater: object, strictly: bool) -> Any:
    """`lesser <= greater`, or `lesser < greater`."""
    if _is_loopy(lesser) or _is_loopy(greater):
        return compare(lesser, greater) in (("<",) if strictly else ("<", "="))
    difference, cache = subtract(greater, lesser), Scratch()
    if difference is NotImplemented:
        return NotImplemented
    with limits():
        if _wins(difference, RIGHT, cache):
            return False
        return not strictly or _wins(difference, LEFT, cache)


def _is_loopy(game: object) -> bool:
    return isinstance(game, LoopyValue) or (isinstance(game, Game) and game.loopy)


def _loopy_value(game: Any, cache: Cache) -> Value | LoopyValue:
    """With cycles G - G need not be 0, so it takes values to compare games."""
    from cgt.solving.loopy.partizan import value_of

    if isinstance(game, Summand) and isinstance(game, Game):
        task = PartizanTask(cache=cache)
        with audited(game, task):
            return value_of(game, task)
    if not isinstance(game, Value | LoopyValue | Rational):
        raise InputError(f"{quote(repr(game))} cannot be compared with a loopy game.")
    return game if isinstance(game, LoopyValue) else Value(cast(Value, game))


def _wins(game: Any, side: int, cache: Cache) -> bool:
    position = PartizanSum(game.parts, side)
    task = PartizanTask(frozenset({"result"}), explicit=True, cache=cache)
    with audited(position, task):
        return work_on(position, task).result == "win"
