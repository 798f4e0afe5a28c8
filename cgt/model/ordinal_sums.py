"""Ordinal sums of positions: G : H is G + H, except that a move in G removes H."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from cgt.base.errors import InputError
from cgt.base.words import quote
from cgt.model.impartial import ImpartialGame
from cgt.model.partizan import LEFT, PartizanGame
from cgt.model.sums import PartizanSum, PartMove, Sum, ValueGame, value_game
from cgt.model.titles import title_of
from cgt.values import value

_BASE = 1  # Its number as a part of the sum. The branch is part 2.


def ordinal_sum(base: Any, branch: Any) -> ImpartialGame | PartizanGame:
    """The position `base` : `branch`, in which a move in the base removes the branch.

    Each is an impartial or partizan position, a value or a number. Moves are written as in a sum:
    `1:move` in the base and `2:move` in the branch. The base is taken as it stands, and not in
    canonical form, which matters: here two bases that are both worth 0 give different games.

    >>> import cgt
    >>> cgt.solve(cgt.ordinal_sum(cgt.Nim(0), 1), ask="value").value
    1
    >>> cgt.solve(cgt.ordinal_sum(cgt.Nim(1, 1), 1), ask="value").value
    ^

    Reference: Siegel, *Combinatorial Game Theory*, section II.4.
    """
    parts = _position(base), _position(branch)
    if isinstance(parts[0], ImpartialGame) and isinstance(parts[1], ImpartialGame):
        return OrdinalSum(parts[0], parts[1])
    turns = (part.turn for part in (base, branch) if isinstance(part, PartizanGame))
    return PartizanOrdinalSum(*parts, next(turns, LEFT))


def _position(part: Any) -> ImpartialGame | PartizanGame:
    if isinstance(part, ImpartialGame | PartizanGame):
        return part
    if (bare := value_game(part)) is not None:
        return bare
    raise InputError(
        f"{quote(repr(part))} cannot be part of an ordinal sum. Give an impartial or partizan "
        "position, a number, or a value such as cgt.value('^')."
    )


@dataclass(frozen=True, slots=True, repr=False)
class OrdinalSum(ImpartialGame):
    """An ordinal sum of impartial games."""

    base: ImpartialGame
    branch: ImpartialGame

    @property
    def loopy(self) -> bool:
        return self.base.loopy or self.branch.loopy

    def options(self) -> Iterator[tuple[PartMove, ImpartialGame]]:
        for move, after in Sum((self.base, self.branch)).options():
            yield move, self._after(move, after)

    def step(self, text: str) -> tuple[PartMove, Any]:
        move, after = Sum((self.base, self.branch)).step(text)
        return move, self._after(move, after)

    @staticmethod
    def _after(move: PartMove, plain: Sum) -> ImpartialGame:
        base, branch = plain.parts
        return base if move.part == _BASE else OrdinalSum(base, branch)

    def __repr__(self) -> str:
        return f"ordinal_sum({self.base!r}, {self.branch!r})"

    def __str__(self) -> str:
        return f"({title_of(self.base)}) : ({title_of(self.branch)})"


@dataclass(frozen=True, slots=True, repr=False)
class PartizanOrdinalSum(PartizanGame):
    """An ordinal sum with a partizan part. It says whose turn it is; its parts' are Left's."""

    base: ImpartialGame | PartizanGame
    branch: ImpartialGame | PartizanGame
    turn: int = LEFT

    def __post_init__(self) -> None:
        base, branch = self._plain().parts
        object.__setattr__(self, "base", base)
        object.__setattr__(self, "branch", branch)

    def _plain(self) -> PartizanSum:
        return PartizanSum((self.base, self.branch), self.turn)

    @property
    def players(self) -> tuple[str, str]:  # type: ignore[override]
        """The players' names, as in the sum of the two parts."""
        return self._plain().players

    @property
    def loopy(self) -> bool:
        return self.base.loopy or self.branch.loopy

    def options_for(self, side: int) -> Iterator[tuple[PartMove, PartizanGame]]:
        for move, after in self._plain().options_for(side):
            yield move, self._after(move, after)

    def step(self, text: str) -> tuple[PartMove, Any]:
        move, after = self._plain().step(text)
        return move, self._after(move, after)

    @staticmethod
    def _after(move: PartMove, plain: PartizanSum) -> PartizanGame:
        base, branch = plain.parts
        if move.part != _BASE:
            return PartizanOrdinalSum(base, branch, plain.turn)
        if isinstance(base, PartizanGame) and not isinstance(base, ValueGame):
            return base.with_turn(plain.turn)
        # An empty branch keeps the turn for an impartial base, and makes a bare value a position.
        return PartizanOrdinalSum(base, ValueGame(value(0)), plain.turn)

    def __repr__(self) -> str:
        side = "left" if self.turn == LEFT else "right"
        return f"ordinal_sum({self.base!r}, {self.branch!r}).with_turn({side!r})"

    def __str__(self) -> str:
        return f"({title_of(self.base)}) : ({title_of(self.branch)})"
