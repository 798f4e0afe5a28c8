"""Which code is a library's, and which of that gives answers that depend on its arguments alone.

A fingerprint does not read a library. So whatever is not listed here is taken to depend on the
world outside: on a file, the clock or the network.
"""

from __future__ import annotations

import functools
import re
import sys
from pathlib import Path

_PURE = {
    "abc", "array", "ast", "base64", "binascii", "bisect", "builtins", "cgt", "cmath",
    "collections", "collections_abc", "contextlib", "copy", "copyreg", "dataclasses", "decimal",
    "enum", "fractions", "functools", "graphlib", "hashlib", "heapq", "itertools", "json",
    "logging", "math", "numbers", "operator", "pprint", "re", "reprlib", "sre", "statistics",
    "string", "struct", "textwrap", "types", "typing", "unicodedata", "warnings", "weakref",
    "zlib", "attr", "attrs", "gmpy2", "more_itertools", "numba",
}  # fmt: skip
_PURE_MEMBERS = {
    "random.Random", "time.sleep", "thread.lock", "thread.RLock", "thread.get_ident", "sys.exit",
    "sys.setrecursionlimit", "sys.intern", "argparse.Namespace",
}  # fmt: skip
_IMPURE_BUILTINS = {"open", "input", "eval", "exec", "globals", "breakpoint", "__import__"}
_WITH_READERS = {"networkx", "numpy", "pandas", "scipy", "sympy"}
_READER = re.compile(
    r"(read|load|open|mmread|fromfile|genfromtxt|fromregex|memmap|rand).*|io|ExcelFile|HDFStore"
)


def is_pure(module: str, member: str = "") -> bool:
    """Whether a library's function or class, or with no `member` its module, reads nothing else.

    >>> is_pure("math"), is_pure("time", "sleep"), is_pure("time"), is_pure("numpy", "loadtxt")
    (True, True, False, False)
    """
    package, *inner = module.lstrip("_").split(".")
    if package == "builtins":
        return member not in _IMPURE_BUILTINS
    if package in _WITH_READERS:
        return not any(map(_READER.fullmatch, [*inner, member]))
    return package in _PURE or f"{package}.{member}" in _PURE_MEMBERS


def is_library(module: str) -> bool:
    """Whether a module is ours, Python's, or installed with a version. Any other may be edited."""
    package = module.partition(".")[0]
    if package in ("cgt", "builtins"):
        return True
    file = getattr(sys.modules.get(package), "__file__", None)
    if file is None:
        return package in sys.stdlib_module_names
    is_versioned = package in sys.stdlib_module_names or version(package) is not None
    return is_versioned and package != "__main__" and _is_installed(file)


@functools.cache
def _is_installed(file: str) -> bool:
    import sysconfig

    folders = Path(file).parts
    in_python = Path(file).is_relative_to(sysconfig.get_path("stdlib")) or file.startswith(_ZIP)
    return in_python or "site-packages" in folders or "dist-packages" in folders


_ZIP = tuple(entry for entry in sys.path if re.search(r"python\d+\.zip$", entry))
"""Where a browser's Python keeps its standard library."""


def version(module: str) -> str | None:
    """The version of the package that a module belongs to."""
    found = vars(sys.modules.get(module.partition(".")[0], sys)).get("__version__")
    return None if found is None else str(found)


def origin(module: str) -> object:
    """How a fingerprint names a library. Ours has no version, so files serve later releases."""
    return "cgt" if module.partition(".")[0] == "cgt" else (module, version(module))
