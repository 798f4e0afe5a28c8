"""Values of games in which a position can come back. Endless play is a draw.

>>> LoopyValue("{0|pass}") + LoopyValue("under")
over & under
"""

from cgt.values.loopy.core import LoopyValue, from_graph
from cgt.values.loopy.sidling import SidlingFailed
from cgt.values.loopy.smith import InfiniteNimber
from cgt.values.tokens import looks_loopy

__all__ = ["InfiniteNimber", "LoopyValue", "SidlingFailed", "from_graph", "looks_loopy"]
