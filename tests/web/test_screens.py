"""The front end's Python side, without a page."""

import json
import re

import pytest

import cgt
from cgt.playing.session import Session
from cgt.web.playing import Host, Playing
from cgt.web.puzzles import Puzzles


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("cgt.web.shell.root", lambda: tmp_path / "cache")


def screen_of(game, opponent="human", hints=True, **more):
    screen = Playing(
        Session(game, opponent, seed=1, by_hand=True, **more), Host(lambda _: None, hints=hints)
    )
    screen.begin()
    return screen


def puzzle_of(game, number):
    screen = Puzzles(Session(game), Host(lambda _: None))
    screen.begin(number)
    return screen


def do(screen, action, **more):
    screen.receive({"action": action, "serial": screen.view["serial"], **more})
    return screen.view


def fleet_of(screen, player=0):
    return screen.session.state.fleet(player).ships


def test_a_forbidden_region_can_be_clicked_and_names_the_rule():
    screen = screen_of(cgt.Snort("us-west"))
    barred = re.findall(
        r'cgt-barred"[^>]*data-move="(\w+)"', do(screen, "move", move="Utah")["board"]
    )
    assert {"Utah", "Nevada"} <= set(barred) and "Oregon" not in barred
    assert "it borders Utah" in do(screen, "move", move="Nevada")["note"]
    assert "different colours" in do(screen, "astray")["note"]


def test_a_click_on_an_earlier_view_does_not_count():
    screen = screen_of(cgt.Nim(5))
    message = {"action": "move", "move": "5->4", "serial": screen.view["serial"]}
    screen.receive(message)
    screen.receive(message | {"move": "4->3"})
    assert screen.session.match.position == cgt.Nim(4)


def test_restart_can_be_undone_and_the_level_changed():
    screen = screen_of(cgt.Nim(5, 7), "easy")
    told = do(screen, "move", move="7->6")["told"]
    assert do(screen, "seats", opponent="perfect")["told"] == told
    do(screen, "restart")
    assert do(screen, "seats", first="computer")["told"] != told
    view = do(screen, "undo")
    assert (view["told"], view["first"], view["opponent"]) == (told, "you", "perfect")


def test_every_move_of_an_own_game_has_a_button():
    screen = screen_of(
        cgt.impartial(lambda word: map(str, range(200)) if word == "go" else [])("go")
    )
    moves = [move for move, *_ in screen.view["moves"]]
    while screen.view["more"]:
        moves += [move for move, *_ in do(screen, "page", page=screen.view["page"] + 1)["moves"]]
    assert moves == [str(n) for n in range(200)]


