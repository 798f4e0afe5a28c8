"""A finite commutative monoid with a P-portion."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from cgt.base.limits import checkpoint


class Monoid:
    """The elements are 0, 1, 2 and so on, and 0 is the identity. A set of them is a bit mask."""

    def __init__(self, table: Sequence[Sequence[int]], losing: Sequence[bool]) -> None:
        self.table = table
        self.losing = losing
        self._p_portion = sum(1 << x for x, lost in enumerate(losing) if lost)
        self._divided: dict[tuple[int, int], int] = {}

    def __len__(self) -> int:
        return len(self.table)

    def image(self, parts: Iterable[int], images: Mapping[int, int]) -> int:
        """The product of the images of these parts."""
        element = 0
        for part in parts:
            element = self.table[element][images[part]]
        return element

    def divided(self, elements: int, x: int) -> int:
        """The set of those z for which xz is among the elements."""
        found = self._divided.get((elements, x))
        if found is None:
            checkpoint()
            found = sum([1 << z for z, xz in enumerate(self.table[x]) if (elements >> xz) & 1])
            self._divided[elements, x] = found
        return found

    def losing_beside(self, x: int) -> int:
        """The set of those z for which xz is in the P-portion."""
        return self.divided(self._p_portion, x)
