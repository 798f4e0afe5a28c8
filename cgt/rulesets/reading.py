"""What can be told of a rule from its code, without running it."""

from __future__ import annotations

import builtins
from collections.abc import Callable
from types import BuiltinFunctionType, CodeType, FunctionType, ModuleType
from typing import Any

from cgt.model.bytecode import codes_in
from cgt.model.walk import Walk
from cgt.rulesets.at import each

_REFLECTION = (builtins.getattr, builtins.vars, builtins.locals, builtins.dir)
_BLIND = {"builtins", "math", "itertools", "functools", "collections", "heapq", "bisect"}
"""Libraries that look at no attribute of what they are given."""


def may_mention(function: Callable[..., Any], attributes: set[str]) -> bool:
    """Whether a rule, or a function that it calls, may use one of these attributes of `at`.

    The answer is True wherever there is code that cannot be read.

    >>> may_mention(lambda at: [at.placed(at.empty)], {"side"})
    False
    """
    walk = Walk(function, own=["cgt.games", str(getattr(function, "__module__", ""))])

    def may(thing: object) -> bool:
        if isinstance(thing, CodeType):
            return any(_mentions(code, attributes) for code in codes_in(thing))
        if isinstance(thing, ModuleType):
            module = thing.__name__
        elif isinstance(thing, FunctionType | BuiltinFunctionType | type):
            module = str(thing.__module__ or "builtins")
        else:
            return False
        if any(thing is reader for reader in _REFLECTION):
            return True
        return thing is not each and walk.is_library(module) and module.lstrip("_") not in _BLIND

    return walk.unseen is not None or any(map(may, walk.met))


def _mentions(code: CodeType, attributes: set[str]) -> bool:
    """A pattern, as in `case At(empty=0)`, has its attributes in a constant tuple."""
    in_patterns = [item for it in code.co_consts if isinstance(it, tuple) for item in it]
    return any(name in attributes for name in (*code.co_names, *in_patterns) if type(name) is str)
