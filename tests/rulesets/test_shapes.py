"""Board games on tori, cylinders, hexagons and edges, and positions up to isomorphism."""

import pickle
from random import Random

import networkx as nx
import numpy as np
import pytest

import cgt
from cgt.rulesets import answers, contest_solver

pytestmark = pytest.mark.filterwarnings("error")

TILINGS = ["torus:3x3", "torus:2x4", "cylinder:2x4", "cylinder:3x3", "hex:2", "triangle:4"]


@pytest.fixture
def engine(monkeypatch):
    """Send even the smallest position to the engine."""
    monkeypatch.setattr(answers, "_SMALL", -1)


@cgt.board_game(symmetry="turn-swaps", parts="beside")
def domineering(at):
    for cell in cgt.each(at.empty):
        if other := at.step(cell, 1 - at.side, at.side) & at.empty:
            yield at.blocked(cell | other)


@cgt.board_game(impartial=True, symmetry="all", parts="around")
def kings(at):
    for cell in cgt.each(at.empty):
        near = cell
        for down in range(-1, 2):
            for right in range(-1, 2):
                near |= at.step(cell, down, right)
        yield at.blocked(cell).blocked(near)


@cgt.board_game(on="edges", symmetry="all", parts="beside")
def edge_col(at):
    """Take an edge that touches none of your own."""
    for edge in cgt.each(at.empty & ~at.edges(at.ends(at.mine))):
        yield at.placed(edge)


@cgt.board_game(on="edges", impartial=True, symmetry="all", parts="beside")
def matching(at):
    for edge in cgt.each(at.empty):
        yield at.blocked(edge).blocked(at.edges(at.ends(edge)))


@cgt.board_game(goal=cgt.in_a_row(3), symmetry="all")
def three(at):
    for cell in cgt.each(at.empty):
        yield at.placed(cell)


def test_steps_wrap_round():
    assert "a1-d1" in domineering("cylinder:2x4", turn="right").moves()
    assert "a1-a3" in domineering("torus:3x3").moves()
    assert "a1-a3" not in domineering("cylinder:3x3").moves()
    assert cgt.Konane("cylinder:1x4", left="a1", right="d1").moves() == ["a1-c1"]


def test_lines_on_each_board():
    assert three("torus:3x3").play("b1", "a1", "c2", "b2", "a3").winner() == 0
    assert three("cylinder:3x2").play("a1", "a2", "b1").winner() is None
    assert three("hex:3").play("d2", "c1", "c3", "d1", "b4").winner() == 0
    assert three("hex:3").play("b2", "c1", "c3", "d1", "d4").winner() is None
    assert cgt.solve(three("torus:3x3")).result == "win"


def test_a_shape_needs_squares():
    square = cgt.board_game(goal=cgt.shape("xx|xx"))(three.rule.function)
    with pytest.raises(cgt.RulesError, match="needs square cells"):
        square("hex:3")


@pytest.mark.parametrize("board", TILINGS)
@pytest.mark.parametrize("game", [domineering, kings, cgt.NodeKayles])
def test_the_engine_agrees_with_the_rule_alone_on_tilings(engine, game, board):
    found, plain = (cgt.solve(game(board), ask="value", method=m) for m in ("auto", "search"))
    assert found.value == plain.value


@pytest.mark.parametrize("board", ["torus:2x3", "cylinder:2x3", "hex:2", "triangle:3"])
def test_amazons_on_tilings(engine, board):
    names = cgt.board(board).names
    start = cgt.Amazons(board, left=[names[0]], right=[names[-1]])
    assert cgt.solve(start, ask="value").value == cgt.solve(start, method="search").value


def test_a_rule_that_knows_where_the_seam_is_has_no_symmetry():
    @cgt.board_game(impartial=True, symmetry="shift")
    def anchored(at):
        for cell in cgt.each(at.empty & ~1):
            yield at.blocked(cell | at.step(cell, 0, 1))

    with pytest.raises(cgt.RulesError, match=r"(?s)claims symmetry='shift'.*joined to the right"):
        cgt.solve(anchored("torus:3x3"))


def test_triangle_avoidance():
    # Gordinowicz and Pralat, "The first player wins the one-colour triangle avoidance game on 16
    # vertices".
    results = [cgt.solve(cgt.TriangleAvoidance(n), ask="result").result for n in range(3, 11)]
    assert results == ["loss", "loss", "loss", "win", "loss", "loss", "loss", "win"]


def test_domination():
    # By brute force, in a separate program.
    paths = [1, 1, 1, 2, 3, 3, 3, 4, 5, 5, 5, 6, 7, 7, 7, 8]
    cycles = [1, 2, 3, 3, 3, 4, 5, 5, 5, 6]
    assert [cgt.solve(cgt.Domination(f"path:{n}")).total for n in range(1, 17)] == paths
    assert [cgt.solve(cgt.Domination(f"cycle:{n}")).total for n in range(3, 13)] == cycles


