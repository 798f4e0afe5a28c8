"""Noticing which files cgt reads on a game's behalf, such as its board."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Iterator
from contextvars import ContextVar

_listeners: ContextVar[tuple[dict[str, str], ...]] = ContextVar("listeners", default=())
paths_read: set[str] = set()
"""Every file that has been read in this process."""


@contextlib.contextmanager
def files_read() -> Iterator[dict[str, str]]:
    """Collect the path and the `checksum` of each file that is read within the block."""
    read: dict[str, str] = {}
    token = _listeners.set((*_listeners.get(), read))
    try:
        yield read
    finally:
        _listeners.reset(token)


def note_read(path: str | os.PathLike[str], data: bytes) -> None:
    """Tell those who listen that a file has been read."""
    paths_read.add(os.fspath(path))
    for read in _listeners.get():
        read[os.fspath(path)] = checksum(data)


def checksum(data: bytes) -> str:
    """A short name for a file's contents."""
    import hashlib

    return hashlib.sha256(data).hexdigest()[:32]
