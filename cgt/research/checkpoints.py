"""One long solve as a sweep over its first moves, so that it can resume and use many machines."""

from __future__ import annotations

import contextlib
import json
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple

from cgt.base.bits import mex
from cgt.base.errors import InputError, LimitReached, TooLarge
from cgt.base.files import FilePath
from cgt.base.limits import limits
from cgt.base.words import quote
from cgt.model.catalogue import listed_entry
from cgt.model.claims import position_key
from cgt.model.functions import FunctionPosition
from cgt.model.game import Game, Move
from cgt.model.goal import GoalGame
from cgt.model.hidden import HiddenGame
from cgt.model.impartial import ImpartialGame, impartial
from cgt.model.partizan import PartizanGame
from cgt.model.scoring import ScoringGame
from cgt.model.solution import Solution
from cgt.model.task import MOST_MOVES, Result
from cgt.research.sweeps import records
from cgt.research.sweeps.batches import Case, Job
from cgt.research.sweeps.identity import fingerprint
from cgt.research.sweeps.journal import Journal
from cgt.research.sweeps.progress import Bar
from cgt.research.sweeps.recheck import first_change
from cgt.research.sweeps.scheduling import batches
from cgt.research.sweeps.workers import workers
from cgt.solving import solve
from cgt.values import Value, value

MOST_FIRST_MOVES = 100_000
_GLANCE_SECONDS = 1.0  # for the solver to say which moves look best
_NO_MOVES = impartial(lambda _: [])
_OPPOSITE: dict[str, Result] = {"win": "loss", "draw": "draw", "loss": "win"}


class Progress(NamedTuple):
    """The answer so far, and how many of the cases it rests on."""

    solution: Solution
    cases: int
    solved: int
    resumed: int  # of those solved, how many were in the file at the start


class _FirstMove(NamedTuple):
    move: Move
    is_movers: bool  # A partizan value needs the other player's moves too.
    keeps_turn: bool
    case: int  # Moves to positions with equal keys share one.


@dataclass(frozen=True)
class _Options:
    """The game of the sweep. A case's arguments are its number and, for people, its move."""

    positions: tuple[Game, ...]

    def __call__(self, number: int, move: str) -> Game:
        return self.positions[number]


def solve_resumably(
    position: Game,
    path: FilePath,
    *,
    ask: str | None = None,
    misere: bool = False,
    method: str = "auto",
    time_limit: float | None = None,
    memory_limit: float | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: bool | None = None,
) -> Progress:
    """Solve the position after each first move, keep the results in a file, and resume from it.

    By default only the result is asked for, so the first winning move ends the work. The time
    limit is for this whole run, and the memory limit for each move.
    """
    split = _Split(position, ask, misere)
    question = {"ask": ["value" if split.by_value else "result"], "misere": misere}
    options = question | {"method": method, "time_limit": None, "memory_limit": memory_limit}
    if not split.cases:
        return Progress(solve(position, ask=ask, misere=misere, method=method), 0, 0, 0)
    solve(_NO_MOVES(0), method=method, memory_limit=memory_limit)  # A bad choice is refused once.
    entry = listed_entry(position)
    name = fingerprint(_described(position), [arguments for _, arguments in split.cases], question)
    job = Job(name, entry.name if entry else "game", _Options(split.positions), options)

    stopped = None
    with contextlib.ExitStack() as stack:
        stack.enter_context(limits(time_limit))
        journal = stack.enter_context(contextlib.closing(Journal(path, name, retry=True)))
        on = stack.enter_context(workers(jobs, None, scheduler))
        bar = stack.enter_context(contextlib.closing(Bar(len(split.cases), progress)))
        try:
            remaining = journal.remaining(
                iter(split.cases),
                lambda sample: None if entry else first_change(job, sample, on, bar.say),
            )
            with open(path, "rb") as file:
                split.note(line.record for line in records.lines(file, path))
            bar.start(journal.done)
            if not split.is_settled:
                cases = iter(split.best_first([case for case in remaining if case], method))
                for batch in stack.enter_context(
                    contextlib.closing(batches(job, cases, on, bar.say))
                ):
                    journal.write(batch.lines)
                    split.note(map(json.loads, batch.lines))
                    bar.update(len(split.solved))
                    if split.is_settled:
                        break
        except LimitReached as error:
            stopped = error.limit
    return Progress(split.solution(stopped), len(split.cases), len(split.solved), journal.done)


def _described(position: Any) -> Any:
    """What tells one position from another, with the code of a user's own rules."""
    if parts := getattr(position, "parts", None):
        return [*map(_described, parts), position.mover]
    rules = position.rule if isinstance(position, FunctionPosition) else type(position)
    return [rules, repr(position), getattr(getattr(position, "board", None), "borders", None)]


