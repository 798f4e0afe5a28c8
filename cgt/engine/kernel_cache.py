"""Where compiled kernels are kept on disk. A cache that is damaged or full costs only time.

Each module of kernels has a folder. Its name holds a hash of all the source that the module
imports from its own package and from cgt, so a changed callee or constant gives a new folder. A
file holds one compiled function, behind a checksum: damaged machine code would crash the
process, so it must be caught before it is loaded. This module does not import Numba.
"""

from __future__ import annotations

import ast
import contextlib
import functools
import hashlib
import importlib.util
import os
import re
import shutil
import uuid
from collections.abc import Iterator
from pathlib import Path

_PACKAGE = Path(__file__).parent.parent
_OWN_IMPORT = re.compile(
    r"^(?:import (cgt\b[\w.]*)|from (cgt\b[\w.]*) import (\([^)]*\)|.*))", re.MULTILINE
)
_FOLDER = re.compile(r"(?P<module>[\w.]+)-[0-9a-f]{16}")
_FILE = re.compile(r".+\.(kernel|nbi|nbc)(\.tmp\.[0-9a-f]+)?")  # the last two are Numba's own
_DEFINES_KERNEL = re.compile(r"^@(\w+\.)*(kernel|entry|linked)\b", re.MULTILINE)
_SOURCE_NOTE = "source.path"  # in the folder of an outside module: the path of that module
_CHECKSUM_BYTES = 32


def root() -> Path:
    """`CGT_CACHE_DIR`, or else the user's cache folder."""
    import platformdirs

    return Path(os.environ.get("CGT_CACHE_DIR") or platformdirs.user_cache_dir("cgt"))


def is_own(module: str) -> bool:
    """Whether a module is part of cgt."""
    return module.partition(".")[0] == "cgt"


@functools.cache
def folder_name(module: str, source: Path) -> str:
    """A name that changes with a module's source, and with any source that it imports."""
    digest = hashlib.sha256()
    for text in sorted(_text(file) for file in reachable(source)):
        digest.update(text.encode())
    return f"{module}-{digest.hexdigest()[:16]}"


def is_built(module: str) -> bool:
    """Whether there is compiled code for each module of kernels that this one imports."""
    source = _source_of(module)
    if source is None:
        return False
    for file in reachable(source):
        if _DEFINES_KERNEL.search(_text(file)):
            try:
                files = os.listdir(root() / folder_name(_module_of(file), file))
            except OSError:
                return False
            if not any(stored.endswith(".kernel") for stored in files):
                return False
    return True


def reachable(source: Path) -> set[Path]:
    """This file, and those of its own package and of cgt that it imports, directly or not."""
    found, waiting = {source}, [source]
    while waiting:
        fresh = _imports(waiting.pop()) - found
        found |= fresh
        waiting += fresh
    return found


@functools.cache
def _text(file: Path) -> str:
    return file.read_text(encoding="utf-8", errors="replace")


@functools.cache
def _imports(file: Path) -> set[Path]:
    """The files that one file imports."""
    imports = _own_imports(file) if file.is_relative_to(_PACKAGE) else _outside_imports(file)
    files = ((name and _source_at(module / name)) or _source_at(module) for module, name in imports)
    return {file for file in files if file is not None}


def _own_imports(file: Path) -> Iterator[tuple[Path, str]]:
    """Yield the path of each module that a file of cgt imports, with a name taken from it or "".

    A kernel can use only globals, and cgt binds those by absolute imports at the top of a file.
    A pattern finds these in a small part of the time that parsing would add to every start.
    """
    for whole, package, names in _OWN_IMPORT.findall(_text(file)):
        module = _PACKAGE.parent.joinpath(*(whole or package).split("."))
        yield from ((module, name) for name in re.findall(r"\w+", names) or [""])


