"""Matches, the computer player and the terminal."""

import io
import json
from dataclasses import replace
from random import Random

import pytest
from walks import SAMPLES, position_of

import cgt
from cgt.model.working import Argued
from cgt.playing.advice import Adviser
from cgt.playing.session import Session


@cgt.impartial
def take_away(n):
    return [n - k for k in (1, 2, 3) if k <= n]


def any_move(match, rng):
    position = match.position
    if isinstance(position, cgt.HiddenGame):
        cells = enumerate(position.cell_names)
        return rng.choice([name for n, name in cells if not position.shot_cells >> n & 1])
    return rng.choice(position.moves())


def against_chance(session, seed=0):
    rng = Random(seed)
    while list(session.replies()) is not None and not session.match.is_over:
        session.play(any_move(session.match, rng))
    return session.match


@pytest.mark.parametrize("line", SAMPLES)
def test_the_perfect_player_gets_what_the_position_is_worth(line, tmp_path):
    start = position_of(line)
    result = cgt.solve(start).result
    session = Session(start, first="you" if result == "loss" else "computer", seed=1)
    match = against_chance(session)
    if not isinstance(start, cgt.HiddenGame):
        nobody_wins = result in ("draw", "total") and match.winner is None
        assert match.winner == session.computer or nobody_wins
        assert not session.notice
        ours = start.players[session.computer]
        assert [v for v in cgt.review(match).mistakes if v.player == ours] == []
    match.save(tmp_path / "match.json")
    again = cgt.Match.load(tmp_path / "match.json")
    assert (again.start, again.moves, again.winner) == (start, match.moves, match.winner)


@pytest.mark.parametrize("level", ["easy", "medium"])
def test_weaker_levels_can_be_beaten_and_repeat_with_a_seed(level):
    def game(seed):
        session = Session(take_away(21), level, "computer", seed=seed)
        while list(session.replies()) is not None and not session.match.is_over:
            position = session.match.position
            session.play((cgt.solve(position).best_moves or position.moves())[0])
        return session.match.winner, session.match.moves

    assert 1 in {game(seed)[0] for seed in range(5)}
    assert game(3) == game(3)


def test_a_lost_computer_resists_as_long_as_it_can():
    for start in (cgt.Queen("E8"), cgt.Pompoms(9, 15), cgt.Nim(5, 5)):
        session = Session(start, first="computer")
        list(session.replies())
        before, after = (cgt.solve(p, ask="length").length for p in (start, session.match.position))
        assert after == before - 1


def test_misere_play():
    match = against_chance(Session(cgt.Nim(3, 4), first="computer", misere=True))
    assert (match.winner, len(match.moves) % 2) == (0, 0)


def test_undo_takes_back_the_answer_too():
    session = Session("pompoms")
    session.play("4+6")
    list(session.replies())
    session.undo()
    assert session.match.moves == []
    with pytest.raises(cgt.InputError, match="no move to take back"):
        session.undo()


def test_an_illegal_move_changes_nothing():
    match = cgt.Match("hex", "c3")
    with pytest.raises(cgt.IllegalMove, match="Move 3"):
        match.play("b4", "c3")
    assert match.moves == ["c3"]


def test_the_computer_says_when_it_is_not_perfect():
    session = Session("battleship", first="computer", seed=0)
    list(session.replies())
    assert "out of reach" in session.notice


def test_the_terminal_asks_again(cli, monkeypatch, tmp_path):
    path = tmp_path / "game.json"
    typed = f"banana\n4+4\nhint\nwhy\nmoves\n2+2\nundo\n1+3\nsave {path}\n1+1\nreview\nquit\n"
    monkeypatch.setattr("sys.stdin", io.StringIO(typed))
    ran = cli("play pompoms 3 4")
    assert ran.status == 0
    for words in ("not a move", "no stack of 8", "Winning move", "odd", "You win!", "Nobody made"):
        assert words in ran.out
    monkeypatch.setattr("sys.stdin", io.StringIO("1+1\n"))
    assert "You win!" in cli("play", path).out


def test_the_terminal_saves_every_move_and_overwrites_nothing_else(cli, monkeypatch, tmp_path):
    path, essay = tmp_path / "game.json", tmp_path / "essay.txt"
    essay.write_text("my essay")
    monkeypatch.setattr("sys.stdin", io.StringIO(f"5\n1\nsave {essay}\n"))
    cli("play fifteens --opponent human --save", path)
    assert json.loads(path.read_text())["moves"] == ["5", "1"]
    assert essay.read_text() == "my essay"
    assert cli("play hex --save", path).status == 2


@pytest.mark.parametrize(("opponent", "first"), [("easy", "computer"), ("human", "you")])
def test_a_loaded_match_keeps_everyone_in_their_seat(tmp_path, opponent, first):
    session = Session(cgt.Pompoms(2, 3), opponent, first)
    against_chance(session).save(tmp_path / "match.json")
    again = Session(cgt.Match.load(tmp_path / "match.json"))
    assert (again.opponent, again.first, again.status()) == (opponent, first, session.status())


def test_once_it_has_won_at_hex_the_perfect_player_finishes():
    stones = "c2 a1 b4 e1 c3 e2"  # Black needs one stone at the top and one at the bottom
    for seed in range(4):
        session = Session(cgt.Hex(5).play(*stones.split()), first="computer", seed=seed)
        assert len(against_chance(session, seed).moves) == 3


def test_hint_and_why_agree_on_a_move_that_a_theorem_proves(monkeypatch):
    found = cgt.solve(cgt.Hex(3))
    found.working.add(Argued(["b2"]))
    unlisted = replace(found, best_moves=None, suggested_moves=["b2"])
    monkeypatch.setattr("cgt.playing.advice.think", lambda *_: unlisted)
    session = Session(cgt.Hex(3))
    assert (
        "b2" in Adviser(session).hint().words and "suggestion" not in Adviser(session).hint().words
    )
    assert Adviser(session).why().words.startswith("You can force a win")


@cgt.impartial(loopy=True)
def dawdle(n):
    """From 3 and 4 play can only go round. From 1, 2 and 5 it can go round or end."""
    return {0: [], 1: [0, 2], 2: [1], 3: [4], 4: [3], 5: [1, 2, 3]}[n]


def test_the_third_repetition_is_a_draw(tmp_path):
    session = Session(dawdle(3))
    match = against_chance(session)
    assert (len(match.moves), match.is_over, match.winner) == (4, True, None)
    assert "three times" in session.status() and "three times" in Adviser(session).why().words
    with pytest.raises(cgt.IllegalMove, match="already drawn"):
        match.play(4)
    with pytest.raises(cgt.IllegalMove, match="Move 5"):
        cgt.Match(dawdle(3), [4, 3, 4, 3, 4])
    session.undo()
    assert not match.is_over


@pytest.mark.parametrize(("start", "winner"), [(5, 0), (2, 1)])
def test_the_computer_wins_or_resists_in_a_loopy_game(start, winner):
    session = Session(dawdle(start), first="computer", seed=1)
    while list(session.replies()) is not None and not session.match.is_over:
        position = session.match.position
        session.play((cgt.solve(position).best_moves or position.moves())[0])
    assert session.match.winner == winner
