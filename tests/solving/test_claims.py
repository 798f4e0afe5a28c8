"""A user's claims are audited where they are used, and named in the answer."""

from dataclasses import dataclass, field

import pytest

import cgt
from cgt.rulesets import answers


@pytest.fixture(params=["python", "engine"])
def either_way(request, monkeypatch):
    """Small boards are solved in Python, unless they are made to look large."""
    if request.param == "engine":
        monkeypatch.setattr(answers, "_SMALL", -1)


def clobber(at):
    for stone in cgt.each(at.mine):
        for target in cgt.each(at.beside(stone) & at.theirs):
            yield at.moved(stone, target)


def five_in_a_row(at):
    for down, right in ((0, 1), (1, 0), (1, 1), (1, -1)):
        line = at.theirs
        for _ in range(4):
            line = at.step(line, down, right) & at.theirs
        if line:
            return
    for cell in cgt.each(at.empty):
        yield at.placed(cell)


def twelve_stones_each(at):
    if at.mine.bit_count() < 12:
        for cell in cgt.each(at.empty & ~at.beside(at.theirs)):
            yield at.placed(cell)


def leftmost_once_crowded(at):
    cells = at.empty & -at.empty if at.mine.bit_count() >= 15 else at.empty
    for cell in cgt.each(cells):
        yield at.placed(cell)


def slide(at):
    for stone in cgt.each(at.mine):
        for target in cgt.each(at.beside(stone) & at.empty):
            yield at.moved(stone, target)


@pytest.mark.parametrize(
    ("rule", "claims", "board"),
    [
        (five_in_a_row, {"symmetry": "all", "parts": "around"}, "xxxx.#."),
        (five_in_a_row, {"parts": "around"}, "x.x..#..|########|o..#...."),
        (twelve_stones_each, {"symmetry": "all", "parts": "beside"}, "xxxxxxxxxxx.#.##o.."),
        (twelve_stones_each, {"parts": "beside"}, "xxxxxxxx...#...##o.."),
        (leftmost_once_crowded, {"symmetry": "flips"}, "xxxxxxxxxxxxx....."),
    ],
)
def test_a_claim_that_is_false_only_on_a_later_board(rule, claims, board):
    game = cgt.board_game(**claims)(rule)
    assert cgt.solve(game("x.")).result == "win"
    with pytest.raises(cgt.RulesError, match="but that is false"):
        cgt.solve(game(board))


def test_the_search_is_a_second_opinion():
    start = cgt.board_game(symmetry="all", parts="around")(five_in_a_row)("xxxx.#.")
    solution = cgt.solve(start, method="search")
    assert (solution.result, solution.best_moves, solution.assumes) == ("win", ["e1"], None)


def test_what_the_search_relied_on_is_sampled(either_way, monkeypatch):
    """With no test before the search, only the sample can show the claim to be false."""
    monkeypatch.setattr("cgt.rulesets.positions.check_start", lambda *_: None)
    game = cgt.board_game(symmetry="flips")(leftmost_once_crowded)
    with pytest.raises(cgt.RulesError, match="but that is false"):
        cgt.solve(game("xxxxxxxxxxxxxx......"))


def cram_but_on_seventeen_cells(at):
    if at.cells.bit_count() != 17:
        for cell in cgt.each(at.empty):
            for other in cgt.each(at.beside(cell) & at.empty):
                yield at.blocked(cell | other)


def test_a_short_compiled_search_is_repeated_without_the_claims(monkeypatch):
    monkeypatch.setattr(answers, "_SMALL", -1)
    for test in ("check_start", "check_use"):
        monkeypatch.setattr(f"cgt.rulesets.positions.{test}", lambda *_: None)
    game = cgt.board_game(impartial=True, parts="beside")(cram_but_on_seventeen_cells)
    with pytest.raises(cgt.RulesError, match="another set of winning moves"):
        cgt.solve(game("..##.......#.|......#......"))


def test_an_answer_names_its_claims(either_way):
    start = cgt.board_game(symmetry="all", parts="beside")(clobber)("xoxo|oxox")
    solution = cgt.solve(start)
    assert solution.to_dict()["assumes"] == ["symmetry", "parts"]
    assert "assumes the game's own claims of symmetry and parts" in str(solution)
    assert cgt.solve(cgt.Nim(1) - start, ask="result").assumes == ["symmetry", "parts"]
    assert cgt.solve(cgt.impartial_version(start)).assumes == ["symmetry", "parts"]
    for sure in (cgt.Clobber("xoxo|oxox"), cgt.board_game(clobber)("xoxo|oxox")):
        assert cgt.solve(sure).result == solution.result
        assert cgt.solve(sure).assumes is None


