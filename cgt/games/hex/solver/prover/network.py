"""A small graph network that guesses who wins, by which move, and how large the proof is.

It only steers the search, so a bad guess costs time and nothing else. Each empty cell has a row
of 32 numbers, at first its features. In each layer a row takes in the mean row of its neighbours
in the mover's graph, of those in the opponent's, and of all the cells. So the network knows
nothing of the board's shape or of the colours. `benchmarks/fit_hex.py` makes the weights.
"""

from __future__ import annotations

from cgt.engine.intrinsics import members, popcount
from cgt.engine.jit import WORD, Array, inline, inner
from cgt.games.hex.solver.prover.lanes import LANES, Lanes, add_scaled, load, rectified, save, zeros
from cgt.games.hex.solver.prover.layout import LAYERS, Record, Workspace

TO_WIN, TO_RESIST = 0, 1  # in a cell's row of `work.sums`: the logits of the two policies
ODDS, SIZE_IF_WON, SIZE_IF_LOST = 0, 1, 2  # in `work.verdict[0]`, as logarithms


@inline
def _mean(rows: Array, cells: int) -> Lanes:
    total = zeros()
    for cell in members(cells):
        total = add_scaled(total, 1.0, load(rows, cell))
    return add_scaled(zeros(), 1 / popcount(cells), total)


@inline
def _times(total: Lanes, rows: Array, row: int, matrix: Array) -> Lanes:
    for lane in range(LANES):
        total = add_scaled(total, rows[row, lane], load(matrix, lane))
    return total


@inline
def _multiply(sums: Array, rows: Array, matrix: Array, size: int) -> None:
    """`sums += rows @ matrix`, four rows at a time so that no addition waits for the last."""
    for row in range(0, size, 4):
        a, b = load(sums, row), load(sums, row + 1)
        c, d = load(sums, row + 2), load(sums, row + 3)
        for lane in range(LANES):
            weights = load(matrix, lane)
            a = add_scaled(a, rows[row, lane], weights)
            b = add_scaled(b, rows[row + 1, lane], weights)
            c = add_scaled(c, rows[row + 2, lane], weights)
            d = add_scaled(d, rows[row + 3, lane], weights)
        save(sums, row, a)
        save(sums, row + 1, b)
        save(sums, row + 2, c)
        save(sums, row + 3, d)


@inline
def _reset(sums: Array, lanes: Lanes, size: int) -> None:
    for row in range((size + 3) & -4):
        save(sums, row, lanes)


@inner(Workspace, WORD, WORD)
def evaluate(work: Record, size: int, candidates: int) -> None:
    """Turn the first `size` of `work.rows` into the guesses. Sets here are sets of rows."""
    weights, rows, sums, means = work.weights, work.rows, work.sums, work.means
    everything = ~(-2 << (size - 1))
    _reset(sums, load(weights.biases, LAYERS), size)
    _multiply(sums, rows, weights.first, size)
    for row in range(size):
        save(rows, row, rectified(load(sums, row)))
    for layer in range(LAYERS):
        save(means, 0, _mean(rows, everything))
        _reset(sums, _times(load(weights.biases, layer), means, 0, weights.layers[layer, 3]), size)
        _multiply(sums, rows, weights.layers[layer, 2], size)
        for view in range(2):
            for row in range(size):
                save(means, row, _mean(rows, work.neighbours[view, row]))
            _multiply(sums, means, weights.layers[layer, view], size)
        for row in range(size):
            save(rows, row, add_scaled(load(rows, row), 1.0, rectified(load(sums, row))))
    save(means, 0, _mean(rows, everything))
    save(means, 1, _mean(rows, candidates))
    hidden = _times(load(weights.biases, LAYERS + 1), means, 0, weights.pooled[0])
    save(means, 0, rectified(_times(hidden, means, 1, weights.pooled[1])))
    save(work.verdict, 0, _times(load(weights.biases, LAYERS + 2), means, 0, weights.verdict))
    _reset(sums, zeros(), size)
    _multiply(sums, rows, weights.policies, size)
