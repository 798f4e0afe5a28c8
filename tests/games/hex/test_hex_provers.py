"""The provers of Hex against brute force and one another, and at the edges of their tables."""

import functools
import threading
from concurrent.futures import ThreadPoolExecutor

import numba
import numpy as np
import pytest
from hex_positions import scattered, winning_cells
from hypothesis import given
from hypothesis import strategies as st

import cgt
from cgt import Hex
from cgt.base.bits import bits
from cgt.base.limits import watching
from cgt.games.hex.solver import exact, large
from cgt.games.hex.solver.exact import CompiledProver
from cgt.games.hex.solver.findings import Findings, investigate
from cgt.games.hex.solver.graphs import filled
from cgt.games.hex.solver.large import LargeProver
from cgt.games.hex.solver.prover import filters
from cgt.games.hex.solver.prover.layout import CELLS, PROOFS, TABLE_SIZE, TEMPLATES, WEIGHTS
from cgt.games.hex.solver.prover.templates import SECOND_SIDE, SEMI
from cgt.games.hex.solver.small import SmallProver

sides, seeds = st.integers(4, 7), st.integers(0, 10**6)


def go():
    return np.zeros(8, np.int64)


def findings(position, *provers):
    found = Findings(position, "all moves")
    investigate(found, provers, go())
    return found


def contested(size, empty, wanted):
    """Positions in which some moves win and some lose."""
    positions = (scattered(size, size, empty, seed) for seed in range(10**4))
    solved = (findings(position, CompiledProver(position)) for position in positions)
    mixed = (found for found in solved if found.winning and found.losing)
    return [next(mixed) for _ in range(wanted)]


@given(sides, sides, st.integers(7, 9), seeds)
def test_every_prover_agrees_with_brute_force(rows, columns, empty, seed):
    position = scattered(rows, columns, empty, seed)
    winning = winning_cells(position)
    for kind in (SmallProver, CompiledProver, LargeProver):
        found = findings(position, kind(position))
        assert (found.complete, found.wins, found.winning) == (True, bool(winning), winning)


def test_the_compiled_prover_agrees_with_the_python_one():
    for found in contested(5, 16, 25) + contested(7, 22, 15):
        assert findings(found.position, SmallProver(found.position)).winning == found.winning


@given(sides, seeds, st.sampled_from([SmallProver, CompiledProver, LargeProver]))
def test_the_winner_needs_no_cell_outside_the_carrier(size, seed, kind):
    position = scattered(size, size, 9, seed)
    winner, carrier = kind(position).prove(go())
    stones = [position.black, position.white]
    stones[1 - winner] |= position.empty & ~carrier
    harder = Hex(size, black=stones[0], white=stones[1], turn=position.turn)
    assert harder.winner() is None
    assert bool(winning_cells(harder)) == (winner == position.turn)


def stored(prover, number):
    """The stones, carrier and label of each entry in a table, as cells of the board."""
    table = prover._workspace[0]["tables"][number]

    def cells(word):
        return sum(1 << prover._cells[bit] for bit in bits(int(word) % 2**64))

    for place in range(table["count"]):
        yield cells(table["stones"][place]), cells(table["carrier"][place]), table["label"][place]


def connects(board, stones, carrier, cell, side, moves_first):
    """By brute force, whether play in the carrier joins a stone on the cell to the side."""

    @functools.cache
    def wins(own, empty, to_move):
        if board.chain(side, own) & cell:
            return True
        if not board.chain(side, own | empty) & cell:
            return False
        moves = [1 << move for move in bits(empty)]
        if to_move:
            return any(wins(own | move, empty ^ move, False) for move in moves)
        return all(wins(own, empty ^ move, True) for move in moves)

    return wins(stones | cell, carrier & ~cell, moves_first)


@pytest.mark.parametrize("most", [8, pytest.param(11, marks=pytest.mark.slow)])
def test_every_small_template_is_a_true_connection(most):
    kinds = set()
    for position in (Hex(6), Hex(6, black="a1 f2", white="c4"), Hex(6, black="c3", white="b5 e4")):
        prover, board = CompiledProver(position), position.board
        findings(position, prover)
        for player, own in enumerate((position.black, position.white)):
            for stones, carrier, label in stored(prover, TEMPLATES + player):
                if carrier.bit_count() <= most:
                    side, semi = bool(label & SECOND_SIDE), bool(label & SEMI)
                    cell, edge = 1 << prover._cells[label % CELLS], board.sides[player][side]
                    assert connects(board, own | stones, carrier, cell, edge, semi)
                    kinds.add((player, side, semi))
    assert len(kinds) >= 6


@pytest.mark.parametrize("most", [10, pytest.param(14, marks=pytest.mark.slow)])
def test_stored_proofs_hold_for_the_python_prover(most):
    """It has no templates and no table. The opponent is given every cell that a proof spares."""
    prover, checked = CompiledProver(Hex(6)), 0
    findings(Hex(6), prover)
    for player in range(2):
        for own, carrier, _ in stored(prover, PROOFS + player):
            if carrier.bit_count() > most:
                continue
            stones = [Hex(6).empty & ~(own | carrier)] * 2
            stones[player] = own
            position = Hex(6, black=stones[0], white=stones[1], turn=player)
            assert SmallProver(position).prove(go()).winner == player
            checked += 1
    assert checked > 20


@numba.njit
def sifted(items, count, avoid, extra, cells):
    out = np.zeros(len(items) + 8, np.int64)
    end = filters.append_disjoint(out, 3, items, count, avoid, extra)
    return out[3:end], items[: filters.drop_supersets(items, count, cells)]


