"""The tables and vectors that the kernels share, against dictionaries and numpy."""

import random
from concurrent.futures import ThreadPoolExecutor

import numba
import numpy as np
import pytest

from cgt.engine import memo, simd, table_data, transpositions
from cgt.engine.abdada import SharedTree, is_finished
from cgt.engine.store import ONE

compiled = numba.njit(nogil=True)
find, insert = compiled(memo.find), compiled(memo.insert)
probe, store = compiled(transpositions.probe), compiled(transpositions.store)


def random_keys(words, count):
    """Keys that often differ in one word only, with zeros and sign bits among their words."""
    chance = random.Random(words)
    choices = [0, -1, -(2**63), *range(1, 2 + round((4 * count) ** (1 / words)))]
    keys = {tuple(chance.choices(choices, k=words)) for _ in range(count)}
    return sorted(keys - {(0,) * words})


def test_a_memo_keeps_every_entry_as_it_grows_and_widens():
    table, keys = memo.Memo(key_words=2, data_words=2), random_keys(2, 4000)
    for number, key in enumerate(keys):
        assert find(table.words, key) == 0
        table.words[insert(table.words, key, number) + 1] = -number
        table.make_room()
    table.widen(3)
    assert len(table) == len(keys) > 2000
    for number, key in enumerate(keys):
        at = find(table.words, (*key, 0))
        assert table.words[at : at + 2].tolist() == [number, -number]
        assert find(table.words, (*key, 1)) == 0


@pytest.mark.parametrize("words", [1, 2, 5])
def test_a_transposition_table_may_lose_an_entry_but_never_confuses_two(words):
    table, keys = transpositions.TranspositionTable(words, first_buckets=8), random_keys(words, 900)
    assert store(table.words, keys[0], 1, transpositions.MAX_WORK, False)
    for number, key in enumerate(keys[1:], 2):
        store(table.words, key, number, 1, False)
    found = [probe(table.words, key, False) for key in keys]
    assert all(data in (0, number) for number, data in enumerate(found, 1))
    assert found[0] == 1, "The entry that took the most work stays."
    assert np.count_nonzero(found) == table.capacity
    assert table.grow(4)
    assert [probe(table.words, key, False) for key in keys] == found


def test_threads_never_read_half_an_entry():
    @compiled
    def wrong_reads(table, start):
        wrong = 0
        for turn in range(start, start + 200_000):
            n = 1 + turn % 7
            wrong += transpositions.probe(table, (n, n), True) not in (0, n)
            transpositions.store(table, (n, n), n, 1, True)
        return wrong

    table = transpositions.TranspositionTable(2, first_buckets=1).words
    with ThreadPoolExecutor(3) as pool:
        assert sum(pool.map(lambda start: wrong_reads(table, start), range(3))) == 0


def test_bounds_are_rounded_to_the_safe_side():
    for x in (0, ONE, -ONE // 2, 120 * ONE, -120 * ONE, 1 << 30, -(1 << 30), 200 * ONE, -200 * ONE):
        won, lost = (table_data.with_result(0, x, result) for result in (True, False))
        assert table_data.least_win(won) >= x >= table_data.greatest_loss(lost)
        assert table_data.least_win(lost) > 500 * ONE < -table_data.greatest_loss(won)
        if abs(x) <= 120 * ONE and x % (ONE >> 20) == 0:
            assert table_data.least_win(won) == x == table_data.greatest_loss(lost)


def test_the_first_thread_to_return_stops_the_others():
    tree, finished = SharedTree(), compiled(is_finished)

    def work(answer):
        while answer is None and not finished(tree.words):
            pass
        return answer

    assert tree.search(work, [None, "found", None]) == "found"


@pytest.mark.parametrize("kind", [np.uint16, np.float32])
def test_vector_arithmetic_agrees_with_numpy(kind):
    @compiled
    def work(rows):
        total = simd.filled(rows, 7)
        total += simd.load(rows, 0) * simd.load(rows, 1) - simd.load(rows, 1) * 3
        simd.store(rows, 2, simd.reverse_lanes(total))

    rows = np.random.default_rng(0).integers(0, 1000, (3, simd.LANES)).astype(kind)
    work(rows)
    assert rows[2].tolist() == (7 + rows[0] * rows[1] - rows[1] * 3)[::-1].tolist()
