"""Games of Hex as SGF files: the standard form, which HexGui writes, and Little Golem's."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import cast

import cgt
from cgt.base.errors import FileError, InputError
from cgt.base.files import FilePath, read_bytes, write_text
from cgt.base.words import count, printable, whole_number
from cgt.games.hex.rules import BLACK, SWAP, Hex
from cgt.games.hex.sgf.charsets import decode_record
from cgt.games.hex.sgf.replay import LETTERS, WHITE_OPENED, Replay
from cgt.games.hex.sgf.syntax import escaped, main_lines
from cgt.model.game import Move, player_index
from cgt.model.records import replay

MAX_SGF_BYTES = 5 << 20
_MOVES_A_LINE = 10


@dataclass(frozen=True)
class SgfGame:
    """The main line of a recorded game of Hex.

    >>> game = parse_sgf("(;GM[11]SZ[3]PB[first];B[b2];W[a1])")
    >>> game.moves, game.names, game.position
    (('b2', 'a1'), ('first', None), Hex(3, black='b2', white='a1'))
    """

    start: Hex
    moves: tuple[str, ...]
    names: tuple[str | None, str | None] = (None, None)
    """Who has Black and who has White, by the end of the game."""
    winner: int | None = None
    """0 for Black or 1 for White: by a chain, a resignation or the recorded result."""
    sides_swapped: bool = False
    """Whether the players traded colours after the first stone. That is not among `moves`."""
    games_in_file: int = 1

    @property
    def position(self) -> Hex:
        """The position after the last move."""
        return self.start.play(*self.moves)


def is_sgf(text: str) -> bool:
    """Whether text is meant as SGF, rather than as a plain list of moves."""
    return re.search(r"\(\s*+;\s*+(?>(?:;\s*+)*)[A-Za-z]++\s*+\[", text) is not None


def read_sgf(path: FilePath, number: int = 1) -> SgfGame:
    """Read a game of Hex from a file. `number` picks one from a file of several.

    >>> import cgt, pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     cgt.write_sgf(pathlib.Path(folder, "game.sgf"), cgt.Hex(5), "c3 b4")
    ...     cgt.read_sgf(pathlib.Path(folder, "game.sgf")).position
    Hex(5, black='c3', white='b4')
    """
    return parse_sgf(decode_record(read_bytes(path, MAX_SGF_BYTES), path), path, number)


def parse_sgf(text: str, name: FilePath = "the text", number: int = 1) -> SgfGame:
    """Read a game of Hex from SGF text. Errors call the text `name`."""
    number = whole_number(number, "The number of the game", least=1)
    if len(text) > MAX_SGF_BYTES:
        raise FileError(name, f"it is larger than the limit of {MAX_SGF_BYTES >> 20} MB.")
    chosen, games = None, 0
    for games, line in enumerate(main_lines(_with_names_escaped(text), name), 1):
        chosen = line if games == number else chosen
    if not games:
        raise FileError(name, "there is no SGF game in it. One starts like (;GM[11]SZ[11];B[c3].")
    if chosen is None:
        raise FileError(name, f"it holds {count(games, 'game')}, so there is no game {number}.")
    game = Replay(chosen, name)
    moves = tuple(game.moves)
    return SgfGame(game.start, moves, game.names(), game.winner(), game.sides_swapped, games)


def _with_names_escaped(text: str) -> str:
    """Little Golem writes players' names as they are, even with ] or \\ in them."""
    return re.sub(
        r"PB\[(.{0,60}?)\]PW\[(.{0,60}?)\](?=SZ\[.{0,100}?SO\[https?://www\.littlegolem)",
        lambda names: f"PB[{escaped(names[1])}]PW[{escaped(names[2])}]",
        text,
    )


def sgf_text(
    start: Hex,
    moves: str | Iterable[Move] = (),
    names: Sequence[str | None] | None = None,
    winner: int | None = None,
) -> str:
    """A game of Hex in standard SGF; see `write_sgf`.

    >>> print(sgf_text(Hex(2, swap=True), "b1 swap a1"))
    (;FF[4]GM[11]CA[UTF-8]AP[cgt:...]SZ[2]RU[swap]
    ;B[b1];W[swap-pieces];B[a1])
    """
    if not isinstance(start, Hex):
        raise InputError(f"Only Hex can be written as SGF, not {start}.")
    size = f"{start.columns}" + (f":{start.rows}" if start.rows != start.columns else "")
    root = f"(;FF[4]GM[11]CA[UTF-8]AP[cgt:{cgt.__version__}]SZ[{size}]"
    if start.opener != BLACK and (start.black or start.white):
        root += f"RU[{WHITE_OPENED}]"
    elif start.swap:
        root += "RU[swap]"
    nodes, position = [], start
    for move, after in replay(start, moves):
        nodes.append(f";{LETTERS[position.turn]}[{'swap-pieces' if move == SWAP else move}]")
        position = cast(Hex, after)
    for letter, name in zip(LETTERS, names or (None, None), strict=True):
        root += f"P{letter}[{escaped(printable(name))}]" if name else ""
    if (chain := position.winner()) is not None:
        root += f"RE[{LETTERS[chain]}+]"
    elif winner is not None:
        root += f"RE[{LETTERS[player_index(Hex.players, winner)]}+Resign]"
    lines = [root]
    if start.black or start.white or start.turn != BLACK:
        added = (
            f"A{letter}[{']['.join(start.board.named(stones))}]"
            for letter, stones in zip(LETTERS, (start.black, start.white), strict=True)
            if stones
        )
        lines.append(f";{''.join(added)}PL[{LETTERS[start.turn]}]")
    lines += ["".join(nodes[at : at + _MOVES_A_LINE]) for at in range(0, len(nodes), _MOVES_A_LINE)]
    return "\n".join(lines) + ")\n"


def write_sgf(
    path: FilePath,
    start: Hex,
    moves: str | Iterable[Move] = (),
    names: Sequence[str | None] | None = None,
    winner: int | None = None,
) -> None:
    """Save a game of Hex, from `start` on, as a file that HexGui opens.

    `names` are Black's and White's. `winner`, 0 or 1, records a game that ended by resignation.

    >>> import cgt, pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     cgt.write_sgf(pathlib.Path(folder, "game.sgf"), cgt.Hex(2), "b1 a1 a2")
    ...     cgt.read_sgf(pathlib.Path(folder, "game.sgf")).winner
    0
    """
    write_text(path, sgf_text(start, moves, names, winner))
