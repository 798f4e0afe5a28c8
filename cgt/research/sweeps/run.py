"""`sweep`: from a family of positions to its results."""

from __future__ import annotations

import contextlib
import io
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from typing import IO, Any

from cgt.base.errors import FileError, InputError
from cgt.base.files import FilePath
from cgt.model.fingerprints import fresh_reading
from cgt.model.impartial import impartial
from cgt.research.sweeps import family, migration, resuming
from cgt.research.sweeps.batches import Case, Job
from cgt.research.sweeps.exports import WRITERS
from cgt.research.sweeps.graph6 import Source, boards, without_waiting
from cgt.research.sweeps.identity import Identity, is_ours, rules_and_data
from cgt.research.sweeps.journal import Journal
from cgt.research.sweeps.progress import Bar
from cgt.research.sweeps.results import Sweep
from cgt.research.sweeps.scheduling import batches
from cgt.research.sweeps.workers import workers
from cgt.solving import solve

_NO_MOVES = impartial(lambda _: [])


def sweep(
    game: str | family.Builder,
    *arguments: Any,
    graph6: Source | None = None,
    where: str | Callable[..., bool] | None = None,
    out: FilePath | IO[str] | None = None,
    retry: bool = False,
    ask: str | Iterable[str] | None = None,
    to_move: str | None = None,
    misere: bool = False,
    method: str = "auto",
    time_limit: float | None = None,
    memory_limit: float | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    scheduler: str | None = None,
    progress: bool | None = None,
) -> Sweep:
    """Solve a game at every combination of its arguments.

    `game` is a class, a name in the catalogue, or any function that returns a position. An
    argument that is a range, a list or an iterator is run through; any other stays fixed.
    `graph6` is a file or some lines, whose graphs come first, as "g6:..." boards. `where`, a
    function or a formula, keeps only some cases.

    With a path as `out`, results go to that JSON Lines file as they arrive, and the same sweep
    resumes from it; `retry` then solves again the cases that failed or were stopped. A file that
    other rules wrote is refused. An open text file is only written to.
    The choices of `solve`, with its limits, apply to each case.

    The work runs in `jobs` processes, by default one a core; with `jobs=1`, in this one. Or it
    runs on `executor`, which may be a Dask client, or on the Dask `scheduler` at an address.

    >>> import cgt
    >>> results = cgt.sweep(cgt.Pompoms, 9, range(1, 7), jobs=1)
    >>> [case["grundy"] for case in results]
    [0, 1, 0, 2, 0, 1]
    """
    axes = [family.axis(given) for given in arguments]
    if graph6 is not None:
        axes.insert(0, boards(graph6))
    build = family.builder(game, len(axes))
    if ask is not None:
        words = ask.replace(",", " ").split() if isinstance(ask, str) else ask
        ask = sorted({str(word).strip().lower() for word in words})
    question: dict[str, Any] = {"ask": ask, "misere": misere, "method": method}
    spending: dict[str, Any] = {"time_limit": time_limit, "memory_limit": memory_limit}
    solve(_NO_MOVES(0), **question, **spending)  # a bad choice is refused once, not in every case
    question["to_move"] = to_move
    keep = _filter(where, build, axes)
    identity = _identity(build, axes, where, question)
    job = Job(identity.name, identity.game, build, question | spending)
    total = family.size(axes) if where is None else None
    if total == 0:
        raise InputError("There is nothing to sweep: one of the ranges or lists is empty.")

    with contextlib.ExitStack() as stack:
        cases: Iterator[Case | None] = enumerate(filter(keep, family.combinations(axes)))
        if graph6 is not None:
            cases = stack.enter_context(contextlib.closing(without_waiting(cases)))
        on = stack.enter_context(workers(jobs, executor, scheduler))
        bar = stack.enter_context(contextlib.closing(Bar(total, progress)))
        write: Callable[[list[str]], object]
        if isinstance(out, str | os.PathLike):
            if os.path.splitext(out)[1].lower() in WRITERS:
                raise FileError(out, "results are JSON Lines. Name a .jsonl file, and export it.")
            journal = stack.enter_context(contextlib.closing(Journal(out, identity, retry)))
            streams = [n for n, values in enumerate(axes) if not isinstance(values, Sequence)]
            cases = resuming.remaining(journal, job, cases, on, bar.say, streams)
            job, write = replace(job, sweep=journal.name), journal.write
            results = Sweep._of(out, journal.done, journal.failed, journal.stopped)
        elif out is None:
            kept = io.BytesIO()
            results, write = Sweep._of(kept), lambda lines: kept.write("".join(lines).encode())
        else:
            results, write = Sweep._of(None), lambda lines: _send(lines, out)
        bar.start(len(results))
        for batch in stack.enter_context(contextlib.closing(batches(job, cases, on, bar.say))):
            write(batch.lines)
            results._add(batch)
            bar.update(len(results))
    if not len(results):
        raise InputError("There is nothing to sweep: no case is left.")
    return results


def _identity(
    game: family.Builder, axes: Sequence[Iterable[Any]], where: object, question: dict[str, Any]
) -> Identity:
    rules, data = rules_and_data(game, axes)
    name, earlier = family.name_of(game), migration.name_of_sweep(game, axes, where, question)
    # A filter changes no answer, and the cases that it keeps are compared one by one.
    kept = fresh_reading(where).digest if callable(where) else where
    identity = Identity.of(name, fresh_reading(rules), [name, data, kept, question], earlier)
    # A function's earlier name also depends on the version of Python.
    is_certain = earlier is not None and is_ours(game) and not callable(where)
    return identity._replace(may_be_renamed=not is_certain)


def _send(lines: list[str], file: IO[str]) -> None:
    file.write("".join(lines))
    file.flush()


def _filter(
    where: str | Callable[..., bool] | None, game: family.Builder, axes: Sequence[Iterable[Any]]
) -> Callable[[family.Arguments], object]:
    if where is None:
        return lambda _: True
    from cgt.research.formulas.variables import Variables

    return Variables(axes, game).condition(where).compute
