"""What goes on the sheet of any game. A game's own plan improves on it."""

from __future__ import annotations

import inspect
import re
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from random import Random
from typing import Any, Generic, TypeVar

from cgt.base.errors import LimitReached, TooLarge
from cgt.base.words import listing, sentence
from cgt.model.cache import Scratch
from cgt.model.entry import entry_of
from cgt.model.functions import FunctionPosition
from cgt.model.game import Game, Move
from cgt.model.kinds import kind_of
from cgt.model.solution import Solution
from cgt.model.sums import PartizanSum, Sum, ValueGame
from cgt.model.task import MOST_MOVES
from cgt.model.titles import name_of_game
from cgt.pictures.sketch import Sketch
from cgt.pictures.view import has_picture
from cgt.reasons.players import named
from cgt.solving import solve
from cgt.worksheets.any_chart import by_sizes, chart_of, small_starts
from cgt.worksheets.charts import Chart
from cgt.worksheets.figures import Figure, figure, sketch_of
from cgt.worksheets.parts import Page, Part
from cgt.worksheets.walks import Endings, in_order, only_marks, options, random_game, wins_at_once

G = TypeVar("G", bound=Game)

GUESSABLE, WARM_UP, EASY, DEEP = range(4)
"""The levels of puzzles. In a guessable one most moves win, so it is a last resort."""
_MOST_ANSWERS = 4
_FEW_POSITIONS = 16  # too few for a sheet of puzzles


@dataclass(frozen=True)
class Puzzle:
    """A position with a question, and its proved answer."""

    position: Game
    question: str
    answer: str
    moves: tuple[Move, ...]
    """Every right move; none if the question is who wins."""
    why: str
    solution: Solution | None = field(compare=False, repr=False)
    """What the key's picture marks."""


