"""Finding the kind of a game. See `cgt/kinds/`."""

from __future__ import annotations

import functools
from importlib import import_module
from typing import TYPE_CHECKING

from cgt.base.errors import RulesError
from cgt.model.game import Game

if TYPE_CHECKING:
    from cgt.kinds import Kind


def kind_of(game: Game | type[Game]) -> Kind:
    """The kind of a position, or of a class of positions."""
    module = game._kind_
    if module is None:
        raise RulesError(
            f"{(game if isinstance(game, type) else type(game)).__name__} must be a subclass of "
            "one kind of game, such as ImpartialGame, PartizanGame, GoalGame or ScoringGame."
        )
    return _kind_in(module)


@functools.cache
def _kind_in(module: str) -> Kind:
    kind: Kind = import_module(module).KIND
    return kind
