"""A question about a game for points."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from cgt.model.task import Task


@dataclass(eq=False, repr=False)
class ScoringTask(Task):
    """The task for a game for points, in which a solver records the margin.

    >>> task = ScoringTask()
    >>> task.set_margin(-2)
    >>> task.result
    'loss'
    """

    margin: int | None = None

    @property
    def valued(self) -> bool:
        return self.margin is not None

    def set_margin(self, margin: int) -> None:
        """Record a margin, and the result that follows from it."""
        self.margin = margin
        self.result = "win" if margin > 0 else "loss" if margin < 0 else "draw"

    def attributes(self) -> dict[str, Any]:
        return {"margin": self.margin if self.wants_value else None}
