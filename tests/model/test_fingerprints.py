"""However a rule is changed, a cache in memory gives the new answer."""

import subprocess
import sys
import types

import pytest

import cgt
from cgt.model.fingerprints import fingerprint, reading

RULE = """
import cgt
@cgt.impartial
def game(n):
    return [n - k for k in range(1, most() + 1) if k <= n]
"""
# Each defines `most()` as 3, and then makes it 2.
SEEN = {
    "constant": ("M = 3\ndef most(): return M", "M = 2"),
    "helper": ("def most(): return 3", "def most(): return 2"),
    "code": ("def most(): return 3", "most.__code__ = (lambda: 2).__code__"),
    "list": ("M = [3]\ndef most(): return M[0]", "M[0] = 2"),
    "long list": ("M = [3] * 99\ndef most(): return M[50]", "M[50] = 2"),
    "long set": ("M = set(range(-99, 4))\ndef most(): return max(M)", "M.remove(3)"),
    "long dict": ("M = dict.fromkeys(range(99), 3)\ndef most(): return M[7]", "M[7] = 2"),
    "nested": ("M = {'a': ([3],)}\ndef most(): return M['a'][0][0]", "M['a'][0][0] = 2"),
    "deque": ("import collections as c\nM = c.deque([3])\nmost = lambda: M[0]", "M[0] = 2"),
    "array": ("import numpy\nM = numpy.full(9999, 3)\nmost = lambda: int(M[5000])", "M[5000] = 2"),
    "graph": ("import networkx as x\nG = x.path_graph(3)\nmost = G.order", "G.remove_node(0)"),
    "module": ("import helper\ndef most(): return helper.M", "helper.M = 2"),
    "getattr": ("import helper\ndef most(): return getattr(helper, 'M')", "helper.M = 2"),
    "import": ("def most():\n import helper\n return helper.M", "import helper; helper.M = 2"),
    "from": ("def most():\n from helper import M\n return M", "import helper; helper.M = 2"),
    "class": ("class A: M = 3\nclass B(A): pass\ndef most(): return B.M", "A.M = 2"),
    "object": ("class A: pass\na = A(); a.m = 3\ndef most(): return a.m", "a.m = 2"),
    "slots": ("class A: __slots__ = 'm'\na = A(); a.m = 3\nmost = lambda: a.m", "a.m = 2"),
    "namespace": ("import types\na = types.SimpleNamespace(m=3)\nmost = lambda: a.m", "a.m = 2"),
    "options": ("import argparse\na = argparse.Namespace(m=3)\nmost = lambda: a.m", "a.m = 2"),
    "property": ("M = 3\nclass A: m = property(lambda _: M)\nmost = lambda: A().m", "M = 2"),
    "attribute": ("def most(): return most.m\nmost.m = 3", "most.m = 2"),
    "board game": (
        "import cgt\nB = cgt.board_game(lambda at: [])\nB.m = 3\nmost = lambda: B.m",
        "B.m = 2",
    ),
    "pattern": (
        "import re\nP = re.compile('aaa')\nmost = lambda: len(P.pattern)",
        "P = re.compile('aa')",
    ),
    "ufunc": ("import numpy\nM = 3\nmost = lambda: int(numpy.add(M, 0))", "M = 2"),
    "default": ("M = [3]\ndef most(*, m=M): return m[0]", "M[0] = 2"),
    "closure": ("most = (lambda m: lambda: m)(3)", "most.__closure__[0].cell_contents = 2"),
    "partial": ("import functools\nM = [3]\nmost = functools.partial(max, M)", "M[0] = 2"),
    "cache": (
        "import functools\nM = 3\n@functools.cache\ndef most(): return M",
        "M = 2; most.cache_clear()",
    ),
    "decorator": (
        "import functools\nclass D:\n def __init__(s, f): functools.update_wrapper(s, f); s.m = 3\n"
        " def __call__(s): return s.m\nmost = D(lambda: 0)",
        "most.m = 2",
    ),
    "environ": ("import os\nmost = lambda: int(os.environ['MOST'])", "os.environ['MOST'] = '2'"),
    "getenv": ("import os\nmost = lambda: int(os.getenv('MOST', '1'))", "os.environ['MOST'] = '2'"),
    "logs": ("M = 3\ndef most():\n open(FILE, 'a', encoding='ascii').close()\n return M", "M = 2"),
}
REWRITE = "import pathlib; pathlib.Path(FILE).write_text('2')"
UNSEEN = {
    "open": ("def most():\n with open(FILE) as f: return int(f.read())", REWRITE),
    "a choice": (
        "def most():\n with open(FILE, 'r' if FILE else 'w') as f: return int(*f)",
        REWRITE,
    ),
    "path": ("import pathlib\nP = pathlib.Path(FILE)\nmost = lambda: int(P.read_text())", REWRITE),
    "numpy": ("import numpy\nmost = lambda: int(numpy.loadtxt(FILE))", REWRITE),
    "inner numpy": ("def most():\n import numpy as np\n return int(np.loadtxt(FILE))", REWRITE),
    "computed name": (
        "import os\nT = 'T'\nmost = lambda: int(os.environ['MOS' + T])",
        "os.environ['MOST'] = '2'",
    ),
    "globals": ("M = 3\nmost = lambda: globals()['M']", "M = 2"),
    "eval": ("M = 3\nmost = lambda: eval('M')", "M = 2"),
    "modules": (
        "import sys\nmost = lambda: sys.modules['helper'].M",
        "import helper; helper.M = 2",
    ),
}


