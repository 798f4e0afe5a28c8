"""A position as the arguments that build it: the one source of its `repr` and its saved form."""

from __future__ import annotations

import dataclasses
from typing import Any


class Call:
    """The arguments and keywords with which a game's class makes a position.

    >>> Call(3, 4, swap=True).written("Hex")
    'Hex(3, 4, swap=True)'
    """

    def __init__(self, /, *arguments: Any, **options: Any) -> None:
        self.arguments, self.options = list(arguments), options

    def written(self, name: str) -> str:
        """The call as Python."""
        keywords = (f"{key}={given!r}" for key, given in self.options.items())
        return f"{name}({', '.join([*map(_written, self.arguments), *keywords])})"


def _written(given: object) -> str:
    if isinstance(given, set):
        return f"{{{', '.join(map(repr, sorted(given)))}}}"
    return repr(given)


def call_from_fields(position: Any) -> Call | None:
    """The call that a dataclass's fields give; None for any other class."""
    if not dataclasses.is_dataclass(position):
        return None
    fields = [field for field in dataclasses.fields(position) if field.init]
    arguments = [getattr(position, field.name) for field in fields if not field.kw_only]
    options = {field.name: getattr(position, field.name) for field in fields if field.kw_only}
    return Call(*arguments, **options)
