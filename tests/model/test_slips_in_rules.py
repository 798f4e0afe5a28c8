"""A slip in a rule gets a message that says what is right, and numbers get no false picture."""

import io
from dataclasses import dataclass

import pytest

import cgt

ONE_NUMBER = """
from dataclasses import dataclass
import cgt

@dataclass(frozen=True)
class Take(cgt.ScoringGame):
    n: int = 3
    turn: int = 0
    def options(self):
        return [(1, Take(self.n - 1, 1 - self.turn))] if self.n else []
    def score(self):
        return {score}
"""


@pytest.mark.parametrize("score", ["self.n", "None", "(1, 2, 3)", "(0.5, 1)", "(self.n,)"])
@pytest.mark.parametrize(
    "command",
    [
        "play {} --opponent human",
        "play {}",
        "solve {}",
        "review {} --moves 1",
        "prove {} --out proof.jsonl",
        "worksheet {} --out sheet.html",
    ],
)
def test_a_score_that_is_not_two_whole_numbers(command, score, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.stdin", io.StringIO("1\nquit\n"))
    (tmp_path / "take.py").write_text(ONE_NUMBER.format(score=score))
    ran = cli(command.format("take.py"))
    assert ran.status == 2
    assert "It must be two whole numbers" in " ".join(ran.err.split())


def wrapped(n):
    return [(n - 1,)] if n else []


WRAPPED = {
    "number": cgt.impartial(wrapped)(5),
    "named": cgt.impartial(lambda n: {"down": (n - 1,)} if n else {})(5),
    "later": cgt.impartial(lambda n: [n - 1] if n > 2 else wrapped(n))(5),
    "text": cgt.impartial(lambda row: [(row[1:],)] if row else [])("abc"),
    "tuple": cgt.impartial(lambda row: [(row[1:],)] if row else [])((1, 2, 3)),
    "set": cgt.impartial(lambda left: [(left - {x},) for x in left])(frozenset({1, 2})),
    "loopy": cgt.impartial(loopy=True)(wrapped)(5),
    "partizan": cgt.partizan(lambda n: (wrapped(n), wrapped(n)))(5),
    "scoring": cgt.scoring(lambda n: [(1, (n - 1,))] if n else [])(5),
}


@pytest.mark.parametrize("name", WRAPPED)
@pytest.mark.parametrize("options", [{}, {"ask": "result"}, {"method": "search"}], ids=str)
def test_a_rule_of_one_argument_that_lists_tuples_of_one(name, options):
    with pytest.raises(cgt.RulesError, match=r"a tuple of one.*without the brackets"):
        cgt.solve(WRAPPED[name], **options)


def test_a_row_may_still_shrink_to_a_tuple_of_one():
    shorten = cgt.impartial(lambda row: [row[1:]] if row else [])
    assert cgt.solve(shorten((1, 2, 3))).result == "win"


@dataclass(frozen=True)
class Noughts(cgt.GoalGame):
    cells: tuple = (0,) * 9
    turn: int = 0

    def options(self):
        return ((i, Noughts(marked(self.cells, i), 1 - self.turn)) for i in empty(self.cells))

    def winner(self):
        return None


def empty(cells):
    return [i for i, mark in enumerate(cells) if not mark]


def marked(cells, i):
    return (*cells[:i], 1, *cells[i + 1 :])


def is_drawn_as_heaps(position):
    return "Heaps" in (position._repr_svg_() or "")


@pytest.mark.parametrize(
    "start",
    [
        Noughts(),
        cgt.impartial(lambda cells: [marked(cells, i) for i in empty(cells)])((0,) * 6),
        cgt.impartial(lambda s: [s ^ (3 << i) for i in range(8) if (s >> i) & 3 == 3])(127),
        cgt.impartial(lambda s: [s | (1 << i) for i in range(9) if not (s >> i) & 1])(0),
    ],
    ids=["goal", "marks", "bits cleared", "bits set"],
)
def test_codes_are_not_drawn_as_heaps(start):
    position = start
    while not position.is_over:
        assert not is_drawn_as_heaps(position)
        position = position.play(position.moves()[0])
    assert not is_drawn_as_heaps(position)


@pytest.mark.parametrize(
    "takes",
    [(1,), (1, 2, 3), (1, 4, 9, 16), (1, 2, 4, 8, 16, 32, 64, 128), (2, 5, 7), range(1, 99)],
)
def test_counts_are_drawn_as_heaps(takes):
    game = cgt.impartial(lambda n: [n - k for k in takes if k <= n])
    assert all(
        is_drawn_as_heaps(game(n)) for n in (0, 1, 7, 15, 21, 31, 63, 64, 100, 127, 128, 255)
    )
