"""Pyodide, the Python that runs in a browser: one release, fetched once and checked by hash."""

from __future__ import annotations

import contextlib
import hashlib
import io
import json
import shutil
import ssl
import subprocess
import tarfile
import tempfile
import urllib.request
import zlib
from collections.abc import Callable
from http.client import HTTPException
from pathlib import Path, PurePosixPath

from cgt.base.errors import FileError, InputError
from cgt.base.files import FilePath, read_bytes, reason, replacing
from cgt.engine.kernel_cache import root

VERSION = "314.0.8"
SHA256 = {
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
}
LOCK = json.dumps({"info": {"abi_version": "2026_0", "python": "3.14.2"}, "packages": {}})
"""Stands for Pyodide's list of packages. It is empty, so nothing can be asked of another host."""
RELEASE = (
    f"https://github.com/pyodide/pyodide/releases/download/{VERSION}/pyodide-core-{VERSION}.tar.bz2"
)
_SECONDS = 180
_MOST_BYTES = 50 << 20

Files = dict[str, bytes]


def runtime(path: FilePath | None = None, say: Callable[[str], None] = lambda _: None) -> Files:
    """The runtime's files: from `path`, or else from the cache, npm or Pyodide's own release."""
    if path is not None:
        return from_path(path)
    if found := cached():
        return found
    say(f"Fetching Pyodide {VERSION}, the first time only.")
    failures = []
    for fetch in (from_npm, from_release):
        try:
            return keep(fetch())
        except InputError as error:
            failures.append(f"  {error}")
    raise InputError(
        "\n".join(
            [
                f"The site needs Pyodide {VERSION}, which could not be fetched:",
                *failures,
                f"On a machine with a network, run `npm pack pyodide@{VERSION}`, or download",
                f"  {RELEASE}",
                "Copy that file here, and add: --runtime THAT-FILE",
            ]
        )
    )


def _folder() -> Path:
    return root() / f"pyodide-{VERSION}"


def cached() -> Files | None:
    with contextlib.suppress(InputError):
        return from_path(_folder())
    return None


def keep(files: Files) -> Files:
    """Put the files in the cache, if it can be written."""
    with contextlib.suppress(OSError, FileError):
        _folder().mkdir(parents=True, exist_ok=True)
        for name, data in files.items():
            with replacing(_folder() / name) as file:
                file.write(data)
    return files


def from_path(path: FilePath) -> Files:
    """From the npm package or the release, packed or unpacked."""
    if not Path(path).is_dir():
        return _unpacked(read_bytes(path, _MOST_BYTES), path)
    folders = (Path(path, inside) for inside in ("", "package", "pyodide", "node_modules/pyodide"))
    folder = next((found for found in folders if (found / "pyodide.mjs").is_file()), Path(path))
    present = (name for name in SHA256 if (folder / name).is_file())
    return _checked({name: read_bytes(folder / name, _MOST_BYTES) for name in present}, path)


def from_npm() -> Files:
    npm = shutil.which("npm")
    if npm is None:
        raise InputError("npm is not installed.")
    line = [npm, "pack", f"pyodide@{VERSION}", "--ignore-scripts", "--fetch-retries=0"]
    with tempfile.TemporaryDirectory() as folder:
        try:
            subprocess.run(line, cwd=folder, capture_output=True, timeout=_SECONDS, check=True)
        except (OSError, subprocess.SubprocessError):
            raise InputError(f"`npm pack pyodide@{VERSION}` failed.") from None
        return from_path(Path(folder, f"pyodide-{VERSION}.tgz"))


def from_release() -> Files:
    import truststore

    # The system's own certificates, since python.org's Python for macOS comes with none.
    context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    try:
        with urllib.request.urlopen(RELEASE, timeout=30, context=context) as response:
            data = response.read(_MOST_BYTES)
    except (OSError, HTTPException) as error:
        raise InputError(f"Its release cannot be downloaded ({reason(error)}).") from None
    return _unpacked(data, RELEASE)


def _unpacked(data: bytes, path: FilePath) -> Files:
    """Nothing is written to disk, so the archive's own paths do not matter."""
    files = {}
    try:
        with tarfile.open(fileobj=io.BytesIO(data)) as archive:
            for member in archive:
                name = PurePosixPath(member.name).name
                if name in SHA256 and member.isfile() and (file := archive.extractfile(member)):
                    files[name] = file.read(_MOST_BYTES)
    except (tarfile.TarError, OSError, EOFError, zlib.error):
        raise FileError(path, "this is not a whole .tgz or .tar.bz2 of Pyodide.") from None
    return _checked(files, path)


def _checked(files: Files, path: FilePath) -> Files:
    advice = f"Give Pyodide {VERSION}, as `npm pack pyodide@{VERSION}` fetches it."
    for name, digest in SHA256.items():
        if name not in files:
            raise FileError(path, f"it holds no {name}. {advice}")
        if hashlib.sha256(files[name]).hexdigest() != digest:
            raise FileError(path, f"its {name} is damaged, or of another version. {advice}")
    return files
