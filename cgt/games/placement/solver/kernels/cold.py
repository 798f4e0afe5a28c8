"""Col's theorems. They hold for a cold rule: one that bars a region's neighbours for the mover.

**Stars.** No move gains more than a star, so every value is a number or a number plus star
(Conway, On Numbers and Games). Its stops are equal, and a star is always the move to take.

**Cuts.** The leader gives up some regions, so that a piece of the map stands alone.
Suppose the leader may use at most one end of each border around a piece. Then those borders
hinder only the opponent, and rubbing them out cannot help the leader. So the leader does at least
as well in the real game as in the sum of the piece and the remainder, which is far quicker to
solve. The constants were tuned on grids and on maps; they affect only the speed.
"""

from cgt.engine.intrinsics import members, popcount
from cgt.engine.jit import Words, inner
from cgt.engine.store import NUMBER, SHAPE, TOP, add
from cgt.engine.transpositions import Key, probe
from cgt.games.placement.solver.kernels.board import BARS_MOVER
from cgt.games.placement.solver.kernels.evaluate import evaluate
from cgt.games.placement.solver.kernels.guesses import estimate, middle
from cgt.games.placement.solver.kernels.moves import ruled_out
from cgt.games.placement.solver.kernels.records import LOST, UNKNOWN, WON, Node, Search
from cgt.games.placement.solver.kernels.styles import Style

FEWEST_TO_CUT = 13  # regions in the position
_LEAST, _MOST = 5, 13  # regions in a piece
_MINE, _THEIRS, _BOTH = 10, 6, 12  # the cost of cutting a border, by whom it hinders
_REGION = 9  # what each region of a piece saves, on the same scale
_SEEDS = 18  # Pieces grow from regions that cost at most this more to cut out than any other.
_HOPELESS, _WORTH_TRYING, _REGION_LEAD = -90, -40, 10  # in the unit of `estimate`


@inner
def is_cold(board: Words) -> bool:
    """Say whether these theorems apply."""
    return bool(board[BARS_MOVER])


@inner
def without_star(board: Words, node: Node) -> tuple[Node, bool]:
    """Take the star in `rest`, if there is one. Return the node, and whether the turn passed."""
    if is_cold(board) and node.rest & SHAPE:
        return Node(1 - node.side, node.theirs, node.mine, -(node.rest & NUMBER)), True
    return node, False


@inner
def by_equal_stops(table: Words, key: Key, x: int) -> int:
    """Return the mover's result beside `x`, if the opponent's is stored for a number beyond it."""
    bounds = probe(table, Key(key.a, key.b, key.tag ^ 1))
    if -x > bounds.least_win:
        return LOST
    return WON if -x < bounds.greatest_loss else UNKNOWN


@inner
def _cost(mine: int, theirs: int) -> int:
    """Return the cost of cutting borders, given as the far ends that hinder each player."""
    both = mine & theirs
    return (
        _MINE * popcount(mine ^ both) + _THEIRS * popcount(theirs ^ both) + _BOTH * popcount(both)
    )


@inner
def _borders(board: Words, mine: int, theirs: int, region: int) -> tuple[int, int]:
    """Return the neighbours that a region rules out for the leader, and for the opponent."""
    near = ruled_out(board, 0, region)[0] ^ (1 << region)
    return near & mine & -((mine >> region) & 1), near & theirs & -((theirs >> region) & 1)


@inner
def _grown(store: Words, board: Words, mine: int, theirs: int, region: int, most: int) -> int:
    """Grow a piece from a region, the cheapest neighbour first; return it at its best size.

    The top of the stack holds the cost of cutting each region out alone.
    """
    alone, change = store[TOP], store[TOP] + 64
    size = popcount(mine | theirs)
    piece = frontier = cost = best = 0
    best_score = -(1 << 20)
    store[change + region] = store[alone + region]
    for count in range(1, min(_MOST, size - 1) + 1):
        piece |= 1 << region
        cost += store[change + region]
        score = _REGION * min(count, size - count, most) - cost
        if count >= _LEAST and score > best_score:
            best, best_score = piece, score
        a, b = _borders(board, mine, theirs, region)
        for other in members((a | b) & ~piece):
            bit = 1 << other
            before = store[change + other] if frontier & bit else store[alone + other]
            store[change + other] = before - 2 * _cost(a & bit, b & bit)
        frontier = (frontier | a | b) & ~piece
        if frontier == 0:
            break
        least = 1 << 20
        for other in members(frontier):
            if store[change + other] < least:
                least, region = store[change + other], other
    return best ^ (mine | theirs) if 2 * popcount(best) > size else best


@inner
def _kept(board: Words, mine: int, theirs: int, piece: int) -> int:
    """Return the leader's regions, less the poorer end of each border that leaves the piece."""
    while True:
        worst, most = 0, 0
        for region in members(mine):
            near = ruled_out(board, 0, region)[0] & mine
            crossing = near & (~piece if (piece >> region) & 1 else piece)
            poorness = 4 * popcount(crossing) + 2 * popcount(near) - 3 * ((theirs >> region) & 1)
            if crossing and poorness > most:
                worst, most = region, poorness
        if most == 0:
            return mine
        mine ^= 1 << worst


@inner
def best_cut(
    store: Words, board: Words, style: Style, mine: int, theirs: int, spare: int
) -> tuple[int, int]:
    """Return a piece to cut off, or 0, and the regions that the leader keeps.

    `spare` is the leader's lead off the board, in the unit of `estimate`.
    """
    alone, tried = store[TOP], store[TOP] + 128
    seeds = mine | theirs
    least = 1 << 20
    for region in members(seeds):
        a, b = _borders(board, mine, theirs, region)
        store[alone + region] = _cost(a, b)
        least = min(least, store[alone + region])
    useful = max(popcount(seeds) - style.small, _LEAST)
    best_piece = best_kept = 0
    best_score, end = -(1 << 20), tried
    for region in members(seeds):
        if store[alone + region] > least + _SEEDS:
            continue
        piece = _grown(store, board, mine, theirs, region, useful)
        for at in range(tried, end):
            if store[at] == piece:
                piece = 0
        if piece:
            store[end] = piece
            end += 1
            kept = _kept(board, mine, theirs, piece)
            lead = spare + estimate(board, style, 0, kept & piece, theirs & piece)
            lead += estimate(board, style, 0, kept & ~piece, theirs & ~piece)
            score = lead + _REGION_LEAD * popcount(piece)
            if lead > _HOPELESS and score > best_score:
                best_piece, best_kept, best_score = piece, kept, score
    return best_piece, best_kept


@inner
def after_cut(search: Search, node: Node, lead: int) -> tuple[Node, bool]:
    """Return a node that is no better for the leader, and whether it is worth searching."""
    store, board, style, control = search.store, search.board, search.style, search.control
    side, mine, theirs, rest = node
    if lead == 0 or popcount(mine | theirs) < FEWEST_TO_CUT:
        return node, False
    sign = 1 if lead > 0 else -1
    leader, trailer = (mine, theirs) if lead > 0 else (theirs, mine)
    piece, kept = best_cut(store, board, style, leader, trailer, sign * middle(store, rest))
    if piece == 0:
        return node, False
    mine, theirs = (kept, theirs) if lead > 0 else (mine, kept)
    value = evaluate(
        store, board, search.parts, search.graphs, mine & piece, theirs & piece, control
    )
    cut = Node(side, mine & ~piece, theirs & ~piece, add(store, rest, value, control))
    lead = middle(store, cut.rest) + estimate(board, style, side, cut.mine, cut.theirs)
    return cut, sign * lead > _WORTH_TRYING
