"""The systems for any game. They ask the rules for the options, and for nothing cleverer.

A proof runs from the start downwards. A line that rests on a later claim says, through the rules,
what that claim is about, so the file holds no position and only the open claims are in memory.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterator
from typing import Any, Generic, NamedTuple, TypeVar

from cgt.certificates.claims import (
    AT_LEAST,
    FIRST,
    System,
    Values,
    below,
    implies,
    misshapen,
    shown,
    sum_relation,
)
from cgt.certificates.format import Fault, Line
from cgt.model.game import Game, watched
from cgt.model.kinds import kind_of
from cgt.model.partizan import LEFT
from cgt.model.subclasses import hidden_key
from cgt.model.sums import PartizanSum, Sum, facing
from cgt.values import Value, value

WIN, DRAW, LOSS = 1, 0, -1
D = TypeVar("D")


def parts_of(position: Any) -> tuple[Game, ...]:
    """The parts of what is a sum by construction; else none. A subclass may have other rules."""
    return position.parts if type(position) in (Sum, PartizanSum) else ()


def identity(position: Game) -> Hashable:
    """Equal only for the very same position. A game's `key` has no say in it."""
    if parts := parts_of(position):
        return type(position), position.mover, *map(identity, parts)
    return type(position), position, hidden_key(position)


def named_options(position: Game) -> Iterator[tuple[str, Game]]:
    """The options, under names that differ: a second move written `x` is called `x #2`."""
    seen: Counter[str] = Counter()
    for move, option in watched(position.options(), position):
        name = text = _text(move)
        while seen[name]:
            seen[text] += 1
            name = f"{text} #{seen[text]}"
        seen[name] += 1
        yield name, option


def _text(move: Any) -> str:
    """A move as the rules write it, but with sets in an order that every process agrees on."""
    if type(move) is frozenset:
        return f"{{{', '.join(sorted(map(_text, move)))}}}"
    return f"({', '.join(map(_text, move))})" if type(move) is tuple else str(move)


def _option(position: Game, move: str) -> Game:
    for name, option in named_options(position):
        if name == move:
            return option
    raise Fault(f"{shown(move)} is not a legal move in {position}.")


def _answered(position: Game, answers: dict[str, Any]) -> Iterator[tuple[Game, Any]]:
    """Every option, with the claim that answers it."""
    unused = dict(answers)
    for name, option in named_options(position):
        if name not in unused:
            raise Fault(f"the move {shown(name)} in {position} has no answer.")
        yield option, unused.pop(name)
    if unused:
        raise Fault(f"{shown(next(iter(unused)))} is not a legal move in {position}.")


class _Debts(Generic[D]):
    """The claims that lines have rested on and that are still to come, and what each must show."""

    def __init__(self) -> None:
        self._open: dict[int, tuple[Game, set[D]]] = {}
        self._next = 0

    def add(self, claim: Any, position: Game, demand: D) -> None:
        if below(claim, 1 << 63, "claim") < self._next:
            raise Fault(f"claim {claim} is not a later one. A line can rest only on those.")
        known, demands = self._open.setdefault(claim, (position, set()))
        if known is not position and identity(known) != identity(position):
            raise Fault(f"claim {claim} is about another position than {position!r}.")
        demands.add(demand)

    def take(self) -> tuple[Game, set[D]]:
        if self._next not in self._open:
            raise Fault(f"no earlier line rests on this one, which is claim {self._next}.")
        self._next += 1
        return self._open.pop(self._next - 1)

    def finish(self) -> None:
        if self._open:
            raise Fault(f"claim {min(self._open)} is used, but it has no line.")


class Promise(NamedTuple):
    """That a player gets at least some result."""

    to_move: bool  # whether it is that player's turn
    least: int

    def after(self, position: Game, option: Game) -> Promise:
        again = kind_of(position).moves_again(position, option)
        return self if again else Promise(not self.to_move, self.least)


def promises(result: str) -> list[Promise]:
    """What claim 0, and for a draw claim 1, must show of the start."""
    if result == "draw":
        return [Promise(True, DRAW), Promise(False, DRAW)]
    return [Promise(result == "win", WIN)]


def final_result(position: Game, misere: bool) -> int:
    """The result for the player to move, who has no move."""
    result = kind_of(position).ending(position)
    return -result if misere else result


