"""Loading and running kernels so that Ctrl-C and the limits still work.

Compiled code cannot be interrupted. So it runs without the GIL in a worker thread and polls a
flag, while the calling thread waits, watches the budget and sets the flag. Where there are no
threads, as in a browser, no kernel is loaded.
"""

from __future__ import annotations

import atexit
import contextlib
import contextvars
import functools
import os
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from importlib import import_module
from time import monotonic
from typing import Any, TypeVar

from cgt.base.errors import LimitReached
from cgt.base.limits import Budget, checkpoint, limits, report
from cgt.base.machine import cores
from cgt.base.memory import collector_paused

S = TypeVar("S")
T = TypeVar("T")

_STACK_BYTES = 64 << 20
_POLL_SECONDS = 0.02
_GRACE_SECONDS = 0.4
_starting = threading.Lock()
_loaded: dict[str, Any] = {}
_workers: set[threading.Thread] = set()
_wanted = contextvars.ContextVar("kernels wanted", default=False)
_timed_from: contextvars.ContextVar[Budget | None] = contextvars.ContextVar("timed", default=None)

compiling: list[object] = []
"""The modules that are being loaded and the functions that are being compiled, in any thread."""


def threads() -> int:
    """How many threads one position may use: `CGT_THREADS`, or else every core."""
    if not _has_threads():
        return 1
    chosen = os.environ.get("CGT_THREADS", "")
    return int(chosen) if chosen.isdecimal() and int(chosen) > 0 else cores()


def can_compile() -> bool:
    """Whether kernels can be used at all. Asking loads Numba."""
    return _has_threads() and _has_numba()


def load(module: str) -> Any:
    """Import a module of kernels, which may compile them. None if Numba cannot be used."""

    def imported() -> Any:
        compiling.append(module)
        try:
            return import_module(module) if _has_numba() else None
        finally:
            compiling.remove(module)

    if module not in _loaded:
        _was_built(module)  # settled before this process can change the answer
        with collector_paused():  # it would walk Numba's many objects again and again
            _loaded[module] = _in_worker(imported) if _has_threads() else None
    return _loaded[module]


def load_if_built(module: str) -> Any:
    """Load a module of kernels only if that needs no compiling; otherwise return None.

    This suits a medium-sized position, which must get the same answer from Python. The kernels
    are loaded if an earlier run, such as `cgt compile`, left them in the cache, or inside
    `kernels_wanted`.
    """
    return load(module) if _wanted.get() or _was_built(module) else None


@contextlib.contextmanager
def kernels_wanted() -> Iterator[None]:
    """Run a job of so many positions that compiling pays, even if no one of them is worth it."""
    token = _wanted.set(True)
    try:
        yield
    finally:
        _wanted.reset(token)


@contextlib.contextmanager
def compiling_untimed() -> Iterator[None]:
    """Stop the clocks of the limits set inside this block while it waits for the compiler."""
    with limits() as boundary:
        token = _timed_from.set(boundary)
        try:
            yield
        finally:
            _timed_from.reset(token)


def run(function: Callable[..., T], *args: Any, seconds: float | None = None) -> T:
    """Call `function(*args, control)` in a worker thread.

    `control` is an int64 array. Its first word is the stop flag, which a kernel polls with
    `stopped(control)`; the other seven are the kernel's own. At a limit or on Ctrl-C the flag
    is set, the result is dropped and the exception is raised here. After `seconds` the flag is
    set too, but what the function then returns is kept: that suits an anytime search.

    >>> from cgt.ext import kernel, run_kernel, stopped
    >>> @kernel
    ... def count_to(n, control):
    ...     count = 0
    ...     while count < n and not stopped(control):
    ...         count += 1
    ...     return count
    >>> run_kernel(count_to, 1000)
    1000
    """
    if not _has_threads():
        return run_here(function, *args, seconds=seconds)
    import numpy as np

    control = np.zeros(8, np.int64)
    return _in_worker(lambda: function(*args, control), lambda: control.put(0, 1), seconds)


def run_here(function: Callable[..., T], *args: Any, seconds: float | None = None) -> T:
    """`run` for plain Python, which needs no thread: reading `control[0]` checks the limits."""
    return function(*args, _Control(seconds))


class _Control:
    def __init__(self, seconds: float | None) -> None:
        self._end = None if seconds is None else monotonic() + seconds
        self._words = [0] * 8

    def __getitem__(self, index: int) -> int:
        checkpoint()
        if self._end is not None and monotonic() > self._end:
            self._words[0] = 1
        return self._words[index]

    def __setitem__(self, index: int, word: int) -> None:
        self._words[index] = word


