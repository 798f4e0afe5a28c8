"""What Col, Snort, Domineering and Cram share: a move does nothing but rule out other moves."""

from __future__ import annotations

import functools
from abc import abstractmethod
from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from cgt.base.bits import bits
from cgt.model.game import Move
from cgt.model.impartial import ImpartialGame
from cgt.model.partizan import LEFT, RIGHT, PartizanGame

Legal = tuple[int, int]
"""The legal moves of Left and of Right, as sets of bits. If impartial: down and across."""


class Rule(NamedTuple):
    """What a game declares about its moves. Solvers and reasons know a game only by this."""

    dominoes: bool = False  # A move covers two cells, Left's down and Right's across.
    bars_mover: bool = False  # A move bars the neighbouring regions for the mover...
    bars_opponent: bool = False  # ...or for the opponent.
    impartial: bool = False  # Either player may make either side's moves.

    @property
    def is_cold(self) -> bool:
        """Whether every value is a number or a number plus star (Conway, On Numbers and Games)."""
        return self.bars_mover


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Conflicts:
    """Which moves on an empty board rule out which.

    A board is made of places: regions or cells. A move is a side and the number of a place;
    a domino has the number of its top or left cell.
    """

    neighbours: tuple[int, ...]  # of each place, as bits
    grid: tuple[int, int] | None  # rows and columns, if the places are a grid's, row by row
    ruled_out: tuple[tuple[Legal, ...], tuple[Legal, ...]]  # by side and move; includes the move
    rule: Rule

    def covered(self, side: int, move: int) -> tuple[int, ...]:
        """The places that a move takes up."""
        if self.grid is None or not self.rule.dominoes:
            return (move,)
        return move, move + (self.grid[1] if side == LEFT else 1)

    def places(self, legal: Legal) -> int:
        """The places that some legal move would take up, as bits."""
        left, right = legal
        if self.grid is None or not self.rule.dominoes:
            return left | right
        return left | (left << self.grid[1]) | right | (right << 1)

    def twins(self, places: int) -> dict[int, int]:
        """For each of these places, the earlier ones with the same neighbours among the rest."""
        seen: defaultdict[int, int] = defaultdict(int)
        twins = {}
        for place in bits(places):
            apart = self.neighbours[place] & places
            together = apart | (1 << place)
            twins[place] = seen[apart] | seen[together]
            seen[apart] |= 1 << place
            seen[together] |= 1 << place
        return twins

    def is_thin(self, legal: Legal) -> bool:
        """Whether the places in play have so few borders that they soon fall into parts."""
        places = self.places(legal)
        ends = sum((self.neighbours[place] & places).bit_count() for place in bits(places))
        return ends <= 3 * places.bit_count() or next(self.parts(legal), legal) != legal

    def ways(self, side: int) -> tuple[int, ...]:
        """The halves of `Legal` from which a player chooses: their own, or if impartial both."""
        return (LEFT, RIGHT) if self.rule.impartial else (side,)

    def greediest(self, legal: Legal, side: int) -> list[tuple[int, int]]:
        """A player's moves, by how many they leave that player more than the opponent."""

        def lead(move: tuple[int, int]) -> int:
            after = self.after(legal, *move)
            return after[side].bit_count() - after[1 - side].bit_count()

        moves = [(way, move) for way in self.ways(side) for move in bits(legal[way])]
        return sorted(moves, key=lead, reverse=True)

    def after(self, legal: Legal, side: int, move: int) -> Legal:
        """What is still legal after a move."""
        left, right = self.ruled_out[side][move]
        return legal[LEFT] & ~left, legal[RIGHT] & ~right

    def parts(self, legal: Legal) -> Iterator[Legal]:
        """The legal moves in groups, so that no move rules out one of another group."""
        left, right = legal
        while left or right:
            part = new = (left & -left, 0) if left else (0, right & -right)
            while any(new):
                a, b = part
                for side in (LEFT, RIGHT):
                    for move in bits(new[side]):
                        reach = self.ruled_out[side][move]
                        a, b = a | (reach[LEFT] & left), b | (reach[RIGHT] & right)
                new, part = (a ^ part[LEFT], b ^ part[RIGHT]), (a, b)
            yield part
            left, right = left ^ part[LEFT], right ^ part[RIGHT]

    def shape(self, legal: Legal) -> Hashable:
        """All the conflicts among the legal moves, numbered from the first place that has one.

        Equal shapes are the same game, wherever they lie.
        """
        left, right = legal
        start = next(bits(left | right), 0)
        shape = [left >> start, right >> start]
        for side in (LEFT, RIGHT):
            for move in bits(legal[side]):
                a, b = self.ruled_out[side][move]
                shape += (a & left) >> start, (b & right) >> start
        return self.rule.impartial, *shape


@functools.lru_cache(maxsize=16)
def region_conflicts(
    rule: Rule, neighbours: tuple[int, ...], grid: tuple[int, int] | None
) -> Conflicts:
    """The conflicts on a map. A move takes its region from both players."""
    lefts = []
    for region, near in enumerate(neighbours):
        own, other = near if rule.bars_mover else 0, near if rule.bars_opponent else 0
        lefts.append((own | (1 << region), other | (1 << region)))
    rights = [(other, own) for own, other in lefts]
    return Conflicts(neighbours, grid, (tuple(lefts), tuple(rights)), rule)


class Placement:
    """A position that is described by its board's conflicts and the moves that are still legal."""

    __slots__ = ()

    @property
    @abstractmethod
    def conflicts(self) -> Conflicts:
        """Which moves rule out which."""

    @property
    @abstractmethod
    def legal(self) -> Legal:
        """The moves that nothing has ruled out yet."""

    def move_at(self, side: int, move: int) -> Move:
        """A move as the rules write it."""
        return side, move

    def key(self) -> Hashable:
        return self.conflicts.shape(self.legal)

    def components(self) -> list[Any]:
        kind = ImpartialPart if isinstance(self, ImpartialGame) else PartizanPart
        return [kind(self.conflicts, part) for part in self.conflicts.parts(self.legal)]


@dataclass(frozen=True, slots=True)
class _Part(Placement):
    board: Conflicts
    remaining: Legal

    @property
    def conflicts(self) -> Conflicts:
        return self.board

    @property
    def legal(self) -> Legal:
        return self.remaining


@dataclass(frozen=True, slots=True)
class PartizanPart(_Part, PartizanGame):
    """Some of the moves of a partizan position, as a game of their own."""

    turn: int = LEFT

    def options_for(self, side: int) -> Iterator[tuple[Move, Self]]:
        for move in bits(self.remaining[side]):
            after = self.board.after(self.remaining, side, move)
            yield (side, move), type(self)(self.board, after, 1 - side)


@dataclass(frozen=True, slots=True)
class ImpartialPart(_Part, ImpartialGame):
    """Some of the moves of an impartial position, as a game of their own."""

    def options(self) -> Iterator[tuple[Move, Self]]:
        for side in (LEFT, RIGHT):
            for move in bits(self.remaining[side]):
                after = self.board.after(self.remaining, side, move)
                yield (side, move), type(self)(self.board, after)
