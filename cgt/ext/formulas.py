"""A `Formula` as a solver: it gives the value or the result, and the best moves follow."""

from __future__ import annotations

import contextlib
from collections.abc import Callable
from itertools import islice
from typing import Any

from cgt.base.errors import Declined, InputError, RulesError
from cgt.base.limits import checkpoint
from cgt.base.words import quote, whole_number
from cgt.model.entry import entry_of
from cgt.model.functions import FunctionPosition
from cgt.model.game import Game, Move
from cgt.model.hooks import Formula
from cgt.model.kinds import kind_of
from cgt.model.partizan import LEFT, RIGHT, PartizanGame, outcome_of, wins_first
from cgt.model.task import MOST_MOVES, ImpartialTask, PartizanTask, Task
from cgt.model.working import TooManyMoves
from cgt.solving.methods import work_on

Solve = Callable[[Any, Any], None]

MOST_OPTIONS = 100_000
"""So many options are looked at for best moves. A formula may be asked about a heap of 10**30."""
_OPPOSITE = {"win": "loss", "draw": "draw", "loss": "win"}


def in_turn(*solvers: Solve | None) -> Solve:
    """A solver that tries each of these until the task is finished."""

    def solve(position: Game, task: Task) -> None:
        for each in solvers:
            if each is not None and not task.finished:
                with contextlib.suppress(Declined):
                    each(position, task)

    return solve


def solver(formula: Formula) -> Solve:
    """The solver hook that applies a formula."""

    def solve(position: Game, task: Task) -> None:
        if task.misere == formula.misere and _apply(formula, position, task):
            task.using(formula.name)
            if task.needs("moves"):
                _find_moves(formula, position, task)

    return solve


def _apply(formula: Formula, position: Game, task: Task) -> bool:
    """Record what the formula says of a position. Returns False if it says nothing."""
    if formula.grundy:
        return _apply_grundy(formula, position, task)
    if formula.value:
        return _apply_value(formula, position, task)
    if kind_of(position).for_points or kind_of(position).is_hidden:
        raise RulesError(
            "A game for points or with hidden information needs a Solver, not a Formula."
        )
    task.result = _result(formula, position)
    if task.result and isinstance(task, PartizanTask) and isinstance(position, PartizanGame):
        left, right = (_result(formula, position.with_turn(side)) for side in (LEFT, RIGHT))
        task.outcome = outcome_of(left == "win", right == "win") if left and right else None
    return task.result is not None


def _apply_grundy(formula: Formula, position: Game, task: Task) -> bool:
    if not isinstance(task, ImpartialTask):
        raise RulesError(
            f"{quote(formula.name)} gives Grundy values, but the game is not impartial."
        )
    said = _called(formula.grundy, position)
    if said is not None:
        try:
            task.set_grundy(whole_number(said, "A Grundy value"))
        except InputError:
            raise _unfit(formula, position, said, "a whole number from 0 up") from None
    return said is not None


def _apply_value(formula: Formula, position: Game, task: Task) -> bool:
    from cgt.values import Value

    if not isinstance(task, PartizanTask):
        raise RulesError(f"{quote(formula.name)} gives values, but the game is not partizan.")
    said = _called(formula.value, position)
    if said is not None:
        try:
            value = Value(said)
        except (InputError, TypeError):
            raise _unfit(formula, position, said, "a value, such as 2 or '{1|-1}'") from None
        task.value, task.outcome = value, value.outcome
        task.result = "win" if wins_first(value.outcome, position.mover) else "loss"
    return said is not None


def _result(formula: Formula, position: Game) -> Any:
    has_sides = isinstance(position, FunctionPosition) and isinstance(position, PartizanGame)
    said = _called(formula.result, position, *([position.mover] if has_sides else []))
    if said is not None and not (isinstance(said, str) and said in _OPPOSITE):
        raise _unfit(formula, position, said, "'win', 'loss' or 'draw', for the player to move")
    return said


def _called(function: Any, position: Game, *mover: int) -> Any:
    """The formula of a decorated function takes that function's arguments."""
    if not isinstance(position, FunctionPosition):
        return function(position)
    arguments = position.state if position.rule.spread else (position.state,)
    return function(*arguments, *mover, **position.settings)


def _unfit(formula: Formula, position: Game, said: object, wanted: str) -> RulesError:
    return RulesError(
        f"{quote(formula.name)} gives {quote(repr(said))} for {quote(repr(position), 80)}. "
        f"It must give {wanted}, or None where it does not apply."
    )


def _find_moves(formula: Formula, position: Game, task: Task) -> None:
    """Record the moves that keep the result."""
    if task.result == "loss":
        task.set_moves([])
        return
    options, best = iter(position.options()), list[Move]()
    for move, option in islice(options, MOST_OPTIONS):
        checkpoint()
        if keeps_result(task, position, option, _result_of_option(formula, position, option, task)):
            best.append(move)
            if len(best) > MOST_MOVES:
                break
    is_cut_short = next(options, None) is not None
    if is_cut_short and not best:
        task.unlisted = True
        task.working.add(TooManyMoves())
    else:
        task.set_moves(best)
        task.more_moves |= is_cut_short


def keeps_result(task: Task, position: Game, option: Game, result_there: str) -> bool:
    """Whether the move to an option, which has this result for its own mover, is a best move."""
    moves_again = kind_of(position).moves_again(position, option)
    result = result_there if moves_again else _OPPOSITE[result_there]
    return result == task.result and result != "loss"


def _result_of_option(formula: Formula, position: Game, option: Game, task: Task) -> str:
    question = task.related(kind_of(type(option)).task, "result")
    if entry_of(option) is not entry_of(position) or not _apply(formula, option, question):
        work_on(option, question)
    return str(question.result)
