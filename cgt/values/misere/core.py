"""The misère value of an impartial game."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, Literal, Self

from cgt.base.errors import InputError
from cgt.base.limits import checkpoint
from cgt.base.words import quote
from cgt.values import memo, reading
from cgt.values.misere import arithmetic, forms, genus, printing
from cgt.values.misere.genus import Genus
from cgt.values.tokens import Notation, check_nesting


class MisereValue(forms.Form):
    """The canonical form of an impartial game in misère play.

    It is made from its notation, the size of a Nim heap, or a list of its options.

    Two values are equal exactly if no impartial game, added to both, tells them apart. A sum
    costs about the product of the sizes of its terms. See Siegel, Combinatorial Game Theory,
    chapter V.

    >>> g = MisereValue([[2], 0])
    >>> g.options, g.outcome, g.genus, g.is_tame
    ((*[0], *[2#]), 'N', 1^20, False)
    >>> g + MisereValue(1)
    *[(2#0)[1]]
    """

    __slots__ = ()

    def __new__(cls, given: Any = 0) -> MisereValue:
        return misere_value(given)

    @property
    def options(self) -> tuple[MisereValue, ...]:
        """The canonical options, in order of birthday."""
        return forms.options(self)

    @property
    def outcome(self) -> Literal["N", "P"]:
        """In misère play, "N" if the player to move wins and "P" if that player loses."""
        return "N" if self._misere else "P"

    @property
    def birthday(self) -> int:
        """The length of the longest play of the canonical form."""
        return self._birthday

    @property
    def nim_heap(self) -> int | None:
        """The size of the Nim heap that this equals, or None if there is none."""
        return self._heap

    @property
    def is_tame(self) -> bool:
        """Whether every position of the canonical form has the genus of a Nim position."""
        return self._tame is not None

    @property
    def genus(self) -> Genus:
        """The Grundy value, and the misère Grundy values beside 0, 1, 2 and more heaps of 2."""
        return memo.recurse(_genus, self, {})

    def __add__(self, other: MisereValue) -> MisereValue:
        if not isinstance(other, MisereValue):
            return NotImplemented
        return arithmetic.add(self, other)

    def __radd__(self, other: int) -> Self:
        if type(other) is int and other == 0:  # so that the built-in sum() works
            return self
        return NotImplemented

    def __sub__(self, other: MisereValue) -> MisereValue:
        if not isinstance(other, MisereValue):
            return NotImplemented
        difference = arithmetic.subtract(self, other)
        if difference is None:
            raise InputError(
                f"There is no such difference in misère play: nothing added to {quote(other)} "
                f"gives {quote(self)}."
            )
        return difference

    def __repr__(self) -> str:
        return printing.text(self)

    def __format__(self, spec: str) -> str:
        return format(repr(self), "" if spec == "cgsuite" else spec)

    def __reduce__(self) -> tuple[Any, ...]:
        return forms.restore, (forms.PICKLE_VERSION, forms.flatten(self))


forms.Form._public_class = MisereValue


def _genus(g: MisereValue) -> memo.Recursion[MisereValue, Genus]:
    if g._tame is not None:
        return g._tame.genus
    return genus.from_options((yield g._options))


def misere_value(given: str | int | MisereValue | Iterable[Any]) -> MisereValue:
    """A misère value from its notation, the size of a Nim heap, or a list of its options.

    >>> misere_value("*[2[2]321]").genus
    4^146
    >>> misere_value([[2], 0]), misere_value([0, 1, 4])
    (*[2#0], *[2])
    """
    if not _is_list(given):
        return _single(given)
    stack: list[tuple[Any, list[MisereValue]]] = [(iter(given), [])]  # type: ignore[arg-type]
    while True:
        checkpoint()
        remaining, options = stack[-1]
        for item in remaining:
            if _is_list(item):
                check_nesting(len(stack) + 1)
                stack.append((iter(item), []))
                break
            checkpoint()
            options.append(_single(item))
        else:
            stack.pop()
            if not stack:
                return forms.from_options(options)
            stack[-1][1].append(forms.from_options(options))


def _is_list(given: object) -> bool:
    return isinstance(given, Iterable) and not isinstance(given, str | bytes | Mapping)


def _single(given: Any) -> MisereValue:
    if isinstance(given, MisereValue):
        return given
    if isinstance(given, str):
        written: MisereValue = reading.parse(given, Notation.MISERE)
        return written
    if hasattr(given, "__index__") and not isinstance(given, bool) and int(given) >= 0:
        return forms.heap(int(given))
    raise InputError(
        f'{quote(given)} is not a misère value. Give text such as "*[2#0]", the size of a Nim '
        "heap, or a list of options."
    )
