"""`same_game`: whether two positions are one game in disguise."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, field

from cgt.base.errors import InputError
from cgt.base.limits import limits
from cgt.base.words import count, listing, printable
from cgt.model.game import Game, Move
from cgt.model.kinds import kind_of
from cgt.model.partizan import LEFT, PartizanGame
from cgt.research.disguises.dictionary import Dictionary
from cgt.research.disguises.trees import Tree
from cgt.solving import checked_position


@dataclass(frozen=True, repr=False)
class Disguise:
    """What `same_game` found. It is true if the games are the same."""

    same: bool
    moves: dict[Move, Move]
    """The second game's move for each of the first's; empty if they differ."""
    throughout: bool
    """Whether `moves` holds for the whole game. If not, it is for the first move only."""
    message: str
    _trees: tuple[Tree, Tree] = field(compare=False)

    def translate(self, *moves: Move) -> list[Move]:
        """The moves of the second game that match these moves of the first, played in turn."""
        if not self.same:
            raise InputError("The games are not the same, so their moves do not correspond.")
        first, second = self._trees
        position, here, there, found = first.start, 0, 0, []
        for given in moves:
            move, after = position.read(given)
            side, here = first.option(here, position, move, after)
            options = second.options[there]
            if self.throughout:
                twin = self.moves[move]
            else:
                twin = second.move_to(there, side, first.forms[here])
            position, there = after, options[twin][side]
            found.append(twin)
        return found

    def __bool__(self) -> bool:
        return self.same

    def __repr__(self) -> str:
        return printable(self.message)


def same_game(
    first: Game, second: Game, *, most: int = 1_000_000, time_limit: float | None = None
) -> Disguise:
    """Whether two positions have the same game tree, and the dictionary between their moves.

    They do if each move in either is matched by one in the other that leads to the same game
    again, down to endings with the same result. That is far more than having the same value.
    Every position is visited; more than `most` is an error. Raises `LimitReached` at the limit.

    >>> import cgt
    >>> found = cgt.same_game(cgt.Rook("C2"), cgt.Nim(2, 1))
    >>> found.same, found.translate("A2", "A1")
    (True, [2->0, 1->0])
    >>> bool(cgt.same_game(cgt.Rook("C2"), cgt.Queen("C2")))
    False
    """
    positions = checked_position(first), checked_position(second)
    if any(kind_of(position).is_hidden for position in positions):
        raise InputError("A game with hidden ships has no game tree to compare.")
    sided = [isinstance(position, PartizanGame) for position in positions]
    both = any(sided) and all(kind_of(p).last_move_wins for p in positions)
    forms: dict[Hashable, int] = {}
    with limits(time_limit):
        one = Tree(first, forms, most, LEFT if both else None)
        # The players to move are matched first; then the same players, whoever is to move.
        sides = [int(first.mover != second.mover), int(first.mover == second.mover)]
        for side in sides[: 1 + all(sided)] if both else [None]:
            other = Tree(second, forms, most, side)
            if one.forms[0] == other.forms[0]:
                return _described(one, other, all(sided))
    return Disguise(False, {}, False, _difference(one, other), (one, other))


def _described(one: Tree, other: Tree, sided: bool) -> Disguise:
    found = Dictionary(one, other).find()
    moves = found or {}
    if found is None:
        for move, sides in one.options[0].items():
            side = (
                one.start.mover if one.left is not None and one.start.mover in sides else min(sides)
            )
            moves[move] = other.move_to(0, side, one.forms[sides[side]])
    lines = [f"{one.start} and {other.start} are the same game."]
    if sided:
        twin = other.start.players[other.left or LEFT]
        lines.append(f"{one.start.players[LEFT]} in the first is {twin} in the second.")
    pairs = listing((f"{move} = {twin}" for move, twin in moves.items()), "and", most=30)
    if found is None:
        lines.append(f"First moves: {pairs}.")
        lines.append("No one dictionary was found for all later moves; `translate` follows a game.")
    elif found:
        lines.append(f"Moves, in every position: {pairs}.")
    lines.append(f"Proved by comparing all their {len(one.forms) + len(other.forms):,} positions.")
    return Disguise(True, moves, found is not None, printable("\n".join(lines)), (one, other))


def _difference(one: Tree, other: Tree) -> str:
    start = f"{one.start} and {other.start} are different games"
    if one.lengths[0] != other.lengths[0]:
        longest = count(one.lengths[0], "move")
        return f"{start}: the first can last {longest}, and the second {other.lengths[0]:,}."
    for tree, rival, name in ((one, other, "first"), (other, one, "second")):
        theirs = {
            (s, rival.forms[to]) for sides in rival.options[0].values() for s, to in sides.items()
        }
        for move, sides in tree.options[0].items():
            if any((side, tree.forms[to]) not in theirs for side, to in sides.items()):
                return printable(f"{start}: nothing matches the move {move} in the {name}.")
    return f"{start}: both are over, with different results."
