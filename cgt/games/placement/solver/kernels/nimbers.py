"""Grundy values of Cram, by asking of one number at a time whether it is the value.

A position has the value `n` exactly when it is lost beside a Nim heap of `n`, and one winning
move settles that it is not. This is the method of Lemoine and Viennot, "Nimbers are inevitable".

A position is its empty cells, with one unused bit after each row. Cells are then neighbours
exactly when they are 1 or `stride` apart, so a position may be shifted by any number of bits.
The transposition table holds a nimber's data (see `table_data`) under one word for each part.
"""

from typing import NamedTuple

from cgt.engine.intrinsics import bit_length, lowest_bit, members, popcount, reverse_bits, stopped
from cgt.engine.jit import Words, inline, inner
from cgt.engine.structs import Struct, linked
from cgt.engine.table_data import excluded_nimbers, known_nimber, with_excluded, with_nimber
from cgt.engine.transpositions import MAX_WORK, prefetch_entry, probe, store

STACK = 1 << 15  # No game is longer than 31 moves, and no position has 128.
_MAX_NIMBER = 32
_SMALL_PART_CELLS = 14  # A part of at most this size is valued as soon as it appears.
_RARE_NIMBER = 4  # Few options have this value or more, so moves in such a heap are tried first.

# An option on the stack: its largest part, its other unvalued parts, the nim-sum of the valued
# ones, the largest part's key, the move, and its cost. `_OPTION` is the number of words.
_LARGEST, _OTHERS, _NIMBER, _KEY, _MOVE, _COST, _OPTION = range(7)

# Options are tried in order of cost. These weights affect only the speed.
_COST_OF_SIZE = 10  # for each cell and each domino that fits
_COST_OF_LEAF = -5
_COST_OF_HEAP = 10  # for each counter in the Nim heap beside the option
_COST_OF_OPEN_NIMBER = 15  # for each smaller value that is not yet ruled out
_COST_OF_EXCLUDED_NIMBER = -20
_COST_OF_UPRIGHT = -10
_COST_OFF_MIDDLE = 20  # by the move's distance from the middle of the board
_COST_OFF_CENTROID = 12  # and from the centroid of the part


class NimSearch(Struct):
    """What the search works with. It gives up when `steps` or `room` runs out."""

    rows: int
    stride: int
    large: int  # cells: a part so large is the start, or one of its options
    table: Words
    stack: Words
    row_of: Words  # for each cell
    control: Words
    steps: int
    room: int  # for new entries


class _Centroid(NamedTuple):
    """The sums of the rows and of the columns of so many cells."""

    rows: int
    columns: int
    cells: int


@inline
def _gave_up(search: NimSearch) -> bool:
    return search.steps <= 0 or search.room <= 0


@inline
def _probe(search: NimSearch, key: int) -> int:
    return probe(search.table, (key,), False)


@inline
def _with_half_turn(cells: int) -> tuple[int, int]:
    """Return some cells and their half turn, each shifted down as far as it goes."""
    return cells >> lowest_bit(cells), reverse_bits(cells, bit_length(cells))


@inline
def _key(search: NimSearch, cells: int) -> int:
    """Return the least image of a part under the flips of the grid, each shifted down."""
    stride, flipped = search.stride, 0
    row_mask = (1 << (stride - 1)) - 1
    for row in range(search.rows):
        flipped = (flipped << stride) | ((cells >> (row * stride)) & row_mask)
    return min(min(_with_half_turn(cells)), min(_with_half_turn(flipped)))


