"""Why a position of Fibonacci Nim is won or lost."""

from typing import cast

from cgt import Solution
from cgt.ext import Reasons
from cgt.games.fibonacci_nim.rules import FibonacciNim
from cgt.games.fibonacci_nim.solver import zeckendorf

_MOST_PARTS = 12


def reason(solution: Solution) -> str | None:
    position = cast(FibonacciNim, solution.position)
    if position.is_over or position.most == position.heap:
        return None
    parts = zeckendorf(position.heap)
    shown = f": {' + '.join(map(str, parts[::-1]))}" if len(parts) <= _MOST_PARTS else ""
    split = f"Split the heap into Fibonacci numbers, always using the largest that fits{shown}.\n"
    if solution.result == "win":
        return (
            f"{split}Take the smallest part, {parts[0]}. The next is more than twice that, so your "
            "opponent\ncannot take it, and whatever they do you can take the smallest part again."
        )
    return (
        f"{split}You cannot take the smallest part, {parts[0]}. Whatever you take, your opponent "
        "can take\nthe smallest part of what is left, and keep that up to the last counter."
    )


REASONS = Reasons[FibonacciNim](reason)
