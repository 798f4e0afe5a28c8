"""The file that a sweep writes as it goes, and resumes from.

Whole lines are only ever added at the end, so a kill or a full disk can damage nothing but the
last. Nothing is changed until the file is seen to belong to this sweep, case by case.
"""

from __future__ import annotations

import contextlib
import errno
import json
import os
import sys
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from time import monotonic
from typing import IO, Any

from cgt.base.errors import FileError
from cgt.base.files import FilePath, read_bytes, reason, replacing
from cgt.base.reads import checksum as file_checksum
from cgt.base.words import quote
from cgt.research.sweeps import records
from cgt.research.sweeps.batches import Case
from cgt.research.sweeps.identity import Identity, plain
from cgt.research.sweeps.migration import is_earlier
from cgt.research.sweeps.records import Line, Record

_SYNC_SECONDS = 5.0


class _Numbers:
    """A set of case numbers, as the edges of its runs. It stays small while it has few gaps."""

    def __init__(self) -> None:
        self._edges: list[int] = []  # start, stop, start, stop, ...

    def __contains__(self, number: int) -> bool:
        return bisect_right(self._edges, number) % 2 == 1

    def add(self, number: int) -> None:
        """Add a number that is not in the set."""
        for edge in (number, number + 1):
            place = bisect_left(self._edges, edge)
            if self._edges[place : place + 1] == [edge]:
                del self._edges[place]
            else:
                self._edges.insert(place, edge)

    @property
    def stop(self) -> int:
        return self._edges[-1] if self._edges else 0


def different_sweep(path: FilePath, detail: str) -> FileError:
    """The refusal of a file that another sweep wrote."""
    advice = "It is left as it was: name another file, or delete it."
    return FileError(path, f"it holds a different sweep ({detail}). {advice}")


