"""Machine instructions on the bits of a word, for kernels. Importing this loads Numba."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numba
from llvmlite import ir
from numba.core import cgutils, imputils, types
from numba.extending import intrinsic, lower_builtin, models, register_model
from numpy.typing import NDArray


def _popcount(context: Any, word: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return context.cast(builder, builder.ctpop(args[0]), word, numba.int64)

    return numba.int64(word), emit


def _lowest_bit(context: Any, word: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        zeros = builder.cttz(args[0], ir.Constant(ir.IntType(1), 0))
        return context.cast(builder, zeros, word, numba.int64)

    return numba.int64(word), emit


def _bit_length(context: Any, word: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.sub(args[0].type(64), builder.ctlz(args[0], ir.Constant(ir.IntType(1), 0)))

    return numba.int64(numba.int64), emit


def _stopped(context: Any, control: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        # An atomic load, because the optimiser may lift a plain one out of its loop.
        data = context.make_array(control)(context, builder, args[0]).data
        flag = builder.load_atomic(data, "monotonic", 8)
        return builder.icmp_signed("!=", flag, flag.type(0))

    return numba.boolean(control), emit


def _shift_down(context: Any, word: Any, places: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.lshr(*args)

    return numba.int64(numba.int64, numba.int64), emit


def _reverse_bits(context: Any, word: Any, width: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.lshr(builder.bitreverse(args[0]), builder.sub(args[1].type(64), args[1]))

    return numba.int64(numba.int64, numba.int64), emit


class _Members(types.SimpleIteratorType):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__("members", numba.int64)


class _MembersModel(models.StructModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, [("left", types.EphemeralPointer(numba.int64))])


def _members(context: Any, word: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        state = context.make_helper(builder, signature.return_type)
        state.left = cgutils.alloca_once_value(builder, args[0])
        return state._getvalue()

    return _Members()(numba.int64), emit


def _advance(context: Any, builder: Any, signature: Any, args: Any, result: Any) -> None:
    # Written in LLVM because Numba's signed `left - 1` is undefined when only bit 63 is set.
    state = context.make_helper(builder, signature.args[0], args[0])
    left = builder.load(state.left)
    result.set_valid(builder.icmp_signed("!=", left, left.type(0)))
    result.yield_(builder.cttz(left, ir.Constant(ir.IntType(1), 0)))
    builder.store(builder.and_(left, builder.sub(left, left.type(1))), state.left)


register_model(_Members)(_MembersModel)
lower_builtin("iternext", _Members)(imputils.iternext_impl(imputils.RefType.UNTRACKED)(_advance))

if TYPE_CHECKING:

    def popcount(word: int) -> int:
        """How many bits of a word are set."""

    def lowest_bit(word: int) -> int:
        """The index of the lowest set bit; the word's width if there is none."""

    def bit_length(word: int) -> int:
        """One more than the index of the highest set bit; 0 if there is none."""

    def members(word: int) -> Iterator[int]:
        """The indexes of the set bits of a word, in rising order."""

    def shift_down(word: int, places: int) -> int:
        """Shift by 0 to 63 places without copying the sign bit."""

    def reverse_bits(word: int, width: int) -> int:
        """The lowest 1 to 64 bits of a word in the opposite order."""

    def stopped(control: NDArray[Any]) -> bool:
        """Whether the first word of `control` says to give up."""
else:
    popcount, lowest_bit, members = map(intrinsic, (_popcount, _lowest_bit, _members))
    bit_length, shift_down, stopped = map(intrinsic, (_bit_length, _shift_down, _stopped))
    reverse_bits = intrinsic(_reverse_bits)
