"""The Silver Dollar game, in the form without the dollar."""

from cgt import ext
from cgt_silver_dollar.rules import SilverDollar
from cgt_silver_dollar.theory import nim_sum, reason

ext.describe(
    SilverDollar,
    title="The Silver Dollar game",
    summary="Slide coins down a strip, without jumping.",
    notation="the square that a coin leaves and the one that it reaches, as in 10->8.",
    arguments=[ext.Numbers("coins", "the squares that hold coins")],
    example="2,5,7,10",
    samples=["2,5,7,10", "3,4,8", "6"],
    formula=ext.Formula("the nim-sum of the gaps", grundy=nim_sum),
    reason=reason,
    commands={
        "gaps": ext.Command(
            "cgt_silver_dollar.command:main", "The gaps that count in the Silver Dollar game."
        )
    },
)
