"""The `at` object that a rule is given, and `each`, in plain Python on boards of any size.

A set of cells is an integer, so `&`, `|`, `^` and `~` work on it, and one cell is a set of one.
No method gives a cell that is not there, so a rule cannot tell a hole from the edge of the board.

The methods that are built from others are compiled just as they stand here, so they must stay
within what Numba accepts. `rulesets/compiled/` holds the twins of the rest.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal, NamedTuple, TypeAlias

from cgt.base.errors import RulesError
from cgt.base.words import quote
from cgt.rulesets.geometry import Edges, Geometry, Position

Verb: TypeAlias = Literal["moved", "placed", "cleared", "blocked", "promoted", "added"]

_NEEDS = {
    **dict.fromkeys(("ends", "edges"), "on='edges'"),
    **dict.fromkeys(("scored", "conceded"), "scoring=True"),
    "again": "scoring=True, a goal, or stuck='loss'",
    "kind": "the letters of each further kind of piece, as in kinds=['kq'],",
    **dict.fromkeys(("count", "occupied", "added"), "the greatest count, as in counts=48,"),
    **dict.fromkeys(("hand", "their_hand", "spent"), "the pieces in hand, as in hand=9,"),
}


def each(cells: int) -> Iterator[int]:
    """The cells of a set, one at a time, each as a set of one.

    >>> list(each(0b1010))
    [2, 8]
    """
    if not isinstance(cells, int):
        raise RulesError(f"cgt.each takes a set of cells, not {quote(repr(cells))}.")
    if cells < 0:
        raise endless("cgt.each")
    while cells:
        cell = cells & -cells
        yield cell
        cells ^= cell


def endless(name: str) -> RulesError:
    """The error for a negative set of cells."""
    return RulesError(f"{name} was given endless cells. Write at.cells & ~x in place of ~x.")


def undeclared(name: str) -> RulesError:
    """The error for a part of `at` that the rule has not asked `board_game` for."""
    return RulesError(f"at.{name} needs {_NEEDS[name]} in @cgt.board_game(...).")


class Action(NamedTuple):
    """One link of a chain such as `at.moved(a, b).blocked(c)`, from which a move is named."""

    verb: Verb
    cells: int
    start: int = 0
    """Where a piece that `moved` came from."""


class At:
    """A position as the player to move sees it. Nothing changes it: methods return a new one.

    >>> from cgt.rulesets.geometry import Grid
    >>> at = At.of(Position(Grid(1, 4), left=0b0001, right=0b0010, empty=0b1100), side=0)
    >>> target = at.beside(at.mine) & at.theirs
    >>> at.moved(at.mine, target).position
    Position(geometry=Grid(rows=1, columns=4), left=2, right=0, empty=13)
    """

    __slots__ = ("actions", "empty", "geometry", "mine", "side", "theirs")

    def __init__(
        self,
        geometry: Geometry,
        side: int,
        mine: int,
        theirs: int,
        empty: int,
        actions: tuple[Action, ...] = (),
    ) -> None:
        self.geometry = geometry
        self.side = side
        """0 if Left moves, 1 if Right does. It is always 0 in an impartial rule."""
        self.mine = mine
        """The mover's pieces."""
        self.theirs = theirs
        """The opponent's pieces."""
        self.empty = empty
        """The empty cells."""
        self.actions = actions
        """What has been done since the rule was called, in order."""

    @staticmethod
    def of(position: Position, side: int) -> At:
        """A position from one side."""
        geometry, left, right, empty = position
        mine, theirs = (right, left) if side else (left, right)
        return At(geometry, side, mine, theirs, empty)

    @property
    def position(self) -> Position:
        """The position, as plain data."""
        left, right = (self.theirs, self.mine) if self.side else (self.mine, self.theirs)
        return Position(self.geometry, left, right, self.empty)

    @property
    def cells(self) -> int:
        """Every cell that is there, empty or not."""
        return self.mine | self.theirs | self.empty

    def beside(self, cells: int) -> int:
        """Their neighbours: across and down on a grid, along a border on a map or a graph."""
        if cells < 0:
            raise endless("at.beside")
        there = self.mine | self.theirs | self.empty
        return self.geometry.beside(cells & self.geometry.all) & there

    def step(self, cells: int, down: int, right: int) -> int:
        """The cells shifted, on a board with directions. Those that land on no cell vanish."""
        if cells < 0:
            raise endless("at.step")
        return self.geometry.step(cells, down, right) & (self.mine | self.theirs | self.empty)

    def ray(self, start: int, down: int, right: int, through: int) -> int:
        """The cells reached from `start` by repeating a step, for as long as it lands in `through`.

        A queen's moves to the east are `at.ray(queen, 0, 1, at.empty)`.
        """
        found = ahead = self.step(start, down, right) & through
        while ahead:
            ahead = self.step(ahead, down, right) & through & ~found
            found |= ahead
        return found

    def group(self, start: int, through: int) -> int:
        """The cells of `start`, and all that are joined to them by neighbours in `through`.

        A stone's group in Go is `at.group(stone, at.mine)`.
        """
        found = ahead = start & self.cells
        while ahead:
            ahead = self.beside(ahead) & through & ~found
            found |= ahead
        return found

    def ends(self, edges: int) -> int:
        """With `on="edges"`: the set of the vertices at the ends of those edges."""
        if not isinstance(self.geometry, Edges):
            raise undeclared("ends")
        if edges < 0:
            raise endless("at.ends")
        return self.geometry.ends(edges & self.geometry.all)

    def edges(self, vertices: int) -> int:
        """With `on="edges"`: the edges that have an end among those vertices."""
        if not isinstance(self.geometry, Edges):
            raise undeclared("edges")
        return self.geometry.edges(vertices) & (self.mine | self.theirs | self.empty)

    def moved(self, start: int, end: int) -> At:
        """The position after the mover's piece goes there, replacing whatever stood there."""
        mine, theirs = (self.mine & ~start) | end, self.theirs & ~(start | end)
        return self._after(mine, theirs, (self.empty | start) & ~end, "moved", end, start)

    def placed(self, cells: int) -> At:
        """The position after those cells become the mover's."""
        mine, theirs = self.mine | cells, self.theirs & ~cells
        return self._after(mine, theirs, self.empty & ~cells, "placed", cells, 0)

    def placed_for(self, side: int, cells: int) -> At:
        """The position after those cells become Left's (0) or Right's (1), whoever is moving.

        Use `1 - at.side` for the opponent, and always 0 for stones that belong to nobody.
        """
        if side == self.side:
            return self.placed(cells)
        if side != 1 - self.side:
            raise RulesError("at.placed_for takes 0 for Left or 1 for Right, and then the cells.")
        mine, theirs = self.mine & ~cells, self.theirs | cells
        return self._after(mine, theirs, self.empty & ~cells, "placed", cells, 0)

    def cleared(self, cells: int) -> At:
        """The position after those cells become empty."""
        mine, theirs = self.mine & ~cells, self.theirs & ~cells
        return self._after(mine, theirs, self.empty | cells, "cleared", cells, 0)

    def blocked(self, cells: int) -> At:
        """The position after those cells become no cells. `at.blocked(~part)` keeps a part."""
        mine, theirs = self.mine & ~cells, self.theirs & ~cells
        return self._after(mine, theirs, self.empty & ~cells, "blocked", cells & self.cells, 0)

    # The rest need a choice in `board_game`, which then gives the rule a `stock.FullAt`.

    def scored(self, points: int) -> At:
        """With `scoring`: the same position, and the move earns so many more points."""
        raise undeclared("scored")

    def conceded(self, points: int) -> At:
        """With `scoring`: the same position, and the move gives the opponent so many points."""
        raise undeclared("conceded")

    def again(self) -> At:
        """The same position, and the mover then has another turn."""
        raise undeclared("again")

    def kind(self, kind: int) -> int:
        """With `kinds`: both players' pieces of one kind. Kind 0 is the usual piece."""
        raise undeclared("kind")

    def promoted(self, cells: int, kind: int = 1) -> At:
        """With `kinds`: the position after the pieces on those cells become that kind."""
        raise undeclared("kind")

    def count(self, cells: int) -> int:
        """With `counts`: the sum of the counts on those cells."""
        raise undeclared("count")

    @property
    def occupied(self) -> int:
        """With `counts`: the cells whose count is not 0."""
        raise undeclared("occupied")

    def added(self, cells: int, number: int = 1) -> At:
        """With `counts`: the position after each of those counts grows, or falls if negative."""
        raise undeclared("added")

    @property
    def hand(self) -> int:
        """With `hand`: how many pieces the mover has in hand."""
        raise undeclared("hand")

    @property
    def their_hand(self) -> int:
        """With `hand`: how many pieces the opponent has in hand."""
        raise undeclared("their_hand")

    def spent(self, number: int = 1) -> At:
        """With `hand`: the position with so many fewer in the mover's hand, or more if negative."""
        raise undeclared("spent")

    def _after(self, mine: int, theirs: int, empty: int, verb: Verb, cells: int, start: int) -> At:
        actions = (*self.actions, Action(verb, cells, start))
        return At(self.geometry, self.side, mine, theirs, empty, actions)
