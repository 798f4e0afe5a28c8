"""Shannon's resistance model of a player's graph. It only orders moves, so rounding is harmless."""

from __future__ import annotations

from cgt.engine.intrinsics import members
from cgt.engine.jit import WORD, inner
from cgt.engine.simd import LANES, filled, load, store
from cgt.games.hex.solver.prover.layout import Graph, Record, Workspace

# Conductance to a side from a cell that touches or reaches it.
_CONDUCTANCE_IF_TOUCHING = 2.0
_CONDUCTANCE_IF_REACHED = 1.0
_LEAK = 1e-4  # keeps the equations solvable when some cells are cut off
_FIRST, _SECOND, _VOLTS = 0, 1, 2  # rows of `work.vectors`


@inner(Graph, WORD)
def _wires(graph: Record, cell: int) -> int:
    wires: int = graph.adjacent[cell] & ~(1 << cell)
    for side in range(2):
        if (graph.around[side] >> cell) & 1:
            wires &= ~graph.around[side]
    return wires


@inner(Workspace, Graph, WORD)
def conductance(work: Record, graph: Record, empty: int) -> float:
    """How well the two sides are joined. Leaves each cell's `volts` and share of the `current`.

    `work.row_of` numbers the empty cells. A row of the matrix is two rows of `work.matrix`.
    """
    matrix, vectors, row_of, later = work.matrix, work.vectors, work.row_of, work.words
    size = 0
    for cell in members(empty):
        row = row_of[cell]
        store(matrix, 2 * row, filled(matrix, 0))
        store(matrix, 2 * row + 1, filled(matrix, 0))
        total, columns = _LEAK, 0
        for side in range(2):
            vectors[side, row] = _CONDUCTANCE_IF_TOUCHING * ((graph.around[side] >> cell) & 1)
            vectors[side, row] += _CONDUCTANCE_IF_REACHED * ((graph.reached[side] >> cell) & 1)
            total += vectors[side, row]
        for other in members(_wires(graph, cell)):
            column = row_of[other]
            matrix[2 * row + column // LANES, column % LANES] = -1
            columns |= 1 << column
            total += 1
        matrix[2 * row + row // LANES, row % LANES] = total
        vectors[_VOLTS, row], later[row] = vectors[_FIRST, row], columns
        size += 1
    for pivot in range(size):  # Gaussian elimination of a sparse symmetric matrix
        left, right = load(matrix, 2 * pivot), load(matrix, 2 * pivot + 1)
        later[pivot] = columns = later[pivot] & (-2 << pivot)
        scale, volts = (
            -1 / matrix[2 * pivot + pivot // LANES, pivot % LANES],
            vectors[_VOLTS, pivot],
        )
        for row in members(columns):
            factor = scale * matrix[2 * pivot + row // LANES, row % LANES]
            store(matrix, 2 * row, load(matrix, 2 * row) + left * factor)
            store(matrix, 2 * row + 1, load(matrix, 2 * row + 1) + right * factor)
            vectors[_VOLTS, row] += factor * volts
            later[row] |= columns
    flow = 1e-6
    for row in range(size - 1, -1, -1):
        volts = vectors[_VOLTS, row]
        for column in members(later[row]):
            volts -= matrix[2 * row + column // LANES, column % LANES] * vectors[_VOLTS, column]
        vectors[_VOLTS, row] = volts / matrix[2 * row + row // LANES, row % LANES]
        flow += vectors[_SECOND, row] * abs(vectors[_VOLTS, row])
    for cell in members(empty):
        row = row_of[cell]
        graph.volts[cell] = volts = vectors[_VOLTS, row]
        current = vectors[_FIRST, row] * abs(1 - volts) + vectors[_SECOND, row] * abs(volts)
        for other in members(_wires(graph, cell)):
            current += abs(volts - vectors[_VOLTS, row_of[other]])
        graph.current[cell] = current / flow
    return flow
