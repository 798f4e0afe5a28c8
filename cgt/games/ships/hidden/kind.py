"""What shared code asks of a hidden game."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from cgt.base.errors import InputError
from cgt.games.ships.hidden import reasons
from cgt.games.ships.hidden.game import HiddenGame
from cgt.games.ships.hidden.task import HiddenTask
from cgt.games.ships.rules.position import ShipGame
from cgt.kinds import Kind
from cgt.model.game import Game
from cgt.model.solution import Solution

if TYPE_CHECKING:
    from random import Random

    from cgt.playing.reviews import Verdict
    from cgt.playing.states import State
    from cgt.worksheets.plan import Plan


class HiddenKind(Kind):
    name, plural, task = "hidden", "Games with hidden ships", HiddenTask
    has_sides = has_misere = False
    is_hidden = True

    def questions(self, position: Game, misere: bool) -> set[str]:
        return {"result", "moves", "value"}

    def search(self, position: HiddenGame, task: HiddenTask) -> None:
        from cgt.games.ships.hidden import odds

        odds.solve(position, task)

    search_with_cycles = search

    def answer(self, solution: Solution, detail: bool) -> str:
        return reasons.answer(solution, solution.explain(detail))

    def headline(self, solution: Solution) -> str:
        return reasons.headline(solution)

    def moves_line(self, solution: Solution) -> str:
        return reasons.moves_line(solution)

    def odds(self, solution: Solution) -> str:
        return reasons.shot_words(solution).odds

    def reason(self, solution: Solution) -> str:
        return reasons.reason(solution)

    def best_move_name(self, solution: Solution) -> str:
        return "likeliest hit" if solution.expected_shots is None else "best shot"

    def state_of_play(self, position: HiddenGame) -> str:
        return ""

    def choices(self, position: HiddenGame) -> Iterable[str]:
        """A player chooses the cell, but not the reply."""
        shot = position.shot_cells
        return (name for cell, name in enumerate(position.cell_names) if not (shot >> cell) & 1)

    def first_state(self, start: HiddenGame, fleets: Iterable[Any] | None, rng: Random) -> State:
        from cgt.games.ships.play.referee import begin

        return begin(_playable(start), fleets or (None, None), rng)

    def review(self, states: list[State], seconds: float) -> tuple[list[Verdict], str]:
        from cgt.games.ships.play.reviews import judge_shots

        _playable(states[0].position)
        return judge_shots(states, seconds)

    def plan(self, start: HiddenGame) -> Plan[Any]:
        raise InputError("Of the hidden games, only those in the catalogue have worksheets.")


def _playable(start: Game) -> ShipGame:
    if not isinstance(start, ShipGame):
        raise InputError("Of the hidden games, only those in the catalogue can be played.")
    return start


KIND = HiddenKind()
