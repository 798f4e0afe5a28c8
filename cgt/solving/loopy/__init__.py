"""Games in which a position can come back. Endless play is a draw."""

from __future__ import annotations

from typing import Any

from cgt.base.limits import limits
from cgt.search.loopy import Analysis, analyse


def retrograde(
    game: Any,
    *,
    misere: bool = False,
    time_limit: float | None = None,
    memory_limit: float | None = None,
) -> Analysis:
    """Solve every position that play can reach from a position, or every node of a `DiGraph`.

    Cycles are allowed, and endless play is a draw. The time is linear in the number of moves. At
    a limit, raises `LimitReached`. The result gives the `result`, `remoteness`, `best_moves` and
    Smith `value` of each of its `positions`. If some arcs of a digraph are only for one player, as
    in `graph_game`, a position is a pair such as `(node, "left")`.

    >>> import cgt, networkx
    >>> found = cgt.retrograde(networkx.DiGraph(["ab", "ba", "az", "cc", "ca"]))
    >>> found
    <Analysis of 4 positions: 1 won, 2 lost and 1 drawn>
    >>> found.result("a"), found.best_moves("a"), found.remoteness("a"), found.value("c")
    ('win', ['z'], 1, inf(1))

    Reference: Siegel, *Combinatorial Game Theory*, chapters IV and VI.
    """
    with limits(time_limit, memory_limit):
        return analyse(game, misere)
