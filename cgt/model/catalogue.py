"""The one registry of games by name: cgt's own, and then those of other packages.

Entry points are scanned only for a name that is not one of cgt's, or to list every game.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, overload

from cgt._index import ALSO_KNOWN_AS, GAMES, HINTS, load
from cgt.base.errors import InputError
from cgt.base.words import quote, suggest
from cgt.model.entry import Entry, entry_of, is_built_in
from cgt.model.functions import FunctionPosition
from cgt.model.game import Game
from cgt.model.game_names import BUILT_IN, bare_name, words_in
from cgt.model.hooks import Command
from cgt.model.plugins import plugins, warn

NAMES = tuple(GAMES)
"""Those of cgt's own games."""


class Catalogue(dict[str, Entry[Any]]):
    """The entries by name, shown as a list. A game's other names find it too."""

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and super().__contains__(usual_name(name))

    def __missing__(self, name: str) -> Entry[Any]:
        if name not in self:
            raise KeyError(name)
        return catalogue(name)

    def __repr__(self) -> str:
        return "\n".join(f"{name:<16} {entry.summary}" for name, entry in self.items())

    def _repr_pretty_(self, printer: object, cycle: bool) -> None:
        printer.text(repr(self))  # type: ignore[attr-defined]


@overload
def catalogue() -> Catalogue: ...
@overload
def catalogue(name: str) -> Entry[Any]: ...
def catalogue(name: str | None = None) -> Catalogue | Entry[Any]:
    """All the games, with those of any installed plug-ins; or the entry of one.

    >>> catalogue("pompoms").position(9, 10)
    Pompoms(9, 10)
    >>> "hex" in catalogue()
    True
    """
    if name is None:
        return Catalogue({entry.name: entry for entry in _entries()})
    if is_built_in_name(name):
        entry = entry_of(load(GAMES[BUILT_IN[bare_name(name)]]))
        assert entry is not None
        return entry
    if plugin := plugins().get(bare_name(name)):
        return plugin.entry()
    raise InputError(f"There is no game called {quote(name)}.{_hint(name)} `cgt games` lists them.")


def is_built_in_name(name: str) -> bool:
    """Whether this is a spelling of one of cgt's own games. It scans no entry points."""
    return bare_name(name) in BUILT_IN


def usual_name(spelling: str) -> str | None:
    """The name under which the catalogue lists a game, if it has that game."""
    key = bare_name(spelling)
    return BUILT_IN.get(key) or (plugins()[key].name if key in plugins() else None)


def plugin_entries() -> list[Entry[Any]]:
    """The entries of the installed plug-ins. One that cannot be loaded gets a warning."""
    return [entry for plugin in plugins().values() if (entry := plugin.entry_or_warning())]


def _entries() -> Iterator[Entry[Any]]:
    yield from map(catalogue, NAMES)
    yield from plugin_entries()


def listed_entry(game: object) -> Entry[Any] | None:
    """The entry of a position or a game, if its name in the catalogue brings it back."""
    if isinstance(game, Game) and "_start_" in vars(type(game)):  # made by `board_family`
        game = vars(type(game))["family"]
    if is_built_in(game):
        entry = entry_of(game)
        return entry if entry and catalogue(entry.name) is entry else None
    own = game.rule if isinstance(game, FunctionPosition) else game
    own = type(own) if isinstance(own, Game) else own
    package = str(getattr(own, "__module__", "")).partition(".")[0]
    if package in ("cgt", "__main__", "cgt_own_game"):
        return None
    for plugin in plugins().values():
        # Only the game's own package is loaded. Loading gives a bare game its entry.
        is_near = plugin.point.module.partition(".")[0] == package or plugin.is_loaded
        if is_near and (entry := plugin.entry_or_warning()) and entry is entry_of(game):
            return entry
    return None


def game_command(name: str) -> Command | None:
    """The command of this name that some game brings."""
    return next((entry.commands[name] for entry in _entries() if name in entry.commands), None)


def game_commands() -> dict[str, Command]:
    """The commands that games bring. Of two with one name, the earlier game's is kept."""
    found: dict[str, Command] = {}
    for entry in _entries():
        for name, command in entry.commands.items():
            if found.setdefault(name, command) != command:
                warn(f"The command {quote(name)} of {entry.name} is left out: the name is taken.")
    return found


def _hint(name: str) -> str:
    wanted = "-".join(words_in(name))
    if wanted in HINTS:
        return f" {HINTS[wanted]}"
    others = ["-".join(words_in(other)) for names in ALSO_KNOWN_AS.values() for other in names]
    known = [*NAMES, *others, *(plugin.name for plugin in plugins().values())]
    starts = [each for each in known if len(wanted) > 2 and each.startswith(wanted)]
    return suggest(starts[0] if starts else wanted, known)
