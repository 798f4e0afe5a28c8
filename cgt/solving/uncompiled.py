"""A rule that does not compile gets one warning, and is not tried again until it changes."""

from __future__ import annotations

import contextlib
import warnings
from collections.abc import Callable, Iterator, Sequence
from typing import Any
from weakref import WeakKeyDictionary

from cgt.base.errors import Declined
from cgt.engine.declining import DoesNotCompile
from cgt.model.fingerprints import fingerprint

_failed: WeakKeyDictionary[Callable[..., Any], str | None] = WeakKeyDictionary()
"""Each function's fingerprint at the time."""


@contextlib.contextmanager
def compiling(functions: Sequence[Callable[..., Any]]) -> Iterator[None]:
    """A block that compiles these functions. It declines if one of them is known to fail."""
    if any(each in _failed and _failed[each] == fingerprint(each) for each in functions):
        raise Declined("The rule does not compile.")
    try:
        yield
    except DoesNotCompile as why:
        named = [function for function in functions if function.__name__ == why.name]
        _failed.update((function, fingerprint(function)) for function in named or functions)
        warnings.warn_explicit(str(why), RuntimeWarning, why.file, why.line)
        raise
