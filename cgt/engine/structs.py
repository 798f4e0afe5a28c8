"""Named state that Python and kernels share, and calls by address. Importing this loads Numba."""

# mypy: disable-error-code="untyped-decorator"
from __future__ import annotations

import functools
import inspect
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar, cast

import numpy as np
from llvmlite import binding, ir
from numba.core import cgutils, types
from numba.core.typing import templates
from numba.extending import (
    NativeValue,
    intrinsic,
    lower_builtin,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    register_model,
    unbox,
)
from numba.np.arrayobj import populate_array

from cgt.engine.jit import WORD, entry, numba_type, signature_of

F = TypeVar("F", bound=Callable[..., Any])

RAISED = -2
"""What `call` returns if the function raised an exception."""

_I64 = ir.IntType(64)
_PADDING = 8  # words, which keep two threads' structs off one cache line


class Struct:
    """Annotated fields, which a kernel reads and writes by name. It is passed as one pointer.

    A field is an `int`, another struct, `Words`, or an array `Annotated` with its Numba type.
    Kernels may assign only to the integers, which start at 0.
    """

    _numba_type_: ClassVar[_StructType]

    def __init_subclass__(cls) -> None:
        fields = inspect.get_annotations(cls, eval_str=True)
        name = f"{cls.__module__}.{cls.__qualname__}"  # Numba takes two types of one name for one
        cls._numba_type_ = _StructType(name, {n: numba_type(a) for n, a in fields.items()})

    def __init__(self, **fields: Any) -> None:
        vars(self)["_block"] = np.zeros(2 * len(self._numba_type_.fields) + _PADDING, np.int64)
        for name, field in fields.items():
            setattr(self, name, field)

    @property
    def address(self) -> int:
        """Where the fields are, for as long as this object lives."""
        return int(vars(self)["_block"].ctypes.data)

    if not TYPE_CHECKING:

        def __setattr__(self, name, field):
            at = self._numba_type_.offsets[name]
            if isinstance(field, np.ndarray):
                self._block[at : at + 2] = field.ctypes.data, len(field)
                vars(self)[name] = field
            elif isinstance(field, Struct):
                self._block[at] = field.address
                vars(self)[name] = field
            else:
                self._block[at] = field

        def __getattr__(self, name):
            if name not in self._numba_type_.offsets:
                raise AttributeError(name)
            return self._block.item(self._numba_type_.offsets[name])


def linked(function: F) -> F:
    """A cached kernel that makes no array, with its annotations as its signature.

    Other kernels call it by a symbol. Numba would copy it into each of them, with all that it
    calls, and optimise every copy again.
    """
    signature, dispatcher = signature_of(function), entry(function)
    arguments = signature.args
    symbol = f"{function.__module__}.{function.__name__}"
    binding.add_symbol(symbol, address_of(dispatcher, *arguments))

    @functools.wraps(function)
    def caller(*given: Any) -> Any:
        return dispatcher(*given)

    def emit(context: Any, builder: Any, _: Any, args: Any) -> Any:
        convention, result = context.call_conv, signature.return_type
        kind = convention.get_function_type(result, arguments)
        callee = cgutils.get_or_insert_function(builder.module, kind, symbol)
        status, value = convention.call_function(builder, callee, result, arguments, args)
        with cgutils.if_unlikely(builder, status.is_error):
            convention.return_status_propagate(builder, status)
        return value

    typing = type(symbol, (templates.ConcreteTemplate,), {"key": caller, "cases": [signature]})
    templates.infer_global(caller, types.Function(typing))
    lower_builtin(caller, *arguments)(emit)
    return cast(F, caller)


def address_of(dispatcher: Any, *arguments: Any) -> int:
    """Compile a function for these types and give its address for `call`. Keep it alive."""
    if arguments not in dispatcher.overloads:
        dispatcher.compile(arguments)
    result = dispatcher.overloads[arguments]
    return int(result.library.get_pointer_to_function(result.fndesc.llvm_func_name))


class _StructType(types.Type):  # type: ignore[misc]
    """Each field takes two words: an array's address and length, or an integer and a gap."""

    def __init__(self, name: str, fields: dict[str, Any]) -> None:
        self.fields = fields
        self.offsets = {field: 2 * index for index, field in enumerate(fields)}
        super().__init__(f"struct_{name}")


@register_model(_StructType)
class _StructModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _I64.as_pointer())


@templates.infer_getattr
class _Fields(templates.AttributeTemplate):  # type: ignore[misc]
    key = _StructType

    def generic_resolve(self, kind: Any, name: str) -> Any:
        return kind.fields.get(name)


@unbox(_StructType)
def _unbox(kind: Any, struct: Any, unboxing: Any) -> Any:
    address = unboxing.pyapi.object_getattr_string(struct, "address")
    pointer = unboxing.pyapi.long_as_voidptr(address)
    unboxing.pyapi.decref(address)
    return NativeValue(unboxing.builder.bitcast(pointer, _I64.as_pointer()))


@lower_getattr_generic(_StructType)
def _get(context: Any, builder: Any, kind: Any, struct: Any, name: str) -> Any:
    field, at = kind.fields[name], kind.offsets[name]
    word = builder.load(builder.gep(struct, [_I64(at)]))
    if isinstance(field, _StructType):
        return builder.inttoptr(word, struct.type)
    if not isinstance(field, types.Array):
        return word
    array = context.make_array(field)(context, builder)
    length = builder.load(builder.gep(struct, [_I64(at + 1)]))
    size = cgutils.intp_t(context.get_abi_sizeof(context.get_data_type(field.dtype)))
    data = builder.inttoptr(word, array.data.type)
    populate_array(array, data, shape=[length], strides=[size], itemsize=size, meminfo=None)
    return array._getvalue()


@lower_setattr_generic(_StructType)
def _set(context: Any, builder: Any, signature: Any, args: Any, name: str) -> None:
    kind, given = signature.args
    word = context.cast(builder, args[1], given, WORD)
    builder.store(word, builder.gep(args[0], [_I64(kind.offsets[name])]))


def _call(context: Any, address: Any, *arguments: Any) -> Any:
    kinds = [types.unliteral(kind) for kind in arguments]

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        convention = context.call_conv
        function = builder.inttoptr(args[0], convention.get_function_type(WORD, kinds).as_pointer())
        values = cgutils.unpack_tuple(builder, args[1])
        status, result = convention.call_function(builder, function, WORD, kinds, values)
        return builder.select(status.is_error, _I64(RAISED), result)

    return WORD(WORD, types.StarArgTuple.from_types(kinds)), emit


if TYPE_CHECKING:

    def call(address: int, *arguments: Any) -> int:
        """Call the function at an `address_of`. A struct may be given by its address."""
else:
    call = intrinsic(_call)
