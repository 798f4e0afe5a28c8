"""A MkDocs hook that fills in the parts of the reference that come from the code.

A page asks for one with a comment on a line of its own, such as `<!-- commands -->`.
"""

import argparse
import contextlib
import html
import json
import re
from unittest import mock

import cgt
from cgt._index import COMMANDS, GAMES
from cgt.cli.main import main


def on_page_markdown(markdown, **_):
    parts = {"commands": commands, "options of games": options_of_games, "games": games}
    request = rf"(?m)^<!-- ({'|'.join(parts)}) -->$"
    return re.sub(request, lambda found: "\n\n".join(parts[found[1]]()), markdown)


def games():
    for place in GAMES.values():
        name = place.partition(":")[2]
        # A method with no docstring is one that every game has, and its kind describes it.
        options = {"show_if_no_docstring": False, "inherited_members": _inherited(name)}
        yield f"::: cgt.{name}\n    options: {json.dumps(options)}"


def _inherited(name):
    """What a game inherits from classes that have no entry of their own, as Col does."""
    game = getattr(cgt, name)
    public = [base for base in game.__mro__[1:] if base.__name__ in cgt.__all__]
    members = set(dir(game)).difference(*map(dir, public))
    return sorted(member for member in members if not member.startswith("_"))


def commands():
    of_games = {name: None for game in GAMES for name in cgt.catalogue(game).commands}
    for name in [*COMMANDS, *of_games]:
        parser = _parser(name)
        yield f"## cgt {name}"
        yield _prose(parser.description)
        yield f"```text\n{parser.format_usage()}```"
        if parser.epilog:
            yield _prose(re.sub(r"\AExample: (.*)", r"Example: `\1`", parser.epilog))
        if rows := [_row(action) for action in _arguments(parser)]:
            yield "\n".join(["| Argument | Meaning |", "|---|---|", *rows])


def options_of_games():
    """Each option that a game adds to `cgt solve`, with all the games that have it."""
    common = {_row(action) for action in _arguments(_parser("solve"))}
    having = {}
    for name in GAMES:
        for row in map(_row, _arguments(_parser("solve", name))):
            if row not in common:
                having.setdefault(row, []).append(f"`{name}`")
    rows = (f"{row} {', '.join(names)} |" for row, names in having.items())
    yield "\n".join(["| Option | Meaning | Games |", "|---|---|---|", *rows])


def _parser(*words):
    """The parser that would print the help of this command line."""
    printing = mock.patch.object(argparse.ArgumentParser, "print_help", autospec=True)
    with printing as print_help, contextlib.suppress(SystemExit):
        main([*words, "--help"])
    parser = print_help.call_args.args[0]
    parser.color = False
    parser.formatter_class = lambda prog: argparse.HelpFormatter(prog, width=80)
    return parser


def _arguments(parser):
    return [a for a in parser._actions if a.dest != "help" and a.help != argparse.SUPPRESS]


def _row(action):
    formatter = argparse.HelpFormatter("cgt")
    meaning = formatter._expand_help(action) if action.help else ""
    return f"| `{formatter._format_action_invocation(action)}` | {_prose(meaning)} |"


def _prose(text):
    """Plain text as Markdown, in which only backticks keep their meaning."""
    pieces = re.split(r"(`[^`]*`)", " ".join(text.split()))
    pieces[::2] = [re.sub(r"[\\*_|\[\]]", r"\\\g<0>", html.escape(p, False)) for p in pieces[::2]]
    return "".join(pieces)
