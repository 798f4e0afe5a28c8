"""Partizan subtraction games."""

from __future__ import annotations

import copy
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Self

from cgt.base.details import whole_listing
from cgt.base.errors import IllegalMove
from cgt.base.words import whole_number
from cgt.games.heaps.rules import HeapMove, Subtraction
from cgt.model.calls import Call
from cgt.model.game import player_index
from cgt.model.partizan import LEFT, PartizanGame

Takes = Iterable[int] | str | int


@dataclass(frozen=True, slots=True, init=False, repr=False)
class PartizanSubtraction(PartizanGame):
    """Left takes from one heap a number in the set `left`, and Right a number in `right`.

    >>> PartizanSubtraction({1, 2}, {1, 3}, 10).play("10->8").moves()
    [8->7, 8->5]
    """

    left: tuple[int, ...]
    right: tuple[int, ...]
    heaps: tuple[int, ...]
    turn: int

    table_axes = ("heap",)
    table_ask = "outcome"

    def __init__(
        self, left: Takes = (1, 2), right: Takes = (1, 3), *heaps: int, turn: int | str = LEFT
    ) -> None:
        object.__setattr__(self, "left", Subtraction(left).takes)
        object.__setattr__(self, "right", Subtraction(right).takes)
        self._place(heaps or (10,), player_index(self.players, turn, ("Left", "Right")))

    def _place(self, heaps: Iterable[int], turn: int) -> Self:
        sizes = (whole_number(heap, "A heap") for heap in heaps)
        object.__setattr__(self, "heaps", tuple(sorted(size for size in sizes if size)))
        object.__setattr__(self, "turn", turn)
        return self

    def with_heaps(self, *heaps: int) -> Self:
        """The same game on other heaps."""
        return copy.copy(self)._place(heaps, self.turn)

    table_at = with_heaps

    def with_turn(self, player: str | int) -> Self:
        side = player_index(self.players, player, ("Left", "Right"))
        return self if side == self.turn else copy.copy(self)._place(self.heaps, side)

    def options_for(self, side: int) -> Iterator[tuple[HeapMove, Self]]:
        for heap in dict.fromkeys(self.heaps):
            index = self.heaps.index(heap)
            others = self.heaps[:index] + self.heaps[index + 1 :]
            for take in self.right if side else self.left:
                if take <= heap:
                    move = HeapMove(heap, (heap - take,) if take < heap else ())
                    yield move, copy.copy(self)._place(others + move.left, 1 - side)

    def step(self, text: str) -> tuple[HeapMove, Self]:
        if not self.heaps:
            raise IllegalMove("No counter is left.")
        move, after = Subtraction(self.right if self.turn else self.left, *self.heaps).step(text)
        return move, copy.copy(self)._place(after.heaps, 1 - self.turn)

    def key(self) -> tuple[tuple[int, ...], ...]:
        return self.left, self.right, self.heaps

    def components(self) -> Iterator[Self]:
        return (self.with_heaps(heap) for heap in self.heaps)

    @property
    def title(self) -> str:
        """The name of the game, without its heaps."""
        left, right = (
            Subtraction(takes).title.removeprefix("Subtraction ")
            for takes in (self.left, self.right)
        )
        return f"Partizan subtraction {left} against {right}"

    def __str__(self) -> str:
        noun = "heaps" if len(self.heaps) > 1 else "a heap"
        return f"{self.title} on {noun} of {whole_listing(self.heaps or (0,))}"

    def _call_(self) -> Call:
        options = {"turn": "Right"} if self.turn else {}
        return Call(set(self.left), set(self.right), *(self.heaps or (0,)), **options)
