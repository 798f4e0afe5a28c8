import pickle

import pytest

import cgt
from cgt import Battleship, Submarines
from cgt.games.ships.rules.facts import Facts
from cgt.model.records import replay

SHOTS = ["D7 miss", "A1 hit", "B1 sunk 2"]
LISTS = {
    "plain": "D7 miss\nA1 hit\nB1 sunk 2\n",
    "loose": "\ufeff d7:  MISS \r\n\r\nA-1, Hit!\r\nb 1 hit and sunk (length 2)",
    "numbered": "1. D7 miss\n2) A1 hit\nShot 3: B1 sunk 2\n4.\n",
    "initials": "D7 m\nA1 H\nB1 s 2",
    "one line": "D7 miss A1 hit, B1 sunk 2",
    "comments": "# my game\nD7 water # close\nA1 yes\nB1 sunk 2",
    "table": "Shot,Cell,Reply,Length\n1,D7,miss,\n2,A1,hit,\n3.0,B1,sunk,2.0\n4,,,\n",
    "sorted table": "Result;Notes;Square;Turn\nhit;lucky;A1;2\nsunk 2;;B1;3\nmiss;;D7;1\n",
    "rows and columns": "Game 1\n\nRow\tColumn\tHit or miss\n7\tD\tmiss\n1\tA\thit\n1\tB\tsunk 2",
    "unnumbered row": "Shot,Cell,Reply\nn/a,D7,miss\n2,A1,hit\n3,B1,sunk 2\n",
    "markdown": "| Shot | Reply |\n|---|---|\n| D7 | miss |\n| A1 | hit |\n| B1 | sunk 2 |",
}
GRIDS = {
    "tabs": "\tA\tB\tC\n1\t■\t■\t\n2\t\t\t\n3\t\t\t×\n",
    "tabs, trimmed": "A\tB\tC\n1\t■\t■\n2\n3\t\t\t×",
    "commas": "x,x,\n,,\n,,o\n",
    "semicolons": 'sep=;\n;A;B;C\n1;"H";"H";\n2;;;\n3;;;"M"\n',
    "spaces": "  A B C\n1 X X .\n2 . . .\n3 . . O\n",
    "spaces with gaps": "  A B C\n1 X X\n2\n3     O\n",
    "tight": "```\n##.\n...\n..o\n```",
    "words": "hit,hit,\n,,\n,,miss\n",
    "markdown": "| |A|B|C|\n|---|---|---|---|\n|1|x|x| |\n|2| | | |\n|3| | |o|\n",
    "title and key": "Round one\n,A,B,C\n1,x,x,\n2,,,\n3,,,o\n\nKey: x = hit\n",
    "notes column": ",A,B,C,Notes\n1,x,x,,lucky\n2,,,,\n3,,,o,\n",
    "letters down the side": ",1,2,3\nA,x,,\nB,x,,\nC,,,o\n",
    "emoji": "💥💥⬜\n⬜⬜⬜\n⬜⬜🌊\n",
}
SMALL = {"size": 3, "fleet": [2, 1]}
HANDOUT = (
    "\tA\tB\tC\tD\tE\tF\tG\tH\tI\tJ\n1\t■\t■\t\t■\t\t\t■\t■\t■\t■\n2\t\t\t\t■\t\t\t\t\t\t\n"
    "3\t■\t\t\t■\t\t■\t■\t■\t\t■\n4\t■\t\t×\t\t\t\t\t\t\t■\n5\t■\t\t\t\t\t×\t×\t\t\t\n"
    "6\t■\t×\t\t\t\t■\t\t×\t\t×\n7\t\t\t\t×\t\t■\t\t\t\t×\n8\t×\t×\t\t\t\t\t\t×\t\t■\n"
    "9\t\t\t\t\t\t\t\t\t\t\n10\t\t\t\t\t■\t■\t■\t■\t■\t■\n"
)


def texts(shots):
    return [str(shot) for shot in shots]


@pytest.mark.parametrize("name", LISTS)
def test_lists_as_people_write_them(name):
    assert texts(Battleship(LISTS[name]).shots) == SHOTS


