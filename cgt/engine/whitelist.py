"""The operations that mean the same compiled as in Python. Importing this loads Numba.

Every statement of a user's function is looked up here, once its types are known, and one that is
not listed is refused. Where a listed operation may still differ, as on overflow, `checked` makes
it raise, and Python takes over.
"""

from __future__ import annotations

import math
import operator
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NoReturn

from numba.core import ir, ir_utils, types
from numba.core.utils import OPERATORS_TO_BUILTINS as _SIGNS

from cgt.engine import typelist as t
from cgt.engine.declining import Unsupported
from cgt.engine.inlining import is_expression, variables_read
from cgt.engine.syntax import CHANGING_METHODS

Kinds = Sequence[Any]

_EQUALITIES = (operator.eq, operator.ne)
_COMPARISONS = (*_EQUALITIES, operator.lt, operator.le, operator.gt, operator.ge)
_LIST_METHODS = {"copy", "count", "index"} | (CHANGING_METHODS - {"add", "update", "__setitem__"})
_MAKERS = ("build_list", "build_set", "build_map", "binop")
_HARMLESS = ("pair_first", "pair_second", "iternext", "build_tuple", "null", "undef")


def _each(test: Callable[[Any], bool], *counts: int) -> Callable[[Kinds], bool]:
    """A test of a call's arguments: how many there are, and what each is."""
    return lambda kinds: len(kinds) in counts and all(map(test, kinds))


def _holds(test: Callable[[Any], bool]) -> Callable[[Any], bool]:
    """A test of the items of something, in whatever order they come."""
    return lambda kind: (t.is_ordered(kind) or t.is_set(kind)) and all(map(test, t.items_of(kind)))


def _has_truth(kind: Any) -> bool:
    is_sized = isinstance(kind, types.BaseTuple | types.List | types.Set)
    return is_sized or t.is_number(kind) or t.is_integer(kind) or isinstance(kind, types.NoneType)


def _has_extreme(kinds: Kinds) -> bool:
    if len(kinds) == 1:
        return _holds(t.is_comparable)(kinds[0]) and not isinstance(kinds[0], types.DictType)
    return all(map(t.is_whole, kinds)) or all(map(t.is_float, kinds))


def _can_be_summed(kinds: Kinds) -> bool:
    def is_summand(kind: Any) -> bool:
        return t.is_whole(kind) or isinstance(kind, t.ExactType)

    return bool(kinds) and _holds(is_summand)(kinds[0]) and all(map(is_summand, kinds[1:]))


BUILTINS: dict[Any, Callable[[Kinds], bool]] = {
    abs: _each(t.is_number, 1),
    all: _each(_holds(_has_truth), 1),
    any: _each(_holds(_has_truth), 1),
    bool: _each(_has_truth, 1),
    divmod: _each(t.is_whole, 2),
    enumerate: lambda kinds: t.is_ordered(kinds[0]) and all(map(t.is_whole, kinds[1:])),
    float: _each(t.is_number, 1),
    int: _each(t.is_number, 1),
    len: _each(t.is_collection, 1),
    list: _each(t.is_ordered, 0, 1),
    max: _has_extreme,
    min: _has_extreme,
    range: _each(t.is_whole, 1, 2, 3),
    round: _each(t.is_number, 1),
    set: _each(_holds(t.is_comparable), 0, 1),
    sorted: _each(_holds(t.is_comparable), 1),
    sum: _can_be_summed,
    zip: lambda kinds: len(kinds) > 0 and all(map(t.is_ordered, kinds)),
    math.ceil: _each(t.is_number, 1),
    math.floor: _each(t.is_number, 1),
    math.gcd: _each(t.is_whole, 2),
    math.isqrt: _each(t.is_whole, 1),
    math.sqrt: _each(t.is_number, 1),
}
"""The functions that a rule may call, each with a test of the types of its arguments."""

# What Numba writes for a slice, for a number in an f-string, and for a tuple such as `(*a, b)`.
_IMPLIED: dict[Any, Callable[[Kinds], bool]] = {
    slice: _each(lambda kind: kind in (types.int64, types.none), 2, 3),
    str: _each(lambda kind: kind in (types.int64, types.unicode_type), 1),
    tuple: _each(t.is_tuple, 1),
}


