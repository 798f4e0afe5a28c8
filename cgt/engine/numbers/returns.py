"""Letting a function return what Numba would refuse: `[]`, and lists of several types."""

# mypy: disable-error-code="untyped-decorator"
from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any

from numba.core import ir, ir_utils, types
from numba.extending import overload

from cgt.engine.inlining import is_expression
from cgt.engine.numbers.options import NO_OPTIONS, converter, no_options
from cgt.engine.numbers.states import Shape
from cgt.engine.typelist import is_tuple


def listed(options: Any) -> Any:
    """In compiled code, something to loop over for the options that a function gave."""


@overload(listed, strict=False)
def _listed(options: Any) -> Any:
    if isinstance(options, types.DictType):
        return lambda options: options.values()
    return lambda options: options


def is_empty(kind: Any) -> bool:
    """Whether a type is that of a literal `[]` or `()`, over which Numba cannot loop."""
    return bool(kind == NO_OPTIONS or (isinstance(kind, types.BaseTuple) and len(kind) == 0))


@functools.cache
def collector(shape: Shape, partizan: bool) -> Callable[[Any], Any]:
    """A function that gives every result the same type: a list of options, or two."""
    as_option = converter(shape)
    example = (0,) * shape.numbers if shape.is_tuple else 0

    def collect(options: Any) -> Any: ...

    @overload(collect, strict=False)
    def _collect(options: Any) -> Any:
        if is_empty(options):
            return lambda options: [as_option(example) for _ in range(0)]
        return lambda options: [as_option(option) for option in listed(options)]

    def collect_both(sides: Any) -> Any: ...

    @overload(collect_both, strict=False)
    def _collect_both(sides: Any) -> Any:
        if not is_tuple(sides) or len(sides) != 2:
            return None
        return lambda sides: (collect(sides[0]), collect(sides[1]))

    chosen: Any = collect_both if partizan else collect
    chosen.collects_options = True  # for the whitelist
    return chosen  # type: ignore[no-any-return]


def rewrite(collect: Callable[[Any], Any], function: Any) -> None:
    """Change the Numba IR of a user's function. If it returns in several places, each collects."""
    blocks = function.blocks.values()
    steps = [step for block in blocks for step in block.body if isinstance(step, ir.Assign)]
    kept = {step.value.value.name for step in steps if is_expression(step.value, "getattr")}
    for block in blocks:
        for step in list(block.find_insts(ir.Assign)):
            is_blank = is_expression(step.value, "build_list") and not step.value.items
            if is_blank and not _is_named(step.target, steps, kept):
                step.value = _call(block, step, no_options)
    ends = [block for block in blocks if isinstance(block.terminator, ir.Return)]
    for block in ends if len(ends) > 1 and not function.is_generator else []:
        end = block.terminator
        result = block.scope.make_temp(end.loc)
        collected = _call(block, end, collect, end.value)
        cast = ir.Assign(ir.Expr.cast(result, end.loc), block.scope.make_temp(end.loc), end.loc)
        block.body[-1:] = [
            ir.Assign(collected, result, end.loc),
            cast,
            ir.Return(cast.target, end.loc),
        ]
    function._definitions = ir_utils.build_definitions(function.blocks)


def _is_named(variable: Any, steps: list[Any], kept: set[str]) -> bool:
    """Whether a list may yet be added to, under this name or another."""
    names, before = {variable.name}, 0
    while len(names) > before:
        before = len(names)
        copies = (step for step in steps if isinstance(step.value, ir.Var))
        names |= {step.target.name for step in copies if step.value.name in names}
    return bool(names & kept) or not all(name.startswith("$") for name in names)


def _call(block: Any, before: Any, function: Any, *arguments: Any) -> Any:
    """A call of a function, which is loaded just before a statement."""
    name = block.scope.make_temp(before.loc)
    at = next(index for index, step in enumerate(block.body) if step is before)
    block.body.insert(at, ir.Assign(ir.Global("helper", function, before.loc), name, before.loc))
    return ir.Expr.call(name, list(arguments), (), before.loc)
