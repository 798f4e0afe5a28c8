"""`cgt period`."""

from __future__ import annotations

from cgt.base.errors import InputError
from cgt.base.words import quote
from cgt.cli.arguments import Parser
from cgt.cli.output import ANSWERED, STOPPED, progress, say, say_json
from cgt.cli.own_games import entry_in, names_a_file
from cgt.games.heaps.partizan import PartizanSubtraction
from cgt.games.heaps.periods import period
from cgt.games.heaps.rules import GrundysGame, HeapGame, Octal
from cgt.model.catalogue import catalogue, is_built_in_name, usual_name

_EXAMPLES = "`octal 0.77`, `subtraction 1,3,4`, `partizan-subtraction 1,2 1,3` or `grundys-game`"


def main(argv: list[str]) -> int:
    parser = Parser(
        "period", "The period of a heap game's values or outcomes.", "cgt period octal 0.77"
    )
    parser.add_argument(
        "game",
        metavar="GAME",
        help="octal, subtraction, partizan-subtraction, grundys-game, or my_game.py:name",
    )
    parser.add_argument("rule", metavar="RULE", nargs="*", help="the octal code, or the sets")
    parser.add_argument("--ask", metavar="WHAT", help="what is to repeat: value or outcome")
    parser.add_argument("--misere", action="store_true", help="whoever would have lost wins")
    parser.add_argument("--up-to", metavar="HEAP", help="compute no further than this heap")
    parser.add_argument(
        "--time-limit", type=float, metavar="SECONDS", help="stop after this; 60 without --up-to"
    )
    parser.add_argument("--memory-limit", type=float, metavar="MB", help="stop at this much")
    parser.add_json()
    args = parser.parse_intermixed_args(argv)
    game = _game(args.game, args.rule)
    with progress("Looking for a period"):
        found = period(
            game,
            ask=args.ask,
            misere=args.misere,
            up_to=args.up_to,
            time_limit=args.time_limit,
            memory_limit=args.memory_limit,
        )
    if args.json:
        say_json(found.to_dict())
    else:
        say(found)
    return STOPPED if found.stopped else ANSWERED


def _game(name: str, rule: list[str]) -> object:
    is_a_plugin = not is_built_in_name(name) and usual_name(name) is not None
    if names_a_file(name) or is_a_plugin:
        if rule:
            raise InputError(f"Give your game alone, as in `cgt period {name}`, with no heaps.")
        return (catalogue(name) if is_a_plugin else entry_in(name)).game
    if "." in name and not rule:
        return Octal(name)
    entry = catalogue(name)
    if not issubclass(entry.position_class, HeapGame | PartizanSubtraction):
        raise InputError(f"{entry.title} is not one of the games with a period: give {_EXAMPLES}.")
    if len(rule) != (
        0 if entry.game is GrundysGame else 2 if entry.game is PartizanSubtraction else 1
    ):
        given = quote(" ".join([name, *rule]))
        raise InputError(f"Give the game's rule and no heaps, as in {_EXAMPLES}, not {given}.")
    return entry.position(*rule)
