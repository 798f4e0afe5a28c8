"""What the answers about Dots and Boxes say."""

import re

import pytest
from dots_positions import played_down

import cgt
from cgt import DotsAndBoxes
from cgt.games.dots_and_boxes.solver.moves import Root

TWO_CHAINS = "+-+-+-+-+-+//+-+-+-+-+-+//+-+-+-+-+-+"


def test_double_dealing_is_explained_with_both_margins():
    opened = DotsAndBoxes(TWO_CHAINS).play("a1-a2")
    assert "take 3 of the 5 boxes on offer" in cgt.solve(opened).explain().lower()
    words = cgt.solve(opened.play("b1-b2", "c1-c2", "d1-d2")).explain()
    assert "Do not take the boxes on offer. Draw f1-f2" in words
    assert "you finish 6 ahead" in words and "Taking every box, you would finish level" in words


def test_control_is_not_always_worth_its_price():
    position = DotsAndBoxes("+-+-+-+/|/+-+-+-+/  |A|A|/+ +-+-+", turn="B")
    assert "would gain nothing" in cgt.solve(position).explain()


def test_chains_loops_and_control_are_named():
    position = DotsAndBoxes("+-+-+ +/|   | |/+ + + +/|   | |/+-+-+ +//+-+-+-+", turn="A")
    assert "1 loop (4 boxes)" in cgt.solve(position).explain(detail=True)
    words = cgt.solve(DotsAndBoxes(TWO_CHAINS)).explain(detail=True)
    assert "2 long chains (5 boxes each)" in words
    assert "No safe line is left" in words
    assert "Nimstring value is 0" in words


@pytest.mark.parametrize(("size", "wanted"), [((2, 2), "odd"), ((5, 5), "even"), ((6, 6), "odd")])
def test_the_first_player_wants_dots_plus_long_chains_even(size, wanted):
    assert f"an {wanted} number of long chains would give it to you" in cgt.solve(
        DotsAndBoxes(*size)
    ).explain(detail=True)


def test_the_long_chain_rule_agrees_with_nimstring_once_the_chains_are_settled():
    settled = 0
    for seed in range(150):
        position = played_down((4, 4), 15 + seed % 4, seed)
        if Root(position).net.joint_strings():
            continue
        words = cgt.solve(position).explain(detail=True)
        if found := re.search(r"rule, an (odd|even) number.*settled at (\d+)", words, re.DOTALL):
            settled += 1
            favoured = int(found[2]) % 2 == (found[1] == "odd")
            assert ("You can win the fight" in words) == favoured, position
    assert settled > 5


def test_control_is_not_promised_to_a_player_who_cannot_have_it():
    words = cgt.solve(DotsAndBoxes(2, 2)).explain(detail=True)
    assert "you finish 2 ahead" in words
    assert "Your opponent can win the fight for control (its Nimstring value is 0), but" in words
    assert "you finish 2 behind" in cgt.solve(DotsAndBoxes(2, 3)).explain()


def test_every_stage_of_a_game_has_a_reason_of_its_own():
    for seed in range(45):
        position = played_down((3, 3), seed % 15, seed, care=0.7)
        solution = cgt.solve(position, ask=["result,moves", "value", "result"][seed // 15])
        words = solution.explain()
        assert "no short reason" not in words
        assert re.search(r"[a-d]\d-[a-d]\d|Every line is drawn|open the last", words), words


def test_the_boxes_add_up_to_the_margin():
    for seed in range(20):
        solution = cgt.solve(played_down((3, 3), 4 + seed % 12, seed, care=0.7))
        totals = re.findall(r"end with (?:([\d +]+) = )?(\d+) box", solution.explain())
        mine, theirs = (int(total) for _, total in totals)
        assert (mine + theirs, mine - theirs) == (9, solution.margin)
        assert all(sum(map(int, (terms or n).split("+"))) == int(n) for terms, n in totals)


def test_a_single_box_has_no_control_to_fight_for():
    assert "control" not in cgt.solve(DotsAndBoxes(1, 1)).explain(detail=True)


def test_a_proved_answer_without_its_margin_is_not_called_an_estimate():
    position = cgt.DotsAndBoxes(2, 2).play("a1-b1", "a1-a2")
    assert cgt.solve(position, ask="result,moves").explain() == cgt.solve(position).explain()
