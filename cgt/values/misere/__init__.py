"""Canonical forms of impartial games in misère play, their genus and their notation.

>>> g = misere_value("*[2]") + misere_value("*[2]")
>>> g, g.options, g.outcome, g.genus
(*[2[2]], (*[2], *[3]), 'P', 0^02)
"""

from cgt.values.misere.core import MisereValue, misere_value
from cgt.values.misere.genus import Genus
from cgt.values.tokens import is_misere_text

__all__ = ["Genus", "MisereValue", "is_misere_text", "misere_value"]
