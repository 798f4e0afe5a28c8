"""Filters on short lists of carriers, which is where H-search spends its time.

With AVX-512 they take eight carriers at a step. Elsewhere the plain loops are quicker.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numba
from llvmlite import ir
from numba.core import cgutils
from numba.core.registry import cpu_target
from numba.extending import intrinsic

from cgt.engine.jit import Array, inline

_WIDE = "+avx512f" in cpu_target.target_context.codegen().magic_tuple()[2]
_WORD, _WORDS = ir.IntType(64), ir.VectorType(ir.IntType(64), 8)


@inline
def append_disjoint(out: Array, at: int, items: Array, count: int, avoid: int, extra: int) -> int:
    """Copy the items that miss `avoid`, with `extra` added, from `out[at]` on. Returns the end."""
    for index in range(count):
        out[at] = items[index] | extra
        at += (items[index] & avoid) == 0
    return at


@inline
def drop_supersets(items: Array, count: int, cells: int) -> int:
    """Keep only the items that do not hold all these cells. Returns how many are left."""
    at = 0
    for index in range(count):
        items[at] = item = items[index]
        at += (cells & ~item) != 0
    return at


def _copies(builder: Any, word: Any) -> Any:
    index = ir.IntType(32)
    one = builder.insert_element(_WORDS(None), word, index(0))
    return builder.shuffle_vector(one, one, ir.VectorType(index, 8)(None))


def _sift(builder: Any, out: Any, at: Any, items: Any, count: Any, choose: Any) -> Any:
    """Emit the loop. `choose` turns eight items into what to write, and which of it."""
    end = cgutils.alloca_once_value(builder, at)
    with cgutils.for_range_slice(builder, _WORD(0), count, _WORD(8)) as (start, _):
        left = _copies(builder, builder.sub(count, start))
        present = builder.icmp_signed("<", _WORDS(list(range(8))), left)
        source = builder.bitcast(builder.gep(items, [start]), _WORDS.as_pointer())
        words, wanted = choose(builder.load(source, align=8))
        wanted, at = builder.and_(wanted, present), builder.load(end)
        arguments = [words, builder.gep(out, [at]), wanted]
        kind = ir.FunctionType(ir.VoidType(), [argument.type for argument in arguments])
        name = "llvm.masked.compressstore.v8i64"
        builder.call(cgutils.get_or_insert_function(builder.module, kind, name), arguments)
        kept = builder.ctpop(builder.zext(builder.bitcast(wanted, ir.IntType(8)), _WORD))
        builder.store(builder.add(at, kept), end)
    return builder.load(end)


def _append_disjoint(
    context: Any, out: Any, at: Any, items: Any, count: Any, avoid: Any, extra: Any
) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        def choose(words: Any) -> Any:
            shared = builder.and_(words, _copies(builder, args[4]))
            missing = builder.icmp_signed("==", shared, _WORDS(None))
            return builder.or_(words, _copies(builder, args[5])), missing

        target = context.make_array(out)(context, builder, args[0]).data
        source = context.make_array(items)(context, builder, args[2]).data
        return _sift(builder, target, args[1], source, args[3], choose)

    word = numba.int64
    return word(out, word, items, word, word, word), emit


def _drop_supersets(context: Any, items: Any, count: Any, cells: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        def choose(words: Any) -> Any:
            wanted = _copies(builder, args[2])
            return words, builder.icmp_signed("!=", builder.and_(words, wanted), wanted)

        data = context.make_array(items)(context, builder, args[0]).data
        return _sift(builder, data, _WORD(0), data, args[1], choose)

    return numba.int64(items, numba.int64, numba.int64), emit


# These read whole steps, so a list's array must have a multiple of eight places.
if not TYPE_CHECKING and _WIDE and not numba.config.BOUNDSCHECK:
    append_disjoint, drop_supersets = intrinsic(_append_disjoint), intrinsic(_drop_supersets)
