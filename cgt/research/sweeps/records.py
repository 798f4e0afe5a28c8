"""Reading the lines of a sweep's file."""

from __future__ import annotations

import codecs
import json
from collections.abc import Iterator
from typing import IO, Any, NamedTuple

from cgt.base.errors import FileError
from cgt.base.files import FilePath
from cgt.base.words import quote
from cgt.research.sweeps.batches import VERSION

Record = dict[str, Any]

MAX_LINE_BYTES = 64 << 20
_START = b'{"version": %d, "sweep": "' % VERSION
_TYPES: dict[str, tuple[type, ...]] = {
    "version": (int,),
    "sweep": (str,),
    "case": (int,),
    "game": (str,),
    "arguments": (list,),
    "result": (str,),
    **dict.fromkeys(("grundy", "margin", "length", "layouts"), (int, type(None))),
    **dict.fromkeys(("value", "temperature", "outcome", "stopped", "error"), (str, type(None))),
    "best_moves": (list, type(None)),
}


class Line(NamedTuple):
    start: int  # in bytes
    end: int
    record: Record


def lines(file: IO[bytes], path: FilePath) -> Iterator[Line]:
    """The cases of a file, from its start. A last line that was cut off is left out."""
    file.seek(0)
    end, number, sweep = 0, 0, None
    while data := file.readline(MAX_LINE_BYTES):
        start, end, number = end, end + len(data), number + 1
        if number == 1 and data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            raise FileError(path, "it has been saved as UTF-16. Save it as UTF-8 again.")
        text = trimmed(data)
        if not text:
            continue
        if b"}\r" in text:
            raise FileError(path, "its lines end in CR alone. Save it with LF line ends.", number)
        try:
            record = json.loads(text.decode())
        except (ValueError, RecursionError):
            if not data.endswith(b"\n") and _is_start(text) and not file.read(1):
                return
            record = None
        if (fault := _fault(record, sweep is None)) is not None:
            raise FileError(path, fault, number)
        sweep = sweep or record["sweep"]
        if record["sweep"] != sweep:
            raise FileError(path, "this line is from another sweep than the first.", number)
        yield Line(start, end, record)


def trimmed(line: bytes) -> bytes:
    """A line without what an editor or a power cut may have left around it."""
    return line.removeprefix(codecs.BOM_UTF8).strip(b" \t\r\n\0\x1a")


def _is_start(text: bytes) -> bool:
    return text[: len(_START)] == _START[: len(text)]


def _fault(record: Any, is_first: bool) -> str | None:
    if not isinstance(record, dict) or "sweep" not in record:
        if is_first:
            return "this is not a case of a sweep, as one line of JSON. Name another file."
        return "this line is damaged. Delete it, and sweep again."
    version = record.get("version")
    if type(version) is int and version != VERSION:
        return f"this is not in version {VERSION} of the format. A newer cgt may read it."
    wrong = [key for key, types in _TYPES.items() if type(record.get(key, ...)) not in types]
    if type(record.get("total")) not in (int, type(None)):  # Older files have no such key.
        wrong.append("total")
    files = record.get("files", {})
    if type(files) is not dict or not all(type(given) is str for given in files.values()):
        wrong.append("files")
    if type(record.get("unconfirmed", {})) is not dict:
        wrong.append("unconfirmed")
    if wrong or not 0 <= record["case"] < (1 << 63):
        key = wrong[0] if wrong else "case"
        given = quote(json.dumps(record[key])) if key in record else "missing"
        return f"{key} cannot be {given}. Delete the line, and sweep again."
    return None
