"""Sets of cells as a rule sees them: Python's integers, with their sign. And the twin of `each`.

Such an integer has a word more than the board needs, so `~cells` and `a - b` are exact; a result
that still does not fit raises. LLVM drops the extra word wherever it can see that it is 0.

The cells of a board too large for the engine are *renumbered*, in order, to close the gaps. Only
what does not depend on their numbers is then done: `&`, `|`, `^`, `~`, comparisons, `x & -x`, and
sums and differences that carry nothing. Anything else raises, as does any constant but 0 and -1.
"""

# mypy: disable-error-code="untyped-decorator"
from __future__ import annotations

import operator
from collections.abc import Callable
from functools import partial
from typing import Any

import numba
from llvmlite import ir
from numba.core import cgutils, imputils, types
from numba.core.typeconv import Conversion
from numba.core.typing import templates
from numba.extending import lower_builtin, lower_cast, models, register_model

from cgt.engine.checked import require
from cgt.engine.jit import WORD
from cgt.engine.typelist import ExactType
from cgt.rulesets.at import each
from cgt.rulesets.compiled.cells import CellsType

_I64 = ir.IntType(64)


class IntegerType(ExactType, types.Type):  # type: ignore[misc]
    """An integer that may be a set of cells. A machine integer, such as 0, converts to one."""

    attributes = ("bit_count",)
    is_integer = True

    def __init__(self, bits: int, renumbered: bool) -> None:
        self.bits, self.renumbered = bits, renumbered
        super().__init__(f"{'renumbered' if renumbered else 'plain'}_cells{bits}")

    def __str__(self) -> str:
        return "cells"

    def can_convert_from(self, context: Any, other: Any) -> Any:
        return Conversion.safe if isinstance(other, types.Integer) else None

    def unify(self, context: Any, other: Any) -> Any:
        return self if isinstance(other, types.Integer) else None


class _NegativeType(ExactType, types.Type):  # type: ignore[misc]
    """`-cells` on a renumbered board. It would fill the gaps, so it serves only for `&`."""

    def __init__(self, integer: IntegerType) -> None:
        self.bits = integer.bits
        super().__init__(f"negative_cells{self.bits}")


class _EachType(ExactType, types.SimpleIteratorType):  # type: ignore[misc]
    def __init__(self, integer: IntegerType) -> None:
        super().__init__(f"each_{integer.name}", integer)


