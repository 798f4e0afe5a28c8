"""SIMD vectors as values in kernels. Importing this loads Numba.

LLVM keeps a `Vector` in the vector registers of whatever processor it compiles for, where Numba's
own loops over so short a row would store every partial result to memory. A lane has the type of
the array that it came from, and integer lanes wrap round.

Vectors take `+`, `-` and `*`, and integer ones also `&`, `|` and `^`. The right operand is a vector
of the same type, or a number for every lane. A float product and sum may be fused.
"""

# mypy: disable-error-code="untyped-decorator"
from __future__ import annotations

import operator
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeAlias

import numba
from llvmlite import ir
from numba.core import cgutils, types
from numba.core.registry import cpu_target
from numba.core.typing import templates
from numba.extending import intrinsic, lower_builtin, models, register_model

from cgt.engine.jit import WORD, Array

Vector: TypeAlias = Any

LANES = 32
"""The width of the rows that `load` and `store` take."""

_FEATURES = cpu_target.target_context.codegen().magic_tuple()[2]
HAS_AVX512 = "+avx512f" in _FEATURES and not numba.config.BOUNDSCHECK
"""Whether to use `store_selected`. It checks no bounds, and is slow without AVX-512."""

_I32, _I64 = ir.IntType(32), ir.IntType(64)


class _VectorType(types.Type):  # type: ignore[misc]
    def __init__(self, dtype: Any, lanes: int) -> None:
        self.dtype, self.lanes = dtype, lanes
        super().__init__(f"vector_{lanes}x{dtype}")


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: _VectorType) -> None:
        lane = manager.lookup(kind.dtype).get_value_type()
        super().__init__(manager, kind, ir.VectorType(lane, kind.lanes))


def _pointer(context: Any, builder: Any, kind: Any, array: Any, index: Any, vector: Any) -> Any:
    """Point a vector type at `array[index]`, which is an item or the start of a row."""
    array, index = context.make_array(kind)(context, builder, array), [index, _I64(0)][: kind.ndim]
    checked = context.enable_boundscheck
    if kind.ndim == 2 and not checked:  # A constant width saves loading the array's own.
        first = builder.gep(array.data, [builder.mul(index[0], _I64(LANES))])
    else:
        first = cgutils.get_item_pointer(context, builder, kind, array, index, boundscheck=checked)
    return builder.bitcast(first, context.get_value_type(vector).as_pointer())


def _shuffled(builder: Any, vector: Any, order: Any) -> Any:
    return builder.shuffle_vector(vector, vector, ir.VectorType(_I32, vector.type.count)(order))


def _broadcast(context: Any, builder: Any, value: Any, kind: Any, vector: _VectorType) -> Any:
    """Return a value of the type `kind` as a vector, with a number in every lane."""
    if isinstance(kind, _VectorType):
        return value
    lane = context.cast(builder, value, kind, vector.dtype)
    first = builder.insert_element(context.get_value_type(vector)(None), lane, _I32(0))
    return _shuffled(builder, first, None)


