"""A user's own board game: setting up, moves, claims, pictures and the rest of the library."""

import pickle
import re
import subprocess
import sys
import warnings

import networkx
import pytest
from walks import walk

import cgt
from cgt.pictures.view import View
from cgt.rulesets import answers


@cgt.board_game(symmetry="all", parts="beside")
def clobber(at):
    """Move a stone onto an enemy stone beside it, which is removed."""
    for stone in cgt.each(at.mine):
        for target in cgt.each(at.beside(stone) & at.theirs):
            yield at.moved(stone, target)


def domineering(at):
    for cell in cgt.each(at.empty):
        other = at.step(cell, 1 - at.side, at.side) & at.empty
        if other:
            yield at.blocked(cell | other)


def amazons(at):
    return cgt.Amazons.rule.function(at)


def test_every_way_to_give_a_board():
    assert (
        clobber("xo|ox")
        == clobber(" X O\nO X\n")
        == clobber(2, 2, left="a1,b2", right=["b1", "a2"])
    )
    assert (
        cgt.Clobber(2, 3) == cgt.Clobber("2x3") == cgt.Clobber("grid:2x3") == cgt.Clobber("xox|oxo")
    )
    boards = ("petersen", cgt.board("petersen"), networkx.petersen_graph())
    assert {cgt.solve(cgt.NodeKayles(board)).grundy for board in boards} == {1}
    assert cgt.solve(clobber("path:3", left=[0, 1], right=[2])).value == cgt.value("^")


@pytest.mark.parametrize(
    ("game", "arguments", "words"),
    [
        (clobber, ["xo|oq"], "has 'q' in it"),
        (clobber, ["xoq"], "x for Left's piece"),
        (clobber, ["xo\nxq"], "has 'q' in it"),
        (clobber, ["xo|o"], "Row 2"),
        (clobber, [""], "no cells"),
        (clobber, [], "needs a board"),
        (clobber, [0, 3], "rows"),
        (clobber, [2.5, 3], "rows"),
        (clobber, [10**9, 10**9], "at most 4,096"),
        (clobber, ["petersan"], "Did you mean"),
        (cgt.Amazons, [3, 3], "by a picture"),
        (cgt.Fission, ["x.o"], "has 'o' in it"),
        (cgt.ToadsAndFrogs, ["t.|.f"], "one row"),
    ],
)
def test_a_bad_board_is_refused(game, arguments, words):
    with pytest.raises(cgt.InputError, match=words):
        game(*arguments)


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        (lambda at: None, "must yield"),
        (lambda at: [at.empty], "positions made from `at`"),
        (lambda at: [at.placed(1 << 30)], "off the board"),
        (lambda at: [at], "cycle"),
    ],
)
def test_a_rule_that_returns_nonsense(rule, words):
    with pytest.raises(cgt.RulesError, match=words):
        cgt.solve(cgt.board_game(rule)("..."))


@pytest.mark.parametrize(
    ("rule", "claims"),
    [
        (domineering, {"symmetry": "all"}),
        (cgt.ToadsAndFrogs.rule.function, {"symmetry": "flips"}),
        (lambda at: [at.blocked(1)] if at.empty & 1 else [], {"symmetry": "shift"}),
        (amazons, {"parts": "beside"}),
        (lambda at: [at.blocked(at.empty)] if at.empty else [], {"parts": "around"}),
    ],
)
def test_a_false_claim_is_drawn(rule, claims):
    game = cgt.board_game(**claims)(rule)
    with pytest.raises(cgt.RulesError, match=r"(?s)but that is false.*\n    [xo.#]( [xo.#])*\n"):
        cgt.solve(game("x.|.."))


def test_a_claim_that_holds_only_of_the_impartial_version():
    start = cgt.board_game(symmetry="all")(domineering)(2, 3)
    assert cgt.solve(cgt.impartial_version(start)).grundy == cgt.solve(cgt.Cram(2, 3)).grundy
    with pytest.raises(cgt.RulesError, match="false"):
        cgt.solve(start)


def test_true_claims_pass():
    game = cgt.board_game(symmetry="turn-swaps", parts="beside")(domineering)
    assert cgt.solve(game(3, 4)).value == cgt.solve(cgt.Domineering(3, 4)).value
    assert game(2, 2).moves() == ["a1-a2", "b1-b2"]


def test_a_rule_that_does_not_compile_warns_once(monkeypatch):
    monkeypatch.setattr(answers, "_SMALL", -1)

    @cgt.board_game(impartial=True)
    def take_one(at):
        for cell in cgt.each(at.empty):
            with open(__file__):
                yield at.blocked(cell)

    with warnings.catch_warnings(record=True) as given:
        warnings.simplefilter("always")
        assert [cgt.solve(take_one(1, n)).grundy for n in (3, 4)] == [1, 0]
    ours = [str(w.message) for w in given if "does not compile" in str(w.message)]
    assert len(ours) == 1
    assert re.search(r"test_board_game.py, line \d+", ours[0])


def test_without_numba():
    program = (
        "import sys; sys.modules['numba'] = None; import cgt\n"
        "print(cgt.solve(cgt.Clobber(2, 5), ask='result').result)"
    )
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (ran.stdout.strip(), ran.stderr) == (cgt.solve(cgt.Clobber(2, 5)).result, "")


