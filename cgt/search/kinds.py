"""The plain search that suits a position's kind."""

from __future__ import annotations

from typing import Any

from cgt.model.entry import is_built_in
from cgt.model.functions import hashable
from cgt.model.game import Game
from cgt.model.hidden import HiddenGame
from cgt.model.impartial import ImpartialGame
from cgt.model.partizan import PartizanGame
from cgt.model.scoring import ScoringGame
from cgt.search import impartial, results, scoring
from cgt.search.trials import try_out


class _Tried:
    """The classes that have passed their trials. These are no results, so they do not count."""

    def __init__(self) -> None:
        self.classes: set[type] = set()


def search(position: Game, task: Any) -> None:
    """Find whatever the task of the position's kind still needs, from the rules alone."""
    hashable(position)
    task.cache.meet(position)
    tried = task.cache.table("classes tried", _Tried).classes
    if not is_built_in(position) and type(position) not in tried:
        try_out(position)
        tried.add(type(position))
    if isinstance(position, ImpartialGame):
        impartial.solve(position, task)
    elif isinstance(position, PartizanGame):
        from cgt.search import partizan

        partizan.solve(position, task)
    elif isinstance(position, ScoringGame):
        scoring.solve(position, task)
    elif isinstance(position, HiddenGame):
        from cgt.search.hidden import odds

        odds.solve(position, task)
    else:
        results.solve(position, task)
