"""Who wins, by a search that stops at the first winning move.

Small parts are valued exactly and moved into the node's `rest`. A node is then decided by the
transposition table, by counting, by the theorems in `cold`, or by its choices, the likeliest first.
"""

from cgt.engine.intrinsics import popcount, stopped
from cgt.engine.jit import entry, inner
from cgt.engine.store import add, has_room, left_stop, negative, option_span, take_step
from cgt.engine.store.layout import FAULT, SHAPE, SHAPE_BITS, STEPS_LEFT, STOPPED, TOP
from cgt.engine.transpositions import Key, name_of, probe, store_bound
from cgt.games.placement.solver.kernels.bounds import by_counting
from cgt.games.placement.solver.kernels.choices import (
    IN_NUMBER,
    REFUTED,
    SCORE_BITS,
    WHICH,
    after_choice,
    push_choices,
)
from cgt.games.placement.solver.kernels.cold import after_cut, by_equal_stops, is_cold, without_star
from cgt.games.placement.solver.kernels.dominoes import on_grid
from cgt.games.placement.solver.kernels.evaluate import evaluate
from cgt.games.placement.solver.kernels.guesses import estimate, middle
from cgt.games.placement.solver.kernels.keys import least_image
from cgt.games.placement.solver.kernels.moves import by_side, first_part, simplified
from cgt.games.placement.solver.kernels.records import (
    LOST,
    UNKNOWN,
    WON,
    Node,
    Search,
)
from cgt.games.placement.solver.kernels.scheduling import NO_CHOICE, claim_choice, release_choice

_SCRATCH = 256  # words of the stack that the helpers of one node may use
_SHRINKING = 12  # the score for each move that a choice takes off the board


@inner
def settled(search: Search, node: Node) -> Node:
    """Return a node with its small parts valued and moved into `rest`."""
    store, board, control, rest = search.store, search.board, search.control, node.rest
    left, right = by_side(node.side, node.mine, node.theirs)
    left, right = simplified(board, left, right)
    big_left = big_right = 0
    while left | right:
        a, b = first_part(board, left, right)
        left, right = left ^ a, right ^ b
        size, others = popcount(a | b), popcount(left | right | big_left | big_right)
        if size > (search.style.lesser if size < others else search.style.small):
            big_left, big_right = big_left | a, big_right | b
        else:
            value = evaluate(store, board, search.parts, search.graphs, a, b, control)
            rest = add(store, rest, negative(store, value) if node.side else value, control)
    mine, theirs = by_side(node.side, big_left, big_right)
    return Node(node.side, mine, theirs, rest)


@inner
def _key(search: Search, node: Node) -> Key:
    """The least symmetric image, tagged with the shape of `rest` and then the mover."""
    left, right = by_side(node.side, node.mine, node.theirs)
    a, b, swapped = least_image(search.board, left, right)
    name = name_of(search.store, search.table, node.rest & SHAPE)
    return Key(a, b, (name << 1) | (node.side ^ swapped))


@inner
def _probed(search: Search, key: Key, rest: int) -> int:
    """Return the mover's result, as far as the table knows it."""
    x, bounds = rest >> SHAPE_BITS, probe(search.table, key)
    if x >= bounds.least_win:
        return WON
    if x <= bounds.greatest_loss:
        return LOST
    return by_equal_stops(search.table, key, x) if is_cold(search.board) else UNKNOWN


@inner
def known_result(search: Search, node: Node) -> int:
    """Return the mover's result in a settled node, if that takes no search."""
    if (node.mine | node.theirs) == 0:
        return WON if left_stop(search.store, node.rest) > 0 else LOST
    node, passed = without_star(search.board, node)
    result = _probed(search, _key(search, node), node.rest)
    return -result if passed else result


@inner
def _peek(search: Search, node: Node, start: int) -> int:
    """Score the likelier choices again, settled. Return WON if one is known to win."""
    store, board, style = search.store, search.board, search.style
    for at in range(start, store[TOP]):
        which = store[at] & WHICH
        if which < IN_NUMBER and (store[at] >> SCORE_BITS) > -style.peek and not store[FAULT]:
            child = settled(search, after_choice(store, board, node, which))
            reply = known_result(search, child)
            if reply == LOST:
                return WON
            if reply == WON:
                store[at] = REFUTED
                continue
            gone = popcount(node.mine | node.theirs) - popcount(child.mine | child.theirs)
            score = _SHRINKING * gone - middle(store, child.rest)
            score -= estimate(board, style, child.side, child.mine, child.theirs)
            store[at] = (score << SCORE_BITS) | which
    return UNKNOWN


@inner
def _may_expand(search: Search, node: Node) -> bool:
    """Count a node, and say whether the budget, the other threads and the stack allow it."""
    store = search.store
    if stopped(search.team):
        store[FAULT] = STOPPED
    first, last = option_span(store, node.rest, 0)
    return take_step(store, search.control) and has_room(
        store, store[TOP] + _SCRATCH + last - first
    )


@entry
def wins(search: Search, root: Node) -> bool:
    """Say whether the player to move wins."""
    store, board, style = search.store, search.board, search.style
    if on_grid(board):  # Counting costs less there than settling, and decides most nodes.
        lead = estimate(board, style, root.side, root.mine, root.theirs) + middle(store, root.rest)
        result = by_counting(store, board, style, root, lead + style.tempo)
        if result != UNKNOWN:
            return result == WON
    node = settled(search, root)
    if (node.mine | node.theirs) == 0:
        return left_stop(store, node.rest) > 0
    node, passed = without_star(board, node)
    key = _key(search, node)
    result = _probed(search, key, node.rest)
    budget, start = store[STEPS_LEFT], store[TOP]
    if result != UNKNOWN or not _may_expand(search, node):
        return (result == WON) != passed

    on_board = estimate(board, style, node.side, node.mine, node.theirs)
    lead = on_board + middle(store, node.rest) + style.tempo
    result = by_counting(store, board, style, node, lead)
    if result != UNKNOWN:
        return (result == WON) != passed

    if is_cold(board):
        cut, promising = after_cut(search, node, lead)
        if promising and wins(search, cut) == (lead > 0):
            result = WON if lead > 0 else LOST

    if result == UNKNOWN:
        push_choices(store, board, style, node, on_board)
        if style.peek:
            result = _peek(search, node, start)
    may_wait = lead <= 0  # A move that should win is searched by all threads together.
    while result == UNKNOWN and not store[FAULT]:
        which = claim_choice(store, search.team, node, start, may_wait)
        if which == NO_CHOICE:
            result = LOST
        else:
            if not wins(search, after_choice(store, board, node, which)):
                result = WON
            release_choice(search.team, node, which)
        may_wait = True
    store[TOP] = start

    if not store[FAULT]:
        nodes = budget - store[STEPS_LEFT]
        store_bound(search.table, key, node.rest >> SHAPE_BITS, result == WON, nodes)
    return (result == WON) != passed
