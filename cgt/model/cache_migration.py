"""How version 1 of the saved cache spells the fingerprint of a rule.

That is a fact about stored files, so it never changes. It counts all of each module, and every
global that shares its name with an attribute. It is used only to recognise such a file's entries.
"""

from __future__ import annotations

import dataclasses
import os
import sys
from collections.abc import Iterator
from types import FunctionType
from typing import Any

from cgt.model.bytecode import Import, names_in, references
from cgt.model.walk import Walk


def version_1_mark(symbol: object) -> str | None:
    """The mark of a rule that has a fingerprint today; None if the mark left something out."""
    walk = _Version1(symbol)
    reads_the_process = any(it is os or it is sys or it is os.getenv for it in walk.met)
    return None if walk.unseen or reads_the_process else walk.digest


class _Version1(Walk):
    least_packed = float("inf")

    def _adopt(self, module: object) -> None:
        pass

    def _judge(self, module: str, member: str = "") -> None:
        """Today's fingerprint has done that, for what the rule really uses."""

    def _named(self, function: Any) -> Iterator[object]:
        yield from (function.__globals__.get(name, ...) for name in names_in(function.__code__))
        for statement in references(function.__code__):
            if isinstance(statement, Import) and not self.is_library(statement.module):
                if statement.module not in sys.modules:
                    self._cannot_see(statement.module)
                yield sys.modules.get(statement.module)
            elif isinstance(statement, Import) and statement.module in ("os", "sys"):
                self._cannot_see(statement.module)

    def _of_builtin(self, function: Any) -> Iterator[object]:
        yield from (function.__qualname__, function.__self__)

    def _state(self, thing: Any) -> Iterator[object]:
        is_wrapper = callable(thing) and hasattr(thing, "__wrapped__")
        cls = type(thing)
        hides_state = is_wrapper or isinstance(cls.__getstate__, FunctionType)
        if hides_state and not self._is_library_class(cls) and not dataclasses.is_dataclass(cls):
            self._cannot_see("state that the mark left out")
        yield from [thing.__wrapped__] if is_wrapper else self._reduced(thing)
