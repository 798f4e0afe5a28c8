"""Matches and reviews of games in which a position can come back."""

import json

import networkx
import pytest

import cgt
from cgt.playing.session import Session

THERE_AND_BACK = "a1-b1 d1-c1 b1-a1 c1-d1"


def frogs(picture):
    return cgt.ToadsAndFrogs(picture, backsliding=True)


def test_the_command_solves_backsliding_toads_and_frogs(cli):
    keys = json.loads(cli("solve toads-and-frogs ttt..fff --backsliding --ask value --json").out)
    assert (keys["result"], keys["value"]) == ("draw", "{on||0|-1/2} & {1/2|0||off}")
    ran = cli("solve toads-and-frogs t..f + under --backsliding --detail")
    assert (ran.status, "Right wins" in ran.out) == (0, True)


def test_the_option_is_a_part_of_the_position(tmp_path):
    position = frogs("t..f").play("a1-b1")
    assert eval(repr(position), vars(cgt) | {"ToadsAndFrogs": cgt.ToadsAndFrogs}) == position
    assert (
        cgt.ToadsAndFrogs("t..f", backsliding=False) == cgt.ToadsAndFrogs("t..f") != frogs("t..f")
    )
    for start in (position, position + cgt.value("over"), cgt.impartial_version(position)):
        cgt.Match(start).save(tmp_path / "match.json")
        assert cgt.Match.load(tmp_path / "match.json").start == start


def test_a_board_game_may_be_loopy():
    @cgt.board_game(loopy=True, symmetry="all")
    def slide(at):
        for piece in cgt.each(at.mine):
            for target in cgt.each(at.beside(piece) & at.empty):
                yield at.moved(piece, target)

    assert cgt.solve(slide("xo.|...")).value == cgt.value("dud")
    assert cgt.solve(cgt.impartial_version(slide("xo.|..."))).result == "draw"
    assert cgt.solve(slide("x.o")).best_moves == ["a1-b1"]


@pytest.mark.parametrize("start", [frogs("t.tf.f"), frogs("t..f") + cgt.value("over")])
def test_the_computer_wins_a_won_game_without_repeating(start):
    session = Session(start, first="computer", seed=1)
    seen = set()
    while list(session.replies()) and not session.match.is_over:
        assert session.match.position not in seen
        seen.add(session.match.position)
        session.play(
            cgt.retrograde(session.match.position).optimal_moves(session.match.position)[0]
        )
    assert session.match.winner == 0


def test_the_computer_holds_out_in_a_lost_game():
    start = cgt.graph_game(networkx.DiGraph(["sa", "az", "sb", "bc", "cb", "cd", "dz"]), "s")
    session = Session(start, first="computer", seed=1)
    assert list(session.replies()) == ["The computer played b."]


def test_a_review_tells_of_circling():
    found = cgt.review(frogs("t..f"), f"{THERE_AND_BACK} {THERE_AND_BACK}")
    assert not found.mistakes
    assert "three times" in found.summary and "Left had a won position" in found.summary
    assert "progress" in found.moves[2].why


def test_a_table_of_a_loopy_game():
    @cgt.impartial(loopy=True)
    def ladder(n):
        return [k for k in (n - 1, n - 2) if k >= 0] + ([5] if n == 3 else [])

    values = cgt.table(ladder, 40).values
    assert list(values) == [cgt.solve(ladder(n), ask="value").value for n in range(40)]
    assert "D marks a draw" in str(cgt.table(ladder, 8, ask="result"))
    assert cgt.verify(ladder, range(40), value=lambda n: values[n]).holds
    for refused in (cgt.period, lambda game: cgt.plot(cgt.table(game, 8))):
        with pytest.raises(cgt.InputError, match="oopy"):
            refused(ladder)


def test_a_sweep_of_loopy_values_is_exported(tmp_path):
    cgt.sweep(frogs, ["t.f", "ttt..fff"], ask="value", jobs=1).export(tmp_path / "frogs.tex")
    assert "off" in (tmp_path / "frogs.tex").read_text("utf-8")
