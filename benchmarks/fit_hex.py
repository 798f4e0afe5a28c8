"""Train the network of the Hex prover on the prover's own searches.

    python benchmarks/fit_hex.py FOLDER play SECONDS SIZE    # solve positions; keep the examples
    python benchmarks/fit_hex.py FOLDER fit SECONDS RATE     # fit the weights to all the examples

`play` makes games by the network's policies from a random opening, until the network expects a
proof of about SIZE nodes, and then solves the position. Every node that the search finishes with
is an example. `fit` starts from the weights in the package and writes them back. The seconds are
CPU time; set OPENBLAS_NUM_THREADS=1. Several commands may follow one another. To start afresh,
delete the weights and run, in about ten minutes:

    python benchmarks/fit_hex.py examples play 6 30 fit 6 0.004 play 12 60 fit 12 0.004 \\
        play 60 150 fit 45 0.004 play 130 300 fit 80 0.004 play 130 900 fit 130 0.003
"""

import math
import sys
from pathlib import Path
from time import process_time

import numba
import numpy as np

from cgt import Hex
from cgt.engine.simd import LANES
from cgt.games.hex.solver import exact
from cgt.games.hex.solver.prover import layout
from cgt.games.hex.solver.prover.features import describe
from cgt.games.hex.solver.prover.graphs import fill_in
from cgt.games.hex.solver.prover.layout import (
    CELLS,
    JOURNAL_SIZE,
    LAYERS,
    LOST,
    NODE,
    OPEN,
    TEMPLATES,
    WON,
)
from cgt.games.hex.solver.prover.network import ODDS, SIZE_IF_LOST, SIZE_IF_WON, TO_RESIST, TO_WIN
from cgt.games.hex.solver.prover.nodes import solved_by_connections
from cgt.games.hex.solver.prover.search import ROOT, search

FILE = Path(layout.__file__).with_name("weights.npy")
BATCH = 48
EXAMPLE = np.dtype(
    [
        ("rows", "f2", (CELLS, LANES)),
        ("neighbours", "i8", (2, CELLS)),
        ("candidates", "i8"),
        ("policy", "f2", CELLS),
        ("cells", "i4"),
        ("result", "i4"),
        ("chance", "f4"),
        ("size", "f4"),
        ("steps", "f4"),
    ]
)
chance = np.random.default_rng()


@numba.njit
def features(workspace, nodes, index):
    """Describe a node as when it was new. Returns its empty cells and its candidates' rows."""
    work, node = workspace[0], nodes[index]
    node.result = OPEN
    fill_in(work, node)
    empty = work.cells & ~(node.stones[0] | node.stones[1])
    node.mustplay, work.threats.count = node.first_mustplay, 0
    black, white = work.tables[TEMPLATES], work.tables[TEMPLATES + 1]
    counts = black.count, white.count
    black.count, white.count = node.seen[TEMPLATES], node.seen[TEMPLATES + 1]
    settled = solved_by_connections(work, node, empty, node.turn)
    black.count, white.count = counts
    return (0, 0) if settled else (empty, describe(work, node, empty))


def flags(words, size=CELLS):
    octets = np.ascontiguousarray(words, np.int64)[..., None].view(np.uint8)
    return np.unpackbits(octets, axis=-1, count=size, bitorder="little")


def examples(workspace, nodes):
    """Examples from finished nodes. Small searches are many and alike, so few are kept."""
    nodes = nodes[chance.random(len(nodes)) < (nodes["steps"] / 16) ** 0.7]
    found, scratch, work = np.zeros(len(nodes), EXAMPLE), nodes.copy(), workspace[0]
    for index, (example, node) in enumerate(zip(found, nodes, strict=True)):
        empty, example["candidates"] = features(workspace, scratch, index)
        cells = np.flatnonzero(flags([empty]))
        example["rows"], example["neighbours"] = work["rows"], work["neighbours"]
        example["cells"], example["result"] = len(cells), node["result"]
        example["size"], example["steps"] = node["size"], node["steps"]
        example["chance"] = node["result"] == WON
        policy = np.maximum(-node["move_disproof"][cells], 0)
        if node["result"] == WON:
            policy = cells == node["best"]
        elif node["result"] == OPEN:
            example["chance"] = node["disproof_number"] / (
                node["disproof_number"] + node["proof_number"]
            )
        policy = policy * flags([example["candidates"]], len(cells))[0]
        example["policy"][: len(cells)] = policy / max(policy.sum(), 1)
    return found[found["cells"] > 0]


