"""Answers about games for points: the margin, and a line of best play."""

from __future__ import annotations

from typing import cast

from cgt.base.errors import LimitReached
from cgt.base.words import count, listing, sentence
from cgt.kinds.scoring.game import ScoringGame, score_of
from cgt.kinds.scoring.totals import amount, so_far
from cgt.model.cache import Scratch
from cgt.model.game import Move
from cgt.model.kinds import kind_of
from cgt.model.solution import Solution
from cgt.model.working import Unchecked
from cgt.reasons import lines
from cgt.reasons.players import does, named, words_of
from cgt.reasons.trees import after_move
from cgt.solving import solve

_MOVES_SHOWN = 8
_LONGEST_TURN = 6


def moves_line(solution: Solution) -> str | None:
    """The moves that keep the margin, which a losing player has too."""
    moves = solution.best_moves
    if not moves or solution.certainty == "estimated":
        return lines.moves_line(solution)
    if Unchecked in solution.working:
        return f"Best: {listing(moves)}. A limit came before the other moves were all checked."
    if len(moves) > 3 and len(moves) == len(solution.position.moves()):
        return f"Best moves: all {len(moves)} are equally good."
    more = " (over 100 in all)" if solution.more_moves else ""
    return f"Best move{'s' if len(moves) > 1 else ''}: {listing(moves, most=20)}{more}."


def reason(solution: Solution) -> str | None:
    """How the game goes when both play well."""
    position = cast(ScoringGame, solution.position)
    if position.is_over:
        return f"The game is over, at {_score(position)}."
    if solution.certainty != "proved" or not solution.best_moves:
        return None
    cache, moves = Scratch(), [solution.best_moves[0]]
    position = _after(position, moves[0])
    while not position.is_over and len(moves) < _MOVES_SHOWN:
        reply = solve(position, cache=cache)
        if reply.certainty != "proved" or not reply.best_moves:
            raise LimitReached(reply.stopped or "time")
        moves.append(reply.best_moves[0])
        position = _after(position, moves[-1])
    played = ", ".join(map(str, moves))
    ending = f"which ends at {_score(position)}" if position.is_over else "and so on"
    return f"One line of best play is {played}, {ending}.\nNeither player can do better."


def standing(margin: int) -> str:
    """A margin in words: "2 ahead", "level"."""
    return f"{abs(margin):,} {'ahead' if margin > 0 else 'behind'}" if margin else "level"


def _after(position: ScoringGame, move: object) -> ScoringGame:
    return next(option for found, option in position.options() if found == move)


def _score(position: ScoringGame) -> str:
    if kind_of(position).has_total:
        return amount(position, so_far(position))
    (first, second), (one, other) = position.players, score_of(position)
    return f"{count(one, 'point')} for {named(first)} and {other:,} for {named(second)}"


def points_lost(
    before: Solution, move: Move, after: Solution, names: tuple[str, str], reply: Move | None
) -> tuple[str, list[Move]]:
    """The opponent's next turn, which may be several moves, and the margin that is left."""
    if before.margin is None or after.margin is None:
        return "", [move]
    you, they = names
    mover, position, solution = before.position.mover, after.position, after
    margin = after.margin if position.mover == mover else -after.margin
    turn: list[Move] = []
    while position.mover != mover and solution.best_moves and len(turn) < _LONGEST_TURN:
        played = (best for best in solution.best_moves if not turn and str(best) == str(reply))
        turn.append(next(played, solution.best_moves[0]))
        position = after_move(position, turn[-1])
        solution = solve(position, ask="moves") if position.mover != mover else solution
    text = f"After {move}, "
    if turn:
        verb, is_what_came = words_of(position).verb, list(map(str, turn)) == [str(reply)]
        acts = does(they, verb) if reply is None or is_what_came else f"{they} can {verb}"
        text += f"{acts} {listing(turn, 'and')}. Then "
    text += f"with best play {does(you, 'finish')} {standing(margin)}"
    return sentence(f"{text}, instead of {standing(before.margin)}."), [move, *turn]