def side_by_side(work: Callable[[S], T], items: Sequence[S]) -> list[T]:
    """Call `work` on each item at once: the first in this thread, the others in new ones.

    The system may have no more threads to give, so the first call must be able to finish alone.
    """
    if len(items) == 1:
        return [work(items[0])]
    from concurrent.futures import ThreadPoolExecutor

    others = []
    with ThreadPoolExecutor(len(items)) as pool:
        with contextlib.suppress(RuntimeError):
            for item in items[1:]:
                others.append(pool.submit(contextvars.copy_context().run, work, item))
        return [work(items[0]), *(other.result() for other in others)]


def share_out(work: Callable[[S], object], items: Iterable[S]) -> None:
    """Call `work` on every item, on all the threads. Each takes the next item when it is free."""
    listed = list(items)
    waiting = iter(listed)

    def take_turns(_: int) -> None:
        for item in waiting:
            work(item)

    side_by_side(take_turns, range(min(threads(), len(listed)) or 1))


def _in_worker(
    work: Callable[[], T], stop: Callable[[], None] = lambda: None, seconds: float | None = None
) -> T:
    results: list[T] = []
    errors: list[BaseException] = []
    done = threading.Event()

    def body() -> None:
        try:
            results.append(work())
        except BaseException as error:
            errors.append(error)
        finally:
            _workers.discard(threading.current_thread())
            done.set()

    checkpoint()
    end = None if seconds is None else monotonic() + seconds
    with limits() as budget:
        try:
            _start(functools.partial(contextvars.copy_context().run, body))
            wait = _POLL_SECONDS
            while True:
                if end is not None:
                    left = end - monotonic()
                    if left <= 0:
                        stop()
                    wait = left if 0 < left < _POLL_SECONDS else _POLL_SECONDS
                since, was_compiling = monotonic(), bool(compiling)
                finished = done.wait(wait)
                if was_compiling or compiling:
                    _extend_deadlines(budget, monotonic() - since)
                if finished:
                    break
                checkpoint()
        except BaseException:
            # A worker that is still compiling is left behind; it sees the flag when it starts.
            budget.cancelled = True
            stop()
            done.wait(_GRACE_SECONDS)
            raise
    if errors:
        raise errors.pop()
    return results.pop()


def _extend_deadlines(budget: Budget, seconds: float) -> None:
    """Put off the deadlines that lie inside `compiling_untimed`, if that is in force."""
    boundary = _timed_from.get()
    while boundary is not None and budget is not boundary and budget.outer is not None:
        budget.deadline += seconds
        budget = budget.outer


def _start(body: Callable[[], None]) -> None:
    worker = threading.Thread(target=body, name="cgt kernel", daemon=True)
    with _starting:
        before = threading.stack_size(_STACK_BYTES)
        try:
            _workers.add(worker)
            worker.start()
        except RuntimeError:  # no room for its stack
            _workers.discard(worker)
            raise LimitReached("memory") from None
        finally:
            threading.stack_size(before)


def has_abandoned_work() -> bool:
    """Whether a worker is still busy. Once every call has returned, nobody is waiting for it."""
    return any(worker.is_alive() for worker in list(_workers))


@atexit.register
def _lock_llvm_at_exit() -> None:
    """Wait until an abandoned worker is outside LLVM, and keep it there.

    The process is about to destroy LLVM's globals, which would crash a thread that is using
    them. Every call into LLVM takes one lock, so that lock is taken here and never given back.
    """
    if has_abandoned_work() and sys.modules.get("numba") is not None:
        try:
            from llvmlite.binding import ffi

            ffi.lib._lock._lock.acquire()
        except KeyboardInterrupt:
            os._exit(130)


@functools.cache
def _was_built(module: str) -> bool:
    from cgt.engine import kernel_cache

    return kernel_cache.is_built(module)


@functools.cache
def _has_threads() -> bool:
    try:
        threading.Thread(daemon=True).start()
    except RuntimeError:
        return False
    return True


@functools.cache
def _has_numba() -> bool:
    # Numba colours its messages with colorama, which swaps `sys.stdout` each time. It writes such
    # messages all through a compilation, so what another thread printed meanwhile would be lost.
    os.environ.setdefault("NUMBA_DISABLE_ERROR_MESSAGE_HIGHLIGHTING", "1")
    try:
        import numba
    except (ImportError, OSError):
        return False
    numba.core.errors.ColorShell = contextlib.nullcontext  # for a Numba that was imported before
    return not numba.config.DISABLE_JIT


@functools.cache
def announce_compiling() -> None:
    """Say, once a process, why the answer is slow in coming."""
    message = "Compiling a fast solver. This takes a little while, the first time only."
    if not report(message) and ("ipykernel" in sys.modules or (sys.stderr and sys.stderr.isatty())):
        print(message, file=sys.stderr, flush=True)
