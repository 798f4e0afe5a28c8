"""A rule with a goal or a score on one board, as tables for kernels; and the keys of its positions.

A position is the two sets of `board_tables`. With a stock, `w2` and `w3` hold its `extra`.

A key is the least of the position's images, with the *view*: the side to move, as far as that
matters. Where a symmetry exchanges the players, only the images with Left to move are tried.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from llvmlite import ir
from numba.core import cgutils
from numba.core.typing import signature
from numba.extending import intrinsic
from numba.np.arrayobj import populate_array

from cgt.engine.alphabeta.records import Node, Nodes
from cgt.engine.general.records import NODES
from cgt.engine.jit import Words, entry, inline
from cgt.engine.solver import signed_word
from cgt.engine.structs import Struct, call
from cgt.rulesets.compiled.board_tables import BoardTables
from cgt.rulesets.compiled.cells import (
    from_words,
    high_word,
    low_word,
    no_cells,
    shifted_left,
    shifted_right,
)
from cgt.rulesets.compiled.steps import set_at
from cgt.rulesets.geometry import Geometry, Grid
from cgt.rulesets.rule import BoardRule

_IDENTITY = -1


class ContestTables(Struct):
    """What `expanding` knows of a game. A table "by side" has Left's entry and then Right's."""

    board: BoardTables
    impartial: int
    misere: int
    stuck: Words  # by side, the value of having no move
    gains: Words  # by side, 1 if the points of a move count for its maker and -1 if against

    winning: Words  # see `winning_sets`
    barred: int  # the side, as the rule sees it, that cannot win by those; or -1
    priors: Words  # by side and cell, how much a piece there helps toward the goal

    key_bits: int
    views: Words  # by side
    symmetries: Words  # by side, in two equal halves: a place in `images`, and 1 to swap colours
    images: Words  # for each motion, each byte of a set and each value of that byte, the image
    describe: int  # on a graph with symmetry, the address of the general engine's keys


def add_keys(tables: ContestTables, rule: BoardRule, geometry: Geometry, describe: int) -> None:
    """Fill in the tables for `set_key`."""
    size = geometry.size
    views = [0, 0] if rule.impartial and rule.is_even_handed else [0, 1]
    needed = 2 * size + 1 + (rule.stock.bits(size) if rule.stock else 0)
    by_side = [[_IDENTITY, 0], [_IDENTITY, 0]]
    if rule.symmetry and isinstance(geometry, Grid):
        shape = geometry.rows, geometry.columns
        kept = [each for each in rule.symmetries if each.motion.size(*shape) == shape]
        motions = list(dict.fromkeys(each.motion for each in kept if any(each.motion)))
        images = [_images(motion.permutation(*shape)) for motion in motions]
        tables.images = np.array(images, np.int64).ravel()
        places = {motion: index * len(images[0]) // 2 for index, motion in enumerate(motions)}
        exchanges = any(each.negates for each in kept)
        by_side = [
            [
                word
                for each in kept
                if not exchanges or each.negates == side
                for word in (places.get(each.motion, _IDENTITY), each.recoloured)
            ]
            for side in (0, 1)
        ]
        views = [0, 0] if exchanges else views
    elif rule.symmetry:
        tables.describe = describe
        words = tables.board.key_words
        needed = 64 * words if size < 32 * words else 5 * 64
    tables.key_bits = needed
    tables.views, tables.symmetries = np.array(views), np.array(by_side, np.int64).ravel()


def _images(places: Sequence[int]) -> Words:
    images = np.zeros((-(-len(places) // 8), 256, 2), np.int64)
    for cell, place in enumerate(places):
        alone = signed_word(1 << place), signed_word((1 << place) >> 64)
        images[cell // 8, ((np.arange(256) >> (cell % 8)) & 1) == 1] |= alone
    return images.ravel()


@inline
def least_image(tables: ContestTables, a: int, b: int, side: int) -> tuple[int, int]:
    symmetries, images = tables.symmetries, tables.images
    half = len(symmetries) >> 1
    least_a = least_b = ~(a ^ a)
    for index in range(side * half, (side + 1) * half, 2):
        first, second = (b, a) if symmetries[index + 1] else (a, b)
        if symmetries[index] > _IDENTITY:
            from_first, from_second = first, second
            first = second = a ^ a
            for cell in range(0, tables.board.size, 8):
                at = symmetries[index] + 32 * cell
                first |= set_at(a, images, at + (low_word(from_first) & 255))
                second |= set_at(a, images, at + (low_word(from_second) & 255))
                from_first, from_second = (
                    shifted_right(from_first, 8),
                    shifted_right(from_second, 8),
                )
        less = (first < least_a) | ((first == least_a) & (second < least_b))
        least_a, least_b = first if less else least_a, second if less else least_b
    return least_a, least_b


@inline
def set_key(tables: ContestTables, node: Node, a: int, b: int, extra: int) -> None:
    """Write the key of a position, in as few words as hold it."""
    a, b = least_image(tables, a, b, node.side)
    view, size = tables.views[node.side], tables.board.size
    if tables.key_bits > 128:
        node.k0, node.k1, node.k4 = low_word(a), low_word(b), view
        node.k2, node.k3 = high_word(a) | low_word(extra), high_word(b) | high_word(extra)
    elif tables.key_bits <= 64:
        packed = (((low_word(extra) << size) | low_word(b)) << size) | low_word(a)
        node.k0, node.k1 = (packed << 1) | view, 0
    else:
        like = no_cells(128)
        double = shifted_left(extra, size) | from_words(like, low_word(b), 0)
        double = shifted_left(double, size) | from_words(like, low_word(a), 0)
        double = shifted_left(double, 1) | view
        node.k0, node.k1 = low_word(double), high_word(double)


def _one_node(context: Any) -> Any:
    """An array of one of the general engine's nodes, on this thread's own stack."""

    def emit(context: Any, builder: Any, *_: Any) -> Any:
        array, number = context.make_array(NODES)(context, builder), cgutils.intp_t
        words = cgutils.alloca_once(builder, ir.ArrayType(number, NODES.dtype.size // 8))
        data, size = builder.bitcast(words, array.data.type), number(NODES.dtype.size)
        populate_array(array, data, shape=[number(1)], strides=[size], itemsize=size, meminfo=None)
        return array._getvalue()

    return signature(NODES), emit


_scratch: Any = intrinsic(_one_node)


@entry
def set_graph_key(tables: ContestTables, stack: Nodes, at: int) -> int:
    """Write the general engine's key, and the view in a bit or a word that it leaves free."""
    node, scratch = stack[at], _scratch()
    part = scratch[0]
    part.w0, part.w1, part.w2, part.w3 = node.w0, node.w1, node.w2, node.w3
    call(tables.describe, tables.board, scratch, 0)
    view = tables.views[node.side] ^ (part.sign < 0) if part.sign else 0
    node.k0, node.k1, node.k2, node.k3, node.k4 = part.k0, part.k1, part.k2, part.k3, view
    if tables.key_bits <= 128:
        node.k0 |= view << 63
    return 0
