"""The genus of an impartial game: how it behaves in misère play beside heaps of Nim."""

from __future__ import annotations

from cgt.base.errors import InputError
from cgt.base.limits import limits
from cgt.model.impartial import ImpartialGame
from cgt.model.task import ImpartialTask
from cgt.solving import checked_position
from cgt.solving.audit import audited
from cgt.solving.misere import genus_of
from cgt.values.misere import Genus, MisereValue


def genus(
    position: ImpartialGame | MisereValue,
    *,
    time_limit: float | None = None,
    memory_limit: float | None = None,
) -> Genus:
    """The genus of an impartial position or a misère value. At a limit, raises `LimitReached`.

    The result has `grundy`, and in `misere` the misère Grundy values of the position plus 0, 1,
    2 and more Nim heaps of 2, up to the two that then alternate for ever.

    >>> import cgt
    >>> cgt.genus(cgt.Octal("0.77", 5))
    4^146
    >>> cgt.genus(cgt.Nim(1)).misere
    (0, 3, 1)
    """
    if isinstance(position, MisereValue):
        with limits(time_limit, memory_limit):
            return position.genus
    if not isinstance(checked_position(position), ImpartialGame):
        raise InputError(f"Only an impartial game has a genus, and {position} is not one.")
    if position.loopy:
        raise InputError(f"{position} is loopy, and only a game that must end has a genus.")
    task = ImpartialTask(misere=True)
    with audited(position, task, time_limit, memory_limit):
        return genus_of(position, task.cache)
