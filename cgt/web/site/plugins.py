"""The installed plug-ins, packed for the browser, where Python finds them as it does here."""

from __future__ import annotations

import shlex
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from cgt.base.errors import InputError
from cgt.cli.arguments import usual_words
from cgt.model.plugins import GROUP, Plugin, plugins, warn
from cgt.web.site.imports import try_as_in_a_browser
from cgt.web.site.runtime import Files

_TRIAL = """
import sys
from cgt.cli.arguments import position_in
from cgt.model.catalogue import catalogue

name, module, words = sys.argv[1:]
__import__(module)
entry = catalogue(name)
position_in(entry, words).moves(), entry.reasons()
"""


class Packed(NamedTuple):
    """One plug-in's game."""

    name: str
    package: str
    start: list[str]
    """The arguments of its usual start."""
    files: Files


def packed_plugins() -> Iterator[Packed]:
    """Each plug-in that can run in a browser. Any other gets a warning."""
    for plugin in plugins().values():
        if entry := plugin.entry_or_warning():
            try:
                words, modules = usual_words(entry), _own_modules(plugin)
                try_as_in_a_browser(_TRIAL, plugin.name, plugin.point.module, words, own=modules)
            except InputError as error:
                warn(f"{plugin} is left off the site. {error}")
                continue
            files = _metadata(plugin) | dict(_sources(modules))
            yield Packed(plugin.name, plugin.package, shlex.split(words), files)


def _own_modules(plugin: Plugin) -> dict[str, Path]:
    """The top-level modules and packages of the plug-in's distribution, with their places."""
    first = plugin.point.module.partition(".")[0]
    places = {name: _place(name) for name in list(sys.modules) if "." not in name}
    home, installed = places[first], plugin.point.dist and plugin.point.dist.files
    if home is None:
        raise InputError("Its module has no file.")
    listed = {file.parts[0] for file in installed or ()}
    is_editable = home.name not in listed  # then its folder holds nothing but the project
    return {
        name: place
        for name, place in places.items()
        if place and place.parent == home.parent and name not in ("cgt", "__main__")
        if place.name in listed or (is_editable and _is_in_a_project(place)) or name == first
    }


def _is_in_a_project(place: Path) -> bool:
    return place.parent.name not in ("site-packages", "dist-packages")


def _place(name: str) -> Path | None:
    spec = getattr(sys.modules[name], "__spec__", None)
    if spec is None or spec.name != name:
        return None
    folders = list(spec.submodule_search_locations or ())
    return Path(folders[0]) if folders else Path(spec.origin) if spec.has_location else None


def _sources(modules: dict[str, Path]) -> Iterator[tuple[str, bytes]]:
    for place in modules.values():
        for path in sorted(place.rglob("*")) if place.is_dir() else [place]:
            inside = path.relative_to(place.parent)
            is_hidden = any(part.startswith((".", "__pycache__")) for part in inside.parts)
            if path.is_file() and not is_hidden:
                yield inside.as_posix(), path.read_bytes()


def _metadata(plugin: Plugin) -> Files:
    """A distribution that holds this one entry point, and the package's licences."""
    name, point = f"cgt_game_{plugin.name.replace('-', '_')}", plugin.point
    folder = f"{name}-0.dist-info"
    files = {
        f"{folder}/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: 0\n".encode(),
        f"{folder}/entry_points.txt": f"[{GROUP}]\n{plugin.name} = {point.value}\n".encode(),
    }
    for file in (point.dist and point.dist.files) or ():
        if file.parts[0].endswith(".dist-info") and "LICEN" in file.name.upper():
            files[f"{folder}/{file.name}"] = file.read_binary()
    return files
