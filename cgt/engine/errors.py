"""What kernels' callers catch. This module does not import Numba."""

from cgt.base.errors import Declined


class OutOfRange(Declined):
    """A value does not fit the kernels' words, so it must be found in Python."""