@pytest.mark.parametrize("broken", [6, 3])
def test_an_error_in_the_rules_is_a_sentence_and_can_be_undone(broken):
    def rule(n):
        return [n - 1 + 0 // (n - broken)] if n else []

    screen = screen_of(cgt.impartial(rule)(7), "perfect")
    view = do(screen, "move", move="6")
    assert "ZeroDivisionError" in view["note"] and "in rule" in view["note"]
    assert not view["busy"] and "thinking" not in view["status"]
    assert do(screen, "undo")["status"] == "Your move."


def test_a_teacher_can_hide_hints():
    screen = screen_of(cgt.Nim(1, 2), hints=False)
    do(screen, "move", move="2->1")
    for action in ("hint", "why", "review"):
        view = do(screen, action)
        assert not (view["actions"].get(action) or view.get("note") or view.get("review"))
    assert do(screen, "move", move="1->0")["actions"]["review"] is False
    assert do(screen, "move", move="1->0")["actions"]["review"] is True


def test_why_tells_what_was_wrong_and_at_the_end_who_won():
    screen = screen_of(cgt.Nim(2, 3), "perfect")
    do(screen, "move", move="3->1")
    assert "Your last move was a mistake" in do(screen, "why")["note"]
    do(screen, "move", move="1->0")
    note = do(screen, "why")["note"]
    assert "The computer wins!" in note and "force" not in note


def test_ships_are_placed_by_taps_and_drags():
    game = cgt.Battleship(size=5, fleet=[3, 2], touching="no")
    screen = screen_of(cgt.Match(game, fleets=["A1-C1 A5-B5", None]), "easy")
    assert "2 ships, of 3 and 2" in screen.view["rules"]
    do(screen, "move", move="B1")
    do(screen, "move", move="D2")
    assert fleet_of(screen) == ["C2-E2", "A5-B5"]
    do(screen, "move", move="D2")
    assert fleet_of(screen) == ["D1-D3", "A5-B5"]
    assert "may not touch" in do(screen, "drag", **{"from": "A5", "to": "B4"})["note"]
    do(screen, "drag", **{"from": "A5", "to": "E5"})
    assert fleet_of(screen) == ["D1-D3", "D5-E5"]
    hidden = fleet_of(screen, 1)
    do(screen, "shuffle")
    assert fleet_of(screen) != ["D1-D3", "D5-E5"] and fleet_of(screen, 1) == hidden
    assert do(screen, "ready")["status"] == "Your move."


def test_two_people_never_see_each_others_ships():
    screen = screen_of(cgt.Battleship(size=4, fleet=[2]))
    assert "Ships:" in screen.view["board"]
    assert "Ships:" not in do(screen, "ready")["board"]
    assert "second player" in do(screen, "uncover")["status"]
    assert "Ships:" not in json.dumps(do(screen, "ready"))


def test_shots_stand_and_the_missed_ships_are_shown_at_the_end():
    match = cgt.Match(cgt.Battleship(size=4, fleet=[2, 1]), fleets=["A1-A2 D4", "C1-D1 A4"])
    match.play("C1", "A1", "D1", "A2")
    screen = screen_of(match, "easy")
    assert screen.view["afloat"] == {"pieces": [(2, True), (1, False)], "unnamed": 0}
    assert "cannot be taken back" in do(screen, "undo")["note"]
    assert "A4" not in re.search(r'aria-label="[^"]*"', screen.view["board"])[0]
    match.play("B2", "D4")
    assert "The computer wins!" in do(screen, "why")["note"]
    assert "Ships: C1-D1 and A4" in screen.view["board"]


def test_the_page_is_the_same_wherever_the_hidden_fleet_lies(tmp_path, monkeypatch):
    def state(hidden):
        monkeypatch.setattr("cgt.web.shell.root", lambda: tmp_path / hidden)
        match = cgt.Match(cgt.Battleship(size=4, fleet=[2]), "D4 D4", fleets=["A1-A2", hidden])
        widget = cgt.play(match)
        do(widget._screen, "hint")
        return json.dumps([widget.get_state() | {"layout": 0}, widget._picture()])

    assert state("B1-B2") == state("A3-B3")


def test_a_saved_fleet_is_sealed_and_the_file_can_be_played(tmp_path):
    match = cgt.Match(cgt.Battleship(size=4, fleet=[2]), "D4 D4", fleets=["A1-A2", "B1-C1"])
    do(cgt.play(match, "easy")._screen, "save")
    text = (tmp_path / "battleship-1.json").read_text()
    assert "B1" not in text and json.loads(text)["version"] == 2
    again = cgt.play("battleship-1.json")
    assert again.view["opponent"] == "easy" and fleet_of(again._screen, 1) == ["B1-C1"]
    (tmp_path / "cut.json").write_text(re.sub(r'("sealed": "\w{20})\w+', r"\1", text))
    with pytest.raises(cgt.FileError, match="damaged"):
        cgt.play("cut.json")


def test_a_widget_offers_the_last_game_but_does_not_force_it():
    do(cgt.play("queen", "human")._screen, "move", move="E7")
    assert "resume" not in cgt.play("rook").view
    again = cgt.play("queen")
    assert again.match.moves == [] and "1 move" in again.view["resume"]
    assert do(again._screen, "resume")["opponent"] == "human" and again.match.moves == ["E7"]


def test_theory_waits_for_detail():
    game = cgt.Pompoms(9, 10)
    assert "Grundy" not in do(cgt.play(game)._screen, "why")["note"]
    assert "Grundy" in do(cgt.play(game, detail=True)._screen, "why")["note"]


def test_a_puzzle_takes_only_a_winning_move():
    screen = puzzle_of(cgt.Queen(), 3)
    position = screen._puzzle.position
    best = cgt.solve(position).best_moves
    wrong = next(move for move in position.moves() if move not in best)
    view = do(screen, "move", move=wrong)
    assert view["problem"] and view["open"] and "Better" not in view["note"]
    assert do(screen, "move", move=best[0])["status"] == "Well done!"
    assert do(screen, "next")["puzzle"] == 4


def test_where_no_move_is_better_a_puzzle_asks_who_wins():
    for answer, result in (("yes", "win"), ("no", "loss")):
        screen = puzzle_of(cgt.Slice(), 1)
        right = cgt.solve(screen._puzzle.position).result == result
        assert (do(screen, answer)["mood"] == "won") == right
