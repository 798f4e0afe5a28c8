"""Reading shots that are listed in order: one a line, or in a table with headings."""

from __future__ import annotations

import re
from collections.abc import Iterator

from cgt.base.errors import FileError, InputError, UnreadableMove
from cgt.base.files import FilePath
from cgt.base.tables import find_table, split_rows, whole
from cgt.base.words import listing, quote
from cgt.games.ships.rules.position import ShipGame
from cgt.games.ships.rules.shots import REPLIES, Shot, readings, split_reply

_NUMBERING = re.compile(r"""^[\s"',;|*•-]*(?:(?i:shot|turn)?\s*[0-9]+(\.0+)?\b[\s"',;|.:)]*)?""")
_CELL = re.compile(r"\b[A-Za-z][0-9]+\b")
_HEADINGS = {  # of several headings for one role, the earliest here counts
    "cell": ("cell", "square", "target", "position", "coordinate", "fact", "call", "guess", "shot"),
    "reply": ("reply", "result", "answer", "response", "outcome", "hit"),
    "length": ("length", "size"),
    "turn": ("number", "no", "order", "turn", "shot", "move"),
    "column": ("column", "col", "letter"),
    "row": ("row",),
    "player": ("player", "shooter", "team", "who"),
}


def read_list(lines: list[str], game: ShipGame, path: FilePath) -> tuple[list[Shot], str] | None:
    """The shots, and in words what was passed over. None if the lines are no list of shots."""
    table = _table(lines, path)
    if table is None and not any(_is_shot(line, game) for line in lines):
        return None
    game, skipped = game.knowing((), ()), []
    for number, line in enumerate(lines, 1) if table is None else table:
        line = re.split(r"(?:^|[\s\"])#", line)[0].strip()
        text = _NUMBERING.sub("", line)
        if not re.search(r"\w", text):
            continue
        if table is None and not game.shots and not _is_shot(text, game):  # a title
            skipped.append(quote(text.strip(" \t,;")))
            continue
        try:
            game = _told(game, line, text)
        except InputError as error:
            raise FileError(path, str(error), number) from None
    return list(game.shots), (
        f"Not read as shots: {listing(skipped, 'and', 3)}." if skipped else ""
    )


def _told(game: ShipGame, line: str, unnumbered: str) -> ShipGame:
    if re.match(r"[0-9]+ ?[^\s.:),;|0-9]", line):  # the number may be part of a fact: 7 x 8
        try:
            return game.step(line)[1]
        except InputError:
            pass
    for shot in _shots_in(unnumbered):
        game = game.step(re.sub(r"(?<=[0-9])[.,]0+\W*$", "", shot.strip()))[1]
    return game


def _shots_in(text: str) -> Iterator[str]:
    """A line cut wherever a cell follows a reply."""
    start = 0
    for cell in _CELL.finditer(text):
        before = text[start : cell.start()]
        if split_reply(before)[1] or any(reply for _, reply, _ in readings(before)):
            yield text[start : cell.start()]
            start = cell.start()
    yield text[start:]


def _is_shot(line: str, game: ShipGame) -> bool:
    """Whether a line starts with a cell, or ends with a reply to something that is no mark."""
    if line.lstrip().startswith("#"):
        return False
    text = _NUMBERING.sub("", line)
    call, reply, _ = split_reply(text)
    if _CELL.match(text):
        return True
    if "=" in text:  # "x = miss" is a grid's legend
        return False
    if reply is None:  # a longer reply, or a title such as "Let us sink the submarine"
        return any(_is_call(call, game) for call, *_ in readings(text))
    if re.search(r"(?i)\bhit\W+(or )?miss\W*$|\byes\W+(or )?no\W*$", text):
        return False
    words = re.findall(r"[^\W_]+", call.lower())
    return any((len(word) > 2 and word not in REPLIES) or word[-1].isdecimal() for word in words)


def _is_call(call: str, game: ShipGame) -> bool:
    try:
        game.locate(call)
    except InputError as error:
        return not isinstance(error, UnreadableMove)
    return True


def _roles(row: list[str]) -> dict[str, int]:
    """Which column plays which role, if this row holds headings."""
    words = [re.findall(r"[a-z]+", cell.lower()) if len(cell) < 30 else [] for cell in row]
    roles: dict[str, int] = {}
    for role, names in _HEADINGS.items():
        found = (
            index
            for name in names
            for index, own in enumerate(words)
            if (name in own or name + "s" in own) and index not in roles.values()
        )
        by_place = role == "cell" and ["row"] in words
        if not by_place and (index := next(found, None)) is not None:
            roles[role] = index
    return roles if "reply" in roles and ("cell" in roles or {"row", "column"} <= {*roles}) else {}


def _table(lines: list[str], path: FilePath) -> list[tuple[int, str]] | None:
    """Under headings such as Cell and Reply: each shot's line and text, in the order of play."""
    rows = split_rows("\n".join(lines), path)
    titles, header, body = find_table(rows, lambda index: bool(_roles(rows[index].cells)))
    if header is None or any(_CELL.fullmatch(c) for row in [*titles, header] for c in row.cells):
        return None
    roles = _roles(header.cells)
    records = []
    for row in body:
        cells = {role: whole(row.cell(index)) for role, index in roles.items()}
        call = cells.get("cell") or cells.get("column", "") + cells.get("row", "")
        if re.search(r"\w", call + cells["reply"]):
            length = cells.get("length", "") if split_reply(cells["reply"])[1] == "sunk" else ""
            records.append((cells, row.line, f"{call} {cells['reply']} {length}"))
    players = dict.fromkeys(filter(None, (cells.get("player") for cells, *_ in records)))
    if len(players) > 1:
        names = listing(map(quote, players), "and", 3)
        raise FileError(path, f"it has shots by {names}. Keep the rows of one player only.")
    if all(re.fullmatch(r"[0-9]{1,9}", cells.get("turn", "")) for cells, *_ in records):
        records.sort(key=lambda record: int(record[0]["turn"]))  # the sheet may have been sorted
    return [(line, text) for _, line, text in records]
