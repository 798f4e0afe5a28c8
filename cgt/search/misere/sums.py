"""Misère sums: tame ones by their genus, and wild ones by a search of their simplified parts."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable, Iterator
from typing import Any

from cgt.base.limits import checkpoint
from cgt.model.claims import parts_of, position_key
from cgt.model.impartial import ImpartialGame
from cgt.search.core import evaluate
from cgt.search.misere.parts import Parts, Total
from cgt.values.misere import Genus, MisereValue, genus

_HEAD_START = 2000  # moves that are looked at before the plain search begins
_TURN = 64  # moves that each search looks at in its turn
_SUM_MOVES_PER_MOVE = 16  # a move in a sum of parts is far cheaper than a move by the rules
_LARGEST_LISTED_HEAP = 256


class MisereSearch:
    """What is known of some impartial games in misère play. It stays right after a limit.

    >>> import cgt
    >>> search, kayles = MisereSearch(), cgt.Octal("0.77", 5)
    >>> search.form(kayles), search.genus(kayles), search.wins(kayles + kayles)
    (*[2[2]321], 4^146, True)
    """

    def __init__(self) -> None:
        self._parts = Parts()
        self._wins: dict[Total, bool] = {}
        self._plain_wins: dict[Any, bool] = {}
        self._genera: dict[Total, Genus] = {}
        self._credit: float = _HEAD_START
        self.method = "the genus"
        """The costliest method that `wins` has needed, as it reads after "by"."""

    def __len__(self) -> int:
        return len(self._parts.of_position) + len(self._wins) + len(self._plain_wins)

    def form(self, position: ImpartialGame) -> MisereValue:
        """The misère canonical form."""
        return self._parts.form(self._parts.read(position))

    def genus(self, position: ImpartialGame) -> Genus:
        """The genus. It needs no canonical form of a large sum."""
        rest, ones, twos = _without_small_heaps(self._parts.read(position))
        return genus.beside(evaluate(rest, self._genus, self._genera, _itself), ones, twos)

    def _genus(self, total: Total) -> Generator[Total, Genus, Genus]:
        tame = self._parts.tame(total)
        if tame is not None:
            return tame.genus
        found = set()
        for option in self._parts.moves(total):
            rest, ones, twos = _without_small_heaps(option)
            found.add(((yield rest), ones, twos))
        return genus.from_options(genus.beside(*each) for each in found)

    def wins(self, position: ImpartialGame) -> bool:
        """Whether the player to move wins.

        To simplify a part takes all of its positions, where the plain search may need only a
        few. So the two take turns, move for move, and the first to finish answers.
        """
        plain = _plain_search(position, self._plain_wins)

        def tick(cost: float = 1) -> None:
            self._credit -= cost
            if self._credit < 0:
                self._credit = _TURN
                checkpoint()
                for _ in range(_TURN):
                    if (result := next(plain)) is not None:
                        raise _Settled(result)

        try:
            return self._total_wins(self._parts.read(position, tick), tick)
        except _Settled as settled:
            self.method = "search"
            return settled.wins

    def _total_wins(self, root: Total, tick: Callable[[float], None]) -> bool:
        parts = self._parts

        def visit(total: Total) -> Generator[Total, bool, bool]:
            for option in self._promising_first(total):
                tick(1 / _SUM_MOVES_PER_MOVE)
                tame = parts.tame(option)
                if not (tame.misere if tame else (yield option)):
                    return True
            return False  # a wild game has a move

        if tame := parts.tame(root):
            return tame.misere != 0
        if self.method != "search":
            self.method = "misère canonical forms"
        return evaluate(root, visit, self._wins, _itself)

    def _promising_first(self, total: Total) -> Iterable[Total]:
        """Most misère losses are losses in normal play too, or nearly."""
        moves = self._parts.moves(total)
        if total[-1] > _LARGEST_LISTED_HEAP:
            return moves
        return sorted(moves, key=lambda o: (self._wins.get(o) is not False, self._parts.grundy(o)))

    def losing_heap(self, position: ImpartialGame) -> int | None:
        """The one Nim heap beside which the player to move loses, if the genus gives it at once.

        That is so if each component has been simplified already, and is tame.
        """
        known = self._parts.of_position
        if any(position_key(component) not in known for component in parts_of(position)):
            return None
        tame = self._parts.tame(self._parts.read(position))
        return None if tame is None else tame.misere


class _Settled(Exception):
    """The plain search finished first."""

    def __init__(self, wins: bool) -> None:
        self.wins = wins


def _plain_search(root: ImpartialGame, known: dict[Any, bool]) -> Iterator[bool | None]:
    """Search a position whole. Yields None for each move looked at, and at last who wins.

    `evaluate` cannot pause. A cycle is left for the other search to report.
    """
    stack = [(position_key(root), iter(root.options()))]
    last: bool | None = None  # who wins the option just looked at; None before the first
    while stack:
        key, options = stack[-1]
        move = None if last is False else next(options, None)
        if move is None:
            last = known[key] = not last
            stack.pop()
            continue
        yield None
        key = position_key(move[1])
        last = known.get(key)
        if last is None:
            stack.append((key, iter(move[1].options())))
    yield last


def _itself(total: Total) -> Total:
    return total


def _without_small_heaps(total: Total) -> tuple[Total, int, int]:
    """The rest of a sum, and how many heaps of 1 and of 2 it has."""
    return tuple(part for part in total if part not in (1, 2)), total.count(1), total.count(2)
