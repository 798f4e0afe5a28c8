"""The games of other packages, which name them in the entry-point group `cgt.games`.

A plug-in that cannot be used gets one warning, and is left out.
"""

from __future__ import annotations

import contextlib
import functools
import re
import sys
import warnings
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from cgt._index import COMMANDS
from cgt.base.errors import InputError
from cgt.base.words import printable, quote
from cgt.model.entry import Entry, attach, bare_entry, entry_of, is_built_in, is_game
from cgt.model.game_names import BUILT_IN, bare_name

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

GROUP = "cgt.games"


class PluginWarning(UserWarning):
    """A game or a command of another package is left out.

    To make this an error, as a test of your own package might:

    >>> import warnings
    >>> with warnings.catch_warnings():
    ...     warnings.simplefilter("error", PluginWarning)
    ...     warnings.warn("A plug-in was left out.", PluginWarning)
    Traceback (most recent call last):
    cgt.model.plugins.PluginWarning: A plug-in was left out.
    """


class Plugin:
    """One entry point. Its package is not imported until its entry is asked for."""

    def __init__(self, point: EntryPoint) -> None:
        self.point = point
        self.name = re.sub("[_ ]", "-", point.name.lower())
        self.package = point.dist.name if point.dist else point.module
        self.fault = ""
        self._entry: Entry[Any] | None = None
        self._has_warned = False

    def __str__(self) -> str:
        return f"The game {quote(self.point.name)} of the package {self.package}"

    @property
    def is_loaded(self) -> bool:
        """Whether its package has been imported, and its game found."""
        return self._entry is not None

    def entry(self) -> Entry[Any]:
        """The game's entry. Raises `InputError` if the game cannot be loaded."""
        if self._entry is None and not self.fault:
            try:
                with contextlib.redirect_stdout(sys.stderr):  # its prints are no part of an answer
                    self._entry = self._load()
            except (Exception, SystemExit) as error:
                kind = "" if isinstance(error, InputError) else f"{type(error).__name__}: "
                self.fault = f"{kind}{error}".removesuffix(".")
        if self._entry is None:
            raise InputError(f"{self} cannot be loaded from {self.point.value}. {self.fault}.")
        return entry_of(self._entry.game) or self._entry

    def entry_or_warning(self) -> Entry[Any] | None:
        """The game's entry; or None, with a warning the first time."""
        try:
            return self.entry()
        except InputError as error:
            if not self._has_warned:
                self._has_warned = True
                warn(f"{error} It is left out.")
            return None

    def _load(self) -> Entry[Any]:
        found = self.point.load()
        game = found.game if isinstance(found, Entry) else found
        if not is_game(game):
            raise InputError(
                "That is not a game. Name a function with @cgt.impartial, @cgt.partizan, "
                "@cgt.scoring or @cgt.board_game above it, or a class that has all its rules"
            )
        others = (other._entry for other in plugins().values())
        if is_built_in(game) or any(other and other.game is game for other in others):
            raise InputError("That game has a name already")
        entry = entry_of(game) or bare_entry(game)
        if entry.records:
            entry.records()  # Opening any saved match asks for these, so a fault must show now.
        for command in entry.commands.keys() & COMMANDS.keys():
            warn(f"{self} has a command {quote(command)}, but so has cgt. It is left out.")
        return attach(replace(entry, name=self.name))


@functools.cache
def plugins() -> dict[str, Plugin]:
    """The installed plug-ins, by their names as `bare_name` gives them."""
    from importlib.metadata import entry_points

    try:
        every = [Plugin(point) for point in entry_points(group=GROUP)]
    except Exception as error:
        warn(f"No plug-in is loaded, since an installed package's metadata is damaged: {error}")
        return {}
    found: dict[str, Plugin] = {}
    for plugin in sorted(every, key=lambda plugin: (plugin.name, str(plugin.package))):
        key = bare_name(plugin.name)
        if not re.fullmatch("[a-z][a-z0-9-]*", plugin.name):
            fault = "a name must start with a letter, and hold only letters, digits and hyphens"
        elif key in BUILT_IN:
            fault = f"that name means cgt's own {BUILT_IN[key]}"
        elif key in found:
            fault = f"that name means a game of the package {found[key].package}"
        else:
            found[key] = plugin
            continue
        warn(f"{plugin} is left out: {fault}. Give its entry point another name.")
    return found


def warn(message: str) -> None:
    """Say that a part of a plug-in is left out."""
    warnings.warn(printable(message), PluginWarning, stacklevel=2)
