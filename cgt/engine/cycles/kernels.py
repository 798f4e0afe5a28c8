"""The searches of a `Table`. Each returns a negative number if it stops early: see `table`.

Retrograde analysis usually follows moves backwards, but a rule only gives them forwards. So it goes
in passes: pass `d` lists the options of every open position, and settles those of remoteness `d`.
"""

from __future__ import annotations

from cgt.engine.cycles.table import (
    CYCLE,
    DRAWN,
    ENTERED,
    FOUND,
    LABEL,
    LONGEST,
    ON_PATH,
    OPEN,
    SETTLED,
    SIDE,
    STACK_FULL,
    STOPPED,
    TOO_LONG,
    UNSEEN,
    VISITED,
    Table,
    list_options,
    settled,
    wins_by,
)
from cgt.engine.jit import Words, entry, inline, stopped

_HEADER = 3  # the words of a frame before its options: its slot, its next option, its parent


@inline
def _label_from(table: Table, options: Words, first: int, end: int, soonest: int) -> int:
    """Return the label that some options give, or OPEN. A win counts up to remoteness `soonest`."""
    quickest, slowest, undecided = LABEL + 2, 0, False
    for at in range(first, end):
        label = table.labels[options[at] >> 1] + 0
        if label < SETTLED:
            undecided = True
        elif wins_by(label, options[at]):
            quickest = min(quickest, (label | 1) + 2)
        else:
            slowest = max(slowest, (label & ~1) + 2)
    if quickest <= LABEL + 1:
        return quickest if quickest <= settled(soonest, 1) else OPEN
    return OPEN if undecided else slowest


@entry
def search(table: Table, root: int, prunes: bool, stack: Words, control: Words) -> int:
    """Label a position by depth-first search, or return CYCLE on meeting one.

    If it `prunes`, it stops at the first winning move, and only the results are right. If not, it
    visits all that the root leads to, and so shows that play must end. The rule's last option
    is tried first.
    """
    labels, frame, top, entering = table.labels, -1, 0, root
    while not stopped(control):
        if entering >= 0 and labels[entering] <= FOUND:
            count = list_options(table, entering)
            if count < 0:
                return count
            if top + _HEADER + count > len(stack):
                return STACK_FULL
            if count:
                stack[top], stack[top + 1], stack[top + 2] = entering, top + _HEADER, frame
                labels[entering], frame, top = ON_PATH, top, top + _HEADER + count
                for number in range(count):
                    option = stack[top - 1 - number] = table.options[number]
                    if prunes and wins_by(labels[option >> 1], option):
                        stack[frame + 1] = top
            else:
                labels[entering] = table.stuck[table.words[4] & SIDE]
        if frame < 0:
            return 0
        at, entering = stack[frame + 1], -1
        while at < top and entering < 0:
            label = labels[stack[at] >> 1]
            if label == ON_PATH:
                return CYCLE
            if label <= FOUND:
                entering = stack[at] >> 1
            else:
                at = top if prunes and wins_by(label, stack[at]) else at + 1
        stack[frame + 1] = at
        if entering < 0:
            label = _label_from(table, stack, frame + _HEADER, top, LONGEST)
            if label >= settled(LONGEST, 0):
                return TOO_LONG
            labels[stack[frame]] = DRAWN if label == OPEN else label
            frame, top = stack[frame + 2], frame
    return STOPPED


@entry
def forget(table: Table, everything: bool) -> None:
    """Undo a search that stopped early: its path, or all its labels."""
    labels = table.labels
    for slot in range(1, table.count):
        if labels[slot] == ON_PATH or (everything and labels[slot] != UNSEEN):
            labels[slot] = FOUND


@entry
def explore(table: Table, control: Words) -> int:
    """Add all that the FOUND positions lead to, and label the ends of the game."""
    labels, slot, is_complete = table.labels, 0, True
    while slot < table.count or not is_complete:
        if slot == table.count:
            slot, is_complete = 0, True
        if labels[slot] == FOUND:
            count = STOPPED if stopped(control) else list_options(table, slot)
            if count < 0:
                return count
            label = OPEN if count else table.stuck[table.words[4] & SIDE]
            for number in range(count):
                option = table.options[number]
                if labels[option >> 1] == UNSEEN:
                    labels[option >> 1] = FOUND
                    is_complete &= (option >> 1) > slot
                if not option >> 1 and wins_by(labels[0], option):
                    label = settled(1, 1)
            labels[slot] = label
        slot += 1
    return 0


@entry
def work_back(table: Table, control: Words) -> int:
    """Label every OPEN position that is won or lost. Those that are left are draws.

    A loss is labelled as soon as all its options are, which may be before its own pass. So may a
    win of remoteness `d + 1`, since by pass `d` any quicker one would show.
    """
    labels, remoteness, highest = table.labels, 1, SETTLED
    for slot in range(table.count):
        highest = max(highest, labels[slot] + 0)
    while settled(remoteness - 1, 0) <= highest:
        for slot in range(table.count):
            if labels[slot] == OPEN:
                count = STOPPED if stopped(control) else list_options(table, slot)
                if count < 0:
                    return count
                label = _label_from(table, table.options, 0, count, remoteness + 1)
                if label >= settled(LONGEST, 0):
                    return TOO_LONG
                labels[slot], highest = label, max(highest, label)
        remoteness += 1
    return 0


@inline
def _keeps(here: int, there: int, option: int) -> bool:
    """Say whether a move keeps the result, given the labels before and after it."""
    if here < SETTLED:
        return there < SETTLED
    return not here & 1 or wins_by(there, option)


@entry
def leads_to(table: Table, source: int, target: int, queue: Words, control: Words) -> int:
    """Return 1 if moves that keep the result lead from one slot to another, and else 0.

    It marks slots as VISITED. After a 0 the marks may stay, for other sources and that target.
    """
    labels, head, tail = table.labels, 0, 1
    if source == target or labels[source] & VISITED:
        return int(source == target)
    queue[0] = source
    labels[source] |= VISITED
    while head < tail:
        slot, head = queue[head], head + 1
        count = STOPPED if stopped(control) else list_options(table, slot) if slot else 0
        if count < 0:
            return count
        for number in range(count):
            option = table.options[number]
            there = labels[option >> 1]
            if not there & VISITED and _keeps(labels[slot] & LABEL, there, option):
                if (option >> 1) == target:
                    return 1
                if tail == len(queue):
                    return STACK_FULL
                labels[option >> 1], queue[tail] = there | VISITED, option >> 1
                tail += 1
    return 0


@entry
def reaches_cycle(table: Table, root: int, stack: Words, control: Words) -> int:
    """Return 1 if moves that keep the result can go on for ever, and else 0. It leaves marks."""
    labels, top = table.labels, 1
    stack[0] = root
    while top:
        top -= 1
        slot = stack[top]
        if slot < 0:  # All that it leads to has been searched.
            labels[~slot] &= LABEL | VISITED
        elif slot and not labels[slot] & VISITED:
            count = STOPPED if stopped(control) else list_options(table, slot)
            if count < 0 or top + count >= len(stack):
                return count if count < 0 else STACK_FULL
            labels[slot] |= VISITED | ENTERED
            stack[top], top = ~slot, top + 1
            for number in range(count):
                option = table.options[number]
                if _keeps(labels[slot] & LABEL, labels[option >> 1] & LABEL, option):
                    if labels[option >> 1] & ENTERED:
                        return 1
                    stack[top], top = option >> 1, top + 1
    return 0
