"""Hex."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from cgt.games.hex.rules import Hex
from cgt.model.entry import Entry, Option
from cgt.model.hooks import Pictures, Reasons, RecordFormat, Solver

if TYPE_CHECKING:
    from cgt.certificates.claims import System
    from cgt.certificates.format import Proof
    from cgt.worksheets.plan import Plan


def _solver() -> Solver[Hex]:
    from cgt.games.hex.solver import SOLVER

    return SOLVER._replace(prove=_prove)


def _prove(position: Hex) -> Proof | None:
    from cgt.games.hex.proving import proof_of

    return proof_of(position)


def _inferences() -> type[System]:
    from cgt.games.hex.inferences import Carriers

    return Carriers


def _reasons() -> Reasons[Hex]:
    from cgt.games.hex.reasons import REASONS

    return REASONS


def _pictures() -> Pictures[Hex]:
    from cgt.games.hex.picture import PICTURES

    return PICTURES


def _worksheet() -> type[Plan[Any]]:
    from cgt.games.hex.worksheet import HexPlan

    return HexPlan


def _records() -> RecordFormat[Hex]:
    from cgt.games.hex.records import RECORDS

    return RECORDS


ENTRY = Entry(
    name="hex",
    title="Hex",
    game=Hex,
    summary="Join your two sides of the board with a chain of stones.",
    rules="The board is a rhombus of hexagons. On your turn, put a stone of your colour on any "
    "empty cell. Black wins by joining the top of the board to the bottom with "
    "a chain of black stones. White wins by joining left to right. A corner belongs to both of "
    "its sides. Black moves first.",
    notation="a column letter and a row number, as in c3. The cell a1 is a sharp corner.",
    arguments="[N | ROWS COLUMNS]",
    counts=(0, 1, 2),
    example="5",
    samples=("2", "3", "2 4", "3 2"),
    options=(Option("swap", "the second player may take over the first stone, mirrored"),),
    solver=_solver,
    inferences=_inferences,
    reasons=_reasons,
    pictures=_pictures,
    worksheet=_worksheet,
    records=_records,
)
