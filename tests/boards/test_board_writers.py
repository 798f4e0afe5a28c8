"""What graph programs write is read right, or refused. It is never read as another board."""

import io
import json

import networkx as nx
import numpy as np
import pandas as pd
import pytest

from cgt import InputError, board

pytestmark = pytest.mark.filterwarnings("ignore")


def weighted(graph):
    for n, (u, v) in enumerate(graph.edges):
        graph.edges[u, v]["weight"] = 1 + n * 5 % 7
    return graph


def bare(graph):
    return nx.Graph(list(graph.edges))


GRAPHS = {
    "karate": nx.karate_club_graph(),
    "les miserables": nx.les_miserables_graph(),
    "florentine": nx.florentine_families_graph(),
    "southern women": bare(nx.davis_southern_women_graph()),
    "path": weighted(nx.path_graph(5)),
    "path from 1": nx.path_graph(range(1, 5)),
    "named path": weighted(nx.path_graph(["Ash", "Birch", "Cedar", "Dale"])),
    "letters": weighted(nx.cycle_graph("abcde")),
    "star": nx.star_graph(3),
    "triangle": weighted(nx.complete_graph(3)),
    "grid": nx.grid_2d_graph(2, 3),
    "states": board("us-west").to_networkx(),
}
GRAPHS["states"] = bare(GRAPHS["states"])


def written(write, *arguments, **options):
    def text(graph):
        file = io.BytesIO()
        write(graph, file, *arguments, **options)
        return file.getvalue().decode()

    return text


def edges(graph, *names):
    return nx.to_pandas_edgelist(graph, *names)


def as_strings(graph):
    return nx.relabel_nodes(graph, str)


def r_table(graph, **options):
    table = edges(graph, "from", "to")
    table.index = [str(n + 1) for n in table.index]
    return table.to_csv(quoting=2, **options)


def gephi(graph):
    rows = [(u, v, "Undirected", n, "", "", 1.0) for n, (u, v) in enumerate(graph.edges)]
    names = ["Source", "Target", "Type", "Id", "Label", "timeset", "Weight"]
    return pd.DataFrame(rows, columns=names).to_csv(index=False)


def matrix(graph):
    return nx.to_pandas_adjacency(as_strings(graph), weight=None, dtype=int)


def neighbours(graph):
    graph = as_strings(graph)
    return pd.DataFrame({"name": list(graph), "neighbours": [list(graph[n]) for n in graph]})


def tgf(graph):
    ids = {node: n for n, node in enumerate(graph, 1)}
    lines = [*(f"{n} {node}" for node, n in ids.items()), "#"]
    return "\n".join(lines + [f"{ids[u]} {ids[v]}" for u, v in graph.edges])


