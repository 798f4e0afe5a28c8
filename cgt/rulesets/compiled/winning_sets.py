"""A goal that is a family of winning sets, tested on all of them at once.

Sets that are shifts of one another form a *group*: its offsets, and the set of first cells from
which they start. Four in a row on a grid has four groups. With `b[i] = cells >> offsets[i]`, the
cells hold a set of the group if `firsts & b[0] & b[1] & ...` is not empty. Leaving out one `b[i]`
and shifting back gives the cells that would complete one.

Four groups make a block, which is handled by vector instructions::

    | firsts of 4 groups | their offsets 0 | their offsets 1 | ... |
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from functools import reduce
from itertools import accumulate
from typing import TYPE_CHECKING, Any

import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic

from cgt.base.bits import bits
from cgt.engine.jit import Words
from cgt.engine.solver import signed_word

MOST_CELLS = 12
"""In a winning set. The code grows with it."""
_LANES = 4


def blocks_of(sets: Sequence[int], width: int) -> Words:
    """The table for some sets of one size, with `width` bits to each of its numbers."""
    firsts: dict[int, int] = defaultdict(int)
    for cells in sets:
        first = cells & -cells
        firsts[cells // first] |= first
    groups = [(starts, *bits(offsets)) for offsets, starts in firsts.items()]
    groups += [(0, *group[1:]) for group in groups[:1]] * (-len(groups) % _LANES)
    numbers = (
        number
        for start in range(0, len(groups), _LANES)
        for row in zip(*groups[start : start + _LANES], strict=True)
        for number in row
    )
    shifts = range(0, width, 64)
    return np.array([signed_word(n >> shift) for n in numbers for shift in shifts], np.int64)


def _matches(context: Any, blocks: Any, cells: Any, size: Any) -> Any:
    result, count = types.UniTuple(cells, 2), size.literal_value

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        table, vector = (
            context.make_array(blocks)(context, builder, args[0]),
            ir.VectorType(args[1].type, _LANES),
        )
        lanes = [ir.IntType(32)(lane) for lane in range(_LANES)]
        held = reduce(
            lambda into, at: builder.insert_element(into, args[1], at), lanes, vector(None)
        )
        whole, missing = (cgutils.alloca_once_value(builder, vector(None)) for _ in range(2))
        word, row_words = table.nitems.type, _LANES * cells.bits // 64

        def row(start: Any, index: int) -> Any:
            address = builder.gep(table.data, [builder.add(start, word(index * row_words))])
            return builder.load(builder.bitcast(address, vector.as_pointer()), align=8)

        def include(total: Any, found: Any) -> None:
            builder.store(builder.or_(builder.load(total), found), total)

        def union(total: Any) -> Any:
            return reduce(
                builder.or_, (builder.extract_element(builder.load(total), i) for i in lanes)
            )

        stride = word((count + 1) * row_words)
        with cgutils.for_range_slice(builder, word(0), table.nitems, stride) as (start, _):
            offsets = [vector(None), *(row(start, index + 1) for index in range(1, count))]
            shifted = [builder.lshr(held, offset) for offset in offsets]
            before = list(accumulate(shifted, builder.and_, initial=row(start, 0)))
            after = list(
                accumulate(shifted[::-1], builder.and_, initial=builder.not_(vector(None)))
            )
            include(whole, before[-1])
            for index, offset in enumerate(offsets):
                others = builder.and_(before[index], after[count - 1 - index])
                include(missing, builder.shl(others, offset))
        return context.make_tuple(builder, result, [union(whole), union(missing)])

    return result(blocks, cells, size), emit


if TYPE_CHECKING:

    def matches(blocks: Words, cells: int, size: int) -> tuple[int, int]:
        """The first cells of the sets that these cells hold, and the cells that would complete one.

        `size`, the number of cells in a set, is a constant.
        """
else:
    matches = intrinsic(prefer_literal=True)(_matches)
