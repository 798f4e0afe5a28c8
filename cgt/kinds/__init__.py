"""The kinds of game. Each has a folder, and shared code asks the kind rather than testing for it.

To add a kind, write a subclass of `Game` whose `_kind_` names a module, and in that module a
`KIND`: an instance of a subclass of `Kind`. `goal/` is the shortest example.

This module and each `kind.py` are loaded by every solve, so they import the rest on first use.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, ClassVar

from cgt.base.errors import InputError, RulesError
from cgt.model.game import Game, Move
from cgt.model.task import LOSS, Result, Task

if TYPE_CHECKING:
    from random import Random

    from cgt.model.solution import Solution
    from cgt.playing.reviews import Verdict
    from cgt.playing.states import State
    from cgt.reasons.arguments import Argument
    from cgt.worksheets.plan import Plan


class Kind:
    """What a kind of game owns: its task, its plain search, its words, its sheet, its stored form.

    The defaults suit any game for two players that is won, lost or drawn with nothing hidden.
    """

    name: ClassVar[str]
    plural: ClassVar[str]
    """The games of this kind, as they begin a sentence."""
    task: ClassVar[type[Task]] = Task

    has_sides: ClassVar[bool] = True
    """Whether a position says whose turn it is."""
    has_misere: ClassVar[bool] = True
    last_move_wins: ClassVar[bool] = False
    """Whether the players alternate until one cannot move, and loses. Only such games add."""
    for_points: ClassVar[bool] = False
    """Whether one win can be better than another, and one loss too."""
    has_goal: ClassVar[bool] = False
    """Whether a move can win at once, by reaching a goal."""
    has_total: ClassVar[bool] = False
    """Whether the payoff is one number, so that nobody wins or loses."""
    is_hidden: ClassVar[bool] = False
    """Whether the players cannot see everything, so that the answer is odds and not a winner."""
    always_asked: ClassVar[frozenset[str]] = frozenset()
    """The questions without which an answer would say nothing."""

    # The rules.

    def check(self, start: Any) -> None:
        """Raise `RulesError` if a user's class is seen to break the contract of its kind."""
        if self.has_sides and not hasattr(start, "turn") and type(start).mover is Game.mover:
            raise RulesError(
                f"{type(start).__name__} needs a field `turn`: 0 or 1, for the player to move."
            )

    def check_misere(self, misere: bool) -> None:
        """Refuse misère play, if this kind has none."""
        if misere and not self.has_misere:
            raise InputError(f"{self.plural} have no misère play.")

    def moves_again(self, position: Game, option: Game) -> bool:
        """Whether the move between two positions earned another."""
        return not self.last_move_wins and option.mover == position.mover

    def ending(self, position: Any) -> int:
        """`WIN`, `DRAW` or `LOSS` in normal play, for the player to move, who has no move."""
        return LOSS

    def winner(self, position: Any) -> int | None:
        """Whoever has reached a goal, and so ended the game."""
        return None

    def score(self, position: Any) -> tuple[int, int] | None:
        """Each player's points so far, in a game for points."""
        return None

    def lead(self, position: Game) -> int:
        """How many points the player to move is ahead by so far; 0 in a game without points."""
        score = self.score(position) or (0, 0)
        return score[position.mover] - score[1 - position.mover]

    # Solving.

    def questions(self, position: Game, misere: bool) -> set[str]:
        """Which of "result", "moves", "value" and "length" can be answered."""
        return {"result", "moves", "length"}

    def reported(self, result: Result) -> Result:
        """The result that a solution gives, for the one that a search found."""
        return result

    def total(self, position: Any, margin: int | None) -> int | None:
        """In a game for one total, the total that this margin of the mover's stands for."""
        return None

    def search(self, position: Any, task: Any) -> None:
        """The plain search: find whatever the task still needs, from the rules alone."""
        from cgt.search import results

        results.solve(position, task)

    def search_with_cycles(self, position: Any, task: Any) -> None:
        """The same for a loopy game, in which endless play is a draw."""
        from cgt.solving.loopy import whole

        whole.solve(position, task)

    def value_from_options(
        self, position: Any, value_of: Callable[[Game], Any], misere: bool
    ) -> Any:
        """The value that a position must have, given those of its options, if it can have one."""
        raise InputError(f"{self.plural} have no value.")

    # Words.

    def answer(self, solution: Solution, detail: bool) -> str:
        """The whole answer, as `cgt solve` prints it."""
        from cgt.reasons.answer import usual_answer

        return usual_answer(solution, detail)

    def headline(self, solution: Solution) -> str:
        """One sentence on who wins."""
        from cgt.reasons import lines

        return lines.headline(solution)

    def moves_line(self, solution: Solution) -> str | None:
        """The best moves, or None if there are none to give."""
        from cgt.reasons import lines

        return lines.moves_line(solution)

    def score_words(self, position: Any, names: tuple[str, str]) -> str:
        """A sentence on the points so far, in a game for points."""
        return ""

    def prospect(self, position: Any, margin: int) -> str:
        """What a margin means to the player to move, as it reads after "With best play"."""
        return ""

    def odds(self, solution: Solution) -> str:
        """The part of the answer that lays numbers out as the board. A picture takes its place."""
        return ""

    def reason(self, solution: Solution) -> Argument | str | None:
        """A short argument that needs only the rules, if one is found."""
        from cgt.reasons import general

        return general.reason(solution)

    def theory(self, solution: Solution) -> str:
        """What `explain(detail=True)` adds about any proved position in normal play."""
        return ""

    def mistake(
        self, before: Solution, move: Move, after: Solution, names: tuple[str, str], reply: Move
    ) -> tuple[str, list[Move]] | None:
        """What a move cost, and the moves that the words name. None leaves the usual words.

        `reply` is what the opponent really played, or None.
        """
        return None

    def best_move_name(self, solution: Solution) -> str:
        """What a proved best move is called in the key of a picture."""
        return {"win": "winning move", "draw": "drawing move"}.get(solution.result, "best move")

    def state_of_play(self, position: Any) -> str:
        """Whose turn it is, or how the game ended, for a picture."""
        from cgt.base.words import sentence

        if position.is_over:
            return "Game over"
        knows_turn = self.has_sides or hasattr(position, "turn")
        return sentence(f"{position.to_move} to move") if knows_turn else ""

    def choices(self, position: Any) -> Iterable[str]:
        """What the player to move can choose, as text."""
        return (str(move) for move, _ in position.options())

    # Matches.

    def first_state(self, start: Any, fleets: Iterable[Any] | None, rng: Random) -> State:
        """How a match begins. `fleets` is what each player hides; `rng` draws any that is None."""
        from cgt.playing.states import State

        if fleets is not None:
            raise InputError("Only games with hidden ships have fleets.")
        return State(start, start.mover)

    def review(self, states: list[State], seconds: float) -> tuple[list[Verdict], str] | None:
        """A verdict on each move, and a summary. None judges each move by who was winning."""
        return None

    # Worksheets and files.

    def plan(self, start: Any) -> Plan[Any]:
        """The worksheet of a game that has none of its own."""
        from cgt.worksheets.plan import Plan

        return Plan(start)

    def to_data(self, position: Any, stored: Callable[[Game], Any]) -> dict[str, Any] | None:
        """The stored form of a position that is built from others, each of which is `stored`.

        None stores a position as its game's name and settings.
        """
        return None
