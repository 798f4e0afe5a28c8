"""Write a misère value in Conway's notation, with subscripts in brackets as CGSuite has them."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from cgt.base.limits import checkpoint
from cgt.values import memo
from cgt.values.dyadic import integer_text
from cgt.values.misere import arithmetic, forms
from cgt.values.printing import MAX_INLINE_DEPTH, MAX_INLINE_LENGTH

if TYPE_CHECKING:
    from cgt.values.misere.core import MisereValue

_LARGEST_HEAP_ADDED = 32  # looking for a subscript in a form with larger heaps costs too much


class Spelling(NamedTuple):
    """A form is written as one of its options and a subscript, or as the list of them all."""

    parts: tuple[MisereValue, ...]
    subscript: str = ""


class Extent(NamedTuple):
    """About how long the text of a form is, and how deeply it nests."""

    length: int
    depth: int


def text(g: MisereValue) -> str:
    """The notation of `g`. An enormous or very deep form names its parts: `g1 := ...; ...`."""
    writer = _Writer()
    extents: dict[MisereValue, Extent] = {}
    length, depth = memo.recurse(writer.extent, g, extents)
    if length <= MAX_INLINE_LENGTH and depth <= MAX_INLINE_DEPTH:
        return writer.spell(g, lambda part: None)
    named = [part for part in extents if part._heap is None and part is not g]
    names = {part: f"g{number}" for number, part in enumerate(named, 1)}
    lines = [f"{names[part]} := {writer.spell(part, names.get)}" for part in named]
    return "; ".join([*lines, writer.spell(g, names.get)])


def _heap(size: int) -> str:
    return str(size) if size < 10 else f"<{integer_text(size)}>"


class _Writer:
    def __init__(self) -> None:
        self._sums: arithmetic.Sums = {}
        self._spellings: dict[MisereValue, Spelling] = {}
        self._even: dict[MisereValue, MisereValue] = {}

    def extent(self, g: MisereValue) -> memo.Recursion[MisereValue, Extent]:
        """Lay out `g` and whatever it is written with."""
        if g._heap is not None:
            return Extent(len(_heap(g._heap)), 0)
        parts, subscript = self._spellings[g] = self._spelling(g)
        inner = yield parts
        length = sum(each.length for each in inner) + len(subscript or "()")
        depth = max(each.depth for each in inner) + (0 if subscript else 1)
        return Extent(min(length, MAX_INLINE_LENGTH + 1), depth)

    def _spelling(self, g: MisereValue) -> Spelling:
        if len(g._options) == 1:
            return Spelling(g._options, "#")
        even = self._even_part(g)
        if even is not g:
            return Spelling((even,), "1")
        return self._with_heap(g) or Spelling(tuple(sorted(g._options, key=self._order)[::-1]))

    def _plus(self, g: MisereValue, size: int) -> MisereValue:
        return arithmetic.add(g, forms.heap(size), self._sums)

    def _even_part(self, g: MisereValue) -> MisereValue:
        """The simpler of g and g + 1."""
        if g._heap is not None:
            return forms.heap(g._heap & ~1)
        if g not in self._even:
            likely = any((option._grundy ^ 1) == g._grundy for option in g._options)
            other = self._plus(g, 1) if likely else g
            self._even[g] = other if other._birthday < g._birthday else g
        return self._even[g]

    def _with_heap(self, g: MisereValue) -> Spelling | None:
        """`g` as an option plus or minus an even heap, which their Grundy values determine."""
        if g._largest_heap > _LARGEST_HEAP_ADDED:
            return None
        sizes = {option: option._grundy ^ g._grundy for option in g._options}
        for option, size in sorted(sizes.items(), key=lambda item: item[1]):
            if size % 2 or size > _LARGEST_HEAP_ADDED:
                continue
            if self._plus(option, 1) not in sizes:
                continue
            if self._plus(option, size) is g:
                return Spelling((option,), _heap(size))
            if self._plus(g, size) is option:
                return Spelling((option,), f"-{_heap(size)}")
        return None

    def _order(self, g: MisereValue) -> tuple[bool, tuple[int, ...], int]:
        """Heaps come first, and g + 1 comes straight after g."""
        return g._heap is None, self._even_part(g)._rank, g._birthday

    def spell(self, root: MisereValue, name_of: Callable[[MisereValue], str | None]) -> str:
        """The text of a form that has been laid out. Parts with a name are written by it."""
        pieces: list[str] = []
        stack: list[MisereValue | str] = [root]
        while stack:
            item = stack.pop()
            if isinstance(item, str):
                pieces.append(item)
                continue
            checkpoint()
            base, subscripts = item, []
            while (name := None if base is root else name_of(base)) is None and base._heap is None:
                parts, subscript = self._spellings[base]
                if not subscript:
                    break
                base = parts[0]
                subscripts.append(subscript)
            stack.append(_subscript(subscripts[::-1]))
            if name is not None:
                pieces.append(name if subscripts else f"{name} ")
            elif base._heap is not None:
                pieces.append(_heap(base._heap))
            elif base is root:
                stack.extend(parts[::-1])
            else:
                stack.extend([")", *parts[::-1], "("])
        return f"*[{''.join(pieces).rstrip()}]"


def _subscript(steps: list[str]) -> str:
    """Sharps alone need no brackets. An even heap and then 1 are one odd heap."""
    merged: list[str] = []
    for step in steps:
        if step == "1" and merged and merged[-1] in ("2", "4", "6", "8"):
            merged[-1] = str(int(merged[-1]) + 1)
        else:
            merged.append(step)
    written = "".join(merged)
    return f"[{written}]" if written.strip("#") else written
