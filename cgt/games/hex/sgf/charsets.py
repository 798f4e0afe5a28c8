"""The bytes of an SGF file as text, in the character set that each game's CA property names.

That must be settled before the syntax: in Shift_JIS, Big5 and GBK, the second byte of a character
may be that of a backslash or a bracket.
"""

from __future__ import annotations

import codecs
import contextlib
import re
from bisect import bisect
from itertools import pairwise

from cgt.base.errors import FileError
from cgt.base.files import FilePath, decode, with_plain_line_ends

_OPENING = re.compile(rb"\(\s*+;")
_CHARSET = re.compile(rb"(?<![A-Za-z])CA\s*+\[\s*+([\w .:-]{1,40})\]", re.IGNORECASE)
_VALUE = re.compile(r"\[(?>(?:[^\]\\]++|\\.?)*)\]?", re.DOTALL)
_DOUBTFUL_END = re.compile(rb"[\x80-\xff]\\\]\s*+(?:[;()]|[A-Z]{1,2}\[)")
_ASCII = b"(;C[+a- \\u0041])"
_AS_WRITTEN = {  # programs name the standard, and write Windows' larger set
    "shift_jis": "cp932",
    "windows-31j": "cp932",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "big5": "cp950",
    "euc_kr": "cp949",
    "iso8859-1": "cp1252",
}


def decode_record(data: bytes, path: FilePath) -> str:
    """The text of a file that may be SGF. Any other file is decoded as usual."""
    openings = [found.start() for found in _OPENING.finditer(data)]
    if not openings or data.startswith(codecs.BOM_UTF8) or b"\0" in data:
        return decode(data, path)
    charsets: dict[int, str] = {}  # by where the game starts
    for found in _CHARSET.finditer(data, openings[0]):
        start = openings[bisect(openings, found.start()) - 1] if charsets else 0
        charsets.setdefault(start, found[1].decode().strip())
    parts = pairwise([*(charsets or [0]), len(data)])
    return "".join(_decoded(data[start:end], charsets.get(start), path) for start, end in parts)


def _decoded(data: bytes, charset: str | None, path: FilePath) -> str:
    """One game's text. With no CA, or one that the bytes do not fit, it is decoded as usual."""
    texts = []
    if (codec := _codec(charset)) is not None:
        # An editor that saves as UTF-8 leaves CA as it was, and other text is seldom valid UTF-8.
        for encoding in [codec] if data.isascii() else ["utf-8", codec]:
            with contextlib.suppress(UnicodeError):
                texts.append(data.decode(encoding))
    if texts:  # the wrong one may run two values together
        return with_plain_line_ends(max(texts, key=lambda text: len(_VALUE.findall(text))))
    text = decode(data, path)
    was_utf8 = text.encode().split() == data.rstrip(b"\x1a").split()
    if not was_utf8 and (doubt := _DOUBTFUL_END.search(data)):
        cause = (
            "where this text ends depends on the character set, which is neither UTF-8 nor named "
            "rightly. Name it at the start, as in CA[Shift_JIS], or save the file as UTF-8."
        )
        raise FileError(path, cause, data.count(b"\n", 0, doubt.start()) + 1)
    return text


def _codec(charset: str | None) -> str | None:
    """Python's name for a character set that extends ASCII, if this is one."""
    with contextlib.suppress(LookupError, ValueError):
        name = (charset or "").lower().removeprefix("x-")
        name = codecs.lookup(_AS_WRITTEN.get(name, name)).name
        if _ASCII.decode(name) == _ASCII.decode():
            return _AS_WRITTEN.get(name, name)
    return None
