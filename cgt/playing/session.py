"""The one state of a match that is being played, and every action that changes it.

The terminal, the notebook widget and the site all show a `Session`. `session_records` stores one.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from random import Random
from typing import Any, NamedTuple

from cgt.base.errors import InputError
from cgt.base.words import listing, quote, sentence, suggest
from cgt.model.game import Game, Move
from cgt.model.kinds import kind_of
from cgt.model.repetition import DRAWN_BY_REPETITION
from cgt.playing.computer import OPPONENTS, choose
from cgt.playing.heap_moves import unlabelled
from cgt.playing.match import Match, starting_position, states_of
from cgt.playing.snapshots import Cause, EarlierGames, Snapshot
from cgt.playing.states import Afloat, HiddenState, Placing, State
from cgt.reasons.players import named

STARTERS = ("you", "computer")
HUMAN = "human"
_UNPROVED = "Perfect play is out of reach here, so the computer plays the strongest move it finds."


class BoardView(NamedTuple):
    """One board, with no more on it than those at the screen may see."""

    position: Game
    last: Move = None
    fleet: Any = None
    title: str = ""


class SeatView(NamedTuple):
    """All that may be shown of a match."""

    board: BoardView
    """The board to move on."""
    other: BoardView | None = None
    """With hidden ships, the board at which the opponent shoots."""
    afloat: Afloat | None = None


class Session:
    """A match with its seats and its stage of placing, and the games that came before it.

    `opening` is a list of moves that the match begins with. Play starts after them, so that is
    where `first` applies and where Undo and Restart stop; but if they finish the game, they count
    as a game that was played. With `by_hand`, people lay out their own fleets before the first
    shot. Otherwise a fleet that is not given is drawn at random.
    """

    def __init__(
        self,
        game: Any,
        opponent: str | None = None,
        first: str | None = None,
        misere: bool = False,
        fleet: Any = None,
        seed: int | None = None,
        *,
        opening: Iterable[Move] = (),
        by_hand: bool = False,
    ) -> None:
        self._rng, self._fleet, self._by_hand = Random(seed), fleet, by_hand
        self.earlier = EarlierGames()
        self.unproved = False
        """Whether the perfect computer made its last move without a proof."""
        self.opening: list[Move] = []
        if isinstance(game, Match):
            if fleet is not None or (misere and not game.misere):
                raise InputError("A match that has begun keeps its own rules and fleets.")
            self.match = game
            self._take_seats(opponent, first)
            return
        start, self.opening = starting_position(game), list(opening)
        if kind_of(start).is_hidden:  # its referee refuses a start with shots
            start, self.opening = start.play(*self.opening), []
        self._begin(start, misere, opponent or "perfect", first or "you", fleet)
        if self.opening and self.match.is_over:
            self.opening = []
            self._seat(self.opponent, first or "you", self._opener)

    def _begin(
        self, start: Game, misere: bool, opponent: str, first: str, fleet: Any, old: object = None
    ) -> None:
        """A new match. `fleet` is that of the first person in it, and `old` those of the last."""
        opponent, first = _opponent(opponent), _starter(first)
        fleets = None if fleet is None else [fleet, None]
        if fleets and first == "computer" and opponent != HUMAN:
            fleets.reverse()
        seed = self._rng.getrandbits(64)
        if old or opponent == HUMAN:  # A seed must not deal a fleet that is hidden elsewhere.
            seed = Random(f"{seed} {old} {opponent == HUMAN}").getrandbits(64)
        self.match = Match(start, self.opening, misere=misere, fleets=fleets, seed=seed)
        self.unproved = False
        self._seat(opponent, first, self._opener)
        self._start_placing()

    def _seat(self, opponent: str, first: str, mover: int) -> None:
        person = 1 - mover if _starter(first) == "computer" else mover
        opponent = _opponent(opponent)
        self.match.seats = (opponent, HUMAN) if person else (HUMAN, opponent)

    def _take_seats(self, opponent: str | None, first: str | None) -> None:
        """Sit down at a match. Nobody gets a seat from which they would see another's fleet."""
        match = self.match
        has_secrets = self.is_hidden and match.seats is not None and not match.is_over
        were_two = self.computer is None
        if has_secrets and were_two and _opponent(opponent or HUMAN) != HUMAN:
            raise InputError(
                "Two people hid ships in this match, so the computer cannot take over from one of "
                "them. Leave out the opponent, or begin a new game."
            )
        if match.seats is None or (first is not None and not has_secrets):
            self._seat(opponent or "perfect", first or "you", match.turn)
        else:
            self._seat(opponent or self.opponent, self.first, self._opener)
        is_known = match.placing is not None and were_two == (self.computer is None)
        if not is_known or not self._by_hand:
            self._start_placing()
        if has_secrets:
            self.cover()

    def _start_placing(self) -> None:
        if self.is_hidden:
            players = self._placers() if not self.match.moves else ()
            self.match.placing = Placing(
                players, covered=bool(players) and players[0] != self.person
            )

    def _placers(self) -> tuple[int, ...]:
        """Those who lay out a fleet in a new match."""
        people = [player for player in (0, 1) if player != self.computer and self._by_hand]
        return tuple(people if self._fleet is None else people[1:])

    @property
    def state(self) -> State:
        return states_of(self.match)[-1]

    @property
    def is_hidden(self) -> bool:
        return isinstance(self.state, HiddenState)

    @property
    def computer(self) -> int | None:
        """The player whose moves the computer makes."""
        seats = self.match.seats or ()
        return next((player for player, seat in enumerate(seats) if seat != HUMAN), None)

    @property
    def opponent(self) -> str:
        return next((seat for seat in self.match.seats or () if seat != HUMAN), HUMAN)

    @property
    def first(self) -> str:
        """Who made the first move after the opening, or is to make it."""
        return "computer" if self._opener == self.computer else "you"

    @property
    def first_position(self) -> Game:
        """Where play begins: the position after the opening."""
        return states_of(self.match)[len(self.opening)].position

    @property
    def _opener(self) -> int:
        return states_of(self.match)[len(self.opening)].turn

    @property
    def person(self) -> int:
        """The player from whose side a board with hidden ships is seen."""
        return self.match.turn if self.computer is None else 1 - self.computer

    @property
    def computer_to_move(self) -> bool:
        return self.match.turn == self.computer and not (self.match.is_over or self.placing)

    @property
    def notice(self) -> str:
        return _UNPROVED if self.unproved else ""

    @property
    def has_moved(self) -> bool:
        """Whether a person has moved since the opening."""
        played = states_of(self.match)[len(self.opening) : -1]
        return any(state.turn != self.computer for state in played)

    @property
    def has_begun(self) -> bool:
        """Whether a person has moved, or has finished placing a fleet."""
        waiting = self.placing.players if self.placing else ()
        return self.has_moved or (self.is_hidden and len(waiting) < len(self._placers()))

    def snapshot(self, cause: Cause = "left") -> Snapshot:
        return Snapshot.of(self.match, self.has_begun, cause)

    # What may be seen.

    @property
    def seat(self) -> int | None:
        """The player who has the screen to themselves, and so may see their own fleet."""
        if self.computer is not None:
            return 1 - self.computer
        placing = self.placing
        return placing.players[0] if placing and not placing.covered else None

    def view(self) -> SeatView:
        """The match from `seat`. No other way leads from a hidden fleet to a screen."""
        state, person = self.state, self.person
        if not isinstance(state, HiddenState):
            return SeatView(BoardView(state.position, state.move))
        own = None if self.seat is None else state.fleet(self.seat)
        if self.placing:
            return SeatView(BoardView(self.match.start, fleet=own))
        hunted = None
        if self.match.is_over:
            own, hunted = state.fleet(person), state.fleet(1 - person)
        title = f"Shots of {self.name(1 - person)}" if self.computer is None else "Your fleet"
        return SeatView(
            BoardView(*state.seen_by(person), hunted),
            BoardView(*state.seen_by(1 - person), own, title),
            state.afloat(person),
        )

    # Placing fleets.

    @property
    def placing(self) -> Placing | None:
        """The stage of placing, while somebody has a fleet to lay out."""
        placing = self.match.placing
        return placing if placing and placing.players and not self.match.moves else None

    def set_fleet(self, fleet: Any) -> None:
        """Give whoever is placing another fleet. None draws one at random."""
        state, old = self.state, self.match
        assert isinstance(state, HiddenState) and self.placing and self.seat is not None
        fleets = [fleet if player == self.seat else state.fleet(player) for player in (0, 1)]
        self.match = Match(old.start, fleets=fleets, seed=self._rng.getrandbits(64))
        self.match.seats, self.match.placing = old.seats, old.placing

    def finish_placing(self) -> None:
        """The fleet on the screen is final. If another is to be placed, the screen is covered."""
        if self.placing and not self.placing.covered:
            waiting = self.placing.players[1:]
            self.match.placing = Placing(waiting, covered=bool(waiting))

    def cover(self) -> None:
        """Hide the fleet that is being placed, if another person may be looking."""
        if self.placing:
            players = tuple(player for player in self.placing.players if player != self.computer)
            self.match.placing = Placing(players, covered=self.computer is None)

    def uncover(self) -> None:
        if self.placing:
            self.match.placing = self.placing._replace(covered=False)

    # Moves.

    def replies(self) -> Iterator[str]:
        """Make the computer's moves until it is a person's turn, and tell each one."""
        while self.computer_to_move:
            choice = choose(self.state, self.opponent, self.match.misere, self._rng)
            self.unproved = self.opponent == "perfect" and not choice.proved
            yield self.play(choice.move)

    def play(self, move: Move) -> str:
        """Make a move for the player to move, and tell it."""
        self.match.play(unlabelled(self.match.position, move))
        if self.earlier.games:
            self.earlier.drop_beginnings_of(self.snapshot())
        return self.told(len(states_of(self.match)) - 1)

    @property
    def undoes_restart(self) -> bool:
        games = self.earlier.games
        return bool(games) and games[-1].cause == "restarted" and not self.has_moved

    @property
    def can_undo(self) -> bool:
        return self.undoes_restart or (self.has_moved and not self.is_hidden)

    def undo(self) -> None:
        """Take back a person's last move and the computer's answers to it, or else a restart."""
        if self.undoes_restart:
            self.go_back_to(len(self.earlier.games) - 1)
            return
        if not self.has_moved:
            raise InputError("There is no move to take back.")
        if self.is_hidden:
            raise InputError("A shot cannot be taken back: you have heard the reply.")
        if not self.earlier.holds(undone := self.snapshot("undone")):
            self.earlier.add(undone)
        self.unproved = False
        self.match.undo()
        while self.match.turn == self.computer:
            self.match.undo()

    # Other games.

    def restart(self, opponent: str | None = None, first: str | None = None) -> None:
        """Begin again, with new fleets. Until the next move, `undo` brings the old match back."""
        old, match = self.snapshot("restarted"), self.match
        opponent, first = opponent or self.opponent, first or self.first
        self._begin(match.start, match.misere, opponent, first, self._fleet, old.fleets)
        if old.begun:
            self.earlier.end_offers()
            self.earlier.add(old)

    def change_seats(self, opponent: str | None = None, first: str | None = None) -> None:
        """Change the opponent, or who starts. The match goes on if it can, and restarts if not."""
        opponent, first = _opponent(opponent or self.opponent), _starter(first or self.first)
        same_people = (opponent == HUMAN) == (self.opponent == HUMAN)
        state, match, seat = self.state, self.match, self.seat
        if first == self.first and (same_people or not self.is_hidden):
            self._seat(opponent, first, self._opener)
            self.unproved = False
        elif isinstance(state, HiddenState) and seat is not None and not self._others_have_played:
            # The one person who has seen a fleet keeps it, and any other has yet to place theirs.
            own, is_ready = state.fleet(seat), not self.placing
            self._begin(match.start, match.misere, opponent, first, own, self.snapshot().fleets)
            if is_ready:
                self.finish_placing()
        else:
            self.restart(opponent, first)

    @property
    def _others_have_played(self) -> bool:
        """Whether a shot has been fired, or the first of two people has finished placing."""
        return bool(self.match.moves) or (self.computer is None and self.seat != 0)

    def go_back_to(self, index: int) -> None:
        """Go on with one of the earlier games. The present one takes its place among them."""
        if not 0 <= index < len(self.earlier.games):
            raise InputError("There is no such earlier game.")
        left = self.snapshot()
        self.resume(self.earlier.games[index])
        del self.earlier.games[index]
        self.earlier.end_offers()
        if not left.leads_to(self.snapshot()):
            self.earlier.add(left)
        self.cover()

    def resume(self, game: Snapshot) -> None:
        """Replace the match. If it does not say who has placed a fleet, it is safely covered."""
        match = game.match(self.match.start, self.match.misere)
        if len(match.moves) < len(self.opening):
            raise InputError("That game began from another position.")
        self.match, self.unproved = match, False
        if match.placing is None:
            self._start_placing()
            self.cover()

    # Words.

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
        match, kind = self.match, kind_of(self.match.position)
        score = f" {kind.score_words(match.position, (self.name(0), self.name(1)))}".rstrip()
        if match.is_over:
            if not match.position.is_over:
                return f"It is a draw: {DRAWN_BY_REPETITION}."
            if match.winner is None:
                return f"{'The game is over' if kind.has_total else 'It is a draw'}.{score}"
            winner = self.name(match.winner)
            return f"{sentence(winner)} {'win' if winner == 'you' else 'wins'}!{score}"
        if self.computer_to_move:
            return f"The computer is thinking.{score}"
        side = match.start.players[match.turn]
        if self.computer is None:
            return f"{sentence(side)} to move.{score}"
        sideless = not kind_of(match.start).has_sides
        return f"Your move{'' if sideless else f' ({side})'}.{score}"


def _opponent(given: object) -> str:
    return _one_of(given, OPPONENTS, "an opponent")


def _starter(given: object) -> str:
    return _one_of(given, STARTERS, "a choice of who starts")


def _one_of(given: object, choices: tuple[str, ...], what: str) -> str:
    word = str(given).strip().lower()
    if word not in choices:
        hint = suggest(word, choices)
        raise InputError(f"{quote(given)} is not {what}.{hint} Choose {listing(choices)}.")
    return word
