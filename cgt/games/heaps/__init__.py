"""Subtraction games, octal games and Grundy's game."""

from cgt import ext
from cgt.games.heaps.partizan import PartizanSubtraction
from cgt.games.heaps.rules import GrundysGame, Octal, Subtraction

_HEAPS = ext.Number("heaps", "a heap", metavar="HEAP", optional=True, many=True)
_PERIOD = ext.Command(
    "cgt.games.heaps.period_command:main", "The period of a heap game's Grundy values or outcomes."
)

ext.describe(
    Subtraction,
    title="Subtraction games",
    summary="Take one of a set of numbers from a heap.",
    rules="There are heaps of counters and a set of numbers, such as 1, 3 and 4. On your turn, "
    "choose a number from the set and take exactly that many counters from one heap. If you "
    "cannot, you lose.",
    notation="a heap's size before and after, as in 21->18.",
    arguments=[ext.Text("takes", "the numbers that may be taken", metavar="SET"), _HEAPS],
    example="1,3,4 21",
    samples=("1,3,4 10", "2,5 9 6", "1,2,3 8"),
    solver="cgt.games.heaps.solver:SOLVER",
    reasons="cgt.games.heaps.reasons:REASONS",
    pictures="cgt.games.heaps.picture:PICTURES",
    worksheet="cgt.games.heaps.worksheet:HeapPlan",
    commands={"period": _PERIOD},
)

ext.describe(
    PartizanSubtraction,
    title="Partizan subtraction games",
    summary="Each player takes one of their own numbers from a heap.",
    rules="There are heaps of counters, and each player has a set of numbers. On your turn, choose "
    "a number from your own set and take exactly that many counters from one heap. Left moves "
    "first. If you cannot move, you lose.",
    notation="a heap's size before and after, as in 10->8.",
    arguments=[
        ext.Text("left", "the numbers that Left may take", metavar="LEFT"),
        ext.Text("right", "the numbers that Right may take", metavar="RIGHT"),
        _HEAPS,
    ],
    options=[ext.Text("turn", "who moves first: Left or Right")],
    example="1,2 1,3 10",
    samples=("1,2 1,3 10", "1,4 2,3 7 5", "2 1,5 9"),
    solver="cgt.games.heaps.solver.outcomes:SOLVER",
    pictures="cgt.games.heaps.picture:PARTIZAN_PICTURES",
    commands={"period": _PERIOD},
)

ext.describe(
    Octal,
    title="Octal games",
    summary="Take from a heap and perhaps split it, by a code such as 0.77 (Kayles).",
    rules="There are heaps of counters and a code, such as 0.77. On your turn, take counters "
    "from one heap. The first digit after the point says what taking one counter may leave of "
    "the heap, the second what taking two may leave, and so on. Each digit is a sum: 1 for no "
    "heap, 2 for one heap, 4 for two heaps. If you cannot move, you lose.",
    notation="a heap and what is left of it, as in 12->5+6, 12->10 or 2->0.",
    arguments=[ext.Text("code", "the octal code"), _HEAPS],
    example="0.77 12",
    samples=("0.77 7", "0.07 9 4", "4.16 6"),
    solver="cgt.games.heaps.solver:SOLVER",
    reasons="cgt.games.heaps.reasons:REASONS",
    pictures="cgt.games.heaps.picture:PICTURES",
    worksheet="cgt.games.heaps.worksheet:HeapPlan",
    commands={"period": _PERIOD},
)

ext.describe(
    GrundysGame,
    title="Grundy's game",
    summary="Split a heap into two of different sizes.",
    rules="There are heaps of counters. On your turn, split one heap into two heaps of different "
    "sizes. If you cannot, you lose.",
    notation="the heap and its two parts, as in 12->5+7.",
    arguments=[_HEAPS],
    example="12",
    samples=("7", "11", "5 8"),
    solver="cgt.games.heaps.solver:SOLVER",
    reasons="cgt.games.heaps.reasons:REASONS",
    pictures="cgt.games.heaps.picture:PICTURES",
    worksheet="cgt.games.heaps.worksheet:HeapPlan",
    commands={"period": _PERIOD},
)
