"""Proofs for certificates: by a mirror strategy, or else by the kernels in `proving`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from cgt.base.bits import bits
from cgt.certificates.claims import AT_LEAST, FIRST
from cgt.certificates.format import Line, Proof
from cgt.engine import runtime
from cgt.games.placement.inferences import Numbering, Placements
from cgt.games.placement.rules.conflicts import Legal
from cgt.games.placement.solver import loading
from cgt.games.placement.solver.mirrors import Mirror, find_mirror

if TYPE_CHECKING:
    from cgt.games.placement.solver import Position

# The general prover is done before the kernels have loaded.
_FEW_REGIONS = 10
_FEW_CELLS = 16


def proof_of(position: Position) -> Proof | None:
    """Declines what only the general prover can do, and what it does sooner."""
    conflicts, legal, mover = position.conflicts, position.legal, position.mover
    if mirror := find_mirror(conflicts, legal, mover):
        winner = 1 - mover if mirror.opening is None else mover
        lines = _mirror_lines(Numbering(conflicts, winner), legal, mirror)
    else:
        few = _FEW_CELLS if conflicts.rule.dominoes else _FEW_REGIONS
        fits = len(conflicts.neighbours) <= loading.MOST_PLACES and not conflicts.rule.impartial
        if not fits or conflicts.places(legal).bit_count() <= few:
            return None
        module = loading.PROVING_COL if conflicts.rule.is_cold else loading.PROVING
        if (kernels := runtime.load(module)) is None:
            return None
        prover = kernels.Prover(conflicts, legal, mover)
        winner, lines = prover.winner, prover.lines()
    return Proof(Placements.name, "win" if winner == mover else "loss", lines)


def _mirror_lines(numbering: Numbering, legal: Legal, mirror: Mirror) -> Iterator[Line]:
    conflicts, winner = numbering
    after = legal if mirror.opening is None else conflicts.after(legal, *mirror.opening)
    places, ways = len(conflicts.neighbours), conflicts.ways(winner)
    partner = dict(mirror.pairs) | {second: first for first, second in mirror.pairs}
    numbers = {
        conflicts.covered(way, move): ways.index(way) * places + move
        for way in ways
        for move in bits(after[way])
    }
    replies = [
        numbers[tuple(sorted(partner[place] for place in conflicts.covered(way, move)))]
        for way in conflicts.ways(1 - winner)
        for move in bits(after[way])
    ]
    yield ["value", [], []]
    yield ["mirror", f"{numbering.moves(after):x}", AT_LEAST, 0, replies]
    if mirror.opening is not None:
        way, move = mirror.opening
        yield ["move", f"{numbering.moves(legal):x}", FIRST, 0, ways.index(way) * places + move, 0]
