"""Two formats for the data of a transposition table. In both, 0 says that nothing is known.

**Bounds** are about a partizan game plus a number `x`, a word of the value store that is larger the
better it is for the mover. The mover is known to win for every `x` from the least win up, and to
lose from the greatest loss down. Both are rounded to the safe side, to 20 binary places::

    | 28 bits: the least win, negated | 28 bits: the greatest loss |

**A nimber's data** is about the Grundy value of an impartial game::

    | 49 bits: one for each value that is ruled out | 8 bits: the value + 1, if it is known |
"""

from cgt.engine.jit import inline

NIMBERS = 49
"""Only the values below this can be ruled out."""

_FIELD_BITS = 28
_FIELD = (1 << _FIELD_BITS) - 1
_ZERO = 1 << (_FIELD_BITS - 1)  # the field that stands for the number 0
_DROPPED_BITS = 34
_BELOW_ALL = -(1 << 63) + 1


@inline
def _field(x: int) -> int:
    """Round a number down to a field. One that is too low gives 0, which says nothing."""
    return min(max(_ZERO + (x >> _DROPPED_BITS), 0), _FIELD)


@inline
def _number(field: int) -> int:
    return (field - _ZERO) << _DROPPED_BITS if field else _BELOW_ALL


@inline
def least_win(bounds: int) -> int:
    """Return the least number beside which the mover is known to win."""
    return -_number(bounds >> _FIELD_BITS)


@inline
def greatest_loss(bounds: int) -> int:
    """Return the greatest number beside which the mover is known to lose."""
    return _number(bounds & _FIELD)


@inline
def with_result(bounds: int, x: int, won: bool) -> int:
    """Return the bounds once the mover's result beside `x` is added."""
    win, loss = bounds >> _FIELD_BITS, bounds & _FIELD
    if won:
        win = max(win, _field(-x))
    else:
        loss = max(loss, _field(x))
    return (win << _FIELD_BITS) | loss


@inline
def known_nimber(data: int) -> int:
    """Return the Grundy value, or -1 if it is not known."""
    return (data & 255) - 1


@inline
def excluded_nimbers(data: int) -> int:
    """Return the values that are ruled out, as bits."""
    return data >> 8


@inline
def with_nimber(data: int, nimber: int) -> int:
    """Return the data once the Grundy value is added."""
    return data | (nimber + 1)


@inline
def with_excluded(data: int, nimbers: int) -> int:
    """Return the data once some values, given as bits, are ruled out."""
    return data | ((nimbers & ((1 << NIMBERS) - 1)) << 8)
