"""A game in progress between two players."""

from __future__ import annotations

from collections.abc import Iterable
from random import Random
from typing import Any

from cgt.base.errors import IllegalMove, InputError
from cgt.base.files import FilePath
from cgt.base.words import count, printable
from cgt.model.catalogue import catalogue
from cgt.model.entry import entry_of
from cgt.model.game import Game, Move
from cgt.model.kinds import kind_of
from cgt.model.records import replay
from cgt.model.repetition import DRAWN_BY_REPETITION, is_third_time
from cgt.playing.states import Placing, State
from cgt.solving import checked_position


class Match:
    """A start and the moves played from it. Players are 0 and 1, as in `start.players`.

    In a game with hidden ships a move is the cell called, and the match answers it. `fleets`
    gives each player's ships, as in "A1-A3 C2-D2"; None draws them at random, from `seed`.

    >>> import cgt
    >>> match = cgt.Match(cgt.Pompoms(9, 10), "3+7 3+4")
    >>> match.play("1+3", "1+2", "1+1")
    >>> match.is_over, match.winner
    (True, 0)
    >>> match.undo()
    >>> match.position, match.moves
    (Pompoms(1, 2), [3+7, 3+4, 1+3, 1+2])
    """

    def __init__(
        self,
        start: Game | type[Game] | str,
        moves: str | Iterable[Move] = (),
        *,
        misere: bool = False,
        fleets: Iterable[Any] | None = None,
        seed: int | None = None,
    ) -> None:
        self.start, self.misere = starting_position(start), bool(misere)
        self.seats: tuple[str, str] | None = None
        """Who plays each side, once `play` has used the match: "human", or a computer's level."""
        self.placing: Placing | None = None
        """With hidden ships, who has yet to lay out a fleet, once `play` has used the match."""
        kind_of(self.start).check_misere(self.misere)
        self._states = [kind_of(self.start).first_state(self.start, fleets, Random(seed))]
        if isinstance(moves, str) and kind_of(self.start).is_hidden:
            moves = moves.replace(",", " ").split()
        elif isinstance(moves, str):
            moves = [move for move, _ in replay(self.start, moves)]
        self.play(*moves)

    @property
    def position(self) -> Game:
        """The position now. With hidden ships, it is what the player to move knows."""
        return self._states[-1].position

    @property
    def turn(self) -> int:
        """The player to move."""
        return self._states[-1].turn

    @property
    def moves(self) -> list[Move]:
        """The moves so far. Shots come with their replies."""
        return [state.move for state in self._states[1:]]

    @property
    def is_over(self) -> bool:
        """Whether the game has ended. A loopy one also ends, drawn, when it repeats too often."""
        return self.position.is_over or is_third_time(self._states)

    @property
    def winner(self) -> int | None:
        """The player who has won; None in a draw, or before the end."""
        return self._states[-1].winner(self.misere)

    def play(self, *moves: Move) -> None:
        """Make these moves. If one is illegal, none is made."""
        before = len(self._states)
        try:
            for move in moves:
                if is_third_time(self._states):
                    raise IllegalMove(f"The game is already drawn: {DRAWN_BY_REPETITION}.")
                self._states.append(self._states[-1].after(move))
        except BaseException as error:
            number = len(self._states)
            del self._states[before:]
            if len(moves) == 1 or not isinstance(error, InputError):
                raise
            raise type(error)(f"Move {number}: {error}") from None

    def undo(self) -> None:
        """Take back the last move."""
        if len(self._states) == 1:
            raise InputError("There is no move to take back.")
        self._states.pop()

    def save(self, path: FilePath) -> None:
        """Write the match as JSON; or as SGF, if it is Hex and the name ends in .sgf."""
        from cgt.playing.match_files import save

        save(self, path)

    @staticmethod
    def load(path: FilePath, start: Game | None = None) -> Match:
        """Read a saved match or an SGF file. A game of your own needs its `start`.

        >>> import cgt, pathlib, tempfile
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     cgt.Match("hex", "c3 b4").save(pathlib.Path(folder, "match.json"))
        ...     cgt.Match.load(pathlib.Path(folder, "match.json"))
        <Match: Hex 5x5, 2 moves>
        """
        from cgt.playing.match_files import load

        return load(path, start)

    def __repr__(self) -> str:
        return printable(f"<Match: {self.start}, {count(len(self._states) - 1, 'move')}>")


def states_of(match: Match) -> list[State]:
    """The start, and the state after each move. With hidden ships these hold both fleets."""
    return match._states


def starting_position(game: Any) -> Game:
    """A position, or the classroom position of a game given by its class or its name."""
    if isinstance(game, str):
        return catalogue(game).position()
    if not isinstance(game, Game) and (entry := entry_of(game)):
        return entry.position()
    return checked_position(game)
