import itertools
import random
from array import array
from dataclasses import dataclass

import networkx
import pytest

import cgt
from cgt.base.errors import InputError, LimitReached, RulesError
from cgt.base.limits import limits
from cgt.search.loopy import analyse, partizan_value, retrograde
from cgt.search.loopy.graph import alternating_graph
from cgt.values.loopy import InfiniteNimber, LoopyValue


def digraphs(seed, count, most=8):
    rng = random.Random(seed)
    for _ in range(count):
        size, backward = rng.randint(1, most), rng.choice([0, 0.05, 0.2])
        graph = networkx.empty_graph(size, networkx.DiGraph)
        for a, b in itertools.product(range(size), repeat=2):
            if rng.random() < (0.4 if a < b else backward):
                graph.add_edge(a, b)
        yield graph


def by_rounds(graph, misere):
    """The result and the remoteness of each node that is settled within n moves, for growing n."""
    found = {node: ("win" if misere else "loss", 0) for node in graph if not graph.adj[node]}
    for n in range(1, len(graph) + 1):
        before = {node: result for node, (result, _) in found.items()}
        for node in graph.nodes - before:
            after = {before.get(to) for to in graph.adj[node]}
            if "loss" in after or after == {"win"}:
                found[node] = "win" if "loss" in after else "loss", n
    return found


@dataclass(frozen=True)
class Backsliding(cgt.PartizanGame):
    strip: str
    turn: int = 0

    def options_for(self, side):
        steps = [("t.", ".t"), (".t", "t."), ("tf.", ".ft")]
        if side:
            steps = [("f.", ".f"), (".f", "f."), (".tf", "ft.")]
        for (old, new), at in itertools.product(steps, range(len(self.strip))):
            if self.strip.startswith(old, at):
                after = self.strip[:at] + new + self.strip[at + len(old) :]
                yield after, Backsliding(after, 1 - side)


@pytest.mark.parametrize("misere", [False, True])
def test_results_remoteness_and_progress(misere):
    for graph in digraphs(1, 200):
        found, expected = analyse(graph, misere), by_rounds(graph, misere)
        for node in graph:
            result, remoteness = expected.get(node, ("draw", None))
            assert (found.result(node), found.remoteness(node)) == (result, remoteness)
            wanted = {"win": "loss", "loss": "win"}.get(result)
            course = wanted and (wanted, remoteness - 1)
            optimal = [to for to in graph.adj[node] if expected.get(to) == course]
            assert found.optimal_moves(node) == optimal
            best = found.best_moves(node)
            assert best == {"loss": [], "draw": optimal}.get(result, best)
            if result == "win":
                assert set(optimal) <= set(best)
                assert all(expected[to][0] == "loss" for to in best)


def test_a_move_that_keeps_the_win_but_circles_is_not_best():
    found = analyse(networkx.DiGraph(["ab", "ba", "az"]))
    assert (found.result("b"), found.best_moves("a")) == ("loss", ["z"])


def test_the_kernel_agrees_with_the_plain_analysis():
    rng = random.Random(2)
    large = networkx.gnm_random_graph(3000, 7000, seed=2, directed=True)
    for graph in (*digraphs(2, 50), large, networkx.DiGraph()):
        (arcs,) = alternating_graph(graph).arcs
        ends = array("q", [0 if arcs.of(n) else rng.randint(-1, 1) for n in range(arcs.size)])
        assert retrograde.label_compiled(arcs, ends) == retrograde.label_plain(arcs, ends)


@pytest.mark.parametrize("misere", [False, True])
@pytest.mark.parametrize(
    "position", [cgt.Nim(2, 3, 4), cgt.Snort("path:5"), cgt.Fifteens().play(5, 1), cgt.Fifteens()]
)
def test_games_without_cycles_agree_with_solve(position, misere):
    found, solution = analyse(position, misere), cgt.solve(position, misere=misere)
    assert found.result(position) == solution.result
    assert set(found.best_moves(position)) <= set(solution.best_moves)


