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

_SUREST = 1.7  # the logarithm of the longest odds that are believed
_TRUST_IN_ODDS, _TRUST_IN_MOVES = 0.6, 0.85  # exponents
_MOST = 25.0  # the largest logarithm, so that no sum overflows


@inner(Workspace, Node, WORD)
def guess(work: Record, node: Record, empty: int) -> None:
    """Each number is the likely size of a proof, made larger if that result is unlikely."""
    evaluate(work, popcount(empty), describe(work, node, empty))
    logits, verdict = work.sums, work.verdict[0]
    odds = math.exp(min(max(verdict[ODDS], -_SUREST), _SUREST))
    to_win = math.exp(min(max(verdict[SIZE_IF_WON], 0), _MOST)) * (1 + 1 / odds) ** _TRUST_IN_ODDS
    to_lose = math.exp(min(max(verdict[SIZE_IF_LOST], 0), _MOST)) * (1 + odds) ** _TRUST_IN_ODDS
    best, toughest, total = -math.inf, -math.inf, 0.0
    for cell in members(node.candidates):
        best = max(best, logits[work.row_of[cell], TO_WIN])
        toughest = max(toughest, logits[work.row_of[cell], TO_RESIST])
    for cell in members(node.candidates):
        row = work.row_of[cell]
        doubt = min(_TRUST_IN_MOVES * (best - logits[row, TO_WIN]), _MOST)
        if odds < 1:  # threads that share a search should take the loser's moves in other orders
            doubt += (((node.stones[0] + cell) * work.salt) >> 60) / 8
        node.hope[cell] = to_win * math.exp(doubt)
        node.burden[cell] = math.exp(max(logits[row, TO_RESIST] - toughest, -_MOST))
        total += node.burden[cell]
    for cell in members(node.candidates):
        node.burden[cell] *= to_lose / total