class Plan(Generic[G]):
    """The contents of one sheet."""

    on_paper = False
    """Whether pupils play on the picture itself. If not, they get tables for their moves."""
    marking = ""
    """How to mark a move there, if the rules leave that open."""
    faint = False
    """Whether the picture must be paler, for a pencil to show on it."""
    least_scale = 0.5
    """How far a puzzle's picture can shrink and still be read."""
    method = "auto"
    task = "Find the winning move"
    advice = "In each puzzle it is your turn, and you can force a win. One right move is enough."
    question = "Which move wins?"
    idea = ""
    """The pattern that the pupils are to find, for the key."""
    misere_idea = ""
    """The same for misère play."""
    misere = False

    def __init__(self, start: G) -> None:
        self.start = start
        self.entry = entry_of(start)
        self._cache = Scratch()
        self._endings = Endings()

    def title(self) -> str:
        if isinstance(self.start, Sum | PartizanSum):
            return "Games side by side"
        return name_of_game(self.start, self.entry.title if self.entry else _name(self.start))

    def rules(self) -> str:
        """In paragraphs. Empty if they are not known."""
        if isinstance(self.start, Sum | PartizanSum):
            parts = (
                f"Part {number}: {plan_for(part, self.misere).rules() or part}"
                for number, part in enumerate(self.start.parts, 1)
            )
            whole = (
                "On your turn, make one move in any one part. Only the last move of all counts: "
                "you lose when you have no move left in any part."
            )
            return "\n\n".join([whole, *parts])
        text = self.entry.rules if self.entry else _docstring(self.start, self.misere)
        waiting = self.start.players[1 - self.start.mover]
        return text.replace(f"{waiting} moves first", f"{self.start.to_move} moves first")

    def setting(self) -> str:
        """What the rules leave open about the start: its sizes, and whose turn it is."""
        name, said = str(self.start), []
        general = self.entry is not None and self.entry.worksheet is None
        if general and re.search("[0-9]", name) and re.fullmatch(r"[\w ,]{1,70}", name):
            said.append(f"On this sheet: {name}.")
        if self.start.mover and kind_of(self.start).has_sides:
            said.append(f"In the position below, {named(self.start.to_move)} is to move.")
        return " ".join(said)

    def plays_on_paper(self) -> bool:
        if self.entry and self.entry.worksheet:
            return self.on_paper
        whole = not isinstance(self.start, Sum | PartizanSum)
        return whole and has_picture(self.start) and only_marks(self.start)

    def notation(self) -> str:
        """How a move is written, as it reads after "Write"."""
        if self.entry and self.entry.notation:
            return self.entry.notation
        if isinstance(self.start, Sum | PartizanSum):
            return f"the part's number, a colon and the move, as in {options(self.start)[0][0]}."
        move, after = options(self.start)[0]
        if isinstance(after, FunctionPosition) and move == after.state:
            return f"the position that it leaves, as in {move}."
        return f"its name, as in {move}."

    def candidates(self, rng: Random) -> list[G]:
        """Positions that are quick to solve, of which at most one becomes a puzzle."""
        start: Any = self.start
        if self._few_positions and self._family:
            start = rng.choice([p for p in self._family.values() if not p.is_over])
        line: list[Any] = random_game(start, rng, _goes_on)
        if isinstance(self.start, FunctionPosition):  # If it splits, a part reads better than all.
            line = list(dict.fromkeys(part for whole in line for part in whole.components()))
        return self._endings.of(line)

    def endings(self, start: G, rng: Random) -> list[G]:
        """As `candidates`, but all from one random game that goes on from `start`."""
        return self._endings.of(random_game(start, rng, _goes_on))

    def is_small(self, position: G) -> bool:
        """Whether any position of the game is quick to solve."""
        return bool(self._endings.of([position]))

    def size(self, position: G) -> tuple[int, ...]:
        """Ranks puzzles of the same level."""
        return len(position.moves()), self._endings.height(position)

    def unmarked(self, position: G) -> Sketch:
        """The picture without any help, such as marks on the moves that are legal."""
        return sketch_of(position)

    def marked(self, puzzle: Puzzle) -> Figure:
        """The key's picture: the right moves, and the marks of the reason."""
        return figure(sketch_of(puzzle.position, puzzle.solution, working=True))

    def place_to_play(self, board: Figure, room: float) -> list[Part] | None:
        """The game's own place to play, within `room` millimetres."""
        return None

    def extra_pages(self) -> list[Page]:
        """What pupils need in order to play, after the first page."""
        return []

    def chart(self) -> Chart | None:
        """The table to colour in."""
        for seed in range(8):
            self.candidates(Random(seed))
        if self._family and (chart := by_sizes(self._family, self.solve)):
            return chart
        return chart_of(self._endings.known(), self.solve)

    @cached_property
    def _family(self) -> dict[tuple[int, ...], Game]:
        """A catalogue game's small starts, by their sizes; none unless all are quick to solve."""
        return small_starts(self.start) if self.entry else {}

    @cached_property
    def _few_positions(self) -> bool:
        endings = Endings()
        return bool(endings.of([self.start])) and len(endings.known()) < _FEW_POSITIONS

    def caption(self, position: G) -> str:
        """What a puzzle's picture does not show."""
        if not kind_of(position).has_sides:
            return ""
        return f"You are {named(position.to_move)}."

    def solve(self, position: Game) -> Solution:
        """A proof, or the error of the limit that prevented one."""
        solution = solve(
            position, ask="result,moves", misere=self.misere, method=self.method, cache=self._cache
        )
        if solution.stopped or solution.certainty != "proved" or solution.best_moves is None:
            raise LimitReached(solution.stopped or "time")
        if solution.more_moves and len(solution.best_moves) < MOST_MOVES:  # Some are unchecked.
            raise LimitReached("time")
        return solution

    def level(self, position: G) -> int | None:
        """How hard the winning move is to find; None if there is none, or no wrong move."""
        every = options(position)
        if len(every) < 2 or not self.has_move_to_find(solution := self.solve(position)):
            return None
        best = solution.best_moves or []
        if len(best) > min(_MOST_ANSWERS, len(every) - 1):
            return None
        right = [after for move, after in every if move in best]
        wrong = [after for move, after in every if move not in best]
        if position.loopy and any(self._is_won_by_mover(position, after) for after in wrong):
            return None  # That move makes no progress, but it could not be marked wrong.
        return self.difficulty(position, right, wrong)

    def _is_won_by_mover(self, position: Game, after: Game) -> bool:
        again = kind_of(position).moves_again(position, after)
        return self.solve(after).result == ("win" if again else "loss")

    def has_move_to_find(self, solution: Solution) -> bool:
        """Whether the best moves of a position can be asked for."""
        return solution.result == "win"

    def difficulty(self, position: G, right: list[G], wrong: list[G]) -> int | None:
        """The level of a puzzle, from the positions that its right and its wrong moves reach."""
        if len(right) > len(wrong):
            return GUESSABLE
        quick = partial(wins_at_once, misere=self.misere)
        if quick(position):
            return WARM_UP
        forced = all(after.is_over or quick(after) for after in wrong)
        soon = any(all(quick(then) for _, then in after.options()) for after in right)
        return EASY if forced or soon else DEEP

    def puzzle(self, position: G) -> Puzzle:
        """The puzzle of a position that has a level."""
        solution = self.to_explain(position)
        moves = solution.best_moves or []
        question = f"{self.caption(position)} {self.question}".strip()
        why = str(solution.explain())
        answer = listing(str(move) or "(nothing)" for move in moves)  # as the empty word is
        return Puzzle(position, question, answer, tuple(moves), why, solution)

    def who_wins(self, position: G) -> Puzzle:
        """The puzzle for a game that has too few with a move to find."""
        found = self.to_explain(position)
        question = f"{self.caption(position)} Do you win?".strip()
        answer = {"win": "Yes", "loss": "No", "draw": "No: it is a draw"}[found.result]
        return Puzzle(position, question, answer, (), str(found.explain()), None)

    def to_explain(self, position: G) -> Solution:
        """With the moves in one order, whichever solver found them."""
        solution = self.solve(position)
        return replace(solution, best_moves=in_order(solution.best_moves or ()))