@pytest.mark.parametrize("name", GRIDS)
def test_grids_as_people_paste_them(name):
    assert texts(Battleship(GRIDS[name], **SMALL).grid) == ["A1 hit", "B1 hit", "C3 miss"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_handout_with_a_whole_fleet(cli, tmp_path, encoding):
    path = tmp_path / "sheet.txt"
    path.write_text(HANDOUT, encoding, newline="\r\n")
    ran = cli("solve battleship --shots", path)
    assert ran.status == 2 and "--fleet 6,4,4,3,3,2,2,2,1" in ran.err and "× as a miss" in ran.err
    game = Battleship.from_file(path, fleet="6,4,4,3,3,2,2,2,1")
    assert len(game.grid) == 27 + 11 and {"A1 hit", "B1 hit", "D7 miss"} <= {*texts(game.grid)}
    assert cgt.solve(game).layouts == 1
    assert {shot.reply for shot in Battleship.from_file(path, marks="■=blank").grid} == {"miss"}


def test_a_doubtful_mark_is_stated_and_can_be_set():
    grid = "x..\n...\n..o\n"
    assert "x as a hit" in str(cgt.solve(Battleship(grid, **SMALL)))
    for marks in ("x=miss", "O = hit", "×=miss, o=hit"):
        assert texts(Battleship(grid, marks=marks, **SMALL).grid) == ["A1 miss", "C3 hit"]


def test_sunk_marks_in_a_grid_are_used():
    rules = {"size": "2x4", "fleet": [2, 2]}
    assert cgt.solve(Battleship("s,s,,\n,,,\n", marks="s=sunk", **rules)).layouts == 6
    assert cgt.solve(Battleship("s,,,\nh,h,,\n", **rules)).layouts == 2


def test_a_grid_that_nothing_fits_names_the_suspects():
    with pytest.raises(cgt.InputError, match=r"Check A1, B1 or A2"):
        cgt.solve(Battleship("xo.\no..\n...\n", size=3, fleet=[2]))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("A1 hit\nD7 miss", "line 2: 'D7' is off the board"),
        ("A1 hit\nA1 miss", "line 2: A1 has been shot already"),
        ("A1 mis", "Did you mean miss"),
        ("A1 hit\nB2", "line 2: 'B2' is not a cell and its reply"),
        ("A1 sunk 3", "no ship has length 3"),
        ("A1 hit 2", "only sunk comes with one"),
        ("Player,Cell,Reply\nRed,A1,hit\nBlue,B2,miss", "one player only"),
        ("x . . .\n. . . .\n. . . .\n. . . .", "--size 4x4"),
        ("x . .\n. .\n. . .", "line 2: this row has 2 cells"),
        ("x,,\n,q,\n,,", "line 2: the mark 'q' is not known"),
        (",A,B,C\n1,x,,\n2,,,\n4,,,\n5,,,", "line 4: row 3 should be here"),
        ("3\t|1|2|3|\n|1|2|3|\n|1|2|3|", "the grid is"),
        ("Dear class", "neither a list of shots"),
        ("A1 hit\n" * 6000, "limit of 5,000 lines"),
        ("x" * 6000, "over 5,000 characters"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_record_says_where_and_why(text, message):
    with pytest.raises(cgt.InputError, match=message):
        Battleship(text, **SMALL)


def test_a_title_that_is_passed_over_is_named():
    assert "Not read as shots: 'My game'" in str(cgt.solve(Battleship("My game\nA1 hit", **SMALL)))


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ({"size": 27}, "at most 26"),
        ({"size": "big"}, "whole number"),
        ({"size": 4}, "length 5 does not fit"),
        ({"size": 2, "fleet": "2,2,1"}, "covers 5 cells"),
        ({"fleet": ""}, "at least one ship"),
        ({"fleet": [1] * 31}, "at most 30 ships"),
        ({"touching": "sides"}, "yes, corners or no"),
    ],
)
def test_bad_house_rules(rules, message):
    with pytest.raises(cgt.InputError, match=message):
        Battleship(**rules)