class Plays(System):
    """A strategy, played out to the end of the game."""

    name = "plays"

    def __init__(self, start: Game, result: str, misere: bool) -> None:
        if kind_of(start).has_total:
            raise Fault(f"nobody wins {start}, so its certificate must prove a margin.")
        self._misere = misere
        self._promise(start, promises(result))

    def _promise(self, start: Game, first_claims: list[Promise]) -> None:
        self._debts = _Debts[Promise]()
        for claim, promise in enumerate(first_claims):
            self._debts.add(claim, start, promise)

    def _ending(self, position: Any) -> int:
        return final_result(position, self._misere)

    def read(self, line: Line) -> None:
        position, demands = self._debts.take()
        if len(demands) > 1:
            raise Fault("this claim is used for two different players or results.")
        promise = demands.pop()
        match line:
            case ["move", str(move), claim] if promise.to_move:
                option = _option(position, move)
                self._debts.add(claim, option, promise.after(position, option))
            case ["answers", dict(answers)] if answers and not promise.to_move:
                for option, claim in _answered(position, answers):
                    self._debts.add(claim, option, promise.after(position, option))
            case ["over"]:
                if next(named_options(position), None):
                    raise Fault(f"the game is not over in {position}.")
                result = self._ending(position)
                if (result if promise.to_move else -result) < promise.least:
                    raise Fault(f"the game ends in {position} with a worse result than is claimed.")
            case ["move", str(), _] | ["answers", dict()]:
                raise Fault(f"this inference is not for the player to move in {position}.")
            case _:
                raise misshapen(line, self.name)

    def finish(self) -> None:
        self._debts.finish()


class Margins(Plays):
    """Two strategies in a game for points: each player can finish at least as well as is said."""

    name = "margins"

    def __init__(self, start: Game, result: str, margin: Any) -> None:
        if type(margin) is not int or not kind_of(start).for_points:
            raise Fault('margins need a game for points, and a whole number as the "margin".')
        if result != result_of_margin(start, margin):
            raise Fault(f"the result {shown(result)} does not go with a margin of {margin}.")
        self._promise(start, margin_promises(margin))

    def _ending(self, position: Any) -> int:
        return kind_of(position).lead(position)


def margin_promises(margin: int) -> list[Promise]:
    """What claims 0 and 1 must show of the start."""
    return [Promise(True, margin), Promise(False, -margin)]


def result_of_margin(start: Game, margin: int) -> str:
    """The result that a margin gives the player to move."""
    return kind_of(start).reported("win" if margin > 0 else "loss" if margin < 0 else "draw")


class Bounds(System):
    """Lower bounds for the winner, in a game that whoever cannot move loses."""

    name = "bounds"

    def __init__(self, start: Game, result: str, misere: bool) -> None:
        if not kind_of(start).last_move_wins or misere or result == "draw":
            raise Fault("bounds prove only a win or a loss, where whoever cannot move loses.")
        self._winner = start.mover if result == "win" else 1 - start.mover
        self._values, self._debts = Values(), _Debts[tuple[str, Value]]()
        self._need(0, start, FIRST if result == "win" else AT_LEAST, value(0))

    def read(self, line: Line) -> None:
        match line:
            case ["value", list(lefts), list(rights)]:
                self._values.define(lefts, rights)
            case ["move", "|>", bound, str(move), claim]:
                option = _option(facing(self._take(FIRST, bound), self._winner), move)
                self._need(claim, option, AT_LEAST, self._values[bound])
            case ["answers", ">=", bound, dict(answers), list(claims)]:
                position = self._take(AT_LEAST, bound)
                for option, claim in _answered(facing(position, 1 - self._winner), answers):
                    self._need(claim, option, FIRST, self._values[bound])
                options = self._values.left_options(bound)
                if len(claims) != len(options):
                    raise Fault(
                        f"the bound has {len(options)} left options, and each needs a claim."
                    )
                for smaller, claim in zip(options, claims, strict=True):
                    self._need(claim, position, FIRST, smaller)
            case ["sum", ">=" | "|>" as relation, bound, list(parts)]:
                self._sum(self._take(relation, bound), relation, self._values[bound], parts)
            case _:
                raise misshapen(line, self.name)

    def finish(self) -> None:
        self._debts.finish()

    def _sum(self, position: Game, relation: str, bound: Value, parts: list[Any]) -> None:
        if len(games := parts_of(position)) != len(parts) or not games:
            raise Fault(f"{position} is not a sum of {len(parts)} games.")
        relations, total = [], value(0)
        for part, given in zip(games, parts, strict=True):
            match given:
                case [">=" | "|>" as part_relation, part_bound, claim]:
                    self._need(claim, part, part_relation, self._values[part_bound])
                    relations.append(part_relation)
                    total += self._values[part_bound]
                case _:
                    raise Fault(f"{shown(given)} is not a relation, a bound and a claim.")
        if not implies(sum_relation(relations), total, relation, bound):
            raise Fault("the bounds of the parts do not add up to the bound of the sum.")

    def _need(self, claim: Any, position: Game, relation: str, bound: Value) -> None:
        self._debts.add(claim, facing(position, LEFT), (relation, bound))

    def _take(self, relation: str, bound: Any) -> Game:
        position, demands = self._debts.take()
        if not all(implies(relation, self._values[bound], *demand) for demand in demands):
            raise Fault("this claim is weaker than an earlier line needs it to be.")
        return position
