"""Why a position of Pipelayer is won: Gross's pairing at the start, two trees later on."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import cast

from cgt.base.words import listing, sentence
from cgt.boards.cells import cell_name, read_cell
from cgt.games.pipelayer.rules import BLUE, Line, Pipelayer
from cgt.games.pipelayer.solver.forests import Partition
from cgt.games.pipelayer.solver.lehman import Network
from cgt.model.game import Game, Move
from cgt.model.hooks import Reasons
from cgt.model.solution import Solution
from cgt.model.working import Argued
from cgt.reasons.arguments import Argument, ForcedLine, Pairing, Pairs, Shade, TwoThreats
from cgt.reasons.players import does, sides_of

Trees = tuple[list[Line], list[Line]]

_SIDES = ("the left side and the right", "the top and the bottom")
_MOST_NAMED = 5  # lines of a tree
_MOST_COMPARED = 12  # winning moves, for the one with the smallest trees
_LARGEST_COMPARED = 8


def pairing(size: int, player: int = BLUE) -> list[tuple[str, str]]:
    """Every line but a1, in pairs such that a1 and one line of each pair link a player's sides.

    Red's pairs are Blue's, mirrored in the diagonal through a1.

    >>> pairing(2)
    [('a3', 'b2'), ('c3', 'c1')]
    """
    pairs = []
    for row in range(0, 2 * size, 2):
        for column in range(0, 2 * size, 2):
            down, right = (-1, 1) if column < row else (-2, 0) if column == row else (1, -1)
            if (row, column) != (0, 0) and column != row + 2:
                one, other = (row, column), (row + down, column + right)
                if player != BLUE:
                    one, other = one[::-1], other[::-1]
                pairs.append((cell_name(*one), cell_name(*other)))
    return pairs


def words(position: Pipelayer, moves: list[str]) -> str:
    if len(moves) > 3 and len(moves) == len(position.free()):
        return f"all {len(moves)} free lines"
    return listing(sorted(moves, key=lambda name: read_cell(name) or ()), most=len(moves))


def reason(solution: Solution) -> Argument | str:
    position = cast(Pipelayer, solution.position)
    if (done := position.winner()) is not None:
        chain = _names(position.chain(done))
        return f"{position.players[done]} has linked {_SIDES[done]}, by {chain}."
    argued = solution.working.get(Argued)
    winning = argued.winning if argued else solution.best_moves or []
    openings: list[str | None] = [
        *winning[: _MOST_COMPARED if position.size <= _LARGEST_COMPARED else 1]
    ]
    if "a1" in winning and not position.blue | position.red:
        openings = ["a1"]
    lead = "Every move wins. Say you draw" if len(winning) == len(position.free()) > 1 else "Draw"
    found = []
    for opening in openings or [None]:
        lost = position if opening is None else position.play(opening)
        start, winner = "" if opening is None else f"{lead} {opening}. ", 1 - lost.turn
        if lost.is_over:
            text = f"{start}That links {_SIDES[winner]}."
            return ForcedLine(text=text, opening=opening, line=(opening,))
        if _names(lost.drawn(winner)) == "a1" and not lost.drawn(lost.turn):
            return _by_pairing(solution, start, opening, winner)
        trees = Network(lost, winner).trees()
        assert trees is not None  # by Lehman's theorem, since this player wins moving second
        found.append((lost, start, opening, trees))
    return _by_trees(solution, *min(found, key=lambda entry: len(entry[3][0])))


def _by_pairing(solution: Solution, start: str, opening: str | None, player: int) -> Pairing:
    pairs = pairing(cast(Pipelayer, solution.position).size, player)
    winner, loser = sides_of(solution)
    mirrored = "" if player == BLUE else " Red's pairs are these, mirrored in that diagonal."
    examples = listing((f"{one} with {other}" for one, other in pairs[:3]), "and")
    return Pairing(
        text=f"{start}The other lines fall into pairs, as in the picture: {examples}"
        f"{', and so on' if pairs[3:] else ''}.\nWhen {does(loser, 'cross')} one line of a pair, "
        f"{does(winner, 'draw')} the other. With a1, one line from every pair always links "
        f"{_SIDES[player]}.",
        marks=(Pairs(tuple(pairs), "pairs of lines", joined=True),),
        detail="This is Oliver Gross's strategy. To find the pairs, look at Blue's across lines. "
        "One on the diagonal from a1 goes with the across line above it (c3/c1). One below the "
        "diagonal goes with the line up and to its right (a3/b2). Each one left over goes with "
        f"the line down and to its left (e1/d2).{mirrored}",
        upshot="WINNER can pair up the lines, and draw the partner of each that is crossed",
        opening=opening,
        partners=dict(pairs) | {other: one for one, other in pairs},
    )


def _by_trees(
    solution: Solution, lost: Pipelayer, start: str, opening: str | None, trees: Trees
) -> TwoThreats:
    (winner, loser), sides = sides_of(solution), _SIDES[1 - lost.turn]

    def strategy(position: Game, last: Move) -> Sequence[Move]:
        return [line.name for line in _mending(cast(Pipelayer, position), trees)]

    if len(trees[0]) == 1:
        either = f"either {trees[0][0].name} or {trees[1][0].name}"
        text = f"{sentence(winner)} can finish with {either}, and {loser} can block only one."
        upshot = f"WINNER can finish with {either}, and LOSER can block only one"
    else:
        cut = trees[0][0]
        menders = _mending(lost.play(cut.name), trees)
        mend = min(menders, key=lambda line: math.dist(line[1:], cut[1:]))
        which = ", shaded in the picture"
        if len(trees[0]) <= _MOST_NAMED:
            which = f": {_names(trees[0])}; and {_names(trees[1])}"
        text = (
            f"{sentence(does(winner, 'have'))} two networks of free lines{which}. They share no "
            f"line, and each would link {sides}.\nWhen {does(loser, 'cut')} one in two, "
            f"{does(winner, 'join')} it up with a line of the other: {cut.name} is answered by "
            f"{mend.name}. So neither ever breaks."
        )
        upshot = f"WINNER will have two separate ways to link {sides}, and can mend either one"
    first, second = (tuple(line.name for line in tree) for tree in trees)
    return TwoThreats(
        text=start + text,
        marks=(Shade(first, "one network"), Shade(second, "the other network", "other")),
        detail="By Lehman's theorem, these are two trees that span the same dots.\n"
        f"First tree: {_names(trees[0])}.\nSecond tree: {_names(trees[1])}.",
        upshot=upshot,
        opening=opening,
        strategy=strategy,
    )


def _mending(position: Pipelayer, trees: Trees) -> list[Line]:
    """The mover's lines that join up a tree that has been cut; any line, if neither has."""
    network = Network(position, position.turn)
    ends = dict(zip(network.lines, network.ends, strict=False))
    for tree, other in (trees, trees[::-1]):
        pieces = Partition(1 + max(map(max, network.ends)))
        for line in tree:
            if line in ends:
                pieces.join(*ends[line])
        spare = (line for line in other if line in ends)
        if joining := [line for line in spare if len(set(map(pieces.find, ends[line]))) == 2]:
            return joining
    return network.lines


def _names(lines: list[Line]) -> str:
    return listing((line.name for line in lines), "and", most=40)


REASONS = Reasons[Pipelayer](reason, moves=words, verb="draw")
