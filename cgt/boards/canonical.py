"""The canonical form of a coloured graph, by individualisation and refinement.

The method is that of McKay and Piperno, "Practical graph isomorphism, II" (2014). The vertices are
kept in an ordered partition, whose cells are split until neighbour counts tell no more vertices
apart. Where a cell is left with several vertices, each in turn is set apart, and the splitting goes
on. Every leaf of that search numbers the vertices, and the least graph so numbered is the form.

The form is the graph itself, renumbered, so graphs with one form are always isomorphic. Isomorphic
graphs have one form, unless the search passes `MOST_LEAVES`.

A graph has one or more *layers*, each a kind of edge. A set of vertices is the bits of an integer.
The functions in `COMPILED` are also compiled just as they stand here, so they must stay within what
Numba accepts.
"""

from __future__ import annotations

from collections.abc import MutableSequence, Sequence
from typing import NamedTuple

from cgt.base.bits import bits

MOST_LEAVES = 20_000
COMPILED = (
    *("label", "_refine", "_split", "_measure_components", "_neighbours", "_first_large_cell"),
    *("_are_twins", "_renumber", "_compare", "_keep", "_later_images"),
)
_BEST, _PREVIOUS, _NEW = range(3)  # the leaves that are kept
_DIGITS = 14  # in a number of vertices

popcount = int.bit_count


class Work(NamedTuple):
    """A graph of n vertices, and room to label it. `room` says how long each list must be."""

    rows: MutableSequence[int]
    """For each layer, the neighbours of each vertex; and then the vertices of each colour."""
    forms: MutableSequence[int]
    """The rows as each kept leaf numbers them. The first is the best."""
    orders: MutableSequence[int]
    """The partition at each kept leaf."""
    cells: MutableSequence[int]
    """The partition at each level of the search, in n places a level."""
    counts: MutableSequence[int]
    """How many cells each level has."""
    untried: MutableSequence[int]
    """The vertices that each level has yet to set apart."""
    splitters: MutableSequence[int]
    digits: MutableSequence[int]
    """Digit d is the set of vertices for which some count has bit d."""
    images: MutableSequence[int]


def room(size: int, rows: int) -> tuple[int, ...]:
    """The lengths of the lists of a `Work`, for so many vertices and rows."""
    levels = size + 1
    return rows, 3 * rows, 3 * size, levels * size, levels, levels, 2 * levels, _DIGITS, size


def canonical_form(
    size: int, layers: Sequence[Sequence[int]], colours: Sequence[int] = ()
) -> tuple[int, ...]:
    """The neighbours of each vertex in each layer, and then the colours, canonically numbered.

    The colours are disjoint sets of vertices.

    >>> canonical_form(3, [[0b010, 0b101, 0b010]]) == canonical_form(3, [[0b110, 0b001, 0b001]])
    True
    """
    rows = [*(row for layer in layers for row in layer), *colours]
    work = Work(rows, *([0] * length for length in room(size, len(rows))[1:]))
    label(work, size, len(layers), len(colours))
    return tuple(work.forms[: len(rows)])


def label(work: Work, size: int, layers: int, colours: int) -> bool:
    """Write the form of `work.rows` at the start of `work.forms`. Say whether it is a forest."""
    cells, counts, untried = work.cells, work.counts, work.untried
    length, count, plain = layers * size + colours, 0, (1 << size) - 1
    for colour in range(layers * size, length + 1):
        cell = work.rows[colour] if colour < length else plain
        if cell:
            cells[count] = work.splitters[count] = cell
            count, plain = count + 1, plain & ~cell
    is_forest = _measure_components(work, size, layers)
    for digit in range(_DIGITS):  # Counts of neighbours cannot tell cycles of two lengths apart.
        if work.digits[digit]:
            count += _split(work, 0, count, count, work.digits[digit])
    counts[0] = _refine(work, size, layers, 0, count, count)

    level = leaves = 0
    best_fork = previous_fork = 0  # the levels at which the path leaves those to the kept leaves
    while True:
        start = level * size
        if counts[level] < size:
            target = _first_large_cell(work, start)
            if _are_twins(work, size, layers, cells[target]):
                for vertex in bits(cells[target] & (cells[target] - 1)):
                    cells[target] ^= 1 << vertex
                    cells[start + counts[level]] = 1 << vertex
                    counts[level] += 1
                continue
            untried[level] = cells[target]
        else:
            leaf = _NEW if leaves else _BEST
            _renumber(work, size, layers, length, start, leaf)
            leaves += 1
            # In a forest the cells are always orbits, so any leaf will do.
            if is_forest or level == 0 or leaves == MOST_LEAVES:
                return is_forest
            level -= 1
            order = _compare(work, length, _BEST) if leaves > 1 else -1
            if order == 0 or (leaves > 1 and _compare(work, length, _PREVIOUS) == 0):
                # An automorphism takes a finished branch to this one, which holds nothing new.
                level = best_fork if order == 0 else previous_fork
                later = _later_images(work, size, _BEST if order == 0 else _PREVIOUS)
                for above in range(level + 1):
                    untried[above] &= ~later
            elif order < 0:
                _keep(work, size, length, leaf, _BEST)
                best_fork = level
            _keep(work, size, length, leaf, _PREVIOUS)
            while level >= 0 and not untried[level]:
                level -= 1
            if level < 0:
                return is_forest
            best_fork, previous_fork, start = min(best_fork, level), level, level * size

        chosen, count = untried[level] & -untried[level], counts[level]
        untried[level] ^= chosen
        for index in range(start, start + count):
            cells[index + size] = cells[index]
        level, start = level + 1, start + size
        target = _first_large_cell(work, start)
        cells[start + count] = cells[target] ^ chosen
        cells[target] = work.splitters[0] = chosen
        counts[level] = _refine(work, size, layers, start, count + 1, 1)


