"""Got It."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from cgt import Diagram, ImpartialGame
from cgt.ext import Call, Number, describe, whole_number


@dataclass(frozen=True, slots=True, repr=False)
class GotIt(ImpartialGame):
    """Add 1 to `largest` to the total. Whoever reaches the target wins.

    >>> import cgt
    >>> cgt.solve(cgt.GotIt(23, 4)).best_moves
    [3]
    """

    target: int = 23
    largest: int = 4
    total: int = 0
    table_axes = ("target", "largest step")
    table_start = 1

    def __post_init__(self) -> None:
        object.__setattr__(self, "target", whole_number(self.target, "The target", 1, 10**6))
        object.__setattr__(self, "largest", whole_number(self.largest, "The largest step", 1))
        object.__setattr__(self, "total", whole_number(self.total, "The total", 0, self.target))

    def options(self) -> Iterator[tuple[int, "GotIt"]]:
        for step in range(1, min(self.largest, self.target - self.total) + 1):
            yield step, replace(self, total=self.total + step)

    def _picture_(self) -> Diagram:
        clicks = {self.total + step: step for step in range(1, min(self.largest, 400) + 1)}
        return Diagram.number_line(0, self.target, self.total, clicks=clicks)

    def _call_(self) -> Call:
        return Call(self.target, self.largest, **({"total": self.total} if self.total else {}))

    def __str__(self) -> str:
        return f"Got It from {self.total} to {self.target}, adding up to {self.largest}"


describe(
    GotIt,
    summary="Add to a total until it reaches the target.",
    rules="The total starts at 0. On your turn, add a whole number from 1 up to the largest step, "
    "without passing the target. Whoever reaches the target wins.",
    notation="the number added, as in 3.",
    arguments=[
        Number("target", "the target"),
        Number("largest", "the largest step", optional=True),
    ],
    example="23 4",
    samples=("23 4", "12 3"),
)
