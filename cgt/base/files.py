"""Reading files as people save them, and writing files so that nothing is lost."""

from __future__ import annotations

import contextlib
import math
import os
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from cgt.base.errors import FileError
from cgt.base.reads import note_read

FilePath = str | os.PathLike[str]
MAX_FILE_BYTES = 50 << 20
ENCODINGS = ("utf_16", "utf_8", "cp1252", "utf_16_le")  # utf_16 needs a BOM, utf_16_le has none


def read_text(path: FilePath, most: int = MAX_FILE_BYTES) -> str:
    """A text file in UTF-8, UTF-16 or Windows-1252, without its BOM and with `\\n` line ends."""
    return decode(read_bytes(path, most), path)


def read_bytes(path: FilePath, most: int = MAX_FILE_BYTES) -> bytes:
    """A whole file, of at most `most` bytes."""
    try:
        with open(path, "rb") as file:
            data = file.read(most + 1)
    except FileNotFoundError:
        raise FileError(path, "there is no such file. Check its name and folder.") from None
    except (OSError, ValueError) as error:
        raise FileError(path, f"it cannot be read ({reason(error)}).") from None
    if len(data) > most:
        raise FileError(path, f"it is larger than the limit of {most / (1 << 20):g} MB.")
    note_read(path, data)
    return data


def decode(data: bytes, path: FilePath) -> str:
    """The text of a file's bytes; see `read_text`."""
    from charset_normalizer import from_bytes

    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise FileError(path, "this is a workbook or an archive. Save it as CSV or plain text.")
    # The library scores how much a reading looks like prose, which a table or a value such as
    # {0|↑*} does not. So no score rules a reading out, and the order of ENCODINGS decides.
    readings = from_bytes(
        data, cp_isolation=list(ENCODINGS), threshold=math.inf, preemptive_behaviour=False
    )
    for reading in sorted(readings, key=lambda found: ENCODINGS.index(found.encoding)):
        text = str(reading)
        # Almost any bytes are valid UTF-16, but then they make no lines.
        has_lines = reading.encoding != "utf_16_le" or "\n" in text or text.isascii()
        if has_lines and "\0" not in text:
            return with_plain_line_ends(text)
    raise FileError(path, "this is not a text file. Save it as UTF-8 text.")


def with_plain_line_ends(text: str) -> str:
    """The text with `\\n` at the end of each line, and without DOS's end-of-file mark."""
    return text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")


@contextlib.contextmanager
def replacing(path: FilePath) -> Iterator[IO[bytes]]:
    """Open a file that takes the place of `path` only once it is written whole.

    It keeps the permissions of the file that it replaces, and is never more open than that.
    """
    target = Path(os.path.realpath(path))
    draft = target.parent / f".{target.name}.{os.urandom(4).hex()}.part"
    try:
        if os.path.exists(path) and not os.path.isfile(path):  # a device or a pipe
            with open(path, "wb") as file:
                yield file
            return
        old = target.stat() if target.exists() else None
        mode = 0o666 if old is None else old.st_mode & 0o600
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            if old is not None:
                _copy_permissions(target, old, draft)
            yield file
        os.replace(draft, target)
    except FileNotFoundError:
        raise FileError(path, "its folder does not exist. Make the folder first.") from None
    except OSError as error:
        raise FileError(path, f"it cannot be written ({reason(error)}).") from None
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def _copy_permissions(target: Path, old: os.stat_result, draft: Path) -> None:
    """As far as the system allows: a memory stick has no modes, and only root gives files away."""
    if hasattr(os, "chown"):
        for owner, group in ((-1, old.st_gid), (old.st_uid, -1)):
            with contextlib.suppress(OSError):
                os.chown(draft, owner, group)
    with contextlib.suppress(OSError):
        if draft.stat().st_gid == old.st_gid:
            shutil.copystat(target, draft)  # with any access list
            os.utime(draft)
        else:  # another group gets no more than everybody has
            draft.chmod((old.st_mode & 0o707) | (old.st_mode & (old.st_mode << 3) & 0o070))


def write_text(path: FilePath, text: str) -> None:
    """Write UTF-8 text. If that fails, an existing file is left as it was."""
    with replacing(path) as file:
        file.write(text.encode("utf-8", "replace"))


def reason(error: Exception) -> str:
    """The system's own words for why a file operation failed."""
    return str(getattr(error, "strerror", None) or error).lower()
