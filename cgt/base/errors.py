"""The errors that cgt raises. Each message names the cause and what would be right."""

from __future__ import annotations

from os import PathLike


class CgtError(Exception):
    """The base class of every error that cgt raises on purpose.

    Catch it to handle bad input and limits alike. The message is written for the user: it names
    the cause, and says what would be right.

    >>> import cgt
    >>> try:
    ...     cgt.Hex(27)
    ... except cgt.CgtError as error:
    ...     print(error)
    A side of a Hex board can be at most 26, not 27.
    """

    def __str__(self) -> str:
        from cgt.base.words import printable

        return printable(self._message())

    def _message(self) -> str:
        return super().__str__()

    def _render_traceback_(self) -> list[str]:
        """What a notebook shows: the message, without our frames. `%debug` still has them."""
        return [f"{type(self).__name__}: {self}"]


class InputError(CgtError, ValueError):
    """Something that the user gave cannot be used, such as a position, a move or a file.

    It is also a `ValueError`. A command prints the message and exits with status 2. The subclasses
    are `UnreadableMove`, `IllegalMove`, `AmbiguousMove`, `TooLarge`, `RulesError` and `FileError`.

    >>> import cgt
    >>> cgt.Nim(-1)
    Traceback (most recent call last):
    cgt.base.errors.InputError: A heap must be at least 0, not -1.
    """


class UnreadableMove(InputError):
    """The text is not a move in this game's notation.

    >>> import cgt
    >>> cgt.Pompoms(9, 10).play("banana")
    Traceback (most recent call last):
    cgt.base.errors.UnreadableMove: 'banana' is not a move. Write the two new stacks: 3+7.
    """


class IllegalMove(InputError):
    """The move can be read, but it breaks a rule.

    >>> import cgt
    >>> cgt.FactorMultiple(40).play(10).play(7)
    Traceback (most recent call last):
    cgt.base.errors.IllegalMove: 7 cannot follow 10: it is neither a factor nor a multiple of 10.
    You can play 1, 2, 5, 20, 30 or 40.
    """

    move: str | None = None  # as it was written, when it came from a list of moves


class AmbiguousMove(InputError):
    """The text fits more than one legal move.

    >>> import cgt
    >>> cgt.Submarines().play("energy yes")
    Traceback (most recent call last):
    cgt.base.errors.AmbiguousMove: 'energy' could mean A1 (a low-carbon economy), ... Which one?
    """


class TooLarge(InputError):
    """The input is past a stated limit on size.

    >>> import cgt
    >>> cgt.Hex(27)
    Traceback (most recent call last):
    cgt.base.errors.TooLarge: A side of a Hex board can be at most 26, not 27.
    """


class RulesError(InputError):
    """The rules of a user's own game cannot be used as they are written.

    For example, play can go round in a circle, a position is not hashable, or a claimed symmetry
    or formula turns out to be false.

    >>> import cgt
    >>> @cgt.impartial
    ... def flip(n):
    ...     return [1 - n]
    >>> cgt.solve(flip(0))
    Traceback (most recent call last):
    cgt.base.errors.RulesError: This game has a cycle, so play need never end: ...
    """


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

    >>> import cgt
    >>> @cgt.impartial
    ... def heap(n):
    ...     return range(n)
    >>> def solve(position, task):
    ...     raise cgt.ext.Declined("This solver is only for large heaps.")
    >>> _ = cgt.ext.describe(heap, solver=cgt.ext.Solver(solve))
    >>> cgt.solve(heap(3)).method
    'search'
    """


class LimitReached(CgtError):
    """A computation ran out of time or memory. Its `limit` is "time" or "memory".

    `solve` never raises this. It returns a solution with what is known, and sets `stopped`.
    Functions that have no partial answer to give, such as `compare` and `equal`, do raise it.
    It is not an `InputError`, because the same call may succeed with a higher limit.

    >>> import cgt
    >>> @cgt.impartial
    ... def heap(n):
    ...     return [n - k for k in (1, 2) if k <= n]
    >>> try:
    ...     cgt.equal(heap(10**7), 0, time_limit=0.01)
    ... except cgt.LimitReached as error:
    ...     print(error.limit)
    time
    """

    def __init__(self, limit: str) -> None:
        super().__init__(limit)
        self.limit = limit  # "time" or "memory"

    def __str__(self) -> str:
        return f"Stopped at the {self.limit} limit."
