import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cgt import FileError, Hex, IllegalMove, InputError, Pompoms
from cgt.games.hex.sgf.files import is_sgf, parse_sgf, read_sgf, sgf_text, write_sgf

GOLEM = (
    "(;FF[4]EV[hex.ld.DEFAULT]PB[{}]PW[{}]SZ[5]RE[W]GC[ game #1]SO[https://www.littlegolem.net]{})"
)
CLEAN = "(;FF[4]GM[11]SZ[5]PB[Zoë]PW[second]\n;B[c3];W[b4]\n;B[d2])\n"


def test_standard_file():
    game = parse_sgf(CLEAN)
    assert (game.start, game.moves) == (Hex(5), ("c3", "b4", "d2"))
    assert (game.names, game.winner) == (("Zoë", "second"), None)


def test_size_is_columns_then_rows_and_11_by_default():
    assert parse_sgf("(;GM[11]SZ[4:2];B[d2])").position == Hex(2, 4, black="d2")
    assert parse_sgf("(;GM[11])").start == Hex(11)


def test_little_golem_writes_w_for_black_and_letters_for_rows():
    game = parse_sgf(GOLEM.format("one", "two", ";W[cb];B[ad];W[resign]"))
    assert game.position == Hex(5, swap=True, black="c2", white="a4")
    assert (game.names, game.winner) == (("one", "two"), 1)


def test_little_golem_swap_mirrors_the_stone():
    game = parse_sgf(GOLEM.format("one", "two", ";W[cb];B[swap];W[cb]"))
    assert game.moves == ("c2", "swap", "c2")
    assert game.position == Hex(5, swap=True, black="c2", white="b3", turn="White")
    assert game.winner == 1  # from RE


def test_little_golem_does_not_escape_names():
    assert parse_sgf(GOLEM.format("a\\b", "c;]", ";W[aa]")).names == ("a\\b", "c;]")


def test_swap_pieces():
    game = parse_sgf("(;AP[HexGui:0.10.GIT]GM[11]SZ[5];B[c2];W[swap-pieces];B[c2])")
    assert game.position == Hex(5, swap=True, black="c2", white="b3", turn="White")
    assert not game.sides_swapped


@pytest.mark.parametrize(
    "program, moves, white",
    [
        ("HexGui:0.10.GIT", ";W[swap-sides];W[d4]", "d4"),
        ("HexGui:0.9.GIT", ";W[swap-pieces];W[d4]", "d4"),
        ("HexGui:0.9.GIT", ";W[swap-pieces]", ""),
        ("other", ";W[SWAP];W[d4]", "d4"),
    ],
)
def test_swapping_sides_keeps_the_stone_and_trades_the_names(program, moves, white):
    game = parse_sgf(f"(;AP[{program}]GM[11]SZ[5]PB[one]PW[two]RE[B+];B[c2]{moves})")
    assert game.position == Hex(5, black="c2", white=white)
    assert (game.sides_swapped, game.names, game.winner) == (True, ("two", "one"), 1)


def test_main_line_of_variations_with_tricky_comments():
    text = "(;SZ[3]C[a \\] ;B[a1\\] ) (];B[b2](;W[a1](;B[c1])(;B[z9]))(;W[c3];B[a1]))"
    assert parse_sgf(text).moves == ("b2", "a1", "c1")


def test_deep_variations_need_no_recursion():
    assert parse_sgf("(;SZ[3];B[a1]" + "(;" * 50_000 + ")" * 50_001).moves == ("a1",)


@pytest.mark.parametrize(
    "body, start, moves",
    [
        (";AB[a1][b1]AW[c3]PL[B];B[b2]", Hex(3, black="a1 b1", white="c3", turn=0), ("b2",)),
        ("PL[W];AB[a1]AW[c3]", Hex(3, black="a1", white="c3", turn=1), ()),
        (";AB[a1:b2]AE[b2]", Hex(3, black="a1 b1 a2"), ()),
        (";B[a1];W[b1];AE[b1]AW[c1];B[b1]", Hex(3, black="a1", white="c1"), ("b1",)),
        (";W[a1];B[b1]", Hex(3, turn=1), ("a1", "b1")),
        (";B[a1]PL[W];W[b1]", Hex(3), ("a1", "b1")),
    ],
)
def test_set_up(body, start, moves):
    game = parse_sgf(f"(;GM[11]SZ[3]{body})")
    assert (game.start, game.moves) == (start, moves)


def test_a_file_of_several_games():
    text = "(;SZ[3];B[a1])\n(;SZ[4];B[d4])"
    assert (parse_sgf(text).moves, parse_sgf(text).games_in_file) == (("a1",), 2)
    assert parse_sgf(text, number=2).moves == ("d4",)
    with pytest.raises(FileError, match="2 games, so there is no game 3"):
        parse_sgf(text, number=3)


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r\n").encode(),
        f"Here is the game (from Tuesday):\n{CLEAN}Regards".encode(),
        CLEAN.replace("[c3]", " [ C3 ]").replace(";W", "; w").replace("SZ", "SiZe").encode(),
    ],
)
def test_files_as_people_save_them(tmp_path, data):
    (tmp_path / "game.sgf").write_bytes(data)
    assert read_sgf(tmp_path / "game.sgf") == parse_sgf(CLEAN)