@inline
def _is_mirrored(cells: int, stride: int) -> bool:
    """Say whether the second player can answer each move with its half turn."""
    cells, turned = _with_half_turn(cells)
    if cells != turned or popcount(cells) & 1:
        return False
    last = bit_length(cells) - 1
    across = last & 1 and (cells >> (last // 2)) & 1
    down = last >= stride and ((last - stride) & 1) == 0 and (cells >> ((last - stride) // 2)) & 1
    return not (across or down)  # Either is a domino that is its own half turn.


@inline
def _first_part(cells: int, stride: int) -> int:
    part, before = cells & -cells, 0
    while part != before:
        before = part
        part |= ((part << stride) | (part >> stride) | (part >> 1)) & cells
        part |= ((cells + part) ^ cells) & cells  # The carry runs to the end of a row.
    return part


@inline
def _euler_number(cells: int, stride: int) -> int:
    """Return the parts less the holes. A move that makes n more parts adds at least n to this."""
    pairs = cells & (cells >> 1)
    edges = popcount(pairs) + popcount(cells & (cells >> stride))
    return popcount(cells) - edges + popcount(pairs & (pairs >> stride))


@inline
def _leaves(cells: int, stride: int) -> int:
    """Return the cells with just one neighbour."""
    a, b, c, d = cells >> 1, cells << 1, cells >> stride, cells << stride
    return cells & (a ^ b ^ c ^ d) & ~((a & b) | (c & d))


@inline
def _simplified(cells: int, stride: int) -> int:
    """Drop the cells with no neighbour, and all but one of the leaves at any one cell."""
    cells &= (cells >> 1) | (cells << 1) | (cells >> stride) | (cells << stride)
    leaves = _leaves(cells, stride)
    west, east = (leaves << 1) & cells, (leaves >> 1) & cells
    north, south = (leaves << stride) & cells, (leaves >> stride) & cells
    spare = ((east & west) << 1) | ((north & (east | west)) >> stride)
    return cells & ~(spare | ((south & (east | west | north)) << stride))


@inline
def _centroid(search: NimSearch, cells: int) -> _Centroid:
    rows = total = 0
    for cell in members(cells):
        rows, total = rows + search.row_of[cell], total + cell
    return _Centroid(rows, total - rows * search.stride, popcount(cells))


@inline
def _cost_of_move(search: NimSearch, centre: _Centroid, cell: int, upright: int) -> int:
    """Moves in the middle cut a part in two, and the same cuts meet in the table."""
    row = search.row_of[cell]
    row, column = 2 * row + upright, 2 * (cell - row * search.stride) + 1 - upright
    off_middle = 4 * abs(column - search.stride + 2) + abs(row - search.rows + 1)
    off_centre = 4 * abs(column * centre.cells - 2 * centre.columns)
    off_centre += 2 * abs(row * centre.cells - 2 * centre.rows)
    cost = _COST_OFF_MIDDLE * off_middle + int(_COST_OFF_CENTROID * off_centre / centre.cells)
    return int(cost // 8 + _COST_OF_UPRIGHT * upright)


@inline
def _cost_of_cells(cells: int, stride: int) -> int:
    size = popcount(cells) + popcount(cells & (cells >> 1)) + popcount(cells & (cells >> stride))
    return _COST_OF_SIZE * size + _COST_OF_LEAF * popcount(_leaves(cells, stride))


@inner
def _probe_options(search: NimSearch, top: int, end: int, nim: int) -> tuple[int, int]:
    """Drop the options that the table decides. Return the new end, and the values seen, as bits."""
    stack, stride, kept, seen = search.stack, search.stride, top, 0
    for at in range(top, end, _OPTION):  # In a loop of their own, the waits for memory overlap.
        prefetch_entry(search.table, (stack[at + _KEY],))
    for at in range(top, end, _OPTION):
        largest, waiting = stack[at + _LARGEST], stack[at + _OTHERS]
        nimber, others = stack[at + _NIMBER], 0
        while waiting:
            part = _first_part(waiting, stride)
            waiting ^= part
            value = known_nimber(_probe(search, _key(search, part)))
            nimber, others = nimber ^ max(value, 0), others if value >= 0 else others | part
        data = (
            with_nimber(0, 0) if _is_mirrored(largest, stride) else _probe(search, stack[at + _KEY])
        )
        if not others and known_nimber(data) >= 0:
            seen |= 1 << (known_nimber(data) ^ nimber)
        elif others or not (excluded_nimbers(data) >> (nimber ^ nim)) & 1:
            stack[kept + _LARGEST], stack[kept + _OTHERS] = largest, others
            stack[kept + _NIMBER], stack[kept + _MOVE] = nimber, stack[at + _MOVE]
            stack[kept + _COST] = data
            kept += _OPTION
    return kept, seen


@inner
def _set_costs(search: NimSearch, cells: int, top: int, end: int, nim: int) -> None:
    """Put each option's cost in place of the table's data for its largest part."""
    stack, centre = search.stack, _centroid(search, cells)
    for at in range(top, end, _OPTION):
        data, move, wanted = stack[at + _COST], stack[at + _MOVE], stack[at + _NIMBER] ^ nim
        cost = _cost_of_cells(
            stack[at + (_OTHERS if known_nimber(data) >= 0 else _LARGEST)], search.stride
        )
        cost += _COST_OF_HEAP * wanted + _COST_OF_EXCLUDED_NIMBER * popcount(excluded_nimbers(data))
        cost += _COST_OF_OPEN_NIMBER * popcount(~excluded_nimbers(data) & ((1 << wanted) - 1))
        stack[at + _COST] = cost + _cost_of_move(search, centre, move >> 1, move & 1)


@linked
def has_value(search: NimSearch, cells: int, nim: int, top: int) -> bool:
    """Say whether the Grundy value of a position is `nim`. The stack is free from `top` on."""
    stack, stride = search.stack, search.stride
    waiting, cells = _simplified(cells, stride), 0
    while waiting:  # Every part but the largest is valued.
        part = _first_part(waiting, stride)
        waiting ^= part
        if popcount(part) > popcount(cells):
            part, cells = cells, part
        for guess in range(_MAX_NIMBER if part else 0):
            if _gave_up(search) or has_value(search, part, guess, top):
                nim ^= guess
                break
    if cells == 0 or _is_mirrored(cells, stride):
        return nim == 0
    key = _key(search, cells)
    data = _probe(search, key)
    if known_nimber(data) >= 0 or (excluded_nimbers(data) >> nim) & 1:
        return known_nimber(data) == nim
    search.steps = 0 if stopped(search.control) else search.steps - 1
    if _gave_up(search):
        return False

    first_step, euler, end, seen = search.steps, _euler_number(cells, stride), top, 0
    for upright in range(2):
        step = stride if upright else 1
        for cell in members(cells & (cells >> step) if not (seen >> nim) & 1 else 0):
            waiting = _simplified(cells ^ ((1 | (1 << step)) << cell), stride)
            largest = others = nimber = 0
            cuts = _euler_number(waiting, stride) - euler
            while waiting:
                part = _first_part(waiting, stride) if cuts > 0 else waiting
                waiting, cuts = waiting ^ part, cuts - 1
                if popcount(part) < 4:
                    nimber ^= 1
                elif popcount(part) <= _SMALL_PART_CELLS:
                    value = known_nimber(_probe(search, _key(search, part)))
                    if value < 0:
                        value += 1
                        while not (_gave_up(search) or has_value(search, part, value, end)):
                            value += 1
                    nimber ^= value
                elif popcount(part) > popcount(largest):
                    largest, others = part, others | largest
                else:
                    others |= part
            if not largest:
                seen |= 1 << nimber
                continue
            stack[end + _LARGEST], stack[end + _OTHERS] = largest, others
            stack[end + _NIMBER], stack[end + _KEY] = nimber, _key(search, largest)
            stack[end + _MOVE] = 2 * cell + upright
            end += _OPTION
    if not (seen >> nim) & 1:
        end, more = _probe_options(search, top, end, nim)
        seen |= more
    if not (seen >> nim) & 1:
        # The start's options will be asked about every number, so they too are valued outright.
        if nim >= (2 if popcount(cells) >= search.large else _RARE_NIMBER):
            for smaller in members(~seen & ((1 << nim) - 1)):
                if has_value(search, cells, smaller, end):
                    return False
        _set_costs(search, cells, top, end, nim)

    while end > top and not ((seen >> nim) & 1 or _gave_up(search)):
        best = top
        for at in range(top + _OPTION, end, _OPTION):
            if stack[at + _COST] < stack[best + _COST]:
                best = at
        option, wanted = stack[best + _LARGEST] | stack[best + _OTHERS], stack[best + _NIMBER] ^ nim
        end -= _OPTION
        for word in range(_OPTION):
            stack[best + word] = stack[end + word]
        seen |= has_value(search, option, wanted, end) << nim
    lost = not (seen >> nim) & 1
    for smaller in members(~seen & ((1 << nim) - 1)):  # the moves in the heap
        lost = lost and not has_value(search, cells, smaller, top)
    if not _gave_up(search):
        data = _probe(search, key)  # The moves in the heap may have added to it.
        data = with_nimber(data, nim) if lost else with_excluded(data, seen | (1 << nim))
        work = (
            bit_length(first_step - search.steps)
            if popcount(cells) > _SMALL_PART_CELLS
            else MAX_WORK
        )
        search.room -= store(search.table, (key,), data, work, False)
    return lost
