"""Finding out, while the site is built, whether a game imports what a browser's Python lacks."""

from __future__ import annotations

import ast
import subprocess
import sys
from collections.abc import Iterable, Iterator

from cgt.base.errors import FileError, InputError

LIBRARIES = ("charset_normalizer", "jinja2", "markupsafe", "platformdirs", "segno")
"""What the site ships beside cgt. All are pure Python."""

# These are the modules of Python's own library that fail to import in the site's Pyodide.
_NOT_IN_PYODIDE = """curses dbm ensurepip grp idlelib msvcrt nt pwd pydoc_data readline
resource syslog tkinter turtle turtledemo venv winreg winsound"""
_IN_A_BROWSER = {"cgt", *LIBRARIES, *sys.stdlib_module_names} - set(_NOT_IN_PYODIDE.split())
_ADVICE = "A game on the site is one file, and can import only cgt and Python's own library."
_SECONDS = 120
_HIDING_LIBRARIES = """
import sys
sys.path[:] = {path!r}

class AsInABrowser:
    def __init__(self, finder):
        self.finder = finder

    def __getattr__(self, name):
        return getattr(self.finder, name)

    def find_spec(self, module, path=None, target=None):
        if path is None and module not in {allowed!r} and not module.startswith("_sysconfigdata"):
            return None
        return self.finder.find_spec(module, path, target)

sys.meta_path[:] = map(AsInABrowser, sys.meta_path)
try:
    exec({code!r})
except Exception as error:
    cause = error
    while cause and not isinstance(cause, ModuleNotFoundError):
        cause = cause.__context__
    sys.exit(f"it needs {{cause.name}}, which a browser lacks" if cause else str(error))
"""


def try_as_in_a_browser(code: str, *arguments: str, own: Iterable[str] = ()) -> None:
    """Run code in a Python that finds only the site's modules and the `own` ones."""
    allowed = sorted({*_IN_A_BROWSER, *sys.stdlib_module_names, *own})
    script = _HIDING_LIBRARIES.format(path=list(map(str, sys.path)), allowed=allowed, code=code)
    line = [sys.executable, "-", *arguments]
    try:
        done = subprocess.run(line, input=script.encode(), capture_output=True, timeout=_SECONDS)
    except subprocess.TimeoutExpired:
        raise InputError(f"It did not start within {_SECONDS} seconds.") from None
    if done.returncode:
        cause = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise InputError(f"It cannot start there: {cause.removesuffix('.')}.")


def check_imports(source: bytes, path: str) -> None:
    """Refuse a game's file that imports such a module anywhere, even in a rule not yet called."""
    text = source.decode("utf-16") if source[:2] in (b"\xff\xfe", b"\xfe\xff") else source
    for line, module in _imports(ast.parse(text)):
        if module.partition(".")[0] not in _IN_A_BROWSER:
            raise FileError(path, f"it imports {module}, which a browser lacks. {_ADVICE}", line)


def _imports(node: ast.AST) -> Iterator[tuple[int, str]]:
    """The imports that a game cannot do without, each after the number of its line."""
    if isinstance(node, ast.Import):
        yield from ((node.lineno, name.name) for name in node.names)
    elif isinstance(node, ast.ImportFrom):
        yield node.lineno, "." * node.level + (node.module or "")
    optional = node.body if isinstance(node, ast.If | ast.Try) and _is_optional(node) else []
    for child in ast.iter_child_nodes(node):
        if child not in optional:
            yield from _imports(child)


def _is_optional(node: ast.If | ast.Try) -> bool:
    """Whether a block never runs on the site, or has a way round a module that is missing."""
    if isinstance(node, ast.If):
        test = ast.unparse(node.test)
        return test == "__name__ == '__main__'" or test.endswith("TYPE_CHECKING")
    caught = (
        ast.unparse(handler.type) if handler.type else "Exception" for handler in node.handlers
    )
    catching = ("ImportError", "ModuleNotFoundError", "Exception")
    return any(name in kinds for kinds in caught for name in catching)
