"""A small graph network that guesses who wins, by which move, and how large the proof is.

It only steers the search, so a bad guess costs time and nothing else. Each empty cell has a row
of 32 numbers, at first its features. In each layer a row takes in the mean row of its neighbours
in the mover's graph, of those in the opponent's, and of all the cells. So the network knows
nothing of the board's shape or of the colours. `benchmarks/fit_hex.py` makes the weights.
"""

from __future__ import annotations

from cgt.engine.intrinsics import members, popcount
from cgt.engine.jit import WORD, Array, inline, inner
from cgt.engine.simd import LANES, Vector, filled, load, relu, store
from cgt.games.hex.solver.prover.layout import LAYERS, Record, Workspace

TO_WIN, TO_RESIST = 0, 1  # in a cell's row of `work.sums`: the logits of the two policies
ODDS, SIZE_IF_WON, SIZE_IF_LOST = 0, 1, 2  # in `work.verdict[0]`, as logarithms


@inline
def _mean(rows: Array, cells: int) -> Vector:
    total = filled(rows, 0)
    for cell in members(cells):
        total += load(rows, cell)
    return total * (1 / popcount(cells))


@inline
def _times(total: Vector, rows: Array, row: int, matrix: Array) -> Vector:
    for lane in range(LANES):
        total += load(matrix, lane) * rows[row, lane]
    return total


@inline
def _multiply(sums: Array, rows: Array, matrix: Array, size: int) -> None:
    """`sums += rows @ matrix`, four rows at a time so that no addition waits for the last."""
    for row in range(0, size, 4):
        a, b = load(sums, row), load(sums, row + 1)
        c, d = load(sums, row + 2), load(sums, row + 3)
        for lane in range(LANES):
            weights = load(matrix, lane)
            a += weights * rows[row, lane]
            b += weights * rows[row + 1, lane]
            c += weights * rows[row + 2, lane]
            d += weights * rows[row + 3, lane]
        store(sums, row, a)
        store(sums, row + 1, b)
        store(sums, row + 2, c)
        store(sums, row + 3, d)


@inline
def _reset(sums: Array, lanes: Vector, size: int) -> None:
    for row in range((size + 3) & -4):
        store(sums, row, lanes)


@inner(Workspace, WORD, WORD)
def evaluate(work: Record, size: int, candidates: int) -> None:
    """Turn the first `size` of `work.rows` into the guesses. Sets here are sets of rows."""
    weights, rows, sums, means = work.weights, work.rows, work.sums, work.means
    everything = ~(-2 << (size - 1))
    _reset(sums, load(weights.biases, LAYERS), size)
    _multiply(sums, rows, weights.first, size)
    for row in range(size):
        store(rows, row, relu(load(sums, row)))
    for layer in range(LAYERS):
        store(means, 0, _mean(rows, everything))
        _reset(sums, _times(load(weights.biases, layer), means, 0, weights.layers[layer, 3]), size)
        _multiply(sums, rows, weights.layers[layer, 2], size)
        for viewpoint in range(2):
            for row in range(size):
                store(means, row, _mean(rows, work.neighbours[viewpoint, row]))
            _multiply(sums, means, weights.layers[layer, viewpoint], size)
        for row in range(size):
            store(rows, row, load(rows, row) + relu(load(sums, row)))
    store(means, 0, _mean(rows, everything))
    store(means, 1, _mean(rows, candidates))
    hidden = _times(load(weights.biases, LAYERS + 1), means, 0, weights.pooled[0])
    store(means, 0, relu(_times(hidden, means, 1, weights.pooled[1])))
    store(work.verdict, 0, _times(load(weights.biases, LAYERS + 2), means, 0, weights.verdict))
    _reset(sums, filled(sums, 0), size)
    _multiply(sums, rows, weights.policies, size)
