"""The decorators that compile a function with Numba. Importing this loads Numba."""

from __future__ import annotations

import hashlib
import inspect
import pickle
import sys
from collections.abc import Callable
from pathlib import Path
from typing import (
    Annotated,
    Any,
    Protocol,
    TypeAlias,
    TypeVar,
    cast,
    get_args,
    get_origin,
    get_type_hints,
    overload,
)

import llvmlite
import numba
import numpy as np
from numba.core import event, serialize, sigutils, typeinfer
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.extending import register_jitable
from numpy.typing import NDArray

from cgt.engine import kernel_cache
from cgt.engine.frozen import frozen_globals
from cgt.engine.intrinsics import lowest_bit as lowest_bit
from cgt.engine.intrinsics import popcount as popcount
from cgt.engine.intrinsics import stopped as stopped
from cgt.engine.runtime import announce_compiling, compiling

F = TypeVar("F", bound=Callable[..., Any])
Array: TypeAlias = NDArray[Any]
Words: TypeAlias = NDArray[np.int64]

WORD = numba.int64
WORDS = numba.int64[::1]

_TYPES = {int: WORD, bool: numba.boolean, Words: WORDS, None: numba.void}
_LEAN = {"error_model": "numpy", "no_cfunc_wrapper": True}


class _NumbaType(Protocol):
    name: str


@overload
def kernel(signature: F, /) -> F: ...
@overload
def kernel(
    signature: object = None, /, *, allocates: bool = True, **options: Any
) -> Callable[[F], F]: ...
def kernel(signature: Any = None, /, *, allocates: bool = True, **options: Any) -> Any:
    """Compile a function with Numba: without the GIL, and cached on disk.

    The function is compiled again when its source, a callee or a constant that it uses changes.
    A recursive kernel needs a signature to be cached. `allocates=False` promises that the
    function makes no array, which removes the reference counting from its calls.

    >>> @kernel
    ... def double(n):
    ...     return 2 * n
    >>> double(21)
    42
    """
    if inspect.isfunction(signature):
        return kernel()(signature)

    def compiled(function: F) -> F:
        dispatcher = numba.njit(**{"nogil": True, "_nrt": allocates} | options)(function)
        if numba.config.DISABLE_JIT:
            return function
        if Path(function.__code__.co_filename).is_file():
            dispatcher._cache = _Cache(function)
        if signature is not None:
            with typeinfer.register_dispatcher(dispatcher):  # so that it can call itself
                dispatcher.compile(signature)
            dispatcher.disable_compile()
        return cast(F, dispatcher)

    return compiled


def entry(function: F) -> F:
    """A kernel that Python calls, or that calls itself, and that makes no array.

    Its annotations are its signature: see `numba_type`.
    """
    return kernel(signature_of(function), allocates=False, **_LEAN)(function)


def signature_of(function: Callable[..., Any]) -> Any:
    """The Numba signature that a function's annotations stand for."""
    declared = inspect.signature(function, eval_str=True)
    arguments = [numba_type(parameter.annotation) for parameter in declared.parameters.values()]
    return numba_type(declared.return_annotation)(*arguments)


def numba_type(annotation: Any) -> Any:
    """The Numba type that an annotation stands for.

    It may be `int`, `bool`, `Words`, `None`, a tuple or `NamedTuple` of those, a `Struct`, or
    anything `Annotated` with its Numba type.
    """
    if get_origin(annotation) is Annotated:
        return get_args(annotation)[1]
    if get_origin(annotation) is tuple:
        return numba.types.Tuple([numba_type(item) for item in get_args(annotation)])
    if hasattr(annotation, "_fields"):
        fields = [numba_type(field) for field in get_type_hints(annotation).values()]
        return numba.types.BaseTuple.from_types(fields, annotation)
    return _TYPES.get(annotation) or annotation._numba_type_


@overload
def inner(function: F, /) -> F: ...
@overload
def inner(*types: _NumbaType) -> Callable[[F], F]: ...
def inner(*arguments: Any) -> Any:
    """A function that only kernels call, and that makes no array.

    A bare `@inner` is compiled into its callers and cached with them, so it costs nothing to
    load. `@inner(WORD, WORDS)` fixes the argument types, so it is compiled only once.
    """
    if inspect.isfunction(arguments[0]):
        return register_jitable(_nrt=False, **_LEAN)(arguments[0])
    return kernel(arguments, allocates=False, no_cpython_wrapper=True, **_LEAN)


def inline(function: F) -> F:
    """A bare `@inner` function whose body replaces every call of it."""
    return cast(F, register_jitable(_nrt=False, forceinline=True, **_LEAN)(function))


class _Cache(NullCache):  # type: ignore[misc]
    """Takes the place of Numba's cache, which trusts damaged files and ignores changed callees."""

    def __init__(self, function: Any) -> None:
        self._function, self._source = function, Path(function.__code__.co_filename)
        self._is_own = kernel_cache.is_own(function.__module__)
        name = kernel_cache.folder_name(function.__module__, self._source)
        self._folder = kernel_cache.root() / name

    @property
    def cache_path(self) -> str:
        return str(self._folder)

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        data = kernel_cache.load(self._file(signature, context))
        return None if data is None else CompileResult._rebuild(context, *pickle.loads(data))

    def save_overload(self, signature: Any, result: Any) -> None:
        if not result.library.has_dynamic_globals:  # addresses, which hold in one process only
            file = self._file(signature, result.target_context)
            kernel_cache.save(file, serialize.dumps(result._reduce()))
            if not self._is_own:
                kernel_cache.note_source(self._folder, self._source)

    def _file(self, signature: Any, context: Any) -> Path:
        """A file for each function, signature, processor and version of the tools."""
        function = self._function
        closure = [cell.cell_contents for cell in function.__closure__ or ()]
        key = (
            (function.__qualname__, function.__code__.co_firstlineno, serialize.dumps(closure)),
            [str(kind) for kind in sigutils.normalize_signature(signature)[0]],
            (context.codegen().magic_tuple(), numba.config.BOUNDSCHECK, numba.config.OPT),
            (sys.version, numba.__version__, llvmlite.__version__, np.__version__),
            None if self._is_own else frozen_globals(function),
        )
        digest = hashlib.sha256(repr(key).encode()).hexdigest()[:32]
        return self._folder / f"{function.__name__}-{digest}.kernel"


class _CompileListener(event.Listener):  # type: ignore[misc]
    def on_start(self, started: Any) -> None:
        dispatcher = started.data["dispatcher"]
        is_kernel = isinstance(getattr(dispatcher, "_cache", None), _Cache)
        if is_kernel or kernel_cache.is_own(dispatcher.py_func.__module__ or ""):
            announce_compiling()
        compiling.append(dispatcher)

    def on_end(self, ended: Any) -> None:
        compiling.remove(ended.data["dispatcher"])


event.register("numba:compile", _CompileListener())
