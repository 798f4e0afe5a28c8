import os
import signal
from pathlib import Path

import pytest

# A shell's background job ignores Ctrl-C, and a test that sends it would never end.
signal.signal(signal.SIGINT, signal.default_int_handler)
os.environ["MATPLOTLIBRC"] = str(Path(__file__).parent / "tests" / "matplotlibrc")


@pytest.fixture(autouse=True)
def examples_write_to_a_scratch_folder(request):
    if isinstance(request.node, pytest.DoctestItem):
        request.getfixturevalue("monkeypatch").chdir(request.getfixturevalue("tmp_path"))


def pytest_ignore_collect(collection_path, config):
    """Importing a module of kernels may compile them, so only those with examples are collected."""
    in_package = config.rootpath / "cgt" in collection_path.parents
    if in_package and collection_path.suffix == ".py":
        return b">>>" not in collection_path.read_bytes() or None
    return None
