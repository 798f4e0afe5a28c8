"""Neighbour lists: `Utah: Idaho, Nevada`."""

from __future__ import annotations

import re

from cgt.base.rows import lines_of, words_of
from cgt.base.tables import Row
from cgt.base.words import quote
from cgt.boards.builder import Builder
from cgt.boards.core import Board
from cgt.boards.headings import lay_out
from cgt.boards.names import build
from cgt.boards.notes import split_cell

_HEAD = re.compile(r'\s*+("[^"]*"|[^:,;\t|"]*+|"[^:,;"]*+)\s*+:(.*)')
_NEXT_ENTRY = re.compile(r';(?=[^:,;\t|"]++:)')
_SEPARATOR = re.compile(r"[,;\t|]")
_NO_NEIGHBOURS = ("(none)", "-", "–", "—")  # `cgt board` prints the first.


def has_colons(text: str) -> bool:
    """Whether most lines are like `Utah: Idaho, Nevada`."""
    lines = [line for _, line in lines_of(text) if line.strip(" ,;\t")]
    lines = [line for line in lines if not line.strip().isalnum()]  # A name alone fits any list.
    marked = [bool(":" in line and _HEAD.match(line)) for line in lines]
    return 2 * sum(marked) > len(lines) or (2 * sum(marked) == len(lines) > 0 and marked[-1])


def read_neighbour_lists(text: str, builder: Builder, settled: bool) -> Board:
    """Each entry is a name, a colon and the neighbours. A line end or a semicolon ends it."""
    entries = [
        Row(number, _name_and_rest(entry))
        for number, line in lines_of(text)
        for entry in _NEXT_ENTRY.split(line)
        if entry.strip(' ,;\t"')
    ]
    whole = [Row(n, [name, *split_cell("".join(rest), builder, n)]) for n, (name, *rest) in entries]
    titles, header, _ = lay_out(whole)
    skipped = 0 if settled else len(titles) + (header is not None)
    entries, rows = entries[skipped:], whole[skipped:]
    for title in titles[:skipped]:
        if title.cell(1) and " " in title.cells[0]:
            builder.warn(f"line {title.line} was taken for a title. If not, say --format lists.")
    if not any(_SEPARATOR.search(entry.cell(1)) for entry in entries):
        rows = _split_at_spaces(entries, rows, builder, settled)
    names = {cell for row in rows for cell in row.cells}
    heads = {row.cells[0] for row in rows}
    for entry, (line, (name, *others)) in zip(entries, rows, strict=True):
        if len(entry.cells) == 1 and _SEPARATOR.search(name):
            raise builder.error("a colon is missing. Write Utah: Idaho, Nevada", line)
        for other in [] if settled or '"' in entry.cell(1) else others:
            parts = re.split(" (?:and|&) |:| ", other)
            if other not in heads and parts[1:] and (":" in other or names.issuperset(parts)):
                builder.doubt(f"a comma may be missing in {quote(other)}.", line, "lists")
    return build(rows, builder, None if settled else "lists", once=True)


def _name_and_rest(entry: str) -> list[str]:
    """What stands before the colon and after it; only the first if there is no colon."""
    if not (head := _HEAD.match(entry)):
        return [entry.strip(' ,;\t"')]
    name, rest = head[1].strip(), head[2].strip(" ,;\t")
    if name.count('"') == 1:  # The whole line is in quotes.
        rest = rest.removesuffix('"')
    return [name.strip('"'), "" if rest in _NO_NEIGHBOURS else rest]


def _split_at_spaces(
    entries: list[Row], rows: list[Row], builder: Builder, settled: bool
) -> list[Row]:
    """In lists without commas, spaces separate names if some line shows that they do."""
    heads = {entry.cells[0] for entry in entries}
    known = heads | {entry.cell(1) for entry in entries if " " not in entry.cell(1)}
    open_lines = {
        i: words
        for i, entry in enumerate(entries)
        if entry.cell(1) not in heads and len(words := words_of(entry.cell(1))) > 1
    }
    plain = {
        i
        for i, words in open_lines.items()
        if '"' in entries[i].cell(1) or all(w in known or w.isdigit() or len(w) == 1 for w in words)
    }
    # "West Virginia" beside Virginia shows nothing, but three words with a region among them do.
    shown = plain or any(len(w) > 2 and known.intersection(w) for w in open_lines.values())
    spaced = bool(shown) and not any(" " in head for head in heads)
    for i, words in open_lines.items():
        line, (name, rest) = entries[i]
        if i in plain or (spaced and (words[2:] or known.intersection(words))):
            rows[i] = Row(line, [name, *words])
        elif not settled:
            doubt = (
                f"{quote(rest)} could be one name or several. Put commas between names, or one "
                "name in quotes."
            )
            is_likely_one = len(words) == 2 and not spaced and known.isdisjoint(words)
            builder.doubt(doubt, line, None if is_likely_one else "lists")
    return rows
