"""The symmetries of grids and graphs, against numpy and networkx."""

import networkx
import numpy as np
import pytest

from cgt.boards.automorphisms import automorphisms
from cgt.boards.symmetries import FLIPS, HALF_TURN, TRANSPOSITIONS, half_turned, symmetries_of


@pytest.mark.parametrize("symmetry", FLIPS + TRANSPOSITIONS)
def test_a_grid_symmetry_flips_and_then_transposes(symmetry):
    cells = np.arange(12).reshape(3, 4)[:: -1 if symmetry.down else 1]
    cells = cells[:, :: -1 if symmetry.across else 1]
    image = cells.T if symmetry.transposed else cells
    assert symmetry.size(3, 4) == image.shape
    assert image.ravel()[symmetry.permutation(3, 4)].tolist() == list(range(12))


def test_a_half_turn_of_a_set_is_that_of_its_cells():
    assert [half_turned(1 << cell, 6) for cell in range(6)] == [
        1 << cell for cell in HALF_TURN.permutation(2, 3)
    ]


@pytest.mark.parametrize("size", [(3, 3), (3, 5), (4, 4)])
def test_the_automorphisms_of_a_grid_are_its_symmetries(size):
    graph = networkx.convert_node_labels_to_integers(networkx.grid_2d_graph(*size))
    masks = [sum(1 << other for other in graph[cell]) for cell in graph]
    found = automorphisms(masks, (1 << len(masks)) - 1)
    assert sorted([image[cell] for cell in graph] for image in found) == sorted(
        symmetry.permutation(*size) for symmetry in symmetries_of(*size)
    )