@pytest.mark.parametrize(
    "text, message",
    [
        ("(;SZ[3];B[a1]\n;W[a1])", "line 2: move 2: a1 already holds a black stone"),
        ("(;SZ[3];B[a1];W[d1])", "move 2: 'd1' is off the board"),
        ("(;SZ[3];B[a1];B[b1])", "move 2: Black moves twice"),
        ("(;SZ[2];B[a1];W[b1];B[a2];W[b2])", "move 4: .*already over"),
        ("(;SZ[3];B[a1];W[resign];B[b1])", "move 3: White has resigned"),
        ("(;SZ[3];B[a1];W[b1];B[swap])", "move 3: Only the second move"),
        ("(;SZ[3];B[swap-sides])", "move 1: Only the second move"),
        ("(;SZ[3];B[a1];W[])", "move 2: Hex has no passes"),
        ("(;SZ[3];B[a1][b1])", "move 1: B has 2 values"),
        ("(;SZ[3];B[what])", "move 1: 'what' is not a cell"),
        ("(;SZ[3];B[a1];W[b1]", "after move 2, the file ends"),
        ("(;SZ[3];B[a1];W[b1", "after move 1, the . in .* is never closed"),
        ("(;SZ[3];B[a1]\n\n;W b1)", "line 3: after move 1, 'W b1.' is not SGF"),
        ("(;GM[1]SZ[19];B[pd])", "another game"),
        (GOLEM.replace("hex.", "havannah.").format("a", "b", ";W[E1]"), "'havannah', not of Hex"),
        ("(;SZ[27])", "at most 26"),
        ("(;SZ[big])", "whole number"),
        ("(;SZ[3]AB[a1][q7])", "in AB..: 'q7' is off the board"),
        ("(;SZ[3]PL[X])", "not a player"),
        ("(;AB" + "[a1]" * 5001 + ")", "limit of 5,000"),
        ("", "no SGF game"),
        ("c3 b4", "no SGF game"),
    ],
    ids=lambda text: text[:30],
)
def test_errors_name_the_place_and_the_rule(text, message):
    with pytest.raises(FileError, match=message):
        parse_sgf(text)


@given(st.integers(1, 6), st.integers(1, 6), st.booleans(), st.integers(0, 4), st.integers())
def test_what_is_written_reads_back(rows, columns, swap, set_up, seed):
    chance, line, moves = random.Random(seed), [Hex(rows, columns, swap=swap)], []
    while not line[-1].is_over:
        take_over = line[-1].can_swap and chance.random() < 0.5
        moves.append("swap" if take_over else chance.choice(line[-1].moves()))
        line.append(line[-1].play(moves[-1]))
    set_up = min(set_up, len(moves))
    names = ("a]b\\", "(;B[a1])")
    game = parse_sgf(sgf_text(line[set_up], moves[set_up:], names))
    assert (game.start, game.moves, game.names) == (line[set_up], tuple(moves[set_up:]), names)
    assert game.winner == line[-1].winner()


def test_writing(tmp_path):
    path = tmp_path / "game.sgf"
    write_sgf(path, Hex(5), "c3 b4", winner=1)
    with pytest.raises(IllegalMove, match="Move 2"):
        write_sgf(path, Hex(5), "c3 c3")
    with pytest.raises(InputError, match="Only Hex"):
        write_sgf(path, Pompoms())
    assert (read_sgf(path).moves, read_sgf(path).winner) == (("c3", "b4"), 1)


def test_sniffing():
    assert is_sgf(CLEAN) and not is_sgf("1. c3; 2. b4 (good)")


@pytest.mark.parametrize(
    ("charset", "encoding", "text"),
    [
        ("Shift_JIS", "shift_jis", "表"),  # its second byte is a backslash
        ("SJIS", "cp932", "①ゾ"),  # and here a bracket
        ("Big5", "big5", "許功"),
        ("GB2312", "gbk", "乗"),
        ("ISO-2022-JP", "iso2022_jp", "ぽぼ"),
        ("KOI8-R", "koi8_r", "Иван"),
        ("Shift_JIS", "utf-8", "日本語"),  # saved again by an editor
        ("UTF-8", "cp1252", "Zoë"),
        ("unicode_escape", "utf-8", "Zoë"),
    ],
)
def test_the_character_set_is_honoured(cli, tmp_path, charset, encoding, text):
    record = f"(;GM[11]PB[{text}]CA[{charset}]SZ[3];B[b2]C[{text}];W[a1])"
    (path := tmp_path / "game.sgf").write_bytes(record.encode(encoding))
    assert (read_sgf(path).moves, read_sgf(path).names[0]) == (("b2", "a1"), text)
    assert len(cli("review --json", path).json["moves"]) == 2
    assert cli("solve", path).out.startswith("Hex 3x3 with 2 stones")


def test_each_game_has_its_own_character_set(tmp_path):
    games = [f"(;GM[11]CA[{name}]PB[表];B[a1])".encode(name) for name in ("utf-8", "sjis")]
    (path := tmp_path / "games.sgf").write_bytes(b"\n".join(games))
    assert [read_sgf(path, number).names[0] for number in (1, 2)] == ["表", "表"]


def test_an_unnamed_character_set_never_swallows_a_move(tmp_path):
    (path := tmp_path / "game.sgf").write_bytes("(;SZ[3];B[b2]C[表];W[a1])".encode("sjis"))
    with pytest.raises(FileError, match=r"CA\[Shift_JIS\]"):
        read_sgf(path)


@pytest.mark.parametrize(
    "text",
    [
        "(;SZ[5]KM[6.5];B[cc])",
        "(;SZ[7]HA[2]AB[cc][ee];W[dd])",
        "(;SZ[5]RU[Japanese];W[cc])",
        "(;SZ[5]RE[B+3.5];B[cc])",
        "(;SZ[5];B[cc]TB[aa])",
        "(;SZ[19];B[pd];W[dp])",
    ],
)
def test_go_without_gm_is_not_hex(text):
    with pytest.raises(FileError, match="as in Go"):
        parse_sgf(text)
    assert parse_sgf(text.replace("(;", "(;GM[11]")).moves