def test_the_four_fixed_facts():
    facts = Facts()
    fixed = {
        "A1": "a low-carbon economy",
        "E2": "geothermal energy",
        "E3": "thermometers",
        "E4": "the meat industry",
    }
    for cell, ending in fixed.items():
        assert facts.fact(cell).endswith(f" {ending}.") and facts.cell(ending) == cell


@pytest.mark.parametrize("row", range(6))
def test_every_fact_calls_its_cell_even_with_a_slip(row):
    facts = Facts()
    for letter, ending in zip("ABCDEF", facts.endings[row], strict=True):
        cell, word = f"{letter}{row + 1}", max(ending.split(), key=len)
        slips = word[:1] + word[2:], word[0] + word[2] + word[1] + word[3:]
        calls = facts.fact(cell), ending.upper(), *(ending.replace(word, slip) for slip in slips)
        assert [facts.cell(call) for call in calls] == [cell] * 4


def test_a_call_that_fits_two_facts_or_none():
    with pytest.raises(cgt.AmbiguousMove, match=r"F2 .* or B4 .* Which one"):
        Facts.of(
            [""] * 6, [[e.replace("forests", "trees") for e in r] for r in Facts().endings]
        ).cell("trees")
    with pytest.raises(cgt.AmbiguousMove, match="Which one"):
        Submarines().play("renewable energy sources yes")
    for call in ("bananas", "Effects of global warming include wind", ""):
        with pytest.raises(cgt.UnreadableMove, match="not one of the facts"):
            Facts().cell(call)
    with pytest.raises(cgt.IllegalMove, match="off the board"):
        Submarines().play("G7 no")


def test_a_list_of_shots_by_facts():
    game = Submarines("1. Geothermal energy: yes\n2. the meat indsutry - no\n3. D2 sunk\n")
    assert texts(game.shots) == ["E2 hit", "E4 miss", "D2 sunk"]


SUMS = [[f"{a + 6} {sign} {b}" for sign in "+-" for b in (1, 2, 3)] for a in range(6)]


@pytest.mark.parametrize(
    "form",
    [
        lambda rows: [",".join(row) for row in rows],
        lambda rows: (
            ["Sums;;", ";A;B;C;D;E;F"] + [f"{n};" + ";".join(r) for n, r in enumerate(rows, 1)]
        ),
        lambda rows: ["F\tE\tD\tC\tB\tA\tNotes"] + ["\t".join([*r[::-1], "checked"]) for r in rows],
    ],
)
def test_a_teachers_own_facts(cli, tmp_path, form):
    path = tmp_path / "sums.csv"
    path.write_text("\n".join(form(SUMS)), "utf-8")
    facts = Facts(path)
    assert facts == Facts.of([""] * 6, SUMS) == eval(repr(facts)) != Facts()
    game = Submarines("7 + 2 yes\n2. 7-2 no", facts=path)
    assert texts(game.shots) == ["B2 hit", "E2 miss"]
    assert pickle.loads(pickle.dumps(game)).facts == facts
    assert cli("facts F6 --json --facts", path).json == {"F6": "11 - 3"}


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (SUMS[:5], "5 rows of facts"),
        ([row[:4] for row in SUMS], "4 columns"),
        ([*SUMS[:5], SUMS[0]], "A6 repeats A1"),
        ([*SUMS[:5], ["", *SUMS[5][1:]]], "A6 has no fact"),
        ([*SUMS[:5], ["x" * 301, *SUMS[5][1:]]], "over 300 characters"),
    ],
)
def test_a_bad_table_of_facts(tmp_path, rows, message):
    (tmp_path / "facts.csv").write_text("\n".join(map(",".join, rows)), "utf-8")
    with pytest.raises(cgt.FileError, match=message):
        Facts(tmp_path / "facts.csv")


@pytest.mark.parametrize("table", [([""] * 5, SUMS), ([""] * 6, "abcdef"), ([0] * 6, SUMS), (1, 2)])
def test_facts_of_the_wrong_shape(table):
    with pytest.raises(cgt.InputError):
        Facts.of(*table)