class Whitelist:
    """A check of one typed function. Its Python function may have these attributes:

    - `notes`: what this check has noticed in it and in its helpers.
    - `is_rule`: the engine calls it, and takes its options in any order.
    - `stands_for`: it is our twin of this builtin, and is checked where it is called.
    """

    def __init__(self, state: Any) -> None:
        self._function = state.func_id.func
        self._types, self._signatures = state.typemap, state.calltypes
        self._arguments, self._result = state.args, state.return_type
        self._blocks = state.func_ir.blocks
        self._steps = [(at, step) for at, block in self._blocks.items() for step in block.body]
        self._readers: dict[str, list[tuple[int, Any]]] = defaultdict(list)
        for label, step in self._steps:
            for variable in variables_read(step):
                self._readers[variable.name].append((label, step))
        self._loops = ir_utils.compute_cfg_from_blocks(self._blocks).in_loops
        self._is_rule = vars(self._function).get("is_rule", False)
        self._notes: set[str] = self._function.notes
        self._place = state.func_ir.loc

    def check(self) -> None:
        """Raise `Unsupported` at the first statement that is not listed."""
        if "stands_for" in vars(self._function):
            return
        for label, step in self._steps:
            self._place = step.loc
            self._statement(label, step)
            if self._notes == {"writes numbers", "mixes truth values"}:
                self._refuse("an f-string might write True as 1.")

    def _refuse(self, cause: str) -> NoReturn:
        raise Unsupported(cause, self._place.line, self._place.filename)

    def _require(self, condition: bool, what: str, kinds: Iterable[Any]) -> None:
        if not condition:
            named = " and ".join(map(_in_words, kinds)) or "nothing"
            self._refuse(f"{what} is not supported for {named}.")

    def _type(self, variable: Any) -> Any:
        kind = self._types[variable.name]
        return kind if isinstance(kind, types.LiteralList) else types.unliteral(kind)

    def _convert(self, source: Any, target: Any) -> None:
        for before, after in t.conversions(source, target):
            self._require(t.is_exact(before, after), "one variable or collection", (before, after))
            if before == types.boolean:
                self._notes.add("mixes truth values")

    def _change(self, variable: Any) -> None:
        """A helper may not change what it is given, so that no call has a side effect."""
        is_exposed = any(map(t.is_mutable, self._arguments))
        if is_exposed and t.is_mutable(self._type(variable)) and not self._is_new(variable, set()):
            self._refuse("a helper cannot change a list or a set that it is given.")

    def _is_new(self, variable: Any, seen: set[str]) -> bool:
        """Whether a variable holds only collections that this function has made."""
        if variable.name in seen:
            return True
        seen.add(variable.name)
        for _, step in self._steps:
            if not (isinstance(step, ir.Assign) and step.target.name == variable.name):
                continue
            value = step.value
            if isinstance(value, ir.Var) or is_expression(value, "phi"):
                is_new = all(self._is_new(source, seen) for source in variables_read(step))
            elif is_expression(value, "inplace_binop"):
                is_new = self._is_new(value.lhs, seen)
            elif is_expression(value, "call"):
                is_new = self._callee(value) in (list, set, sorted)
            else:
                is_new = isinstance(value, ir.Expr) and value.op in _MAKERS
            if not is_new:
                return False
        return True

    def _statement(self, label: int, step: Any) -> None:
        if isinstance(step, ir.Assign):
            self._assignment(label, step)
        elif isinstance(step, ir.SetItem | ir.StaticSetItem):
            index = step.index_var if isinstance(step, ir.StaticSetItem) else step.index
            self._change(step.target)
            self._set_item(*map(self._type, (step.target, index, step.value)))
        elif isinstance(step, ir.Return):
            if not isinstance(self._result, types.Generator):
                self._convert(self._type(step.value), self._result)
        elif not isinstance(
            step, ir.Jump | ir.Branch | ir.Del | ir.Raise | ir.StaticRaise | ir.DynamicRaise
        ):
            self._refuse("this statement does not compile.")

    def _set_item(self, whole: Any, index: Any, item: Any) -> None:
        if isinstance(whole, types.DictType):
            self._convert(index, whole.key_type)
            self._convert(item, whole.value_type)
        else:
            is_listed = isinstance(whole, types.List) and t.is_whole(index)
            self._require(is_listed, "changing an item", [whole])
            self._convert(item, whole.dtype)

    def _assignment(self, label: int, step: Any) -> None:
        value, kind = step.value, self._type(step.target)
        if isinstance(value, ir.Var):
            self._convert(self._type(value), kind)
        elif isinstance(value, ir.Yield):
            self._convert(self._type(value.value), self._result.yield_type)
        elif isinstance(value, ir.Expr):
            self._expression(step, kind)
        is_saved = isinstance(kind, types.UndefVar)  # by a comprehension, since Python 3.12
        if not is_saved and not t.is_allowed(kind):
            self._refuse(f"{_in_words(kind)} of this kind does not compile.")
        is_new = isinstance(value, ir.Arg) or is_expression(value, "call")
        if is_new and isinstance(kind, types.IteratorType):
            self._read_once(label, step.target)

    def _read_once(self, label: int, variable: Any) -> None:
        """Numba copies an iterator where Python shares it, so each must have just one reader."""
        readers = self._readers[variable.name]
        for at, reader in readers:
            value = reader.value if isinstance(reader, ir.Assign) else None
            is_kept = isinstance(value, ir.Expr) and value.op not in ("getiter", "call", "cast")
            is_kept &= not is_expression(value, "exhaust_iter") and not self._is_result(variable)
            if len(readers) > 1 or is_kept or self._loops(at) != self._loops(label):
                self._refuse("an iterator can be read only once. Make a list of it.")
            if isinstance(value, ir.Var) or is_expression(value, "cast"):
                self._read_once(label, reader.target)

    def _is_result(self, variable: Any, seen: frozenset[str] = frozenset()) -> bool:
        """Whether a value goes nowhere but to the engine."""

        def is_passed_on(reader: Any) -> bool:
            if not isinstance(reader, ir.Assign):
                return isinstance(reader, ir.Return)
            value = reader.value
            if is_expression(value, "call"):
                return _is_ours(self._callee(value))
            passes = any(is_expression(value, kind) for kind in ("cast", "build_tuple", "phi"))
            return (passes or isinstance(value, ir.Var)) and self._is_result(reader.target, path)

        path = seen | {variable.name}
        if variable.name in seen:
            return True
        return self._is_rule and all(is_passed_on(step) for _, step in self._readers[variable.name])

    def _expression(self, step: Any, result: Any) -> None:
        expression, operation = step.value, step.value.op
        if operation == "call":
            self._call(step)
        elif operation in ("binop", "inplace_binop"):
            self._binary(expression)
        elif operation == "unary":
            self._unary(expression.fn, self._type(expression.value))
        elif operation == "getattr":
            self._attribute(self._type(expression.value), expression.attr)
            if expression.attr in CHANGING_METHODS:
                self._change(expression.value)
        elif operation in ("getitem", "static_getitem"):
            self._get_item(step)
        elif operation in ("getiter", "exhaust_iter"):
            whole = self._type(expression.value)
            if t.is_set(whole):
                self._refuse("a set has no fixed order. Loop over sorted(...) of it.")
            self._require(t.is_ordered(whole), "a loop", [whole])
        elif operation == "cast":
            self._convert(self._type(expression.value), result)
        elif operation == "phi":
            for incoming in expression.incoming_values:
                if isinstance(incoming, ir.Var):
                    self._convert(self._type(incoming), result)
        elif operation in ("build_list", "build_set") and t.is_allowed(result):
            for item in expression.items:
                self._convert(self._type(item), result.dtype)
        elif operation == "build_map" and t.is_allowed(result):
            for key, item in expression.items:
                self._convert(self._type(key), result.key_type)
                self._convert(self._type(item), result.value_type)
        elif operation not in _HARMLESS:
            self._refuse("this expression does not compile.")
        if operation in ("call", "binop", "inplace_binop", "unary"):
            self._convert(self._signatures[expression].return_type, result)

    def _unary(self, operation: Any, kind: Any) -> None:
        if operation is operator.invert and t.plain(kind) == types.boolean:
            self._refuse("write `not` in place of ~ before a truth value.")
        is_listed = _has_truth if operation is operator.not_ else t.is_number
        self._require(is_listed(kind) or t.is_integer(kind), f"`{_SIGNS[operation]}`", [kind])

    def _binary(self, expression: Any) -> None:
        in_place = expression.op == "inplace_binop"
        operation = expression.immutable_fn if in_place else expression.fn
        left, right = kinds = self._type(expression.lhs), self._type(expression.rhs)
        signature = self._signatures[expression]
        if operation in (operator.is_, operator.is_not):
            if types.none not in kinds:
                self._refuse("write == in place of `is`.")
            return
        may_be_none = any(isinstance(kind, types.Optional) for kind in signature.args)
        self._require(not may_be_none, f"`{_SIGNS[operation]}`", [types.none])
        if t.is_number(left) and t.is_number(right):
            self._require(all(map(t.is_number, signature.args)), "arithmetic", kinds)
            return
        self._require(_is_listed(operation, left, right), f"`{_SIGNS[operation]}`", kinds)
        for source, target in zip(kinds, signature.args, strict=True):
            self._convert(source, target)
        if in_place:
            self._change(expression.lhs)
        for kind in kinds:
            if isinstance(signature.return_type, types.List | types.Set) and t.is_collection(kind):
                self._fill(signature.return_type, kind)

    def _fill(self, whole: Any, source: Any) -> None:
        for item in t.items_of(source):
            self._convert(item, whole.dtype)

    def _attribute(self, kind: Any, name: str) -> None:
        kind = t.plain(kind)
        if isinstance(kind, types.Module):  # It is a copy, with only the names that are listed.
            return
        if isinstance(kind, t.ExactType):
            names: Iterable[str] = kind.attributes
        elif isinstance(kind, types.DictType):
            names = ("__setitem__",)  # which a dict comprehension calls
        elif isinstance(kind, types.List | types.Set):
            names = ("add", "update") if t.is_set(kind) else _LIST_METHODS
        else:
            names = ("bit_count", "bit_length") if kind == types.int64 else ()
        self._require(name in names, f"`.{name}`", [kind])

    def _get_item(self, step: Any) -> None:
        expression = step.value
        whole = self._type(expression.value)
        variable = expression.index if expression.op == "getitem" else expression.index_var
        index = types.int64 if variable is None else self._type(variable)
        if isinstance(whole, types.DictType):
            self._convert(index, whole.key_type)
        elif isinstance(index, types.SliceType):
            # A slice of a constant list is a tuple here, which only a loop cannot tell.
            uses = (getattr(reader, "value", None) for _, reader in self._readers[step.target.name])
            is_looped = t.is_sequence(whole) and all(is_expression(use, "getiter") for use in uses)
            is_listed = isinstance(whole, types.List) or t.is_tuple(whole) or is_looped
            self._require(is_listed, "a slice", [whole])
        else:
            self._require(t.is_sequence(whole) and t.is_whole(index), "indexing", [whole, index])

    def _callee(self, call: Any) -> Any:
        """What a call runs: a Python function, or else the Numba type of the callee."""
        kind = self._type(call.func)
        if isinstance(kind, types.RecursiveCall):
            kind = kind.dispatcher_type
        if isinstance(kind, types.Dispatcher):
            function = kind.dispatcher.py_func
            return vars(function).get("stands_for", function)
        return kind.typing_key if isinstance(kind, types.Function) else kind

    def _call(self, step: Any) -> None:
        call, callee = step.value, self._callee(step.value)
        given = [*map(self._type, call.args), *(self._type(call.vararg) if call.vararg else ())]
        keywords = {name: self._type(variable) for name, variable in call.kws}
        signature = self._signatures[call]
        if call.vararg:
            self._require(t.is_ordered(self._type(call.vararg)), "`*`", [self._type(call.vararg)])
        if isinstance(callee, types.ExceptionClass) or _is_ours(callee):
            return
        if isinstance(callee, types.BoundFunction):
            self._method(callee, given, keywords)
        elif callee in BUILTINS or callee in _IMPLIED:
            self._builtin(step, callee, given, keywords)
        elif hasattr(callee, "notes"):
            self._helper(callee, signature, given, keywords)
        else:  # Only our twins, such as that of `each`, are left.
            self._require(isinstance(signature.return_type, t.ExactType), "this call", given)

    def _helper(self, helper: Any, signature: Any, given: Kinds, keywords: dict[str, Any]) -> None:
        if vars(helper).get("is_rule"):
            self._refuse("a rule cannot call its own function.")
        self._notes |= helper.notes
        code = helper.__code__
        names = code.co_varnames[: code.co_argcount]
        passed = dict(zip(names, given, strict=False)) | keywords
        for name, wanted in zip(names, signature.args, strict=False):
            if isinstance(passed.get(name), types.Callable):
                self._refuse("a function cannot be an argument.")
            if name in passed:
                self._convert(passed[name], wanted)

    def _builtin(self, step: Any, builtin: Any, given: Kinds, keywords: dict[str, Any]) -> None:
        if builtin is list and given and t.is_set(given[0]) and self._is_result(step.target):
            return
        if builtin is sorted and keywords.get("reverse") == types.boolean:
            del keywords["reverse"]
        if keywords:
            self._refuse(f"{builtin.__name__} with {next(iter(keywords))}= does not compile.")
        self._require((BUILTINS | _IMPLIED)[builtin](given), f"`{builtin.__name__}`", given)
        if builtin is str:
            self._notes.add("writes numbers")
        if builtin in (min, max) and types.boolean in given:
            self._notes.add("mixes truth values")
        if builtin in (list, set, sorted) and given:
            self._fill(self._type(step.target), given[0])

    def _method(self, method: Any, given: Kinds, keywords: dict[str, Any]) -> None:
        whole = t.plain(method.this)
        if isinstance(whole, types.DictType):
            self._set_item(whole, *given)
        if not isinstance(whole, types.List | types.Set):  # `_attribute` has let it through.
            return
        key = method.typing_key
        name = (key[1] if isinstance(key, tuple) else str(key)).rpartition(".")[2]
        self._require(not keywords or set(keywords) == {"reverse"}, f"`.{name}`", [whole])
        if name in ("extend", "update"):
            is_listed = t.is_collection(given[0]) or t.is_ordered(given[0])
            self._require(is_listed and (t.is_set(whole) or not t.is_set(given[0])), name, given)
            self._fill(whole, given[0])
        elif name in ("append", "add", "insert", "count", "index", "remove"):
            self._require(len(given) == (2 if name == "insert" else 1), f"`.{name}`", given)
            self._convert(given[-1], whole.dtype)
        if name in ("insert", "pop") and given:
            self._require(t.is_whole(given[0]), f"`.{name}`", given)
        if name in ("count", "index", "remove", "sort"):
            is_listed = t.is_comparable(whole.dtype) and not (name == "sort" and given)
            self._require(is_listed, f"`.{name}`", [whole])


