"""What a board rule can say: goals, draws, points, further turns, kinds and counts."""

import json
import pickle
from functools import cache

import pytest

import cgt
from cgt.cli.main import main
from cgt.ext import testing


def place(at):
    """Take an empty cell."""
    for cell in cgt.each(at.empty):
        yield at.placed(cell)


def placing(**choices):
    return cgt.board_game(**choices)(place)


@cgt.board_game(impartial=True, scoring="min", unit="move", players=("Quick", "Slow"))
def seating(at):
    """Take a seat that has nobody beside it."""
    for seat in cgt.each(at.empty & ~at.beside(at.mine)):
        yield at.placed(seat).scored(1)


@cgt.board_game(scoring=True, symmetry="all", start="2x2")
def neighbours(at):
    """Score one for each enemy beside your new stone. With two, move again."""
    for cell in cgt.each(at.empty):
        points = (at.beside(cell) & at.theirs).bit_count()
        after = at.placed(cell).scored(points)
        yield after.again() if points >= 2 else after


@cgt.board_game(kinds=["kq"], hand=1, counts=7, start="1x3")
def crowning(at):
    """Place your piece, then crown it. A king captures, and leaves a count behind."""
    for cell in cgt.each(at.empty if at.hand else 0):
        yield at.placed(cell).spent()
    for piece in cgt.each(at.mine & at.kind(0)):
        yield at.promoted(piece)
    for king in cgt.each(at.mine & at.kind(1)):
        for enemy in cgt.each(at.beside(king) & at.theirs):
            yield at.moved(king, enemy).added(king, 2)


@cgt.ext.board_family
def strip(length: int = 4, k: int = 2):
    """Make a line on a strip, to win."""
    return placing(goal=cgt.in_a_row(k))(1, length)


@pytest.mark.parametrize("game", [neighbours, crowning, strip])
def test_the_contracts_hold(game):
    testing.check(game)


def test_a_rule_with_a_goal_is_tic_tac_toe():
    assert cgt.same_game(placing(goal=cgt.in_a_row(3))(3, 3), cgt.TicTacToe())


@pytest.mark.parametrize(
    "goal", [cgt.in_a_row(3), cgt.shape("xx|x."), cgt.shape(".x|x.", turned=False)]
)
def test_a_ready_made_goal_means_the_same_inside_a_function(goal):
    ready, wrapped = placing(goal=goal), placing(goal=lambda at: goal(at))
    for picture in ("....|.#..", "x..|.o.|..."):
        assert cgt.same_game(ready(picture), wrapped(picture))


@pytest.mark.parametrize(
    ("stuck", "results"),
    [
        ("loss", ["win", "loss"]),
        ("win", ["loss", "win"]),
        ("draw", ["draw", "draw"]),
        ("left", ["win", "win"]),
        ("right", ["loss", "loss"]),
    ],
)
def test_what_being_stuck_means(stuck, results):
    game, opposite = placing(stuck=stuck), {"win": "loss", "loss": "win", "draw": "draw"}
    assert [cgt.solve(game(1, n)).result for n in (3, 4)] == results
    assert [cgt.solve(game(1, n), misere=True).result for n in (3, 4)] == [
        opposite[r] for r in results
    ]
    assert "no move" in cgt.solve(game("xo")).explain()


def test_maker_wins_tic_tac_toe_only_by_moving_first():
    goal = cgt.in_a_row(3, player="left")
    game = placing(goal=goal, stuck="right", symmetry="all", players=("Maker", "Breaker"))
    assert cgt.solve(game(3, 3)).result == "win"
    assert cgt.solve(game(3, 3), to_move="breaker").result == "win"
    assert not game("ooo|xx.|...").is_over


def test_notakto_is_won_only_in_the_centre():  # Plambeck and Whitehead, The Secrets of Notakto
    game = placing(goal=cgt.in_a_row(3), impartial=True, symmetry="all", letters="x.")
    assert cgt.solve(game(3, 3), misere=True).best_moves == ["b2"]