def plan_for(start: Game, misere: bool = False) -> Plan[Any]:
    """The game's own plan, or else the general one."""
    entry = entry_of(start)
    plan = entry.worksheet()(start) if entry and entry.worksheet else kind_of(start).plan(start)
    plan.misere = misere
    return plan


def at_most(size: int, most: int, what: str) -> None:
    """Refuse a board that would be unreadable on a page."""
    if size > most:
        raise TooLarge(f"A worksheet's board can have at most {most} {what}, not {size:,}.")


def _goes_on(position: Game, after: Game) -> bool:
    """A random game with a goal should not end by chance while it can still go on."""
    kind = kind_of(position)
    return kind.last_move_wins or kind.for_points or not after.is_over


def _name(position: Game) -> str:
    own = position.rule if isinstance(position, FunctionPosition) else type(position)
    return sentence(own.__name__.strip("<>_").replace("_", " "))


def _docstring(position: Game, misere: bool) -> str:
    """A user's own words, up to any example, and then how the game ends."""
    if isinstance(position, ValueGame):
        return ""
    own = position.rule.function if isinstance(position, FunctionPosition) else type(position)
    text = inspect.cleandoc(own.__doc__ or "").partition(">>>")[0].strip()
    if not text or text.startswith(f"{own.__name__}("):  # A dataclass makes up a docstring.
        return ""
    says_so = any(word in text.lower() for word in ("win", "lose"))
    if kind_of(position).last_move_wins and not says_so and not misere:
        return f"{text} If you cannot move, you lose."
    return text
