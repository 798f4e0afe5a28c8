"""The impartial version of a partizan game: either player may make either side's moves."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import Any, Self

from cgt.base.errors import AmbiguousMove, InputError
from cgt.base.words import listing, quote
from cgt.model.claims import parts_of, position_key
from cgt.model.game import Game, Move, squeezed
from cgt.model.impartial import ImpartialGame
from cgt.model.partizan import LEFT, RIGHT, PartizanGame
from cgt.model.sums import PartizanSum, Sum, ValueGame
from cgt.model.titles import title_of


@dataclass(frozen=True, slots=True, repr=False)
class EitherSide(ImpartialGame):
    """A move that both sides have, with different results, says whose it is: `Utah=Blue`."""

    partizan: PartizanGame

    @property
    def loopy(self) -> bool:
        return self.partizan.loopy

    def options(self) -> Iterator[tuple[Move, ImpartialGame]]:
        sides = [dict(self.partizan.options_for(side)) for side in (LEFT, RIGHT)]
        texts = [{str(move): _shared(after) for move, after in side.items()} for side in sides]
        for side in (LEFT, RIGHT):
            for move in sides[side]:
                after, other = texts[side][str(move)], texts[1 - side].get(str(move))
                if other is not None and other != after:
                    yield f"{move}={self.partizan.players[side]}", after
                elif other is None or side == LEFT:
                    yield move, after

    def step(self, text: str) -> tuple[Move, Self]:
        """A move may be typed in any way that its own game reads, and may always name its side."""
        game = self.partizan
        written, _, whose = text.rpartition("=")
        named = [s for s in (LEFT, RIGHT) if squeezed(whose) == squeezed(game.players[s])]
        written = written if named and written else text
        spellings: set[str] = set()
        errors: list[InputError] = []
        for side in named if written != text else (LEFT, RIGHT):
            facing = game.with_turn(side)
            try:
                move = facing.step(written)[0] if not facing.is_over else None
            except InputError as error:
                errors.append(error)
                continue
            if move is not None:
                spellings |= {str(move), f"{move}={game.players[side]}"}
        found: list[Any] = [pair for pair in self.options() if str(pair[0]) in spellings]
        if len(found) > 1:
            raise AmbiguousMove(f"{quote(text)} could mean {listing(m for m, _ in found)}.")
        if not found and errors:
            raise errors[0]
        return found[0] if found else Game.step(self, text)

    def key(self) -> Hashable:
        return position_key(self.partizan)

    def __repr__(self) -> str:
        return f"impartial_version({self.partizan!r})"

    def __str__(self) -> str:
        return f"Impartial {title_of(self.partizan)}"


@dataclass(frozen=True, slots=True, repr=False)
class EitherSideInParts(EitherSide):
    """The same, of a game that falls into parts. Searches go by whether a class has any."""

    def components(self) -> Iterator[ImpartialGame]:
        for part in parts_of(self.partizan):
            yield _shared(part)


def impartial_version(position: ImpartialGame | PartizanGame) -> ImpartialGame:
    """The position in which either player may make either side's moves.

    >>> import cgt
    >>> cgt.solve(cgt.impartial_version(cgt.Domineering(3, 4))).grundy  # which is Cram
    1
    >>> cgt.impartial_version(cgt.Snort("path:1")).moves()
    ['0=Blue', '0=Red']
    """
    if not isinstance(position, ImpartialGame | PartizanGame):
        what = (
            position
            if isinstance(position, Game)
            else quote(getattr(position, "__name__", position))
        )
        raise InputError(
            f"{what} has no impartial version. Give a position of a partizan game, one in which "
            "whoever cannot move loses, such as Clobber 3x4 or Domineering 4x4."
        )
    return _shared(position)


def _shared(position: Any) -> ImpartialGame:
    if isinstance(position, ImpartialGame):
        return position
    if isinstance(position, PartizanSum):
        return Sum(tuple(map(_shared, position.parts)))
    own: ImpartialGame | None = getattr(position, "_either_side", lambda: None)()
    if own is not None:
        return own
    splits = type(position).components is not Game.components and type(position) is not ValueGame
    return (EitherSideInParts if splits else EitherSide)(position.with_turn(LEFT))


def partizan_original(position: Game) -> PartizanGame | None:
    """The position that this is the impartial version of, if it is one."""
    found = getattr(position, "partizan", None) if isinstance(position, ImpartialGame) else None
    return found if isinstance(found, PartizanGame) else None
