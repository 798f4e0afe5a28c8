"""The results of a sweep, read back in the order of its cases."""

from __future__ import annotations

import contextlib
import html
import io
import json
import os
from array import array
from collections.abc import Iterator
from itertools import islice
from typing import IO, Self

from cgt.base.errors import FileError, InputError
from cgt.base.files import FilePath, reason
from cgt.base.overwrites import check_outputs
from cgt.base.words import count, listing
from cgt.research.sweeps import exports, records
from cgt.research.sweeps.batches import Batch

_SHOWN = 10


class Sweep:
    """The results of `sweep`: a dict for each case, with the keys of `solve --json`.

    `Sweep(path)` opens a saved file. `pandas.DataFrame(results)` makes a data frame.

    >>> import cgt
    >>> results = cgt.sweep(cgt.Pompoms, range(3), 2, jobs=1)
    >>> results
    <Sweep: 3 cases, of which 1 failed>
    >>> [(case["arguments"], case["result"]) for case in results]
    [([0, 2], 'unknown'), ([1, 2], 'win'), ([2, 2], 'win')]
    """

    failed: int
    """How many cases ended in an error."""
    stopped: int
    """How many cases were stopped at a limit."""

    def __init__(self, path: FilePath) -> None:
        self._source: FilePath | io.BytesIO | None = path
        self._cases = self.failed = self.stopped = self._resumed = 0
        with self._opened() as (file, name):
            for _, _, record in records.lines(file, name):
                self._cases += 1
                self.failed += record["error"] is not None
                self.stopped += bool(record["stopped"])
        self._source = os.path.abspath(path)

    @classmethod
    def _of(
        cls, source: FilePath | io.BytesIO | None, cases: int = 0, failed: int = 0, stopped: int = 0
    ) -> Self:
        self = cls.__new__(cls)
        self._source = os.path.abspath(source) if isinstance(source, str | os.PathLike) else source
        self._cases = self._resumed = cases
        self.failed, self.stopped = failed, stopped
        return self

    def _add(self, batch: Batch) -> None:
        self._cases += len(batch.lines)
        self.failed += batch.failed
        self.stopped += batch.stopped

    @contextlib.contextmanager
    def _opened(self) -> Iterator[tuple[IO[bytes], FilePath]]:
        source = self._source
        if source is None:
            raise InputError("These results went to an open file, and were not kept.")
        if isinstance(source, io.BytesIO):
            yield io.BytesIO(source.getvalue()), "The sweep"
            return
        try:
            with open(source, "rb") as file:
                yield file, source
        except FileNotFoundError:
            raise FileError(source, "there is no such file. Check its name and folder.") from None
        except OSError as error:
            raise FileError(source, f"it cannot be read ({reason(error)}).") from None

    def __len__(self) -> int:
        return self._cases

    def __iter__(self) -> Iterator[records.Record]:
        import numpy as np

        with self._opened() as (file, name):
            numbers, starts = array("q"), array("q")
            for start, _, record in records.lines(file, name):
                numbers.append(record["case"])
                starts.append(start)
            last = None
            for place in np.argsort(numbers, kind="stable"):
                if numbers[place] == last:
                    raise FileError(name, f"case {last} is in it twice. Delete one of them.")
                last = numbers[place]
                file.seek(starts[place])
                yield json.loads(records.trimmed(file.readline()).decode())

    def export(self, path: FilePath, column: str | None = None) -> None:
        """Write a spreadsheet (.csv), a LaTeX table (.tex) or an OEIS b-file (.txt).

        `column` is the key to tabulate; by default the value, or else the result.
        """
        check_outputs([path], self._source)
        exports.export(self, path, column)

    def __str__(self) -> str:
        counts = {"failed": self.failed, "stopped at a limit": self.stopped}
        troubles = [f"{number:,} {what}" for what, number in counts.items() if number]
        trouble = f", of which {listing(troubles, 'and')}" if troubles else ""
        return count(self._cases, "case") + trouble

    def __repr__(self) -> str:
        return f"<Sweep: {self}>"

    def _repr_html_(self) -> str | None:
        if self._source is None:
            return None
        with self._opened() as (file, name):  # only the head of a large file is read
            first = [line.record for line in islice(records.lines(file, name), 100 * _SHOWN)]
        first = sorted(first, key=lambda record: record["case"])[:_SHOWN]
        keys = ("arguments", "result", "best_moves", *exports.VALUES, "stopped", "error")
        shown = [key for key in keys if any(record.get(key) is not None for record in first)]
        rows = ["".join(f"<th>{key}</th>" for key in shown)]
        for record in first:
            cells = (html.escape(exports.cell(record.get(key))[:80]) for key in shown)
            rows.append("".join(f"<td>{cell}</td>" for cell in cells))
        body = "".join(f"<tr>{row}</tr>" for row in rows)
        more = f"; {_SHOWN} are shown" if len(self) > _SHOWN else ""
        return f"<table>{body}</table><p>{self}{more}.</p>"