# These must be read, whatever the graph.
READ = {
    "multi-line adjacency list": written(nx.write_multiline_adjlist),
    "gml": lambda g: "\n".join(nx.generate_gml(as_strings(g))),
    "pajek": written(nx.write_pajek),
    "graphml": written(nx.write_graphml),
    "gexf": written(nx.write_gexf),
    "dot": lambda g: nx.nx_pydot.to_pydot(g).to_string(),
    "tgf": tgf,
    "node-link": lambda g: json.dumps(nx.node_link_data(g, edges="edges")),
    "node-link with links": lambda g: json.dumps(nx.node_link_data(g, edges="links")),
    "adjacency data": lambda g: json.dumps(nx.adjacency_data(g)),
    "cytoscape": lambda g: json.dumps(nx.cytoscape_data(g)),
    "dict of dicts": lambda g: json.dumps(nx.to_dict_of_dicts(as_strings(g))),
    "edge list with tabs": written(nx.write_edgelist, delimiter="\t"),
    "pandas": lambda g: edges(g).to_csv(),
    "pandas, no index": lambda g: edges(g).to_csv(index=False),
    "pandas, saved twice": lambda g: pd.read_csv(io.StringIO(edges(g).to_csv())).to_csv(),
    "pandas, shuffled": lambda g: edges(g).sample(frac=1, random_state=1).to_csv(sep="\t"),
    "pandas, unnamed columns": lambda g: pd.DataFrame(list(g.edges)).to_csv(),
    "pandas, named index": lambda g: edges(g, "node1", "node2").to_csv(index_label="id"),
    "pandas, matrix": lambda g: matrix(g).to_csv(),
    "pandas, lists": lambda g: neighbours(g).to_csv(),
    "pandas json": lambda g: edges(as_strings(g)).to_json(),
    "pandas records": lambda g: edges(as_strings(g)).to_json(orient="records"),
    "R write.csv": r_table,
    "R write.table": lambda g: r_table(as_strings(g), sep=" ", index_label=False),
    "gephi": gephi,
}
# These may be refused: they lose the spaces in names, say, or weights look like vertices.
READ_OR_REFUSED = {
    "edge list": written(nx.write_edgelist),
    "edge list, no data": written(nx.write_edgelist, data=False),
    "edge list with commas": written(nx.write_edgelist, delimiter=","),
    "weighted edge list": written(nx.write_weighted_edgelist),
    "weighted, with commas": written(nx.write_weighted_edgelist, delimiter=","),
    "adjacency list": written(nx.write_adjlist),
    "adjacency list with commas": written(nx.write_adjlist, delimiter=","),
    "multi-line with commas": written(nx.write_multiline_adjlist, delimiter=","),
    "network text": lambda g: "\n".join(nx.generate_network_text(g)),
    "latex": lambda g: nx.to_latex(g),
    "printed edges": lambda g: str(g.edges),
    "printed pairs": lambda g: "\n".join(map(str, g.edges)),
    "printed dict": lambda g: str(nx.to_dict_of_lists(g)),
    "printed lists": lambda g: "\n".join(f"{n}: {list(g[n])}" for n in g),
    "spaced lists": lambda g: "\n".join(f"{n}: {' '.join(map(str, g[n]))}" for n in g),
    "showg": lambda g: "\n".join(f"  {n} : {' '.join(map(str, g[n]))};" for n in g),
    "arrows": lambda g: "\n".join(f"{n} -> {', '.join(map(str, g[n]))}" for n in g),
    "yaml": lambda g: "".join(f"{n}:\n" + "".join(f"- {m}\n" for m in g[n]) for n in g),
    "dot without braces": lambda g: "\n".join(f"{u} -- {v};" for u, v in g.edges),
    "prolog": lambda g: "\n".join(f"edge({u},{v})." for u, v in g.edges),
    "sif": lambda g: "\n".join(f"{u}\tpp\t{v}" for u, v in g.edges),
    "dimacs without p": lambda g: "\n".join(f"e {u} {v}" for u, v in g.edges),
    "konect": lambda g: "% sym unweighted\n% 3 4 4\n" + written(nx.write_edgelist, data=False)(g),
    "counts": lambda g: f"{len(g)} {g.size()}\n" + written(nx.write_edgelist, data=False)(g),
    "count": lambda g: f"{len(g)}\n" + written(nx.write_edgelist, data=False)(g),
    "numbered list": lambda g: "\n".join(f"{n}. {u}, {v}" for n, (u, v) in enumerate(g.edges, 1)),
    "kinds": lambda g: "\n".join(f"{u},{v},land" for u, v in g.edges),
    "pandas, no header": lambda g: edges(g).to_csv(header=False),
    "pandas, neither": lambda g: edges(g).to_csv(header=False, index=False),
    "pandas, other header": lambda g: edges(g, "person", "friend").to_csv(),
    "pandas, u and v": lambda g: edges(g, "u", "v").to_csv(),
    "pandas, printed": lambda g: edges(g).to_string(),
    "pandas, printed matrix": lambda g: matrix(g).to_string(),
    "pandas, weighted matrix": lambda g: nx.to_pandas_adjacency(g).to_csv(),
    "pandas, matrix without index": lambda g: matrix(g).to_csv(index=False),
    "pandas, matrix as json": lambda g: matrix(g).to_json(),
    "pandas, split": lambda g: edges(g).to_json(orient="split"),
    "pandas, by index": lambda g: edges(g).to_json(orient="index"),
    "pandas, json lines": lambda g: edges(g).to_json(orient="records", lines=True),
    "pandas, all pairs": lambda g: matrix(g).stack().to_csv(),
    "pandas, degrees": lambda g: pd.DataFrame(g.degree, columns=["name", "degree"]).to_csv(),
    "gephi nodes": lambda g: pd.DataFrame(enumerate(g), columns=["Id", "Label"]).to_csv(
        index=False
    ),
}


# These number the vertices.
def matrix_market(graph):
    """As scipy's `mmwrite` gives a sparse symmetric matrix."""
    weights = np.tril(nx.to_numpy_array(graph, dtype=int))
    entries = [f"{i + 1} {j + 1} {weights[i, j]}" for i, j in np.argwhere(weights)]
    heading = "%%MatrixMarket matrix coordinate integer symmetric\n%"
    return "\n".join([heading, f"{len(graph)} {len(graph)} {len(entries)}", *entries, ""])


NAMELESS = {
    "graph6": lambda g: nx.to_graph6_bytes(g, header=False).decode(),
    "sparse6": lambda g: nx.to_sparse6_bytes(g, header=False).decode(),
    "matrix market": matrix_market,
    "savetxt": written(lambda g, file: np.savetxt(file, nx.to_numpy_array(g, weight=None))),
}


def read(text, folder):
    (folder / "graph.txt").write_text(text, "utf-8")
    return board(folder / "graph.txt").to_networkx()


@pytest.mark.parametrize("writer", READ)
def test_these_are_read(writer, tmp_path):
    for name, graph in GRAPHS.items():
        found = read(READ[writer](graph), tmp_path)
        assert found.adj == bare(as_strings(graph)).adj, name


@pytest.mark.parametrize("writer", READ_OR_REFUSED)
def test_these_are_never_misread(writer, tmp_path):
    for name, graph in GRAPHS.items():
        try:
            found = read(READ_OR_REFUSED[writer](graph), tmp_path)
        except InputError:
            continue
        assert found.adj == bare(as_strings(graph)).adj, name


@pytest.mark.parametrize("writer", NAMELESS)
def test_these_are_read_without_names(writer, tmp_path):
    for name, graph in GRAPHS.items():
        assert nx.is_isomorphic(read(NAMELESS[writer](graph), tmp_path), graph), name


@pytest.mark.parametrize("name", ["karate", "les miserables"])
@pytest.mark.parametrize("writer", ["edge list", "weighted edge list", "adjacency list", "konect"])
def test_the_famous_graphs_are_read_from_networkx_defaults(name, writer, tmp_path):
    graph = GRAPHS[name]
    assert read(READ_OR_REFUSED[writer](graph), tmp_path).adj == bare(as_strings(graph)).adj
