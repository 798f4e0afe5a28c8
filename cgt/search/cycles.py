"""Making sure that play ends, where a theorem needs that and no search would look."""

from __future__ import annotations

from collections.abc import Generator, Hashable
from typing import Any

from cgt.model.claims import parts_of, position_key
from cgt.model.either_side import partizan_original
from cgt.model.entry import is_built_in
from cgt.model.game import Game, watched
from cgt.model.kinds import kind_of
from cgt.model.partizan import LEFT, RIGHT
from cgt.model.sums import Negative, ValueGame, options_for
from cgt.model.task import Task
from cgt.search.core import evaluate


class _Ending:
    """The parts in which play is known to end. These are no results, so they do not count."""

    def __init__(self) -> None:
        self.keys: dict[Hashable, bool] = {}


def require_an_end(position: Game, task: Task) -> None:
    """Raise `RulesError` if moves, by the players in any order, can bring a position back."""
    known = task.cache.table("ending", _Ending).keys
    for part in _unproved_parts(position):
        evaluate(part, _visit, known, position_key)


def _visit(part: Any) -> Generator[Game, bool, bool]:
    for side in (LEFT, RIGHT) if kind_of(part).has_sides else (LEFT,):
        for _, option in watched(options_for(part, side), part):
            for piece in _unproved_parts(option):
                _ = yield piece  # `yield from` cannot send an answer to a list.
    return True


def _unproved_parts(position: Game) -> list[Game]:
    """A game of cgt's own ends unless it says that it is loopy, and so does a short value."""
    if _is_known_to_end(position):
        return []
    parts = (part.game if isinstance(part, Negative) else part for part in parts_of(position))
    return [part for part in parts if not _is_known_to_end(part)]


def _is_known_to_end(part: Game) -> bool:
    is_ours = is_built_in(partizan_original(part) or part) or type(part) is ValueGame
    return is_ours and not part.loopy