def _outside_imports(file: Path) -> Iterator[tuple[Path, str]]:
    """The same for a file outside cgt, whose imports may be relative, or lie inside any block."""
    top = _top_package(file)
    roots = {top.name: top.parent, "cgt": _PACKAGE.parent}
    try:
        tree = ast.parse(file.read_bytes())
    except (SyntaxError, ValueError):  # Python cannot import it either, so no kernel uses it.
        return
    yield _PACKAGE / "engine" / "jit", ""  # `cgt.ext` imports it only when it is asked for
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            imported = [(0, alias.name, "") for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            imported = [(node.level, node.module or "", alias.name) for alias in node.names]
        else:
            continue
        for level, module, name in imported:
            parts = module.split(".")
            folder = file.parents[:level][-1] if level else roots.get(parts[0])
            if folder is not None:
                yield folder.joinpath(*parts), "" if name == "*" else name


def _top_package(file: Path) -> Path:
    """The outermost package that holds a file, or the file itself if it is in none."""
    top = file
    while top != top.parent and (top.parent / "__init__.py").is_file():
        top = top.parent
    return top


def _module_of(file: Path) -> str:
    parts = file.relative_to(_top_package(file).parent).with_suffix("").parts
    return ".".join(parts).removesuffix(".__init__")


def _source_of(module: str) -> Path | None:
    """A module's file, found without importing anything."""
    package, *parts = module.split(".")
    if is_own(module):
        return _source_at(_PACKAGE.joinpath(*parts))
    spec = importlib.util.find_spec(package)
    if spec is None or not spec.has_location or spec.origin is None:
        return None
    return _source_at(Path(spec.origin).parent.joinpath(*parts)) if parts else Path(spec.origin)


@functools.cache
def _source_at(module: Path) -> Path | None:
    candidates = module / "__init__.py", module.parent / f"{module.name}.py"
    return next((file for file in candidates if file.is_file()), None)


def load(file: Path) -> bytes | None:
    """What `save` wrote there; None if it is missing or damaged."""
    try:
        stored = file.read_bytes()
    except OSError:
        return None
    checksum, data = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
    return data if checksum == _checksum(file, data) else None


def save(file: Path, data: bytes) -> None:
    """Write a file whole or not at all, so that processes can share the cache."""
    draft = file.with_name(f"{file.name}.tmp.{uuid.uuid4().hex[:16]}")
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(_checksum(file, data) + data)
        draft.replace(file)
    except OSError:
        unsaved.add(file)
        with contextlib.suppress(OSError):
            draft.unlink()


def note_source(folder: Path, source: Path) -> None:
    """Record where an outside module is, so that `remove_stale` need not be able to import it."""
    save(folder / _SOURCE_NOTE, os.fsencode(source.absolute()))


unsaved: set[Path] = set()
"""The files that this process could not write."""


def _checksum(file: Path, data: bytes) -> bytes:
    return hashlib.sha256(file.name.encode() + data).digest()


def remove_stale() -> list[Path]:
    """Delete the folders that were compiled from other source than today's, and list them."""
    stale = list(_stale_folders())
    for folder in stale:
        shutil.rmtree(folder, ignore_errors=True)
    return [folder for folder in stale if not folder.exists()]


def _stale_folders() -> Iterator[Path]:
    for folder in sorted(root().glob("*")):
        named = _FOLDER.fullmatch(folder.name)
        if named and not folder.is_symlink() and _holds_only_kernels(folder):
            module = named["module"]
            source = _source_of(module) if is_own(module) else _noted_source(folder)
            if source is None or folder.name != folder_name(module, source):
                yield folder


def _noted_source(folder: Path) -> Path | None:
    note = load(folder / _SOURCE_NOTE)
    return Path(os.fsdecode(note)) if note and os.path.isfile(note) else None


def _holds_only_kernels(folder: Path) -> bool:
    names = {path.name for path in folder.rglob("*") if not path.is_dir()} - {_SOURCE_NOTE}
    return bool(names) and all(map(_FILE.fullmatch, names))
