"""The compiled twin of `stock.FullAt`: a rule's `at` with points, another turn and a stock.

It wraps the `at` of `users_at`. What the rule has declared is part of its type, so LLVM drops the
code for the rest. Every method raises where Python would, and Python then says why.
"""

# mypy: disable-error-code="untyped-decorator"
from __future__ import annotations

import functools
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from llvmlite import ir
from numba.core import types
from numba.core.typing import templates
from numba.extending import (
    intrinsic,
    lower_getattr_generic,
    models,
    overload_attribute,
    overload_method,
    register_model,
)

from cgt.engine.intrinsics import members
from cgt.engine.jit import WORD, inline
from cgt.engine.typelist import ExactType, is_whole, plain
from cgt.rulesets.compiled.cells import CellsType, from_words, low_word, shifted_left, shifted_right
from cgt.rulesets.compiled.integers import widened
from cgt.rulesets.compiled.users_at import UsersAtType
from cgt.rulesets.stock import HAND_BITS, MOST_IN_HAND

EXTRA_BITS = 128
MOST_POINTS = 1 << 20
"""What one move can score."""

_SETS = ("side", "mine", "theirs", "empty", "cells")
_NUMBERS = ("points", "number", "kind", "side", "down", "right")  # parameters that are not sets
_OPTIONS = {"forceinline": True, "_nrt": False, "no_cfunc_wrapper": True}
_public: list[str] = list(_SETS)


class Declared(NamedTuple):
    """What a rule has declared, as numbers that are 0 for what it has not."""

    has_points: int
    may_repeat: int
    hand_bits: int
    kinds: int
    most_count: int
    count_bits: int


class FullAtType(ExactType, types.Type):  # type: ignore[misc]
    """The type of `at` in a rule with a goal, a score or a stock."""

    def __init__(self, inner: UsersAtType, declared: Declared) -> None:
        self.inner, self.declared, self.attributes = inner, declared, tuple(_public)
        self.fields = {
            "inner": inner,
            "extra": CellsType(EXTRA_BITS),
            "points": WORD,
            "repeats": WORD,
        }
        super().__init__(f"full_{inner.name}_{'_'.join(map(str, declared))}")

    def __str__(self) -> str:
        return "a position"


@register_model(FullAtType)
class _Model(models.StructModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: FullAtType) -> None:
        super().__init__(manager, kind, list(kind.fields.items()))


@templates.infer_getattr
class _Attributes(templates.AttributeTemplate):  # type: ignore[misc]
    key = FullAtType

    def generic_resolve(self, at: FullAtType, name: str) -> Any:
        if name in _SETS:
            return self.context.resolve_getattr(at.inner, name)
        return WORD if name in (*Declared._fields, "size") else at.fields.get(name)


@lower_getattr_generic(FullAtType)
def _get(context: Any, builder: Any, at: FullAtType, value: Any, name: str) -> Any:
    if name in Declared._fields:
        return context.get_constant(WORD, getattr(at.declared, name))
    fields = context.make_helper(builder, at, value)
    if name == "size":
        board = context.make_helper(builder, at.inner, fields.inner).board
        return _trunc(builder, builder.ctpop(board))
    if name in _SETS:
        return context.get_getattr(at.inner, name)(context, builder, at.inner, fields.inner, name)
    return getattr(fields, name)


def _trunc(builder: Any, integer: Any) -> Any:
    return builder.trunc(integer, ir.IntType(64))


def _full_at(context: Any, like: Any, inner: Any, extra: Any, points: Any, repeats: Any) -> Any:
    at = getattr(like, "instance_type", like)

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        made = context.make_helper(builder, at)
        for field, value in zip(at.fields, args[1:], strict=True):
            setattr(made, field, value)
        return made._getvalue()

    return at(like, *at.fields.values()), emit


def _word_of(context: Any, cells: Any) -> Any:
    kind = WORD if is_whole(cells) else cells
    return WORD(kind), lambda context, builder, signature, args: _trunc(builder, args[0])


