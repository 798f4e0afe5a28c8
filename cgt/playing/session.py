"""Playing a match: what the notebook and the terminal share."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import Any, NamedTuple

from cgt.base.errors import InputError
from cgt.base.words import count, listing, quote, sentence, suggest
from cgt.model.game import Game, Move
from cgt.model.hidden import HiddenGame
from cgt.model.impartial import ImpartialGame
from cgt.model.repetition import DRAWN_BY_REPETITION
from cgt.model.scoring import ScoringGame, score_of
from cgt.model.solution import Solution
from cgt.playing.computer import OPPONENTS, choose, suggestion
from cgt.playing.match import Match, states_of
from cgt.playing.states import HiddenState, State
from cgt.playing.thinking import is_proved, proved_moves, think
from cgt.reasons.answer import headline, moves_line
from cgt.reasons.lines import footer
from cgt.reasons.mistakes import why_wrong
from cgt.reasons.players import named

_GLANCE = 1.0  # seconds for a look back at the last move
STARTERS = ("you", "computer")
_UNPROVED = "Perfect play is out of reach here, so the computer plays the strongest move it finds."


class _Replaced(NamedTuple):
    """What a restart put aside."""

    match: Match
    first: str
    person: int


class Session:
    """A match, who sits at each side of it, and the words for what happens."""

    def __init__(
        self,
        game: Any,
        opponent: str | None = None,
        first: str | None = None,
        misere: bool = False,
        fleet: Any = None,
        seed: int | None = None,
    ) -> None:
        self._rng, self._fleet = Random(seed), fleet
        self._solved: tuple[State, Solution, Solution] | None = None
        self._replaced: _Replaced | None = None
        self.opponent, self.first, self.notice = "perfect", "you", ""
        if not isinstance(game, Match):
            self._choose(opponent, first)
            self.match = self._fresh(game, misere)
            self._seat(self.match.turn)
            return
        if fleet is not None or (misere and not game.misere):
            raise InputError("A match that has begun keeps its own rules and fleets.")
        self.match = game
        opener = self._read_seats() if first is None else game.turn
        self._choose(opponent, first)
        self._seat(opener)

    def _read_seats(self) -> int:
        """Let everyone keep the side that the match records. Returns the player who opens."""
        seats, opener = self.match.seats, states_of(self.match)[0].turn
        if not seats:
            return self.match.turn
        self.opponent = next((seat for seat in seats if seat != "human"), "human")
        self.first = "you" if seats[opener] == "human" else "computer"
        return opener

    def _choose(self, opponent: str | None, first: str | None) -> None:
        self.opponent = _one_of(opponent or self.opponent, OPPONENTS, "an opponent")
        self.first = _one_of(first or self.first, STARTERS, "a choice of who starts")

    def _seat(self, opener: int) -> None:
        self._person = opener ^ (self.first == "computer")
        self._label_seats()

    def _label_seats(self) -> None:
        self.match.seats = (self.opponent, "human") if self._person else ("human", self.opponent)

    def _fresh(self, start: Any, misere: bool) -> Match:
        fleets = None if self._fleet is None else [self._fleet, None]
        if fleets and self.first == "computer":
            fleets.reverse()
        return Match(start, misere=misere, fleets=fleets, seed=self._rng.getrandbits(64))

    @property
    def state(self) -> State:
        return states_of(self.match)[-1]

    @property
    def is_hidden(self) -> bool:
        return isinstance(self.state, HiddenState)

    @property
    def computer(self) -> int | None:
        """The player whose moves the computer makes."""
        return None if self.opponent == "human" else 1 - self._person

    @property
    def computer_to_move(self) -> bool:
        return self.match.turn == self.computer and not self.match.is_over

    @property
    def person(self) -> int:
        """The player from whose side a board with hidden ships is seen."""
        return self.match.turn if self.computer is None else self._person

    def restart(self, opponent: str | None = None, first: str | None = None) -> None:
        """Begin again, with new fleets. Until the next move, `undo` brings the old match back."""
        replaced = _Replaced(self.match, self.first, self._person) if self._has_moved else None
        self._choose(opponent, first)
        self._replaced = replaced or self._replaced
        self.match, self.notice = self._fresh(self.match.start, self.match.misere), ""
        self._seat(self.match.turn)

    def change_opponent(self, opponent: str) -> None:
        """Go on with the same match. Where a computer takes over, the person keeps their side."""
        self._choose(opponent, None)
        self.notice = ""
        self._label_seats()

    def resume(self, match: Match) -> None:
        """Go on with another match from the same start, with everyone in their seat."""
        self.match, self.notice = match, ""
        self._seat(self._read_seats())

    @property
    def fleet_is_given(self) -> bool:
        return self._fleet is not None

    def set_fleet(self, player: int, fleet: Any) -> None:
        """Before the first shot, give a player another fleet. None draws one at random."""
        state, old = self.state, self.match
        assert isinstance(state, HiddenState) and not old.moves
        fleets = [fleet if side == player else state.fleet(side) for side in (0, 1)]
        self.match = Match(old.start, fleets=fleets, seed=self._rng.getrandbits(64))
        self._label_seats()

    def replies(self) -> Iterator[str]:
        """Make the computer's moves until it is a person's turn, and tell each one."""
        while self.computer_to_move:
            choice = choose(self.state, self.opponent, self.match.misere, self._rng)
            self.notice = _UNPROVED if self.opponent == "perfect" and not choice.proved else ""
            yield self.play(choice.move)

    def play(self, move: Move) -> str:
        """Make a move for the player to move, and tell it."""
        self.match.play(move)
        if self._has_moved:
            self._replaced = None
        return self.told(len(states_of(self.match)) - 1)

    @property
    def _has_moved(self) -> bool:
        return any(state.turn != self.computer for state in states_of(self.match)[:-1])

    @property
    def undoes_restart(self) -> bool:
        return self._replaced is not None and not self._has_moved

    @property
    def can_undo(self) -> bool:
        return self.undoes_restart or (self._has_moved and not self.is_hidden)

    def undo(self) -> None:
        """Take back a person's last move and the computer's answers to it, or else a restart."""
        if not self._has_moved:
            if self._replaced is None:
                raise InputError("There is no move to take back.")
            (self.match, self.first, self._person), self._replaced = self._replaced, None
            self._label_seats()
            return
        if self.is_hidden:
            raise InputError("A shot cannot be taken back: you have heard the reply.")
        self.notice = ""
        self.match.undo()
        while self.match.turn == self.computer:
            self.match.undo()

    def name(self, player: int) -> str:
        """A player as a sentence calls them."""
        if self.computer is None:
            return named(self.match.start.players[player])
        return "the computer" if player == self.computer else "you"

    def told(self, number: int) -> str:
        """One move in words, counting from 1."""
        before, after = states_of(self.match)[number - 1 : number + 1]
        return f"{sentence(self.name(before.turn))} {after.told(before.position)}"

    def status(self) -> str:
        """Whose turn it is, or who has won."""
        match, score = self.match, ""
        if isinstance(match.position, ScoringGame):
            points = score_of(match.position)
            score = f" Score: {listing((f'{self.name(p)} {points[p]}' for p in (0, 1)), 'and')}."
        if match.is_over:
            if not match.position.is_over:
                return f"It is a draw: {DRAWN_BY_REPETITION}."
            if match.winner is None:
                return f"It is a draw.{score}"
            winner = self.name(match.winner)
            return f"{sentence(winner)} {'win' if winner == 'you' else 'wins'}!{score}"
        if self.computer_to_move:
            return f"The computer is thinking.{score}"
        side = match.start.players[match.turn]
        if self.computer is None:
            return f"{sentence(side)} to move.{score}"
        sideless = isinstance(match.start, ImpartialGame | HiddenGame)
        return f"Your move{'' if sideless else f' ({side})'}.{score}"

    def shown(self) -> tuple[Game, Move]:
        """The board to move on, and the last move on it. It holds no hidden fleet."""
        state = self.state
        if isinstance(state, HiddenState):
            return state.seen_by(self.person)
        return state.position, state.move

    def beside(self) -> tuple[Game, Any, str] | None:
        """With hidden ships, the other board and its title. Two people see no ships at all."""
        state = self.state
        if not isinstance(state, HiddenState):
            return None
        if self.computer is None:
            return state.seen_by(1 - state.turn)[0], None, f"Shots of {self.name(1 - state.turn)}"
        return state.seen_by(self.computer)[0], state.fleet(self._person), "Your fleet"

    def revealed(self) -> Any:
        """Once a game with hidden ships is over, the fleet that lay under the board shown."""
        state = self.state
        if isinstance(state, HiddenState) and self.match.is_over:
            return state.fleet(1 - self.person)
        return None

    def solution(self) -> Solution:
        """The one answer behind Hint, Why and the stars, so that they cannot disagree."""
        return self._thought()[0]

    def advice(self) -> Solution:
        """The solution with a move to star: a proved one if any is known, else a suggestion."""
        return self._thought()[1]

    def _thought(self) -> tuple[Solution, Solution]:
        if self._solved is None or self._solved[0] is not self.state:
            advice = found = think(self.state, self.match.misere)
            if found.best_moves is None and not self.is_hidden and not self.match.is_over:
                proved = proved_moves(found)
                guess = [suggestion(found, self.state, Random(0))] if proved is None else None
                advice = replace(found, best_moves=proved, suggested_moves=guess)
            self._solved = self.state, found, advice
        return self._solved[1:]

    def hint(self) -> str:
        """The best moves, without the reason."""
        if self.match.is_over:
            return "The game is over."
        solution = self.advice()
        if self.is_hidden:
            odds = moves_line(solution) or "There was no time to work out the odds."
            sampled = solution.certainty == "estimated"
            return f"The odds are estimated here, from a sample.\n{odds}" if sampled else odds
        if not is_proved(solution) or solution.best_moves is None:
            move = suggestion(solution, self.state, Random(0))
            return f"Try {move}. That is a suggestion: there was no time to prove it best."
        if solution.margin is not None:
            lead = count(abs(solution.margin), "point")
            end = f"{lead} {'ahead' if solution.margin > 0 else 'behind'}"
            end = end if solution.margin else "level"
            return f"Best: {listing(solution.best_moves)}. With best play you finish {end}."
        return moves_line(solution) or (
            "Every move loses against perfect play. Make it hard, and wait for a mistake."
        )

    def why(self, detail: bool = False) -> str:
        """Who is winning and why, and what was wrong if a person's last move gave the game away."""
        if self.match.is_over:
            said = [self.status()]
        else:
            said = [self._standing(), self.solution().explain(detail)]
            if detail and not self.is_hidden:
                said.append(footer(self.solution()) or "")
        return "\n".join(filter(None, [*said, self._last_mistake()]))

    def _standing(self) -> str:
        solution = self.solution()
        if self.is_hidden:
            return headline(solution)
        if not is_proved(solution):
            return "There was no time to prove who wins from here."
        if solution.result == "draw":
            return "With best play it is a draw."
        winner = self.name(self.state.turn ^ (solution.result == "loss"))
        return f"{sentence(winner)} can force a win."

    def _last_mistake(self) -> str:
        states = states_of(self.match)
        turns = [n for n, state in enumerate(states[:-1]) if state.turn != self.computer]
        if self.is_hidden or not turns:
            return ""
        before, after, *later = states[turns[-1] :]
        was = think(before, self.match.misere, _GLANCE)
        if not is_proved(was) or not was.best_moves or was.more_moves:
            return ""
        if after.position.key() in [before.after(move).position.key() for move in was.best_moves]:
            return ""
        if before.position.loopy and think(after, self.match.misere, _GLANCE).result == "loss":
            return ""  # it keeps the win, though it makes no progress
        you, they = self.name(before.turn), self.name(1 - before.turn)
        reply = later[0].move if later else None
        whose = "Your" if you == "you" else f"{sentence(you)}'s"
        fault = why_wrong(was, after.move, (you, they), reply=reply).text
        return f"{whose} last move was a mistake. {fault}"


def _one_of(given: object, choices: tuple[str, ...], what: str) -> str:
    word = str(given).strip().lower()
    if word not in choices:
        hint = suggest(word, choices)
        raise InputError(f"{quote(given)} is not {what}.{hint} Choose {listing(choices)}.")
    return word