def _refine(work: Work, size: int, layers: int, start: int, count: int, waiting: int) -> int:
    """Split cells by their vertices' numbers of neighbours in each splitter. Return the count."""
    rows, digits, done = work.rows, work.digits, 0
    while done < waiting and count < size:
        splitter = work.splitters[done]
        done += 1
        for layer in range(layers):
            used = 0
            for vertex in bits(splitter):
                carry, digit = rows[layer * size + vertex], 0
                while carry and digit < used:
                    digits[digit], carry = digits[digit] ^ carry, digits[digit] & carry
                    digit += 1
                if carry:
                    digits[used] = carry
                    used += 1
            for digit in range(used):
                added = _split(work, start, count, waiting, digits[digit])
                count, waiting = count + added, waiting + added
    return count


def _split(work: Work, start: int, count: int, waiting: int, vertices: int) -> int:
    """Cut each cell by a set, and return how many are added. The smaller half is a splitter."""
    cells, added = work.cells, 0
    for index in range(start, start + count):
        inside = cells[index] & vertices
        if inside and inside != cells[index]:
            outside = cells[index] ^ inside
            cells[index], cells[start + count + added] = inside, outside
            smaller = inside if popcount(inside) <= popcount(outside) else outside
            work.splitters[waiting + added] = smaller
            added += 1
    return added


def _neighbours(work: Work, size: int, layers: int, vertex: int) -> int:
    found = 0
    for layer in range(layers):
        found |= work.rows[layer * size + vertex]
    return found


def _measure_components(work: Work, size: int, layers: int) -> bool:
    """Write the size of each vertex's component in the digits. Say whether all are trees."""
    for digit in range(_DIGITS):
        work.digits[digit] = 0
    unseen, is_forest = (1 << size) - 1, True
    while unseen:
        component = waiting = unseen & -unseen
        while waiting:
            for vertex in bits(waiting):
                waiting ^= 1 << vertex
                near = _neighbours(work, size, layers, vertex)
                is_forest = is_forest and not near & waiting
                waiting, component = waiting | (near & ~component), component | near
        unseen ^= component
        for digit in bits(popcount(component)):
            work.digits[digit] |= component
    return is_forest


def _first_large_cell(work: Work, index: int) -> int:
    while popcount(work.cells[index]) == 1:
        index += 1
    return index


def _are_twins(work: Work, size: int, layers: int, cell: int) -> bool:
    """Whether every permutation of a cell is an automorphism."""
    first = popcount((cell & -cell) - 1)
    for layer in range(layers):
        model = work.rows[layer * size + first]
        for vertex in bits(cell):
            if (work.rows[layer * size + vertex] ^ model) & ~((1 << vertex) | (1 << first)):
                return False
    return True


def _renumber(work: Work, size: int, layers: int, length: int, start: int, leaf: int) -> None:
    """Keep a partition into single vertices as a leaf, with the graph as it numbers it."""
    rows, images = work.rows, work.images
    for number in range(size):
        work.orders[leaf * size + number] = cell = work.cells[start + number]
        images[popcount(cell - 1)] = number
    for index in range(length):
        image = 0
        for vertex in bits(rows[index]):
            image |= 1 << images[vertex]
        place = index - index % size + images[index % size] if index < layers * size else index
        work.forms[leaf * length + place] = image


def _compare(work: Work, length: int, leaf: int) -> int:
    """Negative if the new leaf's form is less than another's, and 0 if they are equal."""
    for index in range(length):
        new, old = work.forms[_NEW * length + index], work.forms[leaf * length + index]
        if new != old:
            return -1 if new < old else 1
    return 0


def _keep(work: Work, size: int, length: int, leaf: int, target: int) -> None:
    for index in range(length):
        work.forms[target * length + index] = work.forms[leaf * length + index]
    for index in range(size):
        work.orders[target * size + index] = work.orders[leaf * size + index]


def _later_images(work: Work, size: int, leaf: int) -> int:
    """The vertices that the automorphism from a leaf to the new one pairs with earlier ones."""
    later = 0
    for index in range(size):
        old, new = work.orders[leaf * size + index], work.orders[_NEW * size + index]
        if old != new:
            later |= max(old, new)
    return later
