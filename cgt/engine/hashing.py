"""Hash functions for kernels. A hash only picks a slot: tables still compare the whole key."""

from __future__ import annotations

from typing import Any

from cgt.engine.jit import inline


@inline
def mix(word: int) -> int:
    """A quick hash of a word. Nest it to take in more: `mix(mix(a) + b)`."""
    word *= 0x2545F4914F6CDD1D
    return word ^ (word >> 29)


@inline
def scramble(a: int, b: int) -> int:
    """A hash of two words, all of whose bits are well mixed."""
    word = (a ^ (a >> 31)) * 0x2545F4914F6CDD1D + b
    word = (word ^ (word >> 32)) * 0x5851F42D4C957F2D
    return word ^ (word >> 29)


@inline
def hash_key(key: Any) -> int:
    """A hash of a tuple or an array of words, all of whose bits are well mixed."""
    code = key[0]
    for index in range(1, len(key)):
        code = mix(code) + key[index]
    return scramble(code, 0)
