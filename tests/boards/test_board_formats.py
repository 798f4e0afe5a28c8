"""Each format is known by its own marks, and a text that fits none or two is refused."""

import json
from pathlib import Path

import pytest

import cgt
from cgt import FileError, TooLarge, board

CASES = Path(__file__).parent / "cases"


def borders(made):
    """The borders as "a-b b-c", then any regions that have none."""
    pairs = sorted("-".join(sorted((made.names[i], made.names[j]))) for i, j in made.borders)
    return " ".join(pairs + [name for name, near in made.to_dict().items() if not near])


@pytest.mark.parametrize(
    ("name", "expected"),
    {
        "weights.edgelist": "0-1 1-2 2-3 3-4",
        "codes-and-names.csv": "Ashland-Birchland Birchland-Cedarland Cedarland-Daleland",
        "spaced-neighbours.txt": "Elm-Fir Elm-Hub Fir-Hub Hub-Oak",
        "trailing-comment.csv": "Glen-Loch Glen-Moor Loch-Moor",
        "fields.dot": "barn-pond lane-wood pond-wood",
        "path.col": "1-2 2-3",
        "wedge.geojson": "Lower-Upper",
        "hairline-gap.geojson": "Fen-Vale Hill-Vale",
        "count-lines.txt": "0-1 1-2 2-3",
    }.items(),
)
def test_the_cases(name, expected):
    made = board(CASES / name)
    assert (borders(made), made.warnings) == (expected, ())


def test_several_graphs_are_sent_to_sweep():
    with pytest.raises(FileError, match=r"line 2: .* use cgt sweep"):
        board(CASES / "six-graphs.txt")


PATH = "Ash-Birch Birch-Cedar"
READINGS = {
    "graph { a -- {b c}; subgraph s { d -- e:n }; node [shape=box]\nf }": "a-b a-c d-e f",
    'digraph { rankdir=LR; 0 [label="Ash"]; 0 -> Birch -> "Cedar" [label="]", w=-1]\n}': PATH,
    "/* igraph */\ngraph {\n0 [\nname=Ash\n];\n1 [name=Birch]; 2 [name=Cedar]\n0--1--2}": PATH,
    'graph {\nnode [label="\\N"]; a [label=<<b>]</b>>, pos="1,2"]; a -- é -- -1 }': "-1-é a-é",
    'Creator "x"\ngraph\n[\nnode [ id 1 ] node [ id 2 ]\nedge [ source 1 target 2 ]\n'
    "edge [ source 2 target 1 ] ]": "1-2",
    "graph {\na -- b, c; {{{{{{ d }}}}}} -- a [label=x] }": "a-b a-c a-d",
    "% Pajek\n*Vertices 4\n*Edgeslist\n1 2 3\n": "1-2 1-3 4",
    '*Network n\n*Vertices 3\n1 "Ash"\n2 Birch\n3 Cedar\n*Matrix\n0 1 0\n1 0 2\n0 2 0': PATH,
    "c both ways\np edge 3 2\ne 1 2\ne 2 1\n": "1-2 3",
    "p tw 3 2\n1 2\n2 3\n": "1-2 2-3",
    "%%MatrixMarket matrix coordinate pattern symmetric\n% x\n3 3 1\n2 1\n": "1-2 3",
    "graph TD\n%% note\na[Ash] -->|x| b(Birch)\nb -- river --- Cedar;\nstyle a fill:#fff": PATH,
    "```mermaid\nflowchart LR\nBirch --- Ash & Cedar\n```": PATH,
    "1 Ash\n2 Birch\n3 Cedar\n#\n1 2 lane\n2 3\n": PATH,
    "Ash 1\nBirch\nBirch 1\nCedar\nCedar 0\n": PATH,
    '{"nodes": [{"name": "Ash"}, {"name": "Birch"}],\n"links": [{"source": 0, "target": 1}]}': (
        "Ash-Birch"
    ),
    "% sym\nAsh Birch % lane\n// more\nBirch Cedar // road\n": PATH,
    "1,Ash,Birch\n2,Birch,Cedar\n": PATH,
    "#,from,to\n1,Ash,Birch\n2,Birch,Cedar\n": PATH,
    "Nr;Fleck;Nebenan\n1;Ash;Birch\n2;Birch;Cedar\n": PATH,
    "1. Ash - Birch\n2. Birch - Cedar\n": PATH,
    "from,to,name\nAsh,Birch,Nile\nBirch,Cedar,Po\n": PATH,
    "from_id,from_name,to_id,to_name\nB,Birch,A,Ash\nB,Birch,C,Cedar\n": PATH,
    "id,name,neighbours\n1,Ash,2\n2,Birch,1;3\n3,Cedar,2\n": "1-2 2-3",
    "state,neighbour\nAsh,Birch\nBirch,Cedar\nDale,\n": PATH + " Dale",
    "5\n2\n1 2\n2 3\n": "1-2 2-3 4 5",
    # These only resemble another format.
    "graph tree\ntree leaf\n": "graph-tree leaf-tree",
    "c p\np e\n": "c-p e-p",
    "0 1\n#\n1 2\n": "0-1 1-2",
    "Room #1,Room #2\nRoom #2,C# minor\n": "C# minor-Room #2 Room #1-Room #2",
    'Ohio: "West Virginia"\nVirginia: Ohio\n': "Ohio-Virginia Ohio-West Virginia",
    "Ash-Birch\nBirch-Cedar\nCedar-New Dale\n": PATH + " Cedar-New Dale",
    "barn,pond\npond\nwood\n": "barn-pond wood",
    "BE: FR NL\nNL: BE\nFR: BE\nLU: BE DE\n": "BE-FR BE-LU BE-NL DE-LU",
    "B: L\nG\nI\n": "B-L G I",
    "##AB\n#CCB\n": "A-B A-C B-C",
}


