"""Values of short games: numbers, nimbers, canonical forms, thermographs and their notation.

>>> value("{2|-1}") + value("^*")
{2^*|-1^*}
"""

from typing import Any

from cgt.values import reading
from cgt.values.core import Value, value
from cgt.values.memo import cache_sizes, clear_caches
from cgt.values.thermography import Thermograph
from cgt.values.tokens import Notation
from cgt.values.uptimals import Uptimal

__all__ = ["Thermograph", "Uptimal", "Value", "cache_sizes", "clear_caches", "value"]


def _parse(text: str, notation: Notation | None) -> Any:
    from cgt.values.parsing import parse  # It loads the loopy and misère values too.

    return parse(text, notation)


reading.parse = _parse
