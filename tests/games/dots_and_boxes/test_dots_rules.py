"""The rules of Dots and Boxes, its moves and its typed pictures."""

import pickle

import pytest
from dots_positions import played_down
from hypothesis import given
from hypothesis import strategies as st

import cgt
from cgt import DotsAndBoxes

PICTURE = """\
+---+---+---+
| A |       |
+---+   +   +
        |
+---+---+   +
B to move
"""


def test_a_box_earns_another_move_and_one_line_may_close_two():
    position = DotsAndBoxes(1, 2).play("a1-b1", "b1-c1", "a2-b2", "b2-c2", "a1-a2", "c1-c2")
    after = position.play("b1-b2")
    assert (after.score(), after.turn, after.is_over) == ((2, 0), position.turn, True)


def test_nobody_has_to_take_a_box():
    position = DotsAndBoxes(1, 2).play("a1-b1", "a1-a2", "a2-b2")
    assert position.play("c1-c2").score() == (0, 0)


@pytest.mark.parametrize("text", ["b1-a1", "A1 B1", " a1 – b1 ", "a1b1", "a1 to b1", "a1,b1"])
def test_a_line_is_read_however_it_is_written(text):
    assert DotsAndBoxes().read(text)[0] == "a1-b1"


@pytest.mark.parametrize(
    ("move", "error", "words"),
    [
        ("b1-a1", cgt.IllegalMove, "a1-b1 is already drawn"),
        ("a1-b2", cgt.IllegalMove, "a1-b2 is a diagonal"),
        ("a1-c1", cgt.IllegalMove, "a1 and c1 are not neighbours"),
        ("b2-b2", cgt.IllegalMove, "to itself"),
        ("d4-e4", cgt.IllegalMove, "no dot e4"),
        ("a1", cgt.UnreadableMove, "two dots"),
    ],
)
def test_a_bad_move_is_named(move, error, words):
    with pytest.raises(error, match=words):
        DotsAndBoxes().play("a1-b1").play(move)


@pytest.mark.parametrize("size", [(0, 3), (3, 26), ("two", 2), (2.5, 2), (-1,)])
def test_a_bad_size_is_refused(size):
    with pytest.raises(cgt.InputError, match="side"):
        DotsAndBoxes(*size)


@given(st.integers(1, 4), st.integers(1, 4), st.integers(0, 30), st.integers(0, 99))
def test_a_position_survives_its_picture_its_repr_and_a_pickle(rows, columns, left, seed):
    position = played_down((rows, columns), left, seed, care=0.5)
    assert DotsAndBoxes(position.picture()) == position
    assert eval(repr(position)) == position == pickle.loads(pickle.dumps(position))


@pytest.mark.parametrize(
    "saved",
    [
        PICTURE.replace("\n", "\r\n").encode(),
        PICTURE.encode("utf-8-sig"),
        PICTURE.encode("utf-16"),
        f"Puzzle 3\n\n{PICTURE}\n\nGood luck!".encode(),
        PICTURE.replace("-", "—").replace(" ", "\xa0").encode("cp1252"),
        "".join(f"    {line}  \n" for line in PICTURE.lower().splitlines()).encode(),
        b"+-+-+-+\n|A|   |\n+-+ + +\n    |\n+-+-+ +\nB's turn",
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(saved, tmp_path):
    (path := tmp_path / "game.txt").write_bytes(saved)
    assert DotsAndBoxes(path) == DotsAndBoxes(PICTURE)


@pytest.mark.parametrize(
    ("picture", "words"),
    [
        ("+-+/| |/+-+", "line 2: the box between a1 and b2 is closed but has no owner"),
        ("+-+/|A/+-+", "has an owner, but its side b1-b2 is not drawn"),
        ("+-+-+//+-+", "has 2 dots, but the first has 3"),
        ("+ +\n \\\n+ +", "diagonal"),
        ("+   +/  |/+   +", "not under a dot"),
        ("+-+-+-+/|A|B|C|/+-+-+-+", "only two players"),
        ("+-+-+ +/|A|A|/+-+-+ +", "whose turn"),
        ("+ +//+ +/A to move/B to move", "cannot both move"),
        ("+-+-+", "two or more rows"),
        ("+ " * 30 + "//" + "+ " * 30, "at most 25"),
    ],
)
def test_a_bad_picture_is_named(picture, words):
    with pytest.raises(cgt.InputError, match=words):
        DotsAndBoxes(picture)


def test_initials_name_the_players():
    position = DotsAndBoxes("+-+-+ +/|K|M|/+-+-+ +", turn="m")
    assert (position.players, position.to_move, position.score()) == (("K", "M"), "M", (1, 1))


def test_a_player_with_no_box_yet_keeps_their_initial():
    position = DotsAndBoxes("+-+ +/|K|/+-+ +/M to move").play("b1-c1")
    assert position.picture().endswith("K to move against M")
    assert DotsAndBoxes(position.picture()) == position == eval(repr(position))


def test_chains_and_loops():
    position = DotsAndBoxes("+-+-+-+ +/|   |   |/+ + +-+ +/|   |   |/+-+-+-+-+/A to move")
    found = [(len(c.boxes), c.loop, c.open_ends, c.settled) for c in position.chains()]
    assert found == [(1, False, 1, False), (2, False, 1, False), (4, True, 0, True)]


def test_the_command_reads_moves_and_pictures(cli, tmp_path):
    assert (
        cli("solve dots-and-boxes 2 2 --moves 'a1-b1 a2-b2' --json").json["certainty"] == "proved"
    )
    (path := tmp_path / "game.txt").write_text(PICTURE, "utf-8")
    ran = cli("solve dots-and-boxes", path)
    assert "2x3 boxes (3x4 dots)" in ran.out
    ran = cli("solve dots-and-boxes 2 2 --move a1-b2")
    assert (ran.status, "diagonal" in ran.err) == (2, True)