@register_model(IntegerType)
@register_model(_NegativeType)
class _IntegerModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: IntegerType) -> None:
        super().__init__(manager, kind, ir.IntType(kind.bits + 64))

    # In a list it is plain words, since LLVM would want it aligned as Numba's lists are not.
    def get_data_type(self) -> Any:
        return ir.ArrayType(_I64, self.be_type.width // 64)

    def as_data(self, builder: Any, value: Any) -> Any:
        shifted = (builder.lshr(value, value.type(at)) for at in range(0, value.type.width, 64))
        return cgutils.pack_array(builder, [builder.trunc(word, _I64) for word in shifted])

    def from_data(self, builder: Any, value: Any) -> Any:
        whole = self.be_type(0)
        for index, word in enumerate(cgutils.unpack_tuple(builder, value)):
            word = builder.shl(builder.zext(word, self.be_type), self.be_type(64 * index))
            whole = builder.or_(whole, word)
        return whole


@register_model(_EachType)
class _EachModel(models.StructModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Any) -> None:
        left = types.EphemeralPointer(CellsType(kind.yield_type.bits))
        super().__init__(manager, kind, [("left", left)])


def widened(builder: Any, cells: Any) -> Any:
    """A set of cells as an integer."""
    return builder.zext(cells, ir.IntType(cells.type.width + 64))


def narrowed(builder: Any, integer: Any) -> Any:
    """Those bits of an integer that could be cells."""
    return builder.trunc(integer, ir.IntType(integer.type.width - 64))


def is_natural(builder: Any, integer: Any) -> Any:
    """Whether an integer is not negative, and so is a finite set."""
    return builder.icmp_signed(">=", integer, integer.type(0))


@lower_cast(types.Integer, IntegerType)
def _from_word(context: Any, builder: Any, source: Any, target: IntegerType, value: Any) -> Any:
    word = context.cast(builder, value, source, WORD)
    if target.renumbered:
        require(context, builder, builder.icmp_unsigned("<=", builder.add(word, _I64(1)), _I64(1)))
    return builder.sext(word, ir.IntType(target.bits + 64))


def _define(function: Any, arity: int, emit: Callable[..., Any], result: Any = None) -> None:
    """Let a function take these integers. Its result is one too, unless a type is given."""

    class Typing(templates.AbstractTemplate):  # type: ignore[misc]
        def generic(self, args: Any, keywords: Any) -> Any:
            ours = {kind for kind in args if not isinstance(kind, types.Integer)}
            kind = ours.pop() if len(ours) == 1 else None
            if len(args) != arity or not isinstance(kind, IntegerType):
                return None
            if function is operator.neg and kind.renumbered:
                return _NegativeType(kind)(kind)
            return (result or kind)(*[kind] * arity)

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return emit(context, builder, signature.args[0], *args)

    templates.infer_global(function)(Typing)
    lower_builtin(function, *[IntegerType] * arity)(lower)


def _bitwise(name: str, context: Any, builder: Any, kind: IntegerType, *operands: Any) -> Any:
    return getattr(builder, name)(*operands)


def _compare(sign: str, context: Any, builder: Any, kind: Any, a: Any, b: Any = None) -> Any:
    return builder.icmp_signed(sign, a, a.type(0) if b is None else b)


def _arithmetic(name: str, context: Any, builder: Any, kind: IntegerType, a: Any, b: Any) -> Any:
    result, overflows = cgutils.unpack_tuple(builder, getattr(builder, name)(a, b), 2)
    require(context, builder, builder.not_(overflows))
    if kind.renumbered:
        require(context, builder, builder.icmp_signed("==", result, builder.xor(a, b)))
    return result


def _negative(context: Any, builder: Any, kind: IntegerType, integer: Any) -> Any:
    if kind.renumbered:
        require(context, builder, is_natural(builder, integer))
    least = integer.type(-(1 << (integer.type.width - 1)))
    require(context, builder, builder.icmp_signed("!=", integer, least))
    return builder.neg(integer)


_BINARY = {
    "and": partial(_bitwise, "and_"),
    "or": partial(_bitwise, "or_"),
    "xor": partial(_bitwise, "xor"),
    "add": partial(_arithmetic, "sadd_with_overflow"),
    "sub": partial(_arithmetic, "ssub_with_overflow"),
}
for _name, _emit in _BINARY.items():
    _define(getattr(operator, f"__{_name}__"), 2, _emit)
    _define(getattr(operator, f"i{_name}"), 2, _emit)
for _name, _sign in {"eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}.items():
    _define(getattr(operator, _name), 2, partial(_compare, _sign), numba.boolean)
_define(operator.invert, 1, partial(_bitwise, "not_"))
_define(operator.neg, 1, _negative)
_define(operator.not_, 1, partial(_compare, "=="), numba.boolean)
_define(bool, 1, partial(_compare, "!="), numba.boolean)


class _MaskTyping(templates.AbstractTemplate):  # type: ignore[misc]
    def generic(self, args: Any, keywords: Any) -> Any:
        if set(map(type, args)) != {IntegerType, _NegativeType}:
            return None
        return next(kind for kind in args if isinstance(kind, IntegerType))(*args)


def _mask(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    cells = args[signature.args.index(signature.return_type)]
    require(context, builder, is_natural(builder, cells))
    return builder.and_(*args)


for _function in (operator.and_, operator.iand):
    templates.infer_global(_function)(_MaskTyping)
    lower_builtin(_function, IntegerType, _NegativeType)(_mask)
    lower_builtin(_function, _NegativeType, IntegerType)(_mask)


@templates.infer_getattr
class _Methods(templates.AttributeTemplate):  # type: ignore[misc]
    key = IntegerType

    def resolve_bit_count(self, kind: IntegerType) -> Any:
        def typing(template: Any, args: Any, keywords: Any) -> Any:
            return None if args or keywords else templates.signature(WORD, recvr=kind)

        members = {"key": "integer.bit_count", "generic": typing}
        return types.BoundFunction(type("Count", (templates.AbstractTemplate,), members), kind)


@lower_builtin("integer.bit_count", IntegerType)
def _bit_count(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    """Python counts the bits of the absolute value."""
    natural = is_natural(builder, args[0])
    if signature.args[0].renumbered:
        require(context, builder, natural)
    size = builder.select(natural, args[0], builder.neg(args[0]))
    return builder.trunc(builder.ctpop(size), _I64)


@templates.infer_global(each)
class _EachTyping(templates.AbstractTemplate):  # type: ignore[misc]
    def generic(self, args: Any, keywords: Any) -> Any:
        fits = len(args) == 1 and isinstance(args[0], IntegerType)
        return _EachType(args[0])(args[0]) if fits else None


@lower_builtin(each, IntegerType)
def _start(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    cells = narrowed(builder, args[0])
    require(context, builder, builder.icmp_signed("==", widened(builder, cells), args[0]))
    state = context.make_helper(builder, signature.return_type)
    state.left = cgutils.alloca_once_value(builder, cells)
    return state._getvalue()


@lower_builtin("iternext", _EachType)
@imputils.iternext_impl(imputils.RefType.UNTRACKED)
def _advance(context: Any, builder: Any, signature: Any, args: Any, result: Any) -> None:
    state = context.make_helper(builder, signature.args[0], args[0])
    left = builder.load(state.left)
    result.set_valid(builder.icmp_unsigned("!=", left, left.type(0)))
    result.yield_(widened(builder, builder.and_(left, builder.neg(left))))
    builder.store(builder.and_(left, builder.sub(left, left.type(1))), state.left)