def test_edges_are_named_by_their_ends():
    start = cgt.TriangleAvoidance(4)
    assert start.play("1-0") == start.play("0 1") == start.play("01") == start.play("0-1")
    assert start.play("0-1") == cgt.TriangleAvoidance("complete:4", left=[(1, 0)])
    assert "Idaho-Utah" in edge_col("us-west").moves()
    assert edge_col(2, 2).moves() == ["a1-b1", "a1-a2", "b1-b2", "a2-b2"]
    played = edge_col("us-west").play("new mexico - arizona", "utah idaho")
    assert eval(repr(played)) == played == pickle.loads(pickle.dumps(played))


@pytest.mark.parametrize(
    ("move", "message"),
    [
        ("0-1", "that edge is taken"),
        ("0-2", "against the rules"),
        ("3", "two ends"),
        ("0-0", "No edge joins 0 to 0"),
        ("0-9", "no region called '9'"),
    ],
)
def test_bad_edges(move, message):
    with pytest.raises(cgt.InputError, match=message):
        cgt.TriangleAvoidance(4).play("0-1", "1-2", move)


def test_the_wrong_kind_of_cell():
    with pytest.raises(cgt.RulesError, match=r"at\.ends needs on='edges'"):
        cgt.board_game(edge_col.rule.function)(2, 2).moves()
    with pytest.raises(cgt.RulesError, match=r"On edges, use at\.beside"):
        cgt.board_game(on="edges")(domineering.rule.function)(3).moves()
    with pytest.raises(cgt.RulesError, match="'cells' or 'edges'"):
        cgt.board_game(on="faces")


@pytest.mark.parametrize("board", [1, 2, 5, "petersen", "star:6", "cycle:9", "g6:Ht?GOKF", "2x4"])
def test_the_engine_agrees_with_the_rule_alone_on_edges(engine, board):
    assert cgt.solve(matching(board), ask="value").grundy == (
        cgt.solve(cgt.ArcKayles(matching(board).board), method="search", ask="value").grundy
    )
    if len(edge_col(board).names) <= 10:
        found, plain = (
            cgt.solve(edge_col(board), ask="value", method=m) for m in ("auto", "search")
        )
        assert found.value == plain.value


@pytest.mark.parametrize("board", ["path:65", "path:140"])
def test_more_vertices_or_edges_than_a_word_holds(engine, board):
    start = matching(board, blocked=["19-20"])
    rows = cgt.Octal("0.07", 20, len(start.board) - 20)
    assert cgt.solve(start, ask="value").grundy == cgt.solve(rows, ask="value").grundy


def test_a_false_symmetry_of_edges_is_refuted():
    @cgt.board_game(on="edges", impartial=True, symmetry="all")
    def rooted(at):
        for edge in cgt.each(at.empty & at.edges(1)):
            yield at.placed(edge)

    with pytest.raises(cgt.RulesError, match="claims symmetry='all'"):
        cgt.solve(rooted(4))


def test_a_triangle_is_not_a_star():
    """Their edges touch in the same way."""
    assert cgt.TriangleAvoidance(3).key() != cgt.TriangleAvoidance("star:3").key()
    assert cgt.TriangleAvoidance(4).play("0-1").key() == cgt.TriangleAvoidance(4).play("2-3").key()
    drawn = cgt.TriangleAvoidance(3, left="0-1,1-2")
    assert drawn.key() != cgt.TriangleAvoidance("path:3", left="0-1,1-2").key()


@pytest.mark.parametrize("board", ["path:11", "star:6", "complete:6", "g6:Ht?GOKF", "cycle:10"])
def test_the_engine_agrees_with_the_rule_alone_up_to_isomorphism(engine, board):
    found, plain = (
        cgt.solve(cgt.Clobber(board), ask="value", method=m) for m in ("auto", "search")
    )
    assert found.value == plain.value


@pytest.mark.parametrize(
    ("game", "board"),
    [(cgt.Clobber, "path:70"), (cgt.NoGo, "complete:7"), (edge_col, 6), (edge_col, 12)],
)
def test_compiled_keys_are_equal_just_where_the_forms_are(game, board):
    from cgt.engine.general.records import NODE
    from cgt.rulesets.compiled import forms
    from cgt.rulesets.compiled.board_tables import tables_of
    from cgt.rulesets.isomorphism import graph_key
    from cgt.rulesets.solver import state_of

    start, chance, pairs = game(board).cells, Random(0), set()
    tables, stack = tables_of(game.rule, start.geometry, None), np.zeros(1, NODE)
    for _ in range(600):
        sets = [0, 0, 0]
        first = chance.randrange(start.geometry.size)
        for cell in range(first, min(first + 10, start.geometry.size)):
            if chance.random() < 0.5:
                sets[chance.choice([0, 1, 2, 2])] |= 1 << cell
        for left, right in (sets[:2], sets[1::-1]):
            position = start._replace(left=left, right=right, empty=sets[2])
            stack[["w0", "w1", "w2", "w3"]][0] = state_of(position)
            assert forms.describe(tables, stack, 0)
            key = stack[["k0", "k1", "k2", "k3", "sign"]][0].item()
            pairs.add((key, graph_key(game.rule, position)))
    assert 20 < len(pairs) == len({key for key, _ in pairs}) == len({form for _, form in pairs})


