"""Tori, cylinders and boards of hexagons; canonical forms; and all trees and graphs."""

from itertools import combinations
from random import Random

import networkx as nx
import pytest

import cgt
from cgt.boards.canonical import canonical_form
from cgt.boards.censuses import census
from cgt.boards.data_form import board_from_data, board_to_data


@pytest.mark.parametrize(
    ("name", "graph"),
    [
        ("torus:4x5", nx.grid_2d_graph(4, 5, periodic=True)),
        ("torus:2x3", nx.circular_ladder_graph(3)),
        ("cylinder:4x5", nx.cartesian_product(nx.path_graph(4), nx.cycle_graph(5))),
        ("hex:2", nx.wheel_graph(7)),
        ("triangle:2", nx.complete_graph(3)),
    ],
)
def test_a_tiling_is_its_graph(name, graph):
    board = cgt.board(name)
    assert nx.is_isomorphic(board.to_networkx(), graph)
    assert board_from_data(board_to_data(board)).tiling == board.tiling


def test_hexagonal_cells_are_named_as_in_hex():
    assert cgt.board("hex:3").summary == "19 regions and 42 borders"
    assert cgt.board("triangle:5").summary == "15 regions and 30 borders"
    assert set(cgt.board("hex:3").to_dict()["c3"]) == {"b3", "d3", "c2", "c4", "d2", "b4"}
    assert cgt.board("cylinder:2x3").to_dict()["a1"] == ["b1", "c1", "a2"]


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("torus:4", "rows and columns, as in torus:4x5"),
        ("torus:1x5", "rows of a torus"),
        ("hex:0", "side of a hexagonal board"),
        ("triangle:3x3", "side of a triangular board"),
        ("hex:9999", "at most"),
        ("trees:5", "use a sweep"),
    ],
)
def test_bad_boards(name, message):
    with pytest.raises(cgt.InputError, match=message):
        cgt.board(name)


def form_of(graph, chance):
    """The form of a graph whose vertices and edges may have a `kind`, numbered at random."""
    number = dict(zip(graph, chance.sample(range(len(graph)), len(graph)), strict=True))
    layers = [[0] * len(graph) for _ in range(2)]
    for a, b, kind in graph.edges(data="kind", default=0):
        layers[kind][number[a]] |= 1 << number[b]
        layers[kind][number[b]] |= 1 << number[a]
    marked = sum(1 << number[vertex] for vertex, kind in graph.nodes(data="kind") if kind)
    return canonical_form(len(graph), layers, [marked])


@pytest.mark.parametrize(
    "graph",
    [
        nx.petersen_graph(),
        nx.hypercube_graph(4),
        nx.frucht_graph(),
        nx.random_regular_graph(3, 20, seed=1),
        nx.disjoint_union_all([nx.cycle_graph(n) for n in (3, 4, 5, 6) * 2]),
        nx.disjoint_union_all([nx.complete_bipartite_graph(3, 3), nx.circular_ladder_graph(3)] * 2),
        nx.balanced_tree(3, 3),
        nx.empty_graph(0),
    ],
)
def test_the_numbering_of_a_graph_makes_no_difference(graph):
    chance = Random(0)
    assert len({form_of(graph, chance) for _ in range(8)}) == 1


def test_graphs_that_counts_of_neighbours_cannot_tell_apart():
    rook = nx.cartesian_product(nx.complete_graph(4), nx.complete_graph(4))
    shrikhande = nx.grid_2d_graph(4, 4, periodic=True)
    shrikhande.add_edges_from(((r, c), ((r + 1) % 4, (c + 1) % 4)) for r, c in list(shrikhande))
    assert form_of(rook, Random(0)) != form_of(shrikhande, Random(0))


def test_coloured_graphs_have_one_form_just_if_they_are_isomorphic():
    chance, graphs = Random(0), []
    for _ in range(60):
        graph = nx.gnm_random_graph(4, 4, seed=chance)
        nx.set_node_attributes(graph, {v: int(chance.random() < 0.2) for v in graph}, "kind")
        nx.set_edge_attributes(graph, {e: int(chance.random() < 0.2) for e in graph.edges}, "kind")
        graphs.append((graph, form_of(graph, chance)))
    for (first, a), (second, b) in combinations(graphs, 2):
        assert (a == b) == nx.is_isomorphic(first, second, dict.__eq__, dict.__eq__)


def test_censuses_have_the_published_sizes():
    # OEIS A000088 and A000055
    assert [len(set(census(f"graphs:{n}"))) for n in range(1, 8)] == [1, 2, 4, 11, 34, 156, 1044]
    assert [len(set(census(f"trees:{n}"))) for n in range(1, 10)] == [1, 1, 1, 2, 3, 6, 11, 23, 47]
    assert all(nx.is_tree(cgt.board(tree).to_networkx()) for tree in census("trees:1..7"))


@pytest.mark.parametrize("text", ["trees:0", "trees:x", "graphs:10", "trees:5..3", "graphs:"])
def test_bad_censuses(text):
    with pytest.raises(cgt.InputError, match=r"vertices|empty"):
        cgt.sweep(cgt.NodeKayles, text, jobs=1)
