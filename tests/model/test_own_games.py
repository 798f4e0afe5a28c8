"""Games as people really write them get the right answer, or an error that says what to change."""

import itertools
import pickle
from dataclasses import dataclass, replace
from functools import cache

import pytest

import cgt

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


@dataclass(frozen=True)
class Noughts(cgt.GoalGame):
    cells: str = "........."
    turn: int = 0

    def options(self):
        for i, cell in enumerate(self.cells):
            if cell == ".":
                cells = self.cells[:i] + "XO"[self.turn] + self.cells[i + 1 :]
                yield i, type(self)(cells, 1 - self.turn)

    def winner(self):
        for a, b, c in LINES:
            if self.cells[a] == self.cells[b] == self.cells[c] != ".":
                return "XO".index(self.cells[a])
        return None


@pytest.mark.parametrize("marks", [".........", "XX.OO....", "X.O.X.O..", "OO.XX.X..", "XO..X...."])
@pytest.mark.parametrize("misere", [False, True])
def test_a_goal_game_stops_at_its_winner(marks, misere):
    ours = cgt.TicTacToe(marks)
    found, right = (
        cgt.solve(p, ask="result,length", misere=misere) for p in (Noughts(marks, ours.turn), ours)
    )
    assert (found.result, found.length) == (right.result, right.length)


def test_play_stops_at_the_winner():
    match = cgt.Match(Noughts(), "0 3 1 4 2")
    assert (match.is_over, match.winner, match.position.moves()) == (True, 0, [])


def test_a_winner_may_look_at_the_moves():
    @dataclass(frozen=True)
    class Stuck(cgt.GoalGame):
        heap: int
        turn: int = 0

        def options(self):
            return [(k, Stuck(self.heap - k, 1 - self.turn)) for k in (1, 2) if k <= self.heap]

        def winner(self):
            return None if self.moves() else 1 - self.turn

    assert [cgt.solve(Stuck(n)).result for n in (5, 6)] == ["win", "loss"]


@dataclass(frozen=True)
class Again(cgt.GoalGame):
    """Landing on a multiple of 4 earns another move. Whoever reaches 11 wins."""

    total: int = 0
    turn: int = 0

    def options(self):
        for step in (1, 2):
            if (total := self.total + step) <= 11:
                yield step, Again(total, 1 - self.turn if total % 4 else self.turn)

    def winner(self):
        return 1 - self.turn if self.total == 11 else None


@pytest.mark.parametrize("total", range(11))
def test_a_move_that_keeps_the_turn(total):
    @cache
    def winning(total):
        steps = [step for step in (1, 2) if total + step <= 11]
        return [s for s in steps if bool(winning(total + s)) == ((total + s) % 4 == 0)]

    solution = cgt.solve(Again(total), ask="result,moves,length")
    assert solution.best_moves == winning(total)
    assert solution.result == ("win" if winning(total) else "loss")
    if solution.best_moves:
        assert cgt.check_strategy(Again(total), cgt.strategy(Again(total)))
        assert solution.explain().startswith("Play")


@pytest.mark.parametrize(
    "verdicts", [(None, 1, 2), (0, 1, 2), (0, 1, -1), (False, True, True), (None, "X", "O")]
)
@pytest.mark.parametrize("start", [".........", "XX.OO...."])
def test_other_ways_to_name_the_winner_are_refused(verdicts, start):
    class Renamed(Noughts):
        def winner(self):
            return verdicts[[None, 0, 1].index(super().winner())]

    with pytest.raises(cgt.RulesError, match="0 if the first player has won"):
        cgt.solve(Renamed(start), ask="result")


def test_a_turn_that_is_missing_or_not_0_or_1():
    with pytest.raises(cgt.RulesError, match="must be 0 for"):
        cgt.solve(Again(0, 2))

    @dataclass(frozen=True)
    class Turnless(cgt.GoalGame):
        heap: int = 3

        def options(self):
            return [(1, Turnless(self.heap - 1))] if self.heap else []

        def winner(self):
            return None if self.heap else 0

    with pytest.raises(cgt.RulesError, match="needs a field `turn`"):
        cgt.solve(Turnless())


def test_an_end_that_the_options_ignore_is_refused():
    class Early(cgt.Nim):
        @property
        def is_over(self):
            return sum(self.heaps) <= 1

    with pytest.raises(cgt.RulesError, match="still has moves"):
        cgt.solve(Early(1, 1, 1))


@cgt.impartial
def take(n, *, most=3):
    return [n - k for k in range(1, min(most, n) + 1)]


def test_keyword_only_arguments_hold_for_the_whole_game():
    assert take(10, most=4) != take(10) == take(10, most=3)
    shared = cgt.Cache()
    assert [cgt.solve(take(10, most=m), cache=shared).grundy for m in (2, 3, 4)] == [1, 2, 0]
    assert (
        take(10, most=4).play(6) == take(6, most=4) == pickle.loads(pickle.dumps(take(6, most=4)))
    )
    assert repr(take(10, most=4)) == "take(10, most=4)"
    assert cgt.solve(take(11, most=4), misere=True).result == "loss"


def test_keyword_only_arguments_of_every_decorator():
    @cgt.impartial
    def in_tuples(n, *, most=3):
        return [(n - k,) for k in range(1, min(most, n) + 1)]

    @cgt.partizan
    def sides(a, b, **rules):
        return [(a - 1, b)] if a else [], [(a, b - rules["step"])] if b > 0 else []

    @cgt.scoring
    def points(n, *, worth):
        return [(worth, n - 1)] if n else []

    assert cgt.solve(in_tuples(10, most=4)).grundy == 0
    assert in_tuples(10).play("(7,)") == in_tuples(7)
    assert [str(cgt.solve(sides(1, 4, step=s)).value) for s in (1, 2)] == ["-3", "-1"]
    assert cgt.solve(points(3, worth=5)).margin == 5


