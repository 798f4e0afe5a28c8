"""From proofs about single positions to the result and every winning move."""

from __future__ import annotations

import threading
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from time import monotonic
from typing import TYPE_CHECKING, Literal

from cgt.base.bits import bits
from cgt.base.limits import report
from cgt.engine.runtime import side_by_side
from cgt.games.hex.rules import Hex
from cgt.games.hex.solver.graphs import graph_of, ranking, route_lengths
from cgt.games.hex.solver.proof import NO_END, Proof, Prover

if TYPE_CHECKING:
    from cgt.engine.jit import Array

_THREAT_CHECK_STEPS = 32  # steps
_QUIET_SECONDS = 10.0  # after these, each move is reported as it is settled


@dataclass
class Findings:
    """What has been proved so far about a position that is not over, leaving the swap aside."""

    position: Hex
    wanted: Literal["result", "a move", "all moves"]
    wins: bool | None = None
    winning: int = 0
    losing: int = 0
    carrier: int = 0  # the cells that the winner needs, if a search has shown that
    searched: bool = False  # whether any of this came from a search
    order: list[int] = field(init=False)  # the empty cells, the most promising first

    def __post_init__(self) -> None:
        position = self.position
        self._symmetric = position.is_symmetric
        graphs = [
            graph_of(position.board, player, stones, position.empty) or {}
            for player, stones in enumerate((position.black, position.white))
        ]
        both_sides = 3 << position.board.size
        self.order = sorted(  # a move that wins at once, or blocks one, goes before all others
            ranking(position.board, graphs),
            key=lambda cell: [
                (graphs[player][cell] & both_sides) != both_sides
                for player in (position.turn, 1 - position.turn)
            ],
        )

    @property
    def unsettled(self) -> int:
        """The moves not yet known to win or to lose."""
        return 0 if self.wins is False else self.position.empty & ~(self.winning | self.losing)

    @property
    def complete(self) -> bool:
        if not self.wins or self.wanted == "result":
            return self.wins is not None
        return bool(self.winning) if self.wanted == "a move" else not self.unsettled

    def ranked(self, cells: int) -> list[int]:
        return [cell for cell in self.order if (cells >> cell) & 1]

    def quickest(self, cells: int) -> int:
        """Those of these moves that leave the mover the fewest stones short of a chain."""
        position = self.position
        own = (position.black, position.white)[position.turn]
        graph = graph_of(position.board, position.turn, own, position.empty) or {}
        lengths = route_lengths(position.board, graph)
        least = min(lengths[cell] for cell in bits(cells))
        return sum(1 << cell for cell in bits(cells) if lengths[cell] == least)

    def names(self, cells: int) -> list[str]:
        """The names of these cells, the most promising first."""
        return [self.position.board.names[cell] for cell in self.ranked(cells)]

    def with_twins(self, cells: int) -> int:
        """These moves, and those that are the same but for a half turn of the board."""
        return cells | self.position.board.turned(cells) if self._symmetric else cells

    def record(self, after: int, proof: Proof | None) -> None:
        """Take in a proof about the position after a move, or after a pass.

        An extra stone never hurts. So if a pass wins, every move does; and a move outside the
        carrier of a refutation does nothing to stop it.
        """
        if proof is None:
            return
        position, self.searched = self.position, True
        wins = proof.winner == position.turn
        cells = self.with_twins(
            (after or position.empty) if wins else position.empty & ~proof.carrier
        )
        if wins:
            self.wins, self.winning = True, self.winning | cells
        else:
            self.losing |= cells
            if self.losing == position.empty:
                self.wins = False


def investigate(found: Findings, provers: Sequence[Prover], control: Array) -> None:
    """Add to the findings until they are complete, a prover fails or `control` says to stop.

    The first prover finds the result. Then each takes moves to settle, in a thread of its own.
    """
    prover = provers[0]
    if not found.winning:
        # A short search for the opponent's threats keeps an estimate off moves that ignore them.
        found.record(0, prover.prove(control, 0, _THREAT_CHECK_STEPS))
    if not found.winning and not found.complete and (proof := prover.prove(control)):
        found.wins, found.carrier = proof.winner == found.position.turn, proof.carrier
        found.searched = True
        if not found.complete:
            _find_one_win(found, prover, control)
    if not (found.complete or found.losing or control[0]):
        found.record(0, prover.prove(control, 0))
    if not found.complete:
        _settle_moves(found, provers, control)


def _settle_moves(found: Findings, provers: Sequence[Prover], control: Array) -> None:
    """Solve each move that is left, on as many threads as there are provers.

    Moves are handed out in rotation, so near the end several provers work on each one.
    """
    lock, start = threading.Lock(), monotonic()
    waiting = deque(dict.fromkeys(found.with_twins(1 << cell) for cell in found.order))

    def work(prover: Prover) -> None:
        try:
            while True:
                with lock:
                    if found.complete or control[0]:
                        return
                    waiting.rotate(-1)
                    twins = waiting[-1] & found.unsettled
                if move := twins & -twins:
                    if (proof := prover.prove(control, move)) is None:
                        return
                    with lock:
                        news = move & found.unsettled
                        found.record(move, proof)
                        if news and monotonic() - start >= _QUIET_SECONDS:
                            _report(found, move)
        except BaseException:
            control[0] = 1
            raise

    side_by_side(work, provers)


def _report(found: Findings, move: int) -> None:
    verdict = "wins" if move & found.winning else "loses"
    report(f"{found.names(move)[0]} {verdict}. Moves left to solve: {found.unsettled.bit_count()}")


def _find_one_win(found: Findings, prover: Prover, control: Array) -> None:
    """Find a winning move in the carrier, by iterative deepening on the number of steps.

    The move that the proof began with is quick to prove again, and the others may be slow.
    """
    steps = 0
    while steps < NO_END and found.carrier & found.unsettled:
        for cell in found.ranked(found.carrier & found.unsettled):
            if found.winning or control[0]:
                return
            found.record(1 << cell, prover.prove(control, 1 << cell, steps))
        steps = 8 * steps + 8