def test_moves_are_read_forgivingly():
    for typed in ("A1 - B1", "a1b1", "a1xb1", "a1 b1", "a1->b1"):
        assert clobber("xo|ox").read(typed)[0] == "a1-b1"
    assert cgt.Amazons("x..|..o").read("a1-b1(b2)")[0] == "a1-b1/b2"
    assert cgt.Konane("xo.o.").read("a1-c1-e1")[0] == "a1-e1"
    assert cgt.ArcKayles("us-west").read("new mexico - arizona")[0] == "Arizona-New Mexico"
    assert cgt.Match(cgt.TopplingDominoes("xgo"), "a1 c1").moves == ["a1", "c1"]


@pytest.mark.parametrize(
    ("typed", "error", "words"),
    [
        ("hello", cgt.UnreadableMove, "like a1-b1"),
        ("a1", cgt.AmbiguousMove, "a1-b1 or a1-a2"),
        ("a1-b2", cgt.IllegalMove, "a1-b1 or a1-a2"),
        ("b1-a1", cgt.IllegalMove, "b1 holds a piece of Right's"),
        ("a1-a3", cgt.IllegalMove, "off the board"),
    ],
)
def test_a_bad_move_is_explained(typed, error, words):
    with pytest.raises(error, match=words):
        clobber("xo|ox").play(typed)


def clicked(position, chosen=""):
    """The moves that clicks can reach."""
    page = "".join(View(position, clickable=True, chosen=chosen).sketch().targets)
    found = set(re.findall(r'data-move="([^"]*)"', page))
    for step in re.findall(r'data-chosen="([^"]+)"', page):
        if not chosen or step.startswith(f"{chosen},"):
            found |= clicked(position, step)
    return found


STARTS = [
    cgt.Amazons("x..|..o"),
    cgt.Konane("xo.o.|ox..."),
    cgt.TopplingDominoes(),
    cgt.ArcKayles("cycle:5"),
    cgt.NodeKayles("complete:3"),
    cgt.Clobber("cycle:5"),
    *map(cgt.impartial_version, (cgt.NoGo(2, 2), cgt.Fission(), cgt.Snort("path:4"))),
]


@pytest.mark.parametrize("start", STARTS, ids=str)
def test_each_move_has_one_name_and_can_be_clicked(start, tmp_path):
    for position in walk(start):
        options = {str(move): after for move, after in position.options()}
        assert len(options) == len(position.moves())
        assert all(position.play(move) == after for move, after in options.items())
        assert clicked(position) == set(options)
        assert eval(repr(position), {name: getattr(cgt, name) for name in cgt.__all__}) == position
        assert pickle.loads(pickle.dumps(position)) == position
        cgt.Match(position).save(tmp_path / "match.json")
        assert cgt.Match.load(tmp_path / "match.json").start == position


def test_a_local_game_pickles_and_sweeps_in_other_processes():
    game = cgt.board_game(symmetry="turn-swaps")(lambda at: domineering(at))
    assert pickle.loads(pickle.dumps(game(2, 2))) == game(2, 2)
    swept = [case["value"] for case in cgt.sweep(game, 2, range(1, 4), jobs=2)]
    assert swept == [str(cgt.solve(cgt.Domineering(2, n)).value) for n in range(1, 4)]


def test_a_saved_cache_serves_only_its_own_game(tmp_path):
    start, cache = cgt.Clobber(2, 3), cgt.Cache()
    shared = cgt.impartial_version(start)
    first = [cgt.solve(position, cache=cache).to_dict() for position in (start, shared)]
    assert cache.save(tmp_path / "cache.json") > 10
    loaded = cgt.Cache.load(tmp_path / "cache.json")
    assert [cgt.solve(position, cache=loaded).to_dict() for position in (start, shared)] == first


def test_a_saved_cache_of_an_own_game_does_not_outlive_its_rule(tmp_path):
    def made(source):
        names = {"cgt": cgt, "__name__": "__main__"}
        exec(f"def rule(at): return [at.placed(c) for c in cgt.each({source})]", names)
        return cgt.board_game(symmetry="all")(names["rule"])

    cache, path = cgt.Cache(), tmp_path / "cache.json"
    assert cgt.solve(made("at.empty")("x.."), cache=cache).value == 0
    assert cache.save(path) > 2
    again = cgt.Cache.load(path)
    cgt.solve(made("at.empty")("x.."), cache=again)
    assert len(again) == len(cache)
    changed = made("at.empty & at.beside(at.mine)")("x..")
    assert cgt.solve(changed, cache=cgt.Cache.load(path)).value == 2


def test_a_saved_match_of_an_own_game_needs_its_start(tmp_path):
    cgt.Match(clobber("xo|ox"), "a1-b1").save(path := tmp_path / "match.json")
    with pytest.raises(cgt.FileError, match="your own game"):
        cgt.Match.load(path)
    assert cgt.Match.load(path, start=clobber("xo|ox")).moves == ["a1-b1"]


def test_the_impartial_version_of_any_partizan_game():
    for size in ((2, 3), (3, 3), (2, 5), (3, 4)):
        shared = cgt.impartial_version(cgt.Domineering(*size))
        assert cgt.solve(shared).grundy == cgt.solve(cgt.Cram(*size)).grundy

    def grundy(position):
        seen = {grundy(after) for side in (0, 1) for _, after in position.options_for(side)}
        return min(set(range(len(seen) + 1)) - seen)

    for start in (cgt.Col("path:4"), cgt.Snort("star:3"), cgt.Hackenbush("BRG"), clobber("xoxxo")):
        assert cgt.solve(cgt.impartial_version(start)).grundy == grundy(start)
    with pytest.raises(cgt.InputError, match="no impartial version"):
        cgt.impartial_version(cgt.Hex(3))
