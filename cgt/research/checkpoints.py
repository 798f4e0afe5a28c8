"""One long solve as a sweep over its first moves, so that it can resume and use many machines."""

from __future__ import annotations

import contextlib
import json
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, NamedTuple

from cgt.base.bits import mex
from cgt.base.errors import InputError, LimitReached, TooLarge
from cgt.base.files import FilePath
from cgt.base.limits import limits
from cgt.base.words import quote
from cgt.model.catalogue import listed_entry
from cgt.model.claims import CLAIMS, Uses, claims_of, position_key, recording
from cgt.model.entry import is_built_in
from cgt.model.fingerprints import fresh_reading
from cgt.model.game import Game, Move
from cgt.model.impartial import ImpartialGame, impartial
from cgt.model.kinds import kind_of
from cgt.model.partizan import PartizanGame
from cgt.model.solution import Solution
from cgt.model.sums import PartizanSum, Sum
from cgt.model.task import MOST_MOVES, Result
from cgt.research.sweeps import migration, records, resuming
from cgt.research.sweeps.batches import Case, Job
from cgt.research.sweeps.identity import Identity
from cgt.research.sweeps.journal import Journal
from cgt.research.sweeps.progress import Bar
from cgt.research.sweeps.scheduling import batches
from cgt.research.sweeps.workers import workers
from cgt.solving import solve
from cgt.solving.audit import audited
from cgt.values import Value, value

MOST_FIRST_MOVES = 100_000
_GLANCE_SECONDS = 1.0  # for the solver to say which moves look best
_NO_MOVES = impartial(lambda _: [])
_OPPOSITE: dict[str, Result] = {"win": "loss", "draw": "draw", "loss": "win", "total": "total"}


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
    own_parts: list[Game] = []
    described = _described(position, own_parts)
    rules = fresh_reading(own_parts)  # before they run, and perhaps fill a memo of their own
    split = _Split(position, ask, misere, plain=method == "search")
    question = {"ask": ["value" if split.by_value else "result"], "misere": misere}
    options = question | {"method": method, "time_limit": None, "memory_limit": memory_limit}
    if not split.cases:
        return Progress(solve(position, ask=ask, misere=misere, method=method), 0, 0, 0)
    solve(_NO_MOVES(0), method=method, memory_limit=memory_limit)  # A bad choice is refused once.
    entry, moves = listed_entry(position), [arguments for _, arguments in split.cases]
    drops_claims = method == "search" and any(map(claims_of, own_parts))
    identity = Identity.of(
        entry.name if entry else "game",
        rules,
        [described, moves, question, drops_claims],
        migration.name_of_checkpoint(position, moves, question),
    )
    job = Job(identity.name, identity.game, _Options(split.positions), options)

    stopped, resumed = None, 0
    with contextlib.ExitStack() as stack:
        stack.enter_context(limits(time_limit))
        journal = stack.enter_context(contextlib.closing(Journal(path, identity, retry=True)))
        on = stack.enter_context(workers(jobs, None, scheduler))
        bar = stack.enter_context(contextlib.closing(Bar(len(split.cases), progress)))
        try:
            remaining = resuming.remaining(journal, job, iter(split.cases), on, bar.say)
            job, resumed = replace(job, sweep=journal.name), journal.done
            split.note(journal.records())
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
    return Progress(split.solution(stopped), len(split.cases), len(split.solved), resumed)


def _described(position: Any, own_parts: list[Game]) -> list[Any]:
    """What tells built-in positions apart in every release. Any others are added to `own_parts`."""
    if isinstance(position, Sum | PartizanSum):
        return [*(_described(part, own_parts) for part in position.parts), position.mover]
    if not is_built_in(position):
        own_parts.append(position)
        return []
    return [repr(position), getattr(getattr(position, "board", None), "borders", None)]


def _key(option: Game) -> Hashable:
    # The key of a game for points leaves out the score so far.
    return option if kind_of(option).for_points else position_key(option), option.mover


