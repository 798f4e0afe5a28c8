"""The rules of Fibonacci Nim."""

from collections.abc import Iterator
from dataclasses import dataclass

from cgt import Diagram, IllegalMove, ImpartialGame
from cgt.ext import Call, whole_number


@dataclass(frozen=True, slots=True, init=False, repr=False)
class FibonacciNim(ImpartialGame):
    """A heap from which at most `most` may be taken: at first, all but one.

    >>> import cgt
    >>> cgt.solve(cgt.FibonacciNim(20)).best_moves, cgt.FibonacciNim(20).play(2)
    ([2], FibonacciNim(18, most=4))
    """

    heap: int
    most: int
    table_axes = ("heap",)
    table_start = 1

    def __init__(self, heap: int = 20, *, most: int | None = None) -> None:
        heap = whole_number(heap, "The heap")
        most = max(heap - 1, 0) if most is None else whole_number(most, "The most to take")
        object.__setattr__(self, "heap", heap)
        object.__setattr__(self, "most", min(most, heap))

    def options(self) -> Iterator[tuple[int, "FibonacciNim"]]:
        for take in range(1, self.most + 1):
            yield take, type(self)(self.heap - take, most=2 * take)

    def step(self, text: str) -> tuple[int, "FibonacciNim"]:
        take = whole_number(text, "The number to take", 1)
        if take > self.most:
            raise IllegalMove(f"You cannot take {take}: the most that you can take is {self.most}.")
        return take, type(self)(self.heap - take, most=2 * take)

    def _picture_(self) -> Diagram:
        clicks = {(0, self.heap - take): take for take in range(1, min(self.most, 200) + 1)}
        caption = f"Take up to {self.most}." if self.most else ""
        return Diagram.heaps([self.heap], clicks=clicks, caption=caption)

    def _call_(self) -> Call:
        return Call(self.heap, **({} if self.most == self.heap - 1 else {"most": self.most}))

    def __str__(self) -> str:
        limit = "" if self.most == self.heap - 1 or not self.heap else f", taking up to {self.most}"
        return f"Fibonacci Nim {self.heap}{limit}"
