"""A question about a hidden game, and what is found beside its answer."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from cgt.model.task import Task


class Sampling(NamedTuple):
    """The samples behind estimated odds."""

    samples: int
    worth: float
    """How many evenly drawn layouts would tell as much."""
    layouts_error: float
    odds_error: float


class Optimum(NamedTuple):
    """What the best way of shooting takes on average."""

    shots: Fraction
    misses: Fraction
    hunt: list[str]
    """A best order of shots, for as long as they miss."""


class NoOptimum(NamedTuple):
    """The best way of shooting was asked for, and not found."""

    stopped: bool
    """Whether a limit ended the search. If not, too many layouts fit to begin it."""


@dataclass(eq=False, repr=False)
class HiddenTask(Task):
    layouts: int | None = None
    cover: dict[str, int] | None = None

    @property
    def decided(self) -> bool:
        return self.layouts is not None

    @property
    def valued(self) -> bool:
        missing = self.working.get(NoOptimum)
        return self.decided and not (missing and missing.stopped)

    def attributes(self) -> dict[str, Any]:
        found: dict[str, Any] = {"layouts": self.layouts, "cover": self.cover}
        if sampling := self.working.get(Sampling):
            errors = {"layouts": sampling.layouts_error, "odds": sampling.odds_error}
            found["standard_error"] = errors
        if optimum := self.working.get(Optimum):
            found.update(expected_shots=optimum.shots, expected_misses=optimum.misses)
        return found
