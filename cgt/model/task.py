"""A question about a position, and as much of the answer as has been found."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice
from typing import TYPE_CHECKING, Any, Final, Literal, TypeVar

from cgt.model.cache import Cache, Scratch
from cgt.model.game import Move
from cgt.model.working import Working

if TYPE_CHECKING:
    from cgt.values import Value
    from cgt.values.loopy import InfiniteNimber, LoopyValue
    from cgt.values.misere import MisereValue

T = TypeVar("T", bound="Task")
Result = Literal["win", "loss", "draw", "total", "unknown"]
MOST_MOVES = 100

WIN, DRAW, LOSS = 1, 0, -1
"""Results as numbers, so that the opponent's is the negative."""
RESULTS: dict[int, Result] = {WIN: "win", DRAW: "draw", LOSS: "loss"}
RESULT_NUMBERS = {result: number for number, result in RESULTS.items()}


@dataclass(eq=False, repr=False)
class Task:
    """Methods fill this in as they go, so that a limit keeps whatever is already known.

    A method records only what it has proved, unless it sets `estimated`. It may record more
    than was asked where that costs nothing; `solve` drops what an explicit `ask` left out.
    A kind of game with answers of its own has a subclass.

    >>> import cgt
    >>> task = cgt.ext.Task(ask=frozenset({"result"}))
    >>> task.needs("result"), task.needs("moves")
    (True, False)
    """

    ask: Final[frozenset[str]] = frozenset({"result", "moves"})  # also "value" and "length"
    explicit: Final[bool] = False  # whether the user chose `ask`; if not, a cheap value is welcome
    misere: Final[bool] = False
    plain: Final[bool] = False  # method="search"
    cache: Cache = field(default_factory=Scratch)

    result: Result | None = None
    best_moves: list[Move] | None = None
    more_moves: bool = False
    suggested_moves: list[Move] = field(default_factory=list)  # until `best_moves` are known
    unlisted: bool = False  # the best moves are out of reach, and no other method should try
    closed: bool = False  # whatever is still missing does not exist, or cannot be found
    length: int | None = None
    estimated: bool = False  # `best_moves` are suggestions; this ends the task
    methods: list[str] = field(default_factory=list)
    assumes: list[str] = field(default_factory=list)  # the user's claims; see `solving/audit.py`
    working: Working = field(default_factory=Working)

    @property
    def decided(self) -> bool:
        return self.result is not None

    @property
    def valued(self) -> bool:
        return False

    @property
    def wants_value(self) -> bool:
        """Whether a value that has been found belongs in the answer."""
        return not self.explicit or "value" in self.ask

    def needs(self, what: str) -> bool:
        """Whether "result", "moves", "value" or "length" was asked for and is still missing."""
        if what not in self.ask or self.estimated or self.closed:
            return False
        if what == "result":
            return not self.decided
        if what == "moves":
            return self.best_moves is None and not self.unlisted
        if what == "length":
            return self.length is None
        return not self.valued

    @property
    def finished(self) -> bool:
        return not any(map(self.needs, self.ask))

    def using(self, method: str) -> None:
        """Name the theorem or search at work, as it reads after "by"."""
        if method not in self.methods:
            self.methods.append(method)

    def set_moves(self, moves: Iterable[Move]) -> None:
        """Record the best moves, drawing no more from `moves` than can be listed."""
        found = list(islice(moves, MOST_MOVES + 1))
        self.best_moves, self.more_moves = found[:MOST_MOVES], len(found) > MOST_MOVES

    def related(self, kind: type[T], *ask: str) -> T:
        """A new task about a related position, with the same choices and cache."""
        return kind(frozenset(ask), True, self.misere, self.plain, self.cache)

    def attributes(self) -> dict[str, Any]:
        """The attributes of `Solution` that only this kind of game has."""
        return {}


@dataclass(eq=False, repr=False)
class ImpartialTask(Task):
    """The task for an impartial game, in which a solver can also record the Grundy value.

    >>> task = ImpartialTask()
    >>> task.set_grundy(3)
    >>> task.result
    'win'
    """

    grundy: int | None = None
    value: InfiniteNimber | MisereValue | None = None  # where there is no Grundy value

    @property
    def valued(self) -> bool:
        return self.grundy is not None or self.value is not None

    def set_grundy(self, grundy: int) -> None:
        """Record a Grundy value, and the result that follows from it."""
        self.grundy = grundy
        self.result = "win" if grundy else "loss"

    def attributes(self) -> dict[str, Any]:
        outcome = {"win": "N", "loss": "P", "draw": "D"}.get(self.result or "")
        found = {"outcome": outcome, "grundy": self.grundy if self.wants_value else None}
        if self.value is not None and self.wants_value:
            return {**found, "value": self.value}
        if self.grundy is None or "value" not in self.ask:
            return found
        from cgt.values import Value

        return {**found, "value": Value.nimber(self.grundy)}


@dataclass(eq=False, repr=False)
class PartizanTask(Task):
    """The task for a partizan game, in which a solver can also record the outcome and the value.

    >>> import cgt
    >>> task = PartizanTask()
    >>> task.value, task.outcome, task.result = cgt.value("1/2"), "L", "win"
    >>> task.needs("result")
    False
    """

    outcome: str | None = None
    value: Value | LoopyValue | None = None

    @property
    def valued(self) -> bool:
        return self.value is not None

    def attributes(self) -> dict[str, Any]:
        return {"outcome": self.outcome, "value": self.value if self.wants_value else None}
