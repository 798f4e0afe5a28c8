"""Factor-Multiple, known in print as Juniper Green."""

from cgt import ext
from cgt.games.factor_multiple.rules import FactorMultiple

ext.describe(
    FactorMultiple,
    title="Factor-Multiple",
    summary="Take a factor or a multiple of the last token (Juniper Green).",
    rules="The tokens are numbered from 1, and each can be taken once. The first player takes "
    "an even one. After that, you must take a factor or a multiple of the token that was just "
    "taken. If you cannot, you lose.",
    notation="the token, as in 22.",
    arguments=[ext.Number("highest", "the highest token")],
    example="40",
    samples=("8", "11", "14"),
    solver="cgt.games.factor_multiple.solver:SOLVER",
    reasons="cgt.games.factor_multiple.reasons:REASONS",
    pictures="cgt.games.factor_multiple.picture:PICTURES",
    worksheet="cgt.games.factor_multiple.worksheet:FactorMultiplePlan",
)