def test_claims_that_only_an_option_makes_are_named_even_from_a_cache():
    game = cgt.board_game(impartial=True, symmetry="all")(clobber)

    @cgt.impartial
    def choose(n):
        return [game("xo" * k) for k in range(1, n)]

    cache = cgt.Cache()
    for _ in range(2):
        assert cgt.solve(choose(3), cache=cache).assumes == ["symmetry"]
    assert cgt.solve(choose(3), cache=cache, method="search").assumes is None
    assert cgt.solve(cgt.Nim(2) + cgt.Chomp(2, 2), cache=cache).assumes is None


GAP = 1


def pair(at):
    for cell in cgt.each(at.empty):
        if other := at.step(cell, 0, GAP) & at.empty:
            yield at.blocked(cell | other)


def test_a_changed_constant_is_audited_afresh(monkeypatch):
    game = cgt.board_game(impartial=True, parts="beside", strip=True)(pair)
    assert cgt.solve(game(1, 6)).grundy == 3
    monkeypatch.setitem(globals(), "GAP", 2)
    with pytest.raises(cgt.RulesError, match="but that is false"):
        cgt.solve(game(1, 6))


def targets(at, stone):
    return at.beside(stone) & at.theirs


def captures(at):
    for stone in cgt.each(at.mine):
        for target in cgt.each(targets(at, stone)):
            yield at.moved(stone, target)


def test_what_was_inferred_follows_a_redefined_helper(monkeypatch):
    def over_a_gap(at, stone):
        return at.beside(stone | (at.beside(stone) & at.empty)) & at.theirs

    game = cgt.board_game(symmetry="all", parts="beside")(captures)
    assert cgt.solve(game("x.o")).result == "loss"
    monkeypatch.setitem(globals(), "targets", over_a_gap)
    assert cgt.solve(game("x.o")).result == "win"


@dataclass(frozen=True)
class TwoHeaps(cgt.ImpartialGame):
    """Take one or two from the first heap, or any number from the second."""

    a: int
    b: int

    def options(self):
        for take in range(1, min(self.a, 2) + 1):
            yield f"a{take}", type(self)(self.a - take, self.b)
        for take in range(1, self.b + 1):
            yield f"b{take}", type(self)(self.a, self.b - take)


class Unordered(TwoHeaps):
    def key(self):
        return tuple(sorted((self.a, self.b)))


class Apart(TwoHeaps):
    def components(self):
        return [Apart(self.a, 0), Apart(0, self.b)] if self.a and self.b else [self]


class Halved(TwoHeaps):
    def components(self):
        return [Halved(3, self.b), Halved(self.a - 3, 0)] if self.a > 4 else [self]

    def options(self):
        yield from super().options()
        if self.a == 6:
            yield "all", Halved(0, self.b)


@pytest.mark.parametrize("game", [Unordered, Halved])
@pytest.mark.parametrize(
    "question", [{}, {"ask": "result"}, {"misere": True}, {"ask": "length"}], ids=str
)
def test_a_false_claim_of_a_class_gives_no_wrong_answer(game, question):
    refused = 0
    for a in range(9):
        for b in range(5):
            right = cgt.solve(game(a, b), method="search", **question)
            try:
                found = cgt.solve(game(a, b), **question)
            except cgt.RulesError as error:
                assert "is false" in str(error)
                refused += 1
            else:
                for name in ("result", "best_moves", "grundy", "length"):
                    assert getattr(found, name) == getattr(right, name)
    assert refused


def test_true_claims_of_a_class_pass():
    assert cgt.solve(Apart(7, 4)).assumes == ["components"]
    assert cgt.solve(Apart(7, 4), misere=True, ask="result,value").assumes == ["components"]
    assert cgt.table(Apart, 6, 6).values[5][3] == (5 % 3) ^ 3
    assert cgt.table(Apart, 3, 3).to_dict()["assumes"] == ["components"]
    assert cgt.genus(Apart(4, 2)) == cgt.genus(TwoHeaps(4, 2))


