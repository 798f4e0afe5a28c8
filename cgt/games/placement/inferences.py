"""The inferences for certificates of games in which a move only rules out other moves.

A position is the set of moves that are still legal, as the bits of an integer: first the winner's,
then the opponent's. Each line claims a lower bound on one, from earlier claims.
`docs/certificates.md` has the proof of each inference.
"""

from __future__ import annotations

import functools
import operator
from typing import Any, NamedTuple

from cgt.base.bits import bits
from cgt.certificates.claims import (
    AT_LEAST,
    FIRST,
    System,
    Values,
    below,
    implies,
    misshapen,
    shown,
    subset,
    sum_relation,
)
from cgt.certificates.format import Fault, Line
from cgt.games.placement.rules.conflicts import Conflicts, Legal, Placement
from cgt.model.game import Game
from cgt.values import Value, value

_ZERO = value(0)
_REMEMBERED = 1 << 16


class Numbering(NamedTuple):
    """The numbers of the moves on a board. Under an impartial rule each player has them all."""

    conflicts: Conflicts
    winner: int

    @property
    def halves(self) -> list[int]:
        """The halves of `Legal` in the order of their numbers, the winner's first."""
        return [*self.conflicts.ways(self.winner), *self.conflicts.ways(1 - self.winner)]

    def moves(self, legal: Legal) -> int:
        places = len(self.conflicts.neighbours)
        return sum(legal[half] << (index * places) for index, half in enumerate(self.halves))

    @property
    def own(self) -> int:
        """Every number that can be a move of the winner's."""
        return (1 << (len(self.conflicts.neighbours) * len(self.halves) // 2)) - 1

    def rivals(self) -> list[int]:
        """For each move, those that it rules out, itself among them."""
        return [self.moves(out) for half in self.halves for out in self.conflicts.ruled_out[half]]


class Claim(NamedTuple):
    moves: int
    relation: str
    bound: Value


class Placements(System):
    """Bounds on sets of moves, from the smallest upwards."""

    name = "placement"

    def __init__(self, start: Game, result: str, misere: bool) -> None:
        if not isinstance(start, Placement) or misere or result == "draw":
            raise Fault("bounds prove only a win or a loss, where whoever cannot move loses.")
        numbering = Numbering(start.conflicts, start.mover if result == "win" else 1 - start.mover)
        self._rivals, self._own = numbering.rivals(), numbering.own
        relation = FIRST if result == "win" else AT_LEAST
        self._goal = Claim(numbering.moves(start.legal), relation, _ZERO)
        self._values = Values()
        self._moves: list[int] = []  # of each claim: two lists take less memory than one of records
        self._bounds: list[tuple[str, Value]] = []
        self._shared: dict[tuple[str, int], tuple[str, Value]] = {}
        self._reach = functools.lru_cache(_REMEMBERED)(self._reach_of)

    def read(self, line: Line) -> None:
        match line:
            case [inference, moves, ">=" | "|>" as relation, bound, *reasons]:
                moves = subset(moves, self._goal.moves, "moves")
                claim = Claim(moves, relation, self._values[bound])
            case ["value", list(lefts), list(rights)]:
                return self._values.define(lefts, rights)
            case _:
                raise misshapen(line, self.name)
        match inference, *reasons:
            case "sum", list(parts), list(spares):
                self._sum(claim, parts, spares)
            case "count", kept:
                self._count(claim, subset(kept, moves & self._own, "moves"))
            case "symmetry", source, list(images):
                self._symmetry(claim, source, images)
            case "answers", list(answers) if relation == AT_LEAST:
                self._answers(claim, answers, self._values.left_options(bound))
            case "move", move, earlier if relation == FIRST:
                after = moves & ~self._rivals[self._move(move, moves & self._own)]
                self._require(earlier, Claim(after, AT_LEAST, claim.bound))
            case "mirror", list(replies):
                self._mirror(claim, replies)
            case _:
                raise misshapen(line, self.name)
        self._moves.append(moves)
        self._bounds.append(self._shared.setdefault((relation, bound), (relation, claim.bound)))

    def finish(self) -> None:
        if not self._moves or not self._gives(len(self._moves) - 1, self._goal):
            raise Fault("the last claim does not give the result for the start.")

    def _earlier(self, number: Any) -> int:
        return below(number, len(self._moves), "earlier claim")

    def _move(self, number: Any, among: int) -> int:
        if not (among >> below(number, len(self._rivals), "move")) & 1:
            raise Fault(f"move {number} cannot be used here.")
        return int(number)

    def _gives(self, number: Any, wanted: Claim) -> bool:
        """Giving up: a claim will do if it has no other move of ours, and all of theirs."""
        moves = self._moves[self._earlier(number)]
        if moves & ~wanted.moves & self._own or wanted.moves & ~moves & ~self._own:
            return False
        return implies(*self._bounds[number], wanted.relation, wanted.bound)

    def _require(self, number: Any, wanted: Claim) -> None:
        if not self._gives(number, wanted):
            raise Fault(f"claim {number} does not give the bound needed for {wanted.moves:x}.")

    def _conclude(self, relation: str, bound: Value, claim: Claim) -> None:
        if not implies(relation, bound, claim.relation, claim.bound):
            raise Fault("the bound that is claimed is more than this inference gives.")

    def _answers(self, claim: Claim, answers: list[Any], options: list[Value]) -> None:
        moves, theirs = claim.moves, list(bits(claim.moves & ~self._own))
        if len(answers) < len(theirs):
            raise Fault(f"the opponent has {len(theirs)} moves, and each needs an answer.")
        pairs = list(zip(theirs, answers, strict=False))
        answered = sum(1 << move for move, answer in pairs if type(answer) is not list)
        for move, answer in pairs:
            if (answered >> move) & 1:
                self._require(answer, Claim(moves & ~self._rivals[move], FIRST, claim.bound))
                continue
            better = self._move(answer[0] if len(answer) == 1 else answer, answered)
            out, instead = self._rivals[move] & moves, self._rivals[better] & moves
            if out & ~instead & self._own or instead & ~out & ~self._own & ~(1 << better):
                raise Fault(f"move {better} does not dominate move {move}.")
        others = [self._earlier(number) for number in answers[len(theirs) :]]
        for option in options:
            if not any(self._gives(number, Claim(moves, FIRST, option)) for number in others):
                raise Fault("a left option of the bound has no answer.")

    def _reach_of(self, moves: int) -> int:
        """What other parts may not hold: a part's moves, and rivals where either is ours."""
        reach = moves
        for move in bits(moves):
            reach |= (
                self._rivals[move] if (self._own >> move) & 1 else self._rivals[move] & self._own
            )
        return reach

    def _sum(self, claim: Claim, numbers: list[Any], spares: list[Any]) -> None:
        parts = [self._moves[self._earlier(number)] for number in numbers]
        whole = 0
        for part in reversed(parts):  # The last is usually the large one, and is not walked.
            if whole and self._reach(part) & whole:
                raise Fault("the parts overlap, or a move of the winner's joins two of them.")
            whole |= part
        for pair in spares:
            whole |= self._spare(pair, parts, whole)
        if whole & ~claim.moves & self._own or claim.moves & ~whole & ~self._own:
            raise Fault("the parts add a move for the winner, or leave out one of the opponent's.")
        self._conclude(*_total(tuple([self._bounds[number] for number in numbers])), claim)

    def _spare(self, pair: Any, parts: list[int], whole: int) -> int:
        """Add to its part a move that is of no use to the opponent, and return it as a bit."""
        if type(pair) is not list or len(pair) != 2:
            raise Fault(f"{shown(pair)} is not a spare move and the move that stands in for it.")
        spare = self._move(pair[0], self._goal.moves & ~self._own & ~whole)
        other = self._move(pair[1], self._rivals[spare] & whole & ~self._own)
        index = next(index for index, part in enumerate(parts) if (part >> other) & 1)
        out = self._rivals[spare]
        if out & whole & self._own or self._rivals[other] & parts[index] & ~out:
            raise Fault(f"move {other} cannot stand in for move {spare}.")
        parts[index] |= 1 << spare
        return 1 << spare

    def _count(self, claim: Claim, kept: int) -> None:
        theirs, free, threats = claim.moves & ~self._own, 0, []
        for move in bits(kept):
            if (self._rivals[move] & kept) != (1 << move):
                raise Fault(f"move {move} rules out another of the moves that are kept.")
            if self._rivals[move] & theirs:
                threats.append(self._rivals[move] & theirs)
            else:
                free += 1
        gains: dict[int, int] = {}  # by a group's threats, how many of our moves it has
        for group in sorted(threats, key=int.bit_count, reverse=True):
            if (group & theirs) == group:
                gains[group], theirs = 1, theirs ^ group
            elif wider := next((known for known in gains if (group & known) == group), 0):
                gains[wider] += 1
            else:
                raise Fault("two kept moves share a threat, but are not in one group.")
        switches = sorted([(gain, self._most(group)) for group, gain in gains.items()])
        self._conclude(AT_LEAST, _counted(free - self._most(theirs), tuple(switches)), claim)

    def _most(self, moves: int) -> int:
        """Bound how many of these moves can be played: one from each clique of rivals."""
        cliques = 0
        while together := moves:
            cliques += 1
            while together:
                lowest = together & -together
                moves ^= lowest
                together &= self._rivals[lowest.bit_length() - 1] & moves
        return cliques

    def _symmetry(self, claim: Claim, source: Any, images: list[Any]) -> None:
        earlier = self._earlier(source)
        moves = self._moves[earlier]
        if not len(images) == moves.bit_count() == claim.moves.bit_count():
            raise Fault("a symmetry must give one image for each move, and leave none out.")
        image, unused = {}, claim.moves
        for move, other in zip(bits(moves), images, strict=True):
            mine = (self._own >> move) & 1
            image[move] = 1 << self._move(other, unused & (self._own if mine else ~self._own))
            unused ^= image[move]
        for move, other in zip(image, images, strict=True):
            moved = sum([image[rival] for rival in bits(self._rivals[move] & moves)])
            if moved != (self._rivals[other] & claim.moves):
                raise Fault(f"moves {move} and {other} do not rule out corresponding moves.")
        self._conclude(*self._bounds[earlier], claim)

    def _mirror(self, claim: Claim, replies: list[Any]) -> None:
        theirs = list(bits(claim.moves & ~self._own))
        if len(replies) != len(theirs):
            raise Fault(f"the opponent has {len(theirs)} moves, and each needs a reply.")
        answers, unused = {}, claim.moves & self._own
        for move, reply in zip(theirs, replies, strict=True):
            answers[self._move(reply, unused & ~self._rivals[move])] = move
            unused ^= 1 << reply
        for reply, move in answers.items():
            gone = self._rivals[move] | self._rivals[reply]
            for lost in bits(gone & self._own):
                if lost in answers and not (gone >> answers[lost]) & 1:
                    raise Fault(f"after moves {move} and {reply}, {answers[lost]} has no reply.")
        self._conclude(AT_LEAST, _ZERO, claim)


@functools.lru_cache(_REMEMBERED)
def _total(bounds: tuple[tuple[str, Value], ...]) -> tuple[str, Value]:
    relation = sum_relation([relation for relation, _ in bounds])
    return relation, functools.reduce(operator.add, (bound for _, bound in bounds), _ZERO)


@functools.lru_cache(_REMEMBERED)
def _counted(lead: int, switches: tuple[tuple[int, int], ...]) -> Value:
    worths = (Value.of([gain - 1], [1 - loss]) for gain, loss in switches)
    return functools.reduce(operator.add, worths, value(lead))