@pytest.mark.parametrize("text", READINGS, ids=lambda text: text[:30])
def test_readings(text):
    assert borders(board(text)) == READINGS[text]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("graph {\na -- b\nb - c\n}", 3, "as DOT"),
        ("graph { a -- b }\ngraph { c -- d }", 2, "one graph"),
        ("graph {\na -- b\n", 2, "not closed"),
        ("graph {\n" + "{" * 50 + "}" * 51, 2, "nested"),
        ("graph [\nnode [ id 1 ]\nnode [ id ? ] ]", 3, "not valid GML"),
        ("*Vertices 2\n*Edges\n1 3\n", 3, "not a node"),
        ("p edge 4 3\ne 1 2\n", 1, "promises 3 edges"),
        ("p cnf 2 1\n1 2 0\n", 1, "formula"),
        ("graph LR\nsubgraph one\na --- b\nend", 2, "only nodes and links"),
        ("1 Ash\n2 Birch\n#\n1 3\n", 4, "not a node"),
        ("a 2\nb {}\nb 0\n", 1, "count must match"),
        ("0 2\n1\n2\n1 1\n2\n2 0\n", 1, "edge list or a multi-line"),
        ("# a\nb\nc\n# b\nc\n", 1, "LGL"),
        ("nodedef>name\na\n", 1, "GDF"),
        ("4 3\n0 1\n1 2\n2 3\n", 1, "could count the vertices"),
        ("4\n0 1\n1 2\n2 3\n", 1, "could count the vertices"),
        ("111111111111\n0 1\n", 1, "could count the vertices"),
        ("Room 2: Room 3,Room 4\nRoom 1\n", 1, "looks like code"),
        ("CF\nCU\n", 1, "map of letters or several graphs"),
        ("barn\npond\nwood\n", 1, "does not look like a map"),
        ("Hub: Elm Oak\nOak: Hub\n", 1, "one name or several"),
        ("A: B(3), C(4)\nB: C(1)\n", 1, "something after it"),
        ("Ash,Birch\nBirch Cedar\nCedar,Ash\n", 2, "not separated like"),
        ("Ash,Birch,land\nBirch,Cedar,land\n", 1, "3 entries"),
        ("AS,Ash,BI,Birch\nBI,Birch,CE,Cedar\nCE,Cedar,DA,Dale\n", 1, "4 entries"),
        ("Ash,Birch,1\nBirch,Cedar,0\nAsh,Cedar,1\n", 1, "every pair"),
        ("state,capital\nUtah,Salt Lake City\nIdaho,Boise\n", 1, "only lists nodes"),
        ("name,lat,lon\nUtah,39.3,-111.1\nIdaho,44.1,-114.2\n", 1, "not clear which"),
        ("(0, 1)\n(1, 2)\n", 1, "brackets"),
        ("import os\nx = 1\n", 2, "not a name"),
        ("Dear Ann, thank you\nThis is a letter, not a map.\n", 2, "sentence"),
    ],
    ids=lambda given: str(given)[:24],
)
def test_refusals(text, line, cause):
    with pytest.raises(FileError, match=cause) as caught:
        board(text)
    assert caught.value.line == line


@pytest.mark.parametrize(
    "text",
    [
        "p edge 999999999 0\nc\n",
        "*Vertices 999999999\n*Edges",
        "graph {\n" + " ".join(map(str, range(20_000))),
    ],
)
def test_sizes_past_the_limits(text):
    with pytest.raises(TooLarge):
        board(text)


def test_a_first_line_that_may_be_a_header_gets_a_warning():
    with pytest.warns(UserWarning, match="line 1 was read as a border between Fleck and Nebenan"):
        assert len(board("Fleck,Nebenan\nAsh,Birch\nBirch,Cedar\n")) == 5


SAID = "Read 4 regions and 3 borders from fields.dot."


def test_answers_say_what_was_read(cli, tmp_path):
    path = CASES / "fields.dot"
    assert str(cgt.solve(cgt.Col(path))).split("\n")[1] == SAID
    assert SAID in str(cgt.solve(cgt.Snort(path).play("barn") + cgt.Col("path:2")))
    assert "Read" not in cli("solve col path:4").out
    assert cli("solve col", path).out.count(SAID) == 1
    assert SAID in cli("review snort --moves barn", path).out
    assert SAID in cli("worksheet col --out", tmp_path / "sheet.html", path).out
    for command in ("solve col --json", "review snort --moves barn --json"):
        ran = cli(command, path)
        assert ran.json and SAID in ran.err


def test_the_board_command(cli, tmp_path):
    ran = cli("board", CASES / "hairline-gap.geojson", "--out", tmp_path / "map.svg")
    assert ran.out.splitlines() == [
        "hairline-gap.geojson: 3 regions and 2 borders.",
        "  Hill: Vale",
        "  Vale: Hill, Fen",
        "  Fen: Vale",
    ]
    assert ">Vale<" in (tmp_path / "map.svg").read_text("utf-8")
    assert json.loads(cli("board path:2 --json").out) == {
        "regions": 2,
        "borders": 1,
        "neighbours": {"0": ["1"], "1": ["0"]},
        "warnings": [],
    }
    assert cli("board", CASES / "six-graphs.txt").status == 2
