"""The audit of a user's claims, on the very search that relies on them.

Each claim is tested on the start, on play from there, and on a sample of the positions at which
the search used it. A test can only refute a claim, so the answer names those that it rests on.

A board rule tests its own claims, by comparing moves. For `key()` and `components()` the test is
that a position's answer, found with the claims, is what the answers of its options make it. That
is so of every position if the claims are true, and if it is so of every position that play can
reach, then by induction the answer is right.
"""

from __future__ import annotations

import contextlib
from collections.abc import Iterator

from cgt.base.errors import LimitReached
from cgt.base.limits import limits
from cgt.model.claims import recording
from cgt.model.entry import is_built_in
from cgt.model.game import Game
from cgt.model.task import Task


@contextlib.contextmanager
def audited(
    start: Game, task: Task, seconds: float | None = None, megabytes: float | None = None
) -> Iterator[None]:
    """Run a search from `start` under these limits, and audit the claims that it uses.

    The claims are named in `task.assumes`. A false one raises `RulesError`, and empties the cache.
    Within the block, `task.cache` holds nothing that rules since changed have given.
    """
    with task.cache.serving(start) as task.cache:
        if is_built_in(start):
            with limits(seconds, megabytes):
                yield
            return
        from cgt.solving.auditor import Auditor

        audit = Auditor(start, task)
        with recording(audit.uses):
            try:
                with limits(seconds, megabytes):
                    audit.before_search()
                    yield
            except (LimitReached, MemoryError):
                audit.after_search(at_a_limit=True)
                raise
            audit.after_search(at_a_limit=False)
