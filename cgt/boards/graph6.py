"""graph6 and sparse6, the formats of nauty (Brendan McKay, formats.txt).

Each character holds six bits, plus 63. The number of vertices comes first. In graph6 the upper
triangle of the adjacency matrix follows, column by column. Sweeps read millions of these, which
is why this does not go through networkx.
"""

from __future__ import annotations

import re
from collections.abc import Sequence

from cgt.base.errors import InputError, TooLarge
from cgt.base.words import count, quote
from cgt.boards.builder import Builder, check_size
from cgt.boards.core import Board
from cgt.boards.families import numbered

HEADERS = (">>graph6<<", ">>sparse6<<")

_CODE = re.compile(r"[?-~]+")
_SIX_BITS = {63 + n: f"{n:06b}" for n in range(64)}


def is_graph6(text: str) -> bool:
    """Whether the text has the characters and the length of a graph in graph6.

    >>> is_graph6("DQc"), is_graph6("DQ")
    (True, False)
    """
    if not _CODE.fullmatch(text):
        return False
    head, vertices = 1, ord(text[0]) - 63
    if vertices == 63:
        head, vertices = 4, sum((ord(c) - 63) << (6 * i) for i, c in enumerate(text[3:0:-1]))
    return len(text) == head + (vertices * (vertices - 1) // 2 + 5) // 6


def read_graph6(text: str) -> Board:
    """The graph of one graph6 or sparse6 string."""
    code = text.strip().removeprefix(HEADERS[0]).removeprefix(HEADERS[1])
    sparse = code.startswith(":")
    if not _CODE.fullmatch(code, sparse):
        raise InputError(
            f"{quote(code)} is not graph6, which has only the characters from ? to ~, as in "
            "g6:DQc. In a shell, put it in single quotes."
        )
    body = code[sparse:]
    skip, end = (0, 1) if body[0] != "~" else (1, 4) if body[1:2] != "~" else (2, 8)
    if len(body) < end:
        raise InputError(f"The graph6 string {quote(code)} is cut short.")
    n = int(body[skip:end].translate(_SIX_BITS), 2)
    check_size(n)
    needed = end + (n * (n - 1) // 2 + 5) // 6
    if not sparse and len(body) != needed:
        raise InputError(
            f"The graph6 string {quote(code)} starts a graph of {count(n, 'vertex', 'vertices')}, "
            f"which takes {count(needed, 'character')}, but it has {len(body):,}."
        )
    bits = body[end:].translate(_SIX_BITS)
    title = f"the graph {code}" if len(code) <= 40 else f"a graph of {n:,} vertices"
    if sparse:
        return _sparse(n, bits).finish(title=title, spec=f"g6:{code}")
    return Board(numbered(n), _dense(n, bits), title, f"g6:{code}")


def graph6_of(masks: Sequence[int]) -> str:
    """The graph6 string of a graph of up to 62 vertices, given by each one's neighbours.

    >>> graph6_of(read_graph6("DQc").masks)
    'DQc'
    """
    bits = "".join(str((mask >> i) & 1) for j, mask in enumerate(masks) for i in range(j))
    sixes = (int(bits[start : start + 6].ljust(6, "0"), 2) for start in range(0, len(bits), 6))
    return "".join(chr(63 + number) for number in (len(masks), *sixes))


def read_lines(text: str, builder: Builder, name_field: str | None) -> Board:
    """The one graph in a file. A line with spaces in it is a title."""
    lines = [(n, line.strip()) for n, line in enumerate(text.split("\n"), 1)]
    lines = [(n, code) for n, code in lines if code not in ("", *HEADERS) and code[0] not in "#%/"]
    lines = [(n, code) for n, code in lines if " " not in code] or lines
    if len(lines) > 1:
        cause = "a second graph starts here, but a board is one. To solve each, use cgt sweep."
        raise builder.error(cause, lines[1][0])
    try:
        return read_graph6(lines[0][1]) if lines else builder.finish()
    except TooLarge:
        raise
    except InputError as error:
        raise builder.error(str(error), lines[0][0]) from None


def is_well_formed(code: str) -> bool:
    """Whether this is graph6 or sparse6 as programs write it: the right length, padded with 0s."""
    if len(code) < 2 or not _CODE.fullmatch(code, code.startswith(":")):
        return False
    if code.startswith(":"):
        return True
    start, end = (1, 4) if code[0] == "~" else (0, 1)
    n = int(code[start:end].translate(_SIX_BITS), 2)
    spare = 6 * (len(code) - end) - n * (n - 1) // 2
    return 0 <= spare < 6 and (ord(code[-1]) - 63) % (1 << spare) == 0


def _dense(n: int, bits: str) -> tuple[int, ...]:
    check_size(n, bits.count("1"))
    masks = [0] * n
    start = 0
    for j in range(1, n):
        masks[j] = earlier = int(bits[start : start + j][::-1], 2)
        start += j
        while earlier:
            i = earlier.bit_length() - 1
            masks[i] |= 1 << j
            earlier ^= 1 << i
    return tuple(masks)


def _sparse(n: int, bits: str) -> Builder:
    """Each record is one bit that advances the current vertex, then a vertex: a later one to jump
    to, or an earlier one to join.
    """
    builder = Builder()
    for name in numbered(n):
        builder.region(name)
    width = max(1, (n - 1).bit_length())
    current = 0
    for start in range(0, len(bits) - width, width + 1):
        current += bits[start] == "1"
        vertex = int(bits[start + 1 : start + 1 + width], 2)
        if vertex >= n or current >= n:  # Padding.
            break
        if vertex > current:
            current = vertex
        else:
            builder.border(vertex, current)
    return builder
