"""What a user's function refers to. This module does not import Numba."""

from __future__ import annotations

import builtins
import contextlib
from typing import Any

from cgt.model.bytecode import Reference, references
from cgt.model.bytecode import codes_in as codes_in


def outside_values(function: Any) -> dict[str, Any]:
    """The builtins, globals and enclosing variables that a function reads, as they are now."""
    scope = vars(builtins) | function.__globals__
    names = [it.path[0] for it in references(function.__code__) if isinstance(it, Reference)]
    found = {name: scope[name] for name in names if name in scope}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with contextlib.suppress(ValueError):  # not yet assigned
            found[name] = cell.cell_contents
    return found
