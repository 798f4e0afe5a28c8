"""Steps that follow the search: a winning move, or an answer to every move."""

from cgt.engine.intrinsics import members, popcount
from cgt.engine.jit import Words, inner
from cgt.engine.store import FAULT, NUMBER, TOP, negative, option_span
from cgt.engine.store.layout import OUT_OF_RANGE
from cgt.games.placement.solver.kernels.choices import (
    IN_NUMBER,
    REFUTED,
    SCORE_BITS,
    WHICH,
    after_choice,
    best_choice,
    number_step,
    push_choices,
)
from cgt.games.placement.solver.kernels.guesses import estimate, middle
from cgt.games.placement.solver.kernels.moves import ruled_out, sensible
from cgt.games.placement.solver.kernels.records import LOST, WON, Node, Search
from cgt.games.placement.solver.kernels.search import known_result, settled, wins
from cgt.games.placement.solver.proving.goals import (
    ANSWERS,
    FIRST,
    MOVE,
    NO_RECORD,
    STRONGER,
    Goal,
    Proof,
    goal_after,
    push_goal,
    push_number,
    record_for,
)
from cgt.games.placement.solver.proving.graphs import ordered
from cgt.games.placement.solver.proving.sums import counted

# Scores in the unit of `estimate`, tuned for short proofs.
_LOOK_AT = -200  # the least score of a choice that is looked at closely
_SHRINKING, _KNOWN_TO_WIN, _AT_HAND = 25, 200, 100_000


@inner
def _is_at_hand(search: Search, proof: Proof, goal: Goal) -> bool:
    """Say whether a goal has been met already, or takes only a count."""
    store = search.store
    if (goal.mine | goal.theirs) == 0:
        return False
    if record_for(store, proof, goal.mine, goal.theirs, goal) != NO_RECORD:
        return True
    high, low = ordered(store, search.board, proof.side, goal, store[TOP])
    return record_for(store, proof, high, low, goal) != NO_RECORD or counted(search, proof, goal)[0]


@inner
def _winning_choice(search: Search, proof: Proof, node: Node) -> int:
    """Return a choice that wins, and that seems to leave the least to prove."""
    store, board, style, start = search.store, search.board, search.style, search.store[TOP]
    push_choices(
        store, board, style, node, estimate(board, style, node.side, node.mine, node.theirs)
    )
    for at in range(start, store[TOP]):
        choice = store[at] & WHICH
        if choice >= IN_NUMBER or (store[at] >> SCORE_BITS) < _LOOK_AT or store[FAULT]:
            continue
        child = settled(search, after_choice(store, board, node, choice))
        reply = known_result(search, child)
        gone = popcount(node.mine | node.theirs) - popcount(child.mine | child.theirs)
        score = _SHRINKING * gone - middle(store, child.rest)
        score -= estimate(board, style, child.side, child.mine, child.theirs)
        if reply != WON and _is_at_hand(search, proof, goal_after(child)):
            score += _AT_HAND
        elif reply == LOST:
            score += _KNOWN_TO_WIN
        store[at] = REFUTED if reply == WON else (score << SCORE_BITS) | choice
    which: int = 0
    while not store[FAULT]:
        at = best_choice(store, start, store[TOP])
        if store[TOP] == start or store[at] == REFUTED:  # The goal is false.
            store[FAULT] = OUT_OF_RANGE
            break
        which, store[at] = store[at] & WHICH, REFUTED
        if not wins(search, after_choice(store, board, node, which)):
            break
    store[TOP] = start
    return which


@inner
def push_move(search: Search, proof: Proof, goal: Goal) -> int:
    """Make the step a winning move, and return its inference."""
    store, board = search.store, search.board
    node = Node(proof.side, goal.mine, goal.theirs, negative(store, goal.bound))
    which = _winning_choice(search, proof, node)
    if store[FAULT]:
        return STRONGER
    after = goal_after(after_choice(store, board, node, which))
    if which >= IN_NUMBER:
        push_goal(store, after)
        return STRONGER
    push_number(store, which)
    push_goal(store, after)
    return MOVE


@inner
def _better_move(board: Words, side: int, goal: Goal, move: int, among: int) -> int:
    """Return one of the opponent's moves that dominates this one, as in `moves.sensible`, or -1."""
    cost, gain = ruled_out(board, side, move)
    for rival in members(among):
        own, other = ruled_out(board, side, rival)
        if (gain & goal.mine & ~other) == 0 and (own & goal.theirs & ~cost & ~(1 << rival)) == 0:
            return rival
    return -1


@inner
def push_answers(search: Search, proof: Proof, goal: Goal) -> int:
    """Make the step an answer to every move, on the board and in the bound."""
    store, board, side = search.store, search.board, 1 - proof.side
    needed = sensible(board, side, goal.theirs, goal.mine)
    for move in members(goal.theirs):
        better = -1 if (needed >> move) & 1 else _better_move(board, side, goal, move, needed)
        if better >= 0:
            push_number(store, -1 - (proof.places + better))
        else:
            own, other = ruled_out(board, side, move)
            push_goal(store, Goal(goal.mine & ~other, goal.theirs & ~own, goal.bound, FIRST))
    first, last = option_span(store, goal.bound, 0)
    for at in range(first, last):
        push_goal(store, Goal(goal.mine, goal.theirs, (goal.bound & NUMBER) + store[at], FIRST))
    if number_step(goal.bound):
        push_goal(store, Goal(goal.mine, goal.theirs, goal.bound - number_step(goal.bound), FIRST))
    return ANSWERS