def test_sifting_at_every_length():
    items = np.random.default_rng(0).integers(-(2**63), 2**63, 24)
    for count in range(25):
        disjoint, kept = sifted(items.copy(), count, -(2**63) + 1, 6, 40)
        assert list(disjoint) == [item | 6 for item in items[:count] if item >= 0 and item % 2 == 0]
        assert list(kept) == [item for item in items[:count] if item & 40 != 40]


def test_weights_steer_the_search_but_cannot_change_an_answer(monkeypatch):
    position = Hex(6).play("a1")
    trained = CompiledProver(position)
    expected = findings(position, trained).winning
    noise = np.random.default_rng(0).normal(0, 0.05, WEIGHTS.itemsize // 4).astype(np.float32)
    monkeypatch.setattr(exact, "_weights", lambda: noise.view(WEIGHTS))
    untrained = CompiledProver(position)
    assert findings(position, untrained).winning == expected
    assert trained._workspace["expanded"] < untrained._workspace["expanded"]


def test_progress_names_each_move_as_it_is_settled(monkeypatch):
    monkeypatch.setattr("cgt.games.hex.solver.findings._QUIET_SECONDS", 0)
    news = []
    with watching(news.append):
        found = findings(Hex(5), CompiledProver(Hex(5)))
    for name, verdict, *_ in map(str.split, filter(None, news)):
        assert name in found.names(found.winning if verdict == "wins." else found.losing)
    assert news[-1].endswith("left to solve: 0")


def test_a_bridge_to_the_edge_is_captured():
    position = Hex(7).play("e2")
    simpler = filled(position.board, position.black, position.white)
    assert position.board.named(simpler.captured[0]) == ["e1", "f1"]


def test_a_narrow_window_proves_less_but_nothing_false(monkeypatch):
    monkeypatch.setattr(large, "WORD_CELLS", 11)
    finished = set()
    for truth in contested(6, 22, 25):
        found = findings(truth.position, LargeProver(truth.position))
        assert found.wins in (True, None)
        assert not found.winning & truth.losing and not found.losing & truth.winning
        finished.add(found.complete)
    assert finished == {True, False}


@pytest.mark.parametrize("empty", [63, 64, 65, pytest.param(100, marks=pytest.mark.slow)])
def test_positions_about_a_word_in_size(empty):
    """Turning the board renumbers the cells, so the top bit of the word is another cell."""
    contests = 0
    for seed in range(8):
        position = scattered(16, 16, empty, seed)
        board = position.board
        black, white = board.turned(position.black), board.turned(position.white)
        turned = Hex(16, black=black, white=white, turn=position.turn)
        kind = CompiledProver if empty <= 64 else LargeProver
        found, other = findings(position, kind(position)), findings(turned, LargeProver(turned))
        assert found.complete and other.complete
        assert found.winning == board.turned(other.winning)
        contests += bool(found.winning and found.losing)
    assert contests


def test_the_last_bit_of_the_word_can_be_the_only_winning_move():
    position = Hex(9, black="i1 i2 i3 i4 i5 i6 i7 i8 a1", white="a9 b9 c9 d9 e9 f9 g9 h9")
    assert position.empty.bit_count() == 64
    assert cgt.solve(position, ask="result").result == "win"
    assert findings(position, CompiledProver(position)).names(1 << 80) == ["i9"]
    assert findings(position, CompiledProver(position)).winning == 1 << 80
    with pytest.raises(ValueError, match="at most 64"):
        CompiledProver(Hex(5, 13))


def test_a_late_position_of_the_largest_board():
    position = scattered(26, 26, 150, seed=1)
    solution = cgt.solve(position)
    assert (solution.certainty, solution.stopped) == ("proved", None)
    assert solution.best_moves is not None


def test_full_tables_and_a_growing_tree_give_the_same_answers(monkeypatch):
    position = Hex(6).play("a1")
    expected = findings(position, CompiledProver(position)).winning
    monkeypatch.setattr(exact, "_FIRST_NODES", 4)
    prover = CompiledProver(position)
    # Proofs that need every stone fit nowhere. They leave the ring about to wrap round.
    useless = np.full((4, TABLE_SIZE - 10), -1)
    useless[3] = np.arange(TABLE_SIZE - 10) % 2  # half have the credit to stay
    for table in range(4):
        exact.adopt(prover._workspace, table, useless)
    assert findings(position, prover).winning == expected
    assert prover._workspace[0]["tables"]["count"].min() > TABLE_SIZE


def test_a_team_finds_what_one_prover_does():
    for position in (Hex(6), Hex(6).play("b2"), Hex(6).play("a1"), Hex(6, 5, black="c3 b5")):
        alone = findings(position, CompiledProver(position))
        together = findings(position, *CompiledProver.team(position, 3))
        assert (together.complete, together.winning) == (True, alone.winning)


def test_a_stopped_prover_is_right_afterwards():
    position, control = Hex(7), go()
    prover = CompiledProver(position)
    threading.Timer(0.05, control.fill, [1]).start()
    assert prover.prove(control, 1 << position.board.names.index("a4")) is None
    assert prover.prove(go(), 1 << position.board.names.index("d4")).winner == 0


def test_a_memory_limit_is_no_loss():
    solution = cgt.solve(Hex(8).play("a5"), memory_limit=2, time_limit=20)
    assert (solution.result, solution.stopped) == ("unknown", "memory")


def test_calls_from_several_threads():
    positions = [Hex(6).play(Hex(6).board.names[cell]) for cell in bits(0b111111 << 6)]
    with ThreadPoolExecutor(3) as pool:
        results = [solution.result for solution in pool.map(cgt.solve, positions)]
    assert results == ["win", "loss", "loss", "loss", "loss", "loss"]
