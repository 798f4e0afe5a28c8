"""How the arguments of a function lie in the engine's four words. This does not load Numba."""

from __future__ import annotations

from typing import NamedTuple

from cgt.base.errors import Declined
from cgt.engine.solver import State, signed_word

MOST_NUMBERS = 32


class Shape(NamedTuple):
    """What the positions of a game look like: one number, or a tuple of so many."""

    numbers: int
    is_tuple: bool

    @property
    def per_word(self) -> int:
        """How many numbers share a word."""
        return -(-self.numbers // 4)

    @property
    def bits(self) -> int:
        """How many bits a number has, with its sign. One to spare suits `checked`."""
        return min(64 // self.per_word, 63)

    @property
    def width(self) -> int:
        """How many words a key takes."""
        return self.numbers if self.numbers <= 2 else 4

    def place(self, index: int) -> tuple[int, int]:
        """The word that holds a number, and the bit at which it starts."""
        word, within = divmod(index, self.per_word)
        return word, within * self.bits

    def pack(self, numbers: tuple[int, ...]) -> State:
        """The words of a position."""
        words = [0, 0, 0, 0]
        for index, number in enumerate(numbers):
            if abs(number) >> (self.bits - 1):
                raise Declined(f"A number does not fit the {self.bits} bits that it is given.")
            word, start = self.place(index)
            words[word] |= (number % (1 << self.bits)) << start
        w0, w1, w2, w3 = map(signed_word, words)
        return w0, w1, w2, w3

    def unpack(self, state: State) -> int | tuple[int, ...]:
        """The position that some words stand for."""
        half = 1 << (self.bits - 1)
        places = map(self.place, range(self.numbers))
        numbers = tuple(((state[w] >> start) + half) % (2 * half) - half for w, start in places)
        return numbers if self.is_tuple else numbers[0]


def shaped(position: object) -> tuple[Shape, State]:
    """The shape and the words of a position, if it is made of whole numbers."""
    numbers = position if type(position) is tuple else (position,)
    if not all(type(number) in (int, bool) for number in numbers):
        raise Declined("Only whole numbers can be the arguments of a compiled game.")
    if not 0 < len(numbers) <= MOST_NUMBERS:
        raise Declined(f"A compiled game takes 1 to {MOST_NUMBERS} numbers.")
    shape = Shape(len(numbers), type(position) is tuple)
    return shape, shape.pack(numbers)
