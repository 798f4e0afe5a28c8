"""Why a rule is not compiled. This module does not import Numba."""

from __future__ import annotations

from typing import Any

from cgt.base.errors import Declined


class DoesNotCompile(Declined):
    """A user's function is not compiled. This is worth one warning, which names the line."""

    def __init__(self, name: str, file: str, line: int, cause: str) -> None:
        super().__init__(name, file, line, cause)
        self.name, self.file, self.line, self.cause = name, file, line, cause

    def __str__(self) -> str:
        return (
            f"{self.name} does not compile, so it runs slowly, in plain Python. "
            f"{self.file}, line {self.line}: {self.cause}"
        )


def disagreement(function: Any, position: str) -> DoesNotCompile:
    """The error for a position at which a compiled function differs from its Python."""
    code = function.__code__
    cause = f"the compiled code and Python disagree at {position}. Please report this."
    return DoesNotCompile(function.__name__, code.co_filename, code.co_firstlineno, cause)


class Unsupported(Exception):
    """Compiled code might not mean what a line of Python does. It becomes `DoesNotCompile`."""

    def __init__(self, cause: str, line: int = 0, file: str = "") -> None:
        super().__init__(cause)
        self.cause, self.line, self.file = cause, line, file
