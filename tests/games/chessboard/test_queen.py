"""The queen, against Wythoff's theorem and published values."""

import math

import numpy as np
import pytest

import cgt
from cgt.games.chessboard.solver import queen_table

# OEIS A000201 and A001950.
WYTHOFF_PAIRS = [(1, 2), (3, 5), (4, 7), (6, 10), (8, 13), (9, 15), (11, 18), (12, 20), (14, 23)]
# OEIS A004481, rows 7 and 11.
WYTHOFF_ROWS = {
    7: [7, 8, 6, 9, 0, 1, 4, 5, 3, 14, 15, 13],
    11: [11, 9, 10, 7, 12, 14, 2, 13, 17, 6, 18, 15],
}


def test_the_plain_search_gives_wythoffs_published_values():
    values = np.asarray(cgt.table(cgt.Queen, 24, 24, method="search"))
    assert {row: values[row, :12].tolist() for row in WYTHOFF_ROWS} == WYTHOFF_ROWS
    assert [(x, y) for x, y in np.argwhere(values == 0) if x < y] == WYTHOFF_PAIRS


@pytest.mark.parametrize(
    "shape",
    [
        (31, 33),
        (32, 32),
        (97, 33),
        (1025, 1025),
        (63, 65),
        (64, 64),
        (200, 7),
        (7, 200),
        (130, 131),
    ],
)
def test_the_queen_kernel_against_python(shape, monkeypatch):
    monkeypatch.setattr(queen_table, "_MIN_SQUARES_TO_LOAD", 0)
    monkeypatch.setattr(queen_table, "_MIN_SQUARES_TO_COMPILE", 0)
    found = queen_table.values(*shape)
    assert isinstance(found, np.ndarray)
    assert found.tolist() == queen_table.python_values(*shape)


def test_a_queen_table_of_4096_has_its_zeros_on_wythoffs_pairs():
    zeros = np.argwhere(np.asarray(cgt.table(cgt.Queen, 4096, 4096)) == 0)
    lower = [(n + math.isqrt(5 * n * n)) // 2 for n in range(1565)]
    assert [(x, y) for x, y in zeros if x <= y] == [(a, a + n) for n, a in enumerate(lower)]


@pytest.mark.parametrize("index", [102_334_155, 10**100])
def test_wythoff_pairs_are_exact_where_floats_fail(index):
    a = (index + math.isqrt(5 * index * index)) // 2
    assert cgt.solve(cgt.Queen(a, a + index)).result == "loss"
    assert f"{a},{a + index}" in cgt.solve(cgt.Queen(a + 1, a + index + 1)).best_moves
