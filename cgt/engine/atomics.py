"""Machine instructions for tables that threads share. Each takes an int64 array and an index."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numba
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic

from cgt.engine.jit import Array


def _address(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    kind = signature.args[0]
    array = context.make_array(kind)(context, builder, args[0])
    checked = context.enable_boundscheck
    return cgutils.get_item_pointer(context, builder, kind, array, [args[1]], boundscheck=checked)


def _load(ordering: str) -> Any:
    def typed(context: Any, words: Any, index: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            return builder.load_atomic(_address(context, builder, signature, args), ordering, 8)

        return numba.int64(words, numba.int64), emit

    return intrinsic(typed)


def _write(context: Any, words: Any, index: Any, word: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store_atomic(args[2], _address(context, builder, signature, args), "release", 8)

    return numba.void(words, numba.int64, numba.int64), emit


def _try_lock(context: Any, words: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        address, word = _address(context, builder, signature, args), ir.IntType(64)
        before = builder.atomic_rmw("xchg", address, word(1), "acquire")
        return builder.icmp_signed("==", before, word(0))

    return numba.boolean(words, numba.int64), emit


def _read_and_modify(operation: str) -> Any:
    def typed(context: Any, words: Any, index: Any, word: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            address = _address(context, builder, signature, args)
            return builder.atomic_rmw(operation, address, args[2], "acq_rel")

        return numba.int64(words, numba.int64, numba.int64), emit

    return intrinsic(typed)


def _prefetch(context: Any, words: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        pointer, flag = ir.IntType(8).as_pointer(), ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [pointer, flag, flag, flag])
        hint = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        address = builder.bitcast(_address(context, builder, signature, args), pointer)
        builder.call(hint, [address, flag(0), flag(3), flag(1)])

    return numba.void(words, numba.int64), emit


if TYPE_CHECKING:

    def read(words: Array, index: int) -> int:
        """A word, read once and whole."""

    def acquire(words: Array, index: int) -> int:
        """Read a word, and see all that its writer wrote before it."""

    def write(words: Array, index: int, word: int) -> None:
        """Write a word whole, after every earlier write. Writing 0 frees a lock."""

    def try_lock(words: Array, index: int) -> bool:
        """Take the lock in a word if it is free."""

    def set_bits(words: Array, index: int, word: int) -> int:
        """Set some bits of a word and return what it was, in one step."""

    def increase(words: Array, index: int, word: int) -> int:
        """Add to a word and return what it was, in one step."""

    def prefetch(words: Array, index: int) -> None:
        """Start fetching a word from memory."""
else:
    read, acquire = _load("monotonic"), _load("acquire")
    write, try_lock, prefetch = map(intrinsic, (_write, _try_lock, _prefetch))
    set_bits, increase = _read_and_modify("or"), _read_and_modify("add")
