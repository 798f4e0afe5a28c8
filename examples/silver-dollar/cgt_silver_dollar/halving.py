"""A bare rule, whose name, signature and docstring are its whole entry."""

import cgt


@cgt.impartial
def halving(heap: int = 20, *, most: int = 1):
    """Take a counter or more, up to the most allowed, or else half of an even heap."""
    halves = [heap // 2] if heap > 0 and heap % 2 == 0 else []
    return [heap - take for take in range(1, min(most, heap) + 1)] + halves