def test_a_picture_of_a_finished_game_is_over():
    game = placing(goal=cgt.in_a_row(3))
    assert [game(picture).winner() for picture in ("xxx|oo.", "xx.|ooo", "xx.|oo.")] == [0, 1, None]
    unjudged = game("xxx|oo.", turn="left")
    assert eval(repr(unjudged), {"place": game}) == unjudged


def test_a_goal_that_the_empty_board_meets_needs_a_move():
    position = placing(goal=lambda at: not at.theirs)(2, 2)
    assert not position.is_over and position.play("a1").winner() == 0


def test_a_further_turn_in_a_game_that_the_last_move_wins():
    @cgt.board_game(stuck="loss")
    def twice(at):
        for cell in cgt.each(at.empty):
            yield at.placed(cell) if at.mine.bit_count() % 2 else at.placed(cell).again()

    assert [cgt.solve(twice(1, n)).result for n in range(1, 6)] == [
        "loss",
        "win",
        "win",
        "loss",
        "loss",
    ]


@pytest.mark.parametrize("n", range(1, 10))
def test_a_total_agrees_with_minimax(n):
    @cache
    def moves_left(free, slow):
        ends = (1 + moves_left(free - {i - 1, i, i + 1}, not slow) for i in free)
        return (max if slow else min)(ends, default=0)

    for side in (0, 1):
        solution = cgt.solve(seating(f"path:{n}", turn=side), ask="result")
        assert solution.total == moves_left(frozenset(range(n)), side)


def test_nobody_wins_a_game_for_a_total():
    solution = cgt.solve(seating(1, 9))
    assert "4 moves with best play" in str(solution) and "win" not in str(solution)
    assert (solution.to_dict()["result"], solution.to_dict()["total"]) == ("total", 4)
    assert cgt.table(seating, 1, 4).values.ravel().tolist()[-4:] == [1, 1, 1, 2]
    assert "Total: 2 moves." in str(cgt.review(seating(1, 3), ["a1", "c1"]))


@pytest.mark.parametrize("position", [seating(1, 6), neighbours(2, 3), cgt.Kalah(2, 3)], ids=str)
def test_a_certificate_proves_the_margin_and_no_other(position, tmp_path):
    path, solution = tmp_path / "proof.jsonl", cgt.solve(position)
    cgt.prove(position, path)
    found = cgt.check(path, position)
    assert (found.margin, found.total) == (solution.margin, solution.total)
    header, *lines, _ = path.read_text().splitlines()
    for change in (-1, 1):
        false = json.loads(header) | {"margin": solution.margin + change}
        path.write_text("\n".join([json.dumps(false), *lines, '["end"]']))
        with pytest.raises(cgt.FileError, match=r"worse result|does not go with"):
            cgt.check(path, position)


def test_a_certificate_of_who_wins_claims_no_margin(tmp_path):
    path = tmp_path / "proof.jsonl"
    assert cgt.prove(cgt.Kalah(2, 3), path, margin=False).margin is None
    header, *lines, _ = path.read_text().splitlines()
    path.write_text("\n".join([json.dumps(json.loads(header) | {"margin": -2}), *lines, '["end"]']))
    with pytest.raises(cgt.FileError, match="prove no margin"):
        cgt.check(path)


def test_kinds_counts_and_hands_are_kept():
    on_grid = crowning().play("a1", "b1", "a1", "b1", "a1-b1")
    assert repr(on_grid) == "crowning('.k.', turn='Right', counts='2,0,0', hands='0,0')"
    on_graph = crowning("cycle:4").play(0, 1, 0)
    assert eval(repr(on_graph)) == on_graph == pickle.loads(pickle.dumps(on_graph))
    assert on_graph.play(1).moves() == ["0-1"]
    assert cgt.solve(crowning("xo") + crowning("ox")).value == 0


def test_moves_that_differ_only_in_their_numbers_have_names():
    @cgt.board_game(scoring=True, counts=3)
    def taking(at):
        yield at.added(1, -1).scored(1)
        yield at.added(1, -1).scored(2).again()
        yield at.added(1, -2).scored(1)

    position = taking(1, 1, counts=3)
    assert position.moves() == ["a1 for 1 #1", "a1 for 1 #2", "a1 for 2 again"]
    assert position.play("a1 for 2 again").score() == (2, 0)


