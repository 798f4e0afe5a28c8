"""Nim by Bouton's theorem (1901), in normal and in misère play."""

from __future__ import annotations

from collections.abc import Iterator
from functools import reduce
from typing import Any

from cgt.base.bits import nim_sum
from cgt.games.nim.rules import Nim, Take
from cgt.model.hooks import Solver
from cgt.model.task import ImpartialTask


def solve(position: Nim, task: ImpartialTask) -> None:
    task.using("Bouton's theorem")
    heaps = position.heaps
    if not task.misere:
        task.set_grundy(nim_sum(heaps))
        task.set_moves(moves_to(position, 0))
        return
    # Misère play differs only once no heap has two counters: then leave an odd number of ones.
    large, odd = [heap for heap in heaps if heap > 1], heaps.count(1) % 2
    if not large:
        task.result = "loss" if odd else "win"
        task.set_moves([Take(1, 0)] if 1 in heaps and not odd else [])
    else:
        task.result = "win" if nim_sum(heaps) else "loss"
        task.set_moves([Take(large[0], 1 - odd)] if len(large) == 1 else moves_to(position, 0))


def moves_to(position: Nim, grundy: int) -> Iterator[Take]:
    change = nim_sum(position.heaps) ^ grundy
    return (Take(h, h ^ change) for h in dict.fromkeys(position.heaps) if (h ^ change) < h)


def table(first: Nim, sizes: tuple[int, ...]) -> Any:
    import numpy as np

    return reduce(np.bitwise_xor.outer, (np.arange(size, dtype=np.int32) for size in sizes))


SOLVER = Solver(solve, moves_to, table, nim_heaps=lambda position: (position.heaps, Take))
