"""A cell is a name as it is written, and a file with two readings says which option settles it."""

import warnings
from pathlib import Path

import networkx as nx
import pytest

import cgt
from cgt import FileError, InputError, board
from cgt.boards.data_form import board_from_data, board_to_data

CASES = Path(__file__).parent / "cases"
PATH = "Ash-Birch Birch-Cedar"


def read(source, **options):
    """The borders as "a-b b-c", then any regions that have none; and the warnings."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        made = board(source, **options)
    pairs = sorted("-".join(sorted((made.names[i], made.names[j]))) for i, j in made.borders)
    alone = [name for name, near in made.to_dict().items() if not near]
    return " ".join(pairs + alone), " ".join(made.warnings)


@pytest.mark.parametrize(
    ("name", "expected", "warning"),
    [
        ("nan-name.csv", "Ada-Ben Ada-Nan Ben-Cy Cy-Nan", ""),
        ("pajek-relations.net", "Ash-Elm Ash-Oak Elm-Oak", "2 relations were merged"),
        ("pajek-description.net", "Ash-Oak Elm-Oak", ""),
        ("bracket-name.csv", "Ada Fenn [the elde-Ben Ross Ben Ross-Cy Dunn", ""),
        ("spaced-quoted.csv", "Ada-Ben Ben-Cy", ""),
        ("extra-lines.col", "1-2 2-3", ""),
        ("case-ids.dot", "X-Y X-hub Y-hub hub-x hub-y x-y", ""),
        ("long-label.dot", "m-p", ""),
        ("named-subgraph.dot", "a-c b-c", ""),
        ("joined-label.dot", "New York-Ohio", ""),
        ("other-scripts.dot", "Genève-Zürich दिल्ली-मुंबई 大阪-東京", ""),
        ("declared-charset.graphml", "b-Łódź", ""),
        ("nested-collection.geojson", "a-b b-c", ""),
        ("self-loops.csv", "Ash-Oak Elm-Oak", "loop was dropped: at 'Elm' and 'Oak'"),
        ("last-region-alone.txt", "Ash-Elm Ash-Oak Elm-Oak Yew", ""),
    ],
)
def test_the_cases(name, expected, warning):
    found, warned = read(CASES / name)
    assert found == expected
    assert warning in warned if warning else not warned


@pytest.mark.parametrize("name", ["Nan", "NA", "None", "null", "True", "N/A", "nan", "007", "1.0"])
@pytest.mark.parametrize(
    "form",
    [
        "from,to\nAda,Ben\nBen,Cy\nCy,{0}\nAda,{0}\n",
        "state;neighbour\nAda;Ben\nBen;Cy\nCy;{0}\nAda;{0}\n",
        "Ada,Ben\nBen,Cy\nCy,{0}\nAda,{0}\n",
        "{0} Ada\nAda Ben\nBen Cy\nCy {0}\n",
        "Ada: Ben, {0}\nCy: Ben, {0}\n",
        ",Ada,Ben,Cy,{0}\nAda,0,1,0,1\nBen,1,0,1,0\nCy,0,1,0,1\n{0},1,0,1,0\n",
    ],
)
def test_no_name_is_taken_for_a_missing_value(form, name):
    assert read(form.format(name)) == read({"Ada": ["Ben", name], "Cy": ["Ben", name]})


def test_leading_zeros_are_kept():
    assert read("01,1\n1,001\n001,01\n") == ("001-01 001-1 01-1", "")
    assert read("from,to\n01,02\n02,2\n") == ("01-02 02-2", "")


@pytest.mark.parametrize(
    "text",
    [
        (CASES / "node-table.csv").read_text(),
        "Id,Label\n0,Elm\n1,Oak\n2,Ash\n",
        "Id,Label\nElm,Elm\nOak,Oak\nAsh,Ash\n",
        "id,group\n0,1\n1,1\n2,0\n3,2\n",
        "Id,Label,modularity_class,degree\n0,Elm,1,2\n1,Oak,0,1\n2,Ash,1,1\n3,Fir,2,0\n",
        "name,region\nElm,north\nOak,south\nAsh,south\n",
        "city,country\nLuxembourg,Luxembourg\nParis,France\nLyon,France\n",
        "name,born,died\nAda,Rome,Oslo\nBen,Oslo,Rome\nCy,Rome,Rome\n",
        "name,score1,score2\nAda,1,2\nBen,2,3\nCy,3,1\n",
        "state,borders\nUtah,6\nIdaho,6\nMaine,1\n",
        "x,y\n0,1\n1,2\n2,2\n",
    ],
)
def test_a_table_of_nodes_is_refused(text):
    with pytest.raises(FileError, match=r"only lists nodes.*--columns"):
        board(text)


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ((CASES / "weighted-matrix.csv").read_text(), {"format": "matrix"}, "0-1 0-2 1-2"),
        ("0 2 3\n2 0 0\n3 0 0\n", {"format": "matrix"}, "0-1 0-2"),
        ("0 2 3\n2 0 0\n3 0 0\n", {"format": "edges"}, "0-2 0-3"),
        ("0;2,5;0;0\n0;0;7;0\n0;0;0;3\n0;0;0;0\n", {"format": "matrix"}, "0-1 1-2 2-3"),
        ("Ash,Birch,Cedar\n0,2,0\n2,0,5\n0,5,0\n", {"format": "matrix"}, PATH),
        ("Ash,0,2,0\nBirch,2,0,5\nCedar,0,5,0\n", {"format": "matrix"}, PATH),
        (",2,3\n2,,4\n3,4,\n", {"format": "matrix"}, "0-1 0-2 1-2"),
        ("0,1,2\n0,5,0\n5,0,3\n0,3,0\n", {"format": "matrix"}, "0-1 1-2"),
        ("Distances\n0,5,0\n5,0,3\n0,3,0\n", {"format": "matrix"}, "0-1 1-2"),
        ("Ann,Bo\nCy,Di\nEd,Di\n", {"format": "edges"}, "Ann-Bo Cy-Di Di-Ed"),
        ("New Dale\nAsh,Birch\nBirch,Cedar\n", {"format": "edges"}, PATH + " New Dale"),
        ("Birch,Ash,Cedar\nAsh,Birch\n", {"format": "adjacency"}, PATH),
        ("Ash,Birch,land\nBirch,Cedar,sea\n", {"columns": [1, 2]}, PATH),
        ("pupil,age,room\nAsh,9,Birch\nCedar,8,Birch\n", {"columns": "Pupil, room"}, PATH),
        ("Ash,Birch\nCedar,NA\n", {"format": "edges"}, "Ash-Birch Cedar-NA"),
        ("Ash,Birch\nBirch,ASH\n", {"format": "edges"}, "ASH-Birch Ash-Birch"),
        ("a (1,b\nb,c\n", {"format": "edges"}, "a (1-b b-c"),
        ("4 3\n0 1\n1 2\n2 3\n", {"format": "edges"}, "0-1 1-2 2-3 3-4"),
        ("0 2\n1\n2\n1 1\n2\n2 0\n", {"format": "multiline"}, "0-1 0-2 1-2"),
        ("CF\nCU\n", {"format": "letters"}, "C-F C-U F-U"),
        ("Ohio: New York\nYork: Ohio\n", {"format": "lists"}, "New York-Ohio Ohio-York"),
    ],
)
def test_the_option_that_an_error_names_settles_it(text, options, expected):
    [(option, given)] = options.items()
    with pytest.raises(FileError, match=f"--format {given}" if option == "format" else "--columns"):
        board(text)
    assert read(text, **options)[0] == expected


READINGS = {
    ",Ash,Birch,Cedar\nAsh,0,2.5,0\nBirch,2.5,0,4\nCedar,0,4,0\n": PATH,
    ",1,2,3\n1,0,7,0\n2,7,0,2\n3,0,2,0\n": "1-2 2-3",
    "from,to\nA:1,B:2\nB:2,x=3\n": "A:1-B:2 B:2-x=3",
    'from,to,note\nAsh,Birch,"two\nlines"\nBirch,Cedar,\n': PATH,
    "source,target\n1,2,\n2,3,\n": "1-2 2-3",
    "from,to\nRoom #A,Room #B\n": "Room #A-Room #B",
    "Our map\n0 1\n1 2\n": "0-1 1-2",
    "Trees of Kent, by Ann\n\nAsh Birch\nBirch Cedar\n": PATH,
    "Roads from town to town\nAsh Birch\nBirch Cedar\n": PATH,
    "Trees,,\nDate,2024-05-01,\n,,\nFrom,To,km\nAsh,Birch,1\n,,\nBirch,Cedar,2\n": PATH,
    "region,neighbour 1,neighbour 2\nBirch,Ash,Cedar\nAsh,Birch,\n": PATH,
    "Region: neighbours\nAsh: Birch\nBirch: Cedar\nDale: (none)\n": PATH + " Dale",
    'graph "a \\" b" {\n<Ash> -- "Bir" + "ch":p:n; "Birch" -- Cedar [a=b][c=d] }': PATH,
    'GRAPH दिल्ली {\n"node" -- .5 -- "a:b"; NODE [shape=box]\n}': ".5-a:b .5-node",
    "graph {\nsubgraph s {a}; subgraph s {b -- d}; c -- subgraph s {}\n}": "a-c b-c b-d c-d",
    'graph {\na [label="\\N town"]; a -- b\n}': "a town-b",
    "*Vertices 3 1\n*Matrix\n1 1\n": "1-2 1-3",
    "*Vertices 3\n*Matrix\n0 1\n0 1 0 1\n0 1 0\n": "1-2 2-3",
    "*Network n\n*Vertices 2\n*Edges\n01 02\n*Partition p\n*Vertices 2\n1\n2\n": "1-2",
    "c-----\np col 3 2\nn 1 5\ne 01 2\ne 2 3\n": "1-2 2-3",
    '<graphml><graph>\n<node id="x"/><node id="X"/>'
    '<edge source="x" target="X"/></graph></graphml>': "X-x",
}


@pytest.mark.parametrize("text", READINGS, ids=lambda text: text[:30])
def test_readings(text):
    assert read(text) == (READINGS[text], "")


@pytest.mark.parametrize(
    ("source", "expected", "warning"),
    [
        ({"a": ["a", "b"]}, "a-b", "loop"),
        ("graph {\na -- a -- b }", "a-b", "loop"),
        ("1,1,0\n1,1,1\n0,1,1\n", "0-1 1-2", "loop"),
        ("g6:" + nx.to_sparse6_bytes(nx.Graph([(0, 0), (0, 1)])).decode().strip(), "0-1", "loop"),
        ("*Vertices 3\n*Edges\n1: 1 2\n2: 2 3\n", "1-2 2-3", "relations"),
        ("from,to\nAsh,Birch\nBirch,ash\n", "Ash-Birch Birch-ash", "letter case"),
        ("from,to\nAsh,Birch\nDale,NA\n", "Ash-Birch Dale-NA", "'Dale' has no neighbour"),
    ],
)
def test_warnings(source, expected, warning):
    found, warned = read(source)
    assert found == expected and warning in warned


@pytest.mark.parametrize("encoding", ["UTF-16", "ISO-8859-2", "windows-1250", "utf8", "GB18030"])
def test_xml_is_read_in_the_encoding_that_it_declares(tmp_path, encoding):
    text = f'<?xml version="1.0" encoding="{encoding}"?><graphml><node id="Łódź"/></graphml>'
    (tmp_path / "g.xml").write_bytes(text.encode(encoding))
    assert board(tmp_path / "g.xml").names == ("Łódź",)


def test_geojson_may_be_bare_geometry():
    squares = [[[[x, 0], [x + 1, 0], [x + 1, 1], [x, 1], [x, 0]]] for x in (0, 1)]
    parts = [{"type": "Polygon", "coordinates": square} for square in squares]
    points = {
        "type": "GeometryCollection",
        "geometries": [{"type": "Point", "coordinates": [0, 0]}],
    }
    assert read({"type": "GeometryCollection", "geometries": [*parts, points]}) == ("1-2", "")


def test_names_that_differ_in_case_are_played_and_saved():
    made = board(CASES / "case-ids.dot")
    assert cgt.Snort(made).play("X", "x").blue == ("x",)
    assert board_from_data(board_to_data(made)) == made
    assert made.index("HUB") == 0
    with pytest.raises(InputError, match="could mean"):
        board("graph {\nab -- AB }").index("Ab")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"format": "excel"}, "no format 'excel'. Choose from: edges"),
        ({"columns": "from"}, "two or more columns"),
        ({"columns": "from,too"}, "no column"),
        ({"columns": "1,3"}, "from 1 to 2"),
    ],
)
def test_wrong_options(options, cause):
    with pytest.raises(InputError, match=cause):
        board(CASES / "nan-name.csv", **options)


def test_the_commands_take_the_options(cli, tmp_path):
    matrix, nodes = CASES / "weighted-matrix.csv", CASES / "node-table.csv"
    assert cli("board --json --format matrix", matrix).json["borders"] == 3
    assert "6 regions" in cli("board --columns Label,district", nodes).out
    assert cli("solve snort --json --format matrix", matrix).json["best_moves"] == ["0", "1", "2"]
    assert "Read 6 regions and 4 borders" in cli("solve col --columns 2,3", nodes).out
    assert "Name one file" in cli("solve col --format matrix").err
    assert cli("solve nim 3 --format matrix").status == 2
    (tmp_path / "fill.py").write_text(
        "import cgt\n@cgt.board_game(impartial=True)\ndef fill(at):\n"
        "    for cell in cgt.each(at.empty):\n        yield at.placed(cell)\n"
    )
    assert (
        cli("solve --json", tmp_path / "fill.py", matrix, "--format", "matrix").json["grundy"] == 1
    )
