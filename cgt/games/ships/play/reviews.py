"""Judging shots by the odds that the shooter could have known."""

from __future__ import annotations

from dataclasses import replace
from itertools import pairwise

from cgt.base.errors import InputError
from cgt.base.words import count
from cgt.games.ships.rules.shots import Shot
from cgt.model.solution import Solution
from cgt.playing.reviews import Verdict
from cgt.playing.states import State
from cgt.playing.thinking import think


def judge_shots(states: list[State], seconds: float) -> tuple[list[Verdict], str]:
    """Only a shot that could not hit is called a mistake: the likeliest is not proved best."""
    verdicts = []
    solution = think(states[0], False, seconds)
    for number, (state, after) in enumerate(pairwise(states), 1):
        player, move, was = state.position.players[state.turn], str(after.move), solution
        try:
            solution = think(after, False, seconds)
        except InputError as error:
            verdicts.append(Verdict(number, player, move, legal=False, why=str(error)))
            return verdicts, f"The reply to shot {number} cannot be true, so the review ends there."
        if was.certainty != "proved" or not was.cover or not was.layouts or not was.best_moves:
            verdicts.append(_without_exact_odds(Verdict(number, player, move), after.move, was))
            continue
        chance, top = (
            was.cover[cell] / was.layouts for cell in (after.move.cell, was.best_moves[0])
        )
        better = [str(cell) for cell in was.best_moves] if chance < top else []
        why = f"Its chance was {chance:.1%}" if chance else "No ship could be there"
        why += f"; {better[0]} had {top:.1%}." if better else "."
        verdicts.append(Verdict(number, player, move, True, None, not chance, better, why))
    return verdicts, _summary(verdicts)


def _without_exact_odds(verdict: Verdict, shot: Shot, was: Solution) -> Verdict:
    """One layout with a ship on the cell proves that it could hit: a sampled one, or the true."""
    if was.cover and was.layouts and (ships := was.cover[shot.cell]):
        why = f"Its chance was about {ships / was.layouts:.0%}, as estimated from a sample."
        return replace(verdict, mistake=False, why=why)
    if shot.reply != "miss":
        return replace(verdict, mistake=False, why="It hit.")
    return verdict


def _summary(verdicts: list[Verdict]) -> str:
    judged = [verdict for verdict in verdicts if verdict.mistake is not None]
    wasted = count(sum(bool(verdict.mistake) for verdict in judged), "shot")
    if len(judged) == len(verdicts):
        return f"{wasted} of {len(judged)} went where no ship could be."
    if not judged:
        return "No shot could be judged in the time allowed."
    return (
        f"{count(len(verdicts) - len(judged), 'shot')} could not be judged in the time allowed. "
        f"Of the other {len(judged)}, {wasted} went where no ship could be."
    )
