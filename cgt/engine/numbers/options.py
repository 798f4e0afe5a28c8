"""Numba types for what a function of whole numbers lists: positions, and sums of them."""

# mypy: disable-error-code="untyped-decorator"
from __future__ import annotations

import functools
import operator
from typing import Any

from llvmlite import ir
from numba.core import cgutils, imputils, types
from numba.core.typeconv import Conversion
from numba.core.typing import templates
from numba.extending import intrinsic, lower_builtin, lower_cast, models, register_model

from cgt.engine.checked import require
from cgt.engine.jit import WORD
from cgt.engine.numbers.states import Shape
from cgt.engine.typelist import ExactType

MOST_SUMMANDS = 6
_BARE = -1  # the count of a position that was given as numbers, and so cannot be added
_I64 = ir.IntType(64)


class OptionType(ExactType, types.Type):  # type: ignore[misc]
    """A count, and the words of so many positions. Numbers of the right shape convert to one."""

    def __init__(self, shape: Shape) -> None:
        self.shape = shape
        super().__init__(f"option_{shape.numbers}_{shape.is_tuple}")

    def __str__(self) -> str:
        return "a position"

    def _fits(self, other: Any) -> bool:
        if self.shape.is_tuple != isinstance(other, types.BaseAnonymousTuple):
            return False
        kinds = list(other) if self.shape.is_tuple else [other]
        whole = (isinstance(kind, types.Integer | types.Boolean) for kind in kinds)
        return len(kinds) == self.shape.numbers and all(whole)

    def can_convert_from(self, context: Any, other: Any) -> Any:
        return Conversion.safe if self._fits(other) else None

    def unify(self, context: Any, other: Any) -> Any:
        return self if self._fits(other) else None


class NoOptionsType(ExactType, types.Dummy):  # type: ignore[misc]
    """A literal `[]`. Numba could not tell its type, so it takes that of any list that it meets."""

    def can_convert_to(self, context: Any, other: Any) -> Any:
        return Conversion.safe if isinstance(other, types.List) else None

    def unify(self, context: Any, other: Any) -> Any:
        return other if isinstance(other, types.List) else None


NO_OPTIONS = NoOptionsType("no_options")
register_model(NoOptionsType)(models.OpaqueModel)


@register_model(OptionType)
class _OptionModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: OptionType) -> None:
        super().__init__(manager, kind, ir.ArrayType(_I64, 1 + MOST_SUMMANDS * kind.shape.width))


@lower_cast(types.Integer, OptionType)
@lower_cast(types.Boolean, OptionType)
@lower_cast(types.BaseTuple, OptionType)
def _pack(context: Any, builder: Any, source: Any, target: OptionType, value: Any) -> Any:
    shape, words = target.shape, [_I64(0)] * 4
    values = cgutils.unpack_tuple(builder, value) if shape.is_tuple else [value]
    for index, kind in enumerate(source if shape.is_tuple else [source]):
        number, most = context.cast(builder, values[index], kind, WORD), (1 << (shape.bits - 1)) - 1
        fits = builder.icmp_unsigned("<=", builder.add(number, _I64(most)), _I64(2 * most))
        require(context, builder, fits)
        word, start = shape.place(index)
        field = builder.shl(builder.and_(number, _I64((1 << shape.bits) - 1)), _I64(start))
        words[word] = builder.or_(words[word], field)
    option = context.get_value_type(target)(None)
    for index, field in enumerate([_I64(_BARE), *words[: shape.width]]):
        option = builder.insert_value(option, field, index)
    return option


@lower_cast(NoOptionsType, types.List)
def _empty_list(context: Any, builder: Any, source: Any, target: Any, value: Any) -> Any:
    from numba.cpython.listobj import ListInstance

    return ListInstance.allocate(context, builder, target, 0).value


class _Addition(templates.AbstractTemplate):  # type: ignore[misc]
    def generic(self, args: Any, keywords: Any) -> Any:
        option = next((kind for kind in args if isinstance(kind, OptionType)), None)
        return None if option is None else option(option, option)


