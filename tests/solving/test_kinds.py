"""A new kind of game needs nothing but its own module: this one."""

from dataclasses import dataclass

import pytest

import cgt
from cgt.base.errors import Declined
from cgt.kinds import Kind
from cgt.model.task import LOSS, WIN
from cgt.solving import methods


class ParityKind(Kind):
    """When the moves run out, whoever holds an even number of counters has won."""

    name, plural = "parity", "Parity games"
    has_misere = False

    def ending(self, position):
        return LOSS if position.held[position.turn] % 2 else WIN

    def reason(self, solution):
        return "count what each player holds."


KIND = ParityKind()


@dataclass(frozen=True)
class EvenWins(cgt.Game):
    """Take one to three counters. Whoever ends with an even number wins."""

    _kind_ = __name__

    heap: int
    held: tuple = (0, 0)
    turn: int = 0

    def options(self):
        for take in range(1, min(3, self.heap) + 1):
            held = [n + take * (player == self.turn) for player, n in enumerate(self.held)]
            yield take, EvenWins(self.heap - take, (held[0] % 2, held[1] % 2), 1 - self.turn)


def wins(heap, mine):
    if not heap:
        return mine % 2 == 0
    return any(not wins(heap - k, (1 + heap + mine) % 2) for k in range(1, min(3, heap) + 1))


def test_it_is_solved_and_explained():
    for heap in range(1, 14, 2):
        solution = cgt.solve(EvenWins(heap))
        assert (solution.result == "win") == wins(heap, 0)
        assert "Why: count what each player holds." in str(solution)
    with pytest.raises(cgt.InputError, match="Parity games have no misère play"):
        cgt.solve(EvenWins(3), misere=True)


def test_it_is_played_saved_printed_and_certified(tmp_path):
    start = EvenWins(11)
    match = cgt.Match(EvenWins(3), [2, 1])
    assert match.winner == 0
    match.save(tmp_path / "match.json")
    assert cgt.Match.load(tmp_path / "match.json", start=EvenWins(3)).moves == [2, 1]
    assert [verdict.mistake for verdict in cgt.review(EvenWins(3), [3]).moves] == [True]
    assert cgt.worksheet(start).puzzles
    assert cgt.table(EvenWins, 6).kind == "result"
    cgt.prove(start, tmp_path / "proof.jsonl")
    assert cgt.check(tmp_path / "proof.jsonl", start=start).result == cgt.solve(start).result


def test_a_game_of_no_kind_is_refused():
    class Bare(cgt.Game):
        def options(self):
            return ()

    with pytest.raises(cgt.RulesError, match="Bare must be a subclass of one kind"):
        cgt.solve(Bare())


def test_a_method_that_declines_is_not_named(monkeypatch):
    def give_up(position, task):
        task.using("magic")
        raise Declined("Not today.")

    first = methods.Method(lambda position, task: True, give_up)
    monkeypatch.setattr(methods, "METHODS", (first, *methods.METHODS))
    assert cgt.solve(cgt.Pompoms(9, 10)).method == "formula"