class _Split:
    """A position's first moves, and what follows from those that have been solved."""

    def __init__(self, position: Game, ask: str | None, misere: bool) -> None:
        if isinstance(position, HiddenGame):
            raise InputError("A game with hidden ships cannot be split into its first moves.")
        words = set((ask or "result").lower().replace(",", " ").split())
        if unknown := words - {"result", "moves", "value", "grundy", "margin"}:
            raise InputError(
                f"{quote(min(unknown))} cannot be asked for with a checkpoint. "
                "Choose from result, moves and value."
            )
        if misere and isinstance(position, ScoringGame):
            raise InputError("Games for points have no misère play.")
        self._position, self._misere, self._all_moves = position, misere, "moves" in words
        has_value = not misere and not isinstance(position, GoalGame)
        self.by_value = has_value and bool(words - {"result", "moves"})
        self.by_value |= self._all_moves and isinstance(position, ScoringGame)
        if self.by_value and position.loopy:
            raise InputError("The value of a loopy game cannot be found move by move.")
        self._moves: list[_FirstMove] = []
        self.cases: list[Case] = []
        self.positions: tuple[Game, ...] = ()
        self._list_moves()
        self.solved: dict[int, records.Record] = {}
        self._unsolved: list[records.Record] = []
        self._won = False

    def _list_moves(self) -> None:
        position = self._position
        numbers: dict[object, int] = {}
        options: list[Game] = []
        sides = [position]
        if self.by_value and isinstance(position, PartizanGame):
            sides.append(position.with_turn(1 - position.turn))
        for side in sides:
            listed = list(islice(side.options(), MOST_FIRST_MOVES + 1))
            if len(listed) > MOST_FIRST_MOVES:
                raise TooLarge(
                    f"A checkpoint can hold at most {MOST_FIRST_MOVES:,} first moves. "
                    "Solve this position without one."
                )
            for move, option in listed:
                again = isinstance(position, GoalGame | ScoringGame) and option.mover == side.mover
                # The key of a game for points leaves out the score so far.
                alike = option if isinstance(option, ScoringGame) else position_key(option)
                key = alike, option.mover
                if key not in numbers:
                    numbers[key] = len(options)
                    self.cases.append((len(options), (len(options), str(move))))
                    options.append(option)
                self._moves.append(_FirstMove(move, side is position, again, numbers[key]))
        self.positions = tuple(options)

    def best_first(self, cases: list[Case], method: str) -> list[Case]:
        """The order matters only where one winning move is enough."""
        if self.by_value or self._all_moves or method != "auto" or len(cases) < 2:
            return cases
        glance = solve(self._position, misere=self._misere, time_limit=_GLANCE_SECONDS)
        liked = [str(move) for move in glance.best_moves or glance.suggested_moves or []]
        numbers = {str(first.move): first.case for first in self._moves}
        ranks = {numbers.get(move): rank for rank, move in reversed(list(enumerate(liked)))}
        return sorted(cases, key=lambda case: ranks.get(case[0], len(liked)))

    def note(self, found: Iterable[records.Record]) -> None:
        for record in found:
            if record["error"] is None and not record["stopped"] and record["result"] != "unknown":
                self.solved[record["case"]] = record
            else:
                self._unsolved.append(record)
        self._won = any(self._result(first) == "win" for first in self._moves)

    @property
    def is_settled(self) -> bool:
        enough = self._won and not self.by_value and not self._all_moves
        return enough or len(self.solved) == len(self.cases)

    def _result(self, first: _FirstMove) -> str | None:
        """What a move of the player to move brings that player, if that is known."""
        if not first.is_movers or first.case not in self.solved:
            return None
        result: str = self.solved[first.case]["result"]
        return result if first.keeps_turn else _OPPOSITE[result]

    def solution(self, stopped: str | None) -> Solution:
        results = [(first.move, self._result(first)) for first in self._moves if first.is_movers]
        complete = len(self.solved) == len(self.cases)
        result: Result = "win" if self._won else "unknown"
        if complete and not self._won:
            result = "draw" if any(reached == "draw" for _, reached in results) else "loss"
        best = [move for move, reached in results if reached == result != "loss"]
        worth = self._worth() if complete and self.by_value else {}
        if "margin" in worth:
            best = [first.move for first in self._moves if self._margin(first) == worth["margin"]]
        if not self.is_settled and stopped is None:
            if failed := next((record for record in self._unsolved if record["error"]), None):
                raise InputError(f"After {quote(failed['arguments'][1])}: {failed['error']}")
            stopped = next((record["stopped"] for record in self._unsolved), None) or "time"
        listed = complete and (self.by_value or not isinstance(self._position, ScoringGame))
        if isinstance(self._position, ImpartialGame):
            worth["outcome"] = {"win": "N", "loss": "P"}.get(result)
        return Solution(
            position=self._position,
            result=result,
            to_move=self._position.to_move,
            best_moves=best[:MOST_MOVES] if listed else None,
            more_moves=len(best) > MOST_MOVES if listed else None,
            suggested_moves=None if listed else best[:MOST_MOVES] or None,
            method="solving each first move",
            certainty=None if result == "unknown" else "proved",
            stopped=None if self.is_settled else stopped,
            misere=self._misere,
            **worth,
        )

    def _margin(self, first: _FirstMove) -> int:
        margin: int = self.solved[first.case]["margin"]
        return margin if first.keeps_turn else -margin

    def _worth(self) -> dict[str, Any]:
        """The attributes of the solution that say what the position is worth."""
        if isinstance(self._position, ScoringGame):
            return {"margin": max(map(self._margin, self._moves))}
        if isinstance(self._position, ImpartialGame):
            grundy = mex({record["grundy"] for record in self.solved.values()})
            return {"grundy": grundy, "value": Value.nimber(grundy)}
        options: tuple[list[Value], list[Value]] = ([], [])
        for first in self._moves:
            side = self._position.mover if first.is_movers else 1 - self._position.mover
            options[side].append(value(self.solved[first.case]["value"]))
        worth = Value.of(*options)
        return {"value": worth, "outcome": worth.outcome}
