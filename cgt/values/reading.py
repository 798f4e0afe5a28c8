"""How the classes of values read text, without importing the parser.

The parser makes values of every class, so it stands above them all. The package's `__init__`
hands it down here, and imports run one way.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from cgt.values.tokens import Notation

parse: Callable[[str, Notation | None], Any]
"""The value that a text spells. Given no notation, it goes by how the text looks."""
