"""Col and Snort on a stream of small graphs, where setting a position up costs more than solving.

If no moves are asked for, the answer depends on the value alone. So the kernel values a whole
batch straight from its graph6, and `solve` is needed only once for each different value.
"""

from __future__ import annotations

import functools
from collections.abc import Sequence
from time import monotonic
from typing import Any

import numpy as np

from cgt.boards.graph6 import is_graph6
from cgt.engine import runtime
from cgt.games.placement.solver import loading
from cgt.model.cache import Cache
from cgt.model.catalogue import catalogue

_MOST_VERTICES = 12  # a larger board is searched for mirrors and symmetries first
# Loading the kernels pays once this many graphs have come, of this many vertices.
_MANY_GRAPHS = 20
_MANY_VERTICES = 7


def values(game: str, cases: Sequence[tuple[int, Any]], cache: Cache, until: float) -> list[int]:
    """Evaluate the first cases of a batch, until a deadline, and return one id for each.

    Equal ids mean equal values, until the cache is cleared. The list stops at the first case
    that this method does not cover, so it may be empty.
    """
    codes: list[str] = []
    for _, arguments in cases:
        board = arguments[0] if len(arguments) == 1 else None
        if not isinstance(board, str) or board[:3] != "g6:" or not is_graph6(board[3:]):
            break
        if codes and board[3] != codes[0][0]:
            break
        codes.append(board[3:])
    vertices = ord(codes[0][0]) - 63 if codes else 0
    if not 2 <= vertices <= _MOST_VERTICES:
        return []
    worth_loading = cases[len(codes) - 1][0] >= _MANY_GRAPHS and vertices >= _MANY_VERTICES
    if not worth_loading or not loading.prepare(cache):
        return []
    space = cache.table("placement", runtime.load(loading.VALUES).Engine).workspace
    return runtime.run(_evaluated, space, _boards(game, vertices, codes), vertices, until)


def _evaluated(space: Any, boards: Any, vertices: int, until: float, control: Any) -> list[int]:
    from cgt.games.placement.solver.kernels.evaluate import evaluate

    blank, found = (1 << vertices) - 1, []

    def work(control: Any) -> int:
        return evaluate(space.store, board, space.parts, space.graphs, blank, blank, control)

    with space.lock:
        for board in boards:
            found.append(space.attempt(board, work, 1 << 62, control))
            if monotonic() > until:
                break
    return found


def _boards(game: str, vertices: int, codes: Sequence[str]) -> Any:
    """The kernel's array for each graph: the empty graph's, plus what each edge adds."""
    empty, places, added = _parts(game, vertices)
    sixes = np.frombuffer("".join(codes).encode(), np.uint8).reshape(len(codes), -1)[:, 1:] - 63
    edges = np.unpackbits(sixes[..., None], axis=2)[..., 2:].reshape(len(codes), -1)
    boards = np.tile(empty, (len(codes), 1))
    boards[:, places] += edges[:, : len(added)] @ added
    return boards


@functools.cache
def _parts(game: str, vertices: int) -> tuple[Any, Any, Any]:
    from cgt.games.placement.solver.packed_board import PackedBoard

    def words(edge: tuple[int, int] | None) -> Any:
        near = {v: [edge[1]] if edge and v == edge[0] else [] for v in range(vertices)}
        position: Any = catalogue(game).position(near)
        return PackedBoard(position.conflicts, position.legal).words

    empty = words(None)
    added = np.array([words((j, i)) - empty for j in range(vertices) for i in range(j)])
    places = np.flatnonzero(added.any(axis=0))
    return empty, places, added[:, places]
