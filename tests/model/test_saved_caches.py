"""A saved cache answers for the rules that filled it, and for no others."""

import enum
import json
import subprocess
import sys
from dataclasses import dataclass
from typing import NamedTuple

import pytest

import cgt

SOURCE = """
import cgt, functools
TAKES = [1, 3, 4]
class Limits:
    least = 0
@functools.cache
def fits(n):
    return n >= Limits.least
def make(extra=0):
    @cgt.impartial
    def game(n, *, step=1):
        return [n - k * step for k in TAKES if fits(n - k * step - extra)]
    return game
game = make(0)
"""


def defined(source):
    names = {"__name__": "lesson"}
    exec(source, names)
    return names


@pytest.fixture
def saved(tmp_path):
    cache = cgt.Cache()
    cgt.solve(defined(SOURCE)["game"](40), cache=cache)
    assert cache.save(tmp_path / "cache.json") == 41
    return tmp_path / "cache.json"


def test_the_same_rule_is_not_searched_again(saved):
    cache, game = cgt.Cache.load(saved), defined("# a note\n" + SOURCE)["game"]
    assert cgt.solve(game(5), cache=cache).grundy == 3
    assert len(cache) == 41


def test_another_process_takes_up_the_entries(saved):
    script = f"{SOURCE}\nc = cgt.Cache.load({str(saved)!r}); cgt.solve(game(5), cache=c); print(c)"
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert ran.stdout == "<Cache of 41 entries>\n"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("1, 3, 4", "1, 2, 4"),
        ("least = 0", "least = 1"),
        ("n >= L", "n > L"),
        ("make(0)", "make(1)"),
        ("step=1", "step=2"),
        ("[n - k * step for", "[max(n - k * step - 1, 0) for"),
    ],
)
def test_a_changed_rule_gets_no_saved_answer(saved, old, new):
    cache, game = cgt.Cache.load(saved), defined(SOURCE.replace(old, new))["game"]
    found = [cgt.solve(game(n), cache=cache).grundy for n in range(20)]
    assert found == [cgt.solve(game(n)).grundy for n in range(20)]
    assert len(cache) == 41 + 20


def test_a_rule_that_changes_while_the_cache_is_open(saved):
    cache, names = cgt.Cache.load(saved), defined(SOURCE)
    assert cgt.solve(names["game"](2), cache=cache).grundy == 0
    names["TAKES"].append(2)
    assert cgt.solve(names["game"](2), cache=cache).grundy == 2
    names["TAKES"].pop()
    cache.save(saved)
    assert cgt.solve(names["game"](2), cache=cgt.Cache.load(saved)).grundy == 0


class Mood(enum.Enum):
    CALM = 1


class Cell(NamedTuple):
    n: int
    mood: Mood


@dataclass(frozen=True)
class Row(cgt.PartizanGame):
    cells: frozenset
    turn: int = 0

    def options_for(self, side):
        for cell in self.cells:
            if cell.n % 3 != side:
                yield cell.n, Row(frozenset(c for c in self.cells if abs(c.n - cell.n) > side))


@pytest.mark.parametrize("choices", [{}, {"ask": "result"}, {"misere": True, "method": "search"}])
@pytest.mark.parametrize(
    "position",
    [
        Row(frozenset(Cell(n, Mood.CALM) for n in range(6))),
        cgt.partizan(lambda n: ([n - 1] if n else [], [n - 2] if n > 1 else []))(9),
        cgt.Sim().play("1-2", "1-3", "2-4"),
        cgt.Chomp(3, 3) + cgt.GotIt(7, 2),
    ],
)
def test_every_kind_of_entry_comes_back(position, choices, tmp_path):
    cache, file = cgt.Cache(), tmp_path / "cache.json"
    first = cgt.solve(position, cache=cache, **choices)
    count = cache.save(file)
    loaded = cgt.Cache.load(file)
    assert cgt.solve(position, cache=loaded, **choices).to_dict() == first.to_dict()
    assert 0 < count <= loaded.save(file) <= count + 2  # entries not taken up would count twice


def test_files_that_are_not_whole_caches_are_refused(saved):
    text = saved.read_text()
    newer = json.dumps({**json.loads(text), "version": 3})
    for wrong in (text[:-9], text.replace("[5,3]", "[5,0]"), "[]", "{}", newer):
        saved.write_text(wrong)
        with pytest.raises(cgt.FileError, match=r"damaged|newer"):
            cgt.Cache.load(saved)
    saved.write_text(json.dumps(json.loads(text), indent=1), "utf-16")
    assert len(cgt.Cache.load(saved)) == 41
