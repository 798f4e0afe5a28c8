"""Published answers, threads, limits and faulty rules in the general engine."""

import _thread
import threading

import pytest
from standard_rules import RULES, blank, chequered, picture

import cgt
from cgt.base.errors import Declined, LimitReached, RulesError
from cgt.base.limits import limits, watching
from cgt.engine import runtime
from cgt.engine.declining import DoesNotCompile
from cgt.rulesets.at import each
from cgt.rulesets.geometry import Position, geometry_of
from cgt.rulesets.rule import BoardRule
from cgt.rulesets.solver import BoardSolver, Term

CRAM = RULES["domineering"].impartial_version()


def solver(rule, position, cache=None):
    return BoardSolver([Term(RULES.get(rule, rule), position)], cache=cache)


@pytest.fixture(params=["1", "2"], ids=["one thread", "two threads"])
def threads(request, monkeypatch):
    monkeypatch.setenv("CGT_THREADS", request.param)


def test_values_of_domineering(threads):
    """From cgt-py 0.11."""
    known = {(3, 7): "{-3/4|-3}", (2, 9): "{{5/2|1/2}|{0|-3/2}}", (4, 5): "1", (5, 5): "0"}
    for size, value in known.items():
        assert solver("domineering", blank(*size)).value() == cgt.value(value)


def test_grundy_values_of_cram(threads):
    """From the results of MCGS, by the Müller group at the University of Alberta."""
    found = [solver(CRAM, blank(3, n)).grundy() for n in range(1, 11)]
    assert found == [1, 1, 0, 1, 1, 4, 1, 3, 1, 2]
    assert [solver(CRAM, blank(4, n)).grundy() for n in range(4, 8)] == [0, 2, 0, 3]


@pytest.mark.parametrize(
    ("name", "position", "won"),
    [
        ("clobber", chequered(4, 5), True),
        ("clobber", chequered(2, 9), False),
        ("nogo", blank(3, 5), True),
        ("nogo", blank(4, 4), False),
        ("amazons", picture("x...|....|....|...o"), True),
        ("domineering", blank(6, 6), True),
    ],
)
def test_winners_agree_with_mcgs(name, position, won, threads):
    assert solver(name, position).wins(0) == won


def test_a_budget_stops_the_search_and_keeps_its_work():
    cache = cgt.Cache()
    nogo = solver("nogo", blank(4, 4), cache)
    with pytest.raises(LimitReached):
        nogo.wins(0, budget=1000)
    assert 1000 <= nogo.workspace.steps < 1100 and len(cache) > 500
    assert not nogo.wins(0)
    before = nogo.workspace.steps
    assert not solver("nogo", blank(4, 4), cache).wins(0)
    assert nogo.workspace.steps == before


def test_the_time_limit_and_ctrl_c(threads):
    hard = solver("nogo", blank(7, 7))
    assert not solver("nogo", blank(1, 1)).wins(0)  # so that nothing is left to load
    with pytest.raises(LimitReached, match="time"), limits(seconds=0.1):
        hard.wins(0)
    threading.Timer(0.1, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        hard.wins(0)
    with pytest.raises(LimitReached):
        hard.value(budget=10)


def test_short_of_memory_a_search_forgets_and_a_value_stops(monkeypatch):
    nogo = solver("nogo", blank(3, 5))
    monkeypatch.setattr("cgt.engine.transpositions.spare_memory", lambda: 0)
    assert nogo.wins(0) and len(nogo.workspace) < 10_000
    domineering = solver("domineering", blank(7, 7))
    with pytest.raises(LimitReached, match="memory"), limits(megabytes=3):
        domineering.value()


def test_progress_is_reported(monkeypatch):
    monkeypatch.setattr("cgt.engine.general.workspace._MILLION", 1000)
    heard = []
    with watching(heard.append), pytest.raises(LimitReached):
        solver("nogo", blank(7, 7)).wins(0, budget=100_000)
    assert any("positions" in phrase for phrase in heard)


def test_too_large_a_part_is_declined():
    with pytest.raises(Declined, match="144 cells"):
        solver("domineering", blank(12, 12))


def test_without_numba_the_engine_declines(monkeypatch):
    monkeypatch.setattr(runtime, "load", lambda module: None)
    with pytest.raises(Declined, match="Numba"):
        solver("domineering", blank(2, 2))


def test_a_rule_that_never_ends_is_declined():
    def wander(at):
        for piece in each(at.mine):
            for target in each(at.beside(piece) & at.empty):
                yield at.moved(piece, target)

    with pytest.raises(Declined, match="circle"):
        solver(BoardRule(wander), picture("x..|..o")).value()


def test_nonsense_deep_in_the_search_raises_the_plain_error():
    def stray(at):
        for cell in each(at.empty):
            yield at.placed(~cell if at.empty == cell else cell)

    with pytest.raises(RulesError, match="off the board"):
        solver(BoardRule(stray), blank(2, 2)).value()


def test_directions_on_a_graph_raise_the_plain_error():
    def late(at):
        for cell in each(at.empty):
            yield at.placed(at.step(cell, 0, 1) if at.theirs else cell)

    graph = geometry_of(cgt.board("cycle:4"))
    with pytest.raises(RulesError, match="need a grid"):
        solver(BoardRule(late), Position(graph, 0, 0, graph.all)).value()


def shifted(at):
    for cell in each(at.empty):
        yield at.blocked(cell | cell << 1)


def chatty(at):
    for cell in each(at.empty):
        repr(cell)
        yield at.blocked(cell)


def delegating(at):
    return shifted(at)


@pytest.mark.parametrize(
    ("function", "culprit"), [(shifted, shifted), (chatty, chatty), (delegating, shifted)]
)
def test_what_does_not_compile_names_its_line(function, culprit):
    with pytest.raises(DoesNotCompile) as raised:
        solver(BoardRule(function), blank(1, 3))
    assert (raised.value.file, raised.value.line) == (__file__, culprit.__code__.co_firstlineno + 2)


def test_other_ways_to_write_a_rule():
    def listing(at):
        seen, found = 0, []
        for cell in each(at.empty):
            seen |= cell
            if other := at.step(cell, down=1 - at.side, right=at.side) & (at.empty - seen):
                found.append(at.placed(cell).placed(cells=other))
        return found

    assert solver(BoardRule(listing), blank(3, 4)).value() == cgt.value("-3/2")