def test_isomorphic_boards_share_a_table():
    cache, tree = cgt.Cache(), nx.random_labeled_tree(11, seed=1)
    first = cgt.solve(cgt.NodeKayles(tree), ask="value", cache=cache).grundy
    known = cache.sizes()["grundy"]
    again = cgt.NodeKayles(sorted(tree.edges, reverse=True))
    assert cgt.solve(again, ask="value", cache=cache).grundy == first
    assert cache.sizes()["grundy"] == known


@pytest.mark.parametrize(
    ("game", "family", "answer"),
    [
        (cgt.NodeKayles, "trees:8", "grundy"),
        (cgt.TriangleAvoidance, "graphs:4", "grundy"),
        (cgt.Domination, "graphs:5", "total"),
    ],
)
def test_a_sweep_of_a_family_agrees_with_each_board_alone(game, family, answer):
    for case in cgt.sweep(game, family, jobs=1):
        assert case[answer] == getattr(cgt.solve(game(*case["arguments"]), method="search"), answer)


@pytest.mark.parametrize(
    "start",
    [cgt.TriangleAvoidance(5), cgt.NoGo("hex:2"), cgt.Amazons("torus:2x3", left="a1", right="c2")],
)
def test_pictures_matches_and_certificates(start, tmp_path):
    cgt.prove(start, tmp_path / "proof.cert")
    assert cgt.check(tmp_path / "proof.cert")
    match = cgt.Match(start)
    match.play(start.moves()[0])
    match.save(tmp_path / "match.json")
    assert cgt.Match.load(tmp_path / "match.json").position == start.play(start.moves()[0])
    assert ("joined" in cgt.draw(start).svg) == ("torus" in str(start))


def test_isomorphic_boards_share_the_table_of_the_engine(engine):
    cache, tree = cgt.Cache(), nx.random_labeled_tree(30, seed=1)
    first = cgt.solve(cgt.NodeKayles(tree), ask="value", cache=cache).grundy
    steps = cache.table("engine", dict).steps
    again = cgt.NodeKayles(sorted(tree.edges, reverse=True))
    assert cgt.solve(again, ask="value", cache=cache).grundy == first
    assert cache.table("engine", dict).steps == steps > 0


def test_boards_that_share_the_engine_keep_their_own_answers(engine):
    """The longest paths are too long for a form, so their keys belong to one board."""
    cache = cgt.Cache()
    for length in (64, 65, 70, 20, 100):
        found = cgt.solve(cgt.NodeKayles(f"path:{length}"), ask="value", cache=cache).grundy
        assert found == cgt.solve(cgt.Octal("0.137", length), ask="value").grundy
    for length in (64, 65, 66, 67):
        found = cgt.solve(cgt.NodeKayles(f"cycle:{length}"), ask="value", cache=cache).grundy
        assert found == int(cgt.solve(cgt.Octal("0.137", length - 3), ask="value").grundy == 0)


def test_columns_name_the_moves_on_a_cylinder():
    assert sorted(cgt.ConnectFour("cylinder:4x5").play("b").moves()) == list("abcde")


def has_triangle(at, edges):
    for edge in cgt.each(edges):
        u, v = cgt.each(at.ends(edge))
        if at.ends(at.edges(u) & edges) & at.ends(at.edges(v) & edges) & ~(u | v):
            return True
    return False


@cgt.board_game(on="edges", stuck="win", symmetry="all")
def sim(at):
    """Whoever faces a triangle of the other's colour has no move, and wins."""
    if not has_triangle(at, at.theirs):
        for edge in cgt.each(at.empty):
            yield at.placed(edge)


@cgt.board_game(on="edges", goal=lambda at: has_triangle(at, at.mine), symmetry="all")
def triangles(at):
    for edge in cgt.each(at.empty):
        yield at.placed(edge)


@cgt.board_game(goal=lambda at: line(at), symmetry="all")
def three_by_steps(at):
    for cell in cgt.each(at.empty):
        yield at.placed(cell)


line = cgt.in_a_row(3)


@pytest.mark.parametrize(
    ("game", "board"),
    [
        (three, "cylinder:3x4"),
        (three, "torus:2x5"),
        (three, "triangle:4"),
        (three_by_steps, "torus:2x5"),
        (triangles, 6),
        (sim, 6),
        (cgt.Domination, "cycle:13"),
    ],
)
def test_compiled_goals_and_scores_agree_with_the_rule_alone(monkeypatch, game, board):
    monkeypatch.setattr(contest_solver, "_python_answers", lambda position, task: False)
    chance, cache = Random(0), cgt.Cache()
    for _ in range(4):
        position = game(board)
        while position.cells.empty.bit_count() > 8 and not position.is_over:
            position = position.play(chance.choice(position.moves()))
        found, plain = cgt.solve(position, cache=cache), cgt.solve(position, method="search")
        assert (found.result, found.total) == (plain.result, plain.total)
        assert found.best_moves == plain.best_moves


def test_sim_as_a_rule_on_edges():
    # Mead, Rosa and Huang, "The game of Sim: a winning strategy for the second player" (1974).
    assert cgt.solve(sim(6), ask="result").result == "loss"
