"""Alpha-beta in plain Python, with a table of bounds. Games with a goal or a score share it.

A position's *value* is for the player to move: `WIN`, `DRAW` or `LOSS`, or the points still to be
gained. Every search has a null window, so it only asks whether the value is at least some number,
and a few such searches close in on the value. This is Plaat's MTD(f).

An entry of the table is a value, or a pair of the least and the greatest that it can be.
"""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Generator, Hashable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Any, TypeAlias

from cgt.base.limits import checkpoint
from cgt.base.memory import collector_paused
from cgt.model.claims import position_key
from cgt.model.functions import unhashable
from cgt.model.game import Game, Move, watched
from cgt.search.core import DEEP, check_that_it_ends, cycle_in, freeing
from cgt.search.ordering import LOOKED_AT

Question: TypeAlias = tuple[Game, Hashable, float, float, float]
"""A position, its key, the value that is asked about, and the bounds that are known."""


class BoundSearch(ABC):
    """The answers that follow from `bound`, whether Python or compiled code finds it."""

    lead: Callable[[Any, int], int] | None = None
    """How many points a player is ahead by so far, in a game for points."""
    most: float = math.inf
    """No value is further from 0."""
    alternates = False
    """Whether every move passes the turn. If not, each position says who is to move."""

    @abstractmethod
    def bound(self, position: Game, wanted: float) -> float:
        """A lower bound of the value that is at least `wanted`, or an upper bound that is less."""

    def value(self, position: Game) -> int:
        """The value of a position."""
        low, high = -self.most, self.most
        guess = self.most if math.isfinite(self.most) else 0  # A win is the quickest to settle.
        while low < high:
            wanted = guess + 1 if guess == low else guess
            guess = self.bound(position, wanted)
            low, high = (guess, high) if guess >= wanted else (low, guess)
        return int(guess)

    def points(self, position: Game, option: Game) -> int:
        """What the move between two positions gains for its maker."""
        lead, mover = self.lead, position.mover
        return lead(option, mover) - lead(position, mover) if lead else 0

    def moves_reaching(self, position: Game, wanted: int) -> Iterator[Move]:
        """The moves by which the player to move gets at least this value, in the rules' order."""
        for move, option in position.options():
            checkpoint()
            needed = wanted - self.points(position, option)
            if not self.alternates and option.mover == position.mover:
                reaches = self.bound(option, needed) >= needed
            else:
                reaches = self.bound(option, 1 - needed) <= -needed
            if reaches:
                yield move


@dataclass
class AlphaBeta(BoundSearch):
    """The plain search. Only proved bounds enter `known`, so a limit spoils none."""

    known: dict[Hashable, Any]
    ending: Callable[[Any], int]
    """The value of a position that has no options."""
    lead: Callable[[Any, int], int] | None = None
    winner: Callable[[Any], int | None] | None = None
    """Who has won a position by reaching a goal. Such options are looked for first."""
    most: float = math.inf
    alternates: bool = False
    _history: tuple[dict[Move, int], dict[Move, int]] = field(
        default_factory=lambda: (defaultdict(int), defaultdict(int))
    )
    """For each player and move: how often it failed before a cutoff, less how often it gave one."""

    def bound(self, position: Game, wanted: float) -> float:
        key = position_key(position)
        entry = self.known.get(key, (-self.most, self.most))
        low, high = entry if type(entry) is tuple else (entry, entry)
        if low >= wanted or high < wanted:
            return low if low >= wanted else high  # type: ignore[no-any-return]
        path, stack = {key: position}, list[Any]()
        send, found = self._visit(position, key, wanted, low, high).send, None
        deep, steps = float(DEEP), 0
        with collector_paused(), freeing(stack, path):
            while True:
                steps += 1
                if not steps & 15:
                    checkpoint()
                    if len(path) > deep:
                        deep *= 1.3
                        check_that_it_ends(path)
                try:
                    question = send(found)  # type: ignore[arg-type]
                except StopIteration as finished:
                    found = finished.value
                    if not stack:
                        return found  # type: ignore[no-any-return]
                    send = stack.pop()
                    path.popitem()
                    continue
                option, key = question[:2]
                if key in path:
                    raise cycle_in(path, key, option)
                path[key] = option
                stack.append(send)
                send, found = self._visit(*question).send, None

    def _visit(
        self, position: Game, key: Hashable, wanted: float, low: float, high: float
    ) -> Generator[Question, float, float]:
        """`bound`, for a position whose value is known to lie from `low` to `high`."""
        known, lead, alternates = self.known, self.lead, self.alternates
        rest = iter(position._searched_options_())
        options = list(islice(rest, LOOKED_AT))
        if not options:
            value = known[key] = self.ending(position)
            return value
        mover = position.mover
        if self.winner is not None:
            for _, option in options:
                if self.winner(option) == mover:
                    known[key] = self.most
                    return self.most
        history, before = self._history[mover], lead(position, mover) if lead else 0
        try:
            options.sort(key=lambda option: history[option[0]])
        except TypeError:  # The moves cannot be hashed, so they go by their places in the list.
            options = [(place, option) for place, (_, option) in enumerate(options)]
        further = ((None, option) for _, option in watched(rest, position))
        best, unknown, failed = -math.inf, (-self.most, self.most), list[Move]()
        for move, option in options if len(options) < LOOKED_AT else chain(options, further):
            name = position_key(option)
            try:
                entry = known.get(name, unknown)
            except TypeError:
                raise unhashable(option) from None
            least, greatest = entry if type(entry) is tuple else (entry, entry)
            points = lead(option, mover) - before if lead else 0
            again = not alternates and option.mover == mover
            asked = wanted - points if again else points - wanted + 1
            found: float
            if least >= asked:
                found = least
            elif greatest < asked:
                found = greatest
            else:
                found = yield option, name, asked, least, greatest
            found = points + found if again else points - found
            if found >= wanted:
                history[move] -= 1
                for other in failed:
                    history[other] += 1
                known[key] = found if found >= high else (found, high)
                return found
            failed.append(move)
            if found > best:
                best = found
        known[key] = best if best <= low else (low, best)
        return best
