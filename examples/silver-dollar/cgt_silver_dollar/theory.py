"""The game is Nim in disguise.

Pair the coins from the top down. A lowest coin that is left over pairs with the end of the strip.
Sliding the upper coin of a pair shrinks its gap, as a move in Nim shrinks a heap. Sliding the lower
coin widens the gap, but the other player can undo that with the upper coin.
"""

from functools import reduce
from operator import xor

from cgt import ext


def gaps(position):
    """The number of empty squares inside each pair of coins, from the lowest pair up."""
    squares = (0, *position.coins) if len(position.coins) % 2 else position.coins
    return [upper - lower - 1 for lower, upper in zip(squares[::2], squares[1::2], strict=True)]


def nim_sum(position):
    """The Grundy value."""
    return reduce(xor, gaps(position))


def reason(solution):
    """The words, with a strategy that the contract tests play against every reply."""
    position = solution.position
    if position.is_over:
        return None
    text = (
        "Pair the coins from the top down, and treat the gap inside each pair as a heap in Nim. "
        f"That gives {ext.listing(gaps(position), 'and')}. "
    )
    opening = solution.best_moves[0] if solution.best_moves else None
    if solution.result == "loss":
        text += "The nim-sum is 0. Any move spoils that, and your opponent can restore it."
    else:
        text += "Always leave gaps whose nim-sum is 0."
    return ext.Pattern(text=text, opening=opening, losing=lambda after: nim_sum(after) == 0)
