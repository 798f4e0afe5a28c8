"""Why a game in which a position can come back is won, lost or drawn."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import cast

from cgt.base.words import count, listing, sentence
from cgt.model.cache import Cache
from cgt.model.game import Game, Move
from cgt.model.kinds import kind_of
from cgt.model.partizan import PartizanGame
from cgt.model.solution import Solution
from cgt.model.sums import Sum
from cgt.reasons.arguments import Argument, Plan
from cgt.reasons.partizan import whoever_starts
from cgt.reasons.players import does, opening_words, sides_of
from cgt.solving import solve
from cgt.solving.loopy.impartial import SmithParts
from cgt.solving.loopy.whole import BestPlay, Slower

_KEEP_TO_THE_LIST = "The listed moves make progress; others may keep the win and yet circle."


def reason(solution: Solution) -> Argument | None:
    """A line of best play, or else what the parts are worth."""
    position = solution.position
    if position.is_over or kind_of(position).for_points:
        return None
    opening = solution.best_moves[0] if solution.best_moves else None
    line = solution.working.get(BestPlay)
    if line:
        opening = None if solution.result == "loss" else line.moves[0]
        text = _drawn(line) if solution.result == "draw" else _decided(solution, line)
    elif parts := solution.working.get(SmithParts):
        text = _by_smith_values(solution, parts)
    else:
        text = _by_value(solution)
    return Plan(
        text=opening_words(position, opening) + text,
        opening=opening,
        strategy=partial(_best_moves, misere=solution.misere, cache=Cache()),
    )


def _best_moves(position: Game, last: Move | None, misere: bool, cache: Cache) -> Sequence[Move]:
    return solve(position, ask="moves", misere=misere, cache=cache).best_moves or []


def _written(moves: Sequence[Move]) -> str:
    return "; ".join(map(str, moves))


def _decided(solution: Solution, line: BestPlay) -> str:
    winner, loser = sides_of(solution)
    within = f"within {count(solution.length, 'move')}" if solution.length else "in the end"
    if line.ends and len(line.moves) == 1:
        text = f"That ends the game, and {does(winner, 'win')}."
        if solution.result == "loss":
            text = f"Every move ends the game, and {does(winner, 'win')}."
    else:
        text = (
            f"{sentence(loser)} cannot keep the game going: {does(winner, 'win')} {within}. "
            f"The longest defence is {_written(line.moves)}{'' if line.ends else '; and so on'}."
        )
    if (slower := solution.working.get(Slower)) and slower.moves:
        text += (
            f"\nYou could still win after {listing(slower.moves, most=6)}, but that makes no "
            "progress, and endless play is only a draw."
        )
    return text


def _drawn(line: BestPlay) -> str:
    endless = ", and endless play is a draw" if line.may_be_endless else ""
    text = f"Neither player can force a win{endless}.\n"
    if line.repeats_from is None:
        ending = ", and the game ends level" if line.ends else "; and so on"
        return f"{text}Best play may go {_written(line.moves)}{ending}."
    lead_in, cycle = line.moves[: line.repeats_from], line.moves[line.repeats_from :]
    before = f"{_written(lead_in)}, and then " if lead_in else ""
    return f"{text}Best play may go {before}round and round: {_written(cycle)}."


def _by_smith_values(solution: Solution, parts: SmithParts) -> str:
    pairs = zip(cast(Sum, solution.position).parts, parts.values, strict=True)
    worth = listing((f"{part} is worth {value}" for part, value in pairs), "and")
    if solution.result == "loss":
        verdict = "They add up to 0, and your opponent can answer any move so as to restore that."
    elif solution.result == "win":
        verdict = "That leaves a total of 0, which you can restore after any move."
        verdict += f" {_KEEP_TO_THE_LIST}" if _may_circle(solution) else ""
    else:
        verdict = (
            "A part worth inf(...) equals no Nim heap, and no move leaves a total of 0. So neither "
            "player can force a win, and endless play is a draw."
        )
    return f"{worth}.\n{verdict}"


def _by_value(solution: Solution) -> str:
    worth = solution.value if solution.grundy is None else f"*{solution.grundy}"
    total = "are added" if worth is None or len(str(worth)) > 60 else f"add up to {worth}"
    if not isinstance(solution.position, PartizanGame):
        return f"Smith's values of the parts {total}."
    text = f"The values of the parts {total}. {whoever_starts(solution)}."
    return f"{text}\n{_KEEP_TO_THE_LIST}" if _may_circle(solution) else text


def _may_circle(solution: Solution) -> bool:
    """Whether some winning moves may have been left out of the list."""
    slower = solution.working.get(Slower)
    return solution.result == "win" and (slower is None or bool(slower.moves))