def test_a_false_key_leaves_nothing_in_a_cache():
    cache = cgt.Cache()
    with pytest.raises(cgt.RulesError, match=r"key\(\) is false.*same key as"):
        cgt.solve(Unordered(5, 5), cache=cache)
    assert len(cache) == 0
    for ask in (cgt.genus, lambda game: cgt.equal(game, cgt.Nim(3))):
        with pytest.raises(cgt.RulesError, match="is false"):
            ask(Unordered(5, 5))


@dataclass(frozen=True)
class Take(cgt.PartizanGame):
    a: int
    b: int
    turn: int = 0

    def options_for(self, side):
        if side == 0 and self.a:
            yield "a", Take(self.a - 1, self.b, 1)
        if self.b:
            yield "b", Take(self.a, self.b - 1, 1 - side)

    def key(self):
        return self.a + self.b


@dataclass(frozen=True)
class Race(cgt.GoalGame):
    a: int
    b: int
    turn: int = 0

    def options(self):
        yield from ((f"a{k}", Race(self.a + k, self.b, 1 - self.turn)) for k in (1, 2))
        yield "b", Race(self.a, self.b + 1, 1 - self.turn)

    def winner(self):
        return 1 - self.turn if self.a >= 7 or self.b >= 3 else None

    def key(self):
        return self.a + self.b


@dataclass(frozen=True)
class Coins(cgt.ScoringGame):
    row: tuple
    points: tuple = (0, 0)
    turn: int = 0

    def options(self):
        for end in {0, len(self.row) - 1} if self.row else ():
            points = list(self.points)
            points[self.turn] += self.row[end]
            yield end, type(self)(self.row[:end] + self.row[end + 1 :], (*points,), 1 - self.turn)

    def score(self):
        return self.points

    def key(self):
        return min(self.row, self.row[::-1])


class SortedCoins(Coins):
    def key(self):
        return tuple(sorted(self.row))


@dataclass(frozen=True)
class Ring(cgt.ImpartialGame, loopy=True):
    n: int

    def options(self):
        yield from ((k, Ring(k)) for k in {0: [], 1: [0], 2: [3], 3: [2], 4: [1, 2, 3]}[self.n])

    def key(self):
        return self.n % 2 if self.n in (1, 3) else self.n


@pytest.mark.parametrize(
    "start", [Take(2, 2), Race(0, 0), SortedCoins((9, 1, 1, 9, 1, 1)), Ring(4)], ids=repr
)
def test_a_false_key_in_each_kind_of_game(start):
    with pytest.raises(cgt.RulesError, match=r"key\(\) is false"):
        cgt.solve(start)
    assert cgt.solve(start, method="search").certainty == "proved"


def test_a_key_need_only_keep_the_answer():
    assert cgt.solve(Coins((2, 9, 1, 1))).margin == 7
    assert cgt.solve(Coins((2, 9, 1, 1))).assumes == ["key"]


def test_the_search_tells_apart_what_only_the_key_does():
    @dataclass(frozen=True)
    class Heap(cgt.ImpartialGame):
        n: int = field(compare=False)

        def options(self):
            yield from ((k, Heap(k)) for k in range(self.n))

        def key(self):
            return self.n

    assert cgt.solve(Heap(5), method="search").grundy == 5


@cgt.impartial
def ring(n):
    return [(n + 1) % 5]


@cgt.partizan
def shuffle(n):
    return [1 - n], [1 - n]


@pytest.mark.parametrize(
    "position", [ring(1) + ring(1), shuffle(0) - shuffle(0), ring(1) + ring(1) + cgt.value("^")]
)
def test_a_game_with_a_cycle_is_not_cancelled(position):
    with pytest.raises(cgt.RulesError, match=r"(?s)has a cycle.*loopy=True"):
        cgt.solve(position, ask="result")


def test_a_game_with_a_cycle_is_not_equal_to_itself_unseen():
    with pytest.raises(cgt.RulesError, match="has a cycle"):
        cgt.equal(shuffle(0), shuffle(0))


@pytest.mark.parametrize("ask", [None, "result"])
def test_boards_with_cycles_are_not_cancelled(either_way, ask):
    game = cgt.board_game(symmetry="all", parts="beside")(slide)
    with pytest.raises(cgt.RulesError, match=r"(?s)has a cycle.*loopy=True"):
        cgt.solve(game("x..#o..|...#..."), ask=ask)
