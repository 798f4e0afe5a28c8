"""Rules for `bench_cycles.py`, as a user would write them."""

import cgt
from cgt import each


def quixo(n):
    """Take a blank cube or one of yours from the rim, and push it in from another side as yours.

    A line of your own wins, unless your move also makes one for the opponent: then they have won.
    Each move exchanges the colours, so that the mover's cubes are always `at.mine`.
    """

    def has_line(at, cells):
        across = down = falling = rising = cells
        for _ in range(n - 1):
            across, down = at.step(across, 0, 1) & cells, at.step(down, 1, 0) & cells
            falling, rising = at.step(falling, 1, 1) & cells, at.step(rising, -1, 1) & cells
        return (across | down | falling | rising) != 0

    def wins(at):
        return has_line(at, at.theirs) and not has_line(at, at.mine)

    @cgt.board_game(
        impartial=True, letters="xo.", goal=wins, stuck="win", loopy=True, symmetry="all"
    )
    def Quixo(at):
        if has_line(at, at.mine):
            return
        inner = at.step(at.cells, 0, 1) & at.step(at.cells, 0, -1)
        inner &= at.step(at.cells, 1, 0) & at.step(at.cells, -1, 0)
        for down, right in ((0, 1), (0, -1), (1, 0), (-1, 0)):
            for cube in each(at.step(at.cells, -down, -right) & ~inner & ~at.theirs):
                sliding = at.ray(cube, down, right, at.cells)
                end = sliding & ~at.step(sliding, -down, -right)
                mine = at.step(at.mine & sliding, -down, -right) | end
                theirs = at.step(at.theirs & sliding, -down, -right)
                still = ~(cube | sliding)
                mine, theirs = mine | (at.mine & still), theirs | (at.theirs & still)
                yield at.cleared(at.cells).placed(theirs).placed_for(1, mine)

    return Quixo(n, n)


@cgt.board_game(symmetry="flips", parts="beside", strip=True)
def PartizanKayles(at):
    """Left takes one pin, and Right two that stand side by side."""
    for pin in each(at.empty):
        if not at.side:
            yield at.blocked(pin)
        elif other := at.step(pin, 0, 1) & at.empty:
            yield at.blocked(pin | other)


def fox_and_geese(rows, columns, fox):
    """The geese are on the last row. The fox is at a row and a column, counted from 1."""
    board = [["."] * columns for _ in range(rows)]
    board[-1] = ["." if (rows + c) % 2 else "g" for c in range(1, columns + 1)]
    board[fox[0] - 1][fox[1] - 1] = "f"
    return cgt.FoxAndGeese("|".join(map("".join, board)))