def _define(name: str, on_integers: Callable[..., Any], on_floats: Any = None) -> None:
    """Give vectors an operator of this name, and its in-place form."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        vector, kind = signature.args
        other = _broadcast(context, builder, args[1], kind, vector)
        if isinstance(vector.dtype, types.Float):
            return on_floats(builder, args[0], other, flags=["contract"])
        return on_integers(builder, args[0], other)

    def generic(template: Any, args: Any, keywords: Any) -> Any:
        if len(args) == 2 and isinstance(vector := args[0], _VectorType):
            fits = args[1] == vector or isinstance(args[1], types.Number)
            return vector(vector, types.unliteral(args[1])) if fits else None
        return None

    for function in (getattr(operator, f"__{name}__"), getattr(operator, f"__i{name}__")):
        typing = type(name, (templates.AbstractTemplate,), {"generic": generic})
        templates.infer_global(function)(typing)
        for right in (_VectorType, types.Number):
            lower_builtin(function, _VectorType, right)(emit)


_define("add", ir.IRBuilder.add, ir.IRBuilder.fadd)
_define("sub", ir.IRBuilder.sub, ir.IRBuilder.fsub)
_define("mul", ir.IRBuilder.mul, ir.IRBuilder.fmul)
_define("and", ir.IRBuilder.and_)
_define("or", ir.IRBuilder.or_)
_define("xor", ir.IRBuilder.xor)


def _emit_load(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    kind, vector = signature.args[0], signature.return_type
    pointer = _pointer(context, builder, kind, args[0], args[1], vector)
    return builder.load(pointer, align=kind.dtype.bitwidth // 8)


def _load(context: Any, rows: Any, row: Any) -> Any:
    return _VectorType(rows.dtype, LANES)(rows, WORD), _emit_load


def _load_span(context: Any, items: Any, start: Any, lanes: Any) -> Any:
    if not isinstance(lanes, types.IntegerLiteral):
        return None
    return _VectorType(items.dtype, lanes.literal_value)(items, WORD, lanes), _emit_load


def _store(context: Any, rows: Any, row: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        pointer = _pointer(context, builder, rows, args[0], args[1], vector)
        builder.store(args[2], pointer, align=rows.dtype.bitwidth // 8)

    return numba.void(rows, WORD, _VectorType(rows.dtype, LANES)), emit


def _store_selected(context: Any, items: Any, start: Any, vector: Any, selected: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        data = context.make_array(items)(context, builder, args[0]).data
        bits = builder.trunc(args[3], ir.IntType(vector.lanes))
        mask = builder.bitcast(bits, ir.VectorType(ir.IntType(1), vector.lanes))
        arguments = [args[2], builder.gep(data, [args[1]]), mask]
        kind = ir.FunctionType(ir.VoidType(), [argument.type for argument in arguments])
        name = f"llvm.masked.compressstore.v{vector.lanes}i{vector.dtype.bitwidth}"
        builder.call(cgutils.get_or_insert_function(builder.module, kind, name), arguments)

    return numba.void(items, WORD, vector, WORD), emit


def _filled(context: Any, rows: Any, number: Any) -> Any:
    vector = _VectorType(rows.dtype, LANES)

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return _broadcast(context, builder, args[1], number, vector)

    return vector(rows, number), emit


def _unary(
    emit: Callable[[Any, Any], Any], result: Callable[[Any], Any] = lambda same: same
) -> Any:
    """An intrinsic of one vector. `result` gives its type from the vector's."""

    def typed(context: Any, vector: Any) -> Any:
        return result(vector)(vector), lambda _, builder, __, args: emit(builder, args[0])

    return intrinsic(typed)


def _is_zero(builder: Any, vector: Any) -> Any:
    return builder.zext(builder.icmp_signed("==", vector, vector.type(None)), vector.type)


def _zero_lanes(builder: Any, vector: Any) -> Any:
    flags = builder.icmp_signed("==", vector, vector.type(None))
    return builder.zext(builder.bitcast(flags, ir.IntType(vector.type.count)), _I64)


def _relu(builder: Any, vector: Any) -> Any:
    zero = vector.type(None)
    return builder.select(builder.fcmp_ordered(">", vector, zero), vector, zero)


def _reverse_lanes(builder: Any, vector: Any) -> Any:
    return _shuffled(builder, vector, list(reversed(range(vector.type.count))))


def _to_uint32(builder: Any, vector: Any) -> Any:
    return builder.zext(vector, ir.VectorType(_I32, vector.type.count))


if TYPE_CHECKING:

    def load(rows: Array, row: int) -> Vector:
        """A row of a C-ordered array that is `LANES` wide."""

    def store(rows: Array, row: int, vector: Vector) -> None:
        """Write a row of such an array."""

    def filled(rows: Array, number: float) -> Vector:
        """A row like those of `rows`, with the number in every lane."""

    def load_span(items: Array, start: int, lanes: int) -> Vector:
        """`items[start : start + lanes]`, for a constant number of lanes. The end is unchecked."""

    def store_selected(items: Array, start: int, vector: Vector, selected: int) -> None:
        """Write the lanes whose bits are set in `selected`, side by side from `start` on."""

    def is_zero(vector: Vector) -> Vector:
        """1 in the lanes that hold 0, and 0 in the others."""

    def zero_lanes(vector: Vector) -> int:
        """A word with a bit set for each lane that holds 0."""

    def relu(vector: Vector) -> Vector:
        """The floats, with 0 in place of each negative one."""

    def reverse_lanes(vector: Vector) -> Vector:
        """The lanes in the opposite order."""

    def to_uint32(vector: Vector) -> Vector:
        """The same unsigned numbers in lanes of 32 bits."""
else:
    load, store, filled, store_selected = map(intrinsic, (_load, _store, _filled, _store_selected))
    load_span = intrinsic(prefer_literal=True)(_load_span)
    is_zero, relu, reverse_lanes = map(_unary, (_is_zero, _relu, _reverse_lanes))
    zero_lanes = _unary(_zero_lanes, lambda vector: WORD)
    to_uint32 = _unary(_to_uint32, lambda vector: _VectorType(numba.uint32, vector.lanes))
