"""Why a misère sum of tame games is won or lost: it is played as misère Nim is."""

from __future__ import annotations

from cgt.base.words import listing
from cgt.model.solution import Solution
from cgt.model.sums import Sum
from cgt.model.task import ImpartialTask
from cgt.reasons.players import opening_words
from cgt.solving.audit import audited
from cgt.solving.misere import genus_of


def reason(solution: Solution) -> str | None:
    """The parts' genus, if that alone settled the sum."""
    position, task = solution.position, ImpartialTask(misere=True)
    if not isinstance(position, Sum) or solution.method != "the genus" or position.is_over:
        return None
    with audited(position, task):
        genera = [f"{part} has {genus_of(part, task.cache)}" for part in position.parts]
    parts = listing(genera, "and")
    opening = solution.best_moves[0] if solution.best_moves else None
    return (
        f"{opening_words(position, opening)}Each part is tame, with the genus of a Nim position: "
        f"{parts}.\nSo, as in misère Nim, leave a nim-sum of 0; but leave 1 if every part is like "
        f"heaps of one counter, with genus 0^120 or 1^031. "
        f"{'That move does.' if opening else 'Your opponent has, and can again after any move.'}"
    )