def test_a_setting_listed_as_state_is_refused():
    rule = cgt.impartial(lambda n, *, most=3: [(n - 1, most)] if n else [])
    with pytest.raises(cgt.RulesError, match="List only the new n"):
        cgt.solve(rule(5))


class FromAll:
    """A counter may also be taken from every heap at once."""

    def options(self):
        yield from super().options()
        if min(self.heaps) > 0:
            yield "all", type(self)(*(heap - 1 for heap in self.heaps))


def test_a_mixin_that_changes_the_rules_drops_the_shortcuts():
    class Variant(FromAll, cgt.Nim):
        pass

    assert cgt.solve(Variant(1, 1)).best_moves == ["all"]
    assert Variant(2, 2).play("all") == Variant(1, 1)


def test_a_changed_helper_drops_the_shortcuts():
    class Merging(cgt.Nim):
        def _after(self, move):
            move, after = super()._after(move)
            return move, Merging(sum(after.heaps))

    assert cgt.solve(Merging(2, 2)).result == "loss"
    assert cgt.solve(Merging(1, 2)).result == "loss"


class WithPass(cgt.Nim):
    """Nim with one pass, which is state that `==` does not see."""

    def __init__(self, *heaps, passes=1):
        super().__init__(*heaps)
        object.__setattr__(self, "passes", passes)

    def options(self):
        for move, after in super().options():
            yield move, WithPass(*after.heaps, passes=self.passes)
        if self.passes:
            yield "pass", WithPass(*self.heaps, passes=0)


def test_state_added_without_dataclass():
    assert [cgt.solve(WithPass(3, n)).grundy for n in range(4)] == [3 ^ n ^ 1 for n in range(4)]
    for misere in (False, True):
        found, right = (cgt.solve(p + p, misere=misere) for p in (WithPass(1), cgt.Nim(1, 1)))
        assert found.result == right.result
    with pytest.raises(cgt.RulesError, match="declare `passes` as a field"):
        cgt.game_graph(WithPass(2))


@dataclass(frozen=True)
class Repeating(cgt.PartizanGame):
    turn: int = 0

    def options_for(self, side):
        return ((k, cgt.Col("path:1")) for k in itertools.count())


@pytest.mark.parametrize(
    "position",
    [
        cgt.impartial(lambda n: itertools.repeat(0) if n else [])(1),
        cgt.partizan(lambda n: (itertools.repeat(0) if n else [], []))(1),
        cgt.scoring(lambda n: ((k, 0) for k in itertools.count()) if n else [])(1),
        Repeating(),
    ],
)
def test_endless_options_obey_the_time_limit(position):
    assert cgt.solve(position, ask="value", time_limit=0.05).stopped == "time"


def test_endless_options_are_reported(monkeypatch):
    monkeypatch.setattr("cgt.model.game.MAX_OPTIONS", 1000)
    with pytest.raises(cgt.RulesError, match="never seems to stop"):
        cgt.solve(cgt.impartial(lambda n: itertools.repeat(0) if n else [])(1))


@dataclass(frozen=True)
class Overshoots(cgt.GoalGame):
    total: int = 0
    turn: int = 0

    def options(self):
        for step in (20, 10):
            yield step, replace(self, total=self.total + step, turn=1 - self.turn)

    def winner(self):
        return 1 - self.turn if self.total == 55 else None


@pytest.mark.parametrize(
    "position",
    [
        cgt.impartial(lambda n: [n - take for take in (1, 2, 3)])(21),
        cgt.impartial(lambda n: (n - take for take in itertools.count(5)))(21),
        cgt.impartial(lambda n: [2 * n] if n != 100 else [])(3),
        cgt.impartial(lambda word: [word + "a"])(""),
        cgt.partizan(lambda a, b: ([(a - 9, b)], [(a, b - 9)]))(3, 3),
        Overshoots(),
    ],
)
def test_a_game_that_never_ends_is_reported_with_its_line(position):
    with pytest.raises(cgt.RulesError, match=r"never seems to end.* -> \.\.\. -> "):
        cgt.solve(position, time_limit=120)


@pytest.mark.parametrize(
    "position",
    [
        cgt.impartial(lambda n: [n - 1] if n != 0 else [])(100_001),
        cgt.impartial(lambda n: [n + 1] if n != 100_001 else [])(0),
        cgt.impartial(lambda n: [n - 1] if n != -100_001 else [])(0),
        cgt.impartial(lambda n, *, base=7: [n + 1] if n < base**6 else [])(0),
    ],
)
def test_deep_games_are_still_solved(position):
    assert cgt.solve(position).result == "win"


def test_escape_characters_stay_text():
    def rule(n):
        return {"\x1b[2Jtake": n - 1} if n else {}

    @dataclass(frozen=True)
    class Loud(Again):
        players = ("\x1b[31mA", "\x9bB")

        def __str__(self):
            return "\x1b]0;title\x07"

    rule.__name__ = "\x1b[31mred"
    game = cgt.impartial(rule)
    shown = [game, game(3), cgt.table(game, 3), cgt.conjecture(cgt.table(game, 24))]
    for position in (game(3), Loud(9)):
        solution = cgt.solve(position)
        with pytest.raises(cgt.IllegalMove) as error:
            position.play("nonsense")
        shown += [solution, solution.explain(), error.value, cgt.Match(position)]
        shown += [cgt.review(position, position.moves()[:1]), cgt.draw(position)]
        shown += [cgt.check_strategy(position, lambda _: None), cgt.same_game(position, position)]
    for thing in shown:
        assert not set(f"{thing} {thing!r}") & set("\x1b\x9b\x07"), type(thing)
