"""What the commands write: answers on standard output, all else on standard error."""

from __future__ import annotations

import contextlib
import io
import json
import os
import shutil
import sys
import threading
from collections.abc import Iterator
from time import monotonic
from typing import Any

from cgt.base.limits import watching
from cgt.base.words import printable, wrapped

ANSWERED, BAD_INPUT, STOPPED, INTERRUPTED = 0, 2, 3, 130
_QUIET_SECONDS = 1.0


def set_up_streams() -> None:
    """Make pipes and files carry UTF-8 on every system, unless `PYTHONIOENCODING` names another.

    A terminal keeps its own encoding, and a letter that it lacks is written as an escape.
    """
    for stream, utf_8 in ((sys.stdin, "utf-8-sig"), (sys.stdout, "utf-8"), (sys.stderr, "utf-8")):
        if isinstance(stream, io.TextIOWrapper):
            chosen = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding=None if chosen else utf_8, errors="backslashreplace")


def say(text: object = "") -> None:
    """Write a line of the answer. Control characters in it cannot reach the terminal."""
    print(printable(str(text)))


def say_prose(text: object) -> None:
    """As `say`, but on a terminal no word is cut at the edge."""
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else 0
    say(wrapped(str(text), min(width - 1, 100)) if width > 20 else text)


def say_json(data: Any) -> None:
    print(json.dumps(data))


def complain(text: str) -> None:
    print(printable(text), file=sys.stderr, flush=True)


@contextlib.contextmanager
def progress(doing: str = "Solving") -> Iterator[None]:
    """Show a spinner on a terminal, once the work has taken long enough to need one."""
    if not sys.stderr.isatty():
        yield
        return
    start, owner = monotonic(), threading.current_thread()
    spinner: Any = None

    def watch(news: str) -> None:
        nonlocal spinner
        if news and spinner is None:
            complain(news)
        elif news:
            spinner.console.print(printable(news), markup=False, highlight=False)
        if threading.current_thread() is not owner or monotonic() - start < _QUIET_SECONDS:
            return
        if spinner is None:
            from rich.console import Console

            spinner = Console(stderr=True).status("", spinner="line", refresh_per_second=4)
            spinner.start()
        spinner.update(f"{doing}, {monotonic() - start:.0f} s. Ctrl-C stops.")

    try:
        with watching(watch):
            yield
    finally:
        if spinner is not None:
            spinner.stop()
