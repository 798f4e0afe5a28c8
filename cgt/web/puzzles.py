"""The screen of puzzles: find the winning move. They are the puzzles of the game's worksheets."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from random import Random

from cgt.base.errors import IllegalMove, InputError
from cgt.base.limits import limits
from cgt.model.game import Game, Move
from cgt.model.hidden import HiddenGame
from cgt.pictures.drawing import prose_html
from cgt.reasons.mistakes import why_wrong
from cgt.web.boards import board_view
from cgt.web.screen import Message, Screen
from cgt.worksheets.choosing import choose
from cgt.worksheets.plan import Puzzle, plan_for

_A_SET = 4  # puzzles found together, in rising difficulty
_SECONDS = 40


class Puzzles(Screen):
    """Puzzles are numbered from 1, and a number gives the same puzzle on every device."""

    def __init__(
        self, start: Game, number: int, show: Callable[[Message], None], hints: bool = True
    ) -> None:
        super().__init__(start, show)
        self._plan, self._hints = plan_for(start), hints
        self._sets: dict[int, list[Puzzle]] = {}
        self._open(number)

    def _open(self, number: int) -> None:
        seed, place = divmod(number - 1, _A_SET)
        if seed not in self._sets:
            with limits(_SECONDS):
                found = choose(self._plan, _A_SET, Random(seed))
            # Where no move is better than another, the question is who wins.
            self._sets[seed] = [puzzle for puzzle in found if puzzle.moves] or found
        puzzles = self._sets[seed]
        if not puzzles:
            raise InputError("No puzzle was found in this game. Try a larger one.")
        self._puzzle, self._number = puzzles[place % len(puzzles)], number
        self._solved, self._page = False, 0
        self._show()

    def _obey(self, action: str, message: Message) -> None:
        if action == "next":
            self._wait("Finding a puzzle…")
            self._open(self._number + 1)
        elif action == "answer" and self._hints:
            self._solved = True
            self._show(note=prose_html(self._answer()), status="Here is the answer.", mood="")
        elif action in ("yes", "no") and not self._puzzle.moves:
            self._solved = True
            wrong = {"status": "Not this time.", "mood": "lost"}
            right = action == self._puzzle.answer.lower()
            self._show(note=prose_html(self._answer()), **({} if right else wrong))
        elif action == "move" and self._puzzle.moves and not self._solved:
            self._judge(str(message.get("move")))
        else:
            self._show()

    def _answer(self) -> str:
        return f"The answer: {self._puzzle.answer}.\n{self._puzzle.why}"

    def _judge(self, text: str) -> None:
        puzzle, position = self._puzzle, self._puzzle.position
        if isinstance(position, HiddenGame):
            cells = enumerate(position.cell_names)
            move: Move = text.strip().upper()
            if move not in (name for n, name in cells if not (position.shot_cells >> n) & 1):
                raise IllegalMove("Choose a cell that has not been shot.")
            self._solved = move in puzzle.moves
        else:
            move, after = position.read(text)
            self._solved = any(position.play(best).key() == after.key() for best in puzzle.moves)
        if self._solved:
            self._show(note=prose_html(self._answer()))
        else:
            self._show(note=prose_html(f"{self._fault(move)}\nTry again."), problem=True)

    def _fault(self, move: Move) -> str:
        """What is wrong with a move, without giving the right one away."""
        solution = self._puzzle.solution
        if isinstance(self._puzzle.position, HiddenGame):
            return f"Another cell has better odds than {move}."
        if solution is None or not self._hints:
            return f"{move} does not win."
        return why_wrong(replace(solution, best_moves=None), move).text

    def _scene(self) -> Message:
        puzzle = self._puzzle
        is_open = bool(puzzle.moves) and not self._solved
        if not is_open:
            board = board_view(puzzle.position, puzzle.solution)
        else:
            board = board_view(
                puzzle.position, clickable=True, chosen=self._chosen, page=self._page
            )
        actions = {"answer": not self._solved} if self._hints else {}
        if not puzzle.moves:
            actions = dict.fromkeys(("yes", "no"), not self._solved)
        return {
            **board,
            "puzzle": self._number,
            "status": "Well done!" if self._solved else f"Puzzle {self._number}. {puzzle.question}",
            "mood": "won" if self._solved else "",
            "notice": self._plan.advice if is_open else "",
            "open": is_open,
            "actions": actions | {"next": True},
        }
