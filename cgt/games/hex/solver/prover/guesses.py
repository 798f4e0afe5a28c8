"""From the network's outputs to the proof and disproof numbers of a node's untried moves."""

from __future__ import annotations

import math

from cgt.engine.intrinsics import members, popcount
from cgt.engine.jit import WORD, inner
from cgt.games.hex.solver.prover.features import describe
from cgt.games.hex.solver.prover.layout import Node, Record, Workspace
from cgt.games.hex.solver.prover.network import (
    ODDS,
    SIZE_IF_LOST,
    SIZE_IF_WON,
    TO_RESIST,
    TO_WIN,
    evaluate,
)

_MAX_LOG_ODDS = 1.7  # the logarithm of the longest odds that are believed
_ODDS_EXPONENT = 0.6
_POLICY_EXPONENT = 0.85
_MAX_LOG_SIZE = 25.0  # the largest logarithm, so that no sum overflows


@inner(Workspace, Node, WORD)
def initialise_numbers(work: Record, node: Record, empty: int) -> None:
    """Set the proof and disproof numbers of a node's moves.

    Each is the likely size of a proof, made larger if that result is unlikely.
    """
    evaluate(work, popcount(empty), describe(work, node, empty))
    logits, verdict = work.sums, work.verdict[0]
    odds = math.exp(min(max(verdict[ODDS], -_MAX_LOG_ODDS), _MAX_LOG_ODDS))
    proof_number = (
        math.exp(min(max(verdict[SIZE_IF_WON], 0), _MAX_LOG_SIZE))
        * (1 + 1 / odds) ** _ODDS_EXPONENT
    )
    disproof_number = (
        math.exp(min(max(verdict[SIZE_IF_LOST], 0), _MAX_LOG_SIZE)) * (1 + odds) ** _ODDS_EXPONENT
    )
    best, toughest, total = -math.inf, -math.inf, 0.0
    for cell in members(node.candidates):
        best = max(best, logits[work.row_of[cell], TO_WIN])
        toughest = max(toughest, logits[work.row_of[cell], TO_RESIST])
    for cell in members(node.candidates):
        row = work.row_of[cell]
        doubt = min(_POLICY_EXPONENT * (best - logits[row, TO_WIN]), _MAX_LOG_SIZE)
        if odds < 1:  # threads that share a search should take the loser's moves in other orders
            doubt += (((node.stones[0] + cell) * work.salt) >> 60) / 8
        node.move_proof[cell] = proof_number * math.exp(doubt)
        node.move_disproof[cell] = math.exp(max(logits[row, TO_RESIST] - toughest, -_MAX_LOG_SIZE))
        total += node.move_disproof[cell]
    for cell in members(node.candidates):
        node.move_disproof[cell] *= disproof_number / total
