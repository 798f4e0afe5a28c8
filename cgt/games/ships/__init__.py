"""Battleship and Submarines."""

from typing import Any

from cgt import ext
from cgt.games.ships.rules.battleship import Battleship
from cgt.games.ships.rules.facts import Facts
from cgt.games.ships.rules.position import ShipGame
from cgt.games.ships.rules.submarines import Submarines, facts_of


class _Facts(ext.File):
    """A file of facts. A saved match stores the facts themselves."""

    def to_data(self, value: Facts) -> Any:
        return {"starts": value.starts, "endings": value.endings}

    def from_data(self, data: Any) -> Facts | None:
        return None if data is None else Facts.of(data["starts"], data["endings"])


def _with_facts(position: ShipGame) -> ext.Call:
    call = position._call_()
    if facts := facts_of(position):
        call.options["facts"] = facts
    return call


_OPTIONS = (
    ext.File("shots", "the shots in order, one a line (D7 miss), or a pasted grid"),
    ext.Text("size", "the board, as 8 or as rows by columns, 8x10"),
    ext.Text("fleet", "the ships' lengths, as in 4,3,3", metavar="LENGTHS"),
    ext.Choice(
        "touching",
        "whether ships may touch: yes, corners or no",
        metavar="RULE",
        choices=("yes", "corners", "no"),
    ),
    ext.Choice(
        "lengths",
        "whether a sunk ship's length will be said: yes or no",
        metavar="RULE",
        choices=("yes", "no"),
    ),
    ext.Text(
        "marks", "what a grid's marks mean, as in x=miss,o=hit", metavar="MEANINGS", on_site=False
    ),
)
_FACTS = ext.Command(
    "cgt.games.ships.facts_command:main", "The facts that call the cells in Submarines."
)
_SIMULATE = ext.Command(
    "cgt.games.ships.simulate_command:main",
    "Compare ways of shooting in Battleship and Submarines.",
)

ext.describe(
    Battleship,
    summary="Find and sink a hidden fleet, one shot a turn.",
    rules="Each player hides ships of 5, 4, 3, 3 and 2 cells on a 10x10 board. Ships are "
    "straight, lie across or down, and may touch. On your turn, call one cell. Your opponent "
    "says miss, hit, or sunk when that was the last cell of a ship. Whoever first sinks the "
    "other's whole fleet wins.",
    notation="a cell and its reply, as in D7 miss, A1 hit, B1 sunk or B1 sunk 2.",
    arguments=[],
    example="--size 6 --fleet 4,3,2",
    samples=("--size 3 --fleet 2", "--size 4 --fleet 3,2 --touching no", "--size 3x4 --fleet 2,2"),
    build=Battleship.from_options,
    options=_OPTIONS,
    commands={"simulate": _SIMULATE},
    solver="cgt.games.ships.solver:SOLVER",
    reasons="cgt.games.ships.reasons:REASONS",
    pictures="cgt.games.ships.picture:PICTURES",
    worksheet="cgt.games.ships.worksheet:ShipsPlan",
)

ext.describe(
    Submarines,
    summary="Battleship on 6x6, with cells called by facts.",
    rules="Each player hides submarines of 3, 3, 2, 2, 2, 1 and 1 cells on a 6x6 board. They are "
    "straight, lie across or down, and may touch. Call a cell by reading out its fact (`cgt "
    "facts` lists them). Your opponent says no, yes, or sunk when that was the last cell of a "
    "submarine. Keep calling until you hear no. Whoever first sinks the other's whole fleet wins.",
    notation="a cell or its fact, then the reply, as in D4 no, B1 sunk or geothermal energy yes.",
    arguments=[],
    example="--move 'geothermal energy yes'",
    samples=("--size 3 --fleet 2,1", "--size 4 --fleet 2,2,1 --touching corners"),
    build=Submarines.from_options,
    options=(*_OPTIONS, _Facts("facts", "a 6x6 CSV of facts on another subject")),
    commands={"facts": _FACTS, "simulate": _SIMULATE},
    solver="cgt.games.ships.solver:SOLVER",
    reasons="cgt.games.ships.reasons:REASONS",
    pictures="cgt.games.ships.picture:PICTURES",
    worksheet="cgt.games.ships.worksheet:ShipsPlan",
    stored_call=_with_facts,
)
