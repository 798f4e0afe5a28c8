"""Kalah, the sowing game."""

from collections.abc import Iterator

import cgt
from cgt import ext
from cgt.ext import At


def sown(at: At, pit: int, own: int) -> tuple[At, int]:
    """The position after a pit is sown, and the pit of the last seed: none if it is the store."""
    forward = -1 if at.side else 1
    after, here, in_store = at.added(pit, -at.count(pit)), pit, False
    for _ in range(at.count(pit)):
        ahead = at.step(here, 0, forward if here & own else -forward)
        in_store = not ahead and not in_store and (here & own) != 0
        if in_store:
            after = after.scored(1)
        else:
            here = ahead if ahead else facing(at, here)
            after = after.added(here, 1)
    return after, 0 if in_store else here


def facing(at: At, pit: int) -> int:
    """The pit in the other row."""
    return at.step(pit, 1, 0) | at.step(pit, -1, 0)


def emptied(at: At, pits: int) -> At:
    """The position with no seeds in those pits."""
    for pit in cgt.each(pits):
        at = at.added(pit, -at.count(pit))
    return at


@ext.board_family
def Kalah(pits: int = 3, seeds: int = 3, *, empty_capture: bool = False) -> cgt.ScoringGame:
    """South owns the lower row of pits and the store on the right. South moves first. Take all the
    seeds from one of your pits, and sow them anticlockwise, one in each pit and in your own store.
    If the last lands in your store, move again. If it lands in an empty pit of yours, and the pit
    opposite has seeds, put it and those seeds in your store. Once either row is empty, each player
    stores the seeds of their own row. The fuller store wins.

    >>> Kalah(3, 3).play("a2")
    Kalah(3, 3, counts='3,3,3,0,4,4', score='1,0')
    """
    pits = ext.whole_number(pits, "The number of pits", 1, 26)
    seeds = ext.whole_number(seeds, "The number of seeds", 1, 100)

    @cgt.board_game(scoring=True, counts=2 * pits * seeds, players=("South", "North"), look="pits")
    def rule(at: At) -> Iterator[At]:
        upper = at.step(at.cells, -1, 0)
        own = upper if at.side else at.cells & ~upper
        other = at.cells & ~own
        for pit in cgt.each(own & at.occupied):
            after, last = sown(at, pit, own)
            if last & own and after.count(last) == 1:
                taken = last | facing(at, last)
                if empty_capture or after.count(taken) > 1:
                    after = emptied(after.scored(after.count(taken)), taken)
            if not after.count(own) or not after.count(other):
                after = after.scored(after.count(own)).conceded(after.count(other))
                yield emptied(after, at.cells)
            else:
                yield after if last else after.again()

    return rule(2, pits, counts=seeds)


ext.describe(
    Kalah,
    summary="Sow seeds round the board, and gather the most.",
    notation="the pit, as in a2. Row 2 is South's, and column a is at the left.",
    arguments=[
        ext.Number("pits", "the pits on each side"),
        ext.Number("seeds", "the seeds in each"),
    ],
    options=[
        ext.Switch("empty_capture", "the last seed is stored even if the pit opposite is empty"),
        ext.Text("counts", "the seeds now in each pit, row by row, with commas", on_site=False),
        ext.Text("score", "the seeds now in South's store and in North's", on_site=False),
    ],
    example="3 2",
    samples=("3 2", "2 4", "3 1 --empty-capture"),
)
