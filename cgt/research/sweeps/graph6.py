"""Reading graphs one a line, as nauty's geng writes them, without holding the stream."""

from __future__ import annotations

import codecs
import contextlib
import io
import os
import queue
import threading
from collections.abc import Generator, Iterable, Iterator
from typing import Any

from cgt.base.errors import FileError
from cgt.base.files import FilePath, reason
from cgt.base.words import quote
from cgt.boards.graph6 import is_graph6

Source = FilePath | Iterable[str] | Iterable[bytes]

MAX_LINE = 1 << 20
_READ_AHEAD = 4096
_WAIT_SECONDS = 0.05


def boards(source: Source) -> Iterator[str]:
    """Each graph of a file or of some lines, as the board "g6:...".

    A damaged line is passed on, to fail as one case. But the first must be a graph, and so must
    one that the stream breaks off in: when the sweep resumes, that line will have come whole.

    >>> list(boards([">>graph6<<A_\\n", "\\n", b"Bw\\r\\n"]))
    ['g6:A_', 'g6:Bw']
    """
    name = source if isinstance(source, str | os.PathLike) else "The graph6 stream"
    started = False
    for number, line in enumerate(_lines(source, name), 1):
        if isinstance(line, bytes):
            line = line.decode("utf-8", "replace")
        if not isinstance(line, str):
            raise FileError(name, f"{quote(repr(line))} is not a line of text.", number)
        if len(line) > MAX_LINE:
            raise FileError(name, f"a line can be at most {MAX_LINE:,} characters long.", number)
        text = line.strip(" \t\r\n\ufeff\xa0\x1a").removeprefix(">>graph6<<").removeprefix("g6:")
        if not text or text.startswith(("#", ">A ", ">Z ")):  # the last two are geng's remarks
            continue
        if not started and not is_graph6(text):
            hint = "`copyg -g` converts it" if text[0] in ":;&>" else "`geng -c 5` writes some"
            raise FileError(name, f"{quote(text)} is not a graph in graph6; {hint}.", number)
        if line[-1] != "\n" and _is_file(source) and not is_graph6(text):
            raise FileError(name, f"it breaks off inside the graph {quote(text)}.", number)
        started = True
        yield "g6:" + text
    if not started:
        raise FileError(name, "it holds no graphs.")


def _is_file(source: Source) -> bool:
    return isinstance(source, str | os.PathLike | io.IOBase)


def _lines(source: Source, name: FilePath) -> Iterator[Any]:
    try:
        with contextlib.ExitStack() as stack:
            stream: Any = source
            if isinstance(source, str | os.PathLike):
                stream = stack.enter_context(open(source, "rb"))
            if isinstance(stream, io.BufferedReader):
                # PowerShell saves a command's output as UTF-16.
                wide = stream.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
                stream = io.TextIOWrapper(stream, "utf-16" if wide else "utf-8", "replace")
                stack.callback(stream.detach)
            if isinstance(stream, io.IOBase):
                while line := stream.readline(MAX_LINE + 1):
                    yield line
            else:
                yield from stream
    except FileNotFoundError:
        raise FileError(name, "there is no such file. Check its name and folder.") from None
    except (OSError, UnicodeError) as error:
        raise FileError(name, f"it cannot be read ({reason(error)}).") from None


def without_waiting(items: Iterator[Any]) -> Generator[Any, None, None]:
    """The items, read a little ahead in a thread, with None whenever the next is slow to come.

    So a quiet pipe does not keep finished cases from being written.
    """
    ahead: queue.Queue[tuple[Any, BaseException | None]] = queue.Queue(_READ_AHEAD)
    dropped = threading.Event()

    def read() -> None:
        try:
            for item in items:
                ahead.put((item, None))
                if dropped.is_set():
                    return
            ahead.put((None, StopIteration()))
        except Exception as error:
            ahead.put((None, error))

    try:
        threading.Thread(target=read, name="cgt graph6", daemon=True).start()
    except RuntimeError:  # there are no threads here
        yield from items
        return
    try:
        while True:
            try:
                item, end = ahead.get(timeout=_WAIT_SECONDS)
            except queue.Empty:
                item = end = None
            if isinstance(end, StopIteration):
                return
            if end is not None:
                raise end
            yield item
    finally:
        dropped.set()
        with contextlib.suppress(queue.Empty):
            for _ in range(2):  # room for the reader's last words
                ahead.get_nowait()
