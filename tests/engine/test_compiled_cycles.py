"""The compiled analysis of loopy board rules agrees with retrograde analysis in Python."""

import random

import pytest

import cgt
from cgt.rulesets import cycles
from cgt.solving.loopy.whole import BestPlay, Slower


@pytest.fixture(autouse=True)
def always_compiled(monkeypatch):
    monkeypatch.setattr(cycles, "_SMALL", 1)


@cgt.board_game(loopy=True, hand=2, goal=cgt.in_a_row(2), stuck="draw")
def Dropping(at):
    for piece in cgt.each(at.mine):
        for target in cgt.each(at.beside(piece) & at.empty):
            yield at.moved(piece, target)
        for target in cgt.each(at.beside(piece) & at.theirs):
            yield at.moved(piece, target).again()
    if at.hand:
        for cell in cgt.each(at.empty & ~at.beside(at.mine)):
            yield at.placed(cell).spent(1)


@cgt.board_game(loopy=True, kinds=["kq"], counts=2)
def Crowning(at):
    for piece in cgt.each(at.mine):
        for target in cgt.each(at.beside(piece) & at.empty):
            if at.count(target) < 2:
                yield at.moved(piece, target).added(target, 1)
            elif piece & at.kind(1):
                yield at.moved(piece, target).added(target, -2)
        if piece & at.kind(0) and at.count(piece):
            yield at.promoted(piece, 1)


@pytest.mark.parametrize("misere", [False, True])
@pytest.mark.parametrize(
    "start",
    [
        cgt.ThreeMensMorris("xo.|...|..."),
        cgt.FoxAndGeese("f...|....|....|.g.g"),
        cgt.ToadsAndFrogs("t.t.f.f", backsliding=True),
        Dropping(1, 5),
        Crowning("x..o"),
    ],
    ids=str,
)
def test_both_paths_say_the_same(start, misere):
    chance, position, ours, plain = random.Random(2), start, cgt.Cache(), cgt.Cache()
    for _ in range(25):
        compiled, python = (
            cgt.solve(
                position, ask="result,moves,length", misere=misere, cache=cache, method=method
            )
            for cache, method in ((ours, "auto"), (plain, "search"))
        )
        for name in ("result", "length", "best_moves", "outcome"):
            assert getattr(compiled, name) == getattr(python, name), (position, name)
        assert cgt.solve(position, ask="result", misere=misere).result == python.result
        for kind in (BestPlay, Slower):
            assert compiled.working.get(kind) == python.working.get(kind), position
        options = [option for _, option in position.options() if not option.is_over]
        position = chance.choice(options) if options else start
    assert any(name[0] == "cycles" for name in ours.sizes())


def test_only_a_cycle_calls_for_retrograde_analysis():
    assert cgt.solve(cgt.FoxAndGeese("f...|....|....|.g.g"), ask="length").method == "search"
    assert cgt.solve(cgt.ThreeMensMorris(), ask="length").method == "retrograde analysis"


def test_a_numbered_table_takes_two_bytes_a_position():
    start = cgt.ThreeMensMorris("x...|....|o...")
    found = cycles.CompiledAnalysis(start, misere=False)
    found.solve(results_only=False)
    assert found.workspace.bytes_used < 2.01 * len(found.workspace) == 2.01 * (3**12 + 1)


def test_a_memory_limit_leaves_the_result_unknown():
    cgt.solve(cgt.ThreeMensMorris(), ask="result")  # Compiling takes memory too.
    found = cgt.solve(cgt.ThreeMensMorris("|".join(["." * 8] * 8)), memory_limit=20)
    assert (found.result, found.stopped) == ("unknown", "memory")


def test_a_time_limit_leaves_the_result_unknown():
    cgt.solve(cgt.ThreeMensMorris(), ask="result")
    found = cgt.solve(cgt.ThreeMensMorris("|".join(["." * 8] * 8)), time_limit=0.2)
    assert (found.result, found.stopped) == ("unknown", "time")


def test_a_certificate_is_a_strategy_that_ends(tmp_path):
    for start in (cgt.FoxAndGeese("f...|....|....|.g.g"), cgt.ThreeMensMorris("xx.|oo.|...")):
        cgt.prove(start, tmp_path / "proof.jsonl")
        assert cgt.check(tmp_path / "proof.jsonl").result == cgt.solve(start).result