def _cells_of(context: Any, at: Any, word: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return widened(builder, builder.zext(args[1], context.get_value_type(at.inner.cells)))

    return at.inner.integer(at, WORD), emit


if TYPE_CHECKING:

    def full_at(like: Any, inner: Any, extra: int, points: int, repeats: int) -> Any:
        """Make an `at` of a type, or of the type of another."""

    def word_of(cells: int) -> int:
        """The first 64 of a rule's cells, as a word."""

    def cells_of(at: Any, word: int) -> int:
        """The other way round."""
else:
    full_at, word_of, cells_of = map(intrinsic, (_full_at, _word_of, _cells_of))


def _method(function: Callable[..., Any]) -> None:
    """Make a function a method. Only whole numbers and sets of cells can be given to it."""
    names = function.__code__.co_varnames[1 : function.__code__.co_argcount]

    @functools.wraps(function)
    def typing(at: FullAtType, *given: Any, **keywords: Any) -> Any:
        for name, kind in (*zip(names, given, strict=False), *keywords.items()):
            is_set = name not in _NUMBERS and plain(kind) == at.inner.integer
            if not (is_set or is_whole(kind) or isinstance(kind, types.Omitted | int)):
                return None
        return function

    _public.append(function.__name__)
    overload_method(FullAtType, function.__name__, strict=False, jit_options=_OPTIONS)(typing)


def _property(function: Callable[..., Any]) -> None:
    _public.append(function.__name__)
    overload_attribute(FullAtType, function.__name__, strict=False, jit_options=_OPTIONS)(
        lambda at: function
    )


@inline
def _require(condition: Any) -> None:
    if not condition:
        raise ValueError


@inline
def _field(at: Any, place: int, width: int) -> int:
    """Return from 1 to 64 bits of `extra`."""
    mask = shifted_left(from_words(at.extra, 1, 0), width) - 1
    return low_word(shifted_right(at.extra, place) & mask)


@inline
def _flipped(at: Any, place: int, word: int) -> Any:
    """Return the position with some bits of `extra` changed."""
    extra = at.extra ^ shifted_left(from_words(at.extra, word, 0), place)
    return full_at(at, at.inner, extra, at.points, at.repeats)


@inline
def _kind_place(at: Any, kind: int) -> int:
    return int(2 * at.hand_bits + (kind - 1) * at.size)


@inline
def _count_place(at: Any, cell: int) -> int:
    return int(_kind_place(at, at.kinds + 1) + cell * at.count_bits)


@inline
def _after(at: Any, inner: Any, cells: int, start: int) -> Any:
    """Return the position once the pieces on `cells` are replaced, by one from `start` if any."""
    after = full_at(at, inner, at.extra, at.points, at.repeats)
    for kind in range(1, at.kinds + 1):
        old = _field(at, _kind_place(at, kind), at.size)
        new = (old & ~(start | cells)) | (cells if old & start else 0)
        after = _flipped(after, _kind_place(at, kind), old ^ new)
    return after


@_method
def beside(at: Any, cells: int) -> Any:
    return at.inner.beside(cells)


@_method
def step(at: Any, cells: int, down: int, right: int) -> Any:
    return at.inner.step(cells, down, right)


@_method
def ray(at: Any, start: int, down: int, right: int, through: int) -> Any:
    return at.inner.ray(start, down, right, through)


@_method
def group(at: Any, start: int, through: int) -> Any:
    return at.inner.group(start, through)


@_method
def ends(at: Any, edges: int) -> Any:
    return at.inner.ends(edges)


@_method
def edges(at: Any, vertices: int) -> Any:
    return at.inner.edges(vertices)


@_method
def moved(at: Any, start: int, end: int) -> Any:
    return _after(at, at.inner.moved(start, end), word_of(end), word_of(start))


@_method
def placed(at: Any, cells: int) -> Any:
    return _after(at, at.inner.placed(cells), word_of(cells), 0)


@_method
def placed_for(at: Any, side: int, cells: int) -> Any:
    return _after(at, at.inner.placed_for(side, cells), word_of(cells), 0)


@_method
def cleared(at: Any, cells: int) -> Any:
    return _after(at, at.inner.cleared(cells), word_of(cells), 0)


@_method
def blocked(at: Any, cells: int) -> Any:
    lost = word_of(cells & at.cells)
    after = _after(at, at.inner.blocked(cells), lost, 0)
    for cell in members(lost if at.count_bits else 0):
        place = _count_place(at, cell)
        after = _flipped(after, place, _field(at, place, at.count_bits))
    return after


@_method
def scored(at: Any, points: int) -> Any:
    total = at.points + points
    _require(at.has_points and abs(total) < MOST_POINTS)
    return full_at(at, at.inner, at.extra, total, at.repeats)


@_method
def conceded(at: Any, points: int) -> Any:
    return at.scored(0 - points)


@_method
def again(at: Any) -> Any:
    _require(at.may_repeat)
    return full_at(at, at.inner, at.extra, at.points, 1)


@_method
def kind(at: Any, kind: int) -> Any:
    _require(at.kinds and 0 <= kind <= at.kinds)
    if kind:
        return cells_of(at, _field(at, _kind_place(at, kind + 0), at.size))
    usual = word_of(at.mine | at.theirs)
    for other in range(1, at.kinds + 1):
        usual &= ~_field(at, _kind_place(at, other), at.size)
    return cells_of(at, usual)


@_method
def promoted(at: Any, cells: int, kind: int = 1) -> Any:
    _require(at.kinds and 0 <= kind <= at.kinds)
    pieces = word_of(cells & (at.mine | at.theirs))
    after = _after(at, at.inner, pieces, 0)
    return _flipped(after, _kind_place(at, kind + 0), pieces) if kind else after


@_method
def count(at: Any, cells: int) -> Any:
    _require(at.count_bits and cells >= 0)
    total = 0
    for cell in members(word_of(cells & at.cells)):
        total += _field(at, _count_place(at, cell), at.count_bits)
    return total


@_property
def occupied(at: Any) -> Any:
    _require(at.count_bits)
    found = 0
    for cell in members(word_of(at.cells)):
        found |= (_field(at, _count_place(at, cell), at.count_bits) != 0) << cell
    return cells_of(at, found)


@_method
def added(at: Any, cells: int, number: int = 1) -> Any:
    _require(at.count_bits and cells >= 0)
    after = at
    for cell in members(word_of(cells & at.cells)):
        old = _field(at, _count_place(at, cell), at.count_bits)
        _require(0 <= old + number <= at.most_count)
        after = _flipped(after, _count_place(at, cell), old ^ (old + number))
    return after


@_property
def hand(at: Any) -> Any:
    _require(at.hand_bits)
    return _field(at, at.side * HAND_BITS, at.hand_bits)


@_property
def their_hand(at: Any) -> Any:
    _require(at.hand_bits)
    return _field(at, (1 - at.side) * HAND_BITS, at.hand_bits)


@_method
def spent(at: Any, number: int = 1) -> Any:
    left = at.hand - number
    _require(0 <= left <= MOST_IN_HAND)
    return _flipped(at, at.side * HAND_BITS, at.hand ^ left)