def play(folder, seconds, size):
    prover, control = exact.CompiledProver(Hex(8)), np.zeros(8, np.int64)
    workspace, nodes = prover._workspace, np.zeros(40 * int(size) + 4096, NODE)
    work, root = workspace[0], nodes[ROOT]
    features(workspace, nodes[:1].copy(), 0)

    def start(stones, turn):
        work["used"], nodes[ROOT] = 0, nodes[0]
        root["stones"], root["turn"] = stones, turn
        search(workspace, nodes, 0, control)

    found, end, roots = [], process_time() + seconds, 0
    while process_time() < end:
        work["tables"]["count"] = work["fitting"]["seen"] = 0
        stones, turn = np.zeros(2, np.int64), 0
        move, wanted = chance.integers(CELLS), math.log(size) + chance.normal(0, 0.7)
        while True:
            stones[turn] |= np.int64(1) << move
            turn = 1 - turn
            start(stones, turn)
            verdict = work["verdict"][0]
            expected = verdict[SIZE_IF_WON if verdict[ODDS] > 0 else SIZE_IF_LOST]
            if not work["weights"]["verdict"].any():  # untrained
                expected = (CELLS - flags(stones).sum()) / 10
            if root["result"] != OPEN or expected < wanted:
                break
            moves, stones = np.flatnonzero(flags([root["candidates"]])), root["stones"].copy()
            liking = (
                root["move_proof"][moves] ** -0.9
                if verdict[ODDS] > 0
                else root["move_disproof"][moves] ** 0.7
            )
            liking = liking.astype(float) / liking.sum() + 0.1 / len(moves)
            move = chance.choice(moves, p=liking / liking.sum())
        roots += 1
        while root["result"] == OPEN and root["steps"] < 30 * size:
            work["journalled"] = 0
            search(workspace, nodes, JOURNAL_SIZE // 2, control)
            found.append(examples(workspace, work["journal"][: work["journalled"]]))
    found = np.concatenate(found)
    np.save(folder / f"{len(list(folder.glob('*.npy'))):03}.npy", found)
    print(f"{roots} positions, {work['expanded']} nodes, {len(found)} examples")


def gradient(weights, batch, slopes):
    """Write the slopes of the loss, as `network.evaluate` in reverse. Returns the losses."""
    count, size = len(batch), batch["cells"].max()
    present = (np.arange(size) < batch["cells"][:, None]).astype(np.float32)
    candidates = flags(batch["candidates"], size).astype(np.float32)
    pools = np.stack([present, candidates], 1)
    pools /= pools.sum(2, keepdims=True)
    near = flags(batch["neighbours"][:, :, :size], size).astype(np.float32)
    near *= (present[:, None] / np.maximum(near.sum(3), 1))[..., None]
    first = batch["rows"][:, :size].astype(np.float32).reshape(-1, LANES)
    biases, shape = weights["biases"], (count, size, LANES)

    rows = np.maximum(first @ weights["first"] + biases[LAYERS], 0)
    start, kept = rows > 0, []
    for layer, matrices in enumerate(weights["layers"]):
        cube = rows.reshape(shape)
        inputs = [(near[:, viewpoint] @ cube).reshape(-1, LANES) for viewpoint in range(2)] + [rows]
        mean = (pools[:, :1] @ cube)[:, 0]
        sums = inputs[0] @ matrices[0]
        sums += inputs[1] @ matrices[1]
        sums += rows @ matrices[2]
        sums.reshape(shape)[...] += (mean @ matrices[3] + biases[layer])[:, None]
        kept.append((inputs, mean, sums > 0))
        rows = np.maximum(sums, 0, out=sums) + rows
    pooled = (pools @ rows.reshape(shape)).reshape(count, -1)
    hidden = np.maximum(pooled @ weights["pooled"].reshape(-1, LANES) + biases[LAYERS + 1], 0)
    verdict = hidden @ weights["verdict"] + biases[LAYERS + 2]
    logits = (rows @ weights["policies"][:, :2]).reshape(count, size, 2)

    won, lost = batch["result"] == WON, batch["result"] == LOST
    wanted = batch["policy"][:, :size].astype(np.float32)
    logits = logits - 1e4 * (1 - candidates[..., None])
    policies = np.exp(logits - logits.max(1, keepdims=True))
    policies /= policies.sum(1, keepdims=True)
    shares = np.zeros((count, 1, 2), np.float32)  # the toughest defence is also the best hope
    shares[:, 0, TO_WIN], shares[:, 0, TO_RESIST] = won + 0.2 * lost, 0.5 * lost
    d_logits = shares * (policies * wanted.sum(1)[:, None, None] - wanted[..., None])
    d_verdict, odds = np.zeros_like(verdict), 1 / (1 + np.exp(-verdict[:, ODDS]))
    d_verdict[:, ODDS] = odds - batch["chance"]
    for lane, known in ((SIZE_IF_WON, won), (SIZE_IF_LOST, lost)):
        d_verdict[:, lane] = 0.4 * known * np.clip(verdict[:, lane] - np.log(batch["size"]), -2, 2)
    surprise = -(wanted[..., None] * np.log(policies + 1e-9)).sum(1)
    losses = [
        (surprise[:, TO_WIN] @ won, won.sum()),
        (surprise[:, TO_RESIST] @ lost, lost.sum()),
        (-np.log(np.where(won, odds, 1 - odds) + 1e-9) @ (won | lost), (won | lost).sum()),
        (((d_verdict[:, 1:] / 0.4) ** 2).sum(), (won | lost).sum()),
    ]

    d_logits = d_logits.reshape(-1, 2)
    slopes["policies"][:, :2], slopes["verdict"] = rows.T @ d_logits, hidden.T @ d_verdict
    d_hidden = d_verdict @ weights["verdict"].T * (hidden > 0)
    slopes["pooled"] = (pooled.T @ d_hidden).reshape(2, LANES, LANES)
    slopes["biases"][LAYERS + 1 :] = d_hidden.sum(0), d_verdict.sum(0)
    d_pooled = (d_hidden @ weights["pooled"].reshape(-1, LANES).T).reshape(count, 2, LANES)
    d_rows = d_logits @ weights["policies"][:, :2].T
    d_rows += (pools.mT @ d_pooled).reshape(-1, LANES)
    for layer in reversed(range(LAYERS)):
        (inputs, mean, active), matrices = kept[layer], weights["layers"][layer].mT.copy()
        d_sums = d_rows * active
        d_mean = (present[:, None] @ d_sums.reshape(shape))[:, 0]
        slopes["layers"][layer] = [*(each.T @ d_sums for each in inputs), mean.T @ d_mean]
        slopes["biases"][layer] = d_mean.sum(0)
        d_rows += d_sums @ matrices[2]
        cube = d_rows.reshape(shape)
        cube += pools[:, 0, :, None] * (d_mean @ matrices[3])[:, None]
        for viewpoint in range(2):
            cube += near[:, viewpoint].mT @ (d_sums @ matrices[viewpoint]).reshape(shape)
    d_rows *= start
    slopes["first"], slopes["biases"][LAYERS] = first.T @ d_rows, d_rows.sum(0)
    return np.array(losses)


def fit(folder, seconds, rate):
    """Adam, with a rate that falls to nothing. A batch holds positions of about one size."""
    found = np.concatenate([np.load(file) for file in sorted(folder.glob("*.npy"))])
    order = np.argsort(found["cells"] + chance.random(len(found)) * 3)
    shares = np.cumsum(np.clip(found["steps"][order] / 24, 1, 30).astype(float) ** 0.4)
    flat = np.load(FILE).astype(np.float32)
    slopes, mean, square = np.zeros((3, len(flat)), np.float32)
    start, step, losses, shown = process_time(), 0, 0, 0
    while (done := (process_time() - start) / seconds) < 1:
        places = np.abs(chance.random() + chance.uniform(-0.1, 0.1, BATCH))
        batch = found[order[np.searchsorted(shares, (1 - np.abs(1 - places)) * shares[-1])]]
        losses += gradient(flat.view(layout.WEIGHTS)[0], batch, slopes.view(layout.WEIGHTS)[0])
        step += 1
        mean += 0.1 * (slopes - mean)
        square += max(0.005, 1 / step) * (slopes**2 - square)
        pace = rate * min(step / 50, 1) * (1 - done)
        flat -= pace * (mean / (np.sqrt(square) + 1e-6) + 0.03 * flat)
        flat[np.abs(flat) < 1e-12] = mean[np.abs(mean) < 1e-12] = 0  # denormal numbers are slow
        if done > shown + 0.24:
            print(f"{step * BATCH} of {len(found)}: move, defence, result, size", end=" ")
            print(np.round(losses[:, 0] / losses[:, 1], 3), flush=True)
            losses, shown = 0, done
    np.save(FILE, flat.astype(np.float16))


def random_weights():
    flat = chance.normal(0, 0.05, layout.WEIGHTS.itemsize // 4).astype(np.float32)
    weights = flat.view(layout.WEIGHTS)[0]
    weights["first"] *= 3
    weights["biases"] = weights["verdict"] = weights["policies"] = 0
    return flat.astype(np.float16)


if __name__ == "__main__":
    if not FILE.exists():
        np.save(FILE, random_weights())
    Path(sys.argv[1]).mkdir(exist_ok=True)
    for command, *numbers in zip(*[iter(sys.argv[2:])] * 3, strict=True):
        exact._weights.cache_clear()
        {"play": play, "fit": fit}[command](Path(sys.argv[1]), *map(float, numbers))
