"""Proving a goal: choose a step, prove the goals in it, and write its line."""

from cgt.engine.intrinsics import popcount
from cgt.engine.jit import Words, entry, inner
from cgt.engine.store import FAULT, SHAPE, TOP, has_room, option_span, take_step
from cgt.engine.store.layout import STOPPED
from cgt.games.placement.solver.kernels.records import ThreadState
from cgt.games.placement.solver.proving.goals import (
    CLAIM,
    CLAIMS,
    COUNT,
    FIRST,
    ITEM,
    LINES_END,
    NO_RECORD,
    NUMBER_ITEM,
    RECORD,
    RECORDS_END,
    STRONGER,
    SUM,
    SYMMETRY,
    Goal,
    Proof,
    add_record,
    goal_at,
    push_goal,
    push_number,
    record_for,
)
from cgt.games.placement.solver.proving.graphs import canonical_order, push_images
from cgt.games.placement.solver.proving.plays import push_answers, push_move
from cgt.games.placement.solver.proving.sums import counted, push_parts

HEAD = 6  # words of a line before its numbers
_MAX_PLACES_TO_RECORD = 14  # A count or a split of a larger position is seldom wanted twice.
_SCRATCH_WORDS = 2048  # words of the stack that one step may use, apart from the bound's options


@inner
def _choose_step(search: ThreadState, proof: Proof, goal: Goal) -> tuple[int, int, int]:
    """Put a step on the stack. Return its inference, and the graph's key if it is worth filing."""
    store, board, start = search.store, search.board, search.store[TOP]
    enough, kept = counted(search, proof, goal)
    if enough:
        push_number(store, kept)
        return COUNT, 0, 0
    remainder = push_parts(search, proof, goal)
    if remainder.mine != goal.mine or remainder.theirs != goal.theirs:
        push_goal(store, remainder)
        return SUM, 0, 0
    store[TOP] = start
    high, low = canonical_order(store, board, proof.side, goal, start)
    alike = record_for(store, proof, high, low, goal)
    if alike != NO_RECORD:
        push_number(store, proof.records[alike + CLAIM])
        push_images(store, board, proof, goal_at(proof.records, alike), goal)
        return SYMMETRY, 0, 0
    if goal.relation == FIRST:
        return push_move(search, proof, goal), high, low
    return push_answers(search, proof, goal), high, low


@inner
def _write_line(store: Words, proof: Proof, inference: int, goal: Goal, start: int) -> int:
    """Write the step above `start` as a line, and return the number of its claim."""
    lines, counts = proof.lines, proof.records
    at, count = counts[LINES_END], (store[TOP] - start) // ITEM
    if at + HEAD + count > len(lines) or counts[RECORDS_END] + 2 * RECORD > len(counts):
        store[FAULT] = STOPPED
        return 0
    lines[at], lines[at + 5] = inference, count
    lines[at + 1], lines[at + 2], lines[at + 3], lines[at + 4] = goal
    for number in range(count):
        lines[at + HEAD + number] = store[start + ITEM * number]
    counts[LINES_END] = at + HEAD + count
    counts[CLAIMS] += 1
    return int(counts[CLAIMS] - 1)


@entry
def prove(search: ThreadState, proof: Proof, goal: Goal) -> int:
    """Return the number of a claim that meets a true goal. After a fault, call it again."""
    store, start = search.store, search.store[TOP]
    at = record_for(store, proof, goal.mine, goal.theirs, goal)
    if at != NO_RECORD:
        return int(proof.records[at + CLAIM])
    end = (
        start
        + _SCRATCH_WORDS
        + ITEM * (option_span(store, goal.bound, 1)[1] - (goal.bound & SHAPE))
    )
    if not take_step(store, search.control) or not has_room(store, end):
        return 0

    inference, high, low = _choose_step(search, proof, goal)
    for item in range(start, store[TOP], ITEM):
        if store[item + 3] != NUMBER_ITEM and not store[FAULT]:
            store[item] = prove(search, proof, goal_at(store, item))
    claim: int = store[start]
    if inference != STRONGER and not store[FAULT]:
        claim = _write_line(store, proof, inference, goal, start)
        size = popcount(goal.mine | goal.theirs)
        if size and not store[FAULT]:
            if low or inference == SYMMETRY or size <= _MAX_PLACES_TO_RECORD:
                add_record(store, proof, goal.mine, goal.theirs, goal, claim)
            if low:
                add_record(store, proof, high, low, goal, claim)
    store[TOP] = start
    return claim
