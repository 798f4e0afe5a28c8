"""The rules and the picture."""

from dataclasses import dataclass

import cgt


@dataclass(frozen=True)
class SilverDollar(cgt.ImpartialGame):
    """Coins lie on a strip of squares, which are numbered from 1. On your turn, slide one coin
    down the strip, as far as you like. It may not land on another coin, or jump over one. If you
    cannot move, you lose.
    """

    coins: tuple[int, ...] = (2, 5, 7, 10)

    def __post_init__(self):
        coins = tuple(sorted(self.coins))
        if not coins or coins[0] < 1 or len(set(coins)) < len(coins):
            raise cgt.InputError("Put each coin on a square of its own, from 1 up, as in 2,5,7.")
        object.__setattr__(self, "coins", coins)

    def slides(self):
        """Each move, as the square that is left and the square that is reached."""
        for below, coin in zip((0, *self.coins), self.coins, strict=False):
            for square in range(below + 1, coin):
                yield coin, square

    def options(self):
        for coin, square in self.slides():
            coins = tuple(square if other == coin else other for other in self.coins)
            yield f"{coin}->{square}", SilverDollar(coins)

    def _picture_(self):
        last = self.coins[-1]
        clicks = {} if last > 100 else {end: f"{coin}->{end}" for coin, end in self.slides()}
        return cgt.Diagram.number_line(1, last, *self.coins, clicks=clicks)
