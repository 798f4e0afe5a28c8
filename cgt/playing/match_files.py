"""Saved matches. docs/formats.md describes the format."""

from __future__ import annotations

import hashlib
import json
import os
import re
from operator import xor
from pathlib import Path
from typing import Any

from cgt.base.errors import FileError, InputError, TooLarge
from cgt.base.files import MAX_FILE_BYTES, FilePath, read_bytes, write_text
from cgt.base.words import listing, quote
from cgt.model.game import Game
from cgt.model.kinds import kind_of
from cgt.playing.computer import OPPONENTS
from cgt.playing.foreign import decode_record, format_of, is_link, record_formats
from cgt.playing.match import Match, states_of
from cgt.playing.position_data import describes, from_data, to_data
from cgt.playing.states import HiddenState, Placing
from cgt.solving import checked_position

FORMAT = "cgt-match"
PLAIN, SEALED = 1, 2  # the versions; only a match with sealed fleets needs the second
MAX_MOVES = 1_000_000
_KEY_BYTES = 8


def save(match: Match, path: FilePath) -> None:
    for entry, known in record_formats().items():
        if Path(path).suffix.lower() == known.suffix:
            if not isinstance(match.start, entry.position_class) or match.misere:
                raise InputError(
                    f"Only normal {entry.title} can be saved as {known.suffix[1:].upper()}. "
                    "Use a name that ends in .json."
                )
            known.write(path, match.start, match.moves)
            return
    write_text(path, dump(match))


def dump(match: Match) -> str:
    """The text of a saved match. Until a match that is being played ends, its fleets are sealed."""
    data = {"format": FORMAT, "version": PLAIN, "start": to_data(match.start)}
    data |= {"misere": match.misere, "moves": [str(move) for move in match.moves]}
    if isinstance(last := states_of(match)[-1], HiddenState):
        data |= last.saved()
        if match.seats and not match.is_over:
            data |= {"version": SEALED, "sealed": sealed(data.pop("fleets"))}
        if match.placing and not match.moves:
            data["placing"] = match.placing._asdict()
    if match.seats:
        data["seats"] = match.seats
    lines = (f"  {json.dumps(key)}: {json.dumps(item)}" for key, item in data.items())
    text = "{\n" + ",\n".join(lines) + "\n}\n"
    if len(match.moves) > MAX_MOVES or len(text) > MAX_FILE_BYTES:
        raise TooLarge(
            f"A saved match can have at most {MAX_MOVES:,} moves and {MAX_FILE_BYTES >> 20} MB, "
            "so nothing was written. Save a match that starts from a later position."
        )
    return text


def sealed(fleets: object) -> str:
    """Text that gives nothing away at a glance. The key comes with it, so this is no cipher."""
    key = os.urandom(_KEY_BYTES)
    return (key + _masked(json.dumps(fleets).encode(), key)).hex()


def unsealed(text: str) -> Any:
    data = bytes.fromhex(text)
    return json.loads(_masked(data[_KEY_BYTES:], data[:_KEY_BYTES]))


def _masked(data: bytes, key: bytes) -> bytes:
    return bytes(map(xor, data, hashlib.shake_128(key).digest(len(data))))


def is_match(text: str) -> bool:
    """Whether text is meant as a saved match or as SGF, rather than as a list of moves."""
    if f'"{FORMAT}"' in text or re.match(r'\s*\{\s*"', text):
        return True
    return any(known.is_file(text) for known in record_formats().values())


def load(path: FilePath, start: Game | None = None) -> Match:
    if isinstance(path, str) and is_link(path):
        return parse(path, "the link")
    return parse(decode_record(read_bytes(path), path), path, start)


def parse(text: str, path: FilePath, start: Game | None = None) -> Match:
    if not text.lstrip().startswith("{") and (known := format_of(text)):
        return Match(*known.parse(text, path))
    data = _document(text, path)
    try:
        if start is None:
            start = from_data(data.get("start"))
        elif not describes(data.get("start"), checked_position(start)):
            raise InputError(f"this match does not start from {start}.")
        match = Match(start, misere=data.get("misere", False), fleets=data.get("fleets"))
        match.seats = checked_seats(data["seats"]) if "seats" in data else None
        match.placing = checked_placing(data["placing"]) if "placing" in data else None
        if match.placing and not kind_of(match.start).is_hidden:
            raise InputError('only a match with hidden ships has "placing".')
        if kind_of(match.start).is_hidden and "fleets" not in data:
            raise InputError('a match with hidden ships needs its "fleets".')
        for number, move in enumerate(data["moves"], 1):
            try:
                match.play(move)
            except InputError as error:
                raise InputError(f"Move {number}: {error}") from None
    except InputError as error:
        raise FileError(path, str(error)) from None
    return match


def _document(text: str, path: FilePath) -> dict[str, Any]:
    """The file's JSON, with everything but the start checked."""
    not_ours = "this is not a match that cgt saved, nor an SGF file."
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        if FORMAT not in text:
            raise FileError(path, not_ours) from None
        cause = f"the saved match is damaged or cut short ({error.msg.lower()})."
        raise FileError(path, cause, error.lineno) from None
    except (RecursionError, ValueError):
        raise FileError(path, not_ours) from None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise FileError(path, not_ours)
    if str(data.get("version")) not in (str(PLAIN), str(SEALED)):
        raise FileError(
            path,
            f"it has format version {quote(data.get('version'))}, and this cgt reads versions "
            f"{PLAIN} and {SEALED}. Open it with a newer cgt.",
        )
    if "sealed" in data:
        try:
            data["fleets"] = unsealed(data["sealed"])
        except (TypeError, ValueError, RecursionError):
            raise FileError(path, 'the fleets in "sealed" are damaged or cut short.') from None
    fleets = data.get("fleets", [])
    if not _texts(data.get("moves")) or not isinstance(data.get("misere", False), bool):
        raise FileError(path, '"moves" must be a list of texts, and "misere" true or false.')
    if not isinstance(fleets, list) or not all(map(_texts, fleets)) or data.get("fleets") == []:
        raise FileError(path, '"fleets" must be two lists of ships.')
    if len(data["moves"]) > MAX_MOVES:
        raise FileError(path, f"a saved match can have at most {MAX_MOVES:,} moves.")
    return data


def checked_seats(seats: Any) -> tuple[str, str]:
    if not (_texts(seats) and len(seats) == 2 and "human" in seats and {*seats} <= {*OPPONENTS}):
        raise InputError(f'"seats" must be "human" and one of {listing(OPPONENTS)}.')
    return seats[0], seats[1]


def checked_placing(data: Any) -> Placing:
    match data:
        case {"players": [] | [0] | [1] | [0, 1] as players, "covered": bool(covered)}:
            return Placing(tuple(map(int, players)), covered)
    raise InputError('"placing" must give "players", a list from 0 and 1, and "covered".')


def _texts(data: object) -> bool:
    return isinstance(data, list) and all(isinstance(item, str) for item in data)
