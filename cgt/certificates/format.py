"""A certificate's file: a header, the lines of a proof, and an end. All are read as a stream."""

from __future__ import annotations

import codecs
import contextlib
import gzip
import hashlib
import json
import os
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from io import BufferedIOBase
from typing import Any, NamedTuple

from cgt.base.errors import FileError
from cgt.base.files import FilePath, reason, replacing
from cgt.base.words import printable
from cgt.model.game import Game
from cgt.model.kinds import kind_of
from cgt.model.titles import heading_of, title_of

FORMAT, VERSION = "cgt-certificate", 1
MAX_LINE_BYTES = 64 << 20
_SPACE = b" \t\r\n"
_GZIP = b"\x1f\x8b"

Line = list[Any]


class Fault(Exception):
    """Why a line does not hold. The checker adds the file and the line's number."""


class BadCertificate(FileError):
    """The file is a certificate, but it does not prove its result."""


class Proof(NamedTuple):
    """What a prover hands over. The lines may be worked out as they are read."""

    inferences: str  # the name of the system that checks them
    result: str
    lines: Iterable[Line]
    margin: int | None = None


@dataclass(frozen=True)
class Certificate:
    """What a file proves: `result` is "win", "loss" or "draw" for the player to move.

    In a game for points it proves the mover's `margin` too. If the payoff is one number, `result`
    is "total", and `total` is that number.
    """

    position: Game
    result: str
    misere: bool
    lines: int
    margin: int | None = None

    @property
    def total(self) -> int | None:
        """As `Solution.total`."""
        return kind_of(self.position).total(self.position, self.margin)

    def __str__(self) -> str:
        mover = self.position.to_move
        if self.margin is not None and self.total is not None:
            prospect = kind_of(self.position).prospect(self.position, self.margin)
            return printable(f"{heading_of(self.position, False)}: with best play {prospect}.")
        verb = {"win": "wins", "loss": "loses", "draw": "draws"}[self.result]
        verb += f" by {abs(self.margin):,}" if self.margin else ""
        who = "the player to move" if mover == "first player" else f"{mover}, to move,"
        if mover == "second player":
            who = f"the {who}"
        play = " in misère play" if self.misere else ""
        return printable(f"{title_of(self.position)}: {who} {verb}{play}.")


def write(path: FilePath, header: dict[str, Any], lines: Iterable[Line]) -> int:
    """Write a certificate, whole or not at all, and return how many lines it has."""
    encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
    digest, written = hashlib.sha256(), 0
    with contextlib.ExitStack() as stack:
        file: Any = stack.enter_context(replacing(path))
        if os.fspath(path).lower().endswith(".gz"):
            file = stack.enter_context(gzip.GzipFile("", "wb", 4, file, mtime=0))
        waiting = [encode({"format": FORMAT, "version": VERSION, **header})]

        def flush() -> int:
            data = "".join(f"{text}\n" for text in waiting).encode()
            digest.update(data.translate(None, _SPACE))
            file.write(data)
            waiting.clear()
            return data.count(b"\n")

        for line in lines:
            waiting.append(encode(line))
            if len(waiting) == 1000:
                written += flush()
        written += flush()
        waiting.append(encode(["end", digest.hexdigest()]))
        return written + flush()


class Reader:
    """The lines of an open file as JSON, without the blank ones."""

    def __init__(self, file: BufferedIOBase) -> None:
        self._file, self._digest, self._last = file, hashlib.sha256(), b""
        self.number = 0
        """Of the line that was read last."""
        self.count = 0
        """Of the lines read that are not blank."""

    def __iter__(self) -> Iterator[Any]:
        while data := self._next():
            if packed := data.translate(None, _SPACE):
                self._digest.update(self._last)
                self._last, self.count = packed, self.count + 1
                try:
                    yield json.loads(data.decode())
                except (ValueError, RecursionError):
                    raise Fault(_why_unreadable(data)) from None

    def digest(self) -> str:
        """The checksum of all before the line that was read last."""
        return self._digest.hexdigest()

    def _next(self) -> bytes:
        self.number += 1
        try:
            data = self._file.readline(MAX_LINE_BYTES + 1)
        except (EOFError, zlib.error, gzip.BadGzipFile):
            raise Fault("the compressed data is damaged, or has been cut short.") from None
        if len(data) > MAX_LINE_BYTES:
            raise Fault(f"a line can be at most {MAX_LINE_BYTES >> 20} MB long.")
        return data.removeprefix(codecs.BOM_UTF8) if self.number == 1 else data


def _why_unreadable(data: bytes) -> str:
    if b"}\r[" in data:
        return "its lines end in CR alone. Save it with LF line ends."
    cut = "" if data.endswith(b"\n") else " The file seems to have been cut short."
    return f"this is not a line of JSON in UTF-8.{cut}"


@contextlib.contextmanager
def reading(path: FilePath) -> Iterator[Reader]:
    """Open a certificate. Its first bytes say whether it is gzipped."""
    with contextlib.ExitStack() as stack:
        try:
            file = stack.enter_context(open(os.fspath(path), "rb"))
            zipped = file.peek(2).startswith(_GZIP)
        except FileNotFoundError:
            raise FileError(path, "there is no such file. Check its name and folder.") from None
        except (OSError, ValueError, TypeError) as error:
            raise FileError(path, f"it cannot be read ({reason(error)}).") from None
        yield Reader(stack.enter_context(gzip.GzipFile(fileobj=file)) if zipped else file)