def test_values_of_games_without_cycles():
    heaps = cgt.Nim(3, 4) + cgt.Nim(1)
    assert analyse(heaps).value(heaps) == cgt.value("*6")
    snort = cgt.Snort("path:4")
    assert partizan_value(snort + cgt.value("^")) == cgt.solve(snort).value + cgt.value("^")


def test_smith_values_give_the_outcomes_of_sums():
    outcomes = {"win": "N", "loss": "P", "draw": "D"}
    heap = networkx.DiGraph(itertools.combinations(range(6, -1, -1), 2))
    for g, other in zip(digraphs(3, 60), digraphs(4, 60), strict=True):
        for h in (other, heap):
            a, b = analyse(g), analyse(h)
            total = networkx.cartesian_product(g, h)
            played = analyse(total)
            for i, j in total:
                assert played.value((i, j)) == a.value(i) + b.value(j)
                assert played.value((i, j)).outcome == outcomes[played.result((i, j))]


def test_a_finite_smith_value_is_the_partizan_value():
    for graph in digraphs(5, 60, 6):
        smith, partizan = analyse(graph).value(0), partizan_value(cgt.graph_game(graph, 0))
        assert smith.outcome == partizan.outcome
        assert isinstance(smith, InfiniteNimber) or smith == partizan


def test_backsliding_toads_and_frogs():
    # The value is the one that CGSuite 2 gives.
    assert str(partizan_value(Backsliding("ttt..fff"))) == "{on||0|-1/2} & {1/2|0||off}"


@pytest.mark.parametrize("strip", ["t.f", "t..f", "tt.ff", "tt..f", "t.tf.f", ".tf.t", "tt..ff"])
def test_values_agree_with_retrograde_analysis(strip):
    for extra in ("0", "*", "1", "-1/2", "+-1", "^"):
        total = Backsliding(strip) + cgt.value(extra)
        found = partizan_value(total)
        for side in (0, 1):
            start = total.with_turn(side)
            loses = found <= 0 if side == 0 else found >= 0
            short = isinstance(found, cgt.Value)
            expected = ("loss" if loses else "win") if short else found.result(side)
            assert analyse(start).result(start) == expected


def test_the_values_found_on_the_way_are_right():
    known = {}
    partizan_value(Backsliding("tt..f"), known)
    assert len(known) > 20
    for (_, position), found in known.items():
        assert partizan_value(position) == found


def test_arcs_for_one_player():
    graph = networkx.MultiDiGraph()
    graph.add_edge("a", "z", player="Left")
    graph.add_edge("a", "a", player="right")
    assert partizan_value(cgt.graph_game(graph, "a")) == LoopyValue("over")
    found = analyse(graph)
    assert (found.best_moves(("a", "left")), found.result(("a", "right"))) == (["z"], "loss")
    with pytest.raises(InputError, match="impartial"):
        found.value(("a", "left"))
    graph.add_edge("a", "z", player="blue")
    with pytest.raises(InputError, match="left"):
        analyse(graph)


def test_bad_games_are_refused():
    with pytest.raises(InputError, match="DiGraph"):
        analyse(networkx.path_graph(3))
    with pytest.raises(InputError, match="not a position"):
        analyse(networkx.DiGraph(["ab"])).result("c")
    with pytest.raises(InputError, match="start from"):
        cgt.solve(networkx.DiGraph(["ab"]))
    with pytest.raises(RulesError, match="unhashable"):
        analyse(cgt.impartial(lambda n: [[n]])(1))


def test_a_long_cycle_overflows_no_stack():
    ring = networkx.cycle_graph(3000, networkx.DiGraph)
    assert analyse(ring).result(0) == "draw"
    assert analyse(ring).value(0) == InfiniteNimber()
    assert partizan_value(cgt.graph_game(ring, 0)) == LoopyValue("dud")


@pytest.mark.parametrize("search", [analyse, partizan_value])
def test_an_endless_graph_stops_at_the_limit(search):
    with pytest.raises(LimitReached), limits(seconds=0.05):
        search(cgt.impartial(lambda n: [n + 1])(0))
