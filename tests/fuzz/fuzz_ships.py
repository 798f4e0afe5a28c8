"""Fuzz the readers of shots, grids, fleets and facts (needs atheris).

python tests/fuzz/fuzz_ships.py -max_total_time=60
"""

import contextlib
import sys

import atheris

with atheris.instrument_imports(include=["cgt.games", "cgt.playing", "cgt.base"]):
    from cgt.base.errors import InputError
    from cgt.games.ships.play.fleet import Fleet
    from cgt.games.ships.rules.battleship import Battleship
    from cgt.games.ships.rules.fact_tables import parse_table
    from cgt.games.ships.rules.facts import Facts
    from cgt.games.ships.rules.submarines import Submarines

RULES = {"size": 3, "fleet": [2, 1]}
FACT_ROWS = ["Start," + ",".join(f"{row}{end}" for end in "uvwxyz") + "\n" for row in "klmnop"]
# Bytes from 128 up stand for whole pieces, so that most inputs get past the first checks.
PIECES = [
    *("A1", "B2", "c3", "A1-A2", " miss", " hit", " sunk", " sunk 2", " yes", "wind", "length"),
    *("\tA\tB\tC\n", ",A,B,C\n", "  A B C\n", "|1|2|3|\n", "|---|---|\n", "1\t", "2\t", "3\t"),
    *("x,o,\n", ". . .\n", "#.x\n", "\t\t\n", "■", "×", "\u2028", "²", "٣", "İ", "\ufeff", "```"),
    *("Shot,Cell,Reply,Length\n", "Row;Column;Result;Player\n", "sep=;\n", "Title\n", ",Notes"),
    *("x=miss", "o=hit", ",A,B,C,D,E,F\n", "".join(FACT_ROWS[:5]), *FACT_ROWS),
]


def shots(text):
    marks, _, sheet = text.rpartition("!")
    game = Battleship(sheet, marks=marks, **RULES)
    assert Battleship(game.shots, grid=game.grid, **RULES) == game


def fleet(text):
    found = Fleet(Battleship(**RULES), text)
    assert Fleet(found.game, found.ships) == found


def table(text):
    starts, endings = parse_table(text, "facts")
    assert Facts.of(starts, endings).endings == endings


def rules(text):
    size, _, ships = text.partition("!")
    Battleship(size=size, fleet=ships)


READERS = [shots, shots, shots, fleet, table, rules, Submarines]


def read(data):
    text = "".join(
        chr(byte) if byte < 128 else PIECES[byte % 128 % len(PIECES)] for byte in data[1:]
    )
    with contextlib.suppress(InputError):
        READERS[sum(data[:1]) % len(READERS)](text)


if __name__ == "__main__":
    atheris.Setup(sys.argv, read)
    atheris.Fuzz()
