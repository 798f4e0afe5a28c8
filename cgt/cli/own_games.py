"""A user's own game on the command line, named as `my_game.py:clobber`.

Only a `.py` file that is named in the place of a game is ever run.
"""

from __future__ import annotations

import contextlib
import importlib.util
import os
import re
import sys
import traceback
from collections.abc import Callable, Iterator
from dataclasses import replace
from types import ModuleType
from typing import Any, cast

from cgt.base.errors import CgtError, FileError, InputError
from cgt.base.files import decode, read_bytes
from cgt.base.words import listing, quote, sentence, suggest
from cgt.model.entry import Entry, bare_entry, entry_of, is_game
from cgt.model.game import Game

_NAMING = re.compile(r"(?P<path>.+\.py)(?::(?P<name>[^:]*))?", re.IGNORECASE | re.DOTALL)
_MODULE = "cgt_own_game"
_run_from: dict[str, str] = {}
"""The files that have been run, by their full paths."""


def names_a_file(word: str) -> bool:
    """Whether a word in the place of a game names a Python file."""
    return _NAMING.fullmatch(word) is not None


def path_in(word: str) -> str:
    """The file of `my_game.py:clobber`."""
    found = _NAMING.fullmatch(word)
    return os.path.expanduser(found["path"]) if found else word


def entries_in(word: str) -> dict[str, Entry[Any]]:
    """Run a file. Gives the game that `word` names in it, or else every game that it defines."""
    found, path = _NAMING.fullmatch(word), path_in(word)
    assert found is not None
    names, name = vars(_run(path)), (found["name"] or "").strip()
    games = [key for key, thing in names.items() if _is_game(thing) and key[0] != "_"]
    choices = f"It defines {listing(games, 'and')}." if games else _NO_GAMES
    if name and name not in names:
        raise FileError(path, f"there is no {quote(name)} in it.{suggest(name, games)} {choices}")
    if name and not (callable(names[name]) or isinstance(names[name], Game)):
        raise FileError(path, f"{quote(name)} is not a game. {choices}")
    if not name and not games:
        raise FileError(path, f"there is nothing to play. {_NO_GAMES}")
    return {key: _entry(path, key, names[key]) for key in ([name] if name else games)}


_NO_GAMES = (
    "No function in it has @cgt.board_game, @cgt.impartial, @cgt.partizan or @cgt.scoring above "
    "it, and no class is a game."
)


def entry_in(word: str) -> Entry[Any]:
    """The game that `word` names. The name may be left out if the file has only one."""
    entries = entries_in(word)
    if len(entries) > 1:
        path = path_in(word)
        raise FileError(path, f"say which game: {listing(f'{path}:{name}' for name in entries)}.")
    return next(iter(entries.values()))


def _is_game(thing: object) -> bool:
    return is_game(thing) and thing.__module__ == _MODULE


def _entry(path: str, name: str, game: Any) -> Entry[Any]:
    """An entry for the commands alone. The game itself is solved just as it is in Python."""
    label = f"{path}:{name}"
    if is_game(game):
        return replace(entry_of(game) or bare_entry(game), name=label)
    title = sentence(name.replace("_", " "))
    if isinstance(game, Game):
        usual = bare_entry(type(game), name=label, title=title, forms=((),))
        return replace(usual, game=cast(Any, game), build=lambda: game)
    return bare_entry(game, name=label, title=title, build=_CheckedCall(game))


class _CheckedCall:
    """Calls any function that should return a position."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.__wrapped__ = function

    def __call__(self, *arguments: Any, **options: Any) -> Game:
        from cgt.solving import checked_position

        return checked_position(self.__wrapped__(*arguments, **options))


def _run(path: str) -> ModuleType:
    """Run a file as Python would import it. Its `if __name__ == "__main__"` block stays idle."""
    source, full = read_bytes(path), os.path.abspath(path)
    module = ModuleType(_MODULE)
    module.__file__, _run_from[full] = full, path
    if (folder := os.path.dirname(full)) not in sys.path:
        sys.path.append(folder)
    try:
        code = compile(_decoded(source, path), full, "exec", dont_inherit=True)
    except SyntaxError as error:
        raise FileError(path, f"this is not Python: {error.msg}.", error.lineno) from None
    except (ValueError, RecursionError, MemoryError):
        raise FileError(path, "this is not a Python program.") from None
    # Dataclasses look their module up. Later it must be gone, so that its games reach other
    # processes by value.
    sys.modules[_MODULE] = module
    try:
        with contextlib.redirect_stdout(sys.stderr):  # its own prints are no part of an answer
            exec(code, vars(module))
    except (Exception, SystemExit) as error:
        raise _fault(error) or error from None
    finally:
        sys.modules.pop(_MODULE, None)
    return module


def _decoded(source: bytes, path: str) -> str:
    """As Python decodes source; or else as any text file, such as Notepad's "Unicode"."""
    try:
        return importlib.util.decode_source(source)
    except (SyntaxError, UnicodeError):
        return decode(source, path)


@contextlib.contextmanager
def faults_explained() -> Iterator[None]:
    """Turn an error in a user's file into a sentence with its line."""
    try:
        yield
    except (Exception, SystemExit) as error:
        if fault := _fault(error):
            raise fault from None
        raise


def _fault(error: BaseException) -> FileError | None:
    """The error, at the last line of the user's own that it passed through."""
    if isinstance(error, MemoryError | BrokenPipeError):
        return None
    if isinstance(error, CgtError) and not isinstance(error, InputError):
        return None
    frames = traceback.extract_tb(error.__traceback__)
    frame = next((frame for frame in reversed(frames) if frame.filename in _run_from), None)
    if frame is None:
        return None
    if isinstance(error, SystemExit):
        cause = 'it calls exit here. Put that under `if __name__ == "__main__":`.'
    elif isinstance(error, CgtError):
        cause = str(error)
    else:
        cause = f"{type(error).__name__}: {str(error).removesuffix('.')}".removesuffix(": ")
        cause += "" if cause.endswith("?") else "."
    return FileError(_run_from[frame.filename], cause, frame.lineno)
