"""Stored certificates still check, false ones are refused, and none rests on a user's claims."""

import contextlib
import json
import re
from dataclasses import dataclass
from pathlib import Path

import pytest

import cgt
from cgt.playing.position_data import from_data

DOCS = Path(__file__).parent.parent.parent / "docs"
RELEASED = sorted((Path(__file__).parent / "stored").glob("af159cb-*.jsonl"))
REFUSED = re.findall(
    r"\]\((refused/.*?)\) \| (\d+) ", (DOCS / "certificates.md").read_text("utf-8")
)


def header(file):
    return json.loads(file.read_text("utf-8").splitlines()[0])


def searched(position, misere=False):
    return cgt.solve(position, ask="result", method="search", misere=misere).result


@pytest.mark.parametrize("file", RELEASED, ids=lambda file: file.stem)
def test_a_released_certificate_still_checks(file):
    assert cgt.check(file).result == header(file)["result"]


def test_the_released_certificates_use_every_kind_of_inference():
    kinds = {header(file)["inferences"] for file in RELEASED}
    assert kinds == {"plays", "bounds", "placement", "carriers"}


def test_the_manual_lists_every_refused_file():
    assert {DOCS / name for name, _ in REFUSED} == {*(DOCS / "refused").iterdir()}


@pytest.mark.parametrize(("name", "line"), REFUSED)
def test_a_false_result_is_refused_at_the_line_that_the_manual_gives(name, line, cli):
    stated = header(DOCS / name)
    assert searched(from_data(stated["start"]), stated.get("misere", False)) != stated["result"]
    ran = cli("check --json", DOCS / name)
    assert (ran.status, ran.json["holds"], ran.json["line"]) == (1, False, int(line))


@dataclass(frozen=True)
class Take(cgt.ImpartialGame):
    n: int

    def options(self):
        return [(k, type(self)(self.n - k)) for k in (1, 2) if k <= self.n]


class FalseKey(Take):
    def key(self):
        return min(self.n, 2)


class FalseComponents(Take):
    def components(self):
        return [Take(1)] * self.n


def result_if_proved(position, file):
    """What `prove` states, which `check` must confirm; None if it refuses."""
    with contextlib.suppress(cgt.RulesError):
        result = cgt.prove(position, file).result
        assert cgt.check(file, position).result == result
        return result
    return None


@pytest.mark.parametrize("game", [FalseKey, FalseComponents])
def test_a_false_claim_never_gives_a_false_statement(game, tmp_path):
    for a in range(7):
        for b in range(5):
            truth = "loss" if a % 3 == b % 3 else "win"
            position = game(a) + game(b) if b else game(a)
            assert result_if_proved(position, tmp_path / "proof") in (truth, None)


def dominoes(at):
    for cell in cgt.each(at.empty):
        if other := at.step(cell, at.side, 1 - at.side) & at.empty:
            yield at.placed(cell | other)


def beside_own(at):
    """A piece may be placed only while its owner has fewer than two, anywhere on the board."""
    if at.mine.bit_count() < 2:
        for cell in cgt.each(at.empty):
            yield at.placed(cell)


@pytest.mark.parametrize(
    ("rule", "claim", "boards"),
    [
        (dominoes, {"symmetry": "all"}, ["..|#.", "...|...", "..|..|..", "...|.#.", "..#|..."]),
        (beside_own, {"parts": "beside"}, [".#.#.", "..#..#.", "x#.#.#.", "xx#.#o"]),
    ],
)
def test_false_claims_of_a_board_game(rule, claim, boards, tmp_path):
    honest, careless = cgt.board_game(rule), cgt.board_game(rule, **claim)
    file = tmp_path / "proof"
    for board in boards:
        truth = searched(honest(board))
        assert result_if_proved(careless(board), file) in (truth, None)
        cgt.prove(honest(board), file)
        assert cgt.check(file, careless(board)).result == truth


def test_the_checker_calls_no_key_and_no_components(tmp_path, monkeypatch):
    position = Take(7) + Take(5)
    cgt.prove(position, tmp_path / "proof")
    for hook in ("key", "components"):
        monkeypatch.setattr(Take, hook, lambda self: pytest.fail("A claim was used."))
    assert cgt.check(tmp_path / "proof", position).result == "win"


@pytest.mark.parametrize("kind", [cgt.impartial, cgt.partizan])
def test_a_pair_with_a_cycle_is_not_cancelled(kind, tmp_path):
    circle = kind(lambda n: [1 - n] if kind is cgt.impartial else ([1 - n], [1 - n]))
    with pytest.raises(cgt.RulesError, match="cycle"):
        cgt.prove(circle(0) - circle(0), tmp_path / "proof")
    assert not (tmp_path / "proof").exists()
