"""What people and programs write around the names in a list of borders."""

from __future__ import annotations

import re

from cgt.base.rows import lines_of
from cgt.base.tables import separator_of, split_rows
from cgt.boards.builder import Builder

_PYTHON_STRING = r"""(?:'[^']+'|"[^"]+")"""
_BULLET = re.compile(r"\s*+(?:[-*•]|[0-9]+[.)]) +(?=\S)")
# A comment after the cells. Room #1 and Room #B are names, and quoted text is matched to be kept.
_REMARK = re.compile(
    r'("[^"]*+")|(?<=[^\s,;:|])[ \t]++#(?! ?[0-9]|[A-Z][0-9]*\b).*|(?<=[\s,;])(?:#|//|%) \D.*'
)

EDGE_DATA = re.compile(r"""[ ,;\t|]"?\{(?:['"][^'"]*+["']{1,2}:.{0,2000})?\}"?[ \t]*$""")
"""The dict of attributes with which networkx ends each edge."""


def without_notes(text: str) -> str:
    """The text without networkx's edge data, remarks at the ends of lines, or a list's bullets."""
    lines = text.split("\n")
    kept = lines_of(text)
    items = [line for i, (_, line) in enumerate(kept) if i or separator_of(line.rstrip(",;\t"))]
    bulleted = len(kept) > 1 and all(map(_BULLET.match, items))
    for number, line in kept:
        if re.search(r"\S\S|[0-9]", line):  # In a spaced map of letters, # is a cell.
            line = _REMARK.sub(lambda found: found[1] or "", line).rstrip(" ")
        if bulleted and (bullet := _BULLET.match(line)) and re.search(r"\w\w|,", line):
            line = line[bullet.end() :]
        lines[number - 1] = EDGE_DATA.sub("", line)
    return "\n".join(lines)


def split_cell(text: str, builder: Builder, line: int) -> list[str]:
    """The names in a list such as `Idaho, Nevada` or `['Idaho', 'Nevada']`."""
    if text.count('"') % 2:
        raise builder.error("a quotation mark is not closed on this line.", line)
    if text[:1] + text[-1:] in ("[]", "{}"):
        text = text[1:-1]
    if re.fullmatch(rf"(?>(?:{_PYTHON_STRING}(?:, ?|$))+)", text):
        return [name[1:-1] for name in re.findall(_PYTHON_STRING, text)]
    return [cell for row in split_rows(text, builder.path or "") for cell in row.filled]
