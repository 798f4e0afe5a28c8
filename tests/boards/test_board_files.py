"""Boards from files, as people save them."""

import json

import networkx as nx
import pytest

from cgt import FileError, TooLarge, board

PAIRS = [
    ("Utah", "Idaho"),
    ("Utah", "New Mexico"),
    ("Idaho", "New Mexico"),
    ("Côte d'Ivoire", "Utah"),
]
GRAPH = nx.Graph(PAIRS)
GRAPH.add_node("Hawaii")
NAMES = list(GRAPH)


def summary(graph):
    return set(map(str, graph)), {frozenset(map(str, edge)) for edge in graph.edges()}


@pytest.fixture
def read(tmp_path):
    def read(content, name="board.txt", **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return summary(board(path, **options).to_networkx())

    return read


def edge_list(form, alone="Hawaii"):
    return "\n".join([*(form.format(*pair) for pair in PAIRS), alone]) + "\n"


def matrix(mark=",", no="0", yes="1"):
    rows = [[a, *(yes if GRAPH.has_edge(a, b) else no for b in NAMES)] for a in NAMES]
    return "".join(mark.join(row) + "\n" for row in [["", *NAMES], *rows])


LISTS = "".join(f"{name}: {', '.join(GRAPH[name])}\n" for name in NAMES)
TYPED = {
    "csv": edge_list("{},{}", "Hawaii,"),
    "header": "From,To\n" + edge_list("{},{}"),
    "other header": "State 1;State 2\n" + edge_list("{};{}"),
    "quoted": edge_list('"{}", "{}"'),
    "tabs": edge_list("{}\t{}"),
    "dashes": edge_list("{} -- {}"),
    "quoted words": edge_list('"{}" "{}"'),
    "both ways": edge_list("{0},{1}\n{1},{0}"),
    "weights": edge_list("{},{},2.5"),
    "more columns": "km,source,target\n" + edge_list("7,{},{}", ",Hawaii,"),
    "total": "source,target,km\n" + edge_list("{},{},7", "Hawaii\nTotal,,28"),
    "markdown": "| from | to |\n|---|---|\n" + edge_list("| {} | {} |", "| Hawaii | |"),
    "lists": LISTS,
    "lists with semicolons": LISTS.replace(",", ";"),
    "rows of neighbours": LISTS.replace(":", ","),
    "matrix": matrix(),
    "matrix of crosses": matrix(";", "", "x"),
}
SAVED = {
    "clean": lambda text: text,
    "BOM and CRLF": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "blank rows": lambda text: "\n" + text.replace("\n", "\n\n"),
    "title": lambda text: "Map for lesson 3\n\n" + text,
    "comment": lambda text: "# by Ms Lee\n" + text,
    "fenced": lambda text: f"```csv\n{text}```\n",
}


@pytest.mark.parametrize("typed", TYPED)
def test_every_way_of_typing_and_saving_gives_the_same_board(read, typed):
    for name, save in SAVED.items():
        assert read(save(TYPED[typed])) == summary(GRAPH), name


@pytest.mark.parametrize("graph", [nx.petersen_graph(), nx.path_graph(4), nx.star_graph(3)])
def test_files_that_networkx_writes(read, graph):
    rows = nx.to_numpy_array(graph, dtype=int).tolist()
    for name, text in {
        "edges.txt": "\n".join(nx.generate_edgelist(graph)),
        "plain.txt": "\n".join(nx.generate_edgelist(graph, data=False)),
        "adjacent.txt": "\n".join(nx.generate_adjlist(graph)),
        "spaced.txt": "\n".join(" ".join(map(str, row)) for row in rows),
        "packed.txt": "\n".join("".join(map(str, row)) for row in rows),
        "g.graphml": "\n".join(nx.generate_graphml(graph)),
        "g.json": json.dumps(nx.to_dict_of_lists(graph)),
        "g.g6": nx.to_graph6_bytes(graph, header=False),
        "g.s6": nx.to_sparse6_bytes(graph, header=False),
        "g.txt": nx.to_graph6_bytes(graph),
    }.items():
        assert read(text, name) == summary(graph), name


def test_several_titles_above_a_region_with_no_neighbour(read):
    text = "Map 1\nLesson 2\nClass 3\nHawaii\nUtah,Idaho\nUtah,Nevada\n"
    assert read(text)[0] == {"Hawaii", "Utah", "Idaho", "Nevada"}


def test_graphml_names(read):
    graph = nx.convert_node_labels_to_integers(GRAPH, label_attribute="label")
    text = "\n".join(nx.generate_graphml(graph))
    assert read(text) == summary(GRAPH)
    assert read(text, name_field="id") == summary(graph)


@pytest.mark.parametrize(
    "text", ["AAB\nCCD\n.CD", "Our class map\nAAB\nCCD\n.CD", "A,A,B\nC,C,D\n,C,D"]
)
def test_letters_that_meet_at_a_corner_share_no_border(read, text):
    assert read(text) == summary(nx.Graph(["AB", "AC", "BD", "CD"]))


def test_a_letter_map_keeps_its_shapes():
    ring, hole = board("AAA\nABA\nAAA").shapes
    assert (len(ring), len(hole), len(hole[0])) == (2, 1, 4)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("Utah,Idaho\nUTAH,Nevada\n", 2, "on line 1 differ only in letter case"),
        ("Utah,Idaho\nNevada,Utah.\n", 2, "accents or punctuation"),
        ("Côte d'Ivoire,Ghana\nCote d’Ivoire,Mali\n", 2, "accents or punctuation"),
        ("Utah: Idaho\nIdaho: Utah\nUtah: Nevada\n", 3, "already listed on line 1"),
        ("Utah: Idaho\nIdaho: Utah\nNevada Utah, Idaho\n", 3, "colon is missing"),
        ("Utah,Idaho\n,Nevada\n", 2, "has no name"),
        ('Utah,Idaho\n"Utah,Nevada\nIdaho,Nevada\n', 2, "quotation mark"),
        ("Utah Idaho\nUtah Nevada\nUtah New Mexico\n", 3, "Separate names"),
        ("from,to\nUtah,Idaho,Nevada\n", 2, "header has 2"),
        ("0,1,1\n1,0,0\n0,1,0\n", 1, "Make the two agree"),
        ("0,1,1,0\n1,0,0,0\n1,0,0\n0,0,0,0\n", 3, "must be square"),
        (",A,B,C,Notes\nA,0,1,1,seen\nB,1,0,0,seen\nC,1,0,0,seen\n", 1, "give 'Notes' a row"),
        ("0,1,1,0\nNaN,0,0,0\n1,0,0,1\n0,0,1,0\n", 2, "not 0 or 1"),
        ("0,?,1,0\n1,0,0,0\n1,0,0,1\n0,0,1,0\n", 1, "not 0 or 1"),
        ("AAB\nCC\n", 2, "Fill short rows"),
        (">>graph6<<DQc\nDQc\n", 2, "second graph"),
        ('{"a": ["b"],\n "c" ["d"]}', 2, "not valid JSON"),
        ('{"a": ["b"], "a": ["c"]}', None, "already listed"),
        ('<graphml><graph>\n<node id="a"/>\n<node id="a"/>', 3, "already listed"),
        ('<graphml>\n<edge source="a" target="b"/></graphml>', 2, "not a node"),
        ('<!DOCTYPE g [<!ENTITY a "b">]><graphml/>', None, "entity"),
        ("[" * 100_000, None, "nested too deeply"),
        ("\n\n", None, "no regions"),
        (b"PK\x03\x04", None, "workbook"),
    ],
    ids=lambda given: str(given)[:24],
)
def test_a_broken_file_gets_its_line_and_the_cause(read, text, line, cause):
    with pytest.raises(FileError, match=cause) as caught:
        read(text)
    assert caught.value.line == line


def test_files_past_the_limits_are_refused(read):
    regions = "".join(f"a{n},b{n}\n" for n in range(5001))
    letters = ("AB" * 300 + "\n") * 500
    for text in (regions, letters, "a,b\n" * 300_000, "a," * 300_000, "[[" * 2**20):
        with pytest.raises(TooLarge):
            read(text)


def test_the_command_reads_a_file(cli, tmp_path):
    path = tmp_path / "map.csv"
    path.write_text("Utah,Idaho\nUtah,New Mexico\n")
    assert cli("solve snort --json", path).json["best_moves"] == ["Utah"]
    path.write_text("Utah,Idaho\nUtah,utah\n")
    ran = cli("solve snort", path)
    assert ran.status == 2 and "map.csv, line 2" in ran.err
