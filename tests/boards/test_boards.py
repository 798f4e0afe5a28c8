"""Boards from names and Python objects."""

import pickle

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cgt import InputError, TooLarge, board
from cgt.boards import MAPS
from cgt.boards.data_form import board_from_data, board_to_data


def edges(graph):
    return {frozenset(map(str, edge)) for edge in graph.edges()}


@pytest.mark.parametrize(
    ("name", "graph"),
    [
        ("path:7", nx.path_graph(7)),
        ("cycle:6", nx.cycle_graph(6)),
        ("star:5", nx.star_graph(5)),
        ("complete:4", nx.complete_graph(4)),
        (" Petersen ", nx.petersen_graph()),
        ("g6:DQc", nx.from_graph6_bytes(b"DQc")),
    ],
)
def test_named_graphs_are_those_of_networkx(name, graph):
    assert board(name) == board(graph)
    assert edges(board(name).to_networkx()) == edges(graph)


def test_generalised_petersen_graphs():
    assert board("petersen:5") == board("petersen")
    assert nx.is_isomorphic(board("petersen:10").to_networkx(), nx.dodecahedral_graph())
    assert board_from_data(board_to_data(board("petersen:7"))) == board("petersen:7")
    with pytest.raises(InputError, match="5"):
        board("petersen:4")


def test_a_grid_is_named_like_a_spreadsheet():
    grid = board("GRID: 2 × 3")
    assert grid.to_dict()["b1"] == ["a1", "c1", "b2"]
    assert nx.is_isomorphic(grid.to_networkx(), nx.grid_2d_graph(2, 3))


@pytest.mark.parametrize("name", [*MAPS, "grid:2x2", "g6:DQc", {"a": ["b"], "c": []}])
def test_boards_pickle_hash_and_rebuild(name):
    made = board(name)
    assert {pickle.loads(pickle.dumps(made)), eval(repr(made))} == {made}


@pytest.mark.parametrize("name", MAPS)
def test_built_in_maps_are_planar_and_drawn(name):
    graph = board(name).to_networkx()
    assert nx.is_planar(graph)
    assert len(board(name).shapes) == len(board(name).points) == len(graph)


@given(st.sampled_from([1, 2, 4, 5, 8, 16, 62, 63, 64, 65]), st.integers(0, 99))
def test_graph6_and_sparse6_read_what_networkx_writes(size, seed):
    graph = nx.gnp_random_graph(size, 0.2, seed)
    for write in (nx.to_graph6_bytes, nx.to_sparse6_bytes):
        assert board("g6:" + write(graph).decode().strip()) == board(graph)


def test_python_objects():
    expected = {"a": ["b"], "b": ["a", "c"], "c": ["b"]}
    assert board({"a": ["b"], "b": {"c"}, "c": None}).to_dict() == expected
    assert board([("a", "b"), ["b", "c"], ("c", "b")]).to_dict() == expected
    assert board(nx.MultiDiGraph([("a", "b"), ("a", "b"), ("c", "b")])).to_dict() == expected
    graph = nx.path_graph(3)
    nx.set_node_attributes(graph, dict(enumerate("abc")), "label")
    assert board(graph, name_field="label").to_dict() == expected


def test_regions_are_found_however_they_are_typed():
    west = board("us-west")
    assert west.index(" new  MEXICO ") == west.index("NewMexico") == west.names.index("New Mexico")
    with pytest.raises(InputError, match="Did you mean Utah"):
        west.index("Utha")
    with pytest.raises(InputError, match="could mean"):
        board([("a b", "a-b")]).index("ab")


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("us-wets", "Did you mean us-west"),
        ("grid:4", "rows and columns"),
        ("cycle:2", "at least 3"),
        ("path:x", "whole number"),
        ("g6:D", "takes 3 characters"),
        ("g6:1 2", "not graph6"),
        ("missing.csv", "no such file"),
        (7, "not a board"),
        ({"a": "b"}, "list of names"),
        ([("a", float("nan"))], "cannot be the name"),
        ([("a", "b", "c")], "pairs"),
        ([("a", "b\x1b[2J")], "control character"),
        (nx.Graph([(1, "1")]), "already listed"),
    ],
)
def test_errors_name_the_cause(source, cause):
    with pytest.raises(InputError, match=cause):
        board(source)


@pytest.mark.parametrize(
    "name", ["grid:9999x9999", "path:10001", "complete:5000", "g6:~~~~~~~~", "g6::~~~~~~~~"]
)
def test_boards_past_the_limits_are_refused(name):
    with pytest.raises(TooLarge):
        board(name)