def _is_ours(callee: Any) -> bool:
    """Whether it is a function that `numbers.returns` has put into the rule."""
    return getattr(callee, "collects_options", False)


def _is_listed(operation: Any, left: Any, right: Any) -> bool:
    """Whether an operator is listed for two things that are not both numbers."""

    def both(test: Callable[[Any], bool]) -> bool:
        return test(left) and test(right)

    def is_list(kind: Any) -> bool:
        return isinstance(kind, types.List)

    if operation is operator.contains:
        is_searchable = t.is_collection(left) and _holds(t.is_comparable)(left)
        return is_searchable and t.is_comparable(right)
    if operation in _COMPARISONS:
        if both(t.is_integer) or (both(t.is_tuple) and both(t.is_comparable)):
            return True
        if both(t.is_set):
            return bool(left.dtype == right.dtype)
        if both(is_list):
            return both(_holds(t.is_comparable))
        return operation in _EQUALITIES and both(t.is_text)
    if any(isinstance(t.plain(kind), t.ExactType) for kind in (left, right)):
        return True
    if operation is operator.add:
        return both(is_list) or both(t.is_tuple) or both(t.is_text)
    if operation is operator.mul:
        return is_list(left) and t.is_whole(right)
    return operation is operator.or_ and both(t.is_set)


def _in_words(kind: Any) -> str:
    kind = t.plain(kind)
    if isinstance(kind, types.BaseNamedTuple):
        return f"a constant {kind.instance_class.__name__}"
    words = {
        types.Boolean: "a truth value",
        types.Integer: "an integer",
        types.Float: "a float",
        types.UnicodeType: "a string",
        types.BaseTuple: "a tuple",
        types.List: "a list",
        types.LiteralList: "a list",
        types.Set: "a set",
        types.DictType: "a dict",
        types.RangeType: "a range",
        types.IteratorType: "an iterator",
    }
    return next((word for group, word in words.items() if isinstance(kind, group)), str(kind))
