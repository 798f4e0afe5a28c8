"""What shared code asks of a game with a goal."""

from __future__ import annotations

import contextlib

from cgt.base.words import sentence
from cgt.kinds import Kind
from cgt.kinds.goal.game import GoalGame, bad_winner, winner_of
from cgt.model.task import DRAW, LOSS, WIN


class GoalKind(Kind):
    name, plural = "goal", "Games with a goal"
    has_goal = True

    def check(self, start: GoalGame) -> None:
        super().check(start)
        _try_winner(start)

    def ending(self, position: GoalGame) -> int:
        winner = winner_of(position)
        return DRAW if winner is None else WIN if winner == position.mover else LOSS

    def winner(self, position: GoalGame) -> int | None:
        return winner_of(position)

    def state_of_play(self, position: GoalGame) -> str:
        winner = winner_of(position)
        if winner is None:
            return super().state_of_play(position)
        return sentence(f"{position.players[winner]} has won")


def _try_winner(start: GoalGame) -> None:
    """A `winner` that gives 0 or False for nobody would end every game at its start."""
    from cgt.search.trials import TRIAL_GAMES, random_play

    said: list[tuple[GoalGame, object]] = []
    # Play goes on past the goal here, where the rules need make no sense.
    with contextlib.suppress(LookupError, ArithmeticError, AssertionError, ValueError, TypeError):
        for position in random_play(start):
            said.append((position, position.winner()))
    for position, winner in said:
        if winner not in (None, 0, 1, *start.players):
            raise bad_winner(position, winner)
    winners = [winner for _, winner in said]
    if len(winners) > TRIAL_GAMES and winners[0] is False and None not in winners:
        raise bad_winner(start, False)


KIND = GoalKind()
