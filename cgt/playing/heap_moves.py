"""Words for the moves of an own game of heaps.

A rule that names no move calls each by the position that it leaves. "15" then means that 15 are
left, which nobody would guess.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from cgt.base.words import listing
from cgt.model.functions import FunctionPosition
from cgt.model.game import Game, Move
from cgt.model.heap_numbers import is_heaps, numbers_of
from cgt.model.sums import Sum, rules_of, summands


class HeapChange(NamedTuple):
    """The heaps that a move changes, and what it leaves of them."""

    before: list[int]
    after: list[int]

    def told(self) -> str:
        """As it reads after a player's name."""
        taken = sum(self.before) - sum(self.after)
        before, after = listing(self.before, "and"), listing(self.after, "and") or "none"
        if len(self.before) > 1 or taken < 0:
            return f"changed {before} to {after}."
        if not taken:
            return f"split {before} into {after}."
        return f"took {taken:,} from {before}, leaving {after}."

    def label(self) -> str:
        before, after = (" + ".join(map(str, heaps)) or "0" for heaps in self)
        return f"{before} → {after}"


def single_heaps(position: Game) -> list[tuple[int, int]] | None:
    """Of a heap of a decorated rule, or a sum of that rule's heaps: each part's index and size.

    Empty heaps that have no move are left out. Any other position gives None.
    """
    if not isinstance(position, Sum | FunctionPosition) or len(rules_of(position)) != 1:
        return None
    heaps = []
    for index, part in enumerate(summands(position)):
        if not _is_drawn_as_heaps(part) or len(numbers := numbers_of(part)) != 1:
            return None
        if (size := numbers[0][1]) or not part.is_over:
            heaps.append((index, size))
    return heaps


def heap_change(before: Game, move: Move, after: Game) -> HeapChange | None:
    """What a move does to the heaps; None if it has a name of its own, or the game is not heaps."""
    if isinstance(before, Sum) and isinstance(after, Sum):
        if single_heaps(before) is None:
            return None
        return heap_change(before.parts[move.part - 1], move.move, after.parts[move.part - 1])
    if not _is_drawn_as_heaps(before) or move not in (getattr(after, "state", None), repr(after)):
        return None
    old = [size for _, size in numbers_of(before)]
    if len(old) == 1 and (heaps := single_heaps(after)) is not None:
        return HeapChange(old, sorted(size for _, size in heaps if size))
    new = [size for _, size in numbers_of(after)]
    if not new:
        return None
    changed = [pair for pair in zip(old, new, strict=False) if pair[0] != pair[1]]
    if len(old) == len(new) and len(changed) == 1:
        return HeapChange([changed[0][0]], [changed[0][1]])
    return HeapChange(old, new)


def index_of_heap(position: Game, move: Move) -> int:
    """The index, as in `single_heaps`, of the heap in which a move is made. Sums may be nested."""
    if not isinstance(position, Sum):
        return 0
    earlier = sum(len(list(summands(part))) for part in position.parts[: move.part - 1])
    return earlier + index_of_heap(position.parts[move.part - 1], move.move)


def heap_label(position: Game, move: Move) -> str | None:
    """A move such as "12 → 2 + 9"; None if the game has a better name for it."""
    if not (_is_drawn_as_heaps(position) or single_heaps(position)):
        return None
    change = heap_change(position, *position.read(move))
    return change.label() if change else None


def heap_labels(position: Game, moves: Iterable[Move]) -> list[str] | None:
    """Their labels, each once; None unless every move has one."""
    labels = dict.fromkeys(heap_label(position, move) for move in moves)
    return None if None in labels else [label for label in labels if label] or None


def unlabelled(position: Game, move: Move) -> Move:
    """The move whose label was typed, with "->" for the arrow if need be; else `move` itself."""
    if not isinstance(move, str) or "→" not in (typed := _squeezed(move)):
        return move
    if not (_is_drawn_as_heaps(position) or single_heaps(position)):
        return move
    for own, option in position.options():
        if (change := heap_change(position, own, option)) and _squeezed(change.label()) == typed:
            return own
    return move


def _squeezed(label: str) -> str:
    return "".join(label.split()).replace("->", "→")


def _is_drawn_as_heaps(position: Game) -> bool:
    is_bare_rule = isinstance(position, FunctionPosition) and position.rule.picture is None
    return is_bare_rule and is_heaps(position)
