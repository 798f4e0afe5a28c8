"""The `at` object as a compiled rule sees it. Its methods take and give Python's integers.

Each checks its arguments as `At` would, and hands them to its kernel in `twins`.
"""

# mypy: disable-error-code="untyped-decorator"
from __future__ import annotations

import inspect
from functools import partial
from typing import Any

from numba.core import types
from numba.core.typing import templates
from numba.extending import intrinsic, lower_builtin, lower_getattr_generic, register_model

from cgt.engine.checked import require
from cgt.engine.jit import WORD
from cgt.engine.typelist import ExactType, is_whole, plain
from cgt.rulesets.at import At
from cgt.rulesets.compiled.integers import IntegerType, is_natural, narrowed, widened
from cgt.rulesets.compiled.twins import METHODS, NUMBERS, AtModel, AtType, call_method

_SETS = ("mine", "theirs", "empty", "cells")
_MOVES = ("moved", "placed", "placed_for", "cleared")
_FINITE = {("beside", "cells"), ("step", "cells"), ("ray", "start"), ("ends", "edges")}


class UsersAtType(ExactType, types.Type):  # type: ignore[misc]
    """The type of a rule's `at`. It is stored just as its `twin` is."""

    attributes = ("side", *_SETS, *METHODS)

    def __init__(self, twin: AtType, renumbered: bool) -> None:
        self.twin, self.cells = twin, twin.cells
        self.integer = IntegerType(twin.cells.bits, renumbered)
        super().__init__(f"users_{twin}_{renumbered}")

    def __str__(self) -> str:
        return "a position"


register_model(UsersAtType)(AtModel)


def _parameters(name: str) -> list[str]:
    return list(inspect.signature(getattr(At, name)).parameters)[1:]


@templates.infer_getattr
class _Attributes(templates.AttributeTemplate):  # type: ignore[misc]
    key = UsersAtType

    def generic_resolve(self, at: UsersAtType, name: str) -> Any:
        def typing(template: Any, args: Any, keywords: Any) -> Any:
            method = getattr(At, name)
            given = inspect.signature(method.__get__(at)).bind(*args, **keywords).arguments
            wanted = [WORD if parameter in NUMBERS else at.integer for parameter in given]
            if not all(map(_fits, given.values(), wanted)):
                return None
            result = at if name in (*_MOVES, "blocked") else at.integer
            return result(at, *wanted).replace(pysig=inspect.signature(method)).as_method()

        if name in METHODS:
            members = {"key": f"users_at.{name}", "generic": typing}
            return types.BoundFunction(type(name, (templates.AbstractTemplate,), members), at)
        return WORD if name == "side" else at.integer if name in _SETS else None


def _fits(kind: Any, wanted: Any) -> bool:
    return bool(plain(kind) in (wanted, WORD) or (wanted == WORD and is_whole(kind)))


@lower_getattr_generic(UsersAtType)
def _get(context: Any, builder: Any, at: UsersAtType, value: Any, name: str) -> Any:
    found = context.get_getattr(at.twin, name)(context, builder, at.twin, value, name)
    return widened(builder, found) if name in _SETS else found


def _call(name: str, context: Any, builder: Any, signature: Any, args: Any) -> Any:
    at, arguments = signature.args[0], [args[0]]
    board = context.make_helper(builder, at, args[0]).board
    for parameter, value in zip(_parameters(name), args[1:], strict=True):
        if parameter in NUMBERS:
            arguments.append(value)
            continue
        if parameter == "vertices":  # These are no cells, so they need not lie on the board.
            arguments.append(narrowed(builder, value))
            continue
        cells = builder.and_(narrowed(builder, value), board)
        if name in _MOVES:  # Python would carry cells off the board, until they are blocked.
            require(context, builder, builder.icmp_signed("==", widened(builder, cells), value))
        elif (name, parameter) in _FINITE:
            require(context, builder, is_natural(builder, value))
        arguments.append(cells)
    result = call_method(context, builder, at.twin, name, arguments)
    return result if signature.return_type == at else widened(builder, result)


for _name in METHODS:
    lower_builtin(f"users_at.{_name}", UsersAtType, types.VarArg(types.Any))(partial(_call, _name))


@intrinsic
def as_type(context: Any, kind: Any, at: Any) -> Any:
    """A rule's `at` as its twin, or the other way round."""
    target = kind.instance_type
    users, twin = (target, at) if isinstance(target, UsersAtType) else (at, target)
    if isinstance(users, UsersAtType) and users.twin == twin:
        return target(kind, at), lambda context, builder, signature, args: args[1]
    return None
