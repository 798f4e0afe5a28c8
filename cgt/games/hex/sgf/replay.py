"""What the properties of an SGF record mean in Hex, in each of the dialects."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import cast

from cgt.base.errors import FileError, InputError
from cgt.base.files import FilePath
from cgt.base.words import printable, quote
from cgt.boards.cells import cell_name, read_cell
from cgt.games.hex.rules import BLACK, SWAP, WHITE, Hex
from cgt.games.hex.sgf.syntax import Property
from cgt.model.game import player_index

LETTERS = ("B", "W")
_SETUP = {"AB": BLACK, "AW": WHITE, "AE": None}
_EDITS = {*_SETUP, "PL"}
_MOST_EDITS = 5000
_SWAPS = ("swap", "swap-pieces", "swap-sides")
WHITE_OPENED = "swap, White opened"
"""Our RU for the swap rule where the setup has one stone, and so cannot show who began."""
_ENDINGS = ("resign", "forfeit")
_GO_PROPERTIES = ("KM", "HA", "TB", "TW")  # komi, handicap and territory
_GO_VALUES = {
    "RU": r"(?i)japan|chin|korea|aga\b|goe\b|ing\b|nz\b|new zealand|tromp|jp\b|cn\b",
    "RE": r"(?i)[BW]\+[0-9]|jigo",
}
_GO_SIZES = ("", "9", "13", "19")


class Replay:
    """The start and the moves that the properties of a main line describe."""

    def __init__(self, properties: list[Property], path: FilePath) -> None:
        self.path = path
        self.first = {found.name: found for found in reversed(properties)}
        self.played = [found for found in properties if found.name in LETTERS]
        self.golem = self._from_little_golem()
        self.moves: list[str] = []
        self.sides_swapped = False
        self.said_to_move: int | None = None  # by a PL since the last move
        self.resigned: int | None = None
        self._check_game()
        if sum(len(found.values) for found in properties if found.name in _EDITS) > _MOST_EDITS:
            raise FileError(path, f"it sets up more than the limit of {_MOST_EDITS:,} stones.")
        self.start = self.position = self._empty_board()
        number = 0
        for found in properties:
            try:
                if found.name in LETTERS:
                    number += 1
                    self._move(found, number)
                elif found.name in _EDITS:
                    self._set_up(found)
            except InputError as error:
                place = f"move {number}" if found.name in LETTERS else f"in {found.name}[]"
                raise FileError(self.path, f"{place}: {error}", found.line) from None

    def names(self) -> tuple[str | None, str | None]:
        """Black's and White's. PB, PW and RE go by the colours held before any swap."""
        first, second = (printable(self._text(name)) or None for name in ("PB", "PW"))
        return (second, first) if self.sides_swapped else (first, second)

    def winner(self) -> int | None:
        if (winner := self.position.winner()) is not None:
            return winner
        if self.resigned is not None:
            return 1 - self.resigned
        result = re.match(r"([BW])(\+|$)", self._text("RE").upper())
        return None if result is None else LETTERS.index(result[1]) ^ self.sides_swapped

    def _text(self, name: str) -> str:
        return " ".join(self.first[name].values[0].split()) if name in self.first else ""

    @property
    def _white_opened(self) -> bool:
        return self._text("RU") == WHITE_OPENED

    def _from_little_golem(self) -> bool:
        """It writes W for the first player, who is PB and joins top to bottom, and B for PW."""
        if not self.played or self.played[0].name != "W" or self.first.keys() & _EDITS:
            return False
        return "littlegolem" in self._text("SO") or _word(self.played[0]).isalpha()

    def _check_game(self) -> None:
        if self._text("GM") not in ("", "11"):
            cause = f"GM is {quote(self._text('GM'))}, so this is another game. Hex is GM[11]."
            raise FileError(self.path, cause, self.first["GM"].line)
        event = re.match(r"(\w+)\.", self._text("EV"))  # Little Golem writes no GM
        if "littlegolem" in self._text("SO") and event and event[1] != "hex":
            cause = f"this is a game of {quote(event[1])}, not of Hex."
            raise FileError(self.path, cause, self.first["EV"].line)
        says_hex = self._text("GM") or re.match(r"(?i)hex", self._text("EV") + self._text("AP"))
        if not says_hex and (sign := self._sign_of_go()):
            cause = (
                f"it has no GM, and {sign.name}[{printable(sign.values[0][:20])}] is written as "
                "in Go, so this is not Hex. If it is, add GM[11]."
            )
            raise FileError(self.path, cause, sign.line)

    def _sign_of_go(self) -> Property | None:
        """SGF's default game is Go, but people who type a game of Hex leave GM out too."""
        for name, found in self.first.items():
            if name in _GO_PROPERTIES:
                return found
            if name in _GO_VALUES and re.match(_GO_VALUES[name], self._text(name)):
                return found
        if self.golem or "littlegolem" in self._text("SO") or self._text("SZ") not in _GO_SIZES:
            return None
        stones = (found for name, found in self.first.items() if name in (*LETTERS, *_SETUP))
        return next((found for found in stones if re.fullmatch("[a-s]{2}", _word(found))), None)

    def _empty_board(self) -> Hex:
        columns, _, rows = (self._text("SZ") or "11").partition(":")
        swapped = any(
            _word(move) in _SWAPS and not self._trades_sides() for move in self.played[:2]
        )
        swap = self.golem or swapped or self._white_opened or self._text("RU").lower() in _SWAPS[:2]
        try:
            return Hex(cast(int, rows or columns), cast(int, columns), swap=swap)
        except InputError as error:
            raise FileError(self.path, f"in SZ[]: {error}", self.first["SZ"].line) from None

    def _trades_sides(self) -> bool:
        """Whether a swap on the second move leaves the stone where it is.

        HexGui before 0.10 wrote swap-pieces for that, and other programs write just swap.
        What tells is that the same colour moves again.
        """
        swap, *later = self.played[1:3] or self.played
        if _word(swap) == "swap-sides":
            return True
        if later and _word(later[0]) not in _ENDINGS:
            return later[0].name == swap.name
        return re.match(r"HexGui:(0\.[0-9]|1\.0)(\.|$)", self._text("AP")) is not None

    def _set_up(self, found: Property) -> None:
        """Stones that are added or removed make a new start, and earlier moves part of it."""
        old = self.position
        stones = [old.black, old.white]
        if found.name == "PL":
            turn = player_index(Hex.players, _word(found), ("b", "w"), ("1", "2"))
            self.said_to_move = turn
            if self.moves and turn == old.turn:
                return
        else:
            cells = Hex(old.rows, old.columns, black=_points(found.values)).black
            stones = [
                bits | cells if colour == _SETUP[found.name] else bits & ~cells
                for colour, bits in enumerate(stones)
            ]
        self._restart(stones, self.said_to_move)

    def _restart(self, stones: Sequence[int], turn: int | None) -> None:
        old, (black, white) = self.position, stones
        opener = WHITE if self._white_opened else BLACK
        self.position = Hex(
            old.rows, old.columns, swap=old.swap, black=black, white=white, turn=turn, opener=opener
        )
        self.start, self.moves = self.position, []

    def _move(self, found: Property, number: int) -> None:
        colour, word, now = LETTERS.index(found.name) ^ self.golem, _word(found), self.position
        if len(found.values) > 1:
            raise InputError(
                f"{found.name} has {len(found.values)} values, but a move is one cell."
            )
        if word in _ENDINGS:
            self.resigned = colour if self.resigned is None else self.resigned
            return
        if self.resigned is not None:
            raise InputError(f"{Hex.players[self.resigned]} has resigned, so the game is over.")
        if word in ("", "pass"):
            raise InputError("Hex has no passes. Each move places a stone.")
        if colour != now.turn and not now.is_over:
            if self.moves:
                raise InputError(
                    f"{Hex.players[colour]} moves twice running, but players take turns. "
                    f"To set up a position, add the stone with A{found.name}[] instead."
                )
            self._restart((now.black, now.white), colour)
        if word in _SWAPS and number == 2 and len(self.moves) == 1 and self._trades_sides():
            self.sides_swapped = True
            return
        if word in _SWAPS and not now.swap:
            raise InputError("Only the second move of a game can be a swap.")
        move, self.position = self.position.read(SWAP if word in _SWAPS else _cell(word))
        self.moves.append(move)
        self.said_to_move = None


def _word(found: Property) -> str:
    return found.values[0].strip().lower()


def _cell(point: str) -> str:
    """A point as we write it. Little Golem writes the row as a letter too: cb is c2."""
    return f"{point[0]}{ord(point[1]) - ord('a') + 1}" if re.fullmatch("[a-z]{2}", point) else point


def _points(values: Iterable[str]) -> list[str]:
    """The cells of a list of points, in which a1:b2 is a block."""
    cells = []
    for value in dict.fromkeys(values):
        corners = [_cell(point.strip()) for point in value.lower().split(":")]
        places = [place for place in map(read_cell, corners) if place and max(place) < 26]
        if len(corners) == len(places) == 2:
            rows, columns = (range(min(ends), max(ends) + 1) for ends in zip(*places, strict=True))
            cells += [cell_name(row, column) for row in rows for column in columns]
        elif value.strip():
            cells.append(":".join(corners))
    return cells
