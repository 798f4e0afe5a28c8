"""The records that the prover works in.

The empty cells of the position asked about are numbered from 0, and a set of them is one word:

    . X .        0 X 1       The stones already on the board take no bits. They live on as
     . O .   ->   2 O 3      extra neighbours (`joined`), as cells that touch a side (`sides`)
      . . .        4 5 6     and as chains (`chains`).

A position in the search is then a word of stones for each player. A dead cell, whose colour can
never matter, is in both words.
"""

from __future__ import annotations

from typing import Any

import numba
import numpy as np

from cgt.engine.simd import LANES

Record = Any

CELLS = 64
VERTICES = 2 * CELLS  # the cells, then the chains; chains 0 and 1 are the player's two sides
MOST_CARRIERS = 8  # a whole step of `filters`
MOST_THREATS = 2048
BLOCK_WORDS = 8
BLOCK = 64 * BLOCK_WORDS  # entries of a table that are matched at one go
BLOCKS = 128
TABLE_SIZE = BLOCKS * BLOCK
PROOFS, TEMPLATES = 0, 2  # Black's tables; White's are the next
LAYERS = 4
JOURNAL_SIZE = 1024

OPEN, WON, LOST = 0, 1, -1  # for the player to move


def _record(**fields: Any) -> np.dtype[Any]:
    return np.dtype(list(fields.items()), align=True)


# One player's view of a position: the other's stones are gone, and the player's own chains
# have become edges between the cells around them.
_GRAPH = _record(
    joined=("i8", CELLS),  # each cell's neighbours before any stone of the search is placed
    sides=("i8", 2),
    chains=("i8", CELLS),  # the cells around each chain that was there from the start
    chain_count="i8",
    adjacent=("i8", CELLS),  # each empty cell and its neighbours now
    around=("i8", CELLS),  # the empty cells around each chain now
    stones=("i8", CELLS),  # the stones of the search in each chain
    count="i8",
    killers=("i8", CELLS),  # where a stone of this player would make each cell dead
    reached=("i8", 2),  # the cells that are virtually connected to each side
    ways=("u1", (2, CELLS)),  # how many carriers each such connection has
    least=("i8", (2, CELLS)),  # the smallest of them
    needed=("i8", (2, CELLS)),  # the cells that are in them all
    volts=("f4", CELLS),
    current=("f4", CELLS),
)
_CARRIERS = _record(count="i8", items=("i8", MOST_CARRIERS))
_THREATS = _record(count="i8", items=("i8", MOST_THREATS))
_VERTEX = _record(
    linked_cells="i8",
    linked_chains="i8",
    full=_CARRIERS,
    semi=_CARRIERS,
    known=_CARRIERS,  # the semis that templates give
    first_side=_CARRIERS,
    first_semi=_CARRIERS,
    carrier=("i8", VERTICES),  # of the link to each other vertex
)
_TABLE = _record(
    index=("i8", (2 * CELLS, BLOCKS + 1, BLOCK_WORDS)),  # the spare block staggers cache sets
    count="i8",
    stones=("i8", TABLE_SIZE),
    carrier=("i8", TABLE_SIZE),
    label=("u1", TABLE_SIZE),
    credit=("u1", TABLE_SIZE),  # how many more turns of the ring an entry may stay for
    unshared=("u1", TABLE_SIZE),  # whether other threads have yet to be told of it
    padding=("i8", 7),  # to a whole cache line
)
# The templates that fitted a position, of the first `seen`.
_FITTING = _record(stones="i8", blocked="i8", seen="i8", count="i8", places=("i4", MOST_THREATS))
WEIGHTS = _record(
    first=("f4", (LANES, LANES)),
    layers=("f4", (LAYERS, 4, LANES, LANES)),
    pooled=("f4", (2, LANES, LANES)),
    verdict=("f4", (LANES, LANES)),
    policies=("f4", (LANES, LANES)),
    biases=("f4", (LAYERS + 3, LANES)),
)
NODE = _record(
    stones=("i8", 2),
    captured=("i8", 2),  # the stones that were filled in, not played, on the way to this node
    mustplay="i8",  # the mover's moves that no carrier has refuted yet
    first_mustplay="i8",  # the same, when the node was new
    carrier="i8",  # the cells that the winner needs; until then, those of the refutations
    candidates="i8",
    seen=("i8", 4),  # the proofs looked at; the templates there were when the node was new
    steps="i8",  # the nodes evaluated below this one
    gained=("i8", 2),  # the stones that the parent lacked, until the proofs have been looked at
    size="f4",  # the nodes in its proof, so far
    proof_number="f4",
    disproof_number="f4",
    child="i4",
    sibling="i4",
    turn="i1",
    result="i1",
    depth="u1",
    move="u1",
    best="u1",  # the move being searched, and in the end the one that wins; CELLS for none
    move_proof=("f4", CELLS),  # the proof number by each move, while it is untried
    move_disproof=("f4", CELLS),  # its part of the disproof number; once refuted, minus its `size`
)
WORKSPACE = _record(
    tables=(_TABLE, 4),  # whole cache lines come first
    weights=WEIGHTS,
    rows=("f4", (CELLS, LANES)),
    sums=("f4", (CELLS, LANES)),
    means=("f4", (CELLS, LANES)),
    verdict=("f4", (1, LANES)),
    matrix=("f4", (2 * CELLS, LANES)),
    neighbours=("i8", (2, CELLS)),
    row_of=("i8", CELLS),
    fitting=(_FITTING, 2 * (CELLS + 1)),  # for each depth and player
    journal=(NODE, JOURNAL_SIZE),  # a ring of the nodes last finished with, to train on
    journalled="i8",
    salt="i8",  # unless 0, it varies the order of moves
    cells="i8",
    near=("i8", CELLS),
    turned=("i8", CELLS),  # where a half turn takes each cell, if `symmetric`
    symmetric="i8",
    graphs=(_GRAPH, 2),
    vertices=(_VERTEX, VERTICES),
    found=_THREATS,
    threats=_THREATS,
    semis=_THREATS,
    words=("i8", CELLS),
    vectors=("f4", (3, CELLS)),
    path=("i8", CELLS + 2),
    used="i8",  # nodes handed out so far; node 0 stands for none
    free="i8",
    expanded="i8",
)

Graph, Carriers, Threats, Vertex, Table, Workspace, Node = map(
    numba.from_dtype, (_GRAPH, _CARRIERS, _THREATS, _VERTEX, _TABLE, WORKSPACE, NODE)
)
