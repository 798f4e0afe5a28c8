"""The rules of Euclid, in Grossman's form, which stops at two equal numbers."""

from collections.abc import Iterator
from dataclasses import dataclass

from cgt import Diagram, IllegalMove, ImpartialGame
from cgt.ext import whole_number


@dataclass(frozen=True, slots=True, repr=False)
class Euclid(ImpartialGame):
    """Take a multiple of the smaller number from the larger, leaving it above zero.

    >>> import cgt
    >>> cgt.solve(cgt.Euclid(25, 7)).best_moves, cgt.Euclid(25, 7).play(14)
    ([14], Euclid(11, 7))
    """

    a: int = 25
    b: int = 7
    table_axes = ("first number", "second number")
    table_start = 1

    def __post_init__(self) -> None:
        object.__setattr__(self, "a", whole_number(self.a, "Each number", 1))
        object.__setattr__(self, "b", whole_number(self.b, "Each number", 1))

    def options(self) -> Iterator[tuple[int, "Euclid"]]:
        small, large = sorted((self.a, self.b))
        return ((take, self._after(take)) for take in range(small, large, small))

    def step(self, text: str) -> tuple[int, "Euclid"]:
        (small, large), take = sorted((self.a, self.b)), whole_number(text, "The number to take", 1)
        if take % small or take >= large:
            raise IllegalMove(f"You cannot take {take}: take a multiple of {small} below {large}.")
        return take, self._after(take)

    def _after(self, take: int) -> "Euclid":
        a, b = (self.a - take, self.b) if self.a > self.b else (self.a, self.b - take)
        return type(self)(a, b)

    def _picture_(self) -> Diagram:
        (small, large), heap = sorted((self.a, self.b)), int(self.b > self.a)
        clicks = {(heap, large - take): take for take in range(small, min(large, 200), small)}
        return Diagram.heaps([self.a, self.b], clicks=clicks)

    def __str__(self) -> str:
        return f"Euclid {self.a} and {self.b}"
