"""Col's prover finds the winner that the plain search does, however small its allowance."""

import functools
import json
import random
from fractions import Fraction

import pytest

import cgt
from cgt.base.bits import bits

pytest.importorskip("numba")

from cgt.games.placement.solver.proving.col import lines


@pytest.fixture
def file(tmp_path):
    return tmp_path / "proof.jsonl"


def certified(position, file):
    written = cgt.prove(position, file)
    assert cgt.check(file) == written
    return written


def positions(seed, count, regions):
    """Games in progress, on sparse and dense graphs and on a grid."""
    rng = random.Random(seed)
    for number in range(count):
        density = rng.choice([0.1, 0.2, 0.4])
        near = {
            str(region): [str(other) for other in range(region) if rng.random() < density]
            for region in range(regions)
        }
        position = cgt.Col(near if number % 3 else f"grid:3x{regions // 3}", turn=number % 2)
        for _ in range(rng.randrange(4)):
            position = position.play(rng.choice(position.moves()))
        yield position


@pytest.mark.parametrize("allowance", [lines._ALLOWANCES, (0, 40, None), (None,)], ids=str)
def test_the_winner_is_that_of_the_plain_search(allowance, file, monkeypatch):
    monkeypatch.setattr(lines, "_ALLOWANCES", allowance)
    for position, result in searched():
        assert certified(position, file).result == result


@functools.cache
def searched():
    found = [(p, cgt.solve(p, ask="result", method="search").result) for p in positions(1, 12, 15)]
    assert {result for _, result in found} == {"win", "loss"}
    return found


def test_either_player_may_win_from_an_uneven_start(file):
    """Claims made for the player who turns out to lose must stay out of the proof."""
    results = {certified(position, file).result for position in positions(2, 30, 24)}
    assert results == {"win", "loss"}


def test_every_claim_is_true(file):
    position = cgt.Col("grid:3x5")
    prover = lines.Prover(position.conflicts, position.legal, position.mover)
    near = position.conflicts.neighbours

    @functools.cache
    def worth(mine, theirs):
        return cgt.Value.of(
            [worth(mine & ~near[m] ^ 1 << m, theirs & ~(1 << m)) for m in bits(mine)],
            [worth(mine & ~(1 << m), theirs & ~near[m] ^ 1 << m) for m in bits(theirs)],
        )

    log, at, checked = prover._log.tolist(), lines.NUMBERS, 0
    while at <= prover._last:  # with those that the proof does not use
        mine, theirs, bound, _, length = log[at : at + lines.NUMBERS]
        if (mine | theirs).bit_count() <= 10:
            number = cgt.value(Fraction(bound // 2, lines.ONE // 2))
            assert worth(mine, theirs) >= number + cgt.Value.nimber(bound % 2)
            checked += 1
        at += lines.NUMBERS + length
    assert checked > 100


def test_arrays_grow_in_mid_search(file, monkeypatch):
    monkeypatch.setattr(lines, "_FIRST_LOG", 512)
    monkeypatch.setattr("cgt.engine.memo.FIRST_SLOTS", 64)
    assert certified(cgt.Col("grid:5x5"), file).result == "loss"


def test_the_last_of_64_regions(file):
    position = cgt.Col("grid:8x8").play("b2", "c4", "e2", "g3", "b6", "d7", "e5", "a8", "g1", "h5")
    assert certified(position, file).result == cgt.solve(position, ask="result").result


def test_the_proof_of_5x7_is_short(file):
    assert certified(cgt.Col("grid:5x7"), file).lines < 15_000
    used = {json.loads(line)[0] for line in file.read_text().splitlines()[1:]}
    assert used == {"value", "count", "sum", "symmetry", "answers", "mirror", "end"}


@pytest.mark.parametrize("limit", [{"time_limit": 0.2}, {"memory_limit": 20}], ids=str)
def test_a_limit_leaves_no_file(limit, file):
    with pytest.raises(cgt.LimitReached):
        cgt.prove(cgt.Col("grid:7x9"), file, **limit)
    assert not file.exists()


@pytest.mark.slow
def test_the_second_player_wins_7x7(file):
    assert certified(cgt.Col("grid:7x7"), file).result == "loss"
