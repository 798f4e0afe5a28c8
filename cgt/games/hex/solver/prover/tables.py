"""Tables of connections, each with the stones that it needs and its carrier.

More stones never hurt, so an entry *fits* every position in which the player has the stones and
the opponent is not in the carrier. Entries are kept whole, in a ring that forgets the oldest,
unless they took long to find or have been of use. They are also indexed bit by bit:

    index[cell, block]           which entries of the block need a stone on `cell`
    index[CELLS + cell, block]   which have `cell` in their carrier

so one OR of rows rules out 512 entries at a time.
"""

from __future__ import annotations

from cgt.engine.intrinsics import members, popcount
from cgt.engine.jit import WORD, Array, inner, kernel
from cgt.games.hex.solver.prover.layout import (
    BLOCK,
    BLOCK_WORDS,
    BLOCKS,
    CELLS,
    MOST_THREATS,
    TABLE_SIZE,
    Record,
    Table,
    Threats,
    Workspace,
)

_MAX_LINEAR_SCAN = 48  # entries that are quicker to compare one by one
_MAX_LINEAR_SCAN_IN_BLOCK = 12  # the same, within a block
_MAX_KEPT_A_BLOCK = BLOCK * 7 // 8


@inner(Threats, WORD)
def push(threats: Record, item: int) -> None:
    """Add to a list. A full list drops the item, which only costs pruning."""
    if threats.count < MOST_THREATS:
        threats.items[threats.count] = item
        threats.count += 1


@inner
def credit(steps: int) -> int:
    """How many turns of the ring a result stays for: the longer its search took, the more."""
    return min(int(steps**0.75) // 4, 255)


@inner(Table, WORD, WORD, WORD, WORD)
def _append(table: Record, stones: int, carrier: int, label: int, turns: int) -> None:
    place = table.count % TABLE_SIZE
    block, word, bit = place // BLOCK, place % BLOCK // 64, 1 << (place % 64)
    table.stones[place], table.carrier[place], table.label[place] = stones, carrier, label
    table.credit[place], table.unshared[place] = turns, False
    for cell in members(stones):
        table.index[cell, block, word] |= bit
    for cell in members(carrier):
        table.index[CELLS + cell, block, word] |= bit
    table.count += 1


@inner(Table, WORD, WORD, WORD, WORD)
def store(table: Record, stones: int, carrier: int, label: int, turns: int) -> None:
    """Add an entry. A block that is used again keeps those of its entries that have credit."""
    if table.count % BLOCK == 0:
        first = table.count % TABLE_SIZE
        for row in range(2 * CELLS):
            for column in range(BLOCK_WORDS):
                table.index[row, first // BLOCK, column] = 0
        for place in range(first, first + BLOCK if table.count >= TABLE_SIZE else 0):
            if table.credit[place] and table.count % BLOCK < _MAX_KEPT_A_BLOCK:
                old, left = table.stones[place], table.credit[place] - 1
                _append(table, old, table.carrier[place], table.label[place], left)
    _append(table, stones, carrier, label, turns)
    table.unshared[(table.count - 1) % TABLE_SIZE] = True


@inner(Workspace, WORD)
def turned(work: Record, cells: int) -> int:
    """These cells after a half turn of the board, if `work.symmetric`."""
    image = 0
    for cell in members(cells):
        image |= 1 << work.turned[cell]
    return image


@inner(Table, WORD, WORD, WORD, WORD, WORD, Threats)
def match(
    table: Record, start: int, end: int, lacking: int, blocked: int, gained: int, found: Record
) -> None:
    """Add to `found` the places of the entries from number `start` to `end` that fit.

    The player has no stone on the cells `lacking`, and the opponent has those `blocked`. If there
    are any stones `gained`, entries that need none of them are left out.
    """
    start = max(start, table.count - TABLE_SIZE + BLOCK)
    if end - start < _MAX_LINEAR_SCAN:
        for entry in range(start, end):
            place = entry % TABLE_SIZE
            stones = table.stones[place]
            if not (stones & lacking) | (table.carrier[place] & blocked) and (
                stones & gained or not gained
            ):
                push(found, place)
        return
    index = table.index
    for number in range((end - 1) // BLOCK, start // BLOCK - 1, -1):
        block = number % BLOCKS
        # The entries still in question. As plain variables, these stay in vector registers.
        a = b = c = d = e = f = g = h = 0 if gained else -1
        for cell in members(gained):
            row = index[cell, block]
            a, b, c, d = a | row[0], b | row[1], c | row[2], d | row[3]
            e, f, g, h = e | row[4], f | row[5], g | row[6], h | row[7]
        for cell in members(blocked):
            row = index[CELLS + cell, block]
            a, b, c, d = a & ~row[0], b & ~row[1], c & ~row[2], d & ~row[3]
            e, f, g, h = e & ~row[4], f & ~row[5], g & ~row[6], h & ~row[7]
        count = popcount(a) + popcount(b) + popcount(c) + popcount(d)
        if (
            count + popcount(e) + popcount(f) + popcount(g) + popcount(h)
            > _MAX_LINEAR_SCAN_IN_BLOCK
        ):
            for cell in members(lacking):
                row = index[cell, block]
                a, b, c, d = a & ~row[0], b & ~row[1], c & ~row[2], d & ~row[3]
                e, f, g, h = e & ~row[4], f & ~row[5], g & ~row[6], h & ~row[7]
        if not a | b | c | d | e | f | g | h:
            continue
        for word, left in enumerate((a, b, c, d, e, f, g, h)):
            for bit in members(left):
                entry = number * BLOCK + word * 64 + bit
                if start <= entry < end and not table.stones[entry % TABLE_SIZE] & lacking:
                    push(found, entry % TABLE_SIZE)


@kernel((Workspace[::1], WORD, WORD[:, ::1]), allocates=False)
def adopt(workspace: Array, number: int, entries: Array) -> None:
    """Store what another workspace for the position found: stones, carriers, labels, credits."""
    table = workspace[0].tables[number]
    for at in range(entries.shape[1]):
        store(table, entries[0, at], entries[1, at], entries[2, at], entries[3, at])
        table.unshared[(table.count - 1) % TABLE_SIZE] = False