def test_the_starts_may_stand_in_any_column(tmp_path):
    rows = ["Notes,A,B,C,D,E,F,Start", *(",".join(["new", *row, "Work out"]) for row in SUMS)]
    (tmp_path / "facts.csv").write_text("\n".join(rows), "utf-8")
    assert Facts(tmp_path / "facts.csv").fact("A1") == "Work out 6 + 1."


@pytest.mark.parametrize("text", ["", "Shot,Cell,Reply\n"])
def test_a_file_with_no_shots_says_so(cli, tmp_path, text):
    (tmp_path / "shots.csv").write_text(text, "utf-8")
    assert "holds no shots" in cli("solve submarines --shots", tmp_path / "shots.csv").out


def test_the_facts_command(cli):
    assert cli("facts geothermal enrgy").out.startswith("E2: Renewable")
    assert len(cli("facts --json").json) == 36
    assert cli("facts warming").status == 2


@pytest.mark.parametrize(
    ("call", "cell"),
    [
        ("Main causes of global warming are-industry of meat production", "E4"),
        ("meat production", "E4"),
        ("the industrial farming of meat", "E4"),
        ("Renewable energy sources are - wind power", "B2"),
        ("Simple energy efficiency measures are-use of thermometers", "E3"),
        ("Energy transition means transition to low carbon economy", "A1"),
        ("the rise of the sea level", "A5"),
        ("production of steel and cement", "D4"),
        ("falling sea levels", None),
        ("a high-carbon economy", None),
        ("stop cutting down forests", None),
        ("not the meat industry", None),
        ("Effects of global warming are-industry of meat production", None),
        ("the meat industry and wind", None),
        ("food production", None),
        ("Renewable energy sources include oil", None),
        ("Effects of global warming include falling sea levels", None),
        ("Renewable energysources include geo thermal energy", "E2"),
        ("use of coal", None),
    ],
)
def test_facts_in_a_players_own_words(call, cell):
    if cell:
        assert Facts().cell(call) == cell
    else:
        with pytest.raises(cgt.UnreadableMove):
            Facts().cell(call)


@pytest.mark.parametrize(
    "call",
    [
        "E4",
        "the meat industry:",
        "Main causes of global warming include the meat industry.",
        "Main causes of global warming are-industry of meat production",
    ],
)
@pytest.mark.parametrize(
    ("words", "reply"),
    [
        ("Yes, the submarine is sinked.", "sunk"),
        ("You sank my ship!", "sunk"),
        ("Yes, you hit my submarine", "hit"),
        ("Yes, but it isn’t sunk yet", "hit"),
        ("hit, not sunk", "hit"),
        ("No, there is no submarine.", "miss"),
        ("No, you missed", "miss"),
        ("not a hit", "miss"),
        ("no hit", "miss"),
        ("No, it is not sunk", None),
        ("not sunk", None),
        ("No, sunk", None),
        ("almost sunk", None),
        ("hit but scarcely sunk", None),
        ("wasnt sunk", None),
        ("not a miss", None),
        ("Yes, there is no submarine", None),
        ("the submarine is", None),
    ],
)
def test_replies_in_a_players_own_words(call, words, reply):
    line = f"{call} {words}"
    for read in (
        lambda: Submarines().play(line).shots,
        lambda: Submarines(f"1. {line}\n2. A1 no").shots[:1],
        lambda: [shot for shot, _ in replay(Submarines(), f"1. {line}\n2. A1 no")][:1],
    ):
        if reply:
            assert texts(read()) == [f"E4 {reply}"]
        else:
            with pytest.raises(cgt.InputError):
                read()


def test_a_fact_may_hold_the_words_of_a_reply():
    endings = [["saving water", "whales do not lay eggs", *SUMS[0][2:]], *SUMS[1:]]
    game = Submarines(facts=Facts.of([""] * 6, endings))
    shots = game.play("saving water yes", "whales do not lay eggs no").shots
    assert texts(shots) == ["A1 hit", "B1 miss"]
    with pytest.raises(cgt.AmbiguousMove):
        game.play("whales do not lay eggs not sunk")