class _Split:
    """A position's first moves, and what follows from those that have been solved."""

    def __init__(self, position: Game, ask: str | None, misere: bool, plain: bool) -> None:
        if kind_of(position).is_hidden:
            raise InputError("A game with hidden ships cannot be split into its first moves.")
        words = set((ask or "result").lower().replace(",", " ").split())
        if unknown := words - {"result", "moves", "value", "grundy", "margin", "total"}:
            raise InputError(
                f"{quote(min(unknown))} cannot be asked for with a checkpoint. "
                "Choose from result, moves and value."
            )
        kind_of(position).check_misere(misere)
        self._position, self._misere, self._all_moves = position, misere, "moves" in words
        has_value = not misere and "value" in kind_of(position).questions(position, misere)
        self.by_value = has_value and bool(words - {"result", "moves"})
        self.by_value |= self._all_moves and kind_of(position).for_points
        self.by_value |= kind_of(position).has_total
        if self.by_value and position.loopy:
            raise InputError("The value of a loopy game cannot be found move by move.")
        self._moves: list[_FirstMove] = []
        self.cases: list[Case] = []
        self.positions: tuple[Game, ...] = ()
        self._assumes: set[str] = set()
        self._list_moves(plain)
        self.solved: dict[int, records.Record] = {}
        self._unsolved: list[records.Record] = []
        self._won = False

    def _list_moves(self, plain: bool) -> None:
        position = self._position
        found: list[tuple[Game, Move, Game]] = []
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
            found += [(side, move, option) for move, option in listed]
        numbers = self._number_cases(found, plain)
        for (side, move, option), number in zip(found, numbers, strict=True):
            again = kind_of(position).moves_again(side, option)
            self._moves.append(_FirstMove(move, side is position, again, number))

    def _number_cases(self, found: list[tuple[Game, Move, Game]], plain: bool) -> list[int]:
        """Each move's case. Moves share one if their positions have equal keys."""
        options = [option for _, _, option in found]
        task = kind_of(self._position).task(misere=self._misere)
        with recording(Uses(allowed=True)) if plain else audited(self._position, task):
            claimed = list(map(_key, options))
        self._assumes.update(task.assumes)
        keys = list(map(_key, options)) if plain else claimed
        # Moves that only a claim would merge come last, so the others have the same numbers with
        # either method, and as in the files of earlier releases.
        leading = {key: place for place, key in reversed(list(enumerate(claimed)))}
        numbers: dict[Hashable, int] = {}
        positions = []
        for place in (*sorted(leading.values()), *range(len(options))):
            if keys[place] not in numbers:
                number = numbers[keys[place]] = len(numbers)
                self.cases.append((number, (number, str(found[place][1]))))
                positions.append(options[place])
        self.positions = tuple(positions)
        return [numbers[key] for key in keys]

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
                self._assumes.update(record.get("assumes") or ())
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
        listed = complete and (self.by_value or not kind_of(self._position).for_points)
        if isinstance(self._position, ImpartialGame):
            worth["outcome"] = {"win": "N", "loss": "P"}.get(result)
        return Solution(
            position=self._position,
            result=kind_of(self._position).reported(result),
            to_move=self._position.to_move,
            best_moves=best[:MOST_MOVES] if listed else None,
            more_moves=len(best) > MOST_MOVES if listed else None,
            suggested_moves=None if listed else best[:MOST_MOVES] or None,
            method="solving each first move",
            certainty=None if result == "unknown" else "proved",
            stopped=None if self.is_settled else stopped,
            misere=self._misere,
            assumes=[claim for claim in CLAIMS if claim in self._assumes] or None,
            **worth,
        )

    def _margin(self, first: _FirstMove) -> int:
        margin: int = self.solved[first.case]["margin"]
        return margin if first.keeps_turn else -margin

    def _worth(self) -> dict[str, Any]:
        """The attributes of the solution that say what the position is worth."""
        if kind_of(self._position).for_points:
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