def _add(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    """Join two sums. As in Python, a bare 0 on the left is no game, so that `sum` works."""
    (first, second), shape = args, signature.return_type.shape
    width = shape.width
    count, more = (builder.extract_value(option, 0) for option in args)
    is_zero = builder.icmp_signed("==", builder.extract_value(first, 1), _I64(0))
    is_zero = builder.and_(is_zero, cgutils.false_bit if shape.is_tuple else cgutils.true_bit)
    is_zero = builder.and_(is_zero, builder.icmp_signed("==", count, _I64(_BARE)))
    count = builder.select(is_zero, _I64(0), count)
    total = builder.add(count, more)
    require(context, builder, builder.icmp_signed(">=", builder.or_(count, more), _I64(0)))
    require(context, builder, builder.icmp_signed("<=", total, _I64(MOST_SUMMANDS)))
    both = cgutils.alloca_once_value(builder, builder.insert_value(first, total, 0))
    added = cgutils.alloca_once_value(builder, second)
    start = builder.add(builder.mul(count, _I64(width)), _I64(1))
    ends = (builder.gep(whole, [_I64(0), at]) for whole, at in ((both, start), (added, _I64(1))))
    cgutils.memcpy(builder, *ends, builder.mul(more, _I64(width)))
    return builder.load(both)


for _operation in (operator.add, operator.iadd):
    templates.infer_global(_operation)(_Addition)
    lower_builtin(_operation, OptionType, OptionType)(_add)


@intrinsic
def no_options(context: Any) -> Any:
    """What stands for a literal `[]`."""
    return NO_OPTIONS(), lambda context, *_: context.get_dummy_value()


@functools.cache
def game_twin(shape: Shape, spread: bool) -> Any:
    """What stands for the decorated function, in `game(a) + game(b)`."""
    option = OptionType(shape)

    def game(context: Any, *arguments: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            given = args[0] if spread else builder.extract_value(args[0], 0)
            return builder.insert_value(_pack(context, builder, kind, option, given), _I64(1), 0)

        together = types.StarArgTuple.from_types([types.unliteral(each) for each in arguments])
        if not spread and len(together) != 1:
            return None
        kind = together if spread else together[0]
        return (option(together), emit) if option.unify(context, kind) else None

    return intrinsic(game)


@functools.cache
def converter(shape: Shape) -> Any:
    """An intrinsic that makes an option of whatever converts to one."""
    option = OptionType(shape)

    def as_option(context: Any, given: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            return imputils.impl_ret_untracked(context, builder, option, args[0])

        return (option(option), emit) if given == option or option.unify(context, given) else None

    return intrinsic(as_option)


@intrinsic
def span_of(context: Any, option: Any) -> Any:
    """How many positions an option adds up."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        count = builder.extract_value(args[0], 0)
        return builder.select(builder.icmp_signed("==", count, _I64(_BARE)), _I64(1), count)

    return WORD(option), emit


@intrinsic
def words_of(context: Any, option: Any, index: Any) -> Any:
    """The four words of one of an option's positions."""
    width, result = option.shape.width, types.UniTuple(WORD, 4)

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        whole, start = (
            cgutils.alloca_once_value(builder, args[0]),
            builder.mul(args[1], _I64(width)),
        )
        places = (builder.add(start, _I64(1 + word)) for word in range(width))
        words = [builder.load(builder.gep(whole, [_I64(0), place])) for place in places]
        return context.make_tuple(builder, result, words + [_I64(0)] * (4 - width))

    return result(option, WORD), emit


@functools.cache
def unpacker(shape: Shape, spread: bool) -> Any:
    """An intrinsic that turns four words into the tuple of a function's arguments."""
    numbers = types.UniTuple(WORD, shape.numbers)
    result = numbers if spread or not shape.is_tuple else types.UniTuple(numbers, 1)

    def unpack(context: Any, words: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            found = []
            for word, start in map(shape.place, range(shape.numbers)):
                top = builder.shl(
                    builder.extract_value(args[0], word), _I64(64 - start - shape.bits)
                )
                found.append(builder.ashr(top, _I64(64 - shape.bits)))
            whole = context.make_tuple(builder, numbers, found)
            return whole if result == numbers else context.make_tuple(builder, result, [whole])

        return result(words), emit

    return intrinsic(unpack)
