"""The command as a whole process, in the surroundings that people run it in."""

import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

COMMAND = [sys.executable, "-m", "cgt"]
posix = pytest.mark.skipif(os.name != "posix", reason="uses POSIX signals and pipes")


def python(code, **env):
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, env=os.environ | env)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout.decode().replace(os.linesep, "\n")


def test_a_small_question_imports_nothing_heavy():
    loaded = python(
        "import sys; from cgt.cli.main import main; main(['solve', 'pompoms', '9', '10']);"
        "print(*sys.modules)"
    ).split()
    heavy = {"numpy", "numba", "sympy", "scipy", "networkx", "shapely", "matplotlib"}
    assert heavy & set(loaded) == set()


def test_each_layer_imports_only_from_those_below():
    linter = "from importlinter.cli import lint_imports as lint; exit(lint(no_cache=True))"
    root = Path(__file__).parent.parent
    done = subprocess.run([sys.executable, "-c", linter], cwd=root, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


def test_no_pattern_repeats_a_group_possessively():
    """Python 3.11.2, which Debian 12 has, gets that wrong. Write `(?>(?:...)*)`."""
    sources = sorted((Path(__file__).parents[1] / "cgt").rglob("*.py"))
    possessive = re.compile(r"(?<!\\)\)(?:[*+?]|\{+[0-9,]+\}+)\+")
    assert sources
    assert [path.name for path in sources if possessive.search(path.read_text("utf-8"))] == []


def test_classroom_games_solve_without_numba():
    code = """
import json, sys
sys.modules["numba"] = None
import cgt
games = [cgt.Queen(), cgt.Col(), cgt.Snort(), cgt.Hex(3), cgt.Pipelayer(), cgt.DotsAndBoxes(2, 2)]
ships = cgt.solve(cgt.Battleship(size=4, fleet=[2])).layouts
print(json.dumps([cgt.solve(game).result for game in games] + [ships]))
"""
    assert json.loads(python(code)) == ["loss", "win", "win", "win", "win", "win", 24]


def test_an_ascii_terminal(tmp_path):
    (path := tmp_path / "map.csv").write_text("Côte d'Ivoire,Ghana\n", encoding="utf-8")
    env = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = subprocess.run([*COMMAND, "solve", "snort", path], capture_output=True, env=env)
    assert (done.returncode, done.stderr) == (0, b"")
    assert "Ghana" in done.stdout.decode("ascii")


@posix
def test_output_to_a_reader_that_stops_early():
    line = [*COMMAND, "table", "pompoms", "300", "300", "--json"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.read(10)
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@posix
def test_ctrl_c_ends_the_command_with_status_130():
    code = (
        "import sys, cgt.cli.solve; from cgt.cli.main import run;"
        "solve = cgt.cli.solve.solve;"
        "cgt.cli.solve.solve = lambda *a, **k: print(flush=True) or solve(*a, **k); run()"
    )
    line = [sys.executable, "-c", code, "solve", "factor-multiple", "300", "--method", "search"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert (process.stderr.read(), process.wait()) == (b"Interrupted.\n", 130)


def test_kernels_work_where_nothing_can_be_written(tmp_path):
    (blocked := tmp_path / "a file").touch()
    code = "import cgt; print(cgt.table(cgt.Queen, 800, 800)[7, 7])"
    assert python(code, CGT_CACHE_DIR=str(blocked / "cache")) == "5\n"


def test_two_processes_compile_at_once(tmp_path):
    line = [sys.executable, "-c", "import cgt; print(cgt.table(cgt.Queen, 800, 800)[7, 7])"]
    env = os.environ | {"CGT_CACHE_DIR": str(tmp_path)}
    both = [subprocess.Popen(line, env=env, stdout=subprocess.PIPE) for _ in range(2)]
    assert [process.communicate()[0].strip() for process in both] == [b"5", b"5"]
    assert list(tmp_path.rglob("*.kernel"))


def test_a_memory_limit_gives_unknown():
    code = (
        "import cgt; deep = cgt.impartial(lambda n: [n - 1] if n else []);"
        "s = cgt.solve(deep(10**12), memory_limit=30); print(s.result, s.stopped)"
    )
    assert python(code) == "unknown memory\n"
