"""Choosing the subcommand, and turning errors into messages and exit statuses."""

from __future__ import annotations

import contextlib
import errno
import gc
import os
import sys
import warnings
from typing import Any, NoReturn

import cgt
from cgt._index import COMMANDS, load
from cgt.base.errors import InputError, LimitReached
from cgt.base.files import reason
from cgt.base.words import quote, suggest
from cgt.cli.output import ANSWERED, BAD_INPUT, INTERRUPTED, STOPPED, complain, say, set_up_streams

_OBJECTS_BETWEEN_COLLECTIONS = 50_000  # Imports make many objects, and almost no garbage.


def main(argv: list[str] | None = None) -> int:
    """Run one command, and return its exit status."""
    try:
        with warnings.catch_warnings():
            warnings.showwarning = _show_warning
            status = _dispatch(sys.argv[1:] if argv is None else argv)
        sys.stdout.flush()
        return status
    except InputError as error:
        complain(str(error))
        return BAD_INPUT
    except (LimitReached, MemoryError) as error:
        complain(str(error if isinstance(error, LimitReached) else LimitReached("memory")))
        return STOPPED
    except KeyboardInterrupt:
        complain("Interrupted.")
        return INTERRUPTED
    except OSError as error:
        # Python flushes again at exit, which would print a traceback of its own.
        with contextlib.suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if _reader_has_gone(error):
            return ANSWERED
        complain(f"{error.filename or 'The output'} cannot be used: {reason(error)}.")
        return BAD_INPUT


def run() -> NoReturn:
    """The entry point of the process."""
    set_up_streams()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    status = main()
    # Do not wait for a compiler, or for tables to be freed.
    runtime = sys.modules.get("cgt.engine.runtime")
    if status in (STOPPED, INTERRUPTED) or (runtime and runtime.has_abandoned_work()):
        with contextlib.suppress(OSError):
            sys.stdout.flush()
        os._exit(status)
    gc.freeze()  # spares the exit a walk over all of Numba's objects
    sys.exit(status)


def _reader_has_gone(error: OSError) -> bool:
    """Whether output went to a closed pipe, which Windows reports as an invalid argument."""
    on_windows = os.name == "nt" and error.errno == errno.EINVAL and error.filename is None
    return on_windows or isinstance(error, BrokenPipeError)


def _show_warning(message: Warning | str, *_: object, **__: object) -> None:
    """A warning in plain words, without the line of our source that gave it."""
    complain(f"Warning: {message}")


def _commands() -> dict[str, str]:
    """Each command's line in the help: cgt's own, and then those that games bring."""
    from cgt.model.catalogue import game_commands

    own = {name: summary for name, (_, summary) in COMMANDS.items()}
    return own | {name: one.summary for name, one in game_commands().items() if name not in own}


def _command_of_a_game(name: str) -> Any:
    from cgt.model.catalogue import game_command
    from cgt.model.hooks import Lazy

    if command := game_command(name):
        return Lazy(command.run)()
    hint = suggest(name, _commands())
    raise InputError(f"There is no command {quote(name)}.{hint} `cgt --help` lists them.")


def _dispatch(argv: list[str]) -> int:
    name, *rest = argv or ["--help"]
    if name == "help" and rest:
        name, rest = rest[0], ["--help"]
    if name in ("-h", "--help", "help"):
        say("cgt: who wins a combinatorial game, how, and why.\n\nusage: cgt COMMAND ...\n")
        say("\n".join(f"  {name:<10} {summary}" for name, summary in _commands().items()))
        say("\nTry `cgt solve pompoms 9 10`. `cgt COMMAND --help` lists a command's options.")
        return ANSWERED
    if name == "--version":
        say(f"cgt {cgt.__version__}")
        return ANSWERED
    command = load(COMMANDS[name][0]) if name in COMMANDS else _command_of_a_game(name)
    if not any(".py" in word.lower() for word in rest):
        return int(command(rest) or ANSWERED)
    from cgt.cli.own_games import faults_explained

    with faults_explained():
        return int(command(rest) or ANSWERED)
