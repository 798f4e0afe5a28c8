"""The errors that cgt raises. Each message names the cause and what would be right."""

from __future__ import annotations

from os import PathLike


class CgtError(Exception):
    """The base of every error that cgt raises on purpose."""

    def __str__(self) -> str:
        from cgt.base.words import printable

        return printable(self._message())

    def _message(self) -> str:
        return super().__str__()

    def _render_traceback_(self) -> list[str]:
        """What a notebook shows: the message, without our frames. `%debug` still has them."""
        return [f"{type(self).__name__}: {self}"]


class InputError(CgtError, ValueError):
    """Something that the user gave cannot be used. The command exits with status 2."""


class UnreadableMove(InputError):
    """The text is not a move in this game's notation."""


class IllegalMove(InputError):
    """The move can be read, but it breaks a rule."""

    move: str | None = None  # as it was written, when it came from a list of moves


class AmbiguousMove(InputError):
    """The text fits more than one legal move."""


class TooLarge(InputError):
    """The input is past a stated limit on size."""


class RulesError(InputError):
    """A user's own game cannot be searched: it has a cycle, say, or an unhashable position."""


class FileError(InputError):
    """A file cannot be read or written.

    >>> print(FileError("map.csv", "Utah borders itself.", line=3))
    map.csv, line 3: Utah borders itself.
    """

    def __init__(self, path: str | PathLike[str], cause: str, line: int | None = None) -> None:
        super().__init__(path, cause, line)
        self.path, self.cause, self.line = path, cause, line

    def _message(self) -> str:
        place = f", line {self.line}" if self.line else ""
        return f"{self.path}{place}: {self.cause}"


class Declined(CgtError):
    """A method cannot answer, though a later one may. The message says why.

    This is the one way to decline. `solve` goes on to the next method, so users never see it.
    """


class LimitReached(CgtError):
    """A computation ran out of time or memory. `solve` turns this into an `unknown` result."""

    def __init__(self, limit: str) -> None:
        super().__init__(limit)
        self.limit = limit  # "time" or "memory"

    def __str__(self) -> str:
        return f"Stopped at the {self.limit} limit."
