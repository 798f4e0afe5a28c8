"""Why a sum is won or lost: each part is worth a heap of Nim."""

from __future__ import annotations

from typing import cast

from cgt.base.bits import nim_sum
from cgt.base.words import listing
from cgt.model.heap_numbers import numbers_of
from cgt.model.solution import Solution
from cgt.model.sums import Sum, summands
from cgt.model.working import PartValues
from cgt.reasons.players import is_labelled, move_name
from cgt.solving import solve

_LOST = (
    "Split into powers of two, those heaps pair off exactly.\n"
    "Any move of yours breaks a pair, and your opponent can always mend it."
)
_MENDING = "Any move of your opponent's breaks a pair, and you can always mend it."


def reason(solution: Solution) -> str | None:
    position = cast(Sum, solution.position)
    if not position.is_over and is_labelled(position):
        return _of_heaps(solution)
    known = solution.working.get(PartValues)
    values = known.values if known else [solve(p, ask="value").grundy for p in position.parts]
    if position.is_over or None in values:
        return None
    heaps = cast(list[int], values)
    worth = listing((f"{p} like {v}" for p, v in zip(position.parts, heaps, strict=True)), "and")
    text = f"Each part plays like one heap of Nim: {worth}.\n"
    if not solution.best_moves:
        return text + _LOST
    move, total = solution.best_moves[0], nim_sum(heaps)
    return (
        f"{text}Split into powers of two, those heaps do not pair off.\n"
        f"Playing {move.move} makes {position.parts[move.part - 1]} worth "
        f"{heaps[move.part - 1] ^ total}, and then they do.\n{_MENDING}"
    )


def _of_heaps(solution: Solution) -> str | None:
    """The same about a board that shows the parts as a row of heaps, however they are nested."""
    position = solution.position
    parts = [part for part in summands(position) if not part.is_over]
    values = {numbers_of(part)[0][1]: solve(part, ask="value").grundy for part in parts}
    if None in values.values():
        return None
    worth = listing((f"{size} like {value}" for size, value in values.items()), "and")
    text = f"Each heap plays like one heap of Nim: {worth}.\n"
    if not solution.best_moves:
        return text + _LOST
    return (
        f"{text}Split into powers of two, those heaps do not pair off.\n"
        f"After {move_name(position, solution.best_moves[0])} they do.\n{_MENDING}"
    )