class Journal:
    """An open results file. `done`, `failed` and `stopped` count the cases found in it."""

    def __init__(self, path: FilePath, identity: Identity, retry: bool) -> None:
        self.path, self.identity, self._retry = path, identity, retry
        self._places: dict[int, tuple[int, int]] = {}
        self._synced = monotonic()
        self._is_new = not os.path.exists(path)
        self._file = _opened(path)
        try:
            self._scan()
        except BaseException:
            self._file.close()
            raise

    def __contains__(self, number: int) -> bool:
        return number in self._present

    def _lines(self) -> Iterator[Line]:
        with open(self._file.fileno(), "rb", closefd=False) as file:
            yield from records.lines(file, self.path)

    def records(self) -> Iterator[Record]:
        """The cases in the file, in its order."""
        return (line.record for line in self._lines())

    def kept(self) -> Iterator[Record]:
        """The same, without those that are to be tried again."""
        return (record for record in self.records() if record["case"] not in self._again)

    def record(self, number: int) -> Record:
        """One of the cases that the file had when it was opened."""
        if not self._places:
            self._places = {line.record["case"]: line[:2] for line in self._lines()}
        start, end = self._places[number]
        self._file.seek(start)
        found: Record = json.loads(records.trimmed(self._file.read(end - start)).decode())
        return found

    def _scan(self) -> None:
        self.name = self.identity.name
        """The key `sweep` for new lines. A file of an earlier release may keep its own."""
        self.doubt: str | None = None
        """Why the stored cases may be out of date."""
        self.is_checked_for_good = self.identity.unseen is None
        """Whether a case that is solved now could be trusted by the next run."""
        self.done = self.failed = self.stopped = self._checksum = self._end = 0
        self._present, self._again = _Numbers(), _Numbers()
        self._first: tuple[int, Any] | None = None
        self._places.clear()
        self._checked_files: set[tuple[str, str]] = set()
        for _, end, record in self._lines():
            self._end, number = end, record["case"]
            if self._first is None:
                self._recognise(record)
                self._first = number, record["arguments"]
            if number in self._present:
                raise FileError(self.path, f"case {number} is in it twice. Delete one of them.")
            self._present.add(number)
            self._checksum += _mark(number, record["arguments"])
            self.doubt = self.doubt or self._changed_file(record)
            if self._retry and (record["error"] is not None or record["stopped"]):
                self._again.add(number)
            else:
                self.done += 1
                self.failed += record["error"] is not None
                self.stopped += bool(record["stopped"])

    def _recognise(self, record: Record) -> None:
        identity, name = self.identity, record["sweep"]
        if name in (identity.name, identity.earlier_name):
            self.name = name
            if identity.unseen:
                self.doubt = f"the rules use {identity.unseen}, so they may have changed unseen"
        elif is_earlier(name) and record["game"] == identity.game and identity.may_be_renamed:
            self.doubt = "the release that stored them could not see all of the rules"
        else:
            game = quote(record["game"])
            detail = f"of {game}, with other rules, ranges or questions than this one"
            raise different_sweep(self.path, detail)

    def _changed_file(self, record: Record) -> str | None:
        """What to say if a file that a case was read from is not known to be as it was."""
        for path, stored in record.get("files", {}).items():
            if (path, stored) not in self._checked_files:
                try:
                    is_same = os.path.isfile(path) and file_checksum(read_bytes(path)) == stored
                except FileError:
                    is_same = False
                if not is_same:
                    return f"{quote(path)} has changed"
                self._checked_files.add((path, stored))
        if self.name != self.identity.name:
            for given in record["arguments"]:
                if isinstance(given, str) and "files" not in record and _may_name_a_file(given):
                    return f"the release that stored them did not note what {quote(given)} held"
        return None

    def match(
        self, cases: Iterator[Case | None], is_told_in_full: Callable[[Any], bool]
    ) -> tuple[list[Case], list[Case]]:
        """Read as many cases as the file has, and refuse it unless they are the same ones.

        Returns those that it lacks, and those that it has but that are in doubt.
        `is_told_in_full` says whether a case's arguments are all in its line or the sweep's name.
        """
        gaps, doubted, checksum, seen = [], [], 0, 0
        while seen < self._present.stop:
            case = next(cases, ())
            if case is None:
                continue
            if not case:
                raise different_sweep(self.path, "with more cases than this one")
            number, seen = case[0], seen + 1
            if number in self._present:
                arguments = plain(case[1])
                checksum += _mark(number, arguments)
                if self._first and self._first[0] == number and self._first[1] != arguments:
                    raise different_sweep(self.path, "of other cases than these")
            if number not in self._present or number in self._again:
                gaps.append(case)
            elif self.doubt or not is_told_in_full(case[1]):
                doubted.append(case)
        if checksum != self._checksum:
            raise different_sweep(self.path, "of other cases than these")
        if doubted and not self.doubt:
            self.doubt = "their arguments are objects from a stream, which may have changed"
            self.is_checked_for_good = False
        return gaps, doubted

    def repair(self) -> None:
        """Drop a line that was cut off, and those that are to be tried again."""
        if self._again.stop:
            self.replace_with(self.kept())
        if self._file.seek(0, os.SEEK_END) != self._end:
            self._file.truncate(self._end)
        self._file.seek(max(self._end - 1, 0))
        if self._file.read(1) not in (b"", b"\n"):
            self.write(["\n"])

    def replace_with(self, cases: Iterable[Record]) -> None:
        """Make these the file's cases, all at once."""
        with replacing(self.path) as copy:
            copy.writelines(json.dumps(record).encode() + b"\n" for record in cases)
            copy.flush()
            os.fsync(copy.fileno())
            self._file.close()  # Windows cannot replace an open file
        self._file, self._retry = _opened(self.path), False
        self._scan()

    def discard(self) -> None:
        """Have `close` remove the file."""
        self._is_new, self._end = True, 0

    def write(self, lines: Sequence[str]) -> None:
        """Add whole lines."""
        data = memoryview("".join(lines).encode())
        try:
            sent = 0
            while sent < len(data):
                sent += self._file.write(data[sent:])
            self._end += sent
            if monotonic() - self._synced > _SYNC_SECONDS:
                os.fsync(self._file.fileno())
                self._synced = monotonic()
        except OSError as error:
            with contextlib.suppress(OSError):
                self._file.truncate(self._end)
            raise FileError(
                self.path,
                f"it cannot be written ({reason(error)}). The results so far are safe. "
                "Make room, and the same sweep will resume from there.",
            ) from None

    def close(self) -> None:
        """Let go of the file. One that was made here and has stayed empty is removed."""
        with contextlib.suppress(OSError, ValueError), self._file:
            os.fsync(self._file.fileno())
        if self._is_new and not self._end:
            with contextlib.suppress(OSError):
                os.unlink(self.path)


def _may_name_a_file(given: str) -> bool:
    return "Path(" in given or (not given.startswith("g6:") and os.path.isfile(given))


def _mark(number: int, arguments: Any) -> int:
    """A case's share of a checksum that does not depend on the order of the lines."""
    return hash(f"{number} {arguments}")


def _opened(path: FilePath) -> IO[bytes]:
    if os.path.exists(path) and not os.path.isfile(path):
        raise FileError(path, "this is not an ordinary file. Name one, such as results.jsonl.")
    try:
        file = open(path, "a+b", buffering=0)  # noqa: SIM115
    except FileNotFoundError:
        raise FileError(path, "its folder does not exist. Make the folder first.") from None
    except (OSError, ValueError) as error:
        raise FileError(path, f"it cannot be written ({reason(error)}).") from None
    try:
        _lock(file)
    except OSError as error:
        if error.errno in (errno.EAGAIN, errno.EACCES):  # else this file system has no locks
            file.close()
            raise FileError(path, "another sweep is writing to it. Wait for that one.") from None
    return file


def _lock(file: IO[bytes]) -> None:
    """Take a lock that the system lets go of when the process ends, however it ends."""
    if sys.platform == "win32":
        import msvcrt

        file.seek(1 << 40)  # past the data, since others cannot read what is locked
        msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
    else:
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
