"""A Numba type for sets of cells in our own kernels: 64 or 128 bits, with no sign.

A user's rule never sees one, since it does not behave as Python's integers do. See `integers`.
"""

# mypy: disable-error-code="untyped-decorator"
from __future__ import annotations

import operator
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numba
from llvmlite import ir
from numba.core import types
from numba.core.typeconv import Conversion
from numba.core.typing import templates
from numba.extending import intrinsic, lower_builtin, lower_cast, models, register_model

from cgt.engine.jit import WORD

_I64 = ir.IntType(64)
_FALSE = ir.IntType(1)(0)


class CellsType(types.Type):  # type: ignore[misc]
    """A set of cells. An integer, such as the 0 that a set is built up from, converts to one."""

    def __init__(self, bits: int) -> None:
        self.bits = bits
        super().__init__(f"cells{bits}")

    def can_convert_from(self, context: Any, other: Any) -> Any:
        return Conversion.safe if isinstance(other, types.Integer) else None

    def unify(self, context: Any, other: Any) -> Any:
        return self if isinstance(other, types.Integer) else None


@register_model(CellsType)
class _CellsModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: CellsType) -> None:
        super().__init__(manager, kind, ir.IntType(kind.bits))


@lower_cast(types.Integer, CellsType)
def _from_integer(context: Any, builder: Any, source: Any, target: Any, value: Any) -> Any:
    return builder.sext(context.cast(builder, value, source, WORD), ir.IntType(target.bits))


def _define(function: Any, arity: int, emit: Callable[..., Any], result: Any = None) -> None:
    """Let a function take sets of cells. Its result is one too, unless a type is given."""

    class Typing(templates.AbstractTemplate):  # type: ignore[misc]
        def generic(self, args: Any, keywords: Any) -> Any:
            sets = {kind for kind in args if not isinstance(kind, types.Integer)}
            if len(args) == arity and len(sets) == 1 and isinstance(cells := sets.pop(), CellsType):
                return (result or cells)(*[cells] * arity)
            return None

    templates.infer_global(function)(Typing)
    lower_builtin(function, *[CellsType] * arity)(lambda _, builder, __, args: emit(builder, *args))


def _comparison(sign: str) -> Callable[..., Any]:
    return lambda builder, a, b=None: builder.icmp_unsigned(sign, a, b or a.type(0))


for _name, _emit in {"and": "and_", "or": "or_", "xor": "xor", "sub": "sub"}.items():
    for _function in (getattr(operator, _emit), getattr(operator, f"i{_name}")):
        _define(_function, 2, getattr(ir.IRBuilder, _emit))
for _name, _sign in {"eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}.items():
    _define(getattr(operator, _name), 2, _comparison(_sign), numba.boolean)
_define(operator.invert, 1, ir.IRBuilder.not_)
_define(operator.neg, 1, ir.IRBuilder.neg)
_define(operator.not_, 1, _comparison("=="), numba.boolean)
_define(bool, 1, _comparison("!="), numba.boolean)


@templates.infer_getattr
class _Methods(templates.AttributeTemplate):  # type: ignore[misc]
    key = CellsType

    def resolve_bit_count(self, cells: CellsType) -> Any:
        def typing(template: Any, args: Any, keywords: Any) -> Any:
            return None if args or keywords else templates.signature(WORD, recvr=cells)

        members = {"key": "cells.bit_count", "generic": typing}
        return types.BoundFunction(type("Count", (templates.AbstractTemplate,), members), cells)


@lower_builtin("cells.bit_count", CellsType)
def _bit_count(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return builder.trunc(builder.ctpop(args[0]), _I64)


def _instruction(emit: Callable[..., Any], words: int = 0, result: Any = None) -> Any:
    """An intrinsic of a set of cells and so many words."""

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        cells, *others = args
        value = emit(builder, cells, *(builder.zext(other, cells.type) for other in others))
        return value if result is None else builder.trunc(value, _I64)

    def typed(cells: Any) -> Any:
        return (result or cells)(cells, *[WORD] * words), lower

    forms = [
        lambda context, cells: typed(cells),
        lambda context, cells, first: typed(cells),
        lambda context, cells, first, second: typed(cells),
    ]
    return intrinsic(forms[words])


def _from_words(builder: Any, like: Any, low: Any, high: Any) -> Any:
    return low if like.type.width == 64 else builder.or_(low, builder.shl(high, like.type(64)))


def _high(builder: Any, cells: Any) -> Any:
    return cells.type(0) if cells.type.width == 64 else builder.lshr(cells, cells.type(64))


def _reversed(builder: Any, cells: Any, size: Any) -> Any:
    return builder.lshr(builder.bitreverse(cells), builder.sub(cells.type(cells.type.width), size))


def _highest(builder: Any, cells: Any) -> Any:
    return builder.sub(cells.type(cells.type.width - 1), builder.ctlz(cells, _FALSE))


def _no_cells(context: Any, bits: Any) -> Any:
    cells = CellsType(bits.literal_value)
    return cells(bits), lambda *_: ir.IntType(cells.bits)(0)


if TYPE_CHECKING:

    def no_cells(bits: int) -> int:
        """The empty set, in a constant number of bits."""

    def from_words(like: int, low: int, high: int) -> int:
        """A set as wide as `like`, from its words."""

    def low_word(cells: int) -> int:
        """The first 64 cells."""

    def high_word(cells: int) -> int:
        """The cells after the first 64."""

    def shifted_left(cells: int, places: int) -> int:
        """`cells << places`, for fewer places than the set has bits."""

    def shifted_right(cells: int, places: int) -> int:
        """`cells >> places`, for fewer places than the set has bits."""

    def lowest(cells: int) -> int:
        """The number of the first cell."""

    def highest(cells: int) -> int:
        """The number of the last cell."""

    def backwards(cells: int, size: int) -> int:
        """The set with the first `size` cells numbered from the other end."""
else:
    from_words, backwards = _instruction(_from_words, 2), _instruction(_reversed, 1)
    shifted_left, shifted_right = (
        _instruction(ir.IRBuilder.shl, 1),
        _instruction(ir.IRBuilder.lshr, 1),
    )
    low_word = _instruction(lambda builder, cells: cells, result=WORD)
    high_word = _instruction(_high, result=WORD)
    lowest = _instruction(lambda builder, cells: builder.cttz(cells, _FALSE), result=WORD)
    no_cells = intrinsic(prefer_literal=True)(_no_cells)
    highest = _instruction(_highest, result=WORD)
