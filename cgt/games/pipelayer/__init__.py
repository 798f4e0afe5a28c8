"""Pipelayer, known in print as Bridg-It."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from cgt.games.pipelayer.rules import Pipelayer
from cgt.model.entry import Entry
from cgt.model.hooks import Pictures, Reasons, Solver

if TYPE_CHECKING:
    from cgt.worksheets.plan import Plan


def _solver() -> Solver[Pipelayer]:
    from cgt.games.pipelayer.solver import SOLVER

    return SOLVER


def _reasons() -> Reasons[Pipelayer]:
    from cgt.games.pipelayer.reasons import REASONS

    return REASONS


def _pictures() -> Pictures[Pipelayer]:
    from cgt.games.pipelayer.picture import PICTURES

    return PICTURES


def _worksheet() -> type[Plan[Any]]:
    from cgt.games.pipelayer.worksheet import PipelayerPlan

    return PipelayerPlan


ENTRY = Entry(
    name="pipelayer",
    title="Pipelayer",
    game=Pipelayer,
    summary="Link your two sides with lines that may not cross (Bridg-It).",
    rules="Each player owns a grid of dots. On your turn, join two of your own dots that are "
    "neighbours, across or down. No line may cross another. Blue wins by linking "
    "the left side to the right. Red wins by linking the top to the bottom. Blue moves first.",
    notation="the midpoint of the line, as in c3. At a1, c1, a3 and so on, Blue's line runs "
    "across and Red's runs down; at b2, d2 and so on it is the other way round. A line along "
    "your own goal side never helps, and is written pass.",
    arguments="[N]",
    counts=(0, 1),
    example="5",
    samples=("1", "2", "3"),
    solver=_solver,
    reasons=_reasons,
    pictures=_pictures,
    worksheet=_worksheet,
)
