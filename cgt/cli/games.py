"""`cgt games`."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from cgt._index import GAMES, GROUPS
from cgt.cli import own_games
from cgt.cli.arguments import Parser
from cgt.cli.output import ANSWERED, say, say_json, say_prose
from cgt.model.catalogue import catalogue
from cgt.model.entry import Entry
from cgt.model.game import Game
from cgt.model.kinds import kind_of

_MORE = "`cgt games GAME` gives a game's rules and an example."
_OWN = "Wherever a game is named, my_game.py:name stands for one of your own."


def main(argv: list[str]) -> int:
    parser = Parser("games", "The catalogue, or one game's rules.", "cgt games pompoms")
    parser.add_argument("game", metavar="GAME", nargs="?")
    parser.add_json()
    args = parser.parse_args(argv)
    entries: Mapping[str, Entry[Any]]
    if args.game and own_games.names_a_file(args.game):
        entries = {entry.name: entry for entry in own_games.entries_in(args.game).values()}
    else:
        entries = {args.game: catalogue(args.game)} if args.game else catalogue()
    first, *others = entries.values()
    if args.json:
        every = [_described(entry) for entry in entries.values()]
        say_json({"games": every} if others else every[0])
    elif not others:
        say_prose(first)
    else:
        say(f"{_listed(entries)}\n\n{_MORE}\n{_OWN}")
    return ANSWERED


def _listed(entries: Mapping[str, Entry[Any]]) -> str:
    lines, width = [], max(map(len, entries))
    first_outside = next((name for name in entries if name not in GAMES), None)
    for name, entry in entries.items():
        if name in GROUPS:
            lines += ["", f"{GROUPS[name]}:"]
        elif name == first_outside and lines:
            lines += ["", "From other packages:"]
        lines.append(f"{name:<{width}} {entry.summary}")
    return "\n".join(lines).lstrip()


def _described(entry: Entry[Any]) -> dict[str, Any]:
    names = ("name", "title", "summary", "rules", "notation", "arguments", "example")
    found: Any = entry.position_class
    found = type(found) if isinstance(found, Game) else found
    kind = kind_of(found).name if isinstance(found, type) else None
    return {name: getattr(entry, name) for name in names} | {"kind": kind}
