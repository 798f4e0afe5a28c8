"""The cached kernels of another package are used while they are current, and only then."""

import os
import subprocess
import sys

import pytest

from cgt.engine import kernel_cache

FILES = {
    "outside/__init__.py": "",
    "outside/sizes.py": "STEP = 1\n",
    "outside/helpers.py": """
from cgt.engine.jit import kernel
from .sizes import STEP

@kernel
def stepped(n):
    return n + STEP
""",
    "outside/solver/__init__.py": "",
    "outside/solver/kernels.py": """
from pathlib import Path
import neighbour
from cgt.engine.jit import kernel
from .. import helpers

OFFSET = int(Path("offset.txt").read_text())

@kernel
def answer(n):
    return helpers.stepped(n) + neighbour.scaled(n) + OFFSET
""",
    "neighbour.py": "import numba\nSCALE = 10\nscaled = numba.njit(lambda n: SCALE * n)\n",
    "offset.txt": "0",
}
ASK = """
from cgt.engine import runtime
built = runtime.load_if_built("outside.solver.kernels") is not None
from outside.solver.kernels import answer
print(answer(1), "cached" if answer.stats.cache_hits else "compiled", built)
"""


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.setenv("CGT_CACHE_DIR", str(tmp_path / "cache"))
    for name, text in FILES.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    return tmp_path


def python(code, folder):
    env = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
    command = [sys.executable, "-c", code]
    done = subprocess.run(command, capture_output=True, text=True, env=env, cwd=folder)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.split()


def edit(file, old, new):
    file.write_text(file.read_text().replace(old, new))


def test_a_kernel_follows_its_callees_and_constants(project):
    assert python(ASK, project) == ["12", "compiled", "False"]
    assert python(ASK, project) == ["12", "cached", "True"]
    edit(project / "outside/sizes.py", "1", "2")
    assert python(ASK, project) == ["13", "compiled", "False"]
    edit(project / "outside/helpers.py", "n + STEP", "n - STEP")
    assert python(ASK, project)[:2] == ["9", "compiled"]
    edit(project / "neighbour.py", "10", "20")
    assert python(ASK, project)[:2] == ["19", "compiled"]
    edit(project / "offset.txt", "0", "100")
    assert python(ASK, project)[:2] == ["119", "compiled"]


def test_clearing_up_keeps_current_kernels_even_if_they_cannot_be_imported(project):
    python(ASK, project)
    assert kernel_cache.remove_stale() == []
    assert python(ASK, project)[1] == "cached"
    edit(project / "outside/solver/kernels.py", "+ OFFSET", "- OFFSET")
    clear_up = (
        "from cgt.engine import kernel_cache as k; print(*(f.name for f in k.remove_stale()))"
    )
    (removed,) = python(clear_up, project / "cache")
    assert removed.startswith("outside.solver.kernels-")
