"""Taking the choices of a node in turn, while other threads search the same tree by ABDADA."""

from cgt.engine.abdada import clear_busy, is_busy, is_shared, mark_busy
from cgt.engine.hashing import scramble
from cgt.engine.intrinsics import popcount
from cgt.engine.jit import Words, inner
from cgt.engine.store.layout import NUMBER, TOP
from cgt.games.placement.solver.kernels.choices import CHOICE_MASK, DEFERRED, REFUTED, best_choice
from cgt.games.placement.solver.kernels.records import Node

NO_CHOICE = -1
_MIN_MOVES_TO_MARK = 18


@inner
def _is_marked(tree: Words, node: Node) -> bool:
    return is_shared(tree) and popcount(node.mine | node.theirs) >= _MIN_MOVES_TO_MARK


@inner
def _code(node: Node, which: int) -> int:
    """Return the code under which a choice is marked as busy."""
    return scramble(scramble(node.mine, node.theirs), (node.valued_sum & NUMBER) + which)


@inner
def claim_choice(store: Words, tree: Words, node: Node, start: int, may_defer: bool) -> int:
    """Take the best choice above `start` off the stack, mark it, and return which it is.

    With `may_defer`, one that another thread has marked is deferred, once, to the end.
    """
    while store[TOP] > start:
        at = best_choice(store, start, store[TOP])
        if store[at] == REFUTED:
            break
        which: int = store[at] & CHOICE_MASK
        if _is_marked(tree, node):
            code = _code(node, which)
            if may_defer and is_busy(tree, code) and store[at] > DEFERRED + CHOICE_MASK:
                store[at] = DEFERRED | which
                continue
            mark_busy(tree, code)
        store[TOP] -= 1
        store[at] = store[store[TOP]]
        return which
    return NO_CHOICE


@inner
def release_choice(tree: Words, node: Node, which: int) -> None:
    """Take the mark off a choice."""
    if _is_marked(tree, node):
        clear_busy(tree, _code(node, which))