@pytest.fixture
def names(tmp_path, monkeypatch):
    helper = types.ModuleType("helper")
    helper.M = 3
    monkeypatch.setitem(sys.modules, "helper", helper)
    monkeypatch.setenv("MOST", "3")
    (tmp_path / "most.txt").write_text("3")
    return {"__name__": "lesson", "FILE": str(tmp_path / "most.txt")}


@pytest.mark.parametrize("way", SEEN | UNSEEN)
def test_a_change_is_noticed(way, names):
    definition, change = (SEEN | UNSEEN)[way]
    exec(definition + RULE, names)
    game, cache = names["game"], cgt.Cache()
    assert (fingerprint(game) is None) == (way in UNSEEN)
    assert cgt.solve(game(20), ask="value", cache=cache).grundy == 0
    kept = len(cache)
    cgt.solve(game(5), ask="value", cache=cache)
    assert len(cache) == kept == (0 if way in UNSEEN else 21)
    exec(change, names)
    assert cgt.compare(game(20), "*2", cache=cache) == "="
    assert cgt.solve(game(20), ask="value", cache=cache).grundy == 2


def test_a_saved_cache_holds_no_mixed_results(names, tmp_path):
    exec(SEEN["constant"][0] + RULE, names)
    game, cache = names["game"], cgt.Cache()
    cgt.solve(game(5), cache=cache)
    names["M"] = 2
    cgt.solve(game(20), cache=cache)
    names["M"] = 3
    cache.save(tmp_path / "c.json")
    for names["M"], result in (3, "loss"), (2, "win"):
        assert cgt.solve(game(20), cache=cgt.Cache.load(tmp_path / "c.json")).result == result


def test_saving_says_what_was_not_kept(names, tmp_path):
    exec(UNSEEN["open"][0] + RULE, names)
    cgt.solve(names["game"](5), cache=(cache := cgt.Cache()))
    with pytest.warns(UserWarning, match="depends on open"):
        assert cache.save(tmp_path / "c.json") == 0


def test_a_board_that_a_rule_reads_as_it_runs(names, tmp_path):
    (board := tmp_path / "map.csv").write_text("Ash,Birch\nBirch,Cedar\n")
    exec(f"most = lambda: len(cgt.board({str(board)!r}).names)" + RULE, names)
    assert cgt.solve(names["game"](8), cache=(cache := cgt.Cache())).grundy == 0
    board.write_text("Ash,Birch\n")
    assert cgt.solve(names["game"](8), cache=cache).grundy == 2


def test_a_board_that_a_memo_has_kept(names, tmp_path):
    (board := tmp_path / "map.csv").write_text("Ash,Birch\nBirch,Cedar\n")
    most = f"most = functools.cache(lambda: len(cgt.board({str(board)!r}).names))"
    exec(f"import functools\n{most}{RULE}\nmost()", names)
    assert "may remember of a file" in reading(names["game"]).unseen


def test_a_memo_from_before_a_change_is_not_trusted(names):
    exec(SEEN["cache"][0] + RULE, names)
    cgt.solve(names["game"](20), cache=(cache := cgt.Cache()))
    names["M"] = 2
    assert "most remembers" in reading(names["game"]).unseen
    cgt.solve(names["game"](20), cache=cache)
    names["most"].cache_clear()
    assert cgt.solve(names["game"](20), cache=cache).grundy == 2


def test_what_is_no_part_of_the_rule_does_not_count(names):
    source = "import helper\ncalls = []\ndef most():\n calls.append(1)\n return helper.M.real"
    exec(source + RULE, names)
    cgt.solve(names["game"](20), cache=(cache := cgt.Cache()))
    calls, names["real"], names["helper"].other = len(names["calls"]), 1, open
    cgt.solve(names["game"](20), cache=cache)
    assert len(names["calls"]) <= calls + 3


def test_a_function_in_a_position_is_a_part_of_the_rules():
    most = [3]
    game = cgt.impartial(lambda n, *, takes: [n - k for k in takes() if k <= n])
    position, cache = game(20, takes=lambda: range(1, most[0] + 1)), cgt.Cache()
    assert cgt.solve(position + cgt.Nim(0), cache=cache).result == "loss"
    most[0] = 2
    assert cgt.solve(position + cgt.Nim(0), cache=cache).result == "win"


def test_a_rule_that_was_only_reached_through_another():
    step = [1]
    inner = cgt.impartial(lambda n: [n - step[0]] if n >= step[0] else [])
    outer, cache = cgt.impartial(lambda n: [inner(n)]), cgt.Cache()
    cgt.solve(outer(2), cache=cache)
    step[0] = 2
    assert cgt.solve(inner(2), cache=cache).result == "win"


def test_it_is_the_same_in_every_process():
    source = "M = {str(k): {str(k), 'x'} for k in range(50)}, set(map(str, range(50)))\n"
    source += f"most = lambda: len(M){RULE}"
    source += "from cgt.model.fingerprints import fingerprint; print(fingerprint(game))"
    runs = [subprocess.check_output([sys.executable, "-c", source]).strip() for _ in range(2)]
    assert runs[0] == runs[1] != b"None"