def test_the_audit_sees_a_goal_or_points_that_break_a_symmetry():
    @cgt.board_game(scoring=True, symmetry="mirror")
    def lopsided(at):
        for cell in cgt.each(at.empty):
            yield at.placed(cell).scored(1 if at.step(cell, 0, 1) else 0)

    slanted = placing(goal=cgt.shape("x.|.x", turned=False), symmetry="mirror")
    for game in (lopsided, slanted):
        with pytest.raises(cgt.RulesError, match="claims symmetry='mirror', but that is false"):
            cgt.solve(game(2, 3))
    assert cgt.solve(neighbours(2, 3)).assumes == ["symmetry"]


def test_a_subclass_is_searched_by_its_own_rules():
    class OnlyTheFirst(neighbours):
        def options(self):
            return list(super().options())[:1]

    class NobodyWins(placing(goal=cgt.in_a_row(2))):
        def winner(self):
            return None

    assert cgt.solve(OnlyTheFirst(1, 3)).margin == 0
    assert OnlyTheFirst(1, 3).play("a1", "b1").score() == (0, 1)
    assert cgt.solve(NobodyWins(1, 5)).result == "draw"


def test_a_cache_tells_goals_apart():
    kept = cgt.Cache()
    results = [cgt.solve(placing(goal=cgt.in_a_row(k))(1, 5), cache=kept).result for k in (2, 3)]
    assert results == ["win", "draw"]


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"gaol": None}, "no option 'gaol'. Did you mean goal"),
        ({"goal": 4}, r"must be a function of `at`.*in_a_row\(4\)"),
        ({"goal": cgt.in_a_row}, "must be a function of `at`"),
        ({"goal": lambda: True}, "must be a function of `at`"),
        ({"stuck": "lose"}, "stuck can be 'loss'"),
        ({"scoring": "high"}, "scoring can be True"),
        ({"scoring": True, "goal": cgt.in_a_row(3)}, "Leave out `goal`"),
        ({"goal": cgt.in_a_row(3), "parts": "beside"}, "Leave out `parts`"),
        ({"kinds": ["xk"]}, "new letters"),
        ({"counts": True}, "greatest count"),
        ({"hand": 256}, "from 0 to 255"),
        ({"hand": 3, "symmetry": "all"}, "takes no symmetry"),
        ({"players": "AB"}, "two names"),
        ({"notation": "rows"}, "notation can be"),
    ],
)
def test_a_bad_choice_says_what_is_right(choices, message):
    with pytest.raises(cgt.RulesError, match=message):
        placing(**choices)


@pytest.mark.parametrize(
    ("choices", "move", "message"),
    [
        ({}, lambda at: at.scored(1), "needs scoring=True"),
        ({}, lambda at: at.again(), "stuck='loss'"),
        ({}, lambda at: at.spent(), "hand=9"),
        ({"scoring": True}, lambda at: at.scored(0.5), "whole number"),
        ({"counts": 2}, lambda at: at.added(1, 3), "run from 0 to 2"),
        ({"hand": 0}, lambda at: at.spent(), "Look at at.hand"),
        ({"kinds": ["kq"]}, lambda at: at.promoted(1, 2), "run from 0"),
        ({}, lambda at: at.placed(at.step(1, 0, 1)), "at.beside"),
        ({"goal": cgt.in_a_row(3)}, lambda at: at.placed(1), "need a board with directions"),
    ],
)
def test_a_bad_rule_says_what_is_right(choices, move, message):
    with pytest.raises(cgt.RulesError, match=message):
        cgt.solve(cgt.board_game(**choices)(lambda at: [move(at)])("petersen"))


@pytest.mark.parametrize("game", ["seating 2 4", "neighbours 2 3", "crowning 1 4", "strip 7 2"])
def test_the_commands_take_such_a_rule(game, tmp_path):
    name, *words = game.split()
    start = [f"{__file__}:{name}", *words]
    assert main(["solve", *start]) == 0
    assert main(["worksheet", *start, "--out", str(tmp_path / "sheet.html")]) == 0
    assert main(["sweep", *start, "--out", str(tmp_path / "sweep.jsonl")]) == 0
