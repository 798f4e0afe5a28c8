"""Proofs by carriers. The opponent is answered only where every known win could be spoilt."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from cgt.base.bits import bits
from cgt.base.errors import LimitReached, TooLarge
from cgt.base.limits import checkpoint
from cgt.certificates.format import Line, Proof
from cgt.games.hex.inferences import Carriers, Claim, may_be_swapped, stones_of, together
from cgt.games.hex.rules import BLACK, Hex
from cgt.model.cache import Cache
from cgt.solving import solve

MOST_EMPTY = 36
_RECENT = 2000  # claims of each kind, which are tried before any new one is made


def proof_of(position: Hex) -> Proof | None:
    """Declines a game in which the swap is still to come."""
    if may_be_swapped(position):
        return None
    if position.empty.bit_count() > MOST_EMPTY and not position.is_over:
        raise TooLarge(
            f"A certificate of Hex can have at most {MOST_EMPTY} empty cells. It must give the "
            "moves, which a theorem such as strategy stealing does not."
        )
    prover = _Prover(position)
    won = prover.winner == position.turn
    return Proof(Carriers.name, "win" if won else "loss", prover.lines())


class _Prover:
    def __init__(self, start: Hex) -> None:
        self._start, self._board, self._cache = start, start.board, Cache()
        self.winner = start.turn if self._mover_wins(start) else 1 - start.turn
        self._lines: list[Line] = []
        self._numbers: dict[Claim, int] = {}
        self._recent: defaultdict[bool, list[Claim]] = defaultdict(list)

    def lines(self) -> Iterator[Line]:
        prove = self._first if self.winner == self._start.turn else self._second
        claim = prove(*stones_of(self._start, self.winner))
        yield from self._lines[: self._numbers[claim] + 1]

    def _mover_wins(self, position: Hex) -> bool:
        solution = solve(position, ask="result", cache=self._cache)
        if solution.result == "unknown":
            raise LimitReached(solution.stopped or "time")
        return solution.result == "win"

    def _add(self, claim: Claim, *line: object) -> Claim:
        if claim not in self._numbers:
            self._numbers[claim] = len(self._lines)
            self._lines.append(list(line))
            self._recent[claim.first].append(claim)
        return claim

    def _known(self, mine: int, theirs: int, first: bool) -> Claim | None:
        """Of the recent claims that hold here, the one with the smallest carrier."""
        checkpoint()
        lacking, taken, recent = ~mine, mine | theirs, self._recent[first][-_RECENT:]
        holding = [c for c in recent if not (c.stones & lacking or c.carrier & taken)]
        return min(holding, key=lambda claim: claim.carrier.bit_count(), default=None)

    def _second(self, mine: int, theirs: int) -> Claim:
        board = self._board
        if board.joins(self.winner, mine):
            for cell in bits(mine):
                if board.joins(self.winner, mine ^ (1 << cell)):
                    mine ^= 1 << cell
            return self._add(Claim(mine, 0, False), "chain", f"{mine:x}")
        if known := self._known(mine, theirs, False):
            return known
        answers = [self._first(mine, theirs)]
        must_play = answers[0].carrier
        while must_play:
            cell = min(bits(must_play), key=board.off_centre.__getitem__)
            answers.append(self._first(mine, theirs | (1 << cell)))
            must_play &= answers[-1].carrier
        for answer in list(answers):
            spoiling = board.cells
            for other in answers:
                spoiling &= other.carrier if other is not answer else -1
            if not spoiling:
                answers.remove(answer)
        return self._add(together(answers), "answers", [self._numbers[c] for c in answers])

    def _first(self, mine: int, theirs: int) -> Claim:
        if known := self._known(mine, theirs, True) or self._known(mine, theirs, False):
            return known
        if self._board.joins(self.winner, mine):
            return self._second(mine, theirs)
        cell = next(c for c in self._promising(mine, theirs) if self._wins(mine | (1 << c), theirs))
        after = self._second(mine | (1 << cell), theirs)
        if not (after.stones >> cell) & 1:
            return after
        return self._add(after.before(cell), "move", cell, self._numbers[after])

    def _wins(self, mine: int, theirs: int) -> bool:
        """Whether the winner still wins with the opponent to move."""
        black, white = (mine, theirs) if self.winner == BLACK else (theirs, mine)
        rows, columns = self._board.rows, self._board.columns
        return not self._mover_wins(
            Hex(rows, columns, black=black, white=white, turn=1 - self.winner)
        )

    def _promising(self, mine: int, theirs: int) -> list[int]:
        """The empty cells, by the stones that a chain through them lacks, then by their rivals."""
        empty = self._board.cells & ~(mine | theirs)
        near, far = (self._distances(side, mine, empty) for side in self._board.sides[self.winner])
        rivals = [(near[cell], far[cell]) for cell in bits(empty)]
        return sorted(
            bits(empty),
            key=lambda cell: (
                near[cell] + far[cell],
                rivals.count((near[cell], far[cell])),
                self._board.off_centre[cell],
            ),
        )

    def _distances(self, side: int, mine: int, empty: int) -> defaultdict[int, int]:
        """How many new stones join each empty cell to a side of the board."""
        board = self._board
        distances: defaultdict[int, int] = defaultdict(lambda: board.size)
        reached = 0
        for steps in range(1, board.size + 1):
            border = side | board.spread(reached)
            border |= board.spread(board.chain(border, mine))
            if not (new := border & empty & ~reached):
                break
            distances.update(dict.fromkeys(bits(new), steps))
            reached |= new
        return distances
